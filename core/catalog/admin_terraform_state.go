package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var adminTerraformStateActions = []action.Action{
	{ID: "admin.terraform_state_get", Tool: "gitlab_get_terraform_state", Route: "QUERY TerraformState", Pick: "project.terraformState",
		Summary: "Show who has locked a Terraform or OpenTofu state and its latest version, without its content", View: wholeView, Next: list{"admin.terraform_state_unlock"}},
	{ID: "admin.terraform_state_list", Tool: "gitlab_list_terraform_states", Route: "QUERY TerraformStates", Pick: "project.terraformStates",
		Summary: "List the Terraform or OpenTofu states stored in a project, with their locks and serial numbers", View: wholeView},
}
