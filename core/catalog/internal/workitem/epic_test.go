package workitem_test

import (
	"context"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const theEpic = `{"full_path":"acme","epic_iid":5}`

func TestListsPageByCursor(t *testing.T) {
	f := setUp(t, action.Premium)
	f.On("Epics", `{"data":{"group":{"workItems":{"nodes":[`+epic+`,null],"pageInfo":{`+morePages+`}}}}}`)
	f.On("WorkItemChildren", widget("children", task, morePages))
	lists := map[string]string{"group.epic_list": `{"full_path":"acme"}`, "group.epic_issue_list": theEpic}
	for id, args := range lists {
		value := f.call(id, args).Value
		coretest.Fields(t, value, "items.#", "1", "pagination.has_more", "true", "pagination.next_cursor", "abc")
	}
	f.call("group.epic_list",
		`{"full_path":"acme","cursor":"abc","state":"open","search":"","health_status":"at_risk"}`)
	f.sentLast("Epics", `{"after":"abc","first":20,"fullPath":"acme","healthStatus":"atRisk",`+
		`"includeDescendants":true,"state":"opened"}`)
}

func TestADateGivenToAnEpicIsFixed(t *testing.T) {
	f := setUp(t, action.Premium)
	f.On("WorkItemLookup", found(epic)).On("WorkItemUpdatePaid", updated)
	f.call("group.epic_update", `{"url":"https://gitlab.example.com/groups/acme/-/epics/5","due_date":"2026-01-31"}`)
	f.sentLast("WorkItemUpdatePaid",
		`{"startAndDueDateWidget":{"dueDate":"2026-01-31","isFixed":true},"workItemId":"gid://gitlab/WorkItem/50"}`)
}

func TestEpicWritesTouchOnlyTheNamedEpic(t *testing.T) {
	f := setUp(t, action.Premium)
	f.On("WorkItemLookup", found("null"))
	f.refuses("group.epic_delete", theEpic, core.NotFound, "no work item or epic 5 in acme")
	f.On("WorkItemLookup", found(task))
	f.refuses("group.epic_delete", `{"full_path":"acme/shop","epic_iid":9}`, core.Invalid, "not an epic")
	f.On("WorkItemLookup", found(epic))
	child := onEpic(`"child_project_path":"acme/shop","child_iid":9`)
	f.refuses("group.epic_issue_remove", child, core.NotFound, "not a child")
}

func TestReorder(t *testing.T) {
	const reorder, item = "group.epic_issue_update", "gid://gitlab/WorkItem/"
	move := func(child, position, adjacent string) action.JSON {
		return action.Marshal(map[string]string{
			"workItemId": item + child, "relativePosition": position, "adjacentWorkItemId": item + adjacent,
		})
	}
	f := setUp(t, action.Premium)
	f.On("WorkItemChildren", widget("children", `{"id":"`+item+`1"},{"id":"`+item+`2"},{"id":"`+item+`3"}`, ""))
	f.On("WorkItemReorder", updated)
	f.call(reorder, onEpic(`"child_id":2`))
	f.sentLast("WorkItemReorder", move("2", "BEFORE", "1"))
	f.call(reorder, onEpic(`"child_id":"`+item+`1","relative_position":"after"`))
	f.sentLast("WorkItemReorder", move("1", "AFTER", "3"))
	f.refuses(reorder, onEpic(`"child_id":4`), core.NotFound, "not a child")
	f.refuses(reorder, onEpic(`"child_id":1,"adjacent_id":4`), core.Invalid, "another child")
}

func TestNotesStayInsideAllowedNamespaces(t *testing.T) {
	f := setUp(t, action.Premium, "acme")
	f.rest.On("GET /namespaces/acme", 200, `{"id":1,"full_path":"acme"}`)
	f.On("WorkItemLookup", found(epic))
	f.On("NoteDelete", `{"data":{"destroyNote":{"errors":[]}}}`)
	f.DoFunc = func(_ context.Context, operation *core.Operation) (*core.Response, error) {
		if operation.Variables.Str("after") == "" {
			return coretest.Respond(200, widget("discussions", thread("Note/170"), morePages)), nil
		}
		return coretest.Respond(200, widget("discussions", thread("DiscussionNote/70"), "")), nil
	}
	f.call("group.epic_note_delete", onEpic(`"note_id":70`))
	f.sentLast("NoteDelete", `{"commentId":"gid://gitlab/DiscussionNote/70"}`)

	for _, c := range []struct {
		id, args string
		code     core.Code
		words    string
	}{
		{"note_delete", onEpic(`"note_id":71`), core.NotFound, "note_id"},
		{"note_update", onEpic(`"note_id":"gid://gitlab/Note/71","body":"x"`), core.NotFound, "note_id"},
		{"discussion_add_note", onEpic(`"discussion_id":"ff00","body":"x"`), core.NotFound, "discussion_id"},
		{"note_delete", `{"full_path":"other","epic_iid":5,"note_id":70}`, core.Withheld, "outside"},
		{"update", onEpic(`"parent_iid":"other&2"`), core.Withheld, "outside"},
		{"update", onEpic(`"parent_id":2`), core.Withheld, "anywhere"},
		{"note_create", onEpic(`"body":"/close"`), core.Withheld, "quick actions"},
	} {
		f.refuses("group.epic_"+c.id, c.args, c.code, c.words)
	}
}

func TestNoteOfQuickActionsAloneSaysWhatRan(t *testing.T) {
	f := setUp(t, action.Premium)
	f.On("WorkItemLookup", found(epic))
	f.On("NoteCreate", `{"data":{"createNote":{"errors":[],"note":null,
		"quickActionsStatus":{"messages":["Closed this epic."]}}}}`)
	coretest.Has(t, f.call("group.epic_note_create", onEpic(`"body":"/close"`)).Text, "Closed this epic.")
}

func TestEpicHistoryIsReadByTheEpicsOwnID(t *testing.T) {
	f := setUp(t, action.Premium)
	f.rest.On("GET /groups/acme/epics/5", 200, `{"id":812,"iid":5}`)
	f.rest.On("GET /groups/acme/epics/812/resource_label_events", 200, `[{"id":1,"action":"add"}]`)
	got := f.call("group.event_epic_label_list", `{"group_id":"acme","epic_iid":5}`).Value
	coretest.Fields(t, got, "items.0.action", "add")
}
