package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var projectAliasActions = []action.Action{
	{ID: "project_alias.list", Tool: "gitlab_list_project_aliases", Tier: premium, Route: "GET /project_aliases",
		Summary: "List the aliases under which projects can also be cloned (administrators only)"},
	{ID: "project_alias.get", Tool: "gitlab_get_project_alias", Tier: premium, Route: "GET /project_aliases/{name}",
		Summary: "Show which project an alias points to (administrators only)"},
	{ID: "project_alias.create", Tool: "gitlab_create_project_alias", Tier: premium, Route: "POST /project_aliases",
		Summary: "Give a project an alias, so that an old clone URL keeps working (administrators only)", Next: list{"project_alias.list"},
		Effects: routine},
	{ID: "project_alias.delete", Tool: "gitlab_delete_project_alias", Tier: premium, Route: "DELETE /project_aliases/{name}",
		Summary: "Delete a project alias (administrators only)"},
}
