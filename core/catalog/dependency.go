package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var dependencyActions = []action.Action{
	{ID: "dependency.list", Tool: "gitlab_list_project_dependencies", Tier: ultimate, Route: "GET /projects/{project_id}/dependencies",
		Summary: "List the libraries that a project depends on, with versions, licenses and known vulnerabilities", View: projectDependencyView},
	{ID: "dependency.export_create", Tool: "gitlab_create_dependency_list_export", Tier: ultimate, Route: "POST /pipelines/{pipeline_id}/dependency_list_exports",
		Summary: "Start exporting the software bill of materials (CycloneDX SBOM) of a pipeline", Next: list{"dependency.export_get"}, Effects: routine},
	{ID: "dependency.export_create_list", Tool: "gitlab_dependency_export_create_list", Tier: ultimate, Route: "POST /projects/{project_id}/dependency_list_exports",
		Summary: "Start exporting the dependency list of a whole project or group", Or: list{"POST /groups/{group_id}/dependency_list_exports"},
		AnyOf: [][]string{{"project_id"}, {"group_id"}}, Next: list{"dependency.export_get"}, Effects: routine},
	{ID: "dependency.export_get", Tool: "gitlab_get_dependency_list_export", Tier: ultimate, Route: "GET /dependency_list_exports/{export_id}",
		Summary: "Check whether a dependency list or SBOM export is ready", Next: list{"dependency.export_download"}},
	{ID: "dependency.export_download", Tool: "gitlab_download_dependency_list_export", Tier: ultimate, Route: "GET /dependency_list_exports/{export_id}/download",
		Summary: "Download a finished dependency list or SBOM export", Download: true},
}

var (
	projectDependencyView = &action.View{List: "name version package_manager dependency_file_path licenses.name vulnerabilities.id vulnerabilities.name vulnerabilities.severity"}
)
