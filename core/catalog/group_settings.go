package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/repo"
)

var groupSettingsActions = []action.Action{
	{ID: "group.hook_list", Tool: "gitlab_group_hook_list", Tier: premium, Route: "GET /groups/{group_id}/hooks",
		Summary: "List the webhooks of a group, with their events and whether they are disabled", View: hookView},
	{ID: "group.hook_get", Tool: "gitlab_group_hook_get", Tier: premium, Route: "GET /groups/{group_id}/hooks/{hook_id}",
		Summary: "Show one webhook of a group", View: hookView, Next: list{"group.hook_test"}},
	{ID: "group.hook_add", Tool: "gitlab_group_hook_add", Tier: premium, Route: "POST /groups/{group_id}/hooks",
		Summary: "Add a webhook that calls a URL on events in any project of a group", View: hookView, Next: list{"group.hook_list", "group.hook_test"},
		Effects: addsHook},
	{ID: "group.hook_edit", Tool: "gitlab_group_hook_edit", Tier: premium, Route: "PUT /groups/{group_id}/hooks/{hook_id}",
		Summary: "Change the URL, secret token or events of a group webhook", View: hookView, Next: list{"group.hook_get"}, Effects: changesHook},
	{ID: "group.hook_delete", Tool: "gitlab_group_hook_delete", Tier: premium, Route: "DELETE /groups/{group_id}/hooks/{hook_id}",
		Summary: "Delete a webhook from a group"},

	{ID: "group.hook_test", Tool: "gitlab_group_hook_test", Tier: premium, Route: "POST /groups/{group_id}/hooks/{hook_id}/test/{trigger}",
		Summary: "Send a test event to a group webhook", Effects: routine},
	{ID: "group.hook_events", Tool: "gitlab_group_hook_events", Tier: premium, Route: "GET /groups/{group_id}/hooks/{hook_id}/events",
		Summary: "List a group webhook's deliveries of the last week with their response codes, to see why it fails", View: hookEventView,
		Next: list{"group.hook_resend_event"}},
	{ID: "group.hook_resend_event", Tool: "gitlab_group_hook_resend_event", Tier: premium, Route: "POST /groups/{group_id}/hooks/{hook_id}/events/{hook_event_id}/resend",
		Summary: "Redeliver a past event to a group webhook", Effects: routine},
	{ID: "group.hook_set_custom_header", Tool: "gitlab_group_hook_set_custom_header", Tier: premium, Route: "PUT /groups/{group_id}/hooks/{hook_id}/custom_headers/{key}",
		Summary: "Set a custom HTTP header that a group webhook sends", Effects: routine},
	{ID: "group.hook_delete_custom_header", Tool: "gitlab_group_hook_delete_custom_header", Tier: premium, Route: "DELETE /groups/{group_id}/hooks/{hook_id}/custom_headers/{key}",
		Summary: "Remove a custom HTTP header from a group webhook"},
	{ID: "group.hook_set_url_variable", Tool: "gitlab_group_hook_set_url_variable", Tier: premium, Route: "PUT /groups/{group_id}/hooks/{hook_id}/url_variables/{key}",
		Summary: "Set a variable that hides a secret part of a group webhook's URL", Effects: repointsHook},
	{ID: "group.hook_delete_url_variable", Tool: "gitlab_group_hook_delete_url_variable", Tier: premium, Route: "DELETE /groups/{group_id}/hooks/{hook_id}/url_variables/{key}",
		Summary: "Remove a URL variable from a group webhook"},

	{ID: "group.protected_branch_list", Tool: "gitlab_group_protected_branch_list", Tier: premium, Route: "GET /groups/{group_id}/protected_branches",
		Summary: "List the branch protections that a group applies to all its projects", View: groupProtectionView},
	{ID: "group.protected_branch_get", Tool: "gitlab_group_protected_branch_get", Tier: premium, Route: "GET /groups/{group_id}/protected_branches/{branch}",
		Summary: "Show who may push and merge to a branch that a group protects", View: groupProtectionView},
	{ID: "group.protected_branch_protect", Tool: "gitlab_group_protected_branch_protect", Tier: premium, Route: "POST /groups/{group_id}/protected_branches",
		Summary: "Protect a branch name or wildcard in every project of a top-level group", View: groupProtectionView,
		Next: list{"group.protected_branch_list"}, Effects: addsGroupBranchRule},
	{ID: "group.protected_branch_update", Tool: "gitlab_group_protected_branch_update", Tier: premium, Route: "PATCH /groups/{group_id}/protected_branches/{branch}",
		Summary: "Change who may push, merge or force push to a branch that a group protects", View: groupProtectionView,
		Next: list{"group.protected_branch_get"}, Run: repo.ChangeProtection, Effects: changesBranchRule},
	{ID: "group.protected_branch_unprotect", Tool: "gitlab_group_protected_branch_unprotect", Tier: premium, Route: "DELETE /groups/{group_id}/protected_branches/{branch}",
		Summary: "Remove a group-wide branch protection"},
	{ID: "group.protected_env_list", Tool: "gitlab_group_protected_environment_list", Tier: premium, Route: "GET /groups/{group_id}/protected_environments",
		Summary: "List the deployment tiers, such as production, that a group protects", View: groupProtectionView},
	{ID: "group.protected_env_get", Tool: "gitlab_group_protected_environment_get", Tier: premium, Route: "GET /groups/{group_id}/protected_environments/{environment}",
		Summary: "Show who may deploy to and approve a deployment tier that a group protects", View: groupProtectionView},
	{ID: "group.protected_env_protect", Tool: "gitlab_group_protected_environment_protect", Tier: premium, Route: "POST /groups/{group_id}/protected_environments",
		Summary: "Restrict who may deploy to a tier, such as production, in every project of a group", View: groupProtectionView,
		Next: list{"group.protected_env_list"}, Effects: routine},
	{ID: "group.protected_env_update", Tool: "gitlab_group_protected_environment_update", Tier: premium, Route: "PUT /groups/{group_id}/protected_environments/{environment}",
		Summary: "Change the deployers or approvers of a group's protected environment", View: groupProtectionView, Next: list{"group.protected_env_get"},
		Effects: effects{overwrites("who may deploy to the tier, or who must approve")}},
	{ID: "group.protected_env_unprotect", Tool: "gitlab_group_protected_environment_unprotect", Tier: premium, Route: "DELETE /groups/{group_id}/protected_environments/{environment}",
		Summary: "Remove a group-wide environment protection"},

	{ID: "group.push_rule_get", Tool: "gitlab_group_get_push_rules", Tier: premium, Route: "GET /groups/{group_id}/push_rule",
		Summary: "Show the push rules that a group gives to its new projects", View: wholeView},
	{ID: "group.push_rule_add", Tool: "gitlab_group_add_push_rule", Tier: premium, Route: "POST /groups/{group_id}/push_rule",
		Summary: "Add push rules to a group, to reject commits by message pattern, author, file size or missing signature", View: wholeView,
		Next: list{"group.push_rule_get"}, Effects: routine},
	{ID: "group.push_rule_edit", Tool: "gitlab_group_edit_push_rule", Tier: premium, Route: "PUT /groups/{group_id}/push_rule",
		Summary: "Change the existing push rules of a group", View: wholeView, Next: list{"group.push_rule_get"}, Effects: changesPushRules},
	{ID: "group.push_rule_delete", Tool: "gitlab_group_delete_push_rule", Tier: premium, Route: "DELETE /groups/{group_id}/push_rule",
		Summary: "Remove all push rules from a group"},
	{ID: "group.security_settings_update", Tool: "gitlab_update_group_secret_push_protection", Tier: ultimate, Route: "PUT /groups/{group_id}/security_settings",
		Summary: "Turn secret push protection on or off for all projects in a group", View: wholeView,
		Effects: effects{stopsSecretCheck.If("secret_push_protection_enabled", "false")}},

	{ID: "group.approval_rule_list", Tool: "gitlab_group_approval_rule_list", Tier: premium, Route: "GET /groups/{group_id}/approval_rules",
		Summary: "List the merge request approval rules that a group applies to its projects", View: approvalRuleView},
	{ID: "group.approval_rule_create", Tool: "gitlab_group_approval_rule_create", Tier: premium, Route: "POST /groups/{group_id}/approval_rules",
		Summary: "Require a number of merge request approvals in all projects of a top-level group", View: approvalRuleView,
		Next: list{"group.approval_rule_list"}, Effects: routine},
	{ID: "group.approval_rule_update", Tool: "gitlab_group_approval_rule_update", Tier: premium, Route: "PUT /groups/{group_id}/approval_rules/{approval_rule_id}",
		Summary: "Change the approvers or required count of a group's approval rule", View: approvalRuleView, Next: list{"group.approval_rule_list"},
		Effects: changesApprovalRule},

	{ID: "group.badge_list", Tool: "gitlab_list_group_badges", Route: "GET /groups/{group_id}/badges",
		Summary: "List the badges that a group shows on all its projects", View: badgeView},
	{ID: "group.badge_get", Tool: "gitlab_get_group_badge", Route: "GET /groups/{group_id}/badges/{badge_id}",
		Summary: "Show one badge of a group", View: badgeView},
	{ID: "group.badge_add", Tool: "gitlab_add_group_badge", Route: "POST /groups/{group_id}/badges",
		Summary: "Add a badge to every project in a group", View: badgeView, Next: list{"group.badge_list"}, Effects: routine},
	{ID: "group.badge_edit", Tool: "gitlab_edit_group_badge", Route: "PUT /groups/{group_id}/badges/{badge_id}",
		Summary: "Change the name, image or link of a group badge", View: badgeView, Effects: routine},
	{ID: "group.badge_delete", Tool: "gitlab_delete_group_badge", Route: "DELETE /groups/{group_id}/badges/{badge_id}",
		Summary: "Remove a badge from a group"},
	{ID: "group.badge_preview", Tool: "gitlab_preview_group_badge", Route: "GET /groups/{group_id}/badges/render",
		Summary: "Preview how the placeholders in a badge's URLs resolve for a group", View: wholeView},
}

var (
	badgeView = &action.View{List: "id name kind link_url image_url", Detail: "rendered_link_url rendered_image_url"}
	// groupProtectionView is a branch or a deployment tier that a group protects.
	groupProtectionView = &action.View{
		List: "id name push_access_levels.access_level_description merge_access_levels.access_level_description allow_force_push code_owner_approval_required? " +
			"deploy_access_levels.access_level_description required_approval_count? approval_rules.access_level_description approval_rules.required_approvals",
		Detail: "push_access_levels.id merge_access_levels.id deploy_access_levels.id approval_rules.id",
	}
	hookEventView = &action.View{List: "id trigger url response_status execution_duration created_at response_body"}
)
