package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/organization"
)

var adminOperationsActions = []action.Action{
	{ID: "admin.cluster_agent_list", Tool: "gitlab_list_cluster_agents", Route: "GET /projects/{project_id}/cluster_agents",
		Summary: "List the Kubernetes agents registered in a project", View: clusterAgentView},
	{ID: "admin.cluster_agent_get", Tool: "gitlab_get_cluster_agent", Route: "GET /projects/{project_id}/cluster_agents/{agent_id}",
		Summary: "Show one Kubernetes agent of a project", View: clusterAgentView},
	{ID: "admin.cluster_agent_register", Tool: "gitlab_register_cluster_agent", Route: "POST /projects/{project_id}/cluster_agents",
		Summary: "Register a Kubernetes agent in a project, to connect a cluster", View: clusterAgentView,
		Next: list{"admin.cluster_agent_list", "admin.cluster_agent_token_create"}, Effects: routine},
	{ID: "admin.cluster_agent_delete", Tool: "gitlab_delete_cluster_agent", Route: "DELETE /projects/{project_id}/cluster_agents/{agent_id}",
		Summary: "Delete a Kubernetes agent from a project, disconnecting its cluster"},

	{ID: "admin.cluster_agent_token_list", Tool: "gitlab_list_cluster_agent_tokens", Route: "GET /projects/{project_id}/cluster_agents/{agent_id}/tokens",
		Summary: "List the active tokens of a Kubernetes agent", View: tokenView},
	{ID: "admin.cluster_agent_token_get", Tool: "gitlab_get_cluster_agent_token", Route: "GET /projects/{project_id}/cluster_agents/{agent_id}/tokens/{token_id}",
		Summary: "Show one token of a Kubernetes agent and when it was last used", View: tokenView},
	{ID: "admin.cluster_agent_token_create", Tool: "gitlab_create_cluster_agent_token", Route: "POST /projects/{project_id}/cluster_agents/{agent_id}/tokens",
		Summary: "Create the token with which a Kubernetes agent connects", View: tokenView, Reveals: "token", Next: list{"admin.cluster_agent_token_list"},
		Effects: createsToken},
	{ID: "admin.cluster_agent_token_revoke", Tool: "gitlab_revoke_cluster_agent_token", Route: "DELETE /projects/{project_id}/cluster_agents/{agent_id}/tokens/{token_id}",
		Summary: "Revoke a token of a Kubernetes agent"},

	{ID: "admin.cluster_agent_url_list", Tool: "gitlab_admin_cluster_agent_url_list", Tier: ultimate, Route: "GET /projects/{project_id}/cluster_agents/{agent_id}/url_configurations",
		Summary: "List the addresses at which GitLab calls a receptive Kubernetes agent", View: agentURLView},
	{ID: "admin.cluster_agent_url_get", Tool: "gitlab_admin_cluster_agent_url_get", Tier: ultimate, Route: "GET /projects/{project_id}/cluster_agents/{agent_id}/url_configurations/{url_configuration_id}",
		Summary: "Show one address of a receptive Kubernetes agent with its certificates", View: agentURLView},
	{ID: "admin.cluster_agent_url_create", Tool: "gitlab_admin_cluster_agent_url_create", Tier: ultimate, Route: "POST /projects/{project_id}/cluster_agents/{agent_id}/url_configurations",
		Summary: "Make a Kubernetes agent receptive by giving GitLab an address to call it at", View: agentURLView, Next: list{"admin.cluster_agent_url_list"},
		Effects: effects{sends("the agent's traffic to that URL")}},
	{ID: "admin.cluster_agent_url_delete", Tool: "gitlab_admin_cluster_agent_url_delete", Tier: ultimate, Route: "DELETE /projects/{project_id}/cluster_agents/{agent_id}/url_configurations/{url_configuration_id}",
		Summary: "Remove an address of a receptive Kubernetes agent"},

	{ID: "admin.terraform_state_lock", Tool: "gitlab_lock_terraform_state", Route: "POST /projects/{project_id}/terraform/state/{name}/lock",
		Summary: "Lock a Terraform or OpenTofu state so that nobody can apply changes", View: wholeView,
		Params: params{{Name: "ID", Optional: true, Doc: "An ID for the lock. Made up when absent"}, {Name: "Operation", Hidden: true}, {Name: "Info", Hidden: true},
			{Name: "Who", Hidden: true}, {Name: "Version", Hidden: true}, {Name: "Created", Hidden: true}, {Name: "Path", Hidden: true}},
		Run: organization.LockState, Next: list{"admin.terraform_state_get", "admin.terraform_state_unlock"}, Effects: routine},
	{ID: "admin.terraform_state_unlock", Tool: "gitlab_unlock_terraform_state", Route: "DELETE /projects/{project_id}/terraform/state/{name}/lock",
		Summary: "Force-unlock a stuck Terraform or OpenTofu state", Next: list{"admin.terraform_state_get"}},
	{ID: "admin.terraform_state_delete", Tool: "gitlab_delete_terraform_state", Route: "DELETE /projects/{project_id}/terraform/state/{name}",
		Summary: "Delete a Terraform or OpenTofu state with all its versions"},
	{ID: "admin.terraform_version_delete", Tool: "gitlab_delete_terraform_state_version", Route: "DELETE /projects/{project_id}/terraform/state/{name}/versions/{serial}",
		Summary: "Delete one version of a Terraform or OpenTofu state by its serial number"},
	{ID: "admin.terraform_protection_list", Tool: "gitlab_admin_terraform_protection_list", Route: "GET /projects/{project_id}/terraform/state_protection_rules",
		Summary: "List the rules for who may write to a project's Terraform states"},

	{ID: "admin.secure_file_list", Tool: "gitlab_list_secure_files", Route: "GET /projects/{project_id}/secure_files",
		Summary: "List a project's CI secure files, such as signing certificates and keystores"},
	{ID: "admin.secure_file_get", Tool: "gitlab_show_secure_file", Route: "GET /projects/{project_id}/secure_files/{file_id}",
		Summary: "Show the checksum, expiry and metadata of a secure file, never its content"},
	{ID: "admin.secure_file_create", Tool: "gitlab_create_secure_file", Route: "POST /projects/{project_id}/secure_files",
		Summary: "Upload a secure file, such as a certificate or keystore, for a project's CI jobs", Upload: "file", Next: list{"admin.secure_file_list"},
		Effects: routine},
	{ID: "admin.secure_file_delete", Tool: "gitlab_remove_secure_file", Route: "DELETE /projects/{project_id}/secure_files/{file_id}",
		Summary: "Delete a secure file from a project"},

	{ID: "admin.error_tracking_get_settings", Tool: "gitlab_get_error_tracking_settings", Route: "GET /projects/{project_id}/error_tracking/settings",
		Summary: "Show whether a project's error tracking is on and whether it uses Sentry or GitLab"},
	{ID: "admin.error_tracking_set_up", Tool: "gitlab_admin_error_tracking_set_up", Route: "PUT /projects/{project_id}/error_tracking/settings",
		Summary: "Set up error tracking in a project that has never had it", Next: list{"admin.error_tracking_get_settings"}, Effects: routine},
	{ID: "admin.error_tracking_update_settings", Tool: "gitlab_enable_disable_error_tracking", Route: "PATCH /projects/{project_id}/error_tracking/settings",
		Summary: "Turn a project's error tracking on or off, and choose between Sentry and GitLab", Params: params{{Name: "integrated", Required: true}},
		Effects: routine},
	{ID: "admin.error_tracking_list", Tool: "gitlab_list_error_tracking_client_keys", Route: "GET /projects/{project_id}/error_tracking/client_keys",
		Summary: "List the client keys (Sentry DSNs) of a project's error tracking"},
	{ID: "admin.error_tracking_create", Tool: "gitlab_create_error_tracking_client_key", Route: "POST /projects/{project_id}/error_tracking/client_keys",
		Summary: "Create a client key (Sentry DSN) for a project's error tracking", View: wholeView, Reveals: "sentry_dsn",
		Next:    list{"admin.error_tracking_list"},
		Effects: effects{grants("whoever holds the new key the right to report errors to the project")}},
	{ID: "admin.error_tracking_delete", Tool: "gitlab_delete_error_tracking_client_key", Route: "DELETE /projects/{project_id}/error_tracking/client_keys/{key_id}",
		Summary: "Delete a client key of a project's error tracking"},

	{ID: "admin.alert_metric_image_list", Tool: "gitlab_list_alert_metric_images", Route: "GET /projects/{project_id}/alert_management_alerts/{alert_iid}/metric_images",
		Summary: "List the metric charts attached to an alert"},
	{ID: "admin.alert_metric_image_upload", Tool: "gitlab_upload_alert_metric_image", Route: "POST /projects/{project_id}/alert_management_alerts/{alert_iid}/metric_images",
		Summary: "Attach an image of a metric chart to an alert", Upload: "file", Next: list{"admin.alert_metric_image_list"}, Effects: routine},
	{ID: "admin.alert_metric_image_update", Tool: "gitlab_update_alert_metric_image", Route: "PUT /projects/{project_id}/alert_management_alerts/{alert_iid}/metric_images/{image_id}",
		Summary: "Change the link or caption of an alert's metric image", Effects: routine},
	{ID: "admin.alert_metric_image_delete", Tool: "gitlab_delete_alert_metric_image", Route: "DELETE /projects/{project_id}/alert_management_alerts/{alert_iid}/metric_images/{image_id}",
		Summary: "Remove a metric image from an alert"},
	{ID: "admin.dependency_proxy_delete", Tool: "gitlab_purge_dependency_proxy", Route: "DELETE /groups/{group_id}/dependency_proxy/cache",
		Summary: "Purge the images cached by a group's dependency proxy"},
}

var (
	clusterAgentView = &action.View{List: "id name config_project.path_with_namespace is_receptive? created_at created_by_user_id"}
	agentURLView     = &action.View{List: "id agent_id url tls_host public_key", Detail: "client_cert ca_cert"}
)
