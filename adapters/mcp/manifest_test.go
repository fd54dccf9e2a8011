package mcp_test

import (
	"slices"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func TestManifestAgreesWithTheListing(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	for _, surface := range surfaces {
		c := world{
			policy:  core.Options{Tier: new(action.Free), NoDestructive: true},
			options: mcp.Options{Surface: surface},
		}.start(t).dial(t, wire{})
		manifest, tools := c.read("gitlab://tools"), byName(c.tools())
		entries := manifest.Items("entries")
		expect(t, manifest, "surface", `"`+string(surface)+`"`, "uri_template", `"gitlab://tools/{id}"`,
			"visible_tool_count", string(action.Marshal(len(tools))),
			"visible_tools.#", string(action.Marshal(len(tools))),
			"entry_count", string(action.Marshal(len(entries))),
			"subscriptions.notification", `"notifications/resources/updated"`)
		for _, tool := range manifest.Items("visible_tools") {
			expect(t, tools[tool.Str("name")], "title", string(tool.Get("title")),
				"annotations.readOnlyHint", string(tool.Get("read_only")))
			expect(t, c.read(tool.Str("detail_uri")), "id", string(tool.Get("name")),
				"input_schema", string(tools[tool.Str("name")].Get("inputSchema")))
		}
		var ids []string
		for _, entry := range entries {
			ids = append(ids, entry.Str("id"))
			if tools[entry.Str("tool")] == "" || entry.Bool("destructive") ||
				entry.Str("detail_uri") != "gitlab://tools/"+entry.Str("id") {
				t.Errorf("%s lists %s", surface, entry)
			}
		}
		if len(ids) < 500 || !slices.IsSorted(ids) || len(slices.Compact(ids)) != len(entries) {
			t.Errorf("%s: %d entries, which must be sorted and distinct", surface, len(entries))
		}
	}
}

func TestEveryActionIDResolvesOnEverySurface(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	for _, surface := range surfaces {
		w := world{url: dotCom, options: mcp.Options{Surface: surface, Minimal: true}}.start(t)
		c := w.dial(t, wire{})
		for _, entry := range w.engine.Entries() {
			if detail := c.read("gitlab://tools/" + entry.ID); !detail.Has("input_schema") || !detail.Has("call.tool") {
				t.Errorf("%s on %s: %s", entry.ID, surface, detail)
			}
		}
		expect(t, c.read("gitlab://tools"), "subscriptions", "")
	}
}

func TestDetail(t *testing.T) {
	for surface, want := range map[mcp.Surface][]string{
		mcp.Dynamic: {"id", `"issue.delete"`, "kind", `"dynamic_action"`, "input_schema.properties.confirm", "",
			"call", `{"tool":"gitlab_execute_action","action":"issue.delete","action_location":"action",` +
				`"params_location":"params","confirm_location":"confirm"}`},
		mcp.Meta: {"id", `"gitlab_issue.delete"`, "kind", `"meta_action"`,
			"input_schema.properties.confirm.type", `"boolean"`,
			"call", `{"tool":"gitlab_issue","action":"delete","action_location":"action","params_location":"params",` +
				`"confirm_location":"params.confirm"}`},
		mcp.Individual: {"id", `"gitlab_issue_delete"`, "kind", `"individual_tool"`, "action", "",
			"call", `{"tool":"gitlab_issue_delete","params_location":"arguments",` +
				`"confirm_location":"arguments.confirm"}`},
	} {
		actions := samples()
		actions[0].AnyOf = [][]string{{"search"}, {"state"}}
		c := world{
			actions: actions,
			policy:  core.Options{Tier: new(action.Free)},
			options: mcp.Options{Surface: surface},
		}.start(t).dial(t, wire{})
		for _, id := range []string{"issue.delete", "gitlab_issue.delete", "gitlab_issue_delete", "issue%2Edelete"} {
			expect(t, c.read("gitlab://tools/"+id),
				append(want, "domain", `"issue"`, "title", `"Issue: delete"`, "description", `"Delete an issue"`,
					"destructive", "true", "read_only", "false",
					"required_params",
					`[{"name":"project_id","type":"string"},{"name":"issue_iid","type":"integer"}]`)...)
		}
		expect(t, c.read("gitlab://tools/issue.list"), "call.confirm_location", "",
			"required_params_any_of", `[[{"name":"search","type":"string"}],[{"name":"state","type":"string"}]]`)
		target := string(c.read("gitlab://tools/issue.get").Get("id"))
		if surface == mcp.Individual {
			expect(t, c.read("gitlab://tools/issue.show"), "id", target)
		} else {
			expect(t, c.read("gitlab://tools/issue.show"), "alias_of", target)
		}
		expect(t, c.read("gitlab://tools/geo.list"), "code", "-32602", "message", "~Options.Tier")
		for _, uri := range []string{
			"gitlab://tools/", "gitlab://tools/nope", "gitlab://tools/%zz", "gitlab://tools/gitlab_geo",
		} {
			expect(t, c.read(uri), "code", "-32602", "data.uri", `"`+uri+`"`)
		}
	}
}
