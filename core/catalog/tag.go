package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/repo"
)

var tagActions = []action.Action{
	{ID: "tag.create", Tool: "gitlab_tag_create", Route: "POST /projects/{project_id}/repository/tags",
		Summary: "Create a Git tag on a branch or commit, annotated if it has a message", View: tagView, Next: list{"tag.get", "release.create"},
		Effects: routine},
	{ID: "tag.delete", Tool: "gitlab_tag_delete", Route: "DELETE /projects/{project_id}/repository/tags/{tag_name}",
		Summary: "Delete a Git tag",
		Effects: effects{deletes("the tag, and any release on it")}},
	{ID: "tag.get", Tool: "gitlab_tag_get", Route: "GET /projects/{project_id}/repository/tags/{tag_name}",
		Summary: "Show one Git tag with its commit and release notes", View: tagView},
	{ID: "tag.get_protected", Tool: "gitlab_tag_get_protected", Route: "GET /projects/{project_id}/protected_tags/{tag_name}",
		Summary: "Show who may create one protected tag", View: wholeView, Run: onTagRule},
	{ID: "tag.get_signature", Tool: "gitlab_tag_get_signature", Route: "GET /projects/{project_id}/repository/tags/{tag_name}/signature",
		Summary: "Check the X.509 signature of a signed tag"},
	{ID: "tag.list", Tool: "gitlab_tag_list", Route: "GET /projects/{project_id}/repository/tags",
		Summary: "List or search the Git tags of a project, by date, name or version", View: tagView, Next: list{"repository.compare", "release.create"}},
	{ID: "tag.list_protected", Tool: "gitlab_tag_list_protected", Route: "GET /projects/{project_id}/protected_tags",
		Summary: "List the protected tags of a project with their rules", View: wholeView},
	{ID: "tag.protect", Tool: "gitlab_tag_protect", Route: "POST /projects/{project_id}/protected_tags",
		Summary: "Protect a tag or a wildcard: restrict who may create it", View: wholeView, Next: list{"tag.get_protected"},
		Params: params{{Name: "tag_name", Wire: "name", Required: true}},
		Run:    repo.Protect, Effects: addsRefRule},
	{ID: "tag.unprotect", Tool: "gitlab_tag_unprotect", Route: "DELETE /projects/{project_id}/protected_tags/{tag_name}",
		Summary: "Remove the protection from a tag", Run: onTagRule,
		Effects: effects{revokes("the protection, so that Developers may create and delete such tags")}},
}

var onTagRule = repo.OnRule("tag.get", "tag.list_protected")

var (
	tagView = &action.View{
		List:   "name message protected? created_at commit.short_id commit.title commit.committed_date",
		Detail: "target commit.id commit.author_name release.description",
	}
)
