package catalog

import (
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/workitem"
)

var (
	// workItemAt names the item whose global ID the action looks up.
	workItemAt = params{
		{Name: "full_path", Type: action.String, Required: true, Local: true},
		{Name: "work_item_iid", Type: action.String, Required: true, Local: true},
	}
	hiddenWorkItemID = params{{Name: "work_item_id", Hidden: true}}

	workItemParent = params{
		{Name: "parent_iid", Type: action.String, Local: true},
		{Name: "parent_full_path", Type: action.String, Local: true},
	}
	workItemCreation = slices.Concat(workItemParent, params{
		{Name: "type_id", Hidden: true},
		{Name: "labels", Type: action.Array, Items: &action.Param{Type: action.String}, Local: true},
	})
	workItemChanges = slices.Concat(hiddenWorkItemID, workItemParent, params{
		edits,
		{Name: "status_id", Wire: "statusWidget.status", Hidden: true},
		{Name: "add_labels", Type: action.Array, Items: &action.Param{Type: action.String}, Local: true},
		{Name: "remove_labels", Type: action.Array, Items: &action.Param{Type: action.String}, Local: true},
		{Name: "clear", Type: action.Array, Items: &action.Param{Type: action.String, Enum: workitem.Clearable()}, Local: true},
		{Name: workitem.Cleared, Type: action.Object, Wire: ".", Hidden: true},
		{Name: "children_ids", Hidden: true},
		{Name: "adjacent_work_item_id", Hidden: true},
		{Name: "relative_position", Hidden: true},
	})
	// hiddenFixedDates is an input that only epics have, and only the Enterprise Edition knows.
	hiddenFixedDates = params{{Name: "is_fixed", Hidden: true}}
	workItemStatus   = params{{Name: "status", Type: action.String, Local: true, Doc: "Name of a status, such as In progress (Premium)"}}
	workItemStates   = action.Param{Name: "state", Enum: list{"opened", "closed", "all"}}

	savedViewID = params{{Name: "saved_view_id", Wire: "input.id"}}
	// formerPrivate is the input that is_private replaced.
	formerPrivate = action.Param{Name: "private", Hidden: true}
	sharesView    = exposes("the saved view to the others in its project or group").If("is_private", "false")
)

var issueWorkItemActions = []action.Action{
	{ID: "issue.work_item_create", Tool: "gitlab_create_work_item", Route: "MUTATION WorkItemCreate", Paid: "MUTATION WorkItemCreatePaid", Pick: "workItemCreate.workItem",
		Summary: "Create a work item of any type, such as a task (subtask) under an issue, an objective or a key result", View: workItemView, Next: list{"issue.work_item_list", "issue.work_item_update"},
		Params: slices.Concat(params{{Name: "work_item_type_id", Type: action.String, Required: true, Local: true}}, workItemCreation, hiddenFixedDates),
		Run:    workitem.Create, MayUse: list{workitem.Types, workitem.OlderTypes, workitem.LabelLookup, workitem.ItemLookup},
		Effects: effects{quickActions}},
	{ID: "issue.work_item_delete", Tool: "gitlab_delete_work_item", Route: "MUTATION WorkItemDelete", Pick: "workItemDelete",
		Summary: "Permanently delete a work item, such as a task or an objective", View: workItemView, Next: list{"issue.work_item_get"},
		Params: slices.Concat(workItemAt, hiddenWorkItemID), Run: workitem.Delete, Uses: list{workitem.ItemLookup},
		Effects: effects{deletes("the work item for good, with its comments")}},
	{ID: "issue.work_item_get", Tool: "gitlab_get_work_item", Route: "QUERY WorkItem", Paid: "QUERY WorkItemPaid", Pick: "namespace.workItem",
		Summary: "Show one work item with its status, description, assignees, labels, dates, parent, child tasks and linked items", View: workItemView, Next: list{"issue.work_item_update"}},
	{ID: "issue.work_item_list", Tool: "gitlab_list_work_items", Route: "QUERY WorkItems", Paid: "QUERY WorkItemsPaid", OlderRoute: "QUERY WorkItemsOlder", Pick: "*.workItems",
		Summary: "List or search the work items of a project or group (tasks, issues, incidents, OKRs) by type, state, label or person", View: workItemView, Next: list{"issue.work_item_get"},
		Params: params{workItemStates, {Name: "include_descendants", Doc: "false leaves out a group's subgroups and projects"}}, Run: workitem.List},
	{ID: "issue.work_item_saved_view_create", Tool: "gitlab_work_item_saved_view_create", Route: "MUTATION SavedViewCreate", Pick: "workItemSavedViewCreate.savedView",
		Summary: "Save a set of work item filters and a sort order as a named view", View: wholeView, Next: list{"issue.work_item_saved_view_list"},
		Params: params{{Name: "filters", Optional: true}, {Name: "display_settings", Optional: true}, formerPrivate}, Run: workitem.CreateSavedView,
		Effects: effects{sharesView}},
	{ID: "issue.work_item_saved_view_delete", Tool: "gitlab_work_item_saved_view_delete", Route: "MUTATION SavedViewDelete", Pick: "workItemSavedViewDelete",
		Summary: "Delete a saved view of work items", View: wholeView, Next: list{"issue.work_item_saved_view_list"}, Params: savedViewID,
		Effects: effects{deletes("the saved view, for everyone who uses it")}},
	{ID: "issue.work_item_saved_view_get", Tool: "gitlab_work_item_saved_view_get", Route: "QUERY SavedView", Pick: "namespace.savedViews.nodes.0",
		Summary: "Show a saved view of work items with its filters and display settings", View: wholeView},
	{ID: "issue.work_item_saved_view_list", Tool: "gitlab_work_item_saved_view_list", Route: "QUERY SavedViews", Pick: "namespace.savedViews",
		Summary: "List the saved views (saved work item filters) of a project or group", View: wholeView, Next: list{"issue.work_item_saved_view_get"}},
	{ID: "issue.work_item_saved_view_subscribe", Tool: "gitlab_work_item_saved_view_subscribe", Route: "MUTATION SavedViewSubscribe", Pick: "workItemSavedViewSubscribe.savedView",
		Summary: "Subscribe to a saved view so that it appears among your work item views", View: wholeView, Next: list{"issue.work_item_saved_view_list"}, Params: savedViewID, Effects: routine},
	{ID: "issue.work_item_saved_view_unsubscribe", Tool: "gitlab_work_item_saved_view_unsubscribe", Route: "MUTATION SavedViewUnsubscribe", Pick: "workItemSavedViewUnsubscribe.savedView",
		Summary: "Unsubscribe from a saved view of work items without deleting it", View: wholeView, Next: list{"issue.work_item_saved_view_list"}, Params: savedViewID, Effects: routine},
	{ID: "issue.work_item_saved_view_update", Tool: "gitlab_work_item_saved_view_update", Route: "MUTATION SavedViewUpdate", Pick: "workItemSavedViewUpdate.savedView",
		Summary: "Change the name, filters, sort order or privacy of a saved view of work items", View: wholeView, Next: list{"issue.work_item_saved_view_get"},
		Params:  slices.Concat(savedViewID, params{formerPrivate}),
		Effects: effects{sharesView}},
	{ID: "issue.work_item_type_list", Tool: "gitlab_list_work_item_types", Route: workitem.Types, OlderRoute: workitem.OlderTypes, Pick: "*.workItemTypes",
		Summary: "List the work item types that a project or group offers, with their IDs", View: wholeView, Next: list{"issue.work_item_create"}},
	{ID: "issue.work_item_update", Tool: "gitlab_update_work_item", Route: "MUTATION WorkItemUpdate", Paid: "MUTATION WorkItemUpdatePaid", Pick: "workItemUpdate.workItem",
		Summary: "Edit, close or reopen a work item or task, or move it to a status such as In progress: title, description, assignees, labels, milestone, dates, parent", View: workItemView, Next: list{"issue.work_item_get"},
		Params: slices.Concat(workItemAt, workItemChanges, hiddenFixedDates, workItemStatus),
		Run:    workitem.Update, Uses: list{workitem.ItemLookup}, MayUse: list{workitem.LabelLookup, workitem.Item, workitem.Statuses},
		Effects: effects{quickActions, endsConfidentiality}},
}

var (
	workItemView = &action.View{
		List: workItemRow + " updatedAt",
		Detail: "id author.username startDate color iteration parent.reference parent.title createdAt closedAt webUrl " +
			"children childrenTruncated linkedItems linkedItemsTruncated description",
		Receipt: "id " + workItemRow + " startDate color iteration.id parent.reference webUrl deleted",
	}
	workItemNoteView = &action.View{
		List:    "id author.username createdAt system? internal? body",
		Detail:  "discussion.id url",
		Receipt: "id discussion.id internal? url deleted quickActionsStatus.messages quickActionsStatus.errorMessages",
	}
)

const workItemRow = "iid reference title state status.name workItemType.name assignees.username labels milestone.title dueDate confidential? weight healthStatus"
