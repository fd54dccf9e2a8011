package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var userAccountActions = []action.Action{
	{ID: "user.counts", Tool: "gitlab_user_counts", Route: "GET /user_counts",
		Summary: "Count my assigned issues, assigned merge requests, review requests and to-do items", View: wholeView},
	{ID: "user.preferences_get", Tool: "gitlab_user_preferences_get", Route: "GET /user/preferences",
		Summary: "Show my preferences for viewing diffs and for CI identity tokens", View: wholeView},
	{ID: "user.preferences_update", Tool: "gitlab_user_preferences_update", Route: "PUT /user/preferences",
		Summary: "Change my preferences, such as showing whitespace or one file at a time in diffs", View: wholeView,
		Effects: effects{exposes("my external identities to CI jobs").If("pass_user_identities_to_ci_jwt", "true")}},
	{ID: "user.revoke_gpg_key", Tool: "gitlab_user_revoke_gpg_key", Kind: destructive, Route: "POST /user/gpg_keys/{key_id}/revoke",
		Summary: "Revoke one of my GPG keys, so that the commits it signed become unverified"},
	{ID: "user.revoke_gpg_key_for_user", Tool: "gitlab_user_revoke_gpg_key_for_user", Kind: destructive, Route: "POST /users/{user_id}/gpg_keys/{key_id}/revoke",
		Summary: "Revoke another user's GPG key, so that the commits it signed become unverified (administrators only)"},
	{ID: "user.support_pin_create", Tool: "gitlab_user_support_pin_create", Route: "POST /user/support_pin",
		Summary: "Create a PIN that proves my identity to GitLab Support", View: wholeView, Reveals: "pin",
		Effects: effects{grants("whoever holds the PIN a way to pass as me with GitLab Support")}},
	{ID: "user.support_pin_revoke", Tool: "gitlab_user_support_pin_revoke", Kind: destructive, Route: "POST /users/{user_id}/support_pin/revoke",
		Summary: "Revoke a user's support PIN (administrators only)"},
}
