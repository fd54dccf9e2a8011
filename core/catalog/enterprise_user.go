package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var enterpriseUserActions = []action.Action{
	{ID: "enterprise_user.list", Tool: "gitlab_list_enterprise_users", Tier: premium, Route: "GET /groups/{group_id}/enterprise_users",
		Summary: "List the enterprise users whose accounts a top-level group manages, and who has two-factor authentication", View: enterpriseUserView},
	{ID: "enterprise_user.get", Tool: "gitlab_get_enterprise_user", Tier: premium, Route: "GET /groups/{group_id}/enterprise_users/{user_id}",
		Summary: "Show one enterprise user of a group", View: enterpriseUserView},
	{ID: "enterprise_user.update", Tool: "gitlab_update_enterprise_user", Tier: premium, Route: "PATCH /groups/{group_id}/enterprise_users/{user_id}",
		Summary: "Change the name or email of an enterprise user", View: enterpriseUserView, Next: list{"enterprise_user.get"},
		Effects: effects{overwrites("the address to which password resets go").If("email")}},
	{ID: "enterprise_user.disable_2fa", Tool: "gitlab_disable_2fa_enterprise_user", Tier: premium, Kind: destructive, Route: "PATCH /groups/{group_id}/enterprise_users/{user_id}/disable_two_factor",
		Summary: "Turn off two-factor authentication for an enterprise user who is locked out", Next: list{"enterprise_user.get"}},
	{ID: "enterprise_user.delete", Tool: "gitlab_delete_enterprise_user", Tier: premium, Route: "DELETE /groups/{group_id}/enterprise_users/{user_id}",
		Summary: "Delete the account of an enterprise user"},
}

var (
	enterpriseUserView = &action.View{List: "id username name email state two_factor_enabled last_activity_on", Detail: "created_at last_sign_in_at identities web_url"}
)
