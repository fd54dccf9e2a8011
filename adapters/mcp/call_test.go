package mcp_test

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const execute = "gitlab_execute_action"

// address returns the tool and arguments that run a sample action on a surface.
func address(surface mcp.Surface, id string, params action.JSON) (string, action.JSON) {
	domain, name, _ := strings.Cut(id, ".")
	switch surface {
	case mcp.Meta:
		return "gitlab_" + domain, `{"action":"` + action.JSON(name) + `","params":` + params + `}`
	case mcp.Individual:
		return "gitlab_" + domain + "_" + name, params
	}
	return execute, `{"action":"` + action.JSON(id) + `","params":` + params + `}`
}

func TestEveryFormOfParamsSendsTheSameRequest(t *testing.T) {
	for surface, tool := range map[mcp.Surface]string{mcp.Dynamic: execute, mcp.Meta: "gitlab_issue"} {
		w := samplesOn(surface).start(t)
		c := w.dial(t, wire{})
		const params action.JSON = `{"project_id":9007199254740993,"title":"{\"a\":1}"}`
		quoted := action.Marshal(string(params))
		for _, arguments := range []action.JSON{
			`{"action":"issue.create","params":` + params + `}`,
			`{"action":" gitlab_issue.create ","params":` + quoted + `}`,
			`{"action":"gitlab_issue_create","params":{},"params_json":` + quoted + `}`,
			`{"action":"issue.create","params":` + params + `,"params_json":"","confirm":null}`,
			`{"action":"issue.create","params":` + params + `,"params_json":` + quoted + `}`,
			`{"action":"issue.create","params":null,"params_json":` + params + `}`,
			params.With("action", "issue.create"),
			action.Marshal(`{"action":"issue.create","params":` + string(params) + `}`),
		} {
			expect(t, c.call(tool, arguments), "isError", "")
			want := []string{`POST /projects/9007199254740993/issues {"title":"{\"a\":1}"}`}
			if got := w.gitlab.writes(); !slices.Equal(got, want) {
				t.Errorf("%s sent %v", arguments, got)
			}
		}
	}
}

func TestBadArgumentsAreExplained(t *testing.T) {
	for _, c := range []struct{ tool, arguments, want string }{
		{execute, `{}`, "gitlab_find_action finds one"},
		{execute, `[]`, "must be a JSON object"},
		{execute, `{"action":"issue.lst"}`, "issue.list"},
		{execute, `{"action":"issue.list","params":{}}`, "params_json"},
		{execute, `{"action":"issue.list","params":"{oops"}`, "params: parameters are not valid JSON"},
		{execute, `{"action":"issue.list","params":[1]}`, "must be a JSON object"},
		{execute, `{"action":"issue.list","project_id":1,"params":{"project_id":2}}`, `"project_id" is given twice`},
		{execute, `{"action":"issue.list","params":{"project_id":1},"colour":"red"}`, "colour"},
		{execute, `{"action":"issue.delete","params":{"project_id":1,"issue_iid":1},"confirm":"maybe"}`,
			"confirm: true"},
		{execute, `{"action":"geo.list"}`, "Options.Tier"},
		{"gitlab_find_action", `{"query":"issue","limit":"many"}`, "whole number"},
		{"gitlab_find_action", `{"q":"issue"}`, `takes query and limit, not "q"`},
		{"gitlab_issue", `{}`, "schema of gitlab_issue"},
		{"gitlab_issue", `{"action":"lst"}`, "issue.list"},
		{"gitlab_issue", `{"action":"sample.steps"}`, "Call the tool gitlab_sample"},
		{"gitlab_issue", `{"action":"gitlab_sample_steps"}`, "Call the tool gitlab_sample"},
		{"gitlab_geo", `{"action":"list"}`, "Options.Tier"},
		{"gitlab_geo_list", `{}`, "Options.Tier"},
	} {
		surface := mcp.Dynamic
		switch c.tool {
		case "gitlab_issue", "gitlab_geo":
			surface = mcp.Meta
		case "gitlab_geo_list":
			surface = mcp.Individual
		}
		w := world{
			actions: samples(),
			policy:  core.Options{Tier: new(action.Free)},
			options: mcp.Options{Surface: surface},
		}.start(t)
		expect(t, w.dial(t, wire{}).call(c.tool, action.JSON(c.arguments)), "isError", "true", text, "~"+c.want,
			"content.0.annotations.priority", "0.8")
		if got := w.gitlab.writes(); got != nil {
			t.Errorf("%s sent %v", c.arguments, got)
		}
	}
}

func TestUnknownAndExcludedToolsAreProtocolErrors(t *testing.T) {
	for _, c := range []struct {
		surface    mcp.Surface
		tool, want string
	}{
		{mcp.Dynamic, "gitlab_issue_list", "issue.list runs through gitlab_execute_action"},
		{mcp.Meta, "gitlab_issue_list", "issue.list runs through gitlab_issue"},
		{mcp.Meta, "gitlab_geo", "tools/list"},
		{mcp.Individual, "gitlab_geo_list", "tools/list"},
		{mcp.Individual, execute, "individual surface"},
		{mcp.Individual, "", "Unknown tool"},
	} {
		w := world{
			actions: samples(),
			policy:  core.Options{Exclude: []string{"gitlab_geo"}},
			options: mcp.Options{Surface: c.surface},
		}.start(t)
		expect(t, w.dial(t, wire{}).request("tools/call", `{"name":`+action.Marshal(c.tool)+`}`),
			"error.code", "-32602", "error.message", "~"+c.want)
	}
}

func TestConfirmLocations(t *testing.T) {
	const target = `"project_id":1,"issue_iid":1`
	for _, c := range []struct {
		surface   mcp.Surface
		arguments action.JSON
		sent      int
	}{
		{mcp.Dynamic, `{"action":"issue.delete","params":{` + target + `}}`, 0},
		{mcp.Dynamic, `{"action":"issue.delete","params":{` + target + `},"confirm":"false"}`, 0},
		{mcp.Dynamic, `{"action":"issue.delete","params":{` + target + `},"confirm":true}`, 1},
		{mcp.Dynamic, `{"action":"issue.delete","params":{` + target + `},"confirm":"True"}`, 1},
		{mcp.Dynamic, `{"action":"issue.delete","params":{` + target + `,"confirm":true},"confirm":false}`, 0},
		{mcp.Dynamic, `{"action":"issue.delete","params":{` + target + `,"confirm":true}}`, 1},
		{mcp.Meta, `{"action":"delete","params":{` + target + `}}`, 0},
		{mcp.Meta, `{"action":"delete","params":{` + target + `,"confirm":"true"}}`, 1},
		{mcp.Meta, `{"action":"delete","params":{` + target + `},"confirm":true}`, 1},
		{mcp.Individual, `{` + target + `,"confirm":false}`, 0},
		{mcp.Individual, `{` + target + `,"confirm":null}`, 0},
		{mcp.Individual, `{` + target + `,"confirm":true}`, 1},
	} {
		w := samplesOn(c.surface).start(t)
		tool, _ := address(c.surface, "issue.delete", "{}")
		result := w.dial(t, wire{}).call(tool, c.arguments)
		if got := w.gitlab.writes(); len(got) != c.sent || result.Bool("isError") != (c.sent == 0) {
			t.Errorf("%s sent %v and gave %s", c.arguments, got, result)
		}
	}
}

func TestResultsHaveBothFormsAndAPriorityByShape(t *testing.T) {
	c := world{actions: samples()}.start(t).dial(t, wire{})
	const annotations = "content.0.annotations"
	expect(t, c.call(address(mcp.Dynamic, "issue.list", `{"project_id":1}`)),
		annotations, `{"audience":["assistant"],"priority":0.4}`,
		text, "~Broken", "structuredContent.items.0.title", "~Broken <cart>")
	expect(t, c.call(address(mcp.Dynamic, "issue.show", `{"project_id":1,"issue_iid":1}`)),
		annotations+".priority", "0.6", "structuredContent.iid", "1")
	expect(t, c.call(address(mcp.Dynamic, "issue.create", `{"project_id":1,"title":"x"}`)),
		annotations+".priority", "0.8")
	expect(t, c.call("gitlab_find_action", `{"query":"delete an issue","limit":"1"}`),
		"structuredContent.results.#.id", `["issue.delete"]`, text, "~issue.delete")
}

func TestEmbeddedResources(t *testing.T) {
	for _, c := range []struct {
		embed     bool
		uri, want string
	}{
		{true, "gitlab://tools/issue.get", `"gitlab://tools/issue.get"`},
		{true, "gitlab://gone", ""},
		{false, "gitlab://tools/issue.get", ""},
	} {
		policy := core.Options{ResourceURI: func(string, action.Args) string { return c.uri }}
		client := world{
			actions: samples(),
			policy:  policy,
			options: mcp.Options{EmbedResources: c.embed},
		}.start(t).dial(t, wire{})
		expect(t, client.call(address(mcp.Dynamic, "issue.get", `{"project_id":1,"issue_iid":1}`)),
			"content.1.resource.uri", c.want, "isError", "")
	}
}

func TestEachCallEndsAloneAndMakesOneEvent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		var events []string
		var wait time.Duration
		var fault bool
		w := world{
			actions: samples(),
			options: mcp.Options{ActionTimeout: 5 * time.Second, Logger: slog.New(slog.NewJSONHandler(&log, nil)),
				Observe: func(_ context.Context, e mcp.Event) {
					events = append(events,
						strings.Join([]string{e.Action, e.Outcome, e.Duration.String(), e.Credential}, " "))
				}},
			sessions: func(session *core.Session) mcp.Sessions {
				return func(context.Context, http.Header) (mcp.Caller, error) {
					if fault {
						panic("private words")
					}
					return mcp.Caller{
						Session:    session,
						Credential: "c1",
						Throttle:   func() time.Duration { return wait },
					}, nil
				}
			},
		}.start(t)
		c := w.dial(t, wire{})
		expect(t, c.call(address(mcp.Dynamic, "sample.panic", "{}")), "isError", "true")
		expect(t, c.call(address(mcp.Dynamic, "sample.stuck", "{}")), "isError", "true",
			text, "~GITLAB_MCP_ACTION_TIMEOUT")
		c.begin("tools/call", `{"name":"gitlab_execute_action","arguments":{"action":"sample.stuck"}}`)
		time.Sleep(time.Second)
		c.send(`{"method":"notifications/cancelled","params":{"requestId":` + action.Marshal(c.lastID) + `}}`)
		synctest.Wait()
		c.call(address(mcp.Dynamic, "private.words", "{}"))
		wait = 1500 * time.Millisecond
		expect(t, c.call(address(mcp.Dynamic, "issue.create", `{"project_id":1,"title":"x"}`)), "isError", "true",
			text, "~Try again in 2s")
		expect(t, c.read("gitlab://tools"), "code", "-42900")
		expect(t, c.tools()[0], "name", `"gitlab_find_action"`)
		wait, fault = 0, true
		expect(t, c.request("tools/list", "{}"), "error.code", "-32603")
		fault = false
		expect(t, c.call(address(mcp.Dynamic, "issue.create", `{"project_id":1,"title":"private words"}`)),
			"isError", "")

		want := []string{
			"sample.panic internal 0s c1", "sample.stuck timeout 5s c1", "sample.stuck cancelled 1s c1",
			" unknown_action 0s c1",
			" rate_limited 250ms c1", " rate_limited 250ms c1", "issue.create ok 0s c1",
		}
		if !slices.Equal(events, want) || len(w.gitlab.writes()) != 1 {
			t.Errorf("events %q, want %q and one write", events, want)
		}
		if strings.Count(log.String(), `"msg":"call"`) != len(want) || strings.Contains(log.String(), "private") {
			t.Errorf("log:\n%s", &log)
		}
	})
}

func TestUnknownOptionsAreRefused(t *testing.T) {
	for _, options := range []mcp.Options{
		{Surface: "wide"}, {MetaSchema: "wide"}, {ClientCompat: "wide"}, {ResultFormat: "wide"},
	} {
		if _, err := mcp.NewServer(nil, nil, options); err == nil || !strings.Contains(err.Error(), `"wide"`) {
			t.Errorf("%+v: %v", options, err)
		}
	}
}

func BenchmarkCall(b *testing.B) {
	for _, version := range []string{legacy, modern} {
		b.Run(version, func(b *testing.B) {
			c := world{actions: samples()}.start(b).dial(b, wire{version: version})
			for b.Loop() {
				c.call(address(mcp.Dynamic, "issue.get", `{"project_id":1,"issue_iid":1}`))
			}
		})
	}
}
