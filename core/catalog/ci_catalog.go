package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var ciCatalogActions = []action.Action{
	{ID: "ci_catalog.get", Tool: "gitlab_get_catalog_resource", Route: "QUERY CatalogResource", Pick: "ciCatalogResource",
		Summary: "Show a CI/CD catalog project with its components, their inputs and include paths (field versions.readme has the README)", View: catalogResourceView,
		AnyOf: [][]string{{"full_path"}, {"id"}}},
	{ID: "ci_catalog.list", Tool: "gitlab_list_catalog_resources", Route: "QUERY CatalogResources", Pick: "ciCatalogResources",
		Summary: "Search or browse the CI/CD catalog for reusable pipeline components", View: catalogResourceView, Next: list{"ci_catalog.get"}},
}

var (
	catalogResourceView = &action.View{
		List:   "fullPath name description starCount last30DayUsageCount verificationLevel latestReleasedAt",
		Detail: "id topics webPath versions.name versions.releasedAt versions.components versions.componentsTruncated",
	}
)
