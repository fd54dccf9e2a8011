package catalog_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// planningGitLab answers the writes as lib/api/issues.rb, notes.rb and snippets.rb do.
func planningGitLab(t *testing.T) *coretest.GitLab {
	g := coretest.NewGitLab(t)
	for _, route := range []string{
		"POST /snippets", "POST /projects/7/snippets", "POST /projects/7/issues", "POST /projects/7/issues/1/move",
		"POST /projects/7/issues/1/clone", "POST /projects/7/issues/1/reset_spent_time", "POST /projects/7/issues/1/notes",
	} {
		g.On(route, 201, `{"id":1}`)
	}
	g.On("PUT /projects/7/issues/1", 200, `{"id":1}`).On("PUT /projects/7/issues/1/notes/2", 200, `{"id":2}`)
	g.GraphQL.On("WorkItemLookup", `{"data":{"namespace":{"workItem":{"id":"gid://gitlab/WorkItem/5","iid":"5"}}}}`)
	for _, name := range []string{"WorkItemUpdate", "WorkItemUpdatePaid"} {
		g.GraphQL.On(name, `{"data":{"workItemUpdate":{"errors":[],"workItem":{"iid":"5"}}}}`)
	}
	g.GraphQL.On("SavedViewUpdate", `{"data":{"workItemSavedViewUpdate":{"errors":[],"savedView":{"name":"Mine"}}}}`)
	return g
}

func planningWrites(g *coretest.GitLab) int {
	count := len(g.Writes())
	for _, operation := range g.GraphQL.Operations() {
		if !operation.Repeatable {
			count++
		}
	}
	return count
}

const (
	planningIssue   = `"project_id":7,"issue_iid":1`
	planningSnippet = `"title":"Notes","file_name":"a.txt","content":"Hello"`
)

func TestPlanningWritesThatWidenOrLoseNeedConsent(t *testing.T) {
	for _, call := range []struct{ id, args, says string }{
		{"snippet.create", planningSnippet + `,"visibility":"public"`, "not signed in"},
		{"snippet.project_create", planningSnippet + `,"project_id":7,"visibility":"Internal"`, "every user"},
		{"issue.update", planningIssue + `,"confidential":false`, "exposes"},
		{"issue.close", planningIssue + `,"confidential":"false"`, "exposes"},
		{"issue.move", planningIssue + `,"to_project_id":8`, "another project"},
		{"issue.clone", planningIssue + `,"to_project_id":8`, "a copy"},
		{"issue.spent_time_reset", planningIssue, "everyone has logged"},
		{"issue.work_item_update", `"full_path":"acme/shop","work_item_iid":5,"confidential":false`, "exposes"},
		{"group.epic_update", `"full_path":"acme","epic_iid":5,"confidential":false`, "exposes"},
		{"issue.work_item_saved_view_update", `"saved_view_id":3,"is_private":false`, "saved view"},
	} {
		t.Run(call.id, func(t *testing.T) {
			g := planningGitLab(t)
			g.Fail(call.id, "{"+call.args+"}", core.Unconfirmed, call.says)
			unconfirmed := planningWrites(g)
			g.Confirm = true
			g.Call(call.id, "{"+call.args+"}")
			if confirmed := planningWrites(g); unconfirmed != 0 || confirmed != 1 {
				t.Errorf("%d writes without consent, and %d with it", unconfirmed, confirmed)
			}
		})
	}
}

func TestEverydayPlanningNeedsNoConsent(t *testing.T) {
	g := planningGitLab(t)
	g.Call("snippet.create", "{"+planningSnippet+"}")
	g.Wrote("{" + planningSnippet + `,"visibility":"private"}`) // GitLab's own default is internal.
	g.Call("issue.create", `{"project_id":7,"title":"Pay","confidential":false}`)
	g.Call("issue.update", "{"+planningIssue+`,"confidential":true,"add_labels":"bug","state_event":"close"}`)
	g.Call("issue.note_create", "{"+planningIssue+`,"body":"Done","internal":false}`)
	g.Call("group.epic_update", `{"full_path":"acme","epic_iid":5,"state":"closed"}`)
}
