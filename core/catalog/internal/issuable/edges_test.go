package issuable_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// In copies of about 19.1, lib/api/issues.rb takes start_date, and lib/api/helpers/issues_helpers.rb
// lacks it among the parameters of which an update needs one. Later ones have it.
func TestAStartDateAloneIsAChange(t *testing.T) {
	const route, args = "PUT /projects/7/issues/5", `{"issue_iid":5,"start_date":"2027-01-04"}`
	const saved = `{"iid":5,"start_date":"2027-01-04"}`
	g := coretest.NewGitLab(t).InProject("7")
	g.Handle(route, func(r *core.Request) (*core.Response, error) {
		if r.Body.Has("add_labels") {
			return coretest.Respond(200, saved), nil
		}
		return coretest.Respond(400, `{"error":"title are missing, at least one parameter must be provided"}`), nil
	})
	g.Call("issue.update", args, "2027-01-04", "!did not apply")

	later := coretest.NewGitLab(t).InProject("7")
	later.On(route, 200, saved)
	later.Call("issue.update", args)
	later.Wrote(`{"start_date":"2027-01-04"}`)
}

// app/models/note.rb refuses a change of confidential, so no value of it can publish a note.
func TestEditingACommentCannotPublishIt(t *testing.T) {
	const route = "PUT /projects/7/issues/5/notes/2"
	const args = `{"issue_iid":5,"note_id":2,"body":"Hi","confidential":false}`
	g := coretest.NewGitLab(t).InProject("7")
	g.On("GET /projects/7/issues/5/notes/2", 200, `{"id":2,"body":"Ho"}`).On(route, 200, `{"id":2}`)
	g.Call("issue.note_update", args)
	g.On(route, 400, `{"message":"400 Bad request - Note {:confidential=>[\"can not be changed\"]}"}`)
	g.Fail("issue.note_update", args, core.Invalid, "can not be changed")
}

// lib/api/entities/issue.rb names the original only among its links.
func TestADuplicateNamesItsOriginal(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("7")
	g.On("GET /projects/7/issues/5", 200,
		`{"iid":5,"_links":{"closed_as_duplicate_of":"`+coretest.URL+`/api/v4/projects/7/issues/75"}}`)
	g.Call("issue.get", `{"issue_iid":5}`, "projects/7/issues/75")
}

// By spec/requests/api/issues/issues_spec.rb, GitLab.com can refuse scope=all on both routes.
func TestOwnIssuesAreListedWhereAllScopesAreRefused(t *testing.T) {
	for id, route := range map[string]string{"issue.list_all": "issues", "issue.statistics_get": "issues_statistics"} {
		g := coretest.NewGitLab(t)
		g.Handle("GET /"+route, func(r *core.Request) (*core.Response, error) {
			if r.Query.Get("scope") == "all" {
				return coretest.Respond(400, "{\"message\":\"`scope=all` is not supported\"}"), nil
			}
			return coretest.Respond(200, `[{"iid":5,"title":"in `+r.Query.Get("scope")+`"}]`), nil
		})
		g.Call(id, `{"assignee_username":"Ana","scope":"all"}`, "in assigned_to_me")
		g.Call(id, `{"assignee_id":1}`, "in assigned_to_me")
		g.Call(id, `{"assignee_username":"ben","author_username":"ana"}`, "in created_by_me")
		g.Fail(id, `{"assignee_username":"ben"}`, core.Invalid, "issue.list_group")
		g.Fail(id, `{"scope":"all"}`, core.Invalid, "issue.list_group")
	}
}
