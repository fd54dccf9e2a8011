package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/lookup"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

var serverActions = []action.Action{
	{ID: "server.health_check", AliasOf: "server.status",
		Summary: "Check that GitLab is reachable and the token works"},
	{ID: "server.status", Tool: "gitlab_server_status", Run: lookup.Status, MayUse: list{workflow.UserRoute, lookup.MetadataRoute}, View: wholeView,
		Summary:   "Show the connection: GitLab's address, version and tier, my user, the token's scopes and expiry, and what is withheld",
		Placeless: true},
}
