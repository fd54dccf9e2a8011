package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/organization"
)

// attributeOwner chooses among the routes of a custom attribute.
var attributeOwner = params{
	{Name: "resource_type", Type: action.String, Required: true, Local: true, Enum: list{"user", "group", "project"}, Doc: "What carries the attribute"},
	{Name: "resource_id", Type: action.String, Required: true, Local: true, Doc: "ID of that user, group or project, or its username or path"},
	{Name: "user_id", Hidden: true}, {Name: "group_id", Hidden: true}, {Name: "project_id", Hidden: true},
}

var adminActions = []action.Action{
	{ID: "admin.metadata_get", Tool: "gitlab_get_metadata", Route: "GET /metadata",
		Summary: "Show the GitLab version, revision and edition of the instance", View: wholeView},
	{ID: "admin.app_statistics_get", Tool: "gitlab_get_application_statistics", Route: "GET /application/statistics",
		Summary: "Count the users, projects, groups, issues and merge requests of the instance (administrators only)", View: wholeView},
	{ID: "admin.settings_get", Tool: "gitlab_get_settings", Route: "GET /application/settings",
		Summary: "Show the instance's application settings, such as sign-up rules and rate limits (administrators only)", View: wholeView,
		Next: list{"admin.settings_update"}},
	{ID: "admin.settings_update", Tool: "gitlab_update_settings", Route: "PUT /application/settings",
		Summary: "Change application settings of the instance, such as sign-up rules or rate limits (administrators only)", View: wholeView,
		Params: params{{Name: "settings", Type: action.Object, Wire: ".", Required: true, Doc: `The settings to change, named as in admin.settings_get, such as {"signup_enabled": false}`}},
		Bare:   true, Run: organization.UpdateSettings, Next: list{"admin.settings_get"}},
	{ID: "admin.appearance_get", Tool: "gitlab_get_appearance", Route: "GET /application/appearance",
		Summary: "Show the instance's branding: title, logos, header and footer messages (administrators only)", View: wholeView},
	{ID: "admin.appearance_update", Tool: "gitlab_update_appearance", Route: "PUT /application/appearance",
		Summary: "Change the instance's branding: sign-in page text, header and footer messages (administrators only)", View: wholeView},
	{ID: "admin.plan_limits_get", Tool: "gitlab_get_plan_limits", Route: "GET /application/plan_limits",
		Summary: "Show the limits of a plan, such as package file sizes and CI quotas (administrators only)", View: wholeView},
	{ID: "admin.plan_limits_change", Tool: "gitlab_change_plan_limits", Route: "PUT /application/plan_limits",
		Summary: "Change the limits of a plan, such as package file sizes and CI quotas (administrators only)", View: wholeView},
	{ID: "admin.db_migration_mark", Tool: "gitlab_mark_migration", Kind: destructive, Route: "POST /admin/migrations/{version}/mark",
		Summary: "Mark a pending database migration as done without running it (administrators only)"},
	{ID: "admin.token_identify", Tool: "gitlab_admin_token_identify", Kind: read, Route: "POST /admin/token",
		Summary: "Find out whose a leaked token is and what kind it is, given the token itself (administrators only)", View: foundTokenView},
	{ID: "admin.organization_create", Tool: "gitlab_admin_organization_create", Route: "POST /organizations",
		Summary: "Create a GitLab organization, the experimental level above top-level groups"},

	{ID: "admin.license_get", Tool: "gitlab_get_license", Route: "GET /license",
		Summary: "Show the instance's license: plan, seats used and expiry date (administrators only)", View: licenseView},
	{ID: "admin.license_list", Tool: "gitlab_admin_license_list", Route: "GET /licenses",
		Summary: "List all licenses installed on the instance, past and future (administrators only)", View: licenseView},
	{ID: "admin.license_get_by_id", Tool: "gitlab_admin_license_get_by_id", Route: "GET /license/{id}",
		Summary: "Show one installed license by its ID (administrators only)", View: licenseView},
	{ID: "admin.license_usage_export", Tool: "gitlab_admin_license_usage_export", Route: "GET /license/usage_export",
		Summary: "Download the daily billable user counts of the license as CSV (administrators only)", Download: true},
	{ID: "admin.license_refresh_users", Tool: "gitlab_admin_license_refresh_users", Route: "PUT /license/{id}/refresh_billable_users",
		Summary: "Recount the billable users of a license (administrators only)", Next: list{"admin.license_get"}},
	{ID: "admin.license_add", Tool: "gitlab_add_license", Route: "POST /license",
		Summary: "Install a license key on the instance (administrators only)", View: licenseView, Next: list{"admin.license_get"}},
	{ID: "admin.license_delete", Tool: "gitlab_delete_license", Route: "DELETE /license/{id}",
		Summary: "Remove a license from the instance (administrators only)"},

	{ID: "admin.broadcast_message_list", Tool: "gitlab_list_broadcast_messages", Route: "GET /broadcast_messages",
		Summary: "List the broadcast messages (announcement banners) of the instance", View: broadcastView},
	{ID: "admin.broadcast_message_get", Tool: "gitlab_get_broadcast_message", Route: "GET /broadcast_messages/{id}",
		Summary: "Show one broadcast message with its schedule and audience", View: broadcastView},
	{ID: "admin.broadcast_message_create", Tool: "gitlab_create_broadcast_message", Route: "POST /broadcast_messages",
		Summary: "Announce something, such as maintenance, to all users in a banner or notification (administrators only)", View: broadcastView,
		Next: list{"admin.broadcast_message_list"}},
	{ID: "admin.broadcast_message_update", Tool: "gitlab_update_broadcast_message", Route: "PUT /broadcast_messages/{id}",
		Summary: "Change the text, schedule or audience of a broadcast message (administrators only)", View: broadcastView},
	{ID: "admin.broadcast_message_delete", Tool: "gitlab_delete_broadcast_message", Route: "DELETE /broadcast_messages/{id}",
		Summary: "Take down a broadcast message (administrators only)"},

	{ID: "admin.application_list", Tool: "gitlab_list_applications", Route: "GET /applications",
		Summary: "List the OAuth applications registered for the whole instance (administrators only)"},
	{ID: "admin.application_create", Tool: "gitlab_create_application", Route: "POST /applications",
		Summary: "Register an instance-wide OAuth application and get its client ID and secret (administrators only)", View: wholeView, Reveals: "secret",
		Next: list{"admin.application_list"}},
	{ID: "admin.application_renew_secret", Tool: "gitlab_renew_application_secret", Route: "POST /applications/{id}/renew-secret",
		Summary: "Replace the client secret of an OAuth application (administrators only)", View: wholeView, Reveals: "secret"},
	{ID: "admin.application_delete", Tool: "gitlab_delete_application", Route: "DELETE /applications/{id}",
		Summary: "Delete an instance-wide OAuth application (administrators only)"},

	{ID: "admin.feature_list", Tool: "gitlab_list_features", Route: "GET /features",
		Summary: "List the development feature flags of GitLab itself that are set on the instance (administrators only)", View: instanceFeatureView},
	{ID: "admin.feature_list_definitions", Tool: "gitlab_list_feature_definitions", Route: "GET /features/definitions",
		Summary: "List all development feature flags that this GitLab version defines (administrators only)"},
	{ID: "admin.feature_set", Tool: "gitlab_set_feature_flag", Route: "POST /features/{name}",
		Summary: "Turn one of GitLab's own development feature flags on or off, for all or for some (administrators only)", View: instanceFeatureView,
		Params: params{{Name: "value", Type: action.String, Doc: "true, false or a percentage"}}, Next: list{"admin.feature_list"}},
	{ID: "admin.feature_delete", Tool: "gitlab_delete_feature_flag", Route: "DELETE /features/{name}",
		Summary: "Reset one of GitLab's own development feature flags to its default (administrators only)"},

	{ID: "admin.system_hook_list", Tool: "gitlab_list_system_hooks", Route: "GET /hooks",
		Summary: "List the system hooks that receive events from the whole instance (administrators only)", View: hookView},
	{ID: "admin.system_hook_get", Tool: "gitlab_get_system_hook", Route: "GET /hooks/{id}",
		Summary: "Show one system hook (administrators only)", View: hookView},
	{ID: "admin.system_hook_add", Tool: "gitlab_add_system_hook", Route: "POST /hooks",
		Summary: "Add a system hook that calls a URL on events across the instance (administrators only)", View: hookView,
		Next: list{"admin.system_hook_list", "admin.system_hook_test"}},
	{ID: "admin.system_hook_edit", Tool: "gitlab_edit_system_hook", Route: "PUT /hooks/{id}",
		Summary: "Change the URL, secret token or events of a system hook (administrators only)", View: hookView},
	{ID: "admin.system_hook_delete", Tool: "gitlab_delete_system_hook", Route: "DELETE /hooks/{id}",
		Summary: "Delete a system hook (administrators only)"},

	{ID: "admin.system_hook_test", Tool: "gitlab_test_system_hook", Route: "POST /hooks/{id}",
		Summary: "Send a test event to a system hook (administrators only)"},
	{ID: "admin.system_hook_set_custom_header", Tool: "gitlab_system_hook_set_custom_header", Route: "PUT /hooks/{id}/custom_headers/{key}",
		Summary: "Set a custom HTTP header that a system hook sends (administrators only)"},
	{ID: "admin.system_hook_delete_custom_header", Tool: "gitlab_system_hook_delete_custom_header", Route: "DELETE /hooks/{id}/custom_headers/{key}",
		Summary: "Remove a custom HTTP header from a system hook (administrators only)"},
	{ID: "admin.system_hook_set_url_variable", Tool: "gitlab_set_system_hook_url_variable", Route: "PUT /hooks/{id}/url_variables/{key}",
		Summary: "Set a variable that hides a secret part of a system hook's URL (administrators only)"},
	{ID: "admin.system_hook_delete_url_variable", Tool: "gitlab_delete_system_hook_url_variable", Route: "DELETE /hooks/{id}/url_variables/{key}",
		Summary: "Remove a URL variable from a system hook (administrators only)"},

	{ID: "admin.custom_attr_list", Tool: "gitlab_list_custom_attributes", Route: "GET /users/{user_id}/custom_attributes",
		Summary: "List the custom attributes (key-value metadata) of a user, group or project (administrators only)",
		Or:      list{"GET /groups/{group_id}/custom_attributes", "GET /projects/{project_id}/custom_attributes"},
		Params:  attributeOwner, Run: organization.CustomAttribute},
	{ID: "admin.custom_attr_get", Tool: "gitlab_get_custom_attribute", Route: "GET /users/{user_id}/custom_attributes/{key}",
		Summary: "Show one custom attribute of a user, group or project (administrators only)",
		Or:      list{"GET /groups/{group_id}/custom_attributes/{key}", "GET /projects/{project_id}/custom_attributes/{key}"},
		Params:  attributeOwner, Run: organization.CustomAttribute},
	{ID: "admin.custom_attr_set", Tool: "gitlab_set_custom_attribute", Route: "PUT /users/{user_id}/custom_attributes/{key}",
		Summary: "Set a custom attribute on a user, group or project (administrators only)",
		Or:      list{"PUT /groups/{group_id}/custom_attributes/{key}", "PUT /projects/{project_id}/custom_attributes/{key}"},
		Params:  attributeOwner, Run: organization.CustomAttribute},
	{ID: "admin.custom_attr_delete", Tool: "gitlab_delete_custom_attribute", Route: "DELETE /users/{user_id}/custom_attributes/{key}",
		Summary: "Delete a custom attribute from a user, group or project (administrators only)",
		Or:      list{"DELETE /groups/{group_id}/custom_attributes/{key}", "DELETE /projects/{project_id}/custom_attributes/{key}"},
		Params:  attributeOwner, Run: organization.CustomAttribute},

	{ID: "admin.topic_list", Tool: "gitlab_list_topics", Route: "GET /topics",
		Summary: "List or search the topics that projects are tagged with, most used first", View: topicView},
	{ID: "admin.topic_get", Tool: "gitlab_get_topic", Route: "GET /topics/{topic_id}",
		Summary: "Show a project topic with its description and project count", View: topicView},
	{ID: "admin.topic_create", Tool: "gitlab_create_topic", Route: "POST /topics",
		Summary: "Create a project topic (administrators only)", View: topicView,
		Params: params{{Name: "title", Optional: true, Doc: "The title shown for the topic. The same as name when absent"}}, Run: organization.CreateTopic,
		Next: list{"admin.topic_list"}},
	{ID: "admin.topic_update", Tool: "gitlab_update_topic", Route: "PUT /topics/{topic_id}",
		Summary: "Change the name, title or description of a project topic (administrators only)", View: topicView},
	{ID: "admin.topic_merge", Tool: "gitlab_admin_topic_merge", Kind: destructive, Route: "POST /topics/merge",
		Summary: "Merge one project topic into another and delete the first (administrators only)", View: topicView, Next: list{"admin.topic_list"}},
	{ID: "admin.topic_delete", Tool: "gitlab_delete_topic", Route: "DELETE /topics/{topic_id}",
		Summary: "Delete a project topic and take it off all projects (administrators only)"},

	{ID: "admin.sidekiq_queue_metrics", Tool: "gitlab_get_sidekiq_queue_metrics", Route: "GET /sidekiq/queue_metrics",
		Summary: "Show the backlog and latency of each Sidekiq background job queue (administrators only)", View: wholeView},
	{ID: "admin.sidekiq_process_metrics", Tool: "gitlab_get_sidekiq_process_metrics", Route: "GET /sidekiq/process_metrics",
		Summary: "Show the running Sidekiq worker processes and how busy they are (administrators only)", View: wholeView},
	{ID: "admin.sidekiq_job_stats", Tool: "gitlab_get_sidekiq_job_stats", Route: "GET /sidekiq/job_stats",
		Summary: "Count the processed, failed and waiting Sidekiq background jobs (administrators only)", View: wholeView},
	{ID: "admin.sidekiq_compound_metrics", Tool: "gitlab_get_sidekiq_compound_metrics", Route: "GET /sidekiq/compound_metrics",
		Summary: "Show Sidekiq queues, processes and job counts together (administrators only)", View: wholeView},
	{ID: "admin.usage_data_service_ping", Tool: "gitlab_get_service_ping", Route: "GET /usage_data/service_ping",
		Summary: "Show the latest Service Ping usage report of the instance (administrators only)", View: wholeView},
	{ID: "admin.usage_data_non_sql_metrics", Tool: "gitlab_get_non_sql_metrics", Route: "GET /usage_data/non_sql_metrics",
		Summary: "Show the Service Ping metrics that do not come from SQL (administrators only)", View: wholeView},
	{ID: "admin.usage_data_queries", Tool: "gitlab_get_usage_queries", Route: "GET /usage_data/queries",
		Summary: "Show the SQL queries behind the Service Ping metrics (administrators only)", View: wholeView},
	{ID: "admin.usage_data_metric_definitions", Tool: "gitlab_get_metric_definitions", Route: "GET /usage_data/metric_definitions",
		Summary: "Download the definitions of all Service Ping metrics as YAML", Download: true},
	{ID: "admin.usage_data_track_event", Tool: "gitlab_track_event", Route: "POST /usage_data/track_event",
		Summary: "Record one internal usage event for GitLab's own analytics"},
	{ID: "admin.usage_data_track_events", Tool: "gitlab_track_events", Route: "POST /usage_data/track_events",
		Summary: "Record a batch of internal usage events for GitLab's own analytics"},
}

var (
	hookView = &action.View{
		List: "id name url alert_status disabled_until push_events? tag_push_events? merge_requests_events? issues_events? note_events? pipeline_events? job_events? " +
			"confidential_issues_events? confidential_note_events? deployment_events? releases_events? wiki_page_events? milestone_events? feature_flag_events? " +
			"emoji_events? resource_access_token_events? vulnerability_events? member_events? project_events? subgroup_events? repository_update_events?",
		Detail: "description push_events_branch_filter branch_filter_strategy enable_ssl_verification custom_webhook_template url_variables.key custom_headers.key created_at",
	}
	licenseView = &action.View{
		List:   "id plan starts_at expires_at expired user_limit active_users overage?",
		Detail: "licensee maximum_user_count historical_max add_ons",
	}
	broadcastView       = &action.View{List: "id message broadcast_type active starts_at ends_at", Detail: "target_path target_access_levels dismissable theme"}
	instanceFeatureView = &action.View{List: "name state gates"}
	topicView           = &action.View{List: "id name title total_projects_count", Detail: "description avatar_url"}
	// foundTokenView is a token of any kind, looked up by its value.
	foundTokenView = &action.View{List: "id name description username user_id scopes active revoked expired? expires_at last_used_at"}
)
