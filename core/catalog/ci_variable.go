package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/ci"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/restrict"
)

var ciVariableActions = []action.Action{
	{ID: "ci_variable.create", Tool: "gitlab_ci_variable_create", Route: "POST /projects/{project_id}/variables",
		Summary: "Add a CI/CD variable or secret to a project", View: ciVariableView, Next: list{"ci_variable.get"}, Effects: routine},
	{ID: "ci_variable.delete", Tool: "gitlab_ci_variable_delete", Route: "DELETE /projects/{project_id}/variables/{key}",
		Summary: "Delete a CI/CD variable from a project",
		Params:  ci.ScopeParams, Run: ci.Scoped("ci_variable.list"), MayUse: list{"ci_variable.list"}},
	{ID: "ci_variable.get", Tool: "gitlab_ci_variable_get", Route: "GET /projects/{project_id}/variables/{key}",
		Summary: "Show one CI/CD variable of a project by its key", View: ciVariableView,
		Params: ci.ScopeParams, Run: ci.Scoped("ci_variable.list"), MayUse: list{"ci_variable.list"}},
	{ID: "ci_variable.group_create", Tool: "gitlab_group_variable_create", Route: "POST /groups/{group_id}/variables",
		Summary: "Add a CI/CD variable or secret that all projects of a group inherit", View: ciVariableView, Next: list{"ci_variable.group_get"},
		Run: restrict.CreateVariable, MayUse: restrict.VariableSteps, Effects: routine},
	{ID: "ci_variable.group_delete", Tool: "gitlab_group_variable_delete", Route: "DELETE /groups/{group_id}/variables/{key}",
		Summary: "Delete a CI/CD variable from a group",
		Params:  ci.ScopeParams, Run: ci.Scoped("ci_variable.group_list"), MayUse: list{"ci_variable.group_list"}},
	{ID: "ci_variable.group_get", Tool: "gitlab_group_variable_get", Route: "GET /groups/{group_id}/variables/{key}",
		Summary: "Show one CI/CD variable of a group by its key", View: ciVariableView,
		Params: ci.ScopeParams, Run: ci.Scoped("ci_variable.group_list"), MayUse: list{"ci_variable.group_list"}},
	{ID: "ci_variable.group_list", Tool: "gitlab_group_variable_list", Route: "GET /groups/{group_id}/variables",
		Summary: "List the CI/CD variables of a group", View: ciVariableView},
	{ID: "ci_variable.group_update", Tool: "gitlab_group_variable_update", Route: "PUT /groups/{group_id}/variables/{key}",
		Summary: "Change the value, flags or environment scope of a group's CI/CD variable", View: ciVariableView, Next: list{"ci_variable.group_get"},
		Params: ci.RescopeParams, Run: restrict.UpdateVariable(ci.Scoped("ci_variable.group_list")), MayUse: append(list{"ci_variable.group_list"}, restrict.VariableSteps...),
		Effects: effects{unprotects, unmasks, rescopes}},
	{ID: "ci_variable.instance_create", Tool: "gitlab_instance_variable_create", Route: "POST /admin/ci/variables",
		Summary: "Add a global CI/CD variable for the whole instance, as an administrator", View: ciVariableView, Next: list{"ci_variable.instance_get"},
		Effects: effects{exposes("the value to the jobs of every project on the instance")}},
	{ID: "ci_variable.instance_delete", Tool: "gitlab_instance_variable_delete", Route: "DELETE /admin/ci/variables/{key}",
		Summary: "Delete an instance-wide CI/CD variable, as an administrator"},
	{ID: "ci_variable.instance_get", Tool: "gitlab_instance_variable_get", Route: "GET /admin/ci/variables/{key}",
		Summary: "Show one instance-wide CI/CD variable, as an administrator", View: ciVariableView},
	{ID: "ci_variable.instance_list", Tool: "gitlab_instance_variable_list", Route: "GET /admin/ci/variables",
		Summary: "List the instance-wide CI/CD variables, as an administrator", View: ciVariableView},
	{ID: "ci_variable.instance_update", Tool: "gitlab_instance_variable_update", Route: "PUT /admin/ci/variables/{key}",
		Summary: "Change an instance-wide CI/CD variable, as an administrator", View: ciVariableView,
		Effects: effects{unprotects, unmasks}},
	{ID: "ci_variable.list", Tool: "gitlab_ci_variable_list", Route: "GET /projects/{project_id}/variables",
		Summary: "List the CI/CD variables and secrets of a project, its environment variables for pipelines", View: ciVariableView, Next: list{"ci_variable.update", "ci_variable.create"}},
	{ID: "ci_variable.update", Tool: "gitlab_ci_variable_update", Route: "PUT /projects/{project_id}/variables/{key}",
		Summary: "Change the value, flags or environment scope of a project's CI/CD variable", View: ciVariableView, Next: list{"ci_variable.get"},
		Params: ci.RescopeParams, Run: ci.Scoped("ci_variable.list"), MayUse: list{"ci_variable.list"},
		Effects: effects{unprotects, unmasks, rescopes}},
}

var (
	unprotects = exposes("the value to pipelines on every branch, unless it is unprotected already").If("protected", "false")
	unmasks    = exposes("the value in job logs, unless it is unmasked already").If("masked", "false")
	rescopes   = exposes("the value to the jobs of other environments").If("new_environment_scope")
)

var (
	ciVariableView = &action.View{List: "key value variable_type environment_scope protected masked hidden? raw description"}
)
