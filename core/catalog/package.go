package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/publish"
)

// nestedPackageFile is a file in a folder of a generic package.
const nestedPackageFile = "/projects/{project_id}/packages/generic/{package_name}/{package_version}/{+path}/{file_name}"

// newestPackagesFirst reverses GitLab's default, which starts with the oldest.
var newestPackagesFirst = params{{Name: "sort", Default: "desc"}}

var packageActions = []action.Action{
	{ID: "package.delete", Tool: "gitlab_package_delete", Route: "DELETE /projects/{project_id}/packages/{package_id}",
		Summary: "Delete a package version with all its files from the package registry"},
	{ID: "package.download", Tool: "gitlab_package_download", Kind: write, Route: "GET /projects/{project_id}/packages/generic/{package_name}/{package_version}/{file_name}",
		Summary: "Download a file from a generic package", Download: true,
		Or: list{"GET " + nestedPackageFile}, Effects: routine},
	{ID: "package.file_delete", Tool: "gitlab_package_file_delete", Route: "DELETE /projects/{project_id}/packages/{package_id}/package_files/{package_file_id}",
		Summary: "Delete one file from a package"},
	{ID: "package.file_list", Tool: "gitlab_package_file_list", Route: "GET /projects/{project_id}/packages/{package_id}/package_files",
		Summary: "List the files of a package with their sizes and checksums", View: packageFileView, Next: list{"package.file_download"}},
	{ID: "package.get", Tool: "gitlab_package_get", Route: "GET /projects/{project_id}/packages/{package_id}",
		Summary: "Show one package with its other versions and the pipeline that built it", View: packageView, Next: list{"package.file_list"}},
	{ID: "package.group_list", Tool: "gitlab_list_group_packages", Route: "GET /groups/{group_id}/packages",
		Summary: "List the packages published in all projects of a group", View: packageView, Params: newestPackagesFirst},
	{ID: "package.list", Tool: "gitlab_package_list", Route: "GET /projects/{project_id}/packages",
		Summary: "List the packages in a project's package registry: npm, Maven, PyPI, generic and others", View: packageView, Next: list{"package.file_list"}, Params: newestPackagesFirst},
	{ID: "package.protection_rule_create", Tool: "gitlab_create_package_protection_rule", Route: "POST /projects/{project_id}/packages/protection/rules",
		Summary: "Protect packages by name pattern: restrict who may publish or delete them", Next: list{"package.protection_rule_list"},
		Effects: routine},
	{ID: "package.protection_rule_delete", Tool: "gitlab_delete_package_protection_rule", Route: "DELETE /projects/{project_id}/packages/protection/rules/{rule_id}",
		Summary: "Delete a package protection rule"},
	{ID: "package.protection_rule_list", Tool: "gitlab_list_package_protection_rules", Route: "GET /projects/{project_id}/packages/protection/rules",
		Summary: "List the rules that protect a project's packages"},
	{ID: "package.protection_rule_update", Tool: "gitlab_update_package_protection_rule", Route: "PATCH /projects/{project_id}/packages/protection/rules/{rule_id}",
		Summary: "Change the pattern or roles of a package protection rule",
		Effects: effects{overwrites("what the rule protects, or who may push and delete it")}},
	{ID: "package.publish", Tool: "gitlab_package_publish", Route: "PUT /projects/{project_id}/packages/generic/{package_name}/{package_version}/{file_name}",
		Summary: "Upload a file to the generic package registry", View: packageFileView, Next: list{"package.list"},
		Or: list{"PUT " + nestedPackageFile}, Upload: action.RawBody, Params: params{{Name: "select", Default: "package_file"}}, Effects: routine},
	{ID: "package.publish_and_link", Tool: "gitlab_package_publish_and_link", Route: "PUT /projects/{project_id}/packages/generic/{package_name}/{package_version}/{file_name}",
		Summary: "Upload a file to a generic package and attach it to a release as an asset", View: packageFileView, Next: list{"release.link_list"},
		Or: list{"PUT " + nestedPackageFile}, Upload: action.RawBody, Params: publish.AndLinkParams, Run: publish.AndLink, Uses: list{publish.ReleaseRoute, "package.publish", "release.link_create"},
		Effects: routine},
	{ID: "package.publish_directory", Tool: "gitlab_package_publish_directory", Kind: write,
		Summary: "Upload all files of a local folder to one generic package", View: packageFileView, Next: list{"package.list"},
		Params: publish.DirectoryParams, Run: publish.Directory, Uses: list{"package.publish"}, Effects: routine},
	{ID: "package.registry_delete", Tool: "gitlab_registry_delete_repository", Route: "DELETE /projects/{project_id}/registry/repositories/{repository_id}",
		Summary: "Delete a container image repository with all its tags"},
	{ID: "package.registry_get", Tool: "gitlab_registry_get_repository", Route: "GET /registry/repositories/{repository_id}",
		Summary: "Show one container image repository with its size and tag count", View: registryRepositoryView},
	{ID: "package.registry_list_group", Tool: "gitlab_registry_list_group", Route: "GET /groups/{group_id}/registry/repositories",
		Summary: "List the Docker images in the container registries of a group", View: registryRepositoryView},
	{ID: "package.registry_list_project", Tool: "gitlab_registry_list_project", Route: "GET /projects/{project_id}/registry/repositories",
		Summary: "List the Docker images in a project's container registry", View: registryRepositoryView, Next: list{"package.registry_tag_list"}},
	{ID: "package.registry_rule_create", Tool: "gitlab_registry_protection_create", Route: "POST /projects/{project_id}/registry/protection/repository/rules",
		Summary: "Protect container repositories by path pattern: restrict who may push or delete images", Next: list{"package.registry_rule_list"},
		Effects: routine},
	{ID: "package.registry_rule_delete", Tool: "gitlab_registry_protection_delete", Route: "DELETE /projects/{project_id}/registry/protection/repository/rules/{rule_id}",
		Summary: "Delete a container repository protection rule"},
	{ID: "package.registry_rule_list", Tool: "gitlab_registry_protection_list", Route: "GET /projects/{project_id}/registry/protection/repository/rules",
		Summary: "List the rules that protect a project's container repositories"},
	{ID: "package.registry_rule_update", Tool: "gitlab_registry_protection_update", Route: "PATCH /projects/{project_id}/registry/protection/repository/rules/{rule_id}",
		Summary: "Change the pattern or roles of a container repository protection rule",
		Effects: effects{overwrites("what the rule protects, or who may push and delete it")}},
	{ID: "package.registry_tag_delete", Tool: "gitlab_registry_delete_tag", Route: "DELETE /projects/{project_id}/registry/repositories/{repository_id}/tags/{tag_name}",
		Summary: "Delete one tag of a container image"},
	{ID: "package.registry_tag_delete_bulk", Tool: "gitlab_registry_delete_tags_bulk", Route: "DELETE /projects/{project_id}/registry/repositories/{repository_id}/tags",
		Summary: "Clean up old container image tags in bulk, by name pattern and age", Next: list{"package.registry_tag_list"},
		AnyOf: [][]string{{"name_regex_delete"}, {"name_regex"}}},
	{ID: "package.registry_tag_get", Tool: "gitlab_registry_get_tag", Route: "GET /projects/{project_id}/registry/repositories/{repository_id}/tags/{tag_name}",
		Summary: "Show the digest, size and date of one container image tag"},
	{ID: "package.registry_tag_list", Tool: "gitlab_registry_list_tags", Route: "GET /projects/{project_id}/registry/repositories/{repository_id}/tags",
		Summary: "List the tags of a Docker image in the container registry"},
	{ID: "package.registry_tag_rule_create", Tool: "gitlab_registry_tag_protection_create", Route: "POST /projects/{project_id}/registry/protection/tag/rules",
		Summary: "Protect container image tags by pattern: restrict who may push or delete them", Next: list{"package.registry_tag_rule_list"},
		Effects: routine},
	{ID: "package.registry_tag_rule_delete", Tool: "gitlab_registry_tag_protection_delete", Route: "DELETE /projects/{project_id}/registry/protection/tag/rules/{rule_id}",
		Summary: "Delete a container image tag protection rule"},
	{ID: "package.registry_tag_rule_list", Tool: "gitlab_registry_tag_protection_list", Route: "GET /projects/{project_id}/registry/protection/tag/rules",
		Summary: "List the rules that protect a project's container image tags"},
	{ID: "package.registry_tag_rule_update", Tool: "gitlab_registry_tag_protection_update", Route: "PATCH /projects/{project_id}/registry/protection/tag/rules/{rule_id}",
		Summary: "Change the pattern or roles of a container image tag protection rule",
		Effects: effects{overwrites("what the rule protects, or who may push and delete it")}},
	{ID: "package.pipelines", Tool: "gitlab_package_pipelines", Route: "GET /projects/{project_id}/packages/{package_id}/pipelines",
		Summary: "List the pipelines that built and published a package", View: pipelineView},
	{ID: "package.file_download", Tool: "gitlab_package_file_download", Route: "GET /projects/{project_id}/packages/{package_id}/package_files/{package_file_id}/download",
		Summary: "Download one file of a package of any format by its ID", Download: true},
}

var (
	packageView = &action.View{
		List:   "id name version package_type status project_path created_at",
		Detail: "last_downloaded_at tags pipeline.id pipeline.ref versions.id versions.version _links.web_path",
	}
	packageFileView        = &action.View{List: "id package_id file_name size file_sha256 created_at link.id link.name link.url"}
	registryRepositoryView = &action.View{List: "id path location project_id tags_count tags.name size status", Detail: "created_at cleanup_policy_started_at"}
)
