package mcp_test

import (
	"context"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func TestGeminisOwnArgumentIsIgnored(t *testing.T) {
	for _, surface := range surfaces {
		c := samplesOn(surface).start(t).dial(t, wire{})
		tool, arguments := address(surface, "issue.get", action.JSON(issueOne).With("wait_for_previous", false))
		expect(t, c.call(tool, arguments.With("wait_for_previous", true)), "structuredContent.iid", "1")
	}
	c := world{actions: samples()}.start(t).dial(t, wire{})
	expect(t, c.call(find, `{"query":"issue.get","wait_for_previous":true}`), "isError", "", text, "~issue.get")
}

func TestAResultComesInTheChosenFormWithItsPicture(t *testing.T) {
	for _, c := range []struct {
		format     mcp.ResultFormat
		blocks     string
		structured bool
	}{
		{mcp.FormatBoth, `["text","image"]`, true},
		{mcp.FormatText, `["text","image"]`, false},
		{mcp.FormatJSON, `["image"]`, true},
	} {
		substitutions, _ := mcp.ParseSubstitutions("a=b") // They must do without an output schema.
		for _, surface := range surfaces {
			options := mcp.Options{Surface: surface, ResultFormat: c.format, Substitutions: substitutions}
			client := world{actions: samples(), options: options}.start(t).dial(t, wire{})
			result := client.call(address(surface, "sample.image", "{}"))
			expect(t, result, "content.#.type", c.blocks)
			expect(t, client.call(address(surface, "issue.get", "{}")), "isError", "true", text, "~project_id")
			for _, tool := range client.tools() {
				if tool.Has("outputSchema") != c.structured || result.Has("structuredContent") != c.structured {
					t.Errorf("%s on %s: %s gave %s", c.format, surface, tool, result)
				}
			}
		}
	}
}

func TestASchemaCanBeHadThroughATool(t *testing.T) {
	dial := func(surface mcp.Surface) (*world, *wire) {
		w := samplesOn(surface).start(t)
		return w, w.dial(t, wire{})
	}
	for _, surface := range []mcp.Surface{mcp.Dynamic, mcp.Split} {
		_, c := dial(surface)
		expect(t, c.call(find, `{"query":"issue.create"}`), text, `~"issue_type"`)
	}
	_, individual := dial(mcp.Individual)
	expect(t, byName(individual.tools())["gitlab_issue_create"], "inputSchema.properties.issue_type.type", `"string"`)

	w, meta := dial(mcp.Meta)
	const create action.JSON = `{"action":"create","params":{"project_id":1,"title":"x"}}`
	expect(t, meta.call("gitlab_issue", create.With("describe", true)),
		text, `~"issue_type"`, "structuredContent.input_schema.required", `["project_id","title"]`)
	expect(t, meta.call("gitlab_issue", create.With("describe", "yes")), "isError", "true")
	if got := w.gitlab.writes(); got != nil {
		t.Errorf("sent %v", got)
	}
	expect(t, meta.call("gitlab_issue", create.With("describe", false)), "structuredContent.iid", "1")
}

func TestNoActionHasAParameterThatASurfaceTakesForItself(t *testing.T) {
	for _, entry := range (world{}).start(t).engine.Entries() {
		for _, param := range entry.Params() {
			if param.Name == "describe" || param.Name == "wait_for_previous" {
				t.Errorf("%s has %s", entry.ID, param.Name)
			}
		}
	}
}

func TestEveryChoiceInAFormHasAHarmlessDefault(t *testing.T) {
	w := world{}.start(t)
	choices := 0
	c := w.dial(t, wire{capabilities: `{"elicitation":{}}`, answer: func(form action.JSON) action.JSON {
		for _, field := range form.Get("requestedSchema.properties").Members() {
			switch {
			case field.Str("type") == "boolean":
				expect(t, field, "default", "false")
				choices++
			case field.Has("enum"):
				expect(t, field, "default", `"private"`)
				choices++
			}
		}
		return `{"action":"decline"}`
	}})
	for _, id := range []string{"issue_create", "mr_create", "release_create"} {
		c.call(address(mcp.Dynamic, "interactive."+id, `{"project_id":1}`))
	}
	c.call(address(mcp.Dynamic, "interactive.project_create", "{}"))
	if choices < 5 {
		t.Errorf("only %d choices were seen", choices)
	}
}

func TestAReadOnlyTokenLeavesTheListingAsItWas(t *testing.T) {
	for _, surface := range surfaces {
		w := world{actions: samples(), gitlab: &gitlab{scopes: "read_api"}, options: mcp.Options{Surface: surface}}
		c := w.start(t).dial(t, wire{})
		before := action.Marshal(c.tools())
		expect(t, c.call(address(surface, "issue.create", `{"project_id":1,"title":"x"}`)), text, "~read_api")
		expect(t, action.Marshal(c.tools()), "@this", string(before))
	}
}

func TestAChangedListingIsAnnouncedOnceAndOnlyToItsClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var current atomic.Pointer[core.Session]
		w := samplesOn(mcp.Meta)
		w.sessions = func(*core.Session) mcp.Sessions {
			return func(context.Context, http.Header) (mcp.Caller, error) {
				return mcp.Caller{Session: current.Load()}, nil
			}
		}
		started := w.start(t)
		signIn := func(scopes string) {
			connection := core.Connection{URL: started.url, REST: &gitlab{scopes: scopes}, Clock: &coretest.Clock{}}
			current.Store(started.engine.NewSession(connection))
		}
		announcements := func(c *wire) int {
			c.call(address(mcp.Meta, "issue.create", `{"project_id":1,"title":"x"}`))
			time.Sleep(time.Second)
			c.request("ping", "{}")
			return len(c.heard)
		}

		signIn("read_api")
		early := started.dial(t, wire{})
		expect(t, early.greeting, "capabilities.tools.listChanged", "true")
		early.tools()
		if announcements(early) != 0 {
			t.Errorf("heard %v", early.heard)
		}
		signIn("api")
		late := started.dial(t, wire{})
		late.tools()
		if got := [...]int{announcements(early), announcements(early), announcements(late)}; got != [...]int{1, 1, 0} {
			t.Fatalf("announcements: %v", got)
		}
		expect(t, early.heard[0], "method", `"notifications/tools/list_changed"`)
	})
}

func TestIncludedToolsAreAllThatIsListedOrRuns(t *testing.T) {
	policy := core.Options{Include: []string{"gitlab_issue"}, Exclude: []string{"issue.delete"}}
	for _, surface := range surfaces {
		c := world{actions: samples(), policy: policy, options: mcp.Options{Surface: surface}}.start(t).dial(t, wire{})
		expect(t, c.read("gitlab://tools"), `entries.#(domain!="issue")`, "", "entries.#(destructive==true)", "")
		expect(t, c.call(address(surface, "issue.get", issueOne)), "structuredContent.iid", "1")
		tool, arguments := address(surface, "sample.steps", "{}")
		response := c.request("tools/call", `{"name":`+action.Marshal(tool)+`,"arguments":`+arguments+`}`)
		if !response.Has("error") && !response.Bool("result.isError") {
			t.Errorf("%s: %s", surface, response)
		}
	}
}

func TestAPaidActionReachesGitLabWhileTheTierIsOnlyGuessed(t *testing.T) {
	for _, surface := range surfaces {
		rest := new(coretest.REST).On("GET /geo_sites", 200, `[{"id":7}]`).On("GET /namespaces", 200, `[]`).
			On("GET /metadata", 200, `{"version":"19.5.0-ee","enterprise":true}`).On("GET /license", 403, `{}`)
		engine, err := core.NewEngine(samples(), core.Options{})
		if err != nil {
			t.Fatal(err)
		}
		session := engine.NewSession(core.Connection{URL: "https://gitlab.example.com", REST: rest})
		server, err := mcp.NewServer(engine, mcp.OneSession(session), mcp.Options{Surface: surface})
		if err != nil {
			t.Fatal(err)
		}
		c := (&world{server: server}).dial(t, wire{})
		expect(t, c.read("gitlab://tools"), `entries.#(domain=="geo")`, "")
		expect(t, c.read("gitlab://tools/geo.list"), "withheld.cause", `"tier"`, "input_schema.type", `"object"`)
		expect(t, c.call(address(surface, "geo.list", "{}")), "structuredContent.items.0.id", "7")
	}
}
