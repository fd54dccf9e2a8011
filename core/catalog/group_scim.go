package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var groupSCIMActions = []action.Action{
	{ID: "group_scim.list", Tool: "gitlab_list_group_scim_identities", Tier: premium, Route: "GET /groups/{group_id}/scim/identities",
		Summary: "List the SCIM identities that link a group's users to its identity provider"},
	{ID: "group_scim.get", Tool: "gitlab_get_group_scim_identity", Tier: premium, Route: "GET /groups/{group_id}/scim/{uid}",
		Summary: "Show one SCIM identity of a group by its external UID"},
	{ID: "group_scim.update", Tool: "gitlab_update_group_scim_identity", Tier: premium, Route: "PATCH /groups/{group_id}/scim/{uid}",
		Summary: "Change the external UID of a user's SCIM identity in a group", Next: list{"group_scim.list"}, Effects: relinksIdentity},
	{ID: "group_scim.delete", Tool: "gitlab_delete_group_scim_identity", Tier: premium, Route: "DELETE /groups/{group_id}/scim/{uid}",
		Summary: "Delete a user's SCIM identity from a group"},
}
