package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var wikiNoteActions = []action.Action{
	{ID: "wiki.note_list", Tool: "gitlab_wiki_note_list", Route: "GET /projects/{project_id}/wiki_pages/{wiki_page_meta_id}/notes",
		Summary: "List the comments on a project's wiki page", View: noteView, Params: params{wikiPageID}},
	{ID: "wiki.note_get", Tool: "gitlab_wiki_note_get", Route: "GET /projects/{project_id}/wiki_pages/{wiki_page_meta_id}/notes/{note_id}",
		Summary: "Show one comment on a project's wiki page", View: noteView, Params: params{wikiPageID}},
	{ID: "wiki.note_create", Tool: "gitlab_wiki_note_create", Route: "POST /projects/{project_id}/wiki_pages/{wiki_page_meta_id}/notes",
		Summary: "Comment on a project's wiki page", View: noteView, Params: params{wikiPageID}, Next: list{"wiki.note_list"},
		Effects: effects{quickActions}},
	{ID: "wiki.note_update", Tool: "gitlab_wiki_note_update", Route: "PUT /projects/{project_id}/wiki_pages/{wiki_page_meta_id}/notes/{note_id}",
		Summary: "Edit a comment on a project's wiki page", View: noteView, Params: params{wikiPageID, {Name: "body", Required: true}},
		Effects: effects{quickActions}},
	{ID: "wiki.note_delete", Tool: "gitlab_wiki_note_delete", Route: "DELETE /projects/{project_id}/wiki_pages/{wiki_page_meta_id}/notes/{note_id}",
		Summary: "Delete a comment from a project's wiki page", Params: params{wikiPageID},
		Effects: effects{deletes("the comment for good")}},
}

var wikiPageID = action.Param{Name: "wiki_page_meta_id", Doc: "The number that reading the page shows, not its slug"}
