package issuable_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	mr  = "/projects/7/merge_requests/8"
	key = `"project_id":7,"merge_request_iid":8`
)

func draftWithPeople(t *testing.T) *coretest.GitLab {
	g := coretest.NewGitLab(t)
	g.On("GET "+mr, 200, `{"title":"[Draft] Tax","description":"List<Item>\r\n- [ ] a\r\n- [ ] b",
		"assignees":[{"id":1}],"reviewers":[{"id":2}]}`)
	g.On("PUT "+mr, 200, `{"iid":8}`).On("GET /users", 200, `[{"id":3,"username":"cy"}]`)
	return g
}

func TestUpdate(t *testing.T) {
	for _, c := range []struct{ change, want string }{
		{`"draft":false`, `{"title":"Tax"}`},
		{`"draft":true`, `{"title":"[Draft] Tax"}`},
		{`"title":"Drafting VAT"`, `{"title":"Draft: Drafting VAT"}`},
		{`"title":"draft: (Draft) VAT","draft":false`, `{"title":"VAT"}`},
		{`"add_reviewers":["@cy",2]`, `{"reviewer_ids":[2,3]}`},
		{`"remove_assignees":"me"`, `{"assignee_ids":[]}`},
		{`"add_assignees":[],"edits":[],"squash":true`, `{"squash":true}`},
		{edit(`[ ] a\n- [ ] b`, `[x] a\n- [x] b`), `{"description":"List<Item>\r\n- [x] a\r\n- [x] b"}`},
		{edit(`\n- [ ] b`, ""), `{"description":"List<Item>\r\n- [ ] a"}`},
	} {
		g := draftWithPeople(t)
		g.Call("merge_request.update", `{`+key+`,`+c.change+`}`)
		g.Wrote(c.want)
	}
}

func edit(from, to string) string {
	return `"edits":[{"old_text":"` + from + `","new_text":"` + to + `"}]`
}

func TestRefusedUpdateWritesNothing(t *testing.T) {
	g := draftWithPeople(t)
	refuses := func(change string, code core.Code, words string) {
		t.Helper()
		g.Fail("merge_request.update", `{`+key+`,`+change+`}`, code, words)
	}
	refuses(edit("[ ]", "[x]"), core.Invalid, "lines 2, 3")
	refuses(`"description":"x",`+edit("List", ""), core.Invalid, "not both")
	refuses(edit("- [ ] b", "/merge"), core.Unconfirmed, "/merge")
	refuses(`"add_reviewers":"cy","reviewer_ids":[1]`, core.Invalid, "replaces everyone")
	refuses(`"add_reviewers":"nobody"`, core.NotFound, "nobody")
	g.Wrote()
}

func TestCreateDraftAndClose(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("7")
	g.On("POST /projects/7/merge_requests", 201, `{"iid":8}`)
	g.On("PUT /projects/7/issues/5", 200, `{"iid":5,"state":"closed"}`)
	g.Call("merge_request.create", `{"source_branch":"a","target_branch":"b","title":"Tax","draft":true}`)
	g.Call("issue.close", `{"issue_iid":5}`, "closed")
	g.Wrote(`{"source_branch":"a","target_branch":"b","title":"Draft: Tax"}`, `{"state_event":"close"}`)
}

func TestFilters(t *testing.T) {
	for params, want := range map[string]string{
		`{}`:                         "",
		`{"assignee_username":"cy"}`: "assignee_username%5B%5D=cy&scope=all",
		`{"author_id":3,"scope":"assigned_to_me"}`: "author_id=3&scope=assigned_to_me",
		`{"author_id":3,"author_username":"cy"}`:   "author_username=cy&scope=all",
	} {
		g := coretest.NewGitLab(t)
		g.On("GET /issues", 200, `[]`)
		g.Call("issue.list_all", params)
		if sent := g.Requests(); sent[len(sent)-1].Query.Encode() != want {
			t.Errorf("%s: sent %s", params, sent[len(sent)-1].Query.Encode())
		}
	}
}

func TestQuickActionOnlyComment(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.Confirm = true
	g.On("POST "+mr+"/notes", 202, `{"commands_changes":{"wip_event":"ready"},"summary":["Marked as ready."]}`)
	g.Call("mr_review.note_create", `{`+key+`,"body":"/ready"}`, "saved no comment", "Marked as ready.")
}

func TestReceiptNamesOnlyThePersonWhoWasLeftOut(t *testing.T) {
	g := draftWithPeople(t)
	g.On("PUT "+mr, 200, `{"iid":8,"reviewers":[{"id":2}]}`)
	g.Call("merge_request.update", `{`+key+`,"add_reviewers":"cy"}`, "did not apply reviewer_ids=3.")
}
