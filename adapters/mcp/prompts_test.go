package mcp_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const openMergeRequests = `{"name":"summarize_open_mrs","arguments":{"project_id":"acme/shop"}}`

// inDemo starts a world on the sandbox.
func (w world) inDemo(t *testing.T) *world {
	clock := &coretest.Clock{Start: time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)}
	w.connection = &core.Connection{URL: sandbox.URL, Demo: true, REST: sandbox.New(clock), Clock: clock}
	return w.start(t)
}

func TestPromptsFitTheProtocolSchemas(t *testing.T) {
	w := world{}.inDemo(t)
	for _, version := range []string{older, legacy, modern} {
		c := w.dial(t, wire{version: version, check: conforming(t, version)})
		c.request("prompts/list", "{}")
		expect(t, c.request("prompts/get", openMergeRequests), "result.messages.#", "1")
	}
}

func TestPromptsOnTheWire(t *testing.T) {
	var observed []string
	c := world{
		options: mcp.Options{Observe: func(_ context.Context, e mcp.Event) { observed = append(observed, e.Action) }},
	}.inDemo(t).dial(t, wire{version: modern})
	expect(t, c.greeting, "capabilities.prompts", "{}")
	expect(t, c.request("prompts/list", "{}").Get("result"), "prompts.#", "37", "cacheScope", `"private"`,
		"prompts.36.icons.0.src", "~data:image/svg+xml,",
		"prompts.0.name", `"audit_commit_hygiene"`, "prompts.0.arguments.#.required", "[true,true]",
		"prompts.0.arguments.2.description", "~(default HEAD)")
	expect(t, c.request("prompts/get", openMergeRequests).Get("result.messages.0"), "role", `"user"`,
		"content.text", "~> Demo:", "content.annotations.priority", "0.6")
	for _, params := range []action.JSON{
		`{"name":"nope"}`, `{"name":"review_mr"}`, `{"name":"my_activity_summary","arguments":{"days":"0"}}`,
		`{"name":"summarize_open_mrs","arguments":{"project_id":"no/such"}}`,
	} {
		expect(t, c.request("prompts/get", params), "error.code", "-32602")
	}
	expect(t, c.request("prompts/list", `{"cursor":"x"}`), "error.code", "-32602")
	want := []string{"summarize_open_mrs", "", "review_mr", "my_activity_summary", "summarize_open_mrs"}
	if !slices.Equal(observed, want) {
		t.Errorf("observed %q", observed)
	}
}

func TestPromptsFollowTheOptions(t *testing.T) {
	minimal := world{options: mcp.Options{Minimal: true}}.inDemo(t).dial(t, wire{})
	expect(t, minimal.greeting, "capabilities.prompts", "")
	expect(t, minimal.request("prompts/list", "{}"), "result.prompts", "[]")
	expect(t, minimal.request("prompts/get", openMergeRequests), "error.code", "-32602",
		"error.message", "~CAPABILITY_SURFACE")

	excluding := world{policy: core.Options{Exclude: []string{"merge_request.list"}}}.inDemo(t).dial(t, wire{})
	expect(t, excluding.request("prompts/list", "{}"), `result.prompts.#(name=="summarize_open_mrs")`, "")
	expect(t, excluding.request("prompts/get", openMergeRequests), "error.code", "-32602")

	pairs, _ := mcp.ParseSubstitutions("ommit=XX,project=YY")
	codex := world{
		options: mcp.Options{Substitutions: pairs},
	}.inDemo(t).dial(t, wire{info: `{"name":"codex-mcp-client","version":"1"}`})
	expect(t, codex.request("prompts/list", "{}").Get("result.prompts.0"), "name", `"audit_commit_hygiene"`,
		"title", `"CXX hygiene"`, "description", "~cXX messages",
		"arguments.0.name", `"project_id"`, "arguments.0.description", "~my-YY")
	expect(t, codex.request("prompts/get", openMergeRequests).Get("result.messages.0.content"),
		"annotations.priority", "1", "text", "~project_id")
}
