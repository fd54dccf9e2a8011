package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/restrict"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/textedit"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/timelog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

var issueActions = []action.Action{
	{ID: "issue.create", Tool: "gitlab_issue_create", Route: "POST /projects/{project_id}/issues",
		Summary: "Open a new issue, bug report or task in a project", View: issueView, Next: list{"issue.list", "issue.update", "issue.note_create"},
		Run:     issuable.CreateIssue,
		Effects: effects{quickActions}},
	{ID: "issue.create_todo", Tool: "gitlab_issue_create_todo", Route: "POST /projects/{project_id}/issues/{issue_iid}/todo",
		Summary: "Put an issue on my to-do list as a reminder", View: todoView, Next: list{"user.todo_list"}, Effects: routine},
	{ID: "issue.delete", Tool: "gitlab_issue_delete", Route: "DELETE /projects/{project_id}/issues/{issue_iid}",
		Summary: "Delete an issue for good, with its comments (to finish one, close it instead)"},
	{ID: "issue.discussion_add_note", Tool: "gitlab_add_issue_discussion_note", Route: "POST /projects/{project_id}/issues/{issue_iid}/discussions/{discussion_id}/notes",
		Summary: "Reply in an existing comment thread of an issue", View: noteView, Next: list{"issue.discussion_get"}, Run: issuable.Comment,
		Effects: effects{quickActions}},
	{ID: "issue.discussion_create", Tool: "gitlab_create_issue_discussion", Route: "POST /projects/{project_id}/issues/{issue_iid}/discussions",
		Summary: "Start a comment thread on an issue that others can reply to", View: discussionView, Next: list{"issue.discussion_list"},
		Run:     issuable.Comment,
		Effects: effects{quickActions}},
	{ID: "issue.discussion_delete_note", Tool: "gitlab_delete_issue_discussion_note", Route: "DELETE /projects/{project_id}/issues/{issue_iid}/discussions/{discussion_id}/notes/{note_id}",
		Summary: "Delete one reply from a thread of an issue"},
	{ID: "issue.discussion_get", Tool: "gitlab_get_issue_discussion", Route: "GET /projects/{project_id}/issues/{issue_iid}/discussions/{discussion_id}",
		Summary: "Read one thread of an issue with all its replies", View: discussionView, Next: list{"issue.discussion_add_note"}},
	{ID: "issue.discussion_list", Tool: "gitlab_list_issue_discussions", Route: "GET /projects/{project_id}/issues/{issue_iid}/discussions",
		Summary: "List the comments of an issue grouped into threads, with the IDs needed to reply", View: discussionView, Next: list{"issue.discussion_add_note"}},
	{ID: "issue.discussion_update_note", Tool: "gitlab_update_issue_discussion_note", Route: "PUT /projects/{project_id}/issues/{issue_iid}/discussions/{discussion_id}/notes/{note_id}",
		Summary: "Edit one reply in a thread of an issue", View: noteView, Params: params{{Name: "body", Required: true}}, Run: issuable.EditComment,
		Effects: effects{quickActions}},
	{ID: "issue.emoji_issue_create", Tool: "gitlab_issue_emoji_create", Route: "POST /projects/{project_id}/issues/{issue_iid}/award_emoji",
		Summary: "React to an issue with an emoji, such as a thumbs up vote", View: emojiView, Next: list{"issue.emoji_issue_list"}, Params: emojiName, Effects: routine},
	{ID: "issue.emoji_issue_delete", Tool: "gitlab_issue_emoji_delete", Route: "DELETE /projects/{project_id}/issues/{issue_iid}/award_emoji/{award_id}",
		Summary: "Take back an emoji reaction to an issue"},
	{ID: "issue.emoji_issue_get", Tool: "gitlab_issue_emoji_get", Route: "GET /projects/{project_id}/issues/{issue_iid}/award_emoji/{award_id}",
		Summary: "Show one emoji reaction to an issue", View: emojiView},
	{ID: "issue.emoji_issue_list", Tool: "gitlab_issue_emoji_list", Route: "GET /projects/{project_id}/issues/{issue_iid}/award_emoji",
		Summary: "List the emoji reactions and votes on an issue, with who gave them", View: emojiView},
	{ID: "issue.emoji_issue_note_create", Tool: "gitlab_issue_note_emoji_create", Route: "POST /projects/{project_id}/issues/{issue_iid}/notes/{note_id}/award_emoji",
		Summary: "React to a comment on an issue with an emoji", View: emojiView, Next: list{"issue.emoji_issue_note_list"}, Params: emojiName, Effects: routine},
	{ID: "issue.emoji_issue_note_delete", Tool: "gitlab_issue_note_emoji_delete", Route: "DELETE /projects/{project_id}/issues/{issue_iid}/notes/{note_id}/award_emoji/{award_id}",
		Summary: "Take back an emoji reaction to a comment on an issue"},
	{ID: "issue.emoji_issue_note_get", Tool: "gitlab_issue_note_emoji_get", Route: "GET /projects/{project_id}/issues/{issue_iid}/notes/{note_id}/award_emoji/{award_id}",
		Summary: "Show one emoji reaction to a comment on an issue", View: emojiView},
	{ID: "issue.emoji_issue_note_list", Tool: "gitlab_issue_note_emoji_list", Route: "GET /projects/{project_id}/issues/{issue_iid}/notes/{note_id}/award_emoji",
		Summary: "List the emoji reactions to a comment on an issue", View: emojiView},
	{ID: "issue.event_issue_iteration_get", Tool: "gitlab_issue_iteration_event_get", Tier: premium, Route: "GET /projects/{project_id}/issues/{issue_iid}/resource_iteration_events/{iteration_event_id}",
		Summary: "Show one entry of the iteration (sprint) history of an issue", View: resourceEventView},
	{ID: "issue.event_issue_iteration_list", Tool: "gitlab_issue_iteration_event_list", Tier: premium, Route: "GET /projects/{project_id}/issues/{issue_iid}/resource_iteration_events",
		Summary: "Show how an issue moved between iterations (sprints)", View: resourceEventView},
	{ID: "issue.event_issue_label_get", Tool: "gitlab_issue_label_event_get", Route: "GET /projects/{project_id}/issues/{issue_iid}/resource_label_events/{label_event_id}",
		Summary: "Show one entry of the label history of an issue", View: resourceEventView},
	{ID: "issue.event_issue_label_list", Tool: "gitlab_issue_label_event_list", Route: "GET /projects/{project_id}/issues/{issue_iid}/resource_label_events",
		Summary: "Show who added or removed labels on an issue, and when", View: resourceEventView},
	{ID: "issue.event_issue_milestone_get", Tool: "gitlab_issue_milestone_event_get", Route: "GET /projects/{project_id}/issues/{issue_iid}/resource_milestone_events/{milestone_event_id}",
		Summary: "Show one entry of the milestone history of an issue", View: resourceEventView},
	{ID: "issue.event_issue_milestone_list", Tool: "gitlab_issue_milestone_event_list", Route: "GET /projects/{project_id}/issues/{issue_iid}/resource_milestone_events",
		Summary: "Show who changed the milestone of an issue, and when", View: resourceEventView},
	{ID: "issue.event_issue_state_get", Tool: "gitlab_issue_state_event_get", Route: "GET /projects/{project_id}/issues/{issue_iid}/resource_state_events/{state_event_id}",
		Summary: "Show one entry of the state history of an issue", View: resourceEventView},
	{ID: "issue.event_issue_state_list", Tool: "gitlab_issue_state_event_list", Route: "GET /projects/{project_id}/issues/{issue_iid}/resource_state_events",
		Summary: "Show who closed or reopened an issue, and when", View: resourceEventView},
	{ID: "issue.event_issue_weight_list", Tool: "gitlab_issue_weight_event_list", Tier: premium, Route: "GET /projects/{project_id}/issues/{issue_iid}/resource_weight_events",
		Summary: "Show the history of weight (story point) changes of an issue", View: resourceEventView},
	{ID: "issue.get", Tool: "gitlab_issue_get", Route: "GET /projects/{project_id}/issues/{issue_iid}",
		Summary: "Show one issue with its description, state, assignees, labels and milestone", View: issueView, Next: list{"issue.note_list", "issue.update", "issue.mrs_related"}},
	{ID: "issue.get_by_id", Tool: "gitlab_issue_get_by_id", Route: "GET /issues/{issue_id}",
		Summary: "Show an issue by its instance-wide ID instead of its number (administrators only)", View: issueView},
	{ID: "issue.iteration_list_group", Tool: "gitlab_list_group_iterations", Tier: premium, Route: "GET /groups/{group_id}/iterations",
		Summary: "List the iterations (sprints) of a group, such as the current or upcoming ones", View: iterationView},
	{ID: "issue.iteration_list_project", Tool: "gitlab_list_project_iterations", Tier: premium, Route: "GET /projects/{project_id}/iterations",
		Summary: "List the iterations (sprints) that a project inherits from its groups", View: iterationView},
	{ID: "issue.link_create", Tool: "gitlab_issue_link_create", Route: "POST /projects/{project_id}/issues/{issue_iid}/links",
		Summary: "Link two issues as related, or mark one as blocking or blocked by the other", View: issueLinkView, Next: list{"issue.link_list"}, Effects: routine,
		Params: params{{Name: "target_project_id", Optional: true, Infer: issuable.SameProject, Doc: "ID or path of the other issue's project, if it is another"}}},
	{ID: "issue.link_delete", Tool: "gitlab_issue_link_delete", Route: "DELETE /projects/{project_id}/issues/{issue_iid}/links/{issue_link_id}",
		Summary: "Unlink two related or blocking issues", View: issueLinkView, Next: list{"issue.link_list"}},
	{ID: "issue.link_get", Tool: "gitlab_issue_link_get", Route: "GET /projects/{project_id}/issues/{issue_iid}/links/{issue_link_id}",
		Summary: "Show one link between two issues and its type", View: issueLinkView},
	{ID: "issue.link_list", Tool: "gitlab_issue_link_list", Route: "GET /projects/{project_id}/issues/{issue_iid}/links",
		Summary: "List the issues linked to an issue: related, blocking and blocked by", View: linkedIssueView, Next: list{"issue.link_create", "issue.link_delete"}},
	{ID: "issue.list", Tool: "gitlab_issue_list", Route: "GET /projects/{project_id}/issues",
		Summary: "List the issues of a project, filtered by state, label, assignee, author, milestone or text", View: issueView, Next: list{"issue.get", "issue.create"},
		Params: newerIssueFilters, Run: issuable.List},
	{ID: "issue.list_all", Tool: "gitlab_issue_list_all", Route: "GET /issues",
		Summary: "List issues across all projects, such as those assigned to me or created by me", View: issueView, Next: list{"issue.get"},
		Params: newerIssueFilters, Run: issuable.IssuesEverywhere, MayUse: list{workflow.UserRoute}},
	{ID: "issue.list_group", Tool: "gitlab_issue_list_group", Route: "GET /groups/{group_id}/issues",
		Summary: "List the issues of all projects in a group and its subgroups", View: issueView, Next: list{"issue.get"},
		Params: newerIssueFilters, Run: issuable.List},
	{ID: "issue.move", Tool: "gitlab_issue_move", Route: "POST /projects/{project_id}/issues/{issue_iid}/move",
		Summary: "Move an issue to another project, closing the original", View: issueView, Next: list{"issue.get"},
		Effects: effects{sends("the issue and its comments to another project, whose readers will see them, and closes the original")}},
	{ID: "issue.mrs_closing", Tool: "gitlab_issue_mrs_closing", Route: "GET /projects/{project_id}/issues/{issue_iid}/closed_by",
		Summary: "List the merge requests of its own project that will close an issue when they merge", View: issuableHitView, Next: list{"merge_request.get"}},
	{ID: "issue.mrs_related", Tool: "gitlab_issue_mrs_related", Route: "GET /projects/{project_id}/issues/{issue_iid}/related_merge_requests",
		Summary: "List the merge requests that mention an issue or are related to it", View: mergeRequestView, Next: list{"merge_request.get"}},
	{ID: "issue.note_create", Tool: "gitlab_issue_note_create", Route: "POST /projects/{project_id}/issues/{issue_iid}/notes",
		Summary: "Comment on an issue, in public or as an internal note", View: noteView, Next: list{"issue.note_list"}, Run: issuable.Comment,
		Effects: effects{quickActions}},
	{ID: "issue.note_delete", Tool: "gitlab_issue_note_delete", Route: "DELETE /projects/{project_id}/issues/{issue_iid}/notes/{note_id}",
		Summary: "Delete a comment from an issue"},
	{ID: "issue.note_get", Tool: "gitlab_issue_note_get", Route: "GET /projects/{project_id}/issues/{issue_iid}/notes/{note_id}",
		Summary: "Read one comment of an issue", View: noteView},
	{ID: "issue.note_list", Tool: "gitlab_issue_note_list", Route: "GET /projects/{project_id}/issues/{issue_iid}/notes",
		Summary: "Read the comments and activity of an issue as a flat list", View: noteView, Next: list{"issue.note_create"}},
	{ID: "issue.note_update", Tool: "gitlab_issue_note_update", Route: "PUT /projects/{project_id}/issues/{issue_iid}/notes/{note_id}",
		Summary: "Edit the text of a comment on an issue", View: noteView, Next: list{"issue.note_get"}, Params: params{{Name: "body", Required: true}},
		Run:     issuable.EditComment,
		Effects: effects{quickActions}},
	{ID: "issue.participants", Tool: "gitlab_issue_participants", Route: "GET /projects/{project_id}/issues/{issue_iid}/participants",
		Summary: "List the people involved in an issue", View: userView},
	{ID: "issue.reorder", Tool: "gitlab_issue_reorder", Route: "PUT /projects/{project_id}/issues/{issue_iid}/reorder",
		Summary: "Move an issue up or down in the manual order of a list or board", View: issueView, Effects: routine,
		Params: params{
			{Name: "move_after_id", Doc: "Instance-wide ID of the issue that is to come after this one"},
			{Name: "move_before_id", Doc: "Instance-wide ID of the issue that is to come before this one"},
		}},
	{ID: "issue.spent_time_add", Tool: "gitlab_issue_spent_time_add", Route: "POST /projects/{project_id}/issues/{issue_iid}/add_spent_time",
		Summary: "Log time spent working on an issue, today or on a past date", View: timeStatsView, Next: list{"issue.time_stats_get", "issue.timelog_list"},
		Params: spentAt, Run: timelog.Add, MayUse: list{issuable.IssueRoute, timelog.Create},
		Effects: effects{quickActions}},
	{ID: "issue.spent_time_reset", Tool: "gitlab_issue_spent_time_reset", Route: "POST /projects/{project_id}/issues/{issue_iid}/reset_spent_time",
		Summary: "Reset the time logged on an issue to zero", View: timeStatsView,
		Effects: effects{clears("the time that everyone has logged on the issue")}},
	{ID: "issue.statistics_get", Tool: "gitlab_get_issue_statistics", Route: "GET /issues_statistics",
		Summary: "Count open and closed issues across all projects", Run: issuable.IssuesEverywhere, MayUse: list{workflow.UserRoute}},
	{ID: "issue.statistics_get_group", Tool: "gitlab_get_group_issue_statistics", Route: "GET /groups/{group_id}/issues_statistics",
		Summary: "Count the open and closed issues of a group", Run: issuable.List},
	{ID: "issue.statistics_get_project", Tool: "gitlab_get_project_issue_statistics", Route: "GET /projects/{project_id}/issues_statistics",
		Summary: "Count the open and closed issues of a project, by label, milestone or person", Run: issuable.List},
	{ID: "issue.subscribe", Tool: "gitlab_issue_subscribe", Route: "POST /projects/{project_id}/issues/{issue_iid}/subscribe",
		Summary: "Subscribe to (follow) an issue to be notified of its changes", View: subscriptionView, Effects: routine},
	{ID: "issue.time_estimate_reset", Tool: "gitlab_issue_time_estimate_reset", Route: "POST /projects/{project_id}/issues/{issue_iid}/reset_time_estimate",
		Summary: "Remove the time estimate of an issue", View: timeStatsView, Effects: routine},
	{ID: "issue.time_estimate_set", Tool: "gitlab_issue_time_estimate_set", Route: "POST /projects/{project_id}/issues/{issue_iid}/time_estimate",
		Summary: "Estimate how long an issue will take", View: timeStatsView, Run: timelog.Estimate, Effects: routine},
	{ID: "issue.time_stats_get", Tool: "gitlab_issue_time_stats_get", Route: "GET /projects/{project_id}/issues/{issue_iid}/time_stats",
		Summary: "Show the time estimate and total time spent on an issue", View: timeStatsView},
	{ID: "issue.unsubscribe", Tool: "gitlab_issue_unsubscribe", Route: "POST /projects/{project_id}/issues/{issue_iid}/unsubscribe",
		Summary: "Unsubscribe from (mute) an issue to stop its notifications", View: subscriptionView, Effects: routine},
	{ID: "issue.update", Tool: "gitlab_issue_update", Route: "PUT /projects/{project_id}/issues/{issue_iid}",
		Summary: "Edit an issue: close or reopen it, assign it, add or remove labels, change its title, description, milestone or due date", View: issueView, Next: list{"issue.get"},
		Run: restrict.Confidential(issuable.Update(issuable.IssueRoute)), MayUse: list{issuable.IssueRoute},
		Params:  params{edits, addAssignees, removeAssignees},
		Effects: effects{quickActions, endsConfidentiality}},
	{ID: "issue.close", AliasOf: "issue.update", Params: params{{Name: "state_event", Hidden: true, Default: "close"}},
		Summary: "Close an issue that is done or no longer wanted"},
	{ID: "issue.reopen", AliasOf: "issue.update", Params: params{{Name: "state_event", Hidden: true, Default: "reopen"}},
		Summary: "Reopen a closed issue"},
	{ID: "issue.clone", Tool: "gitlab_issue_clone", Route: "POST /projects/{project_id}/issues/{issue_iid}/clone",
		Summary: "Copy (duplicate) an issue into a project, with its comments if asked, and leave the original open", View: issueView,
		Next:    list{"issue.list"},
		Effects: effects{sends("a copy of the issue to the project in to_project_id, whose readers will see it")}},
	{ID: "issue.event_issue_weight_get", Tool: "gitlab_issue_weight_event_get", Tier: premium, Route: "GET /projects/{project_id}/issues/{issue_iid}/resource_weight_events/{weight_event_id}",
		Summary: "Show one weight change in an issue's history", View: resourceEventView},
	{ID: "issue.discussion_resolve", Tool: "gitlab_issue_discussion_resolve", Route: "PUT /projects/{project_id}/issues/{issue_iid}/discussions/{discussion_id}",
		Summary: "Resolve or reopen a thread on an issue", View: discussionView, Next: list{"issue.discussion_get"}, Effects: routine},
	{ID: "issue.user_agent_detail", Tool: "gitlab_issue_user_agent_detail", Route: "GET /projects/{project_id}/issues/{issue_iid}/user_agent_detail",
		Summary: "Show the IP address and browser from which an issue was filed, to investigate spam (administrators only)"},
}

// newerIssueFilters are those that GitLab added without dating them. Since is the
// oldest release known to have one, as filtering here is right on any.
var newerIssueFilters = params{{Name: "closed_by_id", Since: "18.9", Older: &action.Older{
	Keep: func(issue, id action.JSON) bool { return issue.Str("closed_by.id") == id.Str("") },
}}}

// endsConfidentiality is an effect that issues share with work items and epics.
var endsConfidentiality = exposes("it to everyone who can see its project or group, if it is confidential now").If("confidential", "false")

// Parameters that issues and merge requests share.
var (
	edits           = textedit.Param("description")
	addAssignees    = people("add_assignees", "to assign, keeping the present assignees")
	removeAssignees = people("remove_assignees", "to unassign, keeping the others")
	emojiName       = params{{Name: "name", Doc: "Emoji name without colons, such as thumbsup or rocket"}}
)

func people(name, purpose string) action.Param {
	return action.Param{Name: name, Type: action.Array, Items: &action.Param{Type: action.String}, Local: true, Doc: "Usernames or user IDs " + purpose}
}

var (
	issueView = &action.View{
		List: "iid references.full title state author.username assignees.username labels milestone.title confidential? start_date due_date closed_at updated_at",
		Detail: "id project_id issue_type severity weight iteration.title epic.title health_status created_at closed_by.username " +
			"user_notes_count? merge_requests_count? upvotes? downvotes? discussion_locked? moved_to_id _links.closed_as_duplicate_of " +
			"time_stats.human_time_estimate time_stats.human_total_time_spent web_url description",
		Receipt: "iid references.full title state assignees.username labels milestone.title confidential? start_date due_date weight web_url",
	}
	linkedIssueView = &action.View{List: "iid references.full title state link_type issue_link_id assignees.username labels"}
	issueLinkView   = &action.View{List: "id link_type source_issue.iid source_issue.project_id source_issue.title source_issue.state " +
		"target_issue.iid target_issue.project_id target_issue.title target_issue.state"}
	iterationView = &action.View{List: "id iid title state start_date due_date group_id web_url", Detail: "description"}
	timeStatsView = &action.View{List: "time_estimate total_time_spent human_time_estimate human_total_time_spent spent_at"}
	noteView      = &action.View{
		List: "id author.username created_at system? internal? resolvable? resolved? " +
			"position.new_path position.new_line position.old_line suggestions.id suggestions.applied? body",
		Detail:  "type updated_at resolved_by.username position.old_path noteable_type noteable_iid",
		Receipt: "id author.username created_at internal? resolved? position.new_path position.new_line position.old_line summary commands_changes",
	}
	subscriptionView = &action.View{List: "iid references.full title subscribed"}
	emojiView        = &action.View{List: "id name user.username created_at", Detail: "awardable_type awardable_id"}
	// resourceEventView is one change of a label, milestone, iteration, weight or state.
	resourceEventView = &action.View{
		List:   "id action state weight label.name milestone.title iteration.id iteration.title user.username created_at",
		Detail: "resource_type resource_id source_commit source_merge_request_id",
	}
)
