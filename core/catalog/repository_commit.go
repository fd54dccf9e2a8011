package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/repo"
)

var repositoryCommitActions = []action.Action{
	{ID: "repository.commit_discussion_list_notes", Tool: "gitlab_commit_discussion_list_notes", Route: "GET /projects/{project_id}/repository/commits/{commit_sha}/discussions/{discussion_id}/notes",
		Summary: "List the notes in one thread on a commit", View: noteView},
	{ID: "repository.commit_discussion_get_note", Tool: "gitlab_commit_discussion_get_note", Route: "GET /projects/{project_id}/repository/commits/{commit_sha}/discussions/{discussion_id}/notes/{note_id}",
		Summary: "Show one note in a thread on a commit", View: noteView},
	{ID: "repository.commit_sequence", Tool: "gitlab_repository_commit_sequence", Route: "GET /projects/{project_id}/repository/commits/{sha}/sequence",
		Summary: "Count the commits in the history up to a commit, like git rev-list --count"},
	{ID: "repository.commit_cherry_pick", Tool: "gitlab_commit_cherry_pick", Route: "POST /projects/{project_id}/repository/commits/{sha}/cherry_pick",
		Summary: "Cherry-pick a commit onto another branch, to backport a fix", View: commitView, Next: list{"repository.commit_list"},
		Run: repo.Replaying, Effects: routine},
	{ID: "repository.commit_comment_create", Tool: "gitlab_commit_comment_create", Route: "POST /projects/{project_id}/repository/commits/{sha}/comments",
		Summary: "Comment on a commit, or on one of its lines", View: commitCommentView, Next: list{"repository.commit_comments"},
		Params: params{{Name: "line", Optional: true}, {Name: "line_type", Optional: true}}, Run: repo.Comment,
		Effects: effects{quickActions}},
	{ID: "repository.commit_comments", Tool: "gitlab_commit_comments", Route: "GET /projects/{project_id}/repository/commits/{sha}/comments",
		Summary: "List the comments on a commit, without their threads", View: commitCommentView},
	{ID: "repository.commit_create", Tool: "gitlab_commit_create", Route: "POST /projects/{project_id}/repository/commits",
		Summary: "Commit several files at once: push new, changed, moved and deleted files to a branch", View: commitView,
		Params: repo.CommitParams, Run: repo.Commit, MayUse: repo.CommitLookups, Next: list{"repository.commit_list", "merge_request.create"},
		Effects: effects{overwrites("the branch with a new history, dropping the commits that it has now").If("force", "true"), deletes("a file").If("action", "delete")}},
	{ID: "repository.commit_diff", Tool: "gitlab_commit_diff", Route: "GET /projects/{project_id}/repository/commits/{sha}/diff",
		Summary: "Show what one commit changed, as a diff for each file", View: commitDiffView,
		Run: repo.CommitDiff, MayUse: list{repo.FileExistsRoute}},
	{ID: "repository.commit_discussion_add_note", Tool: "gitlab_add_commit_discussion_note", Route: "POST /projects/{project_id}/repository/commits/{commit_sha}/discussions/{discussion_id}/notes",
		Summary: "Reply in a thread on a commit", View: noteView, Next: list{"repository.commit_discussion_get"},
		Effects: effects{quickActions}},
	{ID: "repository.commit_discussion_create", Tool: "gitlab_create_commit_discussion", Route: "POST /projects/{project_id}/repository/commits/{commit_sha}/discussions",
		Summary: "Start a thread on a commit, or on a line of its diff", View: discussionView, Next: list{"repository.commit_discussion_list"},
		Effects: effects{quickActions}},
	{ID: "repository.commit_discussion_delete_note", Tool: "gitlab_delete_commit_discussion_note", Route: "DELETE /projects/{project_id}/repository/commits/{commit_sha}/discussions/{discussion_id}/notes/{note_id}",
		Summary: "Delete a comment from a thread on a commit",
		Effects: effects{deletes("the comment for good")}},
	{ID: "repository.commit_discussion_get", Tool: "gitlab_get_commit_discussion", Route: "GET /projects/{project_id}/repository/commits/{commit_sha}/discussions/{discussion_id}",
		Summary: "Show one thread on a commit with its replies", View: discussionView},
	{ID: "repository.commit_discussion_list", Tool: "gitlab_list_commit_discussions", Route: "GET /projects/{project_id}/repository/commits/{commit_sha}/discussions",
		Summary: "List the discussion threads on a commit", View: discussionView},
	{ID: "repository.commit_discussion_update_note", Tool: "gitlab_update_commit_discussion_note", Route: "PUT /projects/{project_id}/repository/commits/{commit_sha}/discussions/{discussion_id}/notes/{note_id}",
		Summary: "Edit a comment in a thread on a commit", View: noteView,
		Params:  params{{Name: "body", Required: true}},
		Effects: effects{quickActions}},
	{ID: "repository.commit_get", Tool: "gitlab_commit_get", Route: "GET /projects/{project_id}/repository/commits/{sha}",
		Summary: "Show one commit with its message, author, line counts and pipeline status", View: commitView,
		Next: list{"repository.commit_diff", "repository.commit_merge_requests"}},
	{ID: "repository.commit_list", Tool: "gitlab_commit_list", Route: "GET /projects/{project_id}/repository/commits",
		Summary: "List recent commits: the git log of a branch or of one file, by author or date", View: commitView,
		Run: repo.Commits, MayUse: list{repo.CommitRoute}, Next: list{"repository.commit_get", "repository.commit_diff"}},
	{ID: "repository.commit_merge_requests", Tool: "gitlab_commit_merge_requests", Route: "GET /projects/{project_id}/repository/commits/{sha}/merge_requests",
		Summary: "Find the merge request that introduced a commit", View: mergeRequestView, Next: list{"merge_request.get"}},
	{ID: "repository.commit_refs", Tool: "gitlab_commit_refs", Route: "GET /projects/{project_id}/repository/commits/{sha}/refs",
		Summary: "List the branches and tags that contain a commit"},
	{ID: "repository.commit_revert", Tool: "gitlab_commit_revert", Route: "POST /projects/{project_id}/repository/commits/{sha}/revert",
		Summary: "Undo a commit by adding its revert to a branch", View: commitView, Next: list{"repository.commit_list"},
		Run: repo.Replaying, Effects: routine},
	{ID: "repository.commit_signature", Tool: "gitlab_commit_signature", Route: "GET /projects/{project_id}/repository/commits/{sha}/signature",
		Summary: "Check whether a commit is signed and verified, by GPG, SSH or X.509"},
	{ID: "repository.commit_status_set", Tool: "gitlab_commit_status_set", Route: "POST /projects/{project_id}/statuses/{sha}",
		Summary: "Report the result of an external check or build on a commit", View: commitStatusView, Next: list{"repository.commit_statuses"},
		Effects: routine},
	{ID: "repository.commit_statuses", Tool: "gitlab_commit_statuses", Route: "GET /projects/{project_id}/repository/commits/{sha}/statuses",
		Summary: "List the CI and external check results of a commit", View: commitStatusView,
		Run: repo.ByWholeSHA, MayUse: list{repo.CommitRoute}},
}

var (
	commitView = &action.View{
		List:    "id title author_name committed_date stats trailers",
		Detail:  "message author_email parent_ids status last_pipeline.id web_url",
		Receipt: "id title stats dry_run web_url",
	}
	commitCommentView = &action.View{List: "author.username created_at path line line_type note"}
	commitStatusView  = &action.View{List: "id name status description allow_failure? ref pipeline_id coverage target_url"}
	commitDiffView    = &action.View{List: "new_path old_path new_file? renamed_file? deleted_file? withheld diff"}
)
