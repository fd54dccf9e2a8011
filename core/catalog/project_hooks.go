package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var (
	integrationSlug     = action.Param{Name: "slug", Type: action.String, Doc: "The integration's name in URLs, such as slack, jira, jenkins, discord, microsoft-teams or emails-on-push"}
	integrationSettings = params{integrationSlug,
		{Name: "config", Type: action.Object, Wire: ".", Doc: `The integration's settings under GitLab's names, such as {"webhook": "https://...", "push_events": true}`}}
)

var projectHooksActions = []action.Action{
	{ID: "project.hook_list", Tool: "gitlab_project_hook_list", Route: "GET /projects/{project_id}/hooks",
		Summary: "List the webhooks of a project, with their events and whether they are disabled", View: hookView},
	{ID: "project.hook_get", Tool: "gitlab_project_hook_get", Route: "GET /projects/{project_id}/hooks/{hook_id}",
		Summary: "Show one webhook of a project", View: hookView, Next: list{"project.hook_test"}},
	{ID: "project.hook_add", Tool: "gitlab_project_hook_add", Route: "POST /projects/{project_id}/hooks",
		Summary: "Add a webhook that calls a URL on a project's pushes, merge requests, pipelines or other events", View: hookView,
		Next: list{"project.hook_list", "project.hook_test"}, Effects: addsHook},
	{ID: "project.hook_edit", Tool: "gitlab_project_hook_edit", Route: "PUT /projects/{project_id}/hooks/{hook_id}",
		Summary: "Change the URL, secret token or events of a project webhook", View: hookView, Next: list{"project.hook_get"}, Effects: changesHook},
	{ID: "project.hook_delete", Tool: "gitlab_project_hook_delete", Route: "DELETE /projects/{project_id}/hooks/{hook_id}",
		Summary: "Delete a webhook from a project"},

	{ID: "project.hook_test", Tool: "gitlab_project_hook_test", Route: "POST /projects/{project_id}/hooks/{hook_id}/test/{event}",
		Summary: "Send a test event to a project webhook", Effects: routine},
	{ID: "project.hook_events", Tool: "gitlab_project_hook_events", Route: "GET /projects/{project_id}/hooks/{hook_id}/events",
		Summary: "List a project webhook's deliveries of the last week with their response codes, to see why it fails", View: hookEventView,
		Next: list{"project.hook_resend_event"}},
	{ID: "project.hook_resend_event", Tool: "gitlab_project_hook_resend_event", Route: "POST /projects/{project_id}/hooks/{hook_id}/events/{hook_event_id}/resend",
		Summary: "Redeliver a past event to a project webhook", Next: list{"project.hook_events"}, Effects: routine},
	{ID: "project.hook_set_custom_header", Tool: "gitlab_project_hook_set_custom_header", Route: "PUT /projects/{project_id}/hooks/{hook_id}/custom_headers/{key}",
		Summary: "Set a custom HTTP header that a project webhook sends", Effects: routine},
	{ID: "project.hook_delete_custom_header", Tool: "gitlab_project_hook_delete_custom_header", Route: "DELETE /projects/{project_id}/hooks/{hook_id}/custom_headers/{key}",
		Summary: "Remove a custom HTTP header from a project webhook"},
	{ID: "project.hook_set_url_variable", Tool: "gitlab_project_hook_set_url_variable", Route: "PUT /projects/{project_id}/hooks/{hook_id}/url_variables/{key}",
		Summary: "Set a variable that hides a secret part of a project webhook's URL", Effects: repointsHook},
	{ID: "project.hook_delete_url_variable", Tool: "gitlab_project_hook_delete_url_variable", Route: "DELETE /projects/{project_id}/hooks/{hook_id}/url_variables/{key}",
		Summary: "Remove a URL variable from a project webhook"},

	{ID: "project.integration_list", Tool: "gitlab_list_integrations", Route: "GET /projects/{project_id}/integrations",
		Summary: "List the active integrations of a project, such as Slack, Jira or Jenkins", View: integrationView, Next: list{"project.integration_get"}},
	{ID: "project.integration_get", Tool: "gitlab_get_integration", Route: "GET /projects/{project_id}/integrations/{slug}",
		Summary: "Show the settings of one integration of a project", View: integrationView, Params: params{integrationSlug}},
	{ID: "project.integration_set", Tool: "gitlab_set_integration", Route: "PUT /projects/{project_id}/integrations/{slug}",
		Summary: "Set up or change any integration of a project, such as Slack, Teams, Discord or Jenkins notifications", View: integrationView,
		Params: integrationSettings, Next: list{"project.integration_get"}, Effects: setsIntegration},
	{ID: "project.integration_set_jira", Tool: "gitlab_set_jira_integration", Route: "PUT /projects/{project_id}/integrations/jira",
		Summary: "Connect a project to Jira, or change its Jira settings", View: integrationView, Next: list{"project.integration_get"}, Effects: setsIntegration},
	{ID: "project.integration_delete", Tool: "gitlab_delete_integration", Route: "DELETE /projects/{project_id}/integrations/{slug}",
		Summary: "Turn off an integration of a project and erase its settings", Params: params{integrationSlug}},
	{ID: "project.integration_list_group", Tool: "gitlab_list_group_integrations", Route: "GET /groups/{group_id}/integrations",
		Summary: "List the active integrations of a group", View: integrationView},
	{ID: "project.integration_get_group", Tool: "gitlab_get_group_integration", Route: "GET /groups/{group_id}/integrations/{slug}",
		Summary: "Show the settings of one integration of a group", View: integrationView, Params: params{integrationSlug}},
	{ID: "project.integration_set_group", Tool: "gitlab_set_group_integration", Route: "PUT /groups/{group_id}/integrations/{slug}",
		Summary: "Set up or change any integration of a group, which its projects inherit", View: integrationView, Params: integrationSettings,
		Next: list{"project.integration_get_group"}, Effects: setsIntegration},
	{ID: "project.integration_delete_group", Tool: "gitlab_delete_group_integration", Route: "DELETE /groups/{group_id}/integrations/{slug}",
		Summary: "Turn off an integration of a group and erase its settings", Params: params{integrationSlug}},
	{ID: "project.integration_get_group_datadog", Tool: "gitlab_get_group_datadog_integration", Route: "GET /groups/{group_id}/integrations/{slug}",
		Summary: "Show the Datadog settings of a group", View: integrationView, Params: params{{Name: "slug", Hidden: true, Default: "datadog"}}},
	{ID: "project.integration_set_group_datadog", Tool: "gitlab_set_group_datadog_integration", Route: "PUT /groups/{group_id}/integrations/datadog",
		Summary: "Send a group's pipeline data to Datadog, or change its Datadog settings", View: integrationView,
		Next: list{"project.integration_get_group_datadog"}, Effects: setsIntegration},
	{ID: "project.integration_delete_group_datadog", Tool: "gitlab_delete_group_datadog_integration", Route: "DELETE /groups/{group_id}/integrations/{slug}",
		Summary: "Turn off the Datadog integration of a group", Params: params{{Name: "slug", Hidden: true, Default: "datadog"}}},
}

var (
	integrationView = &action.View{
		List: "slug title active inherited? updated_at",
		Detail: "properties commit_events? push_events? tag_push_events? merge_requests_events? issues_events? note_events? pipeline_events? job_events? " +
			"deployment_events? wiki_page_events? incident_events? alert_events? vulnerability_events?",
	}
)
