package merge

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

const (
	mayNotMerge  = "You may not merge into the target branch. Ask someone whose role allows it."
	seeConflicts = "merge_request.conflicts shows them, and the ways out."
)

// remedy returns the action that deals with a detailed_merge_status, or "".
func remedy(status string) string {
	switch status {
	case "checking", "unchecked", "preparing", "approvals_syncing":
		return "merge_request.readiness"
	case "ci_must_pass":
		return "pipeline.diagnose"
	case "ci_still_running":
		return "pipeline.wait"
	case "conflict":
		return "merge_request.conflicts"
	case "discussions_not_resolved", "requested_changes":
		return "mr_review.discussion_list"
	case "draft_status", "title_regex", "jira_association_missing":
		return "merge_request.update"
	case "merge_request_blocked", "blocked_status":
		return "merge_request.dependencies_list"
	case "need_rebase":
		return "merge_request.rebase"
	case "not_approved":
		return "merge_request.approval_state"
	case "status_checks_must_pass", "external_status_checks":
		return "external_status_check.list_project_mr_checks"
	}
	return ""
}

func stateWords(mr action.JSON) string {
	switch mr.Str("state") {
	case "merged":
		return "It is already merged."
	case "locked":
		return "It is being merged right now."
	}
	return "It is closed. Reopen it with merge_request.reopen."
}

// statusWords explains a detailed_merge_status and what to do about it.
func statusWords(status string) string {
	switch status {
	case "checking", "unchecked", "preparing", "approvals_syncing":
		return "GitLab is still working out whether it can merge. Ask again in a few seconds."
	case "ci_must_pass":
		return "It needs a successful pipeline on its latest commit. " +
			"See pipeline.diagnose, or start one with merge_request.create_pipeline."
	case "ci_still_running":
		return "Its pipeline has not finished. Wait, or merge with auto_merge=true."
	case "commits_status", "broken_status":
		return "Its source branch is missing or has nothing to merge."
	case "conflict":
		return "It has conflicts with the target branch. " + seeConflicts
	case "discussions_not_resolved":
		return "It has unresolved threads. See mr_review.discussion_list with unresolved=true."
	case "draft_status":
		return "It is a draft. Mark it ready with merge_request.update and draft=false."
	case "jira_association_missing":
		return "The project wants a Jira key in its title or description."
	case "merge_request_blocked", "blocked_status":
		return "Another merge request has to merge first. See merge_request.dependencies_list."
	case "merge_time":
		return "Its merge_after time has not come yet."
	case "need_rebase":
		return "It is behind the target branch. Run merge_request.rebase."
	case "not_approved":
		return "It lacks required approvals."
	case "not_open":
		return "It is not open."
	case "requested_changes":
		return "A reviewer has requested changes."
	case "security_policy_violations", "security_policy_pipeline_check", "policies_denied":
		return "A security policy holds it back."
	case "status_checks_must_pass", "external_status_checks":
		return "An external status check has not passed."
	case "locked_paths", "locked_lfs_files":
		return "It changes files that someone else has locked."
	case "title_regex":
		return "Its title does not fit the project's title pattern."
	}
	return "A merge check of the project has not passed."
}
