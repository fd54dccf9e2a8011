package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/raw"
)

var serverRawActions = []action.Action{
	{ID: "server.api_get", Tool: "gitlab_server_api_get", Route: "GET /{+path}", Raw: true,
		Summary: "Send a raw GET request to any REST API endpoint that no other action covers", View: wholeView,
		Params: params{{Name: "query", Type: action.Object, Wire: "."}, {Name: "page", Type: action.Integer}, {Name: "per_page", Type: action.Integer}},
		Run:    raw.Get},
	{ID: "server.graphql_query", Tool: "gitlab_server_graphql_query", Route: "QUERY Document", Raw: true,
		Summary: "Run your own read-only GraphQL query for data that no other action covers", View: wholeView,
		Params: params{{Name: "query", Type: action.String, Required: true}, {Name: "variables", Type: action.Object}},
		Run:    raw.Query},
}
