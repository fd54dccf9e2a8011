package catalog

import (
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/workitem"
)

var (
	// epicAt names the epic whose global ID the action looks up.
	epicAt = params{
		{Name: "full_path", Type: action.String, Required: true, Local: true},
		{Name: "epic_iid", Type: action.String, Required: true, Local: true},
	}
	epicIID      = action.Param{Name: "epic_iid", Wire: "workItemIid"}
	epicComments = params{epicIID, {Name: "filter", Default: "ONLY_COMMENTS"}}
	// hiddenIteration is an input that epics do not have.
	hiddenIteration = params{{Name: "iteration_id", Hidden: true}}

	epicChildAt = slices.Concat(epicAt, hiddenWorkItemID, params{
		{Name: "child_project_path", Type: action.String, Required: true, Local: true},
		{Name: "child_iid", Type: action.String, Required: true, Local: true},
	})
	epicNoteAt     = slices.Concat(epicAt, params{{Name: "note_id", Type: action.String, Required: true, Local: true}})
	epicThreadAt   = slices.Concat(epicAt, params{{Name: "discussion_id", Type: action.String, Required: true, Local: true}})
	epicNoteNew    = slices.Concat(epicAt, params{{Name: "noteable_id", Hidden: true}})
	epicNoteChange = slices.Concat(epicNoteAt, params{{Name: "comment_id", Hidden: true}})
)

var groupEpicActions = workitem.Epics([]action.Action{
	{ID: "group.epic_create", Tool: "gitlab_epic_create", Tier: premium, Route: "MUTATION WorkItemCreatePaid", Pick: "workItemCreate.workItem",
		Summary: "Create an epic in a group, or a child epic under another", View: workItemView, Next: list{"group.epic_list", "group.epic_issue_assign"},
		Params: slices.Concat(workItemCreation, hiddenIteration),
		Run:    workitem.Create, Uses: list{workitem.Types}, MayUse: list{workitem.LabelLookup, workitem.ItemLookup},
		Effects: effects{quickActions}},
	{ID: "group.epic_delete", Tool: "gitlab_epic_delete", Tier: premium, Route: "MUTATION WorkItemDelete", Pick: "workItemDelete",
		Summary: "Permanently delete an epic", View: workItemView, Next: list{"group.epic_get"},
		Params: slices.Concat(epicAt, hiddenWorkItemID), Run: workitem.Delete, Uses: list{workitem.ItemLookup},
		Effects: effects{deletes("the epic for good, with its comments")}},
	{ID: "group.epic_discussion_add_note", Tool: "gitlab_add_epic_discussion_note", Tier: premium, Route: "MUTATION NoteReply", Pick: "createNote",
		Summary: "Reply to a discussion thread on an epic", View: workItemNoteView, Next: list{"group.epic_discussion_get"},
		Params: slices.Concat(epicThreadAt, params{{Name: "noteable_id", Hidden: true}, {Name: "thread_id", Hidden: true}}),
		Run:    workitem.CreateNote, Uses: list{workitem.ItemLookup, workitem.Discussions},
		Effects: effects{quickActions}},
	{ID: "group.epic_discussion_create", Tool: "gitlab_create_epic_discussion", Tier: premium, Route: "MUTATION NoteCreate", Pick: "createNote",
		Summary: "Start a discussion thread on an epic", View: workItemNoteView, Next: list{"group.epic_discussion_list", "group.epic_discussion_add_note"},
		Params: epicNoteNew, Run: workitem.CreateNote, Uses: list{workitem.ItemLookup},
		Effects: effects{quickActions}},
	{ID: "group.epic_discussion_delete_note", Tool: "gitlab_delete_epic_discussion_note", Tier: premium, Route: "MUTATION NoteDelete", Pick: "destroyNote",
		Summary: "Delete a reply from a discussion thread on an epic", View: workItemNoteView, Next: list{"group.epic_discussion_list"},
		Params: epicNoteChange, Run: workitem.DeleteNote, Uses: list{workitem.Discussions},
		Effects: effects{deletes("the reply for good")}},
	{ID: "group.epic_discussion_get", Tool: "gitlab_get_epic_discussion", Tier: premium,
		Summary: "Show one discussion thread of an epic with its replies", View: workItemThreadView, Next: list{"group.epic_discussion_add_note"},
		Params: epicThreadAt, Run: workitem.GetDiscussion, Uses: list{workitem.Discussions}},
	{ID: "group.epic_discussion_list", Tool: "gitlab_list_epic_discussions", Tier: premium, Route: workitem.Discussions,
		Summary: "List the discussion threads of an epic with their replies", View: workItemThreadView, Next: list{"group.epic_discussion_add_note"},
		Params: epicComments, Run: workitem.ListDiscussions},
	{ID: "group.epic_discussion_update_note", Tool: "gitlab_update_epic_discussion_note", Tier: premium, Route: "MUTATION NoteUpdate", Pick: "updateNote",
		Summary: "Edit a reply in a discussion thread on an epic", View: workItemNoteView, Next: list{"group.epic_note_get"},
		Params: epicNoteChange, Run: workitem.UpdateNote, Uses: list{workitem.Discussions},
		Effects: effects{quickActions}},
	{ID: "group.epic_get", Tool: "gitlab_epic_get", Tier: premium, Route: "QUERY WorkItemPaid", Pick: "namespace.workItem",
		Summary: "Show one epic with its description, dates, labels, health, parent and children", View: workItemView, Next: list{"group.epic_issue_list", "group.epic_note_list", "group.epic_update"},
		Params: params{epicIID}},
	{ID: "group.epic_issue_assign", Tool: "gitlab_epic_issue_assign", Tier: premium, Route: "MUTATION WorkItemSetParent", Pick: "workItemUpdate.workItem",
		Summary: "Add an issue to an epic, or move it there from another epic", View: workItemView, Next: list{"group.epic_issue_list"},
		Params: slices.Concat(epicChildAt, params{{Name: "parent_id", Hidden: true}}), Run: workitem.AddChild, Uses: list{workitem.ItemLookup}, Effects: routine},
	{ID: "group.epic_issue_list", Tool: "gitlab_epic_issue_list", Tier: premium, Route: workitem.Children,
		Summary: "List the issues and child epics in an epic, in their order", View: workItemChildView, Next: list{"group.epic_issue_assign"},
		Params: params{epicIID}, Run: workitem.ListChildren},
	{ID: "group.epic_issue_remove", Tool: "gitlab_epic_issue_remove", Tier: premium, Route: "MUTATION WorkItemClearParent", Pick: "workItemUpdate.workItem",
		Summary: "Remove an issue from an epic, keeping the issue", View: workItemView, Next: list{"group.epic_issue_list"},
		Params: epicChildAt, Run: workitem.RemoveChild, Uses: list{workitem.ItemLookup},
		Effects: effects{clears("the issue's place in the epic")}},
	{ID: "group.epic_issue_update", Tool: "gitlab_epic_issue_update", Tier: premium, Route: "MUTATION WorkItemReorder", Pick: "workItemUpdate.workItem",
		Summary: "Reorder an issue within its epic: before or after another, or to the top or bottom", View: workItemChildView, Next: list{"group.epic_issue_list"},
		Params: slices.Concat(epicAt, hiddenWorkItemID, params{
			{Name: "child_id", Type: action.String, Required: true, Local: true},
			{Name: "adjacent_id", Type: action.String, Local: true},
			{Name: "relative_position", Default: "BEFORE"},
			{Name: "adjacent_work_item_id", Hidden: true},
		}),
		Run: workitem.MoveChild, Uses: list{workitem.Children}, Effects: routine},
	{ID: "group.epic_list", Tool: "gitlab_epic_list", Tier: premium, Route: "QUERY Epics", Pick: "group.workItems",
		Summary: "List or search the epics of a group (its roadmap) by state, label, person, health or date", View: workItemView, Next: list{"group.epic_get"},
		Params: params{workItemStates, {Name: "include_descendants", Default: "true"}}},
	{ID: "group.epic_note_create", Tool: "gitlab_epic_note_create", Tier: premium, Route: "MUTATION NoteCreate", Pick: "createNote",
		Summary: "Comment on an epic", View: workItemNoteView, Next: list{"group.epic_note_list"},
		Params: epicNoteNew, Run: workitem.CreateNote, Uses: list{workitem.ItemLookup},
		Effects: effects{quickActions}},
	{ID: "group.epic_note_delete", Tool: "gitlab_epic_note_delete", Tier: premium, Route: "MUTATION NoteDelete", Pick: "destroyNote",
		Summary: "Delete a comment from an epic", View: workItemNoteView, Next: list{"group.epic_note_list"},
		Params: epicNoteChange, Run: workitem.DeleteNote, Uses: list{workitem.Discussions},
		Effects: effects{deletes("the comment for good")}},
	{ID: "group.epic_note_get", Tool: "gitlab_epic_note_get", Tier: premium,
		Summary: "Show one comment of an epic", View: workItemNoteView,
		Params: epicNoteAt, Run: workitem.GetNote, Uses: list{workitem.Discussions}},
	{ID: "group.epic_note_list", Tool: "gitlab_epic_note_list", Tier: premium, Route: workitem.Discussions,
		Summary: "List the comments on an epic, or its activity history", View: workItemNoteView, Next: list{"group.epic_note_create"},
		Params: epicComments, Run: workitem.ListNotes},
	{ID: "group.epic_note_update", Tool: "gitlab_epic_note_update", Tier: premium, Route: "MUTATION NoteUpdate", Pick: "updateNote",
		Summary: "Edit the text of a comment on an epic", View: workItemNoteView, Next: list{"group.epic_note_get"},
		Params: epicNoteChange, Run: workitem.UpdateNote, Uses: list{workitem.Discussions},
		Effects: effects{quickActions}},
	{ID: "group.epic_update", Tool: "gitlab_epic_update", Tier: premium, Route: "MUTATION WorkItemUpdatePaid", Pick: "workItemUpdate.workItem",
		Summary: "Edit, close or reopen an epic: title, description, labels, assignees, dates, parent, health, color", View: workItemView, Next: list{"group.epic_get"},
		Params: slices.Concat(epicAt, workItemChanges, hiddenIteration, workItemStatus),
		Run:    workitem.Update, Uses: list{workitem.ItemLookup}, MayUse: list{workitem.LabelLookup, workitem.Item, workitem.Statuses},
		Effects: effects{quickActions, endsConfidentiality}},
})

var (
	workItemChildView  = &action.View{List: "id " + workItemRow}
	workItemThreadView = &action.View{List: "id resolved? notes.id notes.author.username notes.createdAt notes.system? notes.internal? notes.body notesTruncated"}
)
