package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/drafts"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/review"
)

var mrReviewActions = []action.Action{
	{ID: "mr_review.changes_get", Tool: "gitlab_mr_changes_get", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/diffs",
		Summary: "Show what a merge request changes: all its files, then their diffs with line numbers for review, or only what is new since my last review", View: wholeView, Next: list{"mr_review.submit", "mr_review.discussion_create"},
		Run: review.Changes, Uses: list{issuable.MergeRequestRoute}, MayUse: review.SinceReads, Params: review.ChangesParams},
	{ID: "mr_review.diff_version_get", Tool: "gitlab_mr_diff_version_get", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/versions/{version_id}",
		Summary: "Show the commits and diffs of a merge request as they were at one earlier push", View: diffVersionView},
	{ID: "mr_review.diff_versions_list", Tool: "gitlab_mr_diff_versions_list", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/versions",
		Summary: "List the versions of a merge request's diff, one for each push", View: diffVersionView, Next: list{"mr_review.diff_version_get"}},
	{ID: "mr_review.discussion_create", Tool: "gitlab_mr_discussion_create", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/discussions",
		Summary: "Start a thread on a merge request, or comment inline on a line of its diff by file and line number", View: discussionView, Next: list{"mr_review.discussion_list"},
		Run: review.Comment("body"), MayUse: list{issuable.MergeRequestRoute, review.DiffsRoute}, Params: review.PlaceParams,
		Effects: effects{quickActions}},
	{ID: "mr_review.discussion_get", Tool: "gitlab_mr_discussion_get", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/discussions/{discussion_id}",
		Summary: "Read one review thread of a merge request with all its replies", View: discussionView, Next: list{"mr_review.discussion_reply", "mr_review.discussion_resolve"}},
	{ID: "mr_review.discussion_list", Tool: "gitlab_mr_discussion_list", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/discussions",
		Summary: "List the review threads of a merge request with file and line, or only the unresolved ones", View: discussionView, Next: list{"mr_review.discussion_reply", "mr_review.discussion_resolve"},
		Run:    review.Threads,
		Params: params{{Name: "unresolved", Type: action.Boolean, Local: true, Doc: "Keep only the threads that still need resolving"}}},
	{ID: "mr_review.discussion_note_delete", Tool: "gitlab_mr_discussion_note_delete", Route: "DELETE /projects/{project_id}/merge_requests/{merge_request_iid}/discussions/{discussion_id}/notes/{note_id}",
		Summary: "Delete one reply from a review thread of a merge request"},
	{ID: "mr_review.discussion_note_update", Tool: "gitlab_mr_discussion_note_update", Route: "PUT /projects/{project_id}/merge_requests/{merge_request_iid}/discussions/{discussion_id}/notes/{note_id}",
		Summary: "Edit or resolve one reply in a review thread of a merge request", View: noteView, Next: list{"mr_review.discussion_get"},
		Run: issuable.EditComment, Effects: effects{quickActions}},
	{ID: "mr_review.discussion_reply", Tool: "gitlab_mr_discussion_reply", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/discussions/{discussion_id}/notes",
		Summary: "Reply to a review comment in an existing thread of a merge request", View: noteView, Next: list{"mr_review.discussion_get", "mr_review.discussion_resolve"},
		Run: review.Reply, MayUse: list{review.ResolveAction},
		Params:  params{{Name: "resolve", Type: action.Boolean, Local: true, Doc: "Also resolve the thread"}},
		Effects: effects{quickActions}},
	{ID: "mr_review.discussion_resolve", Tool: "gitlab_mr_discussion_resolve", Route: "PUT /projects/{project_id}/merge_requests/{merge_request_iid}/discussions/{discussion_id}",
		Summary: "Resolve a review thread of a merge request, or reopen it", View: discussionView, Next: list{"mr_review.discussion_get"},
		Params: params{{Name: "resolved", Default: "true", Doc: "false reopens the thread"}}, Effects: routine},
	{ID: "mr_review.draft_note_create", Tool: "gitlab_mr_draft_note_create", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/draft_notes",
		Summary: "Save a pending review comment, general or on a diff line, that only I see until it is published", View: draftNoteView, Next: list{"mr_review.draft_note_list", "mr_review.draft_note_publish_all"},
		Run: review.Comment("note"), MayUse: list{issuable.MergeRequestRoute, review.DiffsRoute}, Params: review.PlaceParams,
		Effects: effects{quickActions}},
	{ID: "mr_review.draft_note_delete", Tool: "gitlab_mr_draft_note_delete", Route: "DELETE /projects/{project_id}/merge_requests/{merge_request_iid}/draft_notes/{note_id}",
		Summary: "Discard one of my pending review comments"},
	{ID: "mr_review.draft_note_get", Tool: "gitlab_mr_draft_note_get", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/draft_notes/{note_id}",
		Summary: "Read one of my pending review comments", View: draftNoteView},
	{ID: "mr_review.draft_note_list", Tool: "gitlab_mr_draft_note_list", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/draft_notes",
		Summary: "List my pending (draft) review comments on a merge request", View: draftNoteView, Next: list{"mr_review.draft_note_publish_all"}},
	{ID: "mr_review.draft_note_publish", Tool: "gitlab_mr_draft_note_publish", Route: "PUT /projects/{project_id}/merge_requests/{merge_request_iid}/draft_notes/{note_id}/publish",
		Summary: "Publish one of my pending review comments", Next: list{"mr_review.discussion_list"},
		Run: drafts.Publish(drafts.One), Uses: list{drafts.One}, Params: drafts.Params, Effects: effects{quickActions}},
	{ID: "mr_review.draft_note_publish_all", Tool: "gitlab_mr_draft_note_publish_all", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/draft_notes/bulk_publish",
		Summary: "Publish all my pending review comments on a merge request at once", Next: list{"mr_review.discussion_list"},
		Run: drafts.Publish(drafts.All), Uses: list{drafts.All}, Params: drafts.Params, Effects: effects{quickActions}},
	{ID: "mr_review.draft_note_update", Tool: "gitlab_mr_draft_note_update", Route: "PUT /projects/{project_id}/merge_requests/{merge_request_iid}/draft_notes/{note_id}",
		Summary: "Edit one of my pending review comments", View: draftNoteView, Next: list{"mr_review.draft_note_get"},
		Run: review.UpdateDraft, MayUse: list{review.DraftRoute},
		Effects: effects{quickActions}},
	{ID: "mr_review.note_create", Tool: "gitlab_mr_note_create", Route: "POST /projects/{project_id}/merge_requests/{merge_request_iid}/notes",
		Summary: "Comment on a merge request as a whole, without a thread to resolve", View: noteView, Next: list{"mr_review.note_list"},
		Run:     issuable.Comment,
		Effects: effects{quickActions}},
	{ID: "mr_review.note_delete", Tool: "gitlab_mr_note_delete", Route: "DELETE /projects/{project_id}/merge_requests/{merge_request_iid}/notes/{note_id}",
		Summary: "Delete a comment from a merge request"},
	{ID: "mr_review.note_get", Tool: "gitlab_mr_note_get", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/notes/{note_id}",
		Summary: "Read one comment of a merge request", View: noteView},
	{ID: "mr_review.note_list", Tool: "gitlab_mr_notes_list", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/notes",
		Summary: "Read the comments and activity of a merge request as a flat list", View: noteView, Next: list{"mr_review.note_create"}},
	{ID: "mr_review.note_update", Tool: "gitlab_mr_note_update", Route: "PUT /projects/{project_id}/merge_requests/{merge_request_iid}/notes/{note_id}",
		Summary: "Edit the text of a comment on a merge request", View: noteView, Next: list{"mr_review.note_get"}, Params: params{{Name: "body", Required: true}},
		Run: issuable.EditComment, Effects: effects{quickActions}},
	{ID: "mr_review.raw_diffs", Tool: "gitlab_mr_raw_diffs", Route: "GET /projects/{project_id}/merge_requests/{merge_request_iid}/raw_diffs",
		Summary: "Download the whole diff of a merge request as a plain patch for git apply", Download: true},
	{ID: "mr_review.submit", Tool: "gitlab_mr_review_submit", Kind: write, Params: oneMergeRequest(review.SubmitParams...),
		Summary: "Submit a whole code review at once: many inline comments and suggestions, a summary and an approval or a request for changes", View: wholeView,
		Run: review.Submit, Uses: list{issuable.MergeRequestRoute}, MayUse: review.SubmitSteps, Next: list{"mr_review.discussion_list", "merge_request.readiness"},
		Effects: effects{quickActions}},
}

var (
	diffVersionView = &action.View{
		List:   "id head_commit_sha base_commit_sha start_commit_sha state real_size created_at",
		Detail: "commits.short_id commits.title diffs.old_path diffs.new_path diffs.too_large? diffs.collapsed? diffs.diff",
	}
	discussionView = &action.View{
		List: "id notes.id notes.author.username notes.created_at notes.system? notes.internal? notes.resolvable? notes.resolved? " +
			"notes.position.new_path notes.position.new_line notes.position.old_line notes.suggestions.id notes.suggestions.applied? notes.body",
		Detail: "individual_note? notes.resolved_by.username notes.position.old_path notes.position.head_sha",
		Receipt: "id notes.id notes.author.username notes.resolved notes.position.new_path notes.position.new_line notes.position.old_line " +
			"summary commands_changes",
	}
	draftNoteView = &action.View{
		List:    "id discussion_id resolve_discussion? position.new_path position.new_line position.old_line note",
		Detail:  "author_id commit_id position.old_path position.head_sha",
		Receipt: "id discussion_id resolve_discussion? position.new_path position.new_line position.old_line",
	}
)
