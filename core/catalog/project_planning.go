package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/organization"
)

var projectPlanningActions = []action.Action{
	{ID: "project.label_list", Tool: "gitlab_label_list", Route: "GET /projects/{project_id}/labels",
		Summary: "List or search the labels available in a project, with issue counts if asked", View: labelView},
	{ID: "project.label_get", Tool: "gitlab_label_get", Route: "GET /projects/{project_id}/labels/{label_id}",
		Summary: "Show one label of a project by name or ID", View: labelView,
		Run: organization.OnLabel, MayUse: list{organization.ProjectLabelsRoute}},
	{ID: "project.label_create", Tool: "gitlab_label_create", Route: "POST /projects/{project_id}/labels",
		Summary: "Create a new label in a project, with a name and color", View: labelView, Next: list{"project.label_list"}, Effects: routine},
	{ID: "project.label_update", Tool: "gitlab_label_update", Route: "PUT /projects/{project_id}/labels/{label_id}",
		Summary: "Rename a project label, or change its color, description or priority", View: labelView, Next: list{"project.label_list"},
		Effects: routine,
		Run:     organization.OnOwnLabel, MayUse: list{organization.ProjectLabelsRoute, organization.ProjectLabelRoute}},
	{ID: "project.label_delete", Tool: "gitlab_label_delete", Route: "DELETE /projects/{project_id}/labels/{label_id}",
		Summary: "Delete a label from a project and from every issue and merge request that has it",
		Run:     organization.OnOwnLabel, MayUse: list{organization.ProjectLabelsRoute, organization.ProjectLabelRoute}},
	{ID: "project.label_promote", Tool: "gitlab_label_promote", Route: "PUT /projects/{project_id}/labels/{label_id}/promote",
		Summary: "Promote a project label to a group label", View: labelView,
		Effects: effects{deletes("the labels of that name in all the group's projects, merging them into one for good")},
		Run:     organization.OnLabel, MayUse: list{organization.ProjectLabelsRoute}},
	{ID: "project.label_subscribe", Tool: "gitlab_label_subscribe", Route: "POST /projects/{project_id}/labels/{label_id}/subscribe",
		Summary: "Subscribe to notifications about a project label", View: labelView, Effects: routine,
		Run: organization.OnLabel, MayUse: list{organization.ProjectLabelsRoute}},
	{ID: "project.label_unsubscribe", Tool: "gitlab_label_unsubscribe", Route: "POST /projects/{project_id}/labels/{label_id}/unsubscribe",
		Summary: "Stop notifications about a project label", View: labelView, Effects: routine,
		Run: organization.OnLabel, MayUse: list{organization.ProjectLabelsRoute}},

	{ID: "project.milestone_list", Tool: "gitlab_milestone_list", Route: "GET /projects/{project_id}/milestones",
		Summary: "List or search the milestones of a project and of its groups, active or closed", View: milestoneView, Next: list{"project.milestone_issues"},
		Params: params{{Name: "include_ancestors", Doc: "Include the milestones of the groups above. True when absent", Since: "16.7", Older: &action.Older{Wire: "include_parent_milestones"}}},
		Run:    organization.ListMilestones},
	{ID: "project.milestone_get", Tool: "gitlab_milestone_get", Route: "GET /projects/{project_id}/milestones/{milestone_id}",
		Summary: "Show a project milestone with its description and dates", View: milestoneView,
		Next: list{"project.milestone_issues", "project.milestone_merge_requests"}},
	{ID: "project.milestone_create", Tool: "gitlab_milestone_create", Route: "POST /projects/{project_id}/milestones",
		Summary: "Create a milestone in a project, with a start and due date", View: milestoneView, Next: list{"project.milestone_list"},
		Effects: routine},
	{ID: "project.milestone_update", Tool: "gitlab_milestone_update", Route: "PUT /projects/{project_id}/milestones/{milestone_id}",
		Summary: "Close, reopen or rename a project milestone, or change its dates", View: milestoneView, Next: list{"project.milestone_get"},
		Effects: routine},
	{ID: "project.milestone_delete", Tool: "gitlab_milestone_delete", Route: "DELETE /projects/{project_id}/milestones/{milestone_id}",
		Summary: "Delete a milestone from a project"},
	{ID: "project.milestone_issues", Tool: "gitlab_milestone_issues", Route: "GET /projects/{project_id}/milestones/{milestone_id}/issues",
		Summary: "List the issues in a project milestone", View: issueView, Next: list{"issue.get"}},
	{ID: "project.milestone_merge_requests", Tool: "gitlab_milestone_merge_requests", Route: "GET /projects/{project_id}/milestones/{milestone_id}/merge_requests",
		Summary: "List the merge requests in a project milestone", View: mergeRequestView, Next: list{"merge_request.get"}},
	{ID: "project.milestone_burndown", Tool: "gitlab_project_milestone_burndown", Tier: premium, Route: "GET /projects/{project_id}/milestones/{milestone_id}/burndown_events",
		Summary: "List the events behind the burndown chart of a project milestone"},
	{ID: "project.milestone_promote", Tool: "gitlab_project_milestone_promote", Kind: destructive, Route: "POST /projects/{project_id}/milestones/{milestone_id}/promote",
		Summary: "Promote a project milestone to a group milestone for good, merging those of the same title", View: milestoneView,
		Next: list{"group.group_milestone_list"}},

	{ID: "project.board_list", Tool: "gitlab_board_list", Route: "GET /projects/{project_id}/boards",
		Summary: "List the issue boards (kanban) of a project", View: boardView},
	{ID: "project.board_get", Tool: "gitlab_board_get", Route: "GET /projects/{project_id}/boards/{board_id}",
		Summary: "Show a project's issue board with its columns and scope", View: boardView},
	{ID: "project.board_create", Tool: "gitlab_board_create", Route: "POST /projects/{project_id}/boards",
		Summary: "Create an issue board (kanban) in a project", View: boardView, Next: list{"project.board_list", "project.board_list_create"},
		Effects: routine},
	{ID: "project.board_update", Tool: "gitlab_board_update", Route: "PUT /projects/{project_id}/boards/{board_id}",
		Summary: "Rename a project's issue board or change which issues it shows", View: boardView, Run: issuable.UpdateBoard, Effects: routine},
	{ID: "project.board_delete", Tool: "gitlab_board_delete", Route: "DELETE /projects/{project_id}/boards/{board_id}",
		Summary: "Delete an issue board from a project"},

	{ID: "project.board_list_list", Tool: "gitlab_board_list_lists", Route: "GET /projects/{project_id}/boards/{board_id}/lists",
		Summary: "List the columns (lists) of a project's issue board", View: boardColumnView},
	{ID: "project.board_list_get", Tool: "gitlab_board_list_get", Route: "GET /projects/{project_id}/boards/{board_id}/lists/{list_id}",
		Summary: "Show one column of a project's issue board", View: boardColumnView},
	{ID: "project.board_list_create", Tool: "gitlab_board_list_create", Route: "POST /projects/{project_id}/boards/{board_id}/lists",
		Summary: "Add a column for a label, assignee, milestone or iteration to a project's issue board", View: boardColumnView,
		AnyOf: [][]string{{"label_id"}, {"assignee_id"}, {"milestone_id"}, {"iteration_id"}}, Next: list{"project.board_list_list"}, Effects: routine},
	{ID: "project.board_list_update", Tool: "gitlab_board_list_update", Route: "PUT /projects/{project_id}/boards/{board_id}/lists/{list_id}",
		Summary: "Move a column of a project's issue board to another position", View: boardColumnView, Effects: routine},
	{ID: "project.board_list_delete", Tool: "gitlab_board_list_delete", Route: "DELETE /projects/{project_id}/boards/{board_id}/lists/{list_id}",
		Summary: "Remove a column from a project's issue board"},
}

var (
	labelView = &action.View{
		List:   "id name color description priority archived? subscribed? open_issues_count closed_issues_count open_merge_requests_count",
		Detail: "text_color is_project_label",
	}
	milestoneView = &action.View{
		List:   "iid id title state start_date due_date expired? group_id web_url",
		Detail: "description project_id created_at updated_at",
	}
)
