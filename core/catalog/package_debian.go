package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var packageDebianActions = []action.Action{
	{ID: "package.debian_distribution_list", Tool: "gitlab_package_debian_distribution_list", Route: "GET /projects/{project_id}/debian_distributions",
		Summary: "List the Debian (apt) distributions of a project or group", Or: list{"GET /groups/{group_id}/-/debian_distributions"},
		AnyOf: [][]string{{"project_id"}, {"group_id"}}},
	{ID: "package.debian_distribution_get", Tool: "gitlab_package_debian_distribution_get", Route: "GET /projects/{project_id}/debian_distributions/{codename}",
		Summary: "Show the components and architectures of a Debian distribution", Or: list{"GET /groups/{group_id}/-/debian_distributions/{codename}"},
		AnyOf: [][]string{{"project_id"}, {"group_id"}}},
	{ID: "package.debian_distribution_key", Tool: "gitlab_package_debian_distribution_key", Route: "GET /projects/{project_id}/debian_distributions/{codename}/key.asc",
		Summary: "Get the public key that signs a Debian distribution", Download: true,
		Or: list{"GET /groups/{group_id}/-/debian_distributions/{codename}/key.asc"}, AnyOf: [][]string{{"project_id"}, {"group_id"}}},
	{ID: "package.debian_distribution_create", Tool: "gitlab_debian_distribution_create", Route: "POST /projects/{project_id}/debian_distributions",
		Summary: "Create a Debian (apt) distribution in a project or group", Or: list{"POST /groups/{group_id}/-/debian_distributions"},
		AnyOf: [][]string{{"project_id"}, {"group_id"}}, Next: list{"package.debian_distribution_list"}, Effects: routine},
	{ID: "package.debian_distribution_update", Tool: "gitlab_debian_distribution_update", Route: "PUT /projects/{project_id}/debian_distributions/{codename}",
		Summary: "Change the suite, components or architectures of a Debian distribution", Or: list{"PUT /groups/{group_id}/-/debian_distributions/{codename}"},
		AnyOf: [][]string{{"project_id"}, {"group_id"}}, Effects: routine},
	{ID: "package.debian_distribution_delete", Tool: "gitlab_debian_distribution_delete", Route: "DELETE /projects/{project_id}/debian_distributions/{codename}",
		Summary: "Delete a Debian distribution", Or: list{"DELETE /groups/{group_id}/-/debian_distributions/{codename}"},
		AnyOf: [][]string{{"project_id"}, {"group_id"}}},
}
