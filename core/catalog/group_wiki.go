package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/wiki"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

var groupWikiActions = []action.Action{
	{ID: "group.wiki_note_list", Tool: "gitlab_group_wiki_note_list", Tier: premium, Route: "GET /groups/{group_id}/wiki_pages/{wiki_page_meta_id}/notes",
		Summary: "List the comments on a group's wiki page", View: noteView, Params: params{wikiPageID}},
	{ID: "group.wiki_note_get", Tool: "gitlab_group_wiki_note_get", Tier: premium, Route: "GET /groups/{group_id}/wiki_pages/{wiki_page_meta_id}/notes/{note_id}",
		Summary: "Show one comment on a group's wiki page", View: noteView, Params: params{wikiPageID}},
	{ID: "group.wiki_note_create", Tool: "gitlab_group_wiki_note_create", Tier: premium, Route: "POST /groups/{group_id}/wiki_pages/{wiki_page_meta_id}/notes",
		Summary: "Comment on a group's wiki page", View: noteView, Params: params{wikiPageID}, Next: list{"group.wiki_note_list"},
		Effects: effects{quickActions}},
	{ID: "group.wiki_note_update", Tool: "gitlab_group_wiki_note_update", Tier: premium, Route: "PUT /groups/{group_id}/wiki_pages/{wiki_page_meta_id}/notes/{note_id}",
		Summary: "Edit a comment on a group's wiki page", View: noteView, Params: params{wikiPageID, {Name: "body", Required: true}},
		Effects: effects{quickActions}},
	{ID: "group.wiki_note_delete", Tool: "gitlab_group_wiki_note_delete", Tier: premium, Route: "DELETE /groups/{group_id}/wiki_pages/{wiki_page_meta_id}/notes/{note_id}",
		Summary: "Delete a comment from a group's wiki page", Params: params{wikiPageID},
		Effects: effects{deletes("the comment for good")}},
	{ID: "group.wiki_upload_attachment", Tool: "gitlab_group_wiki_upload_attachment", Tier: premium, Route: "POST /groups/{group_id}/wikis/attachments",
		Summary: "Upload an image or file to a group's wiki and get its Markdown link", View: wholeView, Upload: "file",
		Effects: routine},
	{ID: "group.wiki_list", Tool: "gitlab_group_wiki_list", Tier: premium, Route: "GET /groups/{group_id}/wikis",
		Summary: "List the pages of a group's wiki", View: wikiPageView, Next: list{"group.wiki_get"}},
	{ID: "group.wiki_get", Tool: "gitlab_group_wiki_get", Tier: premium, Route: "GET /groups/{group_id}/wikis/{slug}",
		Summary: "Read a page of a group's wiki", View: wikiPageView},
	{ID: "group.wiki_create", Tool: "gitlab_group_wiki_create", Tier: premium, Route: "POST /groups/{group_id}/wikis",
		Summary: "Create a page in a group's wiki", View: wikiPageView, Next: list{"group.wiki_list"},
		Effects: routine},
	{ID: "group.wiki_edit", Tool: "gitlab_group_wiki_edit", Tier: premium, Route: "PUT /groups/{group_id}/wikis/{slug}",
		Summary: "Edit or rename a page of a group's wiki, replacing all of its text or only a piece", View: wikiPageView, Next: list{"group.wiki_get"},
		Run: wiki.Update(wiki.GroupPage), Uses: list{wiki.GroupPage}, MayUse: list{workflow.GroupRoute}, Params: wiki.UpdateParams,
		Effects: routine},
	{ID: "group.wiki_delete", Tool: "gitlab_group_wiki_delete", Tier: premium, Route: "DELETE /groups/{group_id}/wikis/{slug}",
		Summary: "Delete a page from a group's wiki",
		Effects: effects{deletes("the wiki page")}},
}

var (
	wikiPageView = &action.View{List: "slug title format content", Detail: "wiki_page_meta_id encoding front_matter", Receipt: "slug title format"}
)
