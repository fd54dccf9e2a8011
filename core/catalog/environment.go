package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/ci"
)

var environmentActions = []action.Action{
	{ID: "environment.create", Tool: "gitlab_environment_create", Route: "POST /projects/{project_id}/environments",
		Summary: "Create a deployment environment, such as staging or production", View: environmentView, Next: list{"environment.list"}, Effects: routine},
	{ID: "environment.delete", Tool: "gitlab_environment_delete", Route: "DELETE /projects/{project_id}/environments/{environment_id}",
		Summary: "Delete an environment that has been stopped", ForbiddenHint: "GitLab also says so for one that is not stopped. See environment.stop.",
		Params: ci.EnvironmentParams, AnyOf: ci.EnvironmentChoice, Run: ci.OnEnvironment, MayUse: list{ci.EnvironmentsRoute}},
	{ID: "environment.deployment_approve_or_reject", Tool: "gitlab_deployment_approve_or_reject", Route: "POST /projects/{project_id}/deployments/{deployment_id}/approval",
		Summary: "Approve or reject a deployment that waits at a protected environment", Next: list{"environment.deployment_get"}, Effects: routine},
	{ID: "environment.deployment_create", Tool: "gitlab_deployment_create", Route: "POST /projects/{project_id}/deployments",
		Summary: "Record a deployment that was made outside GitLab CI", View: deploymentView, Next: list{"environment.deployment_list"}, Effects: routine},
	{ID: "environment.deployment_delete", Tool: "gitlab_deployment_delete", Route: "DELETE /projects/{project_id}/deployments/{deployment_id}",
		Summary: "Delete the record of an old deployment"},
	{ID: "environment.deployment_get", Tool: "gitlab_deployment_get", Route: "GET /projects/{project_id}/deployments/{deployment_id}",
		Summary: "Show one deployment with its commit, job and approvals", View: deploymentView, Next: list{"environment.deployment_merge_requests"}},
	{ID: "environment.deployment_list", Tool: "gitlab_deployment_list", Route: "GET /projects/{project_id}/deployments",
		Summary: "List deployment history, newest first: what was deployed to which environment, when and by whom", View: deploymentView, Next: list{"environment.deployment_get"},
		Params: params{newestFirst}, Run: ci.Deployments},
	{ID: "environment.deployment_merge_requests", Tool: "gitlab_list_deployment_merge_requests", Route: "GET /projects/{project_id}/deployments/{deployment_id}/merge_requests",
		Summary: "List the merge requests that shipped with a deployment", View: mergeRequestView,
		Params: mergeRequestFilters},
	{ID: "environment.deployment_update", Tool: "gitlab_deployment_update", Route: "PUT /projects/{project_id}/deployments/{deployment_id}",
		Summary: "Set the status of a deployment, such as success or failed", View: deploymentView, Effects: routine,
		ForbiddenHint: "GitLab also says so for a deployment that a CI job made, whose status follows the job."},
	{ID: "environment.freeze_create", Tool: "gitlab_create_freeze_period", Route: "POST /projects/{project_id}/freeze_periods",
		Summary: "Add a deploy freeze, a recurring period without deployments", Next: list{"environment.freeze_list"}, Effects: routine},
	{ID: "environment.freeze_delete", Tool: "gitlab_delete_freeze_period", Route: "DELETE /projects/{project_id}/freeze_periods/{freeze_period_id}",
		Summary: "Remove a deploy freeze period"},
	{ID: "environment.freeze_get", Tool: "gitlab_get_freeze_period", Route: "GET /projects/{project_id}/freeze_periods/{freeze_period_id}",
		Summary: "Show when one deploy freeze starts and ends"},
	{ID: "environment.freeze_list", Tool: "gitlab_list_freeze_periods", Route: "GET /projects/{project_id}/freeze_periods",
		Summary: "List the deploy freeze periods of a project"},
	{ID: "environment.freeze_update", Tool: "gitlab_update_freeze_period", Route: "PUT /projects/{project_id}/freeze_periods/{freeze_period_id}",
		Summary: "Change the start, end or time zone of a deploy freeze",
		Effects: effects{overwrites("the times of a deploy freeze, which can lift it")}},
	{ID: "environment.get", Tool: "gitlab_environment_get", Route: "GET /projects/{project_id}/environments/{environment_id}",
		Summary: "Show one environment with its URL and what is deployed there now", View: environmentView, Next: list{"environment.deployment_list"},
		Params: ci.EnvironmentParams, AnyOf: ci.EnvironmentChoice, Run: ci.OnEnvironment, MayUse: list{ci.EnvironmentsRoute}},
	{ID: "environment.list", Tool: "gitlab_environment_list", Route: "GET /projects/{project_id}/environments",
		Summary: "List the environments of a project, such as production, staging and review apps", View: environmentView,
		Next: list{"environment.get", "environment.deployment_list"}},
	{ID: "environment.protected_get", Tool: "gitlab_protected_environment_get", Tier: premium, Route: "GET /projects/{project_id}/protected_environments/{environment}",
		Summary: "Show who may deploy to and approve one protected environment of a project", View: wholeView},
	{ID: "environment.protected_list", Tool: "gitlab_protected_environment_list", Tier: premium, Route: "GET /projects/{project_id}/protected_environments",
		Summary: "List the protected environments of a project", View: wholeView},
	{ID: "environment.protected_protect", Tool: "gitlab_protected_environment_protect", Tier: premium, Route: "POST /projects/{project_id}/protected_environments",
		Summary: "Protect a project's environment: restrict who may deploy and require approvals", View: wholeView, Next: list{"environment.protected_list"},
		Effects: effects{
			grants("a group the right to deploy or approve, whatever its role").If("group_id"),
			grants("a user the right to deploy or approve, whatever their role").If("user_id"),
		}},
	{ID: "environment.protected_unprotect", Tool: "gitlab_protected_environment_unprotect", Tier: premium, Route: "DELETE /projects/{project_id}/protected_environments/{environment}",
		Summary: "Remove the protection from a project's environment"},
	{ID: "environment.protected_update", Tool: "gitlab_protected_environment_update", Tier: premium, Route: "PUT /projects/{project_id}/protected_environments/{environment}",
		Summary: "Change the deployers or approval rules of a project's protected environment", View: wholeView,
		Effects: effects{overwrites("who may deploy to the environment, or who must approve")}},
	{ID: "environment.stop", Tool: "gitlab_environment_stop", Route: "POST /projects/{project_id}/environments/{environment_id}/stop",
		Summary: "Stop an environment or tear down a review app, running its stop job", View: environmentView, Next: list{"environment.get"},
		Params: ci.EnvironmentParams, AnyOf: ci.EnvironmentChoice, Run: ci.OnEnvironment, MayUse: list{ci.EnvironmentsRoute},
		Effects: effects{deletes("what is deployed in the environment, by running its stop job")}},
	{ID: "environment.update", Tool: "gitlab_environment_update", Route: "PUT /projects/{project_id}/environments/{environment_id}",
		Summary: "Change the URL, tier or description of an environment", View: environmentView,
		Params: ci.EnvironmentParams, AnyOf: ci.EnvironmentChoice, Run: ci.OnEnvironment, MayUse: list{ci.EnvironmentsRoute}, Effects: routine},
	{ID: "environment.stop_stale", Tool: "gitlab_environment_stop_stale", Route: "POST /projects/{project_id}/environments/stop_stale",
		Summary: "Stop every unprotected environment that has not been deployed to since a date", Next: list{"environment.list"},
		Effects: effects{deletes("what is deployed in every unprotected environment that has been idle since that date")}},
	{ID: "environment.delete_review_apps", Tool: "gitlab_environment_delete_review_apps", Route: "DELETE /projects/{project_id}/environments/review_apps",
		Summary: "Delete old stopped review app environments in bulk. Only previews them unless dry_run is false", View: reviewAppCleanupView,
		Next: list{"environment.list"}},
}

var (
	environmentView = &action.View{
		List: "id name state tier external_url auto_stop_at",
		Detail: "description last_deployment.id last_deployment.status last_deployment.ref last_deployment.sha last_deployment.created_at " +
			"last_deployment.user.username last_deployment.deployable.commit.title last_deployment.deployable.pipeline.id cluster_agent.name kubernetes_namespace flux_resource_path auto_stop_setting",
	}
	deploymentView = &action.View{
		List:   "id iid status environment.name ref sha user.username created_at updated_at",
		Detail: "deployable.finished_at deployable.id deployable.name deployable.pipeline.id pending_approval_count? approvals.user.username approvals.status approvals.comment",
	}
	reviewAppCleanupView = &action.View{List: "scheduled_entries.id scheduled_entries.name unprocessable_entries.id unprocessable_entries.name"}
)
