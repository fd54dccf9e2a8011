package merge_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// A fast-forwarded merge has no commit of its own, and lib/api/commits.rb tells
// a conflict from an empty pick only by error_code.
func TestBackportOfAFastForwardToAProtectedBranch(t *testing.T) {
	const commits, call = "POST /projects/7/repository/commits/", key + `,"target_branches":["stable"]}`
	g := coretest.NewGitLab(t)
	g.On("GET "+mr, 200, `{"iid":8,"state":"opened"}`)
	g.Fail("merge_request.backport", call, core.NotFound, `"stable"`)
	g.On("GET /projects/7/repository/branches/stable", 200, `{"can_push":false}`)
	g.Fail("merge_request.backport", call, core.Conflict, "Only a merged")
	g.Wrote()

	g.On("GET "+mr, 200, `{"iid":8,"state":"merged","title":"Fix","description":"Closes #1"}`)
	g.On("GET "+mr+"/commits", 200, `[{"id":"c2"},{"id":"m","parent_ids":["c1","x"]},{"id":"c1"}]`)
	g.On("POST /projects/7/repository/branches", 201, `{}`).On("POST /projects/7/merge_requests", 201, `{"iid":9}`)
	g.On(commits+"c1/cherry_pick", 400, `{"message":"Commit cherry-pick failed","error_code":"empty"}`)
	g.On(commits+"c2/cherry_pick", 201, `{"id":"p2"}`)
	coretest.Fields(t, g.Call("merge_request.backport", call), "backports.0.status", "opened", "backports.0.iid", "9")
	const branch = `"backport-8-to-stable"`
	g.Wrote(`{"branch":`+branch+`,"ref":"stable"}`, `{"branch":`+branch+`}`, `{"branch":`+branch+`}`,
		`{"source_branch":`+branch+`,"target_branch":"stable","title":"[stable] Fix","remove_source_branch":true,
		"description":"Backport of !8 to `+"`stable`"+`."}`)

	g.On(commits+"c2/cherry_pick", 400, `{"message":"Commit cherry-pick failed","error_code":"conflict"}`)
	g.Call("merge_request.backport", call, `Not backported to "stable" (conflict)`, "Commit c2", "branch is left")
}
