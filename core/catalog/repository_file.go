package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/repo"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

var repositoryFileActions = []action.Action{
	{ID: "repository.file_blame", Tool: "gitlab_file_blame", Route: "GET /projects/{project_id}/repository/files/{file_path}/blame",
		Summary: "Show who last changed each line of a file, and in which commit, as git blame does", View: blameView, Next: list{"repository.commit_get", "repository.commit_merge_requests"},
		Params: repo.BlameParams, Run: repo.Blame},
	{ID: "repository.file_create", Tool: "gitlab_file_create", Route: "POST /projects/{project_id}/repository/files/{file_path}",
		Summary: "Add a new file to a branch in one commit", Next: list{"repository.file_metadata", "merge_request.create"},
		Run: repo.PushingFile, MayUse: repo.FileLookups, Effects: routine},
	{ID: "repository.file_delete", Tool: "gitlab_file_delete", Route: "DELETE /projects/{project_id}/repository/files/{file_path}",
		Summary: "Delete a file from a branch in one commit", Next: list{"repository.file_metadata"},
		Run: repo.PushingFile, MayUse: repo.FileLookups, Effects: effects{deletes("the file from the branch")}},
	{ID: "repository.file_edit", Tool: "gitlab_file_edit", Kind: write, Params: repo.EditParams,
		Summary: "Edit or fix a few lines of files by exact text replacement, in one commit, without resending them", View: commitView,
		Run: repo.Edit, Uses: list{"repository.file_get", "repository.commit_create"}, MayUse: list{workflow.ProjectRoute}, Next: list{"repository.commit_list", "merge_request.create"},
		Effects: routine},
	{ID: "repository.file_get", Tool: "gitlab_file_get", Route: repo.RawFileRoute,
		Summary: "Read a file in the repository: its text, a range of lines, the lines that match a search, or an image", View: repositoryFileView, Next: list{"repository.file_edit"},
		Params: repo.FileParams, Run: repo.File},
	{ID: "repository.file_history", Tool: "gitlab_commit_list", AliasOf: "repository.commit_list",
		Summary: "List the commits that changed a file or folder, given as path"},
	{ID: "repository.file_metadata", Tool: "gitlab_file_metadata", Route: "HEAD /projects/{project_id}/repository/files/{file_path}",
		Summary: "Check that a file exists and get its size and last commit, without the content",
		Params:  params{repo.Ref}},
	{ID: "repository.file_raw", Tool: "gitlab_file_raw", Route: "GET /projects/{project_id}/repository/files/{file_path}/raw",
		Summary: "Download a raw repository file, also a large or Git LFS one", Download: true,
		Params: params{{Name: "lfs", Default: "true", Doc: "False gives the pointer of a Git LFS file, and not its content"}}},
	{ID: "repository.file_raw_metadata", Tool: "gitlab_file_raw_metadata", Route: "HEAD /projects/{project_id}/repository/files/{file_path}/raw",
		Summary: "Get the size and checksum headers of a raw file, without downloading it"},
	{ID: "repository.file_update", Tool: "gitlab_file_update", Route: "PUT /projects/{project_id}/repository/files/{file_path}",
		Summary: "Replace the whole content of an existing file in one commit", Next: list{"repository.file_metadata", "merge_request.create"},
		Params: repo.UpdateParams, Run: repo.Update, MayUse: repo.UpdateLookups, Effects: routine},
}

var (
	blameView = &action.View{List: "commit.id commit.title commit.author_name commit.authored_date code"}
)
