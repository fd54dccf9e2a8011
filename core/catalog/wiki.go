package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/wiki"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

var wikiActions = []action.Action{
	{ID: "wiki.create", Tool: "gitlab_wiki_create", Route: "POST /projects/{project_id}/wikis",
		Summary: "Create a page in a project's wiki, inside a folder when the title has slashes", View: wikiPageView, Next: list{"wiki.list"},
		Effects: routine},
	{ID: "wiki.delete", Tool: "gitlab_wiki_delete", Route: "DELETE /projects/{project_id}/wikis/{slug}",
		Summary: "Delete a page from a project's wiki",
		Effects: effects{deletes("the wiki page")}},
	{ID: "wiki.get", Tool: "gitlab_wiki_get", Route: "GET /projects/{project_id}/wikis/{slug}",
		Summary: "Read a page of a project's wiki, now or at an earlier version", View: wikiPageView, Next: list{"wiki.update"}},
	{ID: "wiki.list", Tool: "gitlab_wiki_list", Route: "GET /projects/{project_id}/wikis",
		Summary: "List the pages of a project's wiki", View: wikiPageView, Next: list{"wiki.get"}},
	{ID: "wiki.update", Tool: "gitlab_wiki_update", Route: "PUT /projects/{project_id}/wikis/{slug}",
		Summary: "Edit or rename a page of a project's wiki, replacing all of its text or only a piece", View: wikiPageView, Next: list{"wiki.get"},
		Run: wiki.Update(wiki.ProjectPage), Uses: list{wiki.ProjectPage}, MayUse: list{workflow.ProjectRoute}, Params: wiki.UpdateParams,
		Effects: routine},
	{ID: "wiki.upload_attachment", Tool: "gitlab_wiki_upload_attachment", Route: "POST /projects/{project_id}/wikis/attachments",
		Summary: "Upload an image or file to a project's wiki and get the Markdown that links to it", View: wholeView, Next: list{"wiki.update"},
		Upload:  "file",
		Effects: routine},
}
