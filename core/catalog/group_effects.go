package catalog

import "slices"

var (
	linksLDAP    = grants("a role to everyone in that LDAP group, now and later").If("ldap_cn")
	createsGroup = effects{createsVisible, linksLDAP, allowsForcePush}
	changesGroup = slices.Concat(groupAccess, groupSafeguards, weakensMergeChecks)

	groupAccess = effects{
		widensVisibility, changesAddress, linksLDAP,
		opensFeature.If("wiki_access_level", "enabled"),
		overwrites("the role of the LDAP group's users").If("ldap_access"),
		overwrites("the networks from which the group can be reached").If("ip_restriction_ranges"),
		overwrites("the email domains that members may have").If("allowed_email_domains_list"),
		overwrites("the protocols by which repositories can be reached").If("enabled_git_access_protocol"),
		overwrites("who may create projects or subgroups").If("*_creation_level"),
		overwrites("the extra sign-in that the group asks for").If("step_up_auth_required_oauth_provider"),
		overwrites("how long members may go without two-factor authentication").If("two_factor_grace_period"),
		revokes("the need for two-factor authentication").If("require_two_factor_authentication", "false"),
		revokes("access from members who do not set up two-factor authentication in time").If("require_two_factor_authentication", "true"),
		revokes("the need for service accounts' tokens to expire").If("service_access_tokens_expiration_enforced", "false"),
		grants("projects the right to add members of their own").If("membership_lock", "false"),
		grants("projects the right to be shared with other groups").If("share_with_group_lock", "false"),
		grants("the right to share with groups outside this one").If("prevent_sharing_groups_outside_hierarchy", "false"),
		grants("the right to fork projects out of the group").If("prevent_forking_outside_group", "false"),
		grants("enterprise users the right to publish personal snippets").If("allow_personal_snippets", "true"),
	}
	groupSafeguards = append(
		onAny(revokes("a safeguard that holds for all the group's projects"), "false",
			"*require_sha_for_merge", "*ai_audit_events_storage_enabled", "*ai_governance_enabled",
			"auto_ban_user_on_excessive_projects_download"),
		overwrites("how the default branch of new projects is protected").If("default_branch_protection"),
		overwrites("how the default branch of new projects is protected").If("default_branch_protection_defaults"),
		overwrites("the limit on how many projects one user may download").If("unique_project_download_limit"),
		overwrites("the limit on how many projects one user may download").If("unique_project_download_limit_interval_in_seconds"),
		overwrites("who may download any number of projects").If("unique_project_download_limit_allowlist"),
		overwrites("who is told of mass downloads").If("unique_project_download_limit_alertlist"),
		overwrites("what AI agents may do in the group, and who may run them").If("ai_settings_attributes"),
		overwrites("who may use GitLab Duo").If("duo_namespace_access_rules"),
		grants("AI agents the use of a tool for a whole session on one approval").If("tool_approval_for_session_availability", "default_on", "default_off"),
	)

	// The route's own group_id rules out addsBranchRule, which looks for one in the lists.
	addsGroupBranchRule = effects{
		allowsForcePush,
		grants("Developers a right on every matching branch, whatever other rules say").If("*access_level", "30"),
		grants("those listed the right to push, whatever other rules say").If("allowed_to_push"),
		grants("those listed the right to merge, whatever other rules say").If("allowed_to_merge"),
		grants("those listed the right to unprotect the branch").If("allowed_to_unprotect"),
	}
)
