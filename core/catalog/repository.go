package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/repo"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

var repositoryActions = []action.Action{
	{ID: "repository.archive", Tool: "gitlab_repository_archive", Route: "GET /projects/{project_id}/repository/archive",
		Summary: "Download the source code of a branch, tag or commit as a zip or tar archive", Download: true,
		Params: params{{Name: "format", Enum: list{"tar.gz", "zip", "tar", "tar.bz2", "tbz", "tbz2", "tb2", "bz2"}, Doc: "Kind of archive. The default is tar.gz"}}},
	{ID: "repository.blob", Tool: "gitlab_repository_blob", Route: "GET /projects/{project_id}/repository/blobs/{sha}/raw",
		Summary: "Read a Git blob by its SHA, decoded, with its size", View: repositoryFileView,
		Params: repo.BlobParams, Run: repo.Blob},
	{ID: "repository.changelog_add", Tool: "gitlab_repository_changelog_add", Route: "POST /projects/{project_id}/repository/changelog",
		Summary: "Write a version's changelog from commit trailers and commit it to the changelog file", Next: list{"repository.commit_list"},
		Params:  params{{Name: "version", Type: action.String, Required: true}},
		Effects: routine},
	{ID: "repository.changelog_generate", Tool: "gitlab_repository_changelog_generate", Route: "GET /projects/{project_id}/repository/changelog",
		Summary: "Preview release notes for a version from commit trailers, without committing"},
	{ID: "repository.compare", Tool: "gitlab_repository_compare", Route: "GET /projects/{project_id}/repository/compare",
		Summary: "Compare two branches, tags, commits or environments: the commits, diff and merge requests between them, or what is not deployed yet", View: comparisonView,
		Params: repo.CompareParams, Run: repo.Compare, MayUse: repo.CompareLookups},
	{ID: "repository.contributors", Tool: "gitlab_repository_contributors", Route: "GET /projects/{project_id}/repository/contributors",
		Summary: "List who has committed to a repository, with commit counts", View: contributorView, Run: repo.Contributors},
	{ID: "repository.list_submodules", Tool: "gitlab_list_repository_submodules",
		Summary: "List the Git submodules of a repository with their URLs and pinned commits", View: wholeView, Next: list{"repository.read_submodule_file"},
		Params: params{{Name: "project_id", Type: action.String, Required: true}, repo.Ref}, Run: repo.Submodules, Uses: repo.SubmoduleUses, MayUse: list{workflow.ProjectRoute}},
	{ID: "repository.markdown_render", Tool: "gitlab_render_markdown", Kind: read, Route: "POST /markdown",
		Summary: "Render GitLab Flavored Markdown as HTML, to preview it", View: wholeView},
	{ID: "repository.merge_base", Tool: "gitlab_repository_merge_base", Route: "GET /projects/{project_id}/repository/merge_base",
		Summary: "Find the common ancestor commit where branches diverged", View: commitView},
	{ID: "repository.raw_blob", Tool: "gitlab_repository_raw_blob", Route: "GET /projects/{project_id}/repository/blobs/{sha}/raw",
		Summary: "Download the raw bytes of a Git blob by its SHA", Download: true},
	{ID: "repository.read_submodule_file", Tool: "gitlab_read_repository_submodule_file",
		Summary: "Read a file inside a Git submodule, at the commit that it is pinned to", View: repositoryFileView,
		Params: repo.SubmoduleFileParams, Run: repo.SubmoduleFile, Uses: repo.SubmoduleUses, MayUse: list{workflow.ProjectRoute}},
	{ID: "repository.tree", Tool: "gitlab_repository_tree", Route: "GET /projects/{project_id}/repository/tree",
		Summary: "Browse a repository: list the files and folders in a directory, or all of them recursively", View: treeEntryView, Next: list{"repository.file_get"}},
	{ID: "repository.update_submodule", Tool: "gitlab_update_repository_submodule", Route: "PUT /projects/{project_id}/repository/submodules/{submodule}",
		Summary: "Bump a Git submodule to another commit", View: commitView, Next: list{"repository.list_submodules"},
		Run: repo.Pushing, Effects: routine},
	{ID: "repository.blobs_batch", Tool: "gitlab_repository_blobs_batch", Kind: read, Route: "POST /projects/{project_id}/repository/blobs/batch",
		Summary: "Fetch a batch of up to 20 blobs by path in one request, where GitLab's feature flag allows", View: batchFileView,
		Params: repo.BatchParams, Run: repo.Batch},
	{ID: "repository.changed_paths", Tool: "gitlab_repository_changed_paths", Route: "GET /projects/{project_id}/repository/changed_paths",
		Summary: "Page through the paths that were added, modified or deleted between two refs, where GitLab's feature flag allows",
		View:    changedPathView, Run: repo.Flagged("repository_changed_paths_api", "repository.compare with files_only")},
	{ID: "repository.diff_stats", Tool: "gitlab_repository_diff_stats", Route: "GET /projects/{project_id}/repository/diff_stats",
		Summary: "Count the added and deleted lines of each path between two refs (diffstat), where GitLab's feature flag allows",
		View:    wholeView, Run: repo.Flagged("repository_diff_stats_api", "repository.compare with files_only")},
	{ID: "repository.diverging_commits", Tool: "gitlab_repository_diverging_commits", Route: "GET /projects/{project_id}/repository/diverging_commits",
		Summary: "Give the diverging commit counts of two refs as bare numbers, where GitLab's feature flag allows",
		View:    wholeView, Run: repo.Flagged("repository_diverging_commits_api", "repository.compare in each direction")},
	{ID: "repository.health", Tool: "gitlab_repository_health", Route: "GET /projects/{project_id}/repository/health",
		Summary: "Show the size and packing of a repository's objects and references, to explain a slow or bloated repository", View: wholeView},
	{ID: "repository.recalculate_size", Tool: "gitlab_repository_recalculate_size", Route: "POST /projects/{project_id}/repository_size",
		Summary: "Recalculate the storage size reported for a repository", Next: list{"project.get"},
		Effects: routine},
	{ID: "repository.snapshot", Tool: "gitlab_repository_snapshot", Route: "GET /projects/{project_id}/snapshot",
		Summary: "Download a raw tar of a repository's Git directory, to rescue a corrupt one (administrators only)", Download: true},
	{ID: "repository.web_signing_key", Tool: "gitlab_repository_web_signing_key", Route: "GET /web_commits/public_key",
		Summary: "Show the public key with which GitLab signs commits made in its web interface", View: wholeView},
}

var (
	comparisonView = &action.View{
		List: "web_url compare_same_ref? compare_timeout? " +
			"merge_requests.iid merge_requests.title merge_requests.author.username merge_requests.labels merge_requests.merged_at " +
			"commits.id commits.title commits.author_name commits.created_at " +
			"diffs.new_path diffs.old_path diffs.new_file? diffs.renamed_file? diffs.deleted_file? diffs.withheld " +
			"diffs.additions? diffs.deletions? diffs.diff",
	}
	repositoryFileView = &action.View{
		List: "project file_path sha ref size last_commit_id execute_filemode? binary? mime_type start_line end_line total_lines matches content",
	}
	batchFileView   = &action.View{List: "path ref size truncated? converted? binary? content"}
	changedPathView = &action.View{List: "status path old_path"}
	contributorView = &action.View{List: "name email commits additions? deletions?"}
	treeEntryView   = &action.View{List: "path type last_commit.short_id last_commit.title last_commit.author_name last_commit.committed_date"}
)
