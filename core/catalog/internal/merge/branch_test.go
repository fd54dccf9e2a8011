package merge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const requests = "/projects/acme%2Fshop/merge_requests"

// branches lists, as lib/api/merge_requests.rb does, by the branch's name alone.
// The project has the ID 7, and ana's fork the ID 9.
func branches(t *testing.T, rows ...string) *coretest.GitLab {
	var items []string
	for _, row := range rows {
		var iid, source int
		var state string
		if _, err := fmt.Sscan(row, &iid, &state, &source); err != nil {
			t.Fatal(err)
		}
		items = append(items,
			fmt.Sprintf(`{"iid":%d,"state":%q,"source_project_id":%d,"target_project_id":7}`, iid, state, source))
	}
	g := confirmed(t).InProject("acme/shop")
	g.On("GET "+requests, 200, "["+strings.Join(items, ",")+"]")
	g.On("GET /projects/acme%2Fshop", 200, `{"id":7,"default_branch":"trunk"}`)
	g.On("GET /projects/ana%2Fshop", 200, `{"id":9}`)
	g.On("GET "+requests+"/8", 200, `{"iid":8}`).On("POST "+requests+"/8/notes", 201, `{"id":1}`)
	g.On("PUT "+requests+"/8/merge", 200, `{"iid":8,"state":"merged"}`)
	return g
}

func TestNamedBySourceBranch(t *testing.T) {
	const fix = `{"source_branch":"fix"}`
	g := branches(t, "3 closed 7", "8 opened 7")
	g.Call("merge_request.get", fix, "is !8 (opened")
	g.Call("merge_request.merge", `{"source_branch":"fix","merge_request_iid":0}`, "is !8 (opened", "Merged.")
	g.Fail("merge_request.get", `{"source_branch":"fix","merge_request_iid":5}`, core.Invalid, "does not come from")
	g.Fail("merge_request.get", `{}`, core.Invalid, "merge_request_iid", "source_branch")

	branches(t).Fail("merge_request.get", fix, core.NotFound, `"fix"`)
	branches(t, "3 opened 9", "8 opened 7").Fail("merge_request.get", fix, core.Invalid, ": !3 (", ", !8 (")
	for _, doubtful := range []string{"8 merged 7", "8 opened 9"} {
		g := branches(t, doubtful)
		g.Call("merge_request.get", fix, "is !8")
		g.Fail("merge_request.merge", fix, core.Invalid, "does not act on a guess", "merge_request_iid=8")
		g.Wrote()
	}
}

func TestMyMergeRequest(t *testing.T) {
	for pushProject, rows := range map[string][]string{
		"acme/shop": {"3 opened 9", "8 opened 7"},
		"ana/shop":  {"3 opened 7", "4 opened 11", "8 opened 9"},
	} {
		g := branches(t, rows...)
		g.Checkout = coretest.Checkout{Project: "acme/shop", PushProject: pushProject, Branch: "fix"}
		g.Fail("merge_request.merge", `{}`, core.Invalid, "does not act on a guess")
		g.Fail("mr_review.note_create", `{"body":"/merge"}`, core.Invalid, "does not act on a guess")
		g.Call("mr_review.note_create", `{"body":"Ready."}`, `checkout's branch "fix" is !8`)
		g.Wrote(`{"body":"Ready."}`)
	}
	g := branches(t, "8 merged 7")
	g.Checkout = coretest.Checkout{Project: "acme/shop", PushProject: "acme/shop", Branch: "fix"}
	g.Fail("merge_request.get", `{}`, core.NotFound, "Its last was !8")
}

func TestEveryActionOnAMergeRequestTakesItsBranch(t *testing.T) {
	engine, err := core.NewEngine(catalog.Actions(), core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range engine.Entries() {
		schema := entry.Schema()
		if strings.Contains(string(schema.Get("required")), `"merge_request_iid"`) {
			t.Errorf("%s cannot do without merge_request_iid", entry.ID)
		}
	}
}

// lib/api/merge_requests.rb takes the source project in its path.
func TestCreateFindsItsBranches(t *testing.T) {
	g := branches(t)
	g.On("POST "+requests, 201, `{"iid":9}`).On("POST /projects/ana%2Fshop/merge_requests", 201, `{"iid":10}`)
	g.Fail("merge_request.create", `{"title":"T"}`, core.Invalid, "source_branch")
	g.Call("merge_request.create", `{"title":"T","source_branch":"fix","target_branch":""}`, `default branch "trunk"`)
	g.Checkout = coretest.Checkout{Project: "acme/shop", PushProject: "ana/shop", Branch: "mine"}
	coretest.Fields(t, g.Call("merge_request.create", `{"title":"T"}`, "From the fork ana/shop"), "iid", "10")
	g.Fail("merge_request.create", `{"title":"T","project_id":"acme/other"}`, core.Invalid, "source_branch")
	g.Wrote(`{"title":"T","source_branch":"fix","target_branch":"trunk"}`,
		`{"title":"T","source_branch":"mine","target_branch":"trunk","target_project_id":7}`)
}
