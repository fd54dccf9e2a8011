package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var branchRuleActions = []action.Action{
	{ID: "branch.rule_list", Tool: "gitlab_list_branch_rules", Route: "QUERY BranchRules", Paid: "QUERY BranchRulesPaid", Pick: "project.branchRules",
		Summary: "List a project's branch rules: who may push and merge, force push, and on paid tiers approvals and status checks", View: wholeView},
}
