package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var externalStatusCheckActions = []action.Action{
	{ID: "external_status_check.list_project", Tool: "gitlab_list_project_external_status_checks", Tier: ultimate, Route: "GET /projects/{project_id}/external_status_checks",
		Summary: "List the external status check services that a project's merge requests must pass", View: statusCheckView},
	{ID: "external_status_check.list_project_checks", Tool: "gitlab_list_project_status_checks", Tier: ultimate, Route: "GET /projects/{project_id}/external_status_checks",
		Summary: "List a project's external status checks, the same as external_status_check.list_project", View: statusCheckView},
	{ID: "external_status_check.create_project", Tool: "gitlab_create_project_external_status_check", Tier: ultimate, Route: "POST /projects/{project_id}/external_status_checks",
		Summary: "Add an external service that must check a project's merge requests", View: statusCheckView, Next: list{"external_status_check.list_project"},
		Effects: effects{sends("every merge request's data to that URL").If("external_url")}},
	{ID: "external_status_check.update_project", Tool: "gitlab_update_project_external_status_check", Tier: ultimate, Route: "PUT /projects/{project_id}/external_status_checks/{check_id}",
		Summary: "Change the name, URL or branches of an external status check", View: statusCheckView,
		Effects: effects{sends("every merge request's data to that URL").If("external_url"),
			overwrites("the branches that the check guards").If("protected_branch_ids"), overwrites("the secret that signs its requests").If("shared_secret")}},
	{ID: "external_status_check.delete_project", Tool: "gitlab_delete_project_external_status_check", Tier: ultimate, Route: "DELETE /projects/{project_id}/external_status_checks/{check_id}",
		Summary: "Remove an external status check from a project",
		Effects: effects{revokes("a check that merge requests had to pass")}},
	{ID: "external_status_check.list_project_mr_checks", Tool: "gitlab_list_project_mr_external_status_checks", Tier: ultimate, Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/status_checks",
		Summary: "Show which external status checks passed, failed or are pending on a merge request", View: statusCheckView,
		Next: list{"external_status_check.retry_project"}},
	{ID: "external_status_check.set_project_mr_status", Tool: "gitlab_set_project_mr_external_status_check_status", Tier: ultimate, Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/status_check_responses",
		Summary: "Report an external status check as passed or failed for a merge request's head commit",
		Next:    list{"external_status_check.list_project_mr_checks"},
		Effects: effects{grants("the merge request a pass in the name of the external service").If("status", "passed")}},
	{ID: "external_status_check.retry_project", Tool: "gitlab_retry_failed_external_status_check_for_project_mr", Tier: ultimate, Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/status_checks/{check_id}/retry",
		Summary: "Retry a failed external status check on a merge request", Next: list{"external_status_check.list_project_mr_checks"}, Effects: routine},
}

var (
	statusCheckView = &action.View{List: "id name external_url status hmac? protected_branches.name"}
)
