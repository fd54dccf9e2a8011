package workitem_test

import (
	"context"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	epic    = `{"id":"gid://gitlab/WorkItem/50","iid":"5","workItemType":{"name":"Epic"}}`
	task    = `{"id":"gid://gitlab/WorkItem/90","iid":"9","workItemType":{"name":"Task"}}`
	updated = `{"data":{"workItemUpdate":{"errors":[],"workItem":{"iid":"9","title":"Pay","state":"CLOSED"}}}}`
)

func found(item string) string { return `{"data":{"namespace":{"workItem":` + item + `}}}` }

func widget(name, nodes, pageInfo string) string {
	return found(`{"widgets":[{"__typename":"WidgetFromTheFuture"},{"` + name + `":{"nodes":[` + nodes + `],"pageInfo":{` + pageInfo + `}}}]}`)
}

const morePages = `"hasNextPage":true,"endCursor":"abc"`

func thread(note string) string {
	return `{"id":"gid://gitlab/Discussion/ab12","notes":{"nodes":[{"id":"gid://gitlab/` + note + `","body":"Hi"}]}}`
}

type fixture struct {
	*testing.T
	*coretest.GraphQL
	rest    *coretest.REST
	session *core.Session
}

func setUp(t *testing.T, tier action.Tier, allowed ...string) fixture {
	engine, err := core.NewEngine(catalog.Actions(), core.Options{Tier: &tier, IgnoreScopes: true, AllowedNamespaces: allowed})
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{T: t, GraphQL: &coretest.GraphQL{}, rest: &coretest.REST{}}
	f.session = engine.NewSession(core.Connection{URL: "https://gitlab.example.com", REST: f.rest, GraphQL: f.GraphQL})
	return f
}

func (f fixture) try(id, args string) (*core.Result, error) {
	parsed, err := action.ParseArgs(args)
	if err != nil {
		f.Fatal(err)
	}
	return f.session.Call(f.Context(), core.Call{Action: id, Args: parsed, Confirm: true})
}

func (f fixture) call(id, args string) *core.Result {
	f.Helper()
	result, err := f.try(id, args)
	if err != nil {
		f.Fatal(err)
	}
	return result
}

// refuses checks that a call fails as expected, before any mutation.
func (f fixture) refuses(id, args string, code core.Code, words string) {
	f.Helper()
	before := len(f.Operations())
	if _, err := f.try(id, args); core.ErrorCode(err) != code || !strings.Contains(err.Error(), words) {
		f.Errorf("%s %s: got %v (%s), want %s with %q", id, args, err, core.ErrorCode(err), code, words)
	}
	for _, operation := range f.Operations()[before:] {
		if !operation.Repeatable {
			f.Errorf("%s %s sent %s", id, args, operation.Name)
		}
	}
}

func (f fixture) sentLast(name string, variables action.JSON) {
	f.Helper()
	operations := f.Operations()
	if last := operations[len(operations)-1]; last.Name != name || last.Variables != variables {
		f.Errorf("sent %s %s\nwant %s %s", last.Name, last.Variables, name, variables)
	}
}

func TestGetShowsWidgetsPlainlyAndSaysWhenDataIsPartial(t *testing.T) {
	f := setUp(t, action.Free)
	f.On("WorkItem", `{"errors":[{"message":"Timeout on WorkItem.author"}],"data":{"namespace":{"workItem":{"iid":"9","author":null,"widgets":[
		{"__typename":"WidgetFromTheFuture","shiny":{"nodes":7}},{"description":"Pay <b>now</b>"},{"labels":{"nodes":[{"title":"bug"}]}}]}}}}`)
	result := f.call("issue.work_item_get", `{"full_path":"acme/shop","iid":9}`)
	f.sentLast("WorkItem", `{"fullPath":"acme/shop","workItemIid":"9"}`)
	if result.Value.Str("description") != "Pay <b>now</b>" || result.Value.Get("labels") != `["bug"]` || !strings.Contains(result.Text, "Partial data") {
		t.Errorf("got %s\n%s", result.Value, result.Text)
	}
}

func TestListsPageByCursor(t *testing.T) {
	f := setUp(t, action.Premium)
	f.On("Epics", `{"data":{"group":{"workItems":{"nodes":[`+epic+`,null],"pageInfo":{"hasNextPage":true,"endCursor":"abc"}}}}}`)
	f.On("WorkItemChildren", widget("children", task, `"hasNextPage":true,"endCursor":"abc"`))
	for id, args := range map[string]string{"group.epic_list": `{"full_path":"acme"}`, "group.epic_issue_list": `{"full_path":"acme","epic_iid":5}`} {
		if value := f.call(id, args).Value; len(value.Items("items")) != 1 || !value.Bool("pagination.has_more") || value.Str("pagination.next_cursor") != "abc" {
			t.Errorf("%s: %s", id, value)
		}
	}
	f.call("group.epic_list", `{"full_path":"acme","cursor":"abc","state":"open","search":"","health_status":"at_risk"}`)
	f.sentLast("Epics", `{"after":"abc","first":20,"fullPath":"acme","healthStatus":"atRisk","includeDescendants":true,"state":"opened"}`)
}

func TestCreateResolvesNames(t *testing.T) {
	f := setUp(t, action.Free)
	f.rest.On("GET /users", 200, `[{"id":3,"username":"ana"}]`).On("GET /projects/acme%2Fshop/milestones", 200, `[{"id":40,"title":"v2"}]`)
	f.On("WorkItemTypes", `{"data":{"namespace":{"workItemTypes":{"nodes":[{"id":"gid://gitlab/WorkItems::Type/5","name":"Task"}]}}}}`)
	f.On("LabelLookup", `{"data":{"group":null,"project":{"labels":{"nodes":[{"id":"gid://gitlab/GroupLabel/1","title":"Bug"},{"id":"gid://gitlab/ProjectLabel/2","title":"bug"}]}}}}`)
	f.On("WorkItemLookup", found(task))
	f.On("WorkItemCreate", `{"data":{"workItemCreate":{"errors":[],"workItem":{"iid":"10","widgets":[{"labels":{"nodes":[]}},
		{"assignees":{"nodes":[{"id":"gid://gitlab/User/3","username":"ana"}]}},{"milestone":{"id":"gid://gitlab/Milestone/40","title":"v2"}}]}}}}`)
	result := f.call("issue.work_item_create",
		`{"full_path":"acme/shop","work_item_type_id":"task","title":"Pay","labels":"bug","assignees":"ana","milestone":"v2","parent_iid":"#9","due_date":"","weight":null}`)
	f.sentLast("WorkItemCreate", `{"assigneesWidget":{"assigneeIds":["gid://gitlab/User/3"]},"fullPath":"acme/shop","hierarchyWidget":{"parentId":"gid://gitlab/WorkItem/90"},`+
		`"labelsWidget":{"labelIds":["gid://gitlab/ProjectLabel/2"]},"milestoneWidget":{"milestoneId":"gid://gitlab/Milestone/40"},"title":"Pay","typeId":"gid://gitlab/WorkItems::Type/5"}`)
	if !strings.Contains(result.Text, "did not apply labels=bug. ") {
		t.Errorf("only the label was ignored: %s", result.Text)
	}
	f.refuses("issue.work_item_create", `{"full_path":"acme/shop","work_item_type_id":"Story","title":"Pay"}`, core.Invalid, `["Task"]`)
	f.refuses("issue.work_item_create", `{"full_path":"acme/shop","work_item_type_id":5,"title":"Pay","labels":"bu"}`, core.Invalid, `no label "bu"`)
}

func TestUpdateSendsOnlyWhatWasSet(t *testing.T) {
	f := setUp(t, action.Free)
	f.On("WorkItemLookup", found(task)).On("WorkItemUpdate", updated)
	result := f.call("issue.work_item_update", `{"full_path":"acme/shop","work_item_iid":9,"state":"closed","title":"","confidential":false,"iteration_id":""}`)
	f.sentLast("WorkItemUpdate", `{"confidential":false,"stateEvent":"CLOSE","workItemId":"gid://gitlab/WorkItem/90"}`)
	if strings.Contains(result.Text, "did not apply") {
		t.Error(result.Text)
	}
	f.call("issue.work_item_update", `{"full_path":"acme/shop","work_item_iid":9,"clear":"milestone,due_date","start_date":"2026-01-31","assignee_ids":[]}`)
	f.sentLast("WorkItemUpdate", `{"assigneesWidget":{"assigneeIds":[]},"milestoneWidget":{"milestoneId":null},`+
		`"startAndDueDateWidget":{"dueDate":null,"startDate":"2026-01-31"},"workItemId":"gid://gitlab/WorkItem/90"}`)

	f.refuses("issue.work_item_update", `{"full_path":"acme/shop","work_item_iid":9,"clear":"due_date","due_date":"2026-01-31"}`, core.Invalid, "both given")
	f.refuses("issue.work_item_update", `{"full_path":"acme/shop","work_item_iid":9,"weight":3}`, core.Withheld, "weight needs a paid tier")
	f.refuses("issue.work_item_update", `{"full_path":"acme/shop","work_item_iid":9,"clear":"weight"}`, core.Withheld, "weight needs a paid tier")
}

func TestPaidTiersUseTheirOwnOperation(t *testing.T) {
	f := setUp(t, action.Premium)
	f.On("WorkItemLookup", found(task)).On("WorkItemUpdatePaid", updated)
	f.call("issue.work_item_update", `{"full_path":"acme/shop","work_item_iid":9,"weight":0}`)
	f.sentLast("WorkItemUpdatePaid", `{"weightWidget":{"weight":0},"workItemId":"gid://gitlab/WorkItem/90"}`)

	f.On("WorkItemLookup", found(epic))
	f.call("group.epic_update", `{"url":"https://gitlab.example.com/groups/acme/-/epics/5","due_date":"2026-01-31"}`)
	f.sentLast("WorkItemUpdatePaid", `{"startAndDueDateWidget":{"dueDate":"2026-01-31","isFixed":true},"workItemId":"gid://gitlab/WorkItem/50"}`)
}

func TestMutationErrorsFailTheCall(t *testing.T) {
	f := setUp(t, action.Free)
	f.On("WorkItemLookup", found(task)).On("WorkItemUpdate", `{"data":{"workItemUpdate":{"errors":["Title is too long"],"workItem":`+task+`}}}`)
	if _, err := f.try("issue.work_item_update", `{"full_path":"acme/shop","work_item_iid":9,"title":"Pay"}`); err == nil || !strings.Contains(err.Error(), "Title is too long") {
		t.Errorf("got %v", err)
	}
}

func TestEpicWritesTouchOnlyTheNamedEpic(t *testing.T) {
	f := setUp(t, action.Premium)
	f.On("WorkItemLookup", found("null"))
	f.refuses("group.epic_delete", `{"full_path":"acme","epic_iid":5}`, core.NotFound, "no work item or epic 5 in acme")
	f.On("WorkItemLookup", found(task))
	f.refuses("group.epic_delete", `{"full_path":"acme/shop","epic_iid":9}`, core.Invalid, "not an epic")
	f.On("WorkItemLookup", found(epic))
	f.refuses("group.epic_issue_remove", `{"full_path":"acme","epic_iid":5,"child_project_path":"acme/shop","child_iid":9}`, core.NotFound, "not a child")
}

func TestReorder(t *testing.T) {
	f := setUp(t, action.Premium)
	f.On("WorkItemChildren", widget("children", `{"id":"gid://gitlab/WorkItem/1"},{"id":"gid://gitlab/WorkItem/2"},{"id":"gid://gitlab/WorkItem/3"}`, ""))
	f.On("WorkItemReorder", updated)
	f.call("group.epic_issue_update", `{"full_path":"acme","epic_iid":5,"child_id":2}`)
	f.sentLast("WorkItemReorder", `{"adjacentWorkItemId":"gid://gitlab/WorkItem/1","relativePosition":"BEFORE","workItemId":"gid://gitlab/WorkItem/2"}`)
	f.call("group.epic_issue_update", `{"full_path":"acme","epic_iid":5,"child_id":"gid://gitlab/WorkItem/1","relative_position":"after"}`)
	f.sentLast("WorkItemReorder", `{"adjacentWorkItemId":"gid://gitlab/WorkItem/3","relativePosition":"AFTER","workItemId":"gid://gitlab/WorkItem/1"}`)
	f.refuses("group.epic_issue_update", `{"full_path":"acme","epic_iid":5,"child_id":4}`, core.NotFound, "not a child")
	f.refuses("group.epic_issue_update", `{"full_path":"acme","epic_iid":5,"child_id":1,"adjacent_id":4}`, core.Invalid, "another child")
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
	f.call("group.epic_note_delete", `{"full_path":"acme","epic_iid":5,"note_id":70}`)
	f.sentLast("NoteDelete", `{"commentId":"gid://gitlab/DiscussionNote/70"}`)

	f.refuses("group.epic_note_delete", `{"full_path":"acme","epic_iid":5,"note_id":71}`, core.NotFound, "note_id")
	f.refuses("group.epic_note_update", `{"full_path":"acme","epic_iid":5,"note_id":"gid://gitlab/Note/71","body":"x"}`, core.NotFound, "note_id")
	f.refuses("group.epic_discussion_add_note", `{"full_path":"acme","epic_iid":5,"discussion_id":"ff00","body":"x"}`, core.NotFound, "discussion_id")
	f.refuses("group.epic_note_delete", `{"full_path":"other","epic_iid":5,"note_id":70}`, core.Withheld, "outside")
	f.refuses("group.epic_update", `{"full_path":"acme","epic_iid":5,"parent_iid":"other&2"}`, core.Withheld, "outside")
	f.refuses("group.epic_update", `{"full_path":"acme","epic_iid":5,"parent_id":2}`, core.Withheld, "anywhere")
	f.refuses("group.epic_note_create", `{"full_path":"acme","epic_iid":5,"body":"/close"}`, core.Withheld, "quick actions")
}

func TestNoteOfQuickActionsAloneSaysWhatRan(t *testing.T) {
	f := setUp(t, action.Premium)
	f.On("WorkItemLookup", found(epic)).On("NoteCreate", `{"data":{"createNote":{"errors":[],"note":null,"quickActionsStatus":{"messages":["Closed this epic."]}}}}`)
	if result := f.call("group.epic_note_create", `{"full_path":"acme","epic_iid":5,"body":"/close"}`); !strings.Contains(result.Text, "Closed this epic.") {
		t.Error(result.Text)
	}
}

func TestEpicHistoryIsReadByTheEpicsOwnID(t *testing.T) {
	f := setUp(t, action.Premium)
	f.rest.On("GET /groups/acme/epics/5", 200, `{"id":812,"iid":5}`).On("GET /groups/acme/epics/812/resource_label_events", 200, `[{"id":1,"action":"add"}]`)
	if got := f.call("group.event_epic_label_list", `{"group_id":"acme","epic_iid":5}`).Value; got.Str("items.0.action") != "add" {
		t.Error(got)
	}
}
