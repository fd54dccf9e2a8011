package mcp_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
)

const dotCom = "https://gitlab.com"

func byName(tools []action.JSON) map[string]action.JSON {
	named := map[string]action.JSON{}
	for _, tool := range tools {
		named[tool.Str("name")] = tool
	}
	return named
}

func TestToolCountsAndSizes(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	for _, c := range []struct {
		surface                mcp.Surface
		tier                   action.Tier
		url                    string
		least, most, mostBytes int
	}{
		{mcp.Dynamic, action.Ultimate, "", 2, 2, 4500},
		{mcp.Split, action.Ultimate, "", 3, 3, 6000},
		{mcp.Meta, action.Free, "", 34, 34, 100_000},
		{mcp.Meta, action.Premium, "", 40, 40, 100_000},
		{mcp.Meta, action.Ultimate, "", 51, 51, 100_000},
		{mcp.Meta, action.Free, dotCom, 34, 34, 100_000},
		{mcp.Meta, action.Premium, dotCom, 41, 41, 100_000},
		{mcp.Meta, action.Ultimate, dotCom, 52, 52, 100_000},
		{mcp.Individual, action.Ultimate, "", 1088, 2000, 4 << 20},
		{mcp.Individual, action.Ultimate, dotCom, 1094, 2000, 4 << 20},
	} {
		w := world{url: c.url, policy: core.Options{Tier: &c.tier}, options: mcp.Options{Surface: c.surface}}.start(t)
		response := w.dial(t, wire{}).request("tools/list", "{}")
		count := len(byName(response.Items("result.tools")))
		t.Logf("%s %s %s: %d tools, %d bytes", c.surface, c.tier, c.url, count, len(response))
		if count < c.least || count > c.most || len(response) > c.mostBytes {
			t.Errorf("want %d to %d tools in %d bytes", c.least, c.most, c.mostBytes)
		}
	}
}

var (
	propertyName = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)
	unsafeText   = regexp.MustCompile(`[^ -~]|;|\\u[1-9a-f]|\\u0[1-9a-f]`)
)

// checkPortable holds a schema to the subset that every client takes.
func checkPortable(t *testing.T, path string, schema action.JSON, choices bool) {
	kind := schema.Get("type")
	if !slices.Contains([]action.JSON{`"object"`, `"array"`, `"string"`, `"integer"`, `"number"`, `"boolean"`}, kind) ||
		kind == `"object"` && !schema.Has("properties") || kind == `"array"` && !schema.Has("items") {
		t.Errorf("%s: incomplete type in %.200s", path, schema)
	}
	for keyword, value := range schema.Members() {
		switch {
		case keyword == "properties":
			for name, property := range value.Members() {
				if !propertyName.MatchString(name) {
					t.Errorf("%s: property name %q", path, name)
				}
				checkPortable(t, path+"."+name, property, choices)
			}
		case keyword == "items":
			checkPortable(t, path+"[]", value, false)
		case keyword == "anyOf" && choices && strings.HasSuffix(path, ".params"):
			for _, choice := range value.Items("") {
				checkPortable(t, path+"/"+choice.Str("title"), choice, false)
			}
		case keyword == "enum":
			if kind != `"string"` ||
				slices.ContainsFunc(value.Items(""), func(v action.JSON) bool { return v[0] != '"' }) {
				t.Errorf("%s: enum %s of %s", path, value, kind)
			}
		case keyword == "required":
			for _, name := range value.Items("") {
				if !schema.Has("properties." + name.Str("")) {
					t.Errorf("%s requires the unknown %s", path, name)
				}
			}
		case !slices.Contains([]string{"type", "title", "description", "default", "maxLength", "x-mcp-header"},
			keyword):
			t.Errorf("%s: keyword %s", path, keyword)
		}
	}
}

func TestEveryListedToolIsPortable(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	for _, options := range []mcp.Options{
		{Surface: mcp.Dynamic}, {Surface: mcp.Split}, {Surface: mcp.Individual}, {Surface: mcp.Meta},
		{Surface: mcp.Meta, MetaSchema: mcp.Compact}, {Surface: mcp.Meta, MetaSchema: mcp.Full},
	} {
		t.Run(string(options.Surface)+string(options.MetaSchema), func(t *testing.T) {
			c := world{url: dotCom, options: options}.start(t).dial(t, wire{})
			listed := append(c.tools(), c.request("resources/list", "{}"), c.request("resources/templates/list", "{}"))
			for _, item := range listed {
				if at := unsafeText.FindStringIndex(string(item)); at != nil {
					t.Errorf("%s has %.40q", item.Str("name"), item[at[0]:])
				}
			}
			for name, tool := range byName(listed[:len(listed)-2]) {
				input := tool.Get("inputSchema")
				checkPortable(t, name, input, options.MetaSchema != "")
				checkPortable(t, name+" output", tool.Get("outputSchema"), false)
				expect(t, tool, "inputSchema.type", `"object"`, "outputSchema.type", `"object"`,
					"icons.0.src", "~data:image/svg+xml,")
				changes := !tool.Bool("annotations.readOnlyHint") || input.Has("properties.output_path")
				if options.Surface == mcp.Individual && input.Has("properties.confirm") != changes {
					t.Errorf("%s: confirm belongs on every write and download, and on no other read", name)
				}
				if n := len(tool.Str("description")); n >= 2000 || n < 10 || tool.Str("title") == "" ||
					tool.Str("annotations.title") != tool.Str("title") {
					t.Errorf("%s: title %q, description of %d bytes", name, tool.Str("title"), n)
				}
				if options.Surface != mcp.Individual && options.MetaSchema == "" && len(input) >= 5000 {
					t.Errorf("%s: schema of %d bytes", name, len(input))
				}
			}
		})
	}
}

func TestAMetaToolWithTooManyNamesForAnEnumFoldsThem(t *testing.T) {
	actions := samples()
	for i := range 60 {
		for _, verb := range []string{"create", "delete", "get", "list", "update"} {
			actions = append(actions,
				action.Action{
					ID:      fmt.Sprintf("issue.long_thing%d_%s", i, verb),
					Route:   "GET /issues",
					Summary: "A sample",
				})
		}
	}
	tool := byName(world{
		actions: actions,
		options: mcp.Options{Surface: mcp.Meta},
	}.start(t).dial(t, wire{}).tools())["gitlab_issue"]
	const names = "inputSchema.properties.action."
	expect(t, tool, names+"enum", "", names+"description", "~ long_thing59_{create,delete,get,list,update}",
		names+"description", "~: create delete get list show ")
	if size := len(tool.Get("inputSchema")); size >= 5000 {
		t.Errorf("schema of %d bytes", size)
	}
}

func TestMetaSchemaModes(t *testing.T) {
	const create = `inputSchema.properties.params.anyOf.#(title=="create").`
	for mode, want := range map[mcp.MetaSchema][]string{
		mcp.Opaque: {"inputSchema.properties.params.anyOf", "", "inputSchema.properties.describe.type", `"boolean"`},
		mcp.Compact: {
			create + "properties.title", `{"type":"string"}`, create + "properties.assignee_ids.type", `"array"`,
			create + "required.#", "2",
		},
		mcp.Full: {create + "description", "~Create an issue", create + "properties.issue_type.enum.0", `"issue"`},
	} {
		tools := byName(world{
			actions: samples(),
			options: mcp.Options{Surface: mcp.Meta, MetaSchema: mode},
		}.start(t).dial(t, wire{}).tools())
		expect(t, tools["gitlab_issue"],
			append(want, "inputSchema.properties.action.enum", `["create","delete","get","list","show"]`,
				"description", "~Often required: project_id, issue_iid")...)
	}
}

func TestStandaloneMetaToolsTakePlainArguments(t *testing.T) {
	tools := byName(world{options: mcp.Options{Surface: mcp.Meta}}.start(t).dial(t, wire{}).tools())
	for name, tool := range tools {
		standalone := name == "gitlab_discover_project" || strings.HasPrefix(name, "gitlab_interactive_")
		if tool.Has("inputSchema.properties.action") == standalone {
			t.Errorf("%s: %s", name, tool.Get("inputSchema"))
		}
	}
}

func TestAnnotationsFollowWhatTheOperatorAllows(t *testing.T) {
	const (
		reads    = `{"destructiveHint":false,"idempotentHint":true,"openWorldHint":true,"readOnlyHint":true}`
		writes   = `{"destructiveHint":false,"idempotentHint":false,"openWorldHint":true,"readOnlyHint":false}`
		destroys = `{"destructiveHint":true,"idempotentHint":false,"openWorldHint":true,"readOnlyHint":false}`
	)
	for _, c := range []struct {
		surface    mcp.Surface
		policy     core.Options
		tool, want string
	}{
		{mcp.Dynamic, core.Options{}, "gitlab_find_action",
			strings.Replace(reads, `"openWorldHint":true`, `"openWorldHint":false`, 1)},
		{mcp.Dynamic, core.Options{}, "gitlab_execute_action", destroys},
		{mcp.Dynamic, core.Options{ReadOnly: true}, "gitlab_execute_action", reads},
		{mcp.Meta, core.Options{}, "gitlab_issue", destroys},
		{mcp.Meta, core.Options{NoDestructive: true}, "gitlab_issue", writes},
		{mcp.Meta, core.Options{ReadOnly: true}, "gitlab_issue", reads},
		{mcp.Individual, core.Options{}, "gitlab_issue_get", reads},
		{mcp.Individual, core.Options{SafeMode: true}, "gitlab_issue_create", writes},
		{mcp.Individual, core.Options{}, "gitlab_issue_delete", destroys},
		{mcp.Individual, core.Options{ReadOnly: true}, "gitlab_issue_create", ""},
	} {
		w := world{actions: samples(), policy: c.policy, options: mcp.Options{Surface: c.surface}}.start(t)
		hints := "annotations"
		if c.want != "" {
			hints += ".{destructiveHint,idempotentHint,openWorldHint,readOnlyHint}"
		}
		expect(t, byName(w.dial(t, wire{}).tools())[c.tool], hints, c.want)
	}
}

func TestWaitsForASilentGitLabAreBounded(t *testing.T) {
	for _, c := range []struct {
		surface        mcp.Surface
		method, params string
		most           time.Duration
	}{
		{mcp.Dynamic, "tools/list", `{}`, 0},
		{mcp.Dynamic, "tools/call", `{"name":"gitlab_find_action","arguments":{"query":"create issue"}}`,
			2 * time.Second},
		{mcp.Dynamic, "resources/read", `{"uri":"gitlab://tools"}`, 10 * time.Second},
		{mcp.Meta, "tools/list", `{}`, 10 * time.Second},
		{mcp.Individual, "tools/list", `{}`, 10 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			w := world{
				actions: samples(),
				gitlab:  &gitlab{hang: make(chan struct{})},
				options: mcp.Options{Surface: c.surface},
			}.start(t)
			defer close(w.gitlab.hang)
			start := time.Now()
			response := w.dial(t, wire{}).request(c.method, action.JSON(c.params))
			expect(t, response, "error", "", "result.isError", "")
			if waited := time.Since(start); waited > c.most || !strings.Contains(string(response), "issue") {
				t.Errorf("%s %s waited %v for %.300s", c.surface, c.method, waited, response)
			}
			if c.most == 0 && len(w.gitlab.requests) > 0 {
				t.Errorf("sent %v", w.gitlab.requests)
			}
		})
	}
}

// BenchmarkFirstList is the work from an empty process to the first tools/list,
// but for the facts that core parses once.
func BenchmarkFirstList(b *testing.B) {
	for _, surface := range surfaces {
		b.Run(string(surface), func(b *testing.B) {
			for b.Loop() {
				world{
					actions: catalog.Actions(),
					options: mcp.Options{Surface: surface},
				}.start(b).dial(b, wire{}).request("tools/list", "{}")
			}
		})
	}
}
