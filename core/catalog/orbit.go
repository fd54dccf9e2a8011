package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var orbitFormat = action.Param{Name: "format", Wire: "response_format", Type: action.String, Enum: list{"llm", "raw"}, Doc: "llm for compact text, raw for JSON"}

var orbitActions = []action.Action{
	{ID: "orbit.query", Tool: "gitlab_orbit_query", Tier: premium, DotCom: true, Kind: read, Route: "POST /orbit/query",
		Summary: "Query the Orbit knowledge graph of code, merge requests, pipelines and people. Each query spends GitLab credits", View: wholeView,
		NoRetry: true,
		Params:  params{{Name: "query", Type: action.Object, Required: true, Doc: "A query in the language that orbit.dsl describes"}, orbitFormat}},
	{ID: "orbit.dsl", Tool: "gitlab_orbit_dsl", Tier: premium, DotCom: true, Route: "GET /orbit/schema/dsl",
		Summary: "Show the JSON query language of the Orbit knowledge graph", View: wholeView, Params: params{orbitFormat},
		Next: list{"orbit.schema", "orbit.query"}},
	{ID: "orbit.schema", Tool: "gitlab_orbit_schema", Tier: premium, DotCom: true, Route: "GET /orbit/schema",
		Summary: "Show the node types and relationships of the Orbit knowledge graph", View: wholeView,
		Params: params{{Name: "expand", Type: action.String, Doc: "Node types to describe in full, between commas"}, orbitFormat},
		Next:   list{"orbit.dsl", "orbit.query"}},
	{ID: "orbit.tools", Tool: "gitlab_orbit_tools", Tier: premium, DotCom: true, Route: "GET /orbit/tools",
		Summary: "List the tools that the Orbit knowledge graph offers to AI agents", View: wholeView},
	{ID: "orbit.status", Tool: "gitlab_orbit_status", Tier: premium, DotCom: true, Route: "GET /orbit/status",
		Summary: "Check whether the Orbit knowledge graph service is healthy", View: wholeView, Params: params{orbitFormat}},
	{ID: "orbit.graph_status", Tool: "gitlab_orbit_graph_status", Tier: premium, DotCom: true, Route: "GET /orbit/graph_status",
		Summary: "Check how far the Orbit knowledge graph has indexed a group or project", View: wholeView,
		Params: params{{Name: "full_path", Type: action.String}, {Name: "namespace_id", Type: action.Integer}, {Name: "project_id", Type: action.Integer}, orbitFormat},
		AnyOf:  [][]string{{"full_path"}, {"namespace_id"}, {"project_id"}}},
}
