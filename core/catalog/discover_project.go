package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/lookup"
)

var discoverProjectActions = []action.Action{
	{ID: "discover_project.resolve", Tool: "gitlab_discover_project", Run: lookup.Project, Uses: list{"project.get"}, View: projectView,
		Summary: "Find the GitLab project and its ID for a local clone, from its git remote URL", Next: list{"merge_request.list", "issue.list", "pipeline.list"},
		Params: params{{Name: "remote_url", Type: action.String, Required: true, Doc: "SSH or HTTPS address, as git remote get-url origin prints it"}}},
}
