package catalog

import (
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/catchup"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/conflict"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/merge"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/timelog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

var mergeRequestActions = []action.Action{
	{ID: "merge_request.approval_config", Tool: "gitlab_mr_approval_config", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/approvals",
		Summary: "Show who approved a merge request and how many approvals it still needs", View: approvalsView, Next: list{"merge_request.approve", "merge_request.readiness"},
		Run: merge.Approvals},
	{ID: "merge_request.approval_reset", Tool: "gitlab_mr_approval_reset", Route: "PUT /projects/{project_id}/merge_requests/{merge_request_iid}/reset_approvals",
		Summary: "Clear every approval of a merge request (bot users with a project or group token only)", Next: list{"merge_request.approval_config"},
		Effects: effects{clears("every approval of the merge request")}},
	{ID: "merge_request.approval_rule_create", Tool: "gitlab_mr_approval_rule_create", Tier: premium, Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/approval_rules",
		Summary: "Add an approval rule to one merge request, naming who must approve it", View: mergeRequestRuleView, Next: list{"merge_request.approval_rules"},
		Params:  params{{Name: "usernames", RefersTo: action.Username}},
		Effects: effects{overwrites("the project's approval rule for this merge request").If("approval_project_rule_id")}},
	{ID: "merge_request.approval_rule_delete", Tool: "gitlab_mr_approval_rule_delete", Tier: premium, Route: "DELETE /projects/{project_id}/merge_requests/{merge_request_iid}/approval_rules/{approval_rule_id}",
		Summary: "Remove an approval rule from one merge request",
		Effects: effects{revokes("an approval rule, so that the merge request can merge without those approvals")}},
	{ID: "merge_request.approval_rule_update", Tool: "gitlab_mr_approval_rule_update", Tier: premium, Route: "PUT /projects/{project_id}/merge_requests/{merge_request_iid}/approval_rules/{approval_rule_id}",
		Summary: "Change the approvers or required count of a rule on one merge request", View: mergeRequestRuleView, Next: list{"merge_request.approval_rules"},
		Params: params{{Name: "usernames", RefersTo: action.Username}},
		Effects: effects{changesApprovers.If("approvals_required"), changesApprovers.If("*_ids"), changesApprovers.If("usernames"),
			changesApprovers.If("remove_hidden_groups", "true")}},
	{ID: "merge_request.approval_rules", Tool: "gitlab_mr_approval_rules", Tier: premium, Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/approval_rules",
		Summary: "List the approval rules of one merge request with their eligible approvers", View: mergeRequestRuleView},
	{ID: "merge_request.approval_settings_group_get", Tool: "gitlab_get_group_mr_approval_settings", Tier: premium, Route: "GET /groups/{group_id}/merge_request_approval_setting",
		Summary: "Show a group's approval settings, such as whether authors may approve their own work", View: wholeView},
	{ID: "merge_request.approval_settings_group_update", Tool: "gitlab_update_group_mr_approval_settings", Tier: premium, Route: "PUT /groups/{group_id}/merge_request_approval_setting",
		Summary: "Change a group's approval settings: author and committer approval, overrides, reset on push", View: wholeView,
		Effects: weakensApprovals},
	{ID: "merge_request.approval_settings_project_get", Tool: "gitlab_get_project_mr_approval_settings", Tier: premium, Route: "GET /projects/{project_id}/merge_request_approval_setting",
		Summary: "Show a project's approval settings and which of them a group has locked", View: wholeView},
	{ID: "merge_request.approval_settings_project_update", Tool: "gitlab_update_project_mr_approval_settings", Tier: premium, Route: "PUT /projects/{project_id}/merge_request_approval_setting",
		Summary: "Change a project's approval settings: author and committer approval, overrides, reset on push", View: wholeView,
		Effects: weakensApprovals},
	{ID: "merge_request.approval_state", Tool: "gitlab_mr_approval_state", Tier: premium, Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/approval_state",
		Summary: "Show which approval rules of a merge request are satisfied, and by whom", View: approvalStateView},
	{ID: "merge_request.approve", Tool: "gitlab_mr_approve", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/approve",
		Summary: "Approve a merge request (sign off, LGTM)", View: approvalsView, Next: list{"merge_request.approval_config", "merge_request.readiness"},
		Run: merge.Approve, MayUse: append(list{merge.ApprovalsAction}, merge.HeadReads...), Params: params{reviewedHead}, Effects: routine},
	{ID: "merge_request.cancel_auto_merge", Tool: "gitlab_mr_cancel_auto_merge", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/cancel_auto_merge",
		Summary: "Cancel auto-merge, so that a merge request no longer merges when its pipeline succeeds", Next: list{"merge_request.get"},
		View: mergeRequestView, OlderRoute: merge.CancelOldRoute, Run: merge.CancelAuto, MayUse: list{merge.CancelOldRoute}, Effects: routine},
	{ID: "merge_request.commits", Tool: "gitlab_mr_commits", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/commits",
		Summary: "List the commits in a merge request", View: commitView, Next: list{"mr_review.changes_get"}},
	{ID: "merge_request.context_commits_create", Tool: "gitlab_create_mr_context_commits", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/context_commits",
		Summary: "Attach already merged commits to a merge request as context for its review", View: commitView, Next: list{"merge_request.context_commits_list"}, Effects: routine},
	{ID: "merge_request.context_commits_delete", Tool: "gitlab_delete_mr_context_commits", Route: "DELETE /projects/{project_id}/merge_requests/{merge_request_iid}/context_commits",
		Summary: "Detach context commits from a merge request"},
	{ID: "merge_request.context_commits_list", Tool: "gitlab_list_mr_context_commits", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/context_commits",
		Summary: "List the commits attached to a merge request only as context", View: commitView},
	{ID: "merge_request.create", Tool: "gitlab_mr_create", Route: "POST /projects/{project_id}/merge_requests",
		Summary: "Open a merge request (pull request) from a branch, optionally as a draft with reviewers", View: mergeRequestView, Next: list{"merge_request.list", "merge_request.readiness"},
		Run: merge.Create, MayUse: list{workflow.ProjectRoute}, Params: append(params{draft}, merge.CreateParams...),
		Effects: append(effects{changesApprovers.IfAtLeast("approvals_before_merge", 1)}, mergeRequestEffects...)},
	{ID: "merge_request.create_pipeline", Tool: "gitlab_mr_create_pipeline", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/pipelines",
		Summary: "Run a new pipeline for a merge request", View: mergeRequestPipelineView, Next: list{"merge_request.pipelines", "pipeline.wait"}, Effects: routine},
	{ID: "merge_request.create_todo", Tool: "gitlab_mr_create_todo", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/todo",
		Summary: "Put a merge request on my to-do list as a reminder", View: todoView, Next: list{"user.todo_list"}, Effects: routine},
	{ID: "merge_request.delete", Tool: "gitlab_mr_delete", Route: "DELETE /projects/{project_id}/merge_requests/{merge_request_iid}",
		Summary: "Delete a merge request for good (to abandon one, close it instead)",
		Effects: effects{deletes("the merge request with all its comments, for good")}},
	{ID: "merge_request.dependencies_list", Tool: "gitlab_mr_dependencies_list", Tier: premium, Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/blocks",
		Summary: "List the merge requests that block this one and must merge first", View: dependencyView},
	{ID: "merge_request.dependency_create", Tool: "gitlab_mr_dependency_create", Tier: premium, Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/blocks",
		Summary: "Make a merge request depend on another that must merge first", View: dependencyView, Next: list{"merge_request.dependencies_list"},
		AnyOf: [][]string{{"blocking_merge_request_id"}, {"blocking_merge_request_iid"}}, Effects: routine},
	{ID: "merge_request.dependency_delete", Tool: "gitlab_mr_dependency_delete", Tier: premium, Route: "DELETE /projects/{project_id}/merge_requests/{merge_request_iid}/blocks/{blocking_merge_request_id}",
		Summary: "Remove a dependency, so that another merge request no longer blocks this one", Next: list{"merge_request.dependencies_list"},
		Run: merge.RemoveDependency, Uses: list{merge.BlocksRoute},
		Params:  params{{Name: "blocking_merge_request_id", Doc: "The id (not the iid) of the blocking merge request, or the id of the dependency"}},
		Effects: effects{deletes("a dependency, so that this merge request can merge before the other")}},
	{ID: "merge_request.emoji_mr_create", Tool: "gitlab_mr_emoji_create", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/award_emoji",
		Summary: "React to a merge request with an emoji, such as a thumbs up vote", View: emojiView, Next: list{"merge_request.emoji_mr_list"},
		Params: emojiName, Effects: routine},
	{ID: "merge_request.emoji_mr_delete", Tool: "gitlab_mr_emoji_delete", Route: "DELETE /projects/{project_id}/merge_requests/{merge_request_iid}/award_emoji/{award_id}",
		Summary: "Take back an emoji reaction to a merge request"},
	{ID: "merge_request.emoji_mr_get", Tool: "gitlab_mr_emoji_get", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/award_emoji/{award_id}",
		Summary: "Show one emoji reaction to a merge request", View: emojiView},
	{ID: "merge_request.emoji_mr_list", Tool: "gitlab_mr_emoji_list", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/award_emoji",
		Summary: "List the emoji reactions and votes on a merge request, with who gave them", View: emojiView},
	{ID: "merge_request.emoji_mr_note_create", Tool: "gitlab_mr_note_emoji_create", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/notes/{note_id}/award_emoji",
		Summary: "React to a comment on a merge request with an emoji", View: emojiView, Next: list{"merge_request.emoji_mr_note_list"}, Params: emojiName, Effects: routine},
	{ID: "merge_request.emoji_mr_note_delete", Tool: "gitlab_mr_note_emoji_delete", Route: "DELETE /projects/{project_id}/merge_requests/{merge_request_iid}/notes/{note_id}/award_emoji/{award_id}",
		Summary: "Take back an emoji reaction to a comment on a merge request"},
	{ID: "merge_request.emoji_mr_note_get", Tool: "gitlab_mr_note_emoji_get", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/notes/{note_id}/award_emoji/{award_id}",
		Summary: "Show one emoji reaction to a comment on a merge request", View: emojiView},
	{ID: "merge_request.emoji_mr_note_list", Tool: "gitlab_mr_note_emoji_list", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/notes/{note_id}/award_emoji",
		Summary: "List the emoji reactions to a comment on a merge request", View: emojiView},
	{ID: "merge_request.event_mr_label_get", Tool: "gitlab_mr_label_event_get", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/resource_label_events/{label_event_id}",
		Summary: "Show one entry of the label history of a merge request", View: resourceEventView},
	{ID: "merge_request.event_mr_label_list", Tool: "gitlab_mr_label_event_list", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/resource_label_events",
		Summary: "Show who added or removed labels on a merge request, and when", View: resourceEventView},
	{ID: "merge_request.event_mr_milestone_get", Tool: "gitlab_mr_milestone_event_get", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/resource_milestone_events/{milestone_event_id}",
		Summary: "Show one entry of the milestone history of a merge request", View: resourceEventView},
	{ID: "merge_request.event_mr_milestone_list", Tool: "gitlab_mr_milestone_event_list", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/resource_milestone_events",
		Summary: "Show who changed the milestone of a merge request, and when", View: resourceEventView},
	{ID: "merge_request.event_mr_state_get", Tool: "gitlab_mr_state_event_get", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/resource_state_events/{state_event_id}",
		Summary: "Show one entry of the state history of a merge request", View: resourceEventView},
	{ID: "merge_request.event_mr_state_list", Tool: "gitlab_mr_state_event_list", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/resource_state_events",
		Summary: "Show who closed, merged or reopened a merge request, and when", View: resourceEventView},
	{ID: "merge_request.get", Tool: "gitlab_mr_get", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}",
		Summary: "Show one merge request with its description, branches, reviewers, pipeline and merge status", View: mergeRequestView, Next: list{"mr_review.changes_get", "mr_review.discussion_list", "merge_request.readiness"},
		Run: merge.Get},
	{ID: "merge_request.issues_closed", Tool: "gitlab_mr_issues_closed", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/closes_issues",
		Summary: "List the issues that a merge request will close when it merges", View: mentionedIssueView},
	{ID: "merge_request.list", Tool: "gitlab_mr_list", Route: "GET /projects/{project_id}/merge_requests",
		Summary: "List the merge requests (pull requests) of a project, filtered by state, author, reviewer, label or branch", View: mergeRequestView, Next: list{"merge_request.get", "mr_review.changes_get"},
		Run: merge.List(issuable.List), Params: mergeRequestListFilters},
	{ID: "merge_request.list_global", Tool: "gitlab_mr_list_global", Route: "GET /merge_requests",
		Summary: "List merge requests across all projects, such as mine or those waiting for my review", View: mergeRequestView, Next: list{"merge_request.get"},
		Run: merge.List(issuable.ListEverywhere), Params: mergeRequestListFilters},
	{ID: "merge_request.list_group", Tool: "gitlab_mr_list_group", Route: "GET /groups/{group_id}/merge_requests",
		Summary: "List the merge requests of all projects in a group and its subgroups", View: mergeRequestView, Next: list{"merge_request.get"},
		Run: merge.List(issuable.List), Params: mergeRequestListFilters},
	{ID: "merge_request.merge", Tool: "gitlab_mr_merge", Route: "PUT /projects/{project_id}/merge_requests/{merge_request_iid}/merge",
		Summary: "Merge (accept) a merge request now, or set it to auto-merge when its pipeline succeeds", View: mergeRequestView, Next: list{"merge_request.get"},
		Run: merge.Merge, MayUse: append(list{merge.UpdateRoute}, merge.HeadReads...), Params: params{reviewedHead},
		Effects: effects{sends("the merge request's commits into its target branch, which cannot be undone")}},
	{ID: "merge_request.participants", Tool: "gitlab_mr_participants", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/participants",
		Summary: "List the people involved in a merge request", View: userView},
	{ID: "merge_request.pipelines", Tool: "gitlab_mr_pipelines", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/pipelines",
		Summary: "List the pipelines that ran for a merge request", View: mergeRequestPipelineView, Next: list{"pipeline.diagnose"}},
	{ID: "merge_request.rebase", Tool: "gitlab_mr_rebase", Route: "PUT /projects/{project_id}/merge_requests/{merge_request_iid}/rebase",
		Summary: "Rebase the source branch of a merge request onto its target branch", Next: list{"merge_request.get"}, View: wholeView, Run: merge.Rebase,
		Uses: list{issuable.MergeRequestRoute}, Effects: routine},
	{ID: "merge_request.related_issues", Tool: "gitlab_mr_related_issues", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/related_issues",
		Summary: "List the issues mentioned in a merge request's title, description, commits or comments", View: mentionedIssueView},
	{ID: "merge_request.reviewers", Tool: "gitlab_mr_reviewers", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/reviewers",
		Summary: "List the reviewers of a merge request and whether each has reviewed or requested changes", View: reviewerView, Next: list{"merge_request.update"}},
	{ID: "merge_request.spent_time_add", Tool: "gitlab_mr_add_spent_time", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/add_spent_time",
		Summary: "Log time spent working on a merge request, today or on a past date", View: timeStatsView, Next: list{"merge_request.time_stats", "merge_request.timelog_list"},
		Params: spentAt, Run: timelog.Add, MayUse: list{issuable.MergeRequestRoute, timelog.Create},
		Effects: effects{quickActions}},
	{ID: "merge_request.spent_time_reset", Tool: "gitlab_mr_reset_spent_time", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/reset_spent_time",
		Summary: "Reset the time logged on a merge request to zero", View: timeStatsView,
		Effects: effects{clears("the time that everyone has logged on the merge request")}},
	{ID: "merge_request.subscribe", Tool: "gitlab_mr_subscribe", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/subscribe",
		Summary: "Subscribe to (follow) a merge request to be notified of its changes", View: subscriptionView, Effects: routine},
	{ID: "merge_request.time_estimate_reset", Tool: "gitlab_mr_reset_time_estimate", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/reset_time_estimate",
		Summary: "Remove the time estimate of a merge request", View: timeStatsView, Effects: routine},
	{ID: "merge_request.time_estimate_set", Tool: "gitlab_mr_set_time_estimate", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/time_estimate",
		Summary: "Estimate how long a merge request will take", View: timeStatsView, Run: timelog.Estimate, Effects: routine},
	{ID: "merge_request.time_stats", Tool: "gitlab_mr_time_stats", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/time_stats",
		Summary: "Show the time estimate and total time spent on a merge request", View: timeStatsView},
	{ID: "merge_request.unapprove", Tool: "gitlab_mr_unapprove", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/unapprove",
		Summary: "Withdraw my approval of a merge request", View: approvalsView, Next: list{"merge_request.approval_config"},
		Run: merge.Unapprove, MayUse: list{"merge_request.approval_config"},
		Effects: effects{revokes("your approval of the merge request")}},
	{ID: "merge_request.unsubscribe", Tool: "gitlab_mr_unsubscribe", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/unsubscribe",
		Summary: "Unsubscribe from (mute) a merge request to stop its notifications", View: subscriptionView, Effects: routine},
	{ID: "merge_request.update", Tool: "gitlab_mr_update", Route: "PUT /projects/{project_id}/merge_requests/{merge_request_iid}",
		Summary: "Edit a merge request: add reviewers or assignees, mark it draft or ready, close or reopen it, change its title, description, labels or target branch", View: mergeRequestView, Next: list{"merge_request.get"},
		Run: issuable.Update(issuable.MergeRequestRoute), MayUse: list{issuable.MergeRequestRoute},
		Params:  params{draft, edits, addAssignees, removeAssignees, addReviewers, removeReviewers},
		Effects: append(effects{changesApprovers.If("approvals_before_merge")}, mergeRequestEffects...)},
	{ID: "merge_request.close", AliasOf: "merge_request.update", Params: params{{Name: "state_event", Hidden: true, Default: "close"}},
		Summary: "Close a merge request without merging it"},
	{ID: "merge_request.reopen", AliasOf: "merge_request.update", Params: params{{Name: "state_event", Hidden: true, Default: "reopen"}},
		Summary: "Reopen a closed merge request"},
	{ID: "merge_request.readiness", Tool: "gitlab_mr_readiness", Params: oneMergeRequest(),
		Summary: "Check whether a merge request is ready to merge and, if it cannot, list everything that blocks it", View: wholeView,
		Run: merge.Readiness, Uses: list{merge.GetAction}, MayUse: merge.StateReads},
	{ID: "merge_request.context", Tool: "gitlab_mr_context", Params: oneMergeRequest(),
		Summary: "Catch up on a merge request in one call: its description, discussion, files, linked issues, attachments and readiness", View: wholeView,
		Run: catchup.MergeRequest, Uses: list{merge.GetAction}, MayUse: catchup.MergeRequestReads},
	{ID: "merge_request.conflicts", Tool: "gitlab_mr_conflicts", Params: oneMergeRequest(),
		Summary: "Show the merge conflicts of a merge request: the files, the clashing hunks and how to resolve them", View: wholeView,
		Run: conflict.Show, Uses: list{issuable.MergeRequestRoute}, MayUse: conflict.Reads, Next: list{"repository.file_edit", "merge_request.readiness"}},
	{ID: "merge_request.backport", Tool: "gitlab_mr_backport", Params: oneMergeRequest(merge.BackportParams...),
		Summary: "Backport a merged merge request to release branches, with a cherry-pick and a new merge request for each", View: wholeView,
		Run: merge.Backport, Uses: list{issuable.MergeRequestRoute}, MayUse: merge.BackportSteps, Next: list{"merge_request.list", "merge_request.readiness"},
		Effects: routine},
	{ID: "merge_request.approval_rule_get", Tool: "gitlab_mr_approval_rule_get", Tier: premium, Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/approval_rules/{approval_rule_id}",
		Summary: "Show one approval rule of a merge request with its eligible approvers", View: mergeRequestRuleView},
	{ID: "merge_request.dependency_get", Tool: "gitlab_mr_dependency_get", Tier: premium, Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/blocks/{block_id}",
		Summary: "Show one dependency that blocks a merge request", View: dependencyView},
	{ID: "merge_request.dependents_list", Tool: "gitlab_mr_dependents_list", Tier: premium, Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/blockees",
		Summary: "List the merge requests that are blocked by this one and wait for it to merge", View: dependentsView},
	{ID: "merge_request.merge_ref", Tool: "gitlab_mr_merge_ref", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/merge_ref",
		Summary: "Get the SHA of the trial merge commit that shows what merging a merge request would produce"},
	{ID: "merge_request.review_analytics", Tool: "gitlab_mr_review_analytics", Tier: premium, Route: "GET /analytics/code_review",
		Summary: "Show how long a project's open merge requests have been in review (code review analytics)", View: reviewTimeView},
}

// oneMergeRequest returns the parameters of a job on a merge request.
func oneMergeRequest(more ...action.Param) params {
	return append(params{
		{Name: "project_id", Type: action.String, Required: true},
		{Name: "merge_request_iid", Type: action.Integer, Required: true},
	}, more...)
}

// namedByBranch lets the actions on one merge request take its branch in place of its number.
func namedByBranch(files ...[]action.Action) []action.Action {
	actions := slices.Concat(files...)
	for i := range actions {
		a := &actions[i]
		isNumber := func(p action.Param) bool { return p.Name == "merge_request_iid" }
		if strings.Contains(a.Route, "{merge_request_iid}") || slices.ContainsFunc(a.Params, isNumber) {
			a.Params, a.MayUse = slices.Concat(a.Params, merge.BranchParams), slices.Concat(a.MayUse, merge.BranchReads)
		}
	}
	return actions
}

var (
	changesApprovers    = overwrites("who must approve, or how many")
	mergeRequestEffects = effects{
		quickActions, changesApprovers.If("approval_rules_attributes"),
		grantsPushToFork.If("allow_collaboration", "true"), grantsPushToFork.If("allow_maintainer_to_push", "true"),
	}
	grantsPushToFork = grants("those who may merge it the right to push to the fork's branch")
	weakensApprovals = effects{
		grants("authors the right to approve their own work").If("allow_author_approval", "true"),
		grants("committers the right to approve their own work").If("allow_committer_approval", "true"),
		grants("authors the right to change who must approve").If("allow_overrides_to_approver_list_per_merge_request", "true"),
		revokes("the need to sign in again before approving").If("*_to_approve", "false"),
		revokes("the need to approve again after a push").If("retain_approvals_on_push", "true"),
		revokes("the need for everyone to approve again after a push").If("selective_code_owner_removals", "true"),
	}
)

var (
	// mergeRequestFilters fit every list of merge requests to an older GitLab.
	mergeRequestFilters     = merge.Filters
	mergeRequestListFilters = slices.Concat(mergeRequestFilters, merge.DateFilters)

	reviewedHead = action.Param{Name: "sha", Doc: "The head commit that was reviewed. By default the one last shown or pushed here. Refused if it has moved"}

	draft           = action.Param{Name: "draft", Type: action.Boolean, Local: true, Doc: "true marks it as a draft, false as ready"}
	addReviewers    = people("add_reviewers", "to ask for a review, keeping the present reviewers")
	removeReviewers = people("remove_reviewers", "to take off the reviewers, keeping the others")
)

var (
	// mentionedIssueView also fits the issues of an external tracker, which have only an id and a title.
	mentionedIssueView = &action.View{List: "iid id project_id title state assignees.username labels web_url"}
	mergeRequestView   = &action.View{
		List: "iid references.full title state draft? author.username reviewers.username source_branch target_branch labels created_at merged_at updated_at",
		Detail: "id project_id source_project_id assignees.username milestone.title sha detailed_merge_status has_conflicts? merge_error " +
			"merge_when_pipeline_succeeds? rebase_in_progress? diverged_commits_count? squash? squash_on_merge? force_remove_source_branch? " +
			"head_pipeline.id head_pipeline.status changes_count user_notes_count? discussion_locked? " +
			"merge_after merge_user.username merge_commit_sha squash_commit_sha closed_at web_url description",
		Receipt: "iid references.full title state draft? source_branch target_branch assignees.username reviewers.username labels milestone.title " +
			"sha merge_when_pipeline_succeeds? merge_commit_sha squash_commit_sha web_url",
	}
	// mergeRequestPipelineView names the project, because a fork's pipelines run in the fork.
	mergeRequestPipelineView = &action.View{List: "id project_id name status ref sha source created_at", Receipt: "id project_id name status ref sha yaml_errors web_url"}
	reviewerView             = &action.View{List: "user.id user.username user.name state created_at"}
	approvalsView            = &action.View{List: "iid title sha approved approvals_required approvals_left approved_by.user.username user_has_approved user_can_approve " +
		"approval_rules_left.name"}
	mergeRequestRuleView = &action.View{List: "id name rule_type approvals_required eligible_approvers.username users.username groups.full_path section overridden?"}
	approvalStateView    = &action.View{List: "approval_rules_overwritten rules.id rules.name rules.rule_type rules.approved rules.approvals_required " +
		"rules.approved_by.username rules.eligible_approvers.username rules.section"}
	dependencyView = &action.View{List: "id blocking_merge_request.id blocking_merge_request.iid blocking_merge_request.references.full " +
		"blocking_merge_request.title blocking_merge_request.state blocked_merge_request.iid"}
	dependentsView = &action.View{List: "id blocked_merge_request.iid blocked_merge_request.references.full blocked_merge_request.title blocked_merge_request.state"}
	reviewTimeView = &action.View{List: "iid title author.username review_time notes_count approved_by.username diff_stats created_at"}
)
