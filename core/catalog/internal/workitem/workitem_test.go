package workitem_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	list   = "issue.work_item_list"
	create = "issue.work_item_create"
	update = "issue.work_item_update"
)

func TestGetShowsWidgetsPlainlyAndSaysWhenDataIsPartial(t *testing.T) {
	f := setUp(t, action.Free)
	f.On("WorkItem", `{"errors":[{"message":"Timeout on WorkItem.author"}],
		"data":{"namespace":{"workItem":{"iid":"9","author":null,"widgets":[
			{"__typename":"WidgetFromTheFuture","shiny":{"nodes":7}},
			{"description":"Pay <b>now</b>"},{"labels":{"nodes":[{"title":"bug"}]}}]}}}}`)
	result := f.call("issue.work_item_get", `{"full_path":"acme/shop","iid":9}`)
	f.sentLast("WorkItem", `{"fullPath":"acme/shop","workItemIid":"9"}`)
	coretest.Fields(t, result.Value, "description", "Pay <b>now</b>", "labels.0", "bug")
	coretest.Has(t, result.Text, "Partial data")
}

// In the schema, Namespace.workItems dates from 18.1 and includeDescendants is false by default.
func TestAGroupsListHasItsProjectsItemsOnEachVersion(t *testing.T) {
	const items = `{"workItems":{"nodes":[` + task + `]}}`
	for _, c := range []struct {
		version, operation, data string
		variables                action.JSON
	}{
		{"19.7", "WorkItems", `"namespace":` + items, `{"first":20,"fullPath":"acme","includeDescendants":true}`},
		{"17.11", "WorkItemsOlder", `"project":null,"group":` + items,
			`{"first":20,"fullPath":"acme","includeDescendants":true}`},
		{"16.0", "WorkItemsOlder", `"project":` + items, `{"first":20,"fullPath":"acme"}`},
	} {
		f := setUp(t, action.Free)
		f.runs(c.version)
		f.On(c.operation, `{"data":{`+c.data+`}}`)
		coretest.Fields(t, f.call(list, `{"full_path":"acme"}`).Value, "items.0.iid", "9")
		f.sentLast(c.operation, c.variables)
	}
}

// app/graphql/resolvers/namespaces/work_items_resolver.rb answered null for a group without the feature.
func TestAnOlderGroupWithoutWorkItemsPointsToItsIssues(t *testing.T) {
	f := setUp(t, action.Free)
	f.runs("17.11")
	f.On("WorkItemsOlder", `{"data":{"project":null,"group":{"workItems":null}}}`)
	f.refuses(list, `{"full_path":"acme"}`, core.NotFound, "issue.list_group")
}

func TestWhatAnOlderVersionLacksIsRefusedByName(t *testing.T) {
	f := setUp(t, action.Premium)
	f.runs("16.9")
	f.refuses("issue.work_item_get", onTask(`"fields":"title"`), core.Withheld, "16.10")
	f.refuses("group.epic_list", `{"full_path":"acme"}`, core.Withheld, "17.7")
	f.refuses("group.epic_update", onEpic(`"title":"Pay"`), core.Withheld, "17.7")

	f = setUp(t, action.Premium)
	f.runs("17.11")
	f.On("WorkItemLookup", found(task))
	f.refuses(update, onTask(`"status":"Done"`), core.Withheld, "18.2")
}

func TestCreateResolvesNames(t *testing.T) {
	f := setUp(t, action.Free)
	f.rest.On("GET /users", 200, `[{"id":3,"username":"ana"}]`)
	f.rest.On("GET /projects/acme%2Fshop/milestones", 200, `[{"id":40,"title":"v2"}]`)
	f.On("WorkItemTypes", `{"data":{"namespace":{"workItemTypes":{"nodes":[
		{"id":"gid://gitlab/WorkItems::Type/5","name":"Task"}]}}}}`)
	f.On("LabelLookup", `{"data":{"group":null,"project":{"labels":{"nodes":[
		{"id":"gid://gitlab/GroupLabel/1","title":"Bug"},{"id":"gid://gitlab/ProjectLabel/2","title":"bug"}]}}}}`)
	f.On("WorkItemLookup", found(task))
	f.On("WorkItemCreate", `{"data":{"workItemCreate":{"errors":[],"workItem":{"iid":"10","widgets":[
		{"labels":{"nodes":[]}},
		{"assignees":{"nodes":[{"id":"gid://gitlab/User/3","username":"ana"}]}},
		{"milestone":{"id":"gid://gitlab/Milestone/40","title":"v2"}}]}}}}`)
	const pay = `{"full_path":"acme/shop","title":"Pay",`
	result := f.call(create, pay+`"work_item_type_id":"task","labels":"bug","assignees":"ana",
		"milestone":"v2","parent_iid":"#9","due_date":"","weight":null}`)
	f.sentLast("WorkItemCreate", `{"assigneesWidget":{"assigneeIds":["gid://gitlab/User/3"]},"fullPath":"acme/shop",`+
		`"hierarchyWidget":{"parentId":"gid://gitlab/WorkItem/90"},`+
		`"labelsWidget":{"labelIds":["gid://gitlab/ProjectLabel/2"]},`+
		`"milestoneWidget":{"milestoneId":"gid://gitlab/Milestone/40"},`+
		`"title":"Pay","typeId":"gid://gitlab/WorkItems::Type/5"}`)
	coretest.Has(t, result.Text, "did not apply labels=bug. ")

	f.refuses(create, pay+`"work_item_type_id":"Story"}`, core.Invalid, `["Task"]`)
	f.refuses(create, pay+`"work_item_type_id":5,"labels":"bu"}`, core.Invalid, `no label "bu"`)
}

func TestUpdateSendsOnlyWhatWasSet(t *testing.T) {
	f := setUp(t, action.Free)
	f.On("WorkItemLookup", found(task)).On("WorkItemUpdate", updated)
	result := f.call(update, onTask(`"state":"closed","title":"","confidential":false,"iteration_id":""`))
	f.sentLast("WorkItemUpdate", `{"confidential":false,"stateEvent":"CLOSE","workItemId":"gid://gitlab/WorkItem/90"}`)
	coretest.Has(t, result.Text, "!did not apply")

	f.call(update, onTask(`"clear":"milestone,due_date","start_date":"2026-01-31","assignee_ids":[]`))
	f.sentLast("WorkItemUpdate", `{"assigneesWidget":{"assigneeIds":[]},"milestoneWidget":{"milestoneId":null},`+
		`"startAndDueDateWidget":{"dueDate":null,"startDate":"2026-01-31"},"workItemId":"gid://gitlab/WorkItem/90"}`)

	f.refuses(update, onTask(`"clear":"due_date","due_date":"2026-01-31"`), core.Invalid, "both given")
	f.refuses(update, onTask(`"weight":3`), core.Withheld, "weight needs a paid tier")
	f.refuses(update, onTask(`"clear":"weight"`), core.Withheld, "weight needs a paid tier")
}

func TestPaidTiersUseTheirOwnOperation(t *testing.T) {
	f := setUp(t, action.Premium)
	f.On("WorkItemLookup", found(task)).On("WorkItemUpdatePaid", updated)
	f.call(update, onTask(`"weight":0`))
	f.sentLast("WorkItemUpdatePaid", `{"weightWidget":{"weight":0},"workItemId":"gid://gitlab/WorkItem/90"}`)
}

// app/graphql/mutations/work_items/update.rb checks no permission for a widget, and answers with the item as it is.
func TestAStatusIsSetByNameAndChecked(t *testing.T) {
	has := func(status string) string {
		return `{"data":{"workItemUpdate":{"errors":[],"workItem":{"widgets":[{"status":{"name":"` + status + `"}}]}}}}`
	}
	const id = "gid://gitlab/WorkItems::Statuses::Custom::Status/12"
	f := setUp(t, action.Premium)
	f.On("WorkItemLookup", found(task)).On("WorkItemUpdatePaid", has("In progress"))
	f.On("WorkItemStatuses", found(`{"workItemType":{"name":"Task","widgetDefinitions":[
		{},{"allowedStatuses":[{"id":"`+id+`","name":"In progress"}]}]}}`))
	coretest.Has(t, f.call(update, onTask(`"status":"in-progress"`)).Text, "In progress", "!did not apply")
	f.sentLast("WorkItemUpdatePaid", `{"statusWidget":{"status":"`+id+`"},"workItemId":"gid://gitlab/WorkItem/90"}`)

	f.On("WorkItemUpdatePaid", has("To do"))
	coretest.Has(t, f.call(update, onTask(`"status":"In progress"`)).Text, "did not apply status")
	f.refuses(update, onTask(`"status":"Shipped"`), core.Invalid, `["In progress"]`)
}

func TestMutationErrorsFailTheCall(t *testing.T) {
	f := setUp(t, action.Free)
	f.On("WorkItemLookup", found(task))
	f.On("WorkItemUpdate", `{"data":{"workItemUpdate":{"errors":["Title is too long"],"workItem":`+task+`}}}`)
	_, err := f.try(update, onTask(`"title":"Pay"`))
	if err == nil {
		t.Fatal("it passed for a success")
	}
	coretest.Has(t, err.Error(), "Title is too long")
}

// app/graphql/mutations/work_items/update.rb asks only for the right to edit, which an author has.
// app/services/issuable_base_service.rb then drops confidential, and saves the rest.
func TestTextForAConfidentialWorkItemIsNotPutIntoAPublicOne(t *testing.T) {
	const secret = `"confidential":true,"title":"secret"`
	for _, c := range []struct{ id, args, item, key string }{
		{update, onTask(secret), task, `"workItemId":"gid://gitlab/WorkItem/90"}`},
		{"group.epic_update", onEpic(secret), epic, `"workItemId":"gid://gitlab/WorkItem/50"}`},
	} {
		const saved = `{"data":{"workItemUpdate":{"errors":[],"workItem":{"iid":"9","confidential":`
		f := setUp(t, action.Premium)
		f.On("WorkItemLookup", found(c.item)).On("WorkItemUpdatePaid", saved+`false}}}}`)
		if _, err := f.try(c.id, c.args); core.ErrorCode(err) != core.Forbidden {
			t.Errorf("%s: got %v", c.id, err)
		}
		f.sentLast("WorkItemUpdatePaid", action.JSON(`{"confidential":true,`+c.key))

		f.On("WorkItemUpdatePaid", saved+`true}}}}`)
		f.call(c.id, c.args)
		f.sentLast("WorkItemUpdatePaid", action.JSON("{"+secret+","+c.key))
	}
}
