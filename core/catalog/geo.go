package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var geoActions = []action.Action{
	{ID: "geo.list", Tool: "gitlab_list_geo_sites", Tier: premium, Route: "GET /geo_sites",
		Summary: "List the primary and secondary Geo replication sites (administrators only)", View: geoSiteView, Next: list{"geo.list_status"}},
	{ID: "geo.get", Tool: "gitlab_get_geo_site", Tier: premium, Route: "GET /geo_sites/{id}",
		Summary: "Show the configuration of one Geo site (administrators only)", View: geoSiteView},
	{ID: "geo.create", Tool: "gitlab_create_geo_site", Tier: premium, Route: "POST /geo_sites",
		Summary: "Add a Geo site that replicates the instance (administrators only)", View: geoSiteView, Next: list{"geo.list"},
		Effects: effects{sends("a copy of all the instance's data to that site")}},
	{ID: "geo.edit", Tool: "gitlab_edit_geo_site", Tier: premium, Route: "PUT /geo_sites/{id}",
		Summary: "Enable or disable a Geo site, or change its URL, capacity or selective sync (administrators only)", View: geoSiteView, Effects: changesGeoSite},
	{ID: "geo.delete", Tool: "gitlab_delete_geo_site", Tier: premium, Route: "DELETE /geo_sites/{id}",
		Summary: "Remove a Geo site (administrators only)"},

	{ID: "geo.list_status", Tool: "gitlab_list_status_all_geo_sites", Tier: premium, Route: "GET /geo_sites/status",
		Summary: "Check the health and replication lag of all Geo sites (administrators only)", View: geoStatusView},
	{ID: "geo.get_status", Tool: "gitlab_get_status_geo_site", Tier: premium, Route: "GET /geo_sites/{id}/status",
		Summary: "Check the health, replication lag and sync failures of one Geo site (administrators only)", View: geoStatusView},
	{ID: "geo.repair", Tool: "gitlab_repair_geo_site", Tier: premium, Route: "POST /geo_sites/{id}/repair",
		Summary: "Repair the OAuth sign-in of a secondary Geo site (administrators only)", Effects: routine},
	{ID: "geo.record_list", Tool: "gitlab_geo_record_list", Tier: premium, Route: "GET /admin/data_management/{model_name}",
		Summary: "List the stored records of one kind, such as uploads, with their Geo checksum state (administrators only)", View: wholeView},
	{ID: "geo.record_get", Tool: "gitlab_geo_record_get", Tier: premium, Route: "GET /admin/data_management/{model_name}/{record_identifier}",
		Summary: "Show the Geo checksum state of one stored record (administrators only)", View: wholeView},
	{ID: "geo.record_checksum", Tool: "gitlab_geo_record_checksum", Tier: premium, Route: "PUT /admin/data_management/{model_name}/checksum",
		Summary: "Recalculate the Geo checksum of one stored record, or of all of a kind (administrators only)", View: wholeView,
		Or: list{"PUT /admin/data_management/{model_name}/{record_identifier}/checksum"}, Effects: routine},
}

var changesGeoSite = effects{
	sends("the instance's data to another address").If("*url"),
	sends("the instance's data to the site from now on").If("enabled", "true"),
	sends("the files in object storage to the site too").If("sync_object_storage", "true"),
	overwrites("which data the site holds").If("selective_sync_type"),
	overwrites("which data the site holds").If("selective_sync_shards"),
	overwrites("which data the site holds").If("*_ids"),
}

var (
	geoSiteView = &action.View{
		List: "id name url primary enabled current?",
		Detail: "internal_url selective_sync_type selective_sync_shards selective_sync_namespace_ids sync_object_storage minimum_reverification_interval " +
			"files_max_capacity repos_max_capacity verification_max_capacity container_repositories_max_capacity",
	}
	geoStatusView = &action.View{
		List: "geo_node_id healthy health health_status db_replication_lag_seconds version last_successful_status_check_timestamp",
		Detail: "missing_oauth_application? storage_shards_match projects_count project_repositories_synced_in_percentage project_repositories_failed_count " +
			"lfs_objects_synced_in_percentage lfs_objects_failed_count job_artifacts_synced_in_percentage job_artifacts_failed_count uploads_synced_in_percentage uploads_failed_count",
	}
)
