package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var compliancePolicyActions = []action.Action{
	{ID: "compliance_policy.get", Tool: "gitlab_get_compliance_policy_settings", Tier: ultimate, Route: "GET /admin/security/compliance_policy_settings",
		Summary: "Show which group manages compliance frameworks and security policies for the instance (administrators only)", View: wholeView},
	{ID: "compliance_policy.update", Tool: "gitlab_update_compliance_policy_settings", Tier: ultimate, Route: "PUT /admin/security/compliance_policy_settings",
		Summary: "Choose the group that manages compliance frameworks and security policies for the instance (administrators only)", View: wholeView,
		Next:    list{"compliance_policy.get"},
		Effects: effects{overwrites("which group sets the security policies of the whole instance")}},
}
