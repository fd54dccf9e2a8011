package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var packageVirtualRegistryActions = []action.Action{
	{ID: "package.virtual_maven_registry_list", Tool: "gitlab_virtual_maven_registry_list", Tier: premium, Route: "GET /groups/{group_id}/-/virtual_registries/packages/maven/registries",
		Summary: "List a group's Maven virtual registries, which proxy and cache upstream registries", View: virtualRegistryView},
	{ID: "package.virtual_maven_registry_get", Tool: "gitlab_virtual_maven_registry_get", Tier: premium, Route: "GET /virtual_registries/packages/maven/registries/{registry_id}",
		Summary: "Show a Maven virtual registry with the order of its upstreams", View: virtualRegistryView},
	{ID: "package.virtual_maven_registry_create", Tool: "gitlab_virtual_maven_registry_create", Tier: premium, Route: "POST /groups/{group_id}/-/virtual_registries/packages/maven/registries",
		Summary: "Create a Maven virtual registry in a top-level group", View: virtualRegistryView,
		Next: list{"package.virtual_maven_registry_list", "package.virtual_maven_upstream_create"}, Effects: routine},
	{ID: "package.virtual_maven_registry_update", Tool: "gitlab_virtual_maven_registry_update", Tier: premium, Route: "PATCH /virtual_registries/packages/maven/registries/{registry_id}",
		Summary: "Rename a Maven virtual registry or change its description", View: virtualRegistryView, Effects: routine},
	{ID: "package.virtual_maven_registry_delete", Tool: "gitlab_virtual_maven_registry_delete", Tier: premium, Route: "DELETE /virtual_registries/packages/maven/registries/{registry_id}",
		Summary: "Delete a Maven virtual registry and the upstreams that only it uses"},
	{ID: "package.virtual_maven_registry_purge", Tool: "gitlab_virtual_maven_registry_purge", Tier: premium, Route: "DELETE /virtual_registries/packages/maven/registries/{registry_id}/cache",
		Summary: "Purge the cache of a Maven virtual registry"},

	{ID: "package.virtual_maven_upstream_list", Tool: "gitlab_virtual_maven_upstream_list", Tier: premium, Route: "GET /groups/{group_id}/-/virtual_registries/packages/maven/upstreams",
		Summary: "List the Maven upstreams of a group, or of one virtual registry", View: upstreamView,
		Or: list{"GET /virtual_registries/packages/maven/registries/{registry_id}/upstreams"}, AnyOf: [][]string{{"group_id"}, {"registry_id"}}},
	{ID: "package.virtual_maven_upstream_get", Tool: "gitlab_virtual_maven_upstream_get", Tier: premium, Route: "GET /virtual_registries/packages/maven/upstreams/{upstream_id}",
		Summary: "Show the URL and cache settings of a Maven virtual registry's upstream", View: upstreamView},
	{ID: "package.virtual_maven_upstream_create", Tool: "gitlab_virtual_maven_upstream_create", Tier: premium, Route: "POST /virtual_registries/packages/maven/registries/{registry_id}/upstreams",
		Summary: "Add an upstream, such as Maven Central, to a Maven virtual registry", View: upstreamView, Next: list{"package.virtual_maven_upstream_list"},
		Effects: effects{sends("the group's requests for packages, and any credentials, to that URL")}},
	{ID: "package.virtual_maven_upstream_update", Tool: "gitlab_virtual_maven_upstream_update", Tier: premium, Route: "PATCH /virtual_registries/packages/maven/upstreams/{upstream_id}",
		Summary: "Change the URL, credentials or cache time of a Maven upstream", View: upstreamView,
		Effects: effects{sends("requests, and the upstream's credentials, to that URL").If("url")}},
	{ID: "package.virtual_maven_upstream_delete", Tool: "gitlab_virtual_maven_upstream_delete", Tier: premium, Route: "DELETE /virtual_registries/packages/maven/upstreams/{upstream_id}",
		Summary: "Delete a Maven upstream from every virtual registry that uses it"},
	{ID: "package.virtual_maven_upstream_test", Tool: "gitlab_virtual_maven_upstream_test", Tier: premium, Route: "POST /virtual_registries/packages/maven/upstreams/{upstream_id}/test",
		Summary: "Test the connection to a Maven upstream, saved or not yet saved", View: wholeView,
		Or: list{"POST /groups/{group_id}/-/virtual_registries/packages/maven/upstreams/test"}, AnyOf: [][]string{{"upstream_id"}, {"group_id", "url"}},
		Effects: effects{sends("requests, and the upstream's credentials, to that URL").If("url")}, FailsIf: upstreamError},
	{ID: "package.virtual_maven_upstream_attach", Tool: "gitlab_virtual_maven_upstream_attach", Tier: premium, Route: "POST /virtual_registries/packages/maven/registry_upstreams",
		Summary: "Use an existing Maven upstream in another virtual registry", Next: list{"package.virtual_maven_registry_get"}, Effects: routine},
	{ID: "package.virtual_maven_upstream_move", Tool: "gitlab_virtual_maven_upstream_move", Tier: premium, Route: "PATCH /virtual_registries/packages/maven/registry_upstreams/{registry_upstream_id}",
		Summary: "Change the position at which a Maven virtual registry tries an upstream", Effects: routine},
	{ID: "package.virtual_maven_upstream_detach", Tool: "gitlab_virtual_maven_upstream_detach", Tier: premium, Route: "DELETE /virtual_registries/packages/maven/registry_upstreams/{registry_upstream_id}",
		Summary: "Take an upstream out of one Maven virtual registry"},
	{ID: "package.virtual_maven_upstream_purge", Tool: "gitlab_virtual_maven_upstream_purge", Tier: premium, Route: "DELETE /virtual_registries/packages/maven/upstreams/{upstream_id}/cache",
		Summary: "Purge everything cached from a Maven upstream"},
	{ID: "package.virtual_maven_cache_list", Tool: "gitlab_virtual_maven_cache_list", Tier: premium, Route: "GET /virtual_registries/packages/maven/upstreams/{upstream_id}/cache_entries",
		Summary: "List the files cached from a Maven upstream", View: cacheEntryView},
	{ID: "package.virtual_maven_cache_delete", Tool: "gitlab_virtual_maven_cache_delete", Tier: premium, Route: "DELETE /virtual_registries/packages/maven/cache_entries/{cache_entry_id}",
		Summary: "Delete one cached file of a Maven upstream"},

	{ID: "package.virtual_container_registry_list", Tool: "gitlab_virtual_container_registry_list", Tier: premium, Route: "GET /groups/{group_id}/-/virtual_registries/container/registries",
		Summary: "List a group's container virtual registries, which proxy and cache upstream registries", View: virtualRegistryView},
	{ID: "package.virtual_container_registry_get", Tool: "gitlab_virtual_container_registry_get", Tier: premium, Route: "GET /virtual_registries/container/registries/{registry_id}",
		Summary: "Show a container virtual registry with the order of its upstreams", View: virtualRegistryView},
	{ID: "package.virtual_container_registry_create", Tool: "gitlab_virtual_container_registry_create", Tier: premium, Route: "POST /groups/{group_id}/-/virtual_registries/container/registries",
		Summary: "Create a container virtual registry in a top-level group", View: virtualRegistryView,
		Next: list{"package.virtual_container_registry_list", "package.virtual_container_upstream_create"}, Effects: routine},
	{ID: "package.virtual_container_registry_update", Tool: "gitlab_virtual_container_registry_update", Tier: premium, Route: "PATCH /virtual_registries/container/registries/{registry_id}",
		Summary: "Rename a container virtual registry or change its description", View: virtualRegistryView, Effects: routine},
	{ID: "package.virtual_container_registry_delete", Tool: "gitlab_virtual_container_registry_delete", Tier: premium, Route: "DELETE /virtual_registries/container/registries/{registry_id}",
		Summary: "Delete a container virtual registry and the upstreams that only it uses"},
	{ID: "package.virtual_container_registry_purge", Tool: "gitlab_virtual_container_registry_purge", Tier: premium, Route: "DELETE /virtual_registries/container/registries/{registry_id}/cache",
		Summary: "Purge the cache of a container virtual registry"},

	{ID: "package.virtual_container_upstream_list", Tool: "gitlab_virtual_container_upstream_list", Tier: premium, Route: "GET /groups/{group_id}/-/virtual_registries/container/upstreams",
		Summary: "List the container upstreams of a group, or of one virtual registry", View: upstreamView,
		Or: list{"GET /virtual_registries/container/registries/{registry_id}/upstreams"}, AnyOf: [][]string{{"group_id"}, {"registry_id"}}},
	{ID: "package.virtual_container_upstream_get", Tool: "gitlab_virtual_container_upstream_get", Tier: premium, Route: "GET /virtual_registries/container/upstreams/{upstream_id}",
		Summary: "Show the URL and cache settings of a container virtual registry's upstream", View: upstreamView},
	{ID: "package.virtual_container_upstream_create", Tool: "gitlab_virtual_container_upstream_create", Tier: premium, Route: "POST /virtual_registries/container/registries/{registry_id}/upstreams",
		Summary: "Add an upstream, such as Docker Hub, to a container virtual registry", View: upstreamView,
		Next:    list{"package.virtual_container_upstream_list"},
		Effects: effects{sends("the group's requests for packages, and any credentials, to that URL")}},
	{ID: "package.virtual_container_upstream_update", Tool: "gitlab_virtual_container_upstream_update", Tier: premium, Route: "PATCH /virtual_registries/container/upstreams/{upstream_id}",
		Summary: "Change the URL, credentials or cache time of a container upstream", View: upstreamView,
		Effects: effects{sends("requests, and the upstream's credentials, to that URL").If("url")}},
	{ID: "package.virtual_container_upstream_delete", Tool: "gitlab_virtual_container_upstream_delete", Tier: premium, Route: "DELETE /virtual_registries/container/upstreams/{upstream_id}",
		Summary: "Delete a container upstream from every virtual registry that uses it"},
	{ID: "package.virtual_container_upstream_test", Tool: "gitlab_virtual_container_upstream_test", Tier: premium, Route: "POST /virtual_registries/container/upstreams/{upstream_id}/test",
		Summary: "Test the connection to a container upstream, saved or not yet saved", View: wholeView,
		Or: list{"POST /groups/{group_id}/-/virtual_registries/container/upstreams/test"}, AnyOf: [][]string{{"upstream_id"}, {"group_id", "url"}},
		Effects: effects{sends("requests, and the upstream's credentials, to that URL").If("url")}, FailsIf: upstreamError},
	{ID: "package.virtual_container_upstream_attach", Tool: "gitlab_virtual_container_upstream_attach", Tier: premium, Route: "POST /virtual_registries/container/registry_upstreams",
		Summary: "Use an existing container upstream in another virtual registry", Next: list{"package.virtual_container_registry_get"}, Effects: routine},
	{ID: "package.virtual_container_upstream_move", Tool: "gitlab_virtual_container_upstream_move", Tier: premium, Route: "PATCH /virtual_registries/container/registry_upstreams/{registry_upstream_id}",
		Summary: "Change the position at which a container virtual registry tries an upstream", Effects: routine},
	{ID: "package.virtual_container_upstream_detach", Tool: "gitlab_virtual_container_upstream_detach", Tier: premium, Route: "DELETE /virtual_registries/container/registry_upstreams/{registry_upstream_id}",
		Summary: "Take an upstream out of one container virtual registry"},
	{ID: "package.virtual_container_upstream_purge", Tool: "gitlab_virtual_container_upstream_purge", Tier: premium, Route: "DELETE /virtual_registries/container/upstreams/{upstream_id}/cache",
		Summary: "Purge everything cached from a container upstream"},
	{ID: "package.virtual_container_cache_list", Tool: "gitlab_virtual_container_cache_list", Tier: premium, Route: "GET /virtual_registries/container/upstreams/{upstream_id}/cache_entries",
		Summary: "List the files cached from a container upstream", View: cacheEntryView},
	{ID: "package.virtual_container_cache_delete", Tool: "gitlab_virtual_container_cache_delete", Tier: premium, Route: "DELETE /virtual_registries/container/cache_entries/{cache_entry_id}",
		Summary: "Delete one cached file of a container upstream"},

	{ID: "package.virtual_cleanup_get", Tool: "gitlab_package_virtual_cleanup_get", Tier: premium, Route: "GET /groups/{group_id}/-/virtual_registries/cleanup/policy",
		Summary: "Show the policy that clears unused files from a group's virtual registry caches"},
	{ID: "package.virtual_cleanup_create", Tool: "gitlab_package_virtual_cleanup_create", Tier: premium, Route: "POST /groups/{group_id}/-/virtual_registries/cleanup/policy",
		Summary: "Schedule the clearing of unused files from a group's virtual registry caches", Next: list{"package.virtual_cleanup_get"},
		Effects: effects{deletes("unused cached files from now on").If("enabled", "true")}},
	{ID: "package.virtual_cleanup_update", Tool: "gitlab_package_virtual_cleanup_update", Tier: premium, Route: "PATCH /groups/{group_id}/-/virtual_registries/cleanup/policy",
		Summary: "Change the cadence or retention of a group's virtual registry cleanup policy",
		Effects: effects{deletes("unused cached files from now on").If("enabled", "true")}},
	{ID: "package.virtual_cleanup_delete", Tool: "gitlab_package_virtual_cleanup_delete", Tier: premium, Route: "DELETE /groups/{group_id}/-/virtual_registries/cleanup/policy",
		Summary: "Delete a group's virtual registry cleanup policy"},
}

// upstreamError finds the failed test that GitLab reports under status 200.
func upstreamError(answer action.JSON) string {
	if answer.Get("success") != "false" {
		return ""
	}
	return "the upstream could not be used. " + answer.Str("result")
}

var (
	virtualRegistryView = &action.View{List: "id name description group_id", Detail: "registry_upstreams updated_at"}
	upstreamView        = &action.View{
		List:   "id name url username cache_validity_hours registry_upstream.id registry_upstream.position",
		Detail: "description group_id metadata_cache_validity_hours registry_upstreams",
	}
	cacheEntryView = &action.View{List: "id relative_path size downloads_count downloaded_at upstream_checked_at"}
)
