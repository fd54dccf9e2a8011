package main

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func TestPagesListEachActionInItsDomain(t *testing.T) {
	engine, err := core.NewEngine([]action.Action{
		{ID: "branch.delete", Tool: "gitlab_branch_delete", Tier: action.Premium, Summary: "Delete a|b or <x>",
			Route: "DELETE /projects/{project_id}/repository/branches/{branch_name}"},
		{ID: "user.list", Route: "GET /users", Summary: "List users",
			AnyOf: [][]string{{"search"}, {"provider", "extern_uid"}}},
	}, core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	files := referencePages(engine.Entries())
	for name, want := range map[string]string{
		"README.md": "| [branch](branch.md) | 1 | premium |\n| [user](user.md) | 1 | free |\n",
		"branch.md": "| `branch.delete` | `gitlab_branch_delete` | premium | destructive | " +
			"Delete a\\|b or \\<x> | `project_id`, `branch_name` |\n",
		"user.md": "| `user.list` |  | free | read | List users | `search` or `provider` + `extern_uid` |\n",
	} {
		if !strings.HasSuffix(files[name], want) {
			t.Errorf("%s is\n%s\nwant it to end in\n%s", name, files[name], want)
		}
	}
}
