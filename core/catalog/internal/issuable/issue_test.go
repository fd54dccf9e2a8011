package issuable_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const issue = "/projects/7/issues/5"

func inProject(t *testing.T) *coretest.GitLab { return coretest.NewGitLab(t).InProject("7") }

func lastQuery(g *coretest.GitLab) string {
	sent := g.Requests()
	return sent[len(sent)-1].Query.Encode()
}

// lib/api/issues.rb sorts in descending order unless told otherwise, which in
// app/models/concerns/issuable.rb puts the lowest priority and the latest date first.
func TestTheMostUrgentComesFirst(t *testing.T) {
	for params, want := range map[string]string{
		`{"order_by":"priority"}`:               "order_by=priority&sort=asc",
		`{"order_by":"due_date"}`:               "order_by=due_date&sort=asc",
		`{"order_by":"due_date","sort":"desc"}`: "order_by=due_date&sort=desc",
		`{"order_by":"updated_at"}`:             "order_by=updated_at",
	} {
		g := inProject(t)
		g.On("GET /projects/7/issues", 200, `[]`)
		if g.Call("issue.list", params); lastQuery(g) != want {
			t.Errorf("%s: sent %s", params, lastQuery(g))
		}
	}
}

// Only ee/lib/ee/api/helpers/issues_helpers.rb declares these filters.
func TestAPaidFilterIsNotIgnored(t *testing.T) {
	g := inProject(t)
	g.On("GET /projects/7/issues", 200, `[{"iid":5}]`)
	g.Call("issue.list", `{"weight":3}`, "weight=3")

	g.On("GET /metadata", 200, `{"version":"19.7.0","enterprise":false}`)
	g.Fail("issue.list", `{"weight":3}`, core.Withheld, "weight needs a paid tier")
	g.Fail("issue.statistics_get_project", `{"not":{"iteration_id":"2"}}`, core.Withheld, "iteration_id")
}

// ee/lib/ee/api/entities/issue_basic.rb shows weight only where it is licensed.
func TestADroppedPaidFieldIsNamed(t *testing.T) {
	g := inProject(t)
	g.On("POST /projects/7/issues", 201, `{"iid":5}`).On("PUT "+issue, 200, `{"iid":5}`)
	g.Call("issue.create", `{"title":"Tax","weight":3,"epic_id":4}`, "did not apply epic_id, weight,")
	g.Call("issue.update", `{"issue_iid":5,"title":"Tax","weight":3}`, "did not apply weight,")

	g.On("PUT "+issue, 200, `{"iid":5,"weight":3,"epic":{"id":4}}`)
	g.Call("issue.update", `{"issue_iid":5,"weight":3,"epic_id":4}`, "!did not apply")
}

// ee/lib/ee/api/entities/board.rb shows a board's scope only where it is licensed.
func TestADroppedBoardScopeIsNamed(t *testing.T) {
	const params = `{"board_id":3,"name":"Bugs","labels":"bug"}`
	g := inProject(t)
	g.On("PUT /projects/7/boards/3", 200, `{"id":3,"name":"Bugs"}`)
	g.Call("project.board_update", params, "did not apply labels,")
	g.On("PUT /projects/7/boards/3", 200, `{"id":3,"name":"Bugs","labels":[{"name":"bug"}]}`)
	g.Call("project.board_update", params, "!did not apply")
}

// app/services/notes/build_service.rb drops the flag for a role that may not set it.
func TestACommentThatIsNotInternalSaysSo(t *testing.T) {
	const params = `{"issue_iid":5,"body":"Hi","internal":true}`
	g := inProject(t)
	g.On("GET /user", 200, `{"id":1,"is_admin":true}`) // The check before the write passes.
	g.On("POST "+issue+"/notes", 201, `{"id":1,"internal":false,"confidential":false}`)
	g.Call("issue.note_create", params, "NOT internal")
	g.On("POST "+issue+"/notes", 201, `{"id":1,"internal":true,"confidential":true}`)
	g.Call("issue.note_create", params, "!NOT internal")
}

// The answers are those of app/services/notes/update_service.rb, and of
// lib/api/discussions.rb while it judged a note by valid?.
func TestATextOfOnlyQuickActions(t *testing.T) {
	g := inProject(t)
	g.Confirm = true
	g.On("PUT "+issue+"/notes/1", 202, `{"commands_changes":{"state_event":"close"},"summary":["Closed."]}`)
	g.Call("issue.note_update", `{"issue_iid":5,"note_id":1,"body":"/close"}`, "deleted the comment")

	g.On("POST "+issue+"/discussions", 400, `{"message":"400 Bad request - Note {:note=>[\"can't be blank\"]}"}`)
	g.Fail("issue.discussion_create", `{"issue_iid":5,"body":"/close"}`, core.Invalid, "have probably run")
}

// lib/api/issue_links.rb requires the target's project.
func TestALinkStaysInItsProjectUnlessAnotherIsNamed(t *testing.T) {
	g := inProject(t)
	g.On("POST "+issue+"/links", 201, `{"id":1,"link_type":"relates_to"}`)
	g.Call("issue.link_create", `{"issue_iid":5,"target_issue_iid":6}`, "same project")
	g.Call("issue.link_create", `{"issue_iid":5,"target_issue_iid":"acme/web#6"}`, "!same project")
	for i, want := range []string{"7", "acme/web"} {
		coretest.Fields(t, g.Writes()[i].Body, "target_project_id", want, "target_issue_iid", "6")
	}
}

// lib/api/helpers/snippets_helpers.rb requires a ref, and takes any that git does.
func TestASnippetsFileNeedsNoRef(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("GET /snippets/3/files/HEAD/notes/raw", 200, "Buy milk", "content-type", "text/plain")
	g.Call("snippet.file_content", `{"snippet_id":3,"file_name":"notes"}`, "Buy milk")
}
