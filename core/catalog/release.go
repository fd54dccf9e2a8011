package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/publish"
)

var releaseActions = []action.Action{
	{ID: "release.create", Tool: "gitlab_release_create", Route: "POST /projects/{project_id}/releases",
		Summary: "Publish a release with notes for a tag, and create the tag from ref if it is new", View: releaseView, Next: list{"release.get", "release.link_create"},
		Run: publish.Release, MayUse: list{publish.CommitRoute},
		Effects: effects{exposes("the release in the CI/CD Catalog").If("legacy_catalog_publish", "true")}},
	{ID: "release.delete", Tool: "gitlab_release_delete", Route: "DELETE /projects/{project_id}/releases/{tag_name}",
		Summary: "Delete a release and keep its Git tag", View: releaseView, ForbiddenHint: noSuchRelease},
	{ID: "release.get", Tool: "gitlab_release_get", Route: "GET /projects/{project_id}/releases/{tag_name}",
		Summary: "Show the release of one tag with its notes and asset links", View: releaseView, Next: list{"release.update", "release.link_create"}},
	{ID: "release.get_latest", Tool: "gitlab_release_latest", Route: "GET /projects/{project_id}/releases/permalink/latest",
		Summary: "Show the latest release of a project, its newest published version", View: releaseView,
		Params: params{{Name: "suffix_path", Optional: true, Hidden: true}}, Run: publish.Latest, MayUse: list{publish.ReleasesRoute}},
	{ID: "release.link_create", Tool: "gitlab_release_link_create", Route: "POST /projects/{project_id}/releases/{tag_name}/assets/links",
		Summary: "Attach a download link to a release as an asset", Next: list{"release.link_list"}, Effects: routine},
	{ID: "release.link_create_batch", Tool: "gitlab_release_link_create_batch", Kind: write,
		Summary: "Attach several asset links to a release in one call", Next: list{"release.link_list"},
		Params: publish.LinksParams, Run: publish.Links, Uses: list{"release.link_create"}, Effects: routine},
	{ID: "release.link_delete", Tool: "gitlab_release_link_delete", Route: "DELETE /projects/{project_id}/releases/{tag_name}/assets/links/{link_id}",
		Summary: "Remove an asset link from a release"},
	{ID: "release.link_get", Tool: "gitlab_release_link_get", Route: "GET /projects/{project_id}/releases/{tag_name}/assets/links/{link_id}",
		Summary: "Show one asset link of a release"},
	{ID: "release.link_list", Tool: "gitlab_release_link_list", Route: "GET /projects/{project_id}/releases/{tag_name}/assets/links",
		Summary: "List the downloadable asset links of a release"},
	{ID: "release.link_update", Tool: "gitlab_release_link_update", Route: "PUT /projects/{project_id}/releases/{tag_name}/assets/links/{link_id}",
		Summary: "Change the name, URL or type of a release's asset link", Effects: routine},
	{ID: "release.list", Tool: "gitlab_release_list", Route: "GET /projects/{project_id}/releases",
		Summary: "List the releases of a project, its published versions", View: releaseView, Next: list{"release.get"}},
	{ID: "release.update", Tool: "gitlab_release_update", Route: "PUT /projects/{project_id}/releases/{tag_name}",
		Summary: "Edit the notes, title, date or milestones of a release", View: releaseView, ForbiddenHint: noSuchRelease, Effects: routine},
	{ID: "release.collect_evidence", Tool: "gitlab_release_collect_evidence", Tier: premium, Route: "POST /projects/{project_id}/releases/{tag_name}/evidence",
		Summary: "Collect a new evidence snapshot of a release for an audit", Next: list{"release.get"}, Effects: routine},
}

const noSuchRelease = "GitLab also says so when the tag has no release, which release.get shows."

var (
	releaseView = &action.View{
		List:    "tag_name name released_at upcoming_release? author.username",
		Detail:  "description commit.id milestones.title assets.links.id assets.links.name assets.links.url _links.self",
		Receipt: "tag_name name released_at upcoming_release? warnings commit.short_id milestones.title _links.self",
	}
	// groupReleaseView has the link, which alone tells whose release it is.
	groupReleaseView = &action.View{List: releaseView.List + " _links.self"}
)
