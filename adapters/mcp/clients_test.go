package mcp_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// post sends one request through the SDK's stateless handler.
func (w *world) post(method string, params action.JSON, headers ...string) action.JSON {
	handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return w.server.SDK() },
		&sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true})
	request := httptest.NewRequest(http.MethodPost, "/",
		strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"`+method+`","params":`+string(params)+`}`))
	headers = append(headers, "Content-Type", "application/json", "Accept", "application/json, text/event-stream")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return action.JSON(response.Body.String())
}

func TestEachRequestIsServedAsItsOwnCredential(t *testing.T) {
	sessions := map[string]*core.Session{}
	w := world{actions: samples(), options: mcp.Options{Surface: mcp.Meta, Stateless: true},
		sessions: func(*core.Session) mcp.Sessions {
			return func(_ context.Context, header http.Header) (mcp.Caller, error) {
				if session := sessions[header.Get("Private-Token")]; session != nil {
					return mcp.Caller{Session: session}, nil
				}
				return mcp.Caller{}, core.Errorf(core.Unauthenticated, "No token.")
			}
		}}.start(t)
	names := map[string]string{"api": `["create","delete","get","list","show"]`, "read_api": `["get","list","show"]`}
	for scopes := range names {
		sessions[scopes] = w.engine.NewSession(core.Connection{
			URL:   w.url,
			REST:  &gitlab{scopes: scopes},
			Clock: &coretest.Clock{},
		})
	}
	var callers sync.WaitGroup
	for range 10 {
		for token, want := range names {
			callers.Go(func() {
				expect(t, w.post("tools/list", "{}", "Private-Token", token),
					`result.tools.#(name=="gitlab_issue").inputSchema.properties.action.enum`, want)
			})
		}
	}
	callers.Wait()
	expect(t, w.post("tools/list", "{}"), "error.code", "-40100")
}

func TestTheActionHeaderMustMatchTheBody(t *testing.T) {
	w := world{actions: samples()}.start(t)
	const params = `{"name":"gitlab_execute_action","arguments":{"action":"sample.steps"},` +
		`"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` +
		`"io.modelcontextprotocol/clientCapabilities":{}}}`
	for header, code := range map[string]string{"sample.steps": "", "issue.list": "-32020"} {
		response := w.post("tools/call", params, "Mcp-Protocol-Version", modern, "Mcp-Method", "tools/call",
			"Mcp-Name", execute, "Mcp-Param-Action", header)
		expect(t, response, "jsonrpc", `"2.0"`, "error.code", code)
	}
}

func TestCodexGetsWholePrioritiesAndNobodyElseDoes(t *testing.T) {
	w := world{actions: samples()}.start(t)
	priorities := func(c *wire) string {
		const priority = ".0.annotations.priority"
		return strings.Join([]string{
			c.call(address(mcp.Dynamic, "issue.list", `{"project_id":1}`)).Str("content" + priority),
			c.call(address(mcp.Dynamic, "issue.get", issueOne)).Str("content" + priority),
			c.call(execute, "{}").Str("content" + priority),
			c.request("resources/list", "{}").Str(`result.resources.#(name=="tool_manifest").annotations.priority`),
			c.request("resources/templates/list", "{}").
				Str(`result.resourceTemplates.#(name=="tool_detail").annotations.priority`),
		}, ",")
	}
	const whole, exact = ",1,1,,1", "0.4,0.6,0.8,0.4,0.6"
	for _, version := range []string{legacy, modern} {
		for _, c := range []struct{ info, want string }{
			{`{"name":"Codex-MCP-Client-2","version":"1"}`, whole},
			{`{"name":"codex","version":"1"}`, exact},
			{`{"name":"x","title":"Codex","version":"1"}`, whole},
			{`{"name":"x","title":"codex","version":"1"}`, exact},
			{`{"name":"openai-mcp (Responses API)","version":"1"}`, exact},
		} {
			if got := priorities(w.dial(t, wire{version: version, info: action.JSON(c.info)})); got != c.want {
				t.Errorf("%s on %s: %s", c.info, version, got)
			}
		}
	}
	off := world{actions: samples(), options: mcp.Options{ClientCompat: mcp.CompatOff}}.start(t)
	if got := priorities(off.dial(t, wire{info: `{"name":"codex-mcp-client","version":"1"}`})); got != exact {
		t.Errorf("with the profile off: %s", got)
	}

	const call action.JSON = `{"name":"gitlab_execute_action"}`
	const priority = "result.content.0.annotations.priority"
	for agent, want := range map[string]string{
		"Codex-MCP-Client/0.148":   "1",
		"codex-mcp-client":         "0.8",
		"openai-mcp/1.0.0 (Codex)": "0.8",
	} {
		expect(t, w.post("tools/call", call, "User-Agent", agent), priority, want)
	}
	named := call.With("_meta", action.JSON(`{"io.modelcontextprotocol/clientInfo":{"name":"other","version":"1"}}`))
	expect(t, w.post("tools/call", named, "User-Agent", "codex-mcp-client/1"), priority, "0.8")
}

func TestTheSDKClientRunsAFlow(t *testing.T) {
	w := world{actions: samples()}.start(t)
	serverEnd, clientEnd := sdk.NewInMemoryTransports()
	if _, err := w.server.SDK().Connect(t.Context(), serverEnd, nil); err != nil {
		t.Fatal(err)
	}
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{
		ElicitationHandler: func(_ context.Context, r *sdk.ElicitRequest) (reply *sdk.ElicitResult, err error) {
			err = agreeing(modern).answer(action.Marshal(r.Params)).Decode(&reply)
			return reply, err
		},
	}).Connect(t.Context(), clientEnd, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	tool, arguments := address(mcp.Dynamic, "sample.flow", `{"project_id":1}`)
	result, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil || result.IsError || len(w.gitlab.writes()) != 1 {
		t.Errorf("%s, %v", action.Marshal(result), err)
	}
}
