package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/repo"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/restrict"
)

var branchActions = []action.Action{
	{ID: "branch.create", Tool: "gitlab_branch_create", Route: "POST /projects/{project_id}/repository/branches",
		Summary: "Create a new branch from another branch, a tag or a commit", View: branchView, Next: list{"branch.get", "repository.file_edit", "merge_request.create"},
		Params:  params{{Name: "branch_name", Wire: "branch", Required: true}},
		Effects: routine},
	{ID: "branch.delete", Tool: "gitlab_branch_delete", Route: "DELETE /projects/{project_id}/repository/branches/{branch_name}",
		Summary: "Delete one branch",
		Effects: effects{deletes("the branch, with any commits that only it has")}},
	{ID: "branch.delete_merged", Tool: "gitlab_branch_delete_merged", Route: "DELETE /projects/{project_id}/repository/merged_branches",
		Summary: "Clean up: delete every unprotected branch that is merged into the default branch", Next: list{"branch.list"},
		Run: repo.DeleteMerged, Effects: effects{deletes("every unprotected branch that is merged into the default branch")}},
	{ID: "branch.get", Tool: "gitlab_branch_get", Route: "GET /projects/{project_id}/repository/branches/{branch_name}",
		Summary: "Show one branch with its head commit and protection", View: branchView, Next: list{"repository.commit_list", "merge_request.create"}},
	{ID: "branch.get_protected", Tool: "gitlab_protected_branch_get", Route: "GET /projects/{project_id}/protected_branches/{branch_name}",
		Summary: "Show who may push and merge to one protected branch", View: wholeView, Run: onBranchRule},
	{ID: "branch.list", Tool: "gitlab_branch_list", Route: "GET /projects/{project_id}/repository/branches",
		Summary: "List or search the branches of a project", View: branchView, Next: list{"branch.create", "repository.compare"}},
	{ID: "branch.list_protected", Tool: "gitlab_protected_branches_list", Route: "GET /projects/{project_id}/protected_branches",
		Summary: "List the protected branches of a project with their rules", View: wholeView},
	{ID: "branch.protect", Tool: "gitlab_branch_protect", Route: "POST /projects/{project_id}/protected_branches",
		Summary: "Protect a branch or a wildcard: restrict who may push, merge and force push", View: wholeView, Next: list{"branch.get_protected"},
		Params: params{{Name: "branch_name", Wire: "name", Required: true}},
		Run:    restrict.BranchRule.Around(repo.Protect), Effects: addsBranchRule},
	{ID: "branch.unprotect", Tool: "gitlab_branch_unprotect", Route: "DELETE /projects/{project_id}/protected_branches/{branch_name}",
		Summary: "Remove the protection from a branch", Run: onBranchRule,
		Effects: effects{revokes("the protection, so that Developers may push, force push and delete the branch")}},
	{ID: "branch.update_protected", Tool: "gitlab_protected_branch_update", Route: "PATCH /projects/{project_id}/protected_branches/{branch_name}",
		Summary: "Change who may push, merge or force push to a branch that is already protected", View: wholeView, Next: list{"branch.get_protected"},
		Run: restrict.BranchRule.Around(repo.ChangeProtection), Effects: changesBranchRule},
}

var onBranchRule = repo.OnRule("branch.get", "branch.list_protected")

// Where several rules fit a branch or tag the most permissive one counts, so a
// new rule that lets in more than Maintainers can undo an existing one.
var (
	addsBranchRule = append(effects{allowsForcePush, allowsCustomRole}, addsRefRule...)
	addsRefRule    = effects{
		grants("Developers a right on every matching ref, whatever other rules say").If("*access_level", "30"),
		grants("a user a right on every matching ref, whatever other rules say").If("user_id"),
		grants("a group a right on every matching ref, whatever other rules say").If("group_id"),
		grants("a deploy key a right on every matching ref, whatever other rules say").If("deploy_key_id"),
	}
	changesBranchRule = effects{
		allowsForcePush,
		revokes("the need for a code owner's approval").If("code_owner_approval_required", "false"),
		overwrites("who may push to the branch").If("allowed_to_push"),
		overwrites("who may merge into the branch").If("allowed_to_merge"),
		overwrites("who may unprotect the branch").If("allowed_to_unprotect"),
		overwrites("who may unprotect the branch").If("unprotect_access_level"),
	}
	allowsCustomRole = grants("a custom role a right on every matching ref, whatever other rules say").If("member_role_id")
	allowsForcePush  = grants("force pushes, which can erase the branch's history").If("allow_force_push", "true")
)

var (
	branchView = &action.View{
		List:   "name default? protected? merged? commit.short_id commit.title commit.committed_date",
		Detail: "commit.id commit.author_name can_push developers_can_push? developers_can_merge? web_url",
	}
)
