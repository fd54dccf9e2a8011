package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var auditEventActions = []action.Action{
	{ID: "audit_event.list_project", Tool: "gitlab_list_project_audit_events", Tier: premium, Route: "GET /projects/{project_id}/audit_events",
		Summary: "Read a project's audit log: who changed its settings, members or permissions, and when", View: auditEventView},
	{ID: "audit_event.get_project", Tool: "gitlab_get_project_audit_event", Tier: premium, Route: "GET /projects/{project_id}/audit_events/{event_id}",
		Summary: "Show one entry of a project's audit log in full", View: auditEventView},
	{ID: "audit_event.list_group", Tool: "gitlab_list_group_audit_events", Tier: premium, Route: "GET /groups/{group_id}/audit_events",
		Summary: "Read a group's audit log: who changed its settings, members or permissions, and when", View: auditEventView},
	{ID: "audit_event.get_group", Tool: "gitlab_get_group_audit_event", Tier: premium, Route: "GET /groups/{group_id}/audit_events/{event_id}",
		Summary: "Show one entry of a group's audit log in full", View: auditEventView},
	{ID: "audit_event.list_instance", Tool: "gitlab_list_instance_audit_events", Tier: premium, Route: "GET /audit_events",
		Summary: "Read the audit log of the whole instance, including sign-ins (administrators only)", View: auditEventView},
	{ID: "audit_event.get_instance", Tool: "gitlab_get_instance_audit_event", Tier: premium, Route: "GET /audit_events/{event_id}",
		Summary: "Show one entry of the instance's audit log in full (administrators only)", View: auditEventView},
}

var (
	auditEventView = &action.View{
		List: "id created_at event_name entity_type details.author_name details.entity_path details.target_details details.custom_message " +
			"details.add details.remove details.change details.from details.to details.as details.with",
		Detail: "author_id entity_id details",
	}
)
