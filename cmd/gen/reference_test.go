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
			"Delete a\\|b or \\<x> | `project_id`, `branch_name` |  |\n",
		"user.md": "| `user.list` |  | free | read | List users | `search` or `provider` + `extern_uid` |  |\n",
	} {
		if !strings.HasSuffix(files[name], want) {
			t.Errorf("%s is\n%s\nwant it to end in\n%s", name, files[name], want)
		}
	}
}

func TestPagesListEachEffectOnceWithItsCauses(t *testing.T) {
	grant := action.Effect{Harm: action.Grants, What: "a high role"}
	engine, err := core.NewEngine([]action.Action{{
		ID: "project.add", Summary: "Add a member", Route: "POST /projects/{project_id}/members",
		Effects: []action.Effect{
			grant.IfAtLeast("access_level", 40), grant.If("member_role_id", "1", "2"), {Harm: action.QuickActions},
		},
	}}, core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const want = "| grants a high role (`access_level` from 40, `member_role_id` 1 or 2)<br>" +
		"runs any quick actions in its text |\n"
	if page := referencePages(engine.Entries())["project.md"]; !strings.HasSuffix(page, want) {
		t.Errorf("got\n%s\nwant it to end in\n%s", page, want)
	}
}
