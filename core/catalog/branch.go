package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var branchActions = []action.Action{
	{ID: "branch.create", Tool: "gitlab_branch_create", Route: "POST /projects/{project_id}/repository/branches",
		Summary: "Create a new branch from another branch, a tag or a commit", View: branchView, Next: list{"branch.get", "repository.file_edit", "merge_request.create"},
		Params: params{{Name: "branch_name", Wire: "branch", Required: true}}},
	{ID: "branch.delete", Tool: "gitlab_branch_delete", Route: "DELETE /projects/{project_id}/repository/branches/{branch_name}",
		Summary: "Delete one branch"},
	{ID: "branch.delete_merged", Tool: "gitlab_branch_delete_merged", Route: "DELETE /projects/{project_id}/repository/merged_branches",
		Summary: "Clean up: delete every unprotected branch that is merged into the default branch", Next: list{"branch.list"}},
	{ID: "branch.get", Tool: "gitlab_branch_get", Route: "GET /projects/{project_id}/repository/branches/{branch_name}",
		Summary: "Show one branch with its head commit and protection", View: branchView, Next: list{"repository.commit_list", "merge_request.create"}},
	{ID: "branch.get_protected", Tool: "gitlab_protected_branch_get", Route: "GET /projects/{project_id}/protected_branches/{branch_name}",
		Summary: "Show who may push and merge to one protected branch", View: wholeView},
	{ID: "branch.list", Tool: "gitlab_branch_list", Route: "GET /projects/{project_id}/repository/branches",
		Summary: "List or search the branches of a project", View: branchView, Next: list{"branch.create", "repository.compare"}},
	{ID: "branch.list_protected", Tool: "gitlab_protected_branches_list", Route: "GET /projects/{project_id}/protected_branches",
		Summary: "List the protected branches of a project with their rules", View: wholeView},
	{ID: "branch.protect", Tool: "gitlab_branch_protect", Route: "POST /projects/{project_id}/protected_branches",
		Summary: "Protect a branch or a wildcard: restrict who may push, merge and force push", View: wholeView, Next: list{"branch.get_protected"},
		Params: params{{Name: "branch_name", Wire: "name", Required: true}}},
	{ID: "branch.unprotect", Tool: "gitlab_branch_unprotect", Route: "DELETE /projects/{project_id}/protected_branches/{branch_name}",
		Summary: "Remove the protection from a branch"},
	{ID: "branch.update_protected", Tool: "gitlab_protected_branch_update", Route: "PATCH /projects/{project_id}/protected_branches/{branch_name}",
		Summary: "Change who may push, merge or force push to a branch that is already protected", View: wholeView, Next: list{"branch.get_protected"},
		Effects: effects{publishesFeature}},
}

var (
	branchView = &action.View{
		List:   "name default? protected? merged? commit.short_id commit.title commit.committed_date",
		Detail: "commit.id commit.author_name can_push developers_can_push? developers_can_merge? web_url",
	}
)
