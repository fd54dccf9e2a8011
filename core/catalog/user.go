package catalog

import (
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/lookup"
)

var userActions = []action.Action{
	{ID: "user.activate", Tool: "gitlab_activate_user", Route: "POST /users/{user_id}/activate",
		Summary: "Reactivate a dormant user account that was deactivated (administrators)", Next: list{"user.get"}, Effects: restoresSignIn},
	{ID: "user.activities", Tool: "gitlab_get_user_activities", Route: "GET /user/activities",
		Summary: "List when each user was last active, to find dormant accounts (administrators)"},
	{ID: "user.add_email", Tool: "gitlab_add_email", Route: "POST /user/emails",
		Summary: "Add a secondary email address to my account", Next: list{"user.emails"}, Effects: addsEmail},
	{ID: "user.add_email_for_user", Tool: "gitlab_add_email_for_user", Route: "POST /users/{user_id}/emails",
		Summary: "Add a secondary email address to another user's account (administrators)", Next: list{"user.emails_for_user"}, Effects: addsEmail},
	{ID: "user.add_gpg_key", Tool: "gitlab_add_gpg_key", Route: "POST /user/gpg_keys",
		Summary: "Add a GPG public key to my account, to verify signed commits", View: gpgKeyView, Next: list{"user.gpg_keys"}, Effects: addsSigningKey},
	{ID: "user.add_gpg_key_for_user", Tool: "gitlab_add_gpg_key_for_user", Route: "POST /users/{user_id}/gpg_keys",
		Summary: "Add a GPG public key to another user's account (administrators)", View: gpgKeyView, Next: list{"user.gpg_keys_for_user"},
		Effects: addsSigningKey},
	{ID: "user.add_ssh_key", Tool: "gitlab_add_ssh_key", Route: "POST /user/keys",
		Summary: "Add an SSH public key to my account", View: sshKeyView, Next: list{"user.ssh_keys"},
		Effects: effects{grants("whoever holds the private key access to all my repositories")}},
	{ID: "user.add_ssh_key_for_user", Tool: "gitlab_add_ssh_key_for_user", Route: "POST /users/{user_id}/keys",
		Summary: "Add an SSH public key to another user's account (administrators)", View: sshKeyView, Next: list{"user.ssh_keys_for_user"},
		Effects: effects{grants("whoever holds the private key access to all that user's repositories")}},
	{ID: "user.approve", Tool: "gitlab_approve_user", Route: "POST /users/{user_id}/approve",
		Summary: "Approve a new user whose sign-up is pending (administrators)", Next: list{"user.get"}, Effects: restoresSignIn},
	{ID: "user.associations_count", Tool: "gitlab_get_user_associations_count", Route: "GET /users/{user_id}/associations_count",
		Summary: "Count the projects, groups, issues and merge requests of a user"},
	{ID: "user.avatar_get", Tool: "gitlab_get_avatar", Route: "GET /avatar",
		Summary: "Find the avatar picture URL for an email address", View: wholeView},
	{ID: "user.ban", Tool: "gitlab_ban_user", Kind: destructive, Route: "POST /users/{user_id}/ban",
		Summary: "Ban a user, which blocks them and hides what they wrote (administrators)", Next: list{"user.get"}},
	{ID: "user.block", Tool: "gitlab_block_user", Kind: destructive, Route: "POST /users/{user_id}/block",
		Summary: "Block a user from signing in and from repositories (administrators)", Next: list{"user.get"}},
	{ID: "user.contribution_events", Tool: "gitlab_list_user_contribution_events", Route: "GET /users/{user_id}/events",
		Summary: "Show what another user did recently: pushes, comments, issues and merge requests", View: eventView,
		Params: params{{Name: "user_id", RefersTo: action.Username}, eventAction, eventsAfter, eventsBefore}},
	{ID: "user.create", Tool: "gitlab_create_user", Route: "POST /users",
		Summary: "Create a user account (administrators)", View: userView, Next: list{"user.list"},
		AnyOf:   [][]string{{"reset_password"}, {"force_random_password"}, {"password"}},
		Effects: effects{grants("a new person an account on the instance"), grantsAdmin, grantsAuditor}},
	{ID: "user.create_current_user_pat", Tool: "gitlab_create_current_user_pat", Route: "POST /user/personal_access_tokens",
		Summary: "Create a personal access token for myself, with the few scopes that GitLab allows there", View: tokenView, Reveals: "token",
		Effects: createsToken},
	{ID: "user.create_impersonation_token", Tool: "gitlab_create_impersonation_token", Route: "POST /users/{user_id}/impersonation_tokens",
		Summary: "Create an impersonation token that acts as another user (administrators)", View: tokenView, Next: list{"user.list_impersonation_tokens"},
		Reveals: "token", Params: params{{Name: "scopes", Required: true}}, Effects: createsOthersToken},
	{ID: "user.create_personal_access_token", Tool: "gitlab_create_personal_access_token", Route: "POST /users/{user_id}/personal_access_tokens",
		Summary: "Create a personal access token for another user (administrators)", View: tokenView, Reveals: "token", Effects: createsOthersToken},
	{ID: "user.create_runner", Tool: "gitlab_create_user_runner", Route: "POST /user/runners",
		Summary: "Create a CI runner for a project, a group or the instance and get its authentication token", Reveals: "token",
		Effects: effects{grants("whoever holds the new token the right to run jobs, and so to read their code and secrets")}},
	{ID: "user.create_service_account", Tool: "gitlab_create_service_account", Route: "POST /service_accounts",
		Summary: "Create an instance-wide service account (bot user)", View: userView, Next: list{"user.list_service_accounts"}, Effects: routine},
	{ID: "user.current", Tool: "gitlab_user_current", Route: "GET /user",
		Summary: "Show who I am: the user that the token signs in as", View: userView, Next: list{"user.inbox"},
		Placeless: true},
	{ID: "user.current_user_status", Tool: "gitlab_current_user_status", Route: "GET /user/status",
		Summary: "Show my status message, emoji and availability", View: userStatusView},
	{ID: "user.deactivate", Tool: "gitlab_deactivate_user", Kind: destructive, Route: "POST /users/{user_id}/deactivate",
		Summary: "Deactivate a dormant user to free their seat (administrators)", Next: list{"user.get"}},
	{ID: "user.delete", Tool: "gitlab_delete_user", Route: "DELETE /users/{user_id}",
		Summary: "Delete a user account, optionally with everything they contributed (administrators)",
		Effects: effects{deletes("all that the user wrote, and the groups that only they own").If("hard_delete", "true")}},
	{ID: "user.delete_email", Tool: "gitlab_delete_email", Route: "DELETE /user/emails/{email_id}",
		Summary: "Remove a secondary email address from my account"},
	{ID: "user.delete_email_for_user", Tool: "gitlab_delete_email_for_user", Route: "DELETE /users/{user_id}/emails/{email_id}",
		Summary: "Remove a secondary email address from another user's account (administrators)"},
	{ID: "user.delete_gpg_key", Tool: "gitlab_delete_gpg_key", Route: "DELETE /user/gpg_keys/{key_id}",
		Summary: "Remove a GPG key from my account"},
	{ID: "user.delete_gpg_key_for_user", Tool: "gitlab_delete_gpg_key_for_user", Route: "DELETE /users/{user_id}/gpg_keys/{key_id}",
		Summary: "Remove a GPG key from another user's account (administrators)"},
	{ID: "user.delete_identity", Tool: "gitlab_delete_user_identity", Route: "DELETE /users/{user_id}/identities/{provider}",
		Summary: "Unlink a user's external sign-in identity, such as LDAP or SAML (administrators)"},
	{ID: "user.delete_ssh_key", Tool: "gitlab_delete_ssh_key", Route: "DELETE /user/keys/{key_id}",
		Summary: "Remove an SSH key from my account"},
	{ID: "user.delete_ssh_key_for_user", Tool: "gitlab_delete_ssh_key_for_user", Route: "DELETE /users/{user_id}/keys/{key_id}",
		Summary: "Remove an SSH key from another user's account (administrators)"},
	{ID: "user.disable_two_factor", Tool: "gitlab_disable_two_factor", Kind: destructive, Route: "PATCH /users/{user_id}/disable_two_factor",
		Summary: "Turn off two-factor authentication (2FA) for a locked-out user (administrators)"},
	{ID: "user.emails", Tool: "gitlab_list_emails", Route: "GET /user/emails",
		Summary: "List my email addresses"},
	{ID: "user.emails_for_user", Tool: "gitlab_list_emails_for_user", Route: "GET /users/{user_id}/emails",
		Summary: "List the email addresses of another user (administrators)"},
	{ID: "user.event_list_contributions", Tool: "gitlab_user_contribution_event_list", Route: "GET /events",
		Summary: "Show my recent activity: what I pushed, commented on, opened and merged", View: eventView, Params: params{eventAction, eventsAfter, eventsBefore}},
	{ID: "user.event_list_project", Tool: "gitlab_project_event_list", Route: "GET /projects/{project_id}/events",
		Summary: "Show the recent activity feed of a project: pushes, comments, issues and merges", View: eventView, Params: params{eventAction, eventsAfter, eventsBefore}},
	{ID: "user.get", Tool: "gitlab_get_user", Route: "GET /users/{user_id}",
		Summary: "Show the profile of one user by ID or username", View: userView, Next: list{"user.contribution_events"}},
	{ID: "user.get_email", Tool: "gitlab_get_email", Route: "GET /user/emails/{email_id}",
		Summary: "Show one of my email addresses and whether it is confirmed"},
	{ID: "user.get_gpg_key", Tool: "gitlab_get_gpg_key", Route: "GET /user/gpg_keys/{key_id}",
		Summary: "Show one of my GPG keys", View: gpgKeyView},
	{ID: "user.get_gpg_key_for_user", Tool: "gitlab_get_gpg_key_for_user", Route: "GET /users/{user_id}/gpg_keys/{key_id}",
		Summary: "Show one GPG key of another user", View: gpgKeyView},
	{ID: "user.get_impersonation_token", Tool: "gitlab_get_impersonation_token", Route: "GET /users/{user_id}/impersonation_tokens/{token_id}",
		Summary: "Show the scopes and expiry of one impersonation token (administrators)", View: tokenView},
	{ID: "user.get_ssh_key", Tool: "gitlab_get_ssh_key", Route: "GET /user/keys/{key_id}",
		Summary: "Show one of my SSH keys", View: sshKeyView},
	{ID: "user.get_ssh_key_for_user", Tool: "gitlab_get_ssh_key_for_user", Route: "GET /users/{user_id}/keys/{key_id}",
		Summary: "Show one SSH key of another user", View: sshKeyView},
	{ID: "user.get_status", Tool: "gitlab_get_user_status", Route: "GET /users/{user_id}/status",
		Summary: "Show another user's status message and whether they are busy", View: userStatusView,
		Params: params{{Name: "user_id", RefersTo: action.Username}}},
	{ID: "user.gpg_keys", Tool: "gitlab_list_gpg_keys", Route: "GET /user/gpg_keys",
		Summary: "List my GPG signing keys", View: gpgKeyView},
	{ID: "user.gpg_keys_for_user", Tool: "gitlab_list_gpg_keys_for_user", Route: "GET /users/{user_id}/gpg_keys",
		Summary: "List the GPG signing keys of another user", View: gpgKeyView},
	{ID: "user.key_get_by_fingerprint", Tool: "gitlab_get_key_by_fingerprint", Route: "GET /keys",
		Summary: "Find whose SSH key or deploy key has a given fingerprint (administrators)", View: sshKeyView},
	{ID: "user.key_get_with_user", Tool: "gitlab_get_key_with_user", Route: "GET /keys/{key_id}",
		Summary: "Find who owns an SSH key, by the key's ID (administrators)", View: sshKeyView},
	{ID: "user.list", Tool: "gitlab_list_users", Route: "GET /users",
		Summary: "List the users of the instance, or look one up by username, name or email", View: userView, Next: list{"user.get"},
		Run: lookup.Users},
	{ID: "user.list_impersonation_tokens", Tool: "gitlab_list_impersonation_tokens", Route: "GET /users/{user_id}/impersonation_tokens",
		Summary: "List the impersonation tokens of a user (administrators)", View: tokenView},
	{ID: "user.list_service_accounts", Tool: "gitlab_list_service_accounts", Route: "GET /service_accounts",
		Summary: "List the instance-wide service accounts (bot users)", View: userView},
	{ID: "user.me", Tool: "gitlab_user_current", AliasOf: "user.current",
		Summary: "Show my own account (whoami)"},
	{ID: "user.memberships", Tool: "gitlab_get_user_memberships", Route: "GET /users/{user_id}/memberships",
		Summary: "List the groups and projects that a user belongs to, with their role in each (administrators)"},
	{ID: "user.modify", Tool: "gitlab_modify_user", Route: "PUT /users/{user_id}",
		Summary: "Change a user's account: name, email, password, limits or administrator rights (administrators)", View: userView, Next: list{"user.get"},
		Effects: changesUser},
	{ID: "user.namespace_exists", Tool: "gitlab_namespace_exists", Route: "GET /namespaces/{id}/exists",
		Summary: "Check whether a group path or username is taken, and get free alternatives", View: wholeView,
		Params: params{{Name: "id", Type: action.String, Doc: "The path to check"}}},
	{ID: "user.namespace_get", Tool: "gitlab_namespace_get", Route: "GET /namespaces/{id}",
		Summary: "Show one namespace (group or personal) with its plan and seats", View: namespaceView,
		Params: params{{Name: "id", Type: action.String, Doc: "Namespace ID or full path"}}},
	{ID: "user.namespace_list", Tool: "gitlab_namespace_list", Route: "GET /namespaces",
		Summary: "List the namespaces (groups and personal) that I can use", View: namespaceView},
	{ID: "user.namespace_search", Tool: "gitlab_namespace_search", Route: "GET /namespaces",
		Summary: "Find a namespace by name or path, to get its ID", View: namespaceView, Params: params{{Name: "query", Wire: "search", Required: true}}},
	{ID: "user.notification_global_get", Tool: "gitlab_notification_global_get", Route: "GET /notification_settings",
		Summary: "Show my default email notification level and events", View: wholeView},
	{ID: "user.notification_global_update", Tool: "gitlab_notification_global_update", Route: "PUT /notification_settings",
		Summary: "Change my default email notification level, address or events", View: wholeView, Effects: routine},
	{ID: "user.notification_group_get", Tool: "gitlab_notification_group_get", Route: "GET /groups/{group_id}/notification_settings",
		Summary: "Show my notification level for one group", View: wholeView},
	{ID: "user.notification_group_update", Tool: "gitlab_notification_group_update", Route: "PUT /groups/{group_id}/notification_settings",
		Summary: "Watch or mute a group by changing my notification level for it", View: wholeView, Effects: routine},
	{ID: "user.notification_project_get", Tool: "gitlab_notification_project_get", Route: "GET /projects/{project_id}/notification_settings",
		Summary: "Show my notification level for one project", View: wholeView},
	{ID: "user.notification_project_update", Tool: "gitlab_notification_project_update", Route: "PUT /projects/{project_id}/notification_settings",
		Summary: "Watch or mute a project by changing my notification level for it", View: wholeView, Effects: routine},
	{ID: "user.reject", Tool: "gitlab_reject_user", Kind: destructive, Route: "POST /users/{user_id}/reject",
		Summary: "Reject a pending sign-up and delete that account (administrators)"},
	{ID: "user.revoke_impersonation_token", Tool: "gitlab_revoke_impersonation_token", Route: "DELETE /users/{user_id}/impersonation_tokens/{token_id}",
		Summary: "Revoke an impersonation token of a user (administrators)"},
	{ID: "user.set_status", Tool: "gitlab_set_user_status", Route: "PUT /user/status",
		Summary: "Set or clear my status message, emoji and busy indicator", View: userStatusView, Next: list{"user.current_user_status"},
		Effects: routine},
	{ID: "user.ssh_keys", Tool: "gitlab_list_ssh_keys", Route: "GET /user/keys",
		Summary: "List my SSH keys and when they expire", View: sshKeyView},
	{ID: "user.ssh_keys_for_user", Tool: "gitlab_list_ssh_keys_for_user", Route: "GET /users/{user_id}/keys",
		Summary: "List the SSH keys of another user", View: sshKeyView,
		Params: params{{Name: "user_id", RefersTo: action.Username}}},
	{ID: "user.todo_list", Tool: "gitlab_todo_list", Route: "GET /todos",
		Summary: "List my to-do items (todos): mentions, assignments, review requests and failed pipelines", View: todoView, Next: list{"user.todo_mark_done"}},
	{ID: "user.todo_mark_all_done", Tool: "gitlab_todo_mark_all_done", Route: "POST /todos/mark_as_done",
		Summary: "Clear my to-do list by marking every item as done", Next: list{"user.todo_list"},
		Effects: effects{clears("the whole to-do list, with items that were never shown")}},
	{ID: "user.todo_mark_done", Tool: "gitlab_todo_mark_done", Route: "POST /todos/{id}/mark_as_done",
		Summary: "Mark one to-do item as done", View: todoView, Next: list{"user.todo_list"},
		Params: params{{Name: "id", Doc: "ID of the to-do item, from user.todo_list"}}, Effects: routine},
	{ID: "user.unban", Tool: "gitlab_unban_user", Route: "POST /users/{user_id}/unban",
		Summary: "Lift the ban on a user (administrators)", Next: list{"user.get"}, Effects: restoresSignIn},
	{ID: "user.unblock", Tool: "gitlab_unblock_user", Route: "POST /users/{user_id}/unblock",
		Summary: "Unblock a user so that they can sign in again (administrators)", Next: list{"user.get"}, Effects: restoresSignIn,
		FailsIf: func(answer action.JSON) string {
			if answer == "false" {
				return "the user was not unblocked, and may not have been blocked"
			}
			return ""
		}},
	{ID: "user.update_service_account", Tool: "gitlab_update_instance_service_account", Route: "PATCH /service_accounts/{service_account_id}",
		Summary: "Change the name, username or email of an instance-wide service account", View: userView, Next: list{"user.list_service_accounts"},
		Effects: routine},
	{ID: "user.upload_avatar", Tool: "gitlab_upload_user_avatar", Route: "PUT /user/avatar",
		Summary: "Upload a new profile picture for my account", View: wholeView, Upload: "avatar", Effects: routine},
	{ID: "user.inbox", Tool: "gitlab_user_inbox", Run: lookup.Inbox, View: inboxView, Next: list{"mr_review.changes_get", "merge_request.readiness", "issue.get"},
		Summary: "Show what needs my attention today: reviews waiting for me, my merge requests, my assigned issues and my to-dos",
		Uses:    list{"user.current", "merge_request.list_global", "issue.list_all", "user.todo_list"},
		Params:  params{{Name: "per_page", Type: action.Integer, Default: "10", Doc: "Items in each section"}}},
}

var (
	// eventAction lists its values, since GitLab takes any other as no filter at all.
	eventAction = action.Param{Name: "action", Enum: strings.Fields("created updated closed reopened pushed commented merged joined left destroyed expired approved")}

	eventsAfter  = action.Param{Name: "after", Doc: "Only events from the day after this one on. For today's, give yesterday"}
	eventsBefore = action.Param{Name: "before", Doc: "Only events up to the day before this one"}
)

var (
	userView = &action.View{
		List: "id username name state bot? locked?",
		Detail: "email public_email job_title organization location pronouns local_time bio is_admin? external? two_factor_enabled " +
			"created_at last_activity_on web_url",
		Receipt: "id username name state email is_admin? external? web_url",
	}
	userStatusView = &action.View{List: "emoji message availability clear_status_at"}
	sshKeyView     = &action.View{List: "id title usage_type created_at expires_at last_used_at key", Detail: "user.id user.username user.name", Receipt: "id title usage_type expires_at"}
	gpgKeyView     = &action.View{List: "id created_at key", Receipt: "id created_at"}
	namespaceView  = &action.View{
		List:   "id name full_path kind parent_id plan",
		Detail: "trial? trial_ends_on billable_members_count members_count_with_descendants projects_count web_url",
	}
	todoView = &action.View{
		List:    "id action_name state target_type target.iid target.title body project.path_with_namespace group.full_path author.username created_at target_url",
		Receipt: "id action_name state target_type target.title target_url",
	}
	inboxView = &action.View{List: "username totals" +
		within("review_requests", "references.full title draft? author.username updated_at") +
		within("authored_merge_requests", "references.full title draft? detailed_merge_status reviewers.username updated_at") +
		within("assigned_merge_requests", "references.full title draft? author.username detailed_merge_status updated_at") +
		within("assigned_issues", "references.full title labels due_date updated_at") +
		within("todos", "id action_name target.title body author.username target_url")}
	// eventView is an entry of an activity feed.
	eventView = &action.View{List: "action_name target_type target_iid target_title project_id author_username created_at " +
		"push_data.ref_type push_data.ref push_data.commit_count? push_data.commit_title note.noteable_type note.noteable_iid note.body"}
)

// within puts the paths below one field.
func within(field, paths string) string { return strings.ReplaceAll(" "+paths, " ", " "+field+".") }
