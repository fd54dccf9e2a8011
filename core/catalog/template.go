package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/ci"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

var templateActions = []action.Action{
	{ID: "template.ci_yml_get", Tool: "gitlab_get_ci_yml_template", Route: "GET /templates/gitlab_ci_ymls/{key}",
		Summary: "Read one of GitLab's starter templates for .gitlab-ci.yml", View: templateView,
		Placeless: true},
	{ID: "template.ci_yml_list", Tool: "gitlab_list_ci_yml_templates", Route: "GET /templates/gitlab_ci_ymls",
		Summary: "List GitLab's starter templates for .gitlab-ci.yml", View: templateView, Next: list{"template.ci_yml_get"},
		Placeless: true},
	{ID: "template.dockerfile_get", Tool: "gitlab_get_dockerfile_template", Route: "GET /templates/dockerfiles/{key}",
		Summary: "Read one of GitLab's Dockerfile templates", View: templateView,
		Placeless: true},
	{ID: "template.dockerfile_list", Tool: "gitlab_list_dockerfile_templates", Route: "GET /templates/dockerfiles",
		Summary: "List GitLab's Dockerfile templates", View: templateView, Next: list{"template.dockerfile_get"},
		Placeless: true},
	{ID: "template.gitignore_get", Tool: "gitlab_get_gitignore_template", Route: "GET /templates/gitignores/{key}",
		Summary: "Read the .gitignore template for a language or tool", View: templateView,
		Placeless: true},
	{ID: "template.gitignore_list", Tool: "gitlab_list_gitignore_templates", Route: "GET /templates/gitignores",
		Summary: "List GitLab's .gitignore templates", View: templateView, Next: list{"template.gitignore_get"},
		Placeless: true},
	{ID: "template.license_get", Tool: "gitlab_get_license_template", Route: "GET /templates/licenses/{key}",
		Summary: "Read the text of an open source license, such as MIT, with your name filled in", View: templateView,
		Placeless: true},
	{ID: "template.license_list", Tool: "gitlab_list_license_templates", Route: "GET /templates/licenses",
		Summary: "List the open source license templates", View: templateView, Next: list{"template.license_get"},
		Placeless: true},
	{ID: "template.lint", Tool: "gitlab_ci_lint", Kind: read, Route: "POST /projects/{project_id}/ci/lint",
		Summary: "Validate CI YAML that you pass in: lint a .gitlab-ci.yml before committing it", View: lintView,
		Run: ci.Lint, MayUse: list{workflow.ProjectRoute}},
	{ID: "template.lint_project", Tool: "gitlab_ci_lint_project", Route: "GET /projects/{project_id}/ci/lint",
		Summary: "Validate the .gitlab-ci.yml that is committed in a project, with its includes", View: lintView,
		Params: ci.LintProjectParams, Run: ci.Lint, MayUse: list{workflow.ProjectRoute}},
	{ID: "template.project_template_get", Tool: "gitlab_get_project_template", Route: "GET /projects/{project_id}/templates/{template_type}/{key}",
		Summary: "Read an issue, merge request or file template that a project offers", View: templateView},
	{ID: "template.project_template_list", Tool: "gitlab_list_project_templates", Route: "GET /projects/{project_id}/templates/{template_type}",
		Summary: "List the issue, merge request or file templates that a project offers", View: templateView, Next: list{"template.project_template_get"}},
}

var (
	lintView     = &action.View{List: "valid errors warnings includes.type includes.location jobs.name jobs.stage jobs.when jobs.allow_failure?"}
	templateView = &action.View{List: "key name nickname", Detail: "description permissions conditions limitations content"}
)
