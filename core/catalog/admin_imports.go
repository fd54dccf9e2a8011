package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var adminImportsActions = []action.Action{
	{ID: "admin.bulk_import_start", Tool: "gitlab_start_bulk_import", Route: "POST /bulk_imports",
		Summary: "Migrate groups or projects from another GitLab instance by direct transfer",
		Params: params{{Name: "url", Wire: "configuration.url", Type: action.String, Required: true, Doc: "Address of the source GitLab instance"},
			{Name: "access_token", Wire: "configuration.access_token", Type: action.String, Required: true, Doc: "A token with the api scope on the source instance"},
			{Name: "configuration", Hidden: true, Optional: true}},
		Next:    list{"admin.bulk_import_list", "admin.bulk_import_entity_list"},
		Effects: effects{grants("access here to what it copies, by the visibility and members that come with it")}},
	{ID: "admin.bulk_import_list", Tool: "gitlab_list_bulk_imports", Route: "GET /bulk_imports",
		Summary: "List my direct transfer migrations from other GitLab instances"},
	{ID: "admin.bulk_import_get", Tool: "gitlab_get_bulk_import", Route: "GET /bulk_imports/{id}",
		Summary: "Check the status of one direct transfer migration", Next: list{"admin.bulk_import_entity_list"}},
	{ID: "admin.bulk_import_cancel", Tool: "gitlab_cancel_bulk_import", Route: "POST /bulk_imports/{id}/cancel",
		Summary: "Cancel a running direct transfer migration (administrators only)", Next: list{"admin.bulk_import_get"}, Effects: routine},
	{ID: "admin.bulk_import_entity_list", Tool: "gitlab_list_bulk_import_entities", Route: "GET /bulk_imports/entities",
		Summary: "List the groups and projects of one direct transfer migration, or of all, with their status", View: migratedEntityView,
		Or: list{"GET /bulk_imports/{bulk_import_id}/entities"}},
	{ID: "admin.bulk_import_entity_get", Tool: "gitlab_get_bulk_import_entity", Route: "GET /bulk_imports/{bulk_import_id}/entities/{entity_id}",
		Summary: "Show the progress of one group or project in a direct transfer migration", View: migratedEntityView,
		Next: list{"admin.bulk_import_entity_failures"}},
	{ID: "admin.bulk_import_entity_failures", Tool: "gitlab_list_bulk_import_entity_failures", Route: "GET /bulk_imports/{bulk_import_id}/entities/{entity_id}/failures",
		Summary: "List the records that failed to migrate for one group or project of a direct transfer"},

	{ID: "admin.offline_export_start", Tool: "gitlab_admin_offline_export_start", Route: "POST /offline_exports",
		Summary: "Export groups or projects to object storage, for an instance that cannot reach this one (offline transfer)",
		Next:    list{"admin.offline_export_list"},
		Effects: effects{sends("whole groups and projects to that bucket")}},
	{ID: "admin.offline_export_list", Tool: "gitlab_admin_offline_export_list", Route: "GET /offline_exports",
		Summary: "List my offline transfer exports"},
	{ID: "admin.offline_export_get", Tool: "gitlab_admin_offline_export_get", Route: "GET /offline_exports/{export_id}",
		Summary: "Check the status of one offline transfer export"},
	{ID: "admin.offline_import_start", Tool: "gitlab_admin_offline_import_start", Route: "POST /offline_imports",
		Summary: "Import groups or projects from an offline transfer export in object storage", Next: list{"admin.bulk_import_list"},
		Effects: effects{grants("access here to what it copies, by the visibility and members that come with it")}},

	{ID: "admin.import_github", Tool: "gitlab_import_from_github", Route: "POST /import/github",
		Summary: "Import a repository from GitHub with its issues and pull requests", Next: list{"project.import_status"}, Effects: importsFromHost},
	{ID: "admin.import_cancel_github", Tool: "gitlab_cancel_github_import", Route: "POST /import/github/cancel",
		Summary: "Cancel a running import from GitHub", Next: list{"project.import_status"}, Effects: routine},
	{ID: "admin.import_gists", Tool: "gitlab_import_github_gists", Route: "POST /import/github/gists",
		Summary: "Import my GitHub gists as personal snippets", Next: list{"snippet.list"}, Effects: importsFromHost},
	{ID: "admin.import_bitbucket", Tool: "gitlab_import_from_bitbucket_cloud", Route: "POST /import/bitbucket",
		Summary: "Import a repository from Bitbucket Cloud",
		AnyOf:   [][]string{{"bitbucket_username", "bitbucket_app_password"}, {"bitbucket_email", "bitbucket_api_token"}}, Next: list{"project.import_status"},
		Effects: importsFromHost},
	{ID: "admin.import_bitbucket_server", Tool: "gitlab_import_from_bitbucket_server", Route: "POST /import/bitbucket_server",
		Summary: "Import a repository from Bitbucket Server or Data Center", Next: list{"project.import_status"}, Effects: importsFromHost},
}

var (
	migratedEntityView = &action.View{
		List:   "id bulk_import_id entity_type status source_full_path destination_full_path has_failures? updated_at",
		Detail: "project_id namespace_id stats failures.relation failures.exception_message",
	}
)
