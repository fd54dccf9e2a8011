package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var memberRoleActions = []action.Action{
	{ID: "member_role.list_group", Tool: "gitlab_list_group_member_roles", Tier: ultimate, Route: "GET /groups/{group_id}/member_roles",
		Summary: "List the custom roles of a top-level group on GitLab.com, with their permissions", View: memberRoleView},
	{ID: "member_role.create_group", Tool: "gitlab_create_group_member_role", Tier: ultimate, Route: "POST /groups/{group_id}/member_roles",
		Summary: "Create a custom role in a top-level group on GitLab.com, from a base role and extra permissions", View: memberRoleView,
		Params: params{{Name: "name", Required: true}}, Next: list{"member_role.list_group"}, Effects: routine},
	{ID: "member_role.delete_group", Tool: "gitlab_delete_group_member_role", Tier: ultimate, Route: "DELETE /groups/{group_id}/member_roles/{member_role_id}",
		Summary: "Delete a custom role from a group"},
	{ID: "member_role.list_instance", Tool: "gitlab_list_instance_member_roles", Tier: ultimate, Route: "GET /member_roles",
		Summary: "List the custom roles of a self-managed instance, with their permissions (administrators only)", View: memberRoleView},
	{ID: "member_role.create_instance", Tool: "gitlab_create_instance_member_role", Tier: ultimate, Route: "POST /member_roles",
		Summary: "Create a custom role for a self-managed instance, from a base role and extra permissions (administrators only)", View: memberRoleView,
		Params: params{{Name: "name", Required: true}}, Next: list{"member_role.list_instance"}, Effects: routine},
	{ID: "member_role.delete_instance", Tool: "gitlab_delete_instance_member_role", Tier: ultimate, Route: "DELETE /member_roles/{member_role_id}",
		Summary: "Delete a custom role from the instance (administrators only)"},
	{ID: "member_role.list_admin", Tool: "gitlab_member_role_list_admin", Tier: ultimate, Route: "GET /admin_member_roles",
		Summary: "List the custom admin roles that open parts of the Admin area (administrators only)", View: memberRoleView},
	{ID: "member_role.create_admin", Tool: "gitlab_member_role_create_admin", Tier: ultimate, Route: "POST /admin_member_roles",
		Summary: "Create a custom admin role with read access to parts of the Admin area (administrators only)", View: memberRoleView, Next: list{"member_role.list_admin"},
		Effects: routine},
	{ID: "member_role.delete_admin", Tool: "gitlab_member_role_delete_admin", Tier: ultimate, Route: "DELETE /admin_member_roles/{member_role_id}",
		Summary: "Delete a custom admin role (administrators only)"},
}

var (
	// memberRoleView shows only the permissions that a custom role grants.
	memberRoleView = &action.View{List: "*?"}
)
