package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var projectTargetBranchRuleActions = []action.Action{
	{ID: "project.target_branch_rule_create", Tool: "gitlab_project_create_target_branch_rule", Tier: premium, Route: "MUTATION TargetBranchRuleCreate", Pick: "projectTargetBranchRuleCreate.targetBranchRule",
		Summary: "Add a rule that makes merge requests from matching source branches target a given branch by default", View: wholeView, Next: list{"project.target_branch_rule_list"},
		Effects: routine},
	{ID: "project.target_branch_rule_delete", Tool: "gitlab_project_delete_target_branch_rule", Tier: premium, Kind: destructive, Route: "MUTATION TargetBranchRuleDelete", Pick: "projectTargetBranchRuleDestroy",
		Summary: "Delete a rule that picks the default target branch of merge requests", View: wholeView, Next: list{"project.target_branch_rule_list"},
		Params: params{{Name: "rule_id", Wire: "input.id"}}},
	{ID: "project.target_branch_rule_list", Tool: "gitlab_project_list_target_branch_rules", Tier: premium, Route: "QUERY TargetBranchRules", Pick: "project.targetBranchRules",
		Summary: "List the rules that pick a merge request's default target branch from its source branch name", View: wholeView,
		Params: params{{Name: "project_id", Wire: "projectPath"}}},
}
