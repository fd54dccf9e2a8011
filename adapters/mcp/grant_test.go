package mcp_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// readsIssues connects with a fine-grained token that may only read work items.
func readsIssues(t *testing.T, surface mcp.Surface, version string) (*wire, *coretest.REST) {
	rest := new(coretest.REST).On("GET /metadata", 200, `{"version":"`+version+`"}`).
		On("POST /projects/1/issues", 201, `{"iid":1}`).
		On("GET /personal_access_tokens/self", 200,
			`{"scopes":["granular"],"granular_scopes":[{"access":"personal_projects",`+
				`"permissions":["read_work_item"]}]}`)
	w := world{
		actions:    samples()[:6],
		connection: &core.Connection{URL: "https://gitlab.example.com", REST: rest},
		options:    mcp.Options{Surface: surface},
	}
	return w.start(t).dial(t, wire{}), rest
}

func TestAGrantNarrowsEverySurface(t *testing.T) {
	const needs = `{"gitlab_version":"19.5","any_of":[{"needs":[{"permissions":["Work Item: Delete"],` +
		`"at":["project"]}]}]}`
	for surface, want := range map[mcp.Surface][2]string{
		mcp.Dynamic:    {`["gitlab_find_action","gitlab_execute_action"]`, `["issue.get","issue.list","issue.show"]`},
		mcp.Meta:       {`["gitlab_issue"]`, `["gitlab_issue.get","gitlab_issue.list","gitlab_issue.show"]`},
		mcp.Individual: {`["gitlab_issue_get","gitlab_issue_list"]`, `["gitlab_issue_get","gitlab_issue_list"]`},
	} {
		c, rest := readsIssues(t, surface, "19.5.0")
		expect(t, c.read("gitlab://tools"), "visible_tools.#.name", want[0], "entries.#.id", want[1])
		expect(t, action.Marshal(c.tools()), "#.name", want[0])
		expect(t, c.read("gitlab://tools/issue.get"), "withheld", "", "fine_grained.gitlab_version", `"19.5"`)
		expect(t, c.read("gitlab://tools/issue.delete"), "fine_grained", needs, "withheld.cause", `"not-granted"`)
		refusal := c.call(address(surface, "issue.create", `{"project_id":1,"title":"t"}`))
		expect(t, refusal, "isError", "true", text, "~Work Item: Create")
		if message := c.read("gitlab://tools/issue.create").Str("withheld.message"); message != refusal.Str(text) ||
			len(rest.Writes()) > 0 {
			t.Errorf("%s: the detail says %q, the call %s, and %d writes left", surface, message, refusal,
				len(rest.Writes()))
		}

		classic := world{options: mcp.Options{Surface: surface}}.start(t).dial(t, wire{})
		expect(t, classic.read("gitlab://tools/issue.delete"), "fine_grained", needs, "withheld", "")
		expect(t, classic.read("gitlab://tools/interactive.issue_create"),
			"fine_grained.any_of.0.needs.0.permissions", `["Work Item: Create"]`)
	}
}

func TestAMetaToolSaysWhyEachOfItsActionsIsWithheld(t *testing.T) {
	c, _ := readsIssues(t, mcp.Meta, "19.5.0")
	expect(t, c.read("gitlab://tools/gitlab_geo"), "fine_grained", "", "withheld.cause", "",
		"withheld.actions.#.id", `["geo.list"]`, "withheld.actions.0.cause", `"not-granted"`,
		"withheld.actions.0.message", "~Geo Site: Read")
	expect(t, c.read("gitlab://tools/gitlab_issue"), "fine_grained", "", "withheld", "",
		"input_schema.properties.action.enum", `["get","list","show"]`)
}

func TestAToolIsNotReadOnlyWhileItsUnlistedWritesPass(t *testing.T) {
	for surface, tool := range map[mcp.Surface]string{mcp.Dynamic: "gitlab_execute_action", mcp.Meta: "gitlab_issue"} {
		c, rest := readsIssues(t, surface, "19.6.0")
		expect(t, c.read("gitlab://tools"), "entry_count", "3", "visible_tools.#(read_only==false).name", `"`+tool+`"`)
		expect(t, byName(c.tools())[tool], "annotations.destructiveHint", "true")
		expect(t, c.read("gitlab://tools/issue.create"), "withheld.message", "~still goes to GitLab")
		if c.call(address(surface, "issue.create", `{"project_id":1,"title":"t"}`)); len(rest.Writes()) != 1 {
			t.Errorf("%s: %d writes left", surface, len(rest.Writes()))
		}
	}
}
