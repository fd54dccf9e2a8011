package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/organization"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/workitem"
)

var groupPlanningActions = []action.Action{
	{ID: "group.group_label_list", Tool: "gitlab_group_label_list", Route: "GET /groups/{group_id}/labels",
		Summary: "List or search the labels of a group", View: labelView},
	{ID: "group.group_label_get", Tool: "gitlab_group_label_get", Route: "GET /groups/{group_id}/labels/{label_id}",
		Summary: "Show one label of a group by name or ID", View: labelView,
		Run: organization.OnLabel, MayUse: list{organization.GroupLabelsRoute}},
	{ID: "group.group_label_create", Tool: "gitlab_group_label_create", Route: "POST /groups/{group_id}/labels",
		Summary: "Create a group label that all of the group's projects can use", View: labelView, Next: list{"group.group_label_list"}, Effects: routine},
	{ID: "group.group_label_update", Tool: "gitlab_group_label_update", Route: "PUT /groups/{group_id}/labels/{label_id}",
		Summary: "Rename a group label, or change its color or description", View: labelView, Next: list{"group.group_label_list"}, Effects: routine,
		Run: organization.OnLabel, MayUse: list{organization.GroupLabelsRoute}},
	{ID: "group.group_label_delete", Tool: "gitlab_group_label_delete", Route: "DELETE /groups/{group_id}/labels/{label_id}",
		Summary: "Delete a label from a group and from everything that has it",
		Run:     organization.OnLabel, MayUse: list{organization.GroupLabelsRoute}},
	{ID: "group.group_label_subscribe", Tool: "gitlab_group_label_subscribe", Route: "POST /groups/{group_id}/labels/{label_id}/subscribe",
		Summary: "Subscribe to notifications about a group label", View: labelView, Effects: routine,
		Run: organization.OnLabel, MayUse: list{organization.GroupLabelsRoute}},
	{ID: "group.group_label_unsubscribe", Tool: "gitlab_group_label_unsubscribe", Route: "POST /groups/{group_id}/labels/{label_id}/unsubscribe",
		Summary: "Stop notifications about a group label", View: labelView, Effects: routine,
		Run: organization.OnLabel, MayUse: list{organization.GroupLabelsRoute}},

	{ID: "group.group_milestone_list", Tool: "gitlab_group_milestone_list", Route: "GET /groups/{group_id}/milestones",
		Summary: "List or search the milestones of a group, active or closed", View: milestoneView, Next: list{"group.group_milestone_issues"}},
	{ID: "group.group_milestone_get", Tool: "gitlab_group_milestone_get", Route: "GET /groups/{group_id}/milestones/{milestone_id}",
		Summary: "Show a group milestone with its description and dates", View: milestoneView,
		Next: list{"group.group_milestone_issues", "group.group_milestone_merge_requests"}},
	{ID: "group.group_milestone_create", Tool: "gitlab_group_milestone_create", Route: "POST /groups/{group_id}/milestones",
		Summary: "Create a group milestone that all of the group's projects share", View: milestoneView, Next: list{"group.group_milestone_list"},
		Effects: routine},
	{ID: "group.group_milestone_update", Tool: "gitlab_group_milestone_update", Route: "PUT /groups/{group_id}/milestones/{milestone_id}",
		Summary: "Close, reopen or rename a group milestone, or change its dates", View: milestoneView, Next: list{"group.group_milestone_get"},
		Effects: routine},
	{ID: "group.group_milestone_delete", Tool: "gitlab_group_milestone_delete", Route: "DELETE /groups/{group_id}/milestones/{milestone_id}",
		Summary: "Delete a milestone from a group"},
	{ID: "group.group_milestone_issues", Tool: "gitlab_group_milestone_issues", Route: "GET /groups/{group_id}/milestones/{milestone_id}/issues",
		Summary: "List the issues in a group milestone", View: issueView,
		Params: withSubgroups, Run: organization.InGroupMilestone(organization.GroupIssuesRoute), MayUse: list{organization.GroupMilestonesRoute, organization.GroupIssuesRoute}},
	{ID: "group.group_milestone_merge_requests", Tool: "gitlab_group_milestone_merge_requests", Route: "GET /groups/{group_id}/milestones/{milestone_id}/merge_requests",
		Summary: "List the merge requests in a group milestone", View: mergeRequestView,
		Params: withSubgroups, Run: organization.InGroupMilestone(organization.GroupMergeRequestsRoute), MayUse: list{organization.GroupMilestonesRoute, organization.GroupMergeRequestsRoute}},
	{ID: "group.group_milestone_burndown", Tool: "gitlab_group_milestone_burndown_events", Tier: premium, Route: "GET /groups/{group_id}/milestones/{milestone_id}/burndown_events",
		Summary: "List the events behind the burndown chart of a group milestone"},

	{ID: "group.group_board_list", Tool: "gitlab_group_board_list", Route: "GET /groups/{group_id}/boards",
		Summary: "List the issue boards (kanban) of a group", View: boardView},
	{ID: "group.group_board_get", Tool: "gitlab_group_board_get", Route: "GET /groups/{group_id}/boards/{board_id}",
		Summary: "Show a group's issue board with its columns and scope", View: boardView},
	{ID: "group.group_board_create", Tool: "gitlab_group_board_create", Tier: premium, Route: "POST /groups/{group_id}/boards",
		Summary: "Create an issue board (kanban) in a group", View: boardView, Next: list{"group.group_board_list", "group.group_board_create_list"},
		Effects: routine},
	{ID: "group.group_board_update", Tool: "gitlab_group_board_update", Route: "PUT /groups/{group_id}/boards/{board_id}",
		Summary: "Rename a group's issue board or change which issues it shows", View: boardView, Run: issuable.UpdateBoard, Effects: routine},
	{ID: "group.group_board_delete", Tool: "gitlab_group_board_delete", Tier: premium, Route: "DELETE /groups/{group_id}/boards/{board_id}",
		Summary: "Delete an issue board from a group"},
	{ID: "group.epic_board_list", Tool: "gitlab_group_epic_board_list", Tier: premium, Route: "GET /groups/{group_id}/epic_boards",
		Summary: "List the epic boards of a group", View: boardView},
	{ID: "group.epic_board_get", Tool: "gitlab_group_epic_board_get", Tier: premium, Route: "GET /groups/{group_id}/epic_boards/{board_id}",
		Summary: "Show an epic board with its columns", View: boardView},

	{ID: "group.group_board_list_lists", Tool: "gitlab_group_board_list_lists", Route: "GET /groups/{group_id}/boards/{board_id}/lists",
		Summary: "List the columns (lists) of a group's issue board", View: boardColumnView},
	{ID: "group.group_board_get_list", Tool: "gitlab_group_board_list_get", Route: "GET /groups/{group_id}/boards/{board_id}/lists/{list_id}",
		Summary: "Show one column of a group's issue board", View: boardColumnView},
	{ID: "group.group_board_create_list", Tool: "gitlab_group_board_list_create", Route: "POST /groups/{group_id}/boards/{board_id}/lists",
		Summary: "Add a column for a label, assignee, milestone or iteration to a group's issue board", View: boardColumnView,
		AnyOf: [][]string{{"label_id"}, {"assignee_id"}, {"milestone_id"}, {"iteration_id"}}, Next: list{"group.group_board_list_lists"},
		Effects: routine},
	{ID: "group.group_board_update_list", Tool: "gitlab_group_board_list_update", Route: "PUT /groups/{group_id}/boards/{board_id}/lists/{list_id}",
		Summary: "Move a column of a group's issue board to another position", View: boardColumnView, Effects: routine},
	{ID: "group.group_board_delete_list", Tool: "gitlab_group_board_list_delete", Route: "DELETE /groups/{group_id}/boards/{board_id}/lists/{list_id}",
		Summary: "Remove a column from a group's issue board"},
	{ID: "group.epic_board_list_lists", Tool: "gitlab_group_epic_board_list_lists", Tier: premium, Route: "GET /groups/{group_id}/epic_boards/{board_id}/lists",
		Summary: "List the columns (lists) of an epic board", View: boardColumnView},
	{ID: "group.epic_board_get_list", Tool: "gitlab_group_epic_board_get_list", Tier: premium, Route: "GET /groups/{group_id}/epic_boards/{board_id}/lists/{list_id}",
		Summary: "Show one column of an epic board", View: boardColumnView},

	{ID: "group.event_epic_label_list", Tool: "gitlab_list_group_epic_label_events", Tier: premium, Route: "GET /groups/{group_id}/epics/{epic_id}/resource_label_events",
		Summary: "Show the history of labels added to and removed from an epic", View: resourceEventView,
		Params: epicByNumber, Run: workitem.History, Uses: list{workitem.EpicRoute}},
	{ID: "group.event_epic_label_get", Tool: "gitlab_get_group_epic_label_event", Tier: premium, Route: "GET /groups/{group_id}/epics/{epic_id}/resource_label_events/{label_event_id}",
		Summary: "Show one label change in an epic's history", View: resourceEventView,
		Params: epicByNumber, Run: workitem.History, Uses: list{workitem.EpicRoute}},
	{ID: "group.event_epic_state_list", Tool: "gitlab_group_event_epic_state_list", Tier: premium, Route: "GET /groups/{group_id}/epics/{epic_id}/resource_state_events",
		Summary: "Show who closed or reopened an epic, and when", View: resourceEventView,
		Params: epicByNumber, Run: workitem.History, Uses: list{workitem.EpicRoute}},
	{ID: "group.event_epic_state_get", Tool: "gitlab_group_event_epic_state_get", Tier: premium, Route: "GET /groups/{group_id}/epics/{epic_id}/resource_state_events/{state_event_id}",
		Summary: "Show one closing or reopening in an epic's history", View: resourceEventView,
		Params: epicByNumber, Run: workitem.History, Uses: list{workitem.EpicRoute}},
	{ID: "group.epic_get_links", Tool: "gitlab_epic_get_links", Tier: premium, Route: "GET /groups/{full_path}/epics/{epic_iid}/epics",
		Summary: "List the child epics (sub-epics) of an epic", View: childEpicView},
}

var epicByNumber = params{{Name: "epic_iid", Type: action.Integer, Required: true, Local: true}, {Name: "epic_id", Hidden: true}}

var (
	boardView = &action.View{
		List:   "id name milestone.title assignee.username labels.name labels.title weight",
		Detail: "hide_backlog_list? hide_closed_list? lists.id lists.position lists.label.name lists.assignee.username lists.milestone.title lists.iteration.title",
	}
	boardColumnView = &action.View{List: "id position list_type label.name assignee.username milestone.title iteration.title max_issue_count? max_issue_weight?"}
	childEpicView   = &action.View{List: "iid id group_id title state labels start_date due_date web_url"}
)

var withSubgroups = params{{Name: "include_subgroups", Type: action.Boolean, Local: true, Default: "true"}}
