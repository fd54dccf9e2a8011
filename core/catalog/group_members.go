package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/organization"
)

var groupMembersActions = []action.Action{
	{ID: "group.members", Tool: "gitlab_group_members_list", Route: "GET /groups/{group_id}/members/all",
		Summary: "List who belongs to a group and with which role, including members inherited from parent groups", View: memberView,
		Next: list{"group.group_member_add", "group.group_member_edit"}},
	{ID: "group.members_direct", Tool: "gitlab_group_members_direct", Route: "GET /groups/{group_id}/members",
		Summary: "List only the direct members of a group, without those inherited from parent groups", View: memberView},
	{ID: "group.group_member_get", Tool: "gitlab_group_member_get", Route: "GET /groups/{group_id}/members/{user_id}",
		Summary: "Show the role of a direct member of a group", View: memberView, Next: list{"group.group_member_get_inherited"}},
	{ID: "group.group_member_get_inherited", Tool: "gitlab_group_member_get_inherited", Route: "GET /groups/{group_id}/members/all/{user_id}",
		Summary: "Show a user's effective role in a group, counting access inherited from parent groups", View: memberView},
	{ID: "group.group_member_add", Tool: "gitlab_group_member_add", Route: "POST /groups/{group_id}/members",
		Summary: "Add a user to a group (team) as a member with a role", View: memberView, AnyOf: [][]string{{"user_id"}, {"username"}},
		Next:   list{"group.members"},
		Params: newMembers, Run: organization.AddMembers, FailsIf: organization.StatusError, Effects: addsMember},
	{ID: "group.group_member_edit", Tool: "gitlab_group_member_edit", Route: "PUT /groups/{group_id}/members/{user_id}",
		Summary: "Change the role or expiry date of a group member", View: memberView, Next: list{"group.group_member_get"}, Effects: changesMember,
		Run: organization.EditMember, MayUse: list{organization.GroupMemberRoute}},
	{ID: "group.group_member_remove", Tool: "gitlab_group_member_remove", Route: "DELETE /groups/{group_id}/members/{user_id}",
		Summary: "Remove a member from a group, and from its subgroups and projects", Next: list{"group.members"}},
	{ID: "group.members_pending", Tool: "gitlab_group_members_pending", Tier: premium, Route: "GET /groups/{group_id}/pending_members",
		Summary: "List the members of a top-level group who await approval or have not accepted their invitation", Next: list{"group.member_approve"}},
	{ID: "group.member_approve", Tool: "gitlab_group_member_approve", Tier: premium, Route: "PUT /groups/{group_id}/members/{member_id}/approve",
		Summary: "Approve a pending member whom the user cap of a top-level group holds back", Next: list{"group.members_pending"},
		Effects: effects{grants("the pending member their role, and a paid seat")}},
	{ID: "group.member_approve_all", Tool: "gitlab_group_member_approve_all", Tier: premium, Route: "POST /groups/{group_id}/members/approve_all",
		Summary: "Approve all pending members of a top-level group", Next: list{"group.members_pending"},
		Effects: effects{grants("every pending member their role, and a paid seat")}},
	{ID: "group.member_set_state", Tool: "gitlab_group_member_set_state", Tier: premium, Route: "PUT /groups/{group_id}/members/{user_id}/state",
		Summary: "Set a user's memberships throughout a group to active or awaiting",
		Effects: effects{grants("the user their roles throughout the group").If("state", "active"), revokes("the user's access throughout the group").If("state", "awaiting")}},
	{ID: "group.member_override", Tool: "gitlab_group_member_override", Tier: premium, Route: "POST /groups/{group_id}/members/{user_id}/override",
		Summary: "Let a member's role be set by hand although LDAP syncs the group", View: memberView, Next: list{"group.group_member_edit"},
		Effects: effects{revokes("LDAP's control over the member's role")}},
	{ID: "group.member_override_remove", Tool: "gitlab_group_member_override_remove", Tier: premium, Route: "DELETE /groups/{group_id}/members/{user_id}/override",
		Summary: "Hand a member's role back to LDAP sync"},

	{ID: "group.share_with_group", Tool: "gitlab_group_share_with_group", Route: "POST /groups/{group_id}/share",
		Summary: "Share a group with another group, whose members get access up to a role", View: groupView,
		Params: params{{Name: "shared_group_id", Wire: "group_id", Required: true, Doc: "The group whose members get access"}},
		Next:   list{"group.invited_groups"}, Effects: sharesWithGroup},
	{ID: "group.group_member_share", Tool: "gitlab_group_share", Route: "POST /groups/{group_id}/share",
		Summary: "Invite a whole group to be a member of a group, the same as group.share_with_group", View: groupView,
		Params: params{{Name: "share_group_id", Wire: "group_id", Required: true, Doc: "The group whose members get access"}},
		Next:   list{"group.invited_groups"}, Effects: sharesWithGroup},
	{ID: "group.unshare_from_group", Tool: "gitlab_group_unshare_from_group", Route: "DELETE /groups/{group_id}/share/{shared_group_id}",
		Summary: "Stop sharing a group with another group"},
	{ID: "group.group_member_unshare", Tool: "gitlab_group_unshare", Route: "DELETE /groups/{group_id}/share/{share_group_id}",
		Summary: "Remove an invited group from a group's members, the same as group.unshare_from_group"},
	{ID: "group.invited_groups", Tool: "gitlab_group_invited_list", Route: "GET /groups/{group_id}/invited_groups",
		Summary: "List the groups that were invited into a group and so have access to it", View: groupView},
	{ID: "group.shared_with", Tool: "gitlab_group_shared_with_list", Route: "GET /groups/{group_id}/groups/shared",
		Summary: "List the other groups that a group was invited to and so can access", View: groupView},

	{ID: "group.group_billable_members_list", Tool: "gitlab_list_billable_group_members", Tier: premium, Route: "GET /groups/{group_id}/billable_members",
		Summary: "List the members who take a paid seat in a top-level group, with their last activity", View: billableMemberView},
	{ID: "group.group_billable_member_memberships_list", Tool: "gitlab_list_billable_member_memberships", Tier: premium, Route: "GET /groups/{group_id}/billable_members/{user_id}/memberships",
		Summary: "List the groups and projects through which a billable member takes a seat", View: membershipView},
	{ID: "group.billable_member_indirect", Tool: "gitlab_group_billable_member_indirect", Tier: premium, Route: "GET /groups/{group_id}/billable_members/{user_id}/indirect",
		Summary: "List the access that a billable member has through invited groups", View: membershipView},
	{ID: "group.group_billable_member_remove", Tool: "gitlab_remove_billable_group_member", Tier: premium, Route: "DELETE /groups/{group_id}/billable_members/{user_id}",
		Summary: "Free a paid seat by removing a user from a top-level group and everything in it"},
	{ID: "group.list_provisioned_users", Tool: "gitlab_group_list_provisioned_users", Tier: premium, Route: "GET /groups/{group_id}/provisioned_users",
		Summary: "List the user accounts that a group created through SAML or SCIM", View: userView},

	{ID: "group.service_account_list", Tool: "gitlab_group_service_account_list", Route: "GET /groups/{group_id}/service_accounts",
		Summary: "List the service accounts (bot users) of a group", View: serviceAccountView},
	{ID: "group.service_account_get", Tool: "gitlab_group_service_account_get", Route: "GET /groups/{group_id}/service_accounts/{service_account_id}",
		Summary: "Show one service account of a group", View: serviceAccountView},
	{ID: "group.service_account_create", Tool: "gitlab_group_service_account_create", Route: "POST /groups/{group_id}/service_accounts",
		Summary: "Create a service account (bot user) in a group", View: serviceAccountView,
		Next: list{"group.service_account_list", "group.service_account_pat_create"}, Effects: routine},
	{ID: "group.service_account_update", Tool: "gitlab_group_service_account_update", Route: "PATCH /groups/{group_id}/service_accounts/{service_account_id}",
		Summary: "Change the name, username or email of a group's service account", View: serviceAccountView, Effects: routine},
	{ID: "group.service_account_delete", Tool: "gitlab_group_service_account_delete", Route: "DELETE /groups/{group_id}/service_accounts/{service_account_id}",
		Summary: "Delete a service account from a group"},

	{ID: "group.service_account_pat_list", Tool: "gitlab_group_service_account_pat_list", Route: "GET /groups/{group_id}/service_accounts/{service_account_id}/personal_access_tokens",
		Summary: "List the access tokens of a group's service account", View: tokenView},
	{ID: "group.service_account_pat_create", Tool: "gitlab_group_service_account_pat_create", Route: "POST /groups/{group_id}/service_accounts/{service_account_id}/personal_access_tokens",
		Summary: "Create an access token for a group's service account", View: tokenView, Reveals: "token", Next: list{"group.service_account_pat_list"},
		Effects: createsOthersToken},
	{ID: "group.service_account_pat_rotate", Tool: "gitlab_group_service_account_pat_rotate", Route: "POST /groups/{group_id}/service_accounts/{service_account_id}/personal_access_tokens/{token_id}/rotate",
		Summary: "Rotate an access token of a group's service account, revoking the old one", View: tokenView, Reveals: "token",
		Next: list{"group.service_account_pat_list"}, Effects: rotatesToken, Params: rotatedExpiry},
	{ID: "group.service_account_pat_revoke", Tool: "gitlab_group_service_account_pat_revoke", Route: "DELETE /groups/{group_id}/service_accounts/{service_account_id}/personal_access_tokens/{token_id}",
		Summary: "Revoke an access token of a group's service account"},
}

var newMembers = params{
	{Name: "user_id", Type: action.Array, Items: &action.Param{Type: action.Integer}, Doc: "The users to add, by ID or username"},
	{Name: "username", RefersTo: action.Username, Doc: "The username to add, or several between commas"},
}

var (
	memberView = &action.View{
		List:   "id username name state access_level member_role.name expires_at requested_at",
		Detail: "email two_factor_enabled membership_state created_at created_by.username web_url",
	}
	serviceAccountView = &action.View{List: "id username name email"}
	billableMemberView = &action.View{List: "id username name email state membership_type removable last_activity_on last_login_at"}
	membershipView     = &action.View{List: "id source_id source_full_name access_level.string_value created_at expires_at"}
)
