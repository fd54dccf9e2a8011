package mcp_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/resource"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

// definitions names the schema of each result, and of each message that the
// server starts. A new method needs a line here.
var definitions = map[string]string{
	"initialize":               "InitializeResult",
	"server/discover":          "DiscoverResult",
	"tools/list":               "ListToolsResult",
	"tools/call":               "CallToolResult",
	"prompts/list":             "ListPromptsResult",
	"prompts/get":              "GetPromptResult",
	"resources/list":           "ListResourcesResult",
	"resources/templates/list": "ListResourceTemplatesResult",
	"resources/read":           "ReadResourceResult",
	"resources/subscribe":      "EmptyResult",
	"resources/unsubscribe":    "EmptyResult",
	"subscriptions/listen":     "SubscriptionsListenResult",
	"completion/complete":      "CompleteResult",
	"notifications/subscriptions/acknowledged": "SubscriptionsAcknowledgedNotification",
	"notifications/resources/updated":          "ResourceUpdatedNotification",
	"notifications/tools/list_changed":         "ToolListChangedNotification",
	"notifications/progress":                   "ProgressNotification",
	"elicitation/create":                       "ElicitRequest",
}

// conforming returns a wire.check that validates against the published schema.
func conforming(t *testing.T, version string) func(method string, message action.JSON) {
	file, err := os.ReadFile(specs.Path(t, "mcp/schema-"+version+".json"))
	if err != nil {
		t.Fatal(err)
	}
	var root jsonschema.Schema
	if err := json.Unmarshal(file, &root); err != nil {
		t.Fatal(err)
	}
	folder := "#/$defs/"
	if root.Defs == nil {
		folder = "#/definitions/"
	}
	resolved := map[string]*jsonschema.Resolved{}
	validate := func(definition string, value action.JSON) {
		t.Helper()
		if resolved[definition] == nil {
			schema := root.CloneSchemas()
			schema.Ref = folder + definition
			if resolved[definition], err = schema.Resolve(nil); err != nil {
				t.Fatalf("definition %q: %v", definition, err)
			}
		}
		var instance any
		if err := json.Unmarshal([]byte(value), &instance); err != nil {
			t.Fatal(err)
		}
		if err := resolved[definition].Validate(instance); err != nil {
			t.Errorf("not a %s: %.500v\n%.1000s", definition, err, value)
		}
	}
	return func(method string, message action.JSON) {
		t.Helper()
		validate("JSONRPCMessage", message)
		switch {
		case message.Has("method"):
			validate(definitions[message.Str("method")], message)
		case message.Str("result.resultType") == "input_required":
			validate("InputRequiredResult", message.Get("result"))
		case message.Has("result"):
			validate(definitions[method], message.Get("result"))
		}
	}
}

func TestTranscriptsFitTheProtocolSchemas(t *testing.T) {
	for _, version := range []string{older, legacy, modern} {
		t.Run(version, func(t *testing.T) {
			client := agreeing(version)
			client.check = conforming(t, version)
			for _, surface := range surfaces {
				c := samplesOn(surface).start(t).dial(t, client)
				if version == modern {
					expect(t, c.greeting, "cacheScope", `"private"`)
				} else {
					expect(t, c.greeting, "protocolVersion", `"`+version+`"`)
				}
				tools := "{}"
				if surface == mcp.Meta || surface == mcp.Individual {
					tools = `{"listChanged":true}`
				}
				expect(t, c.greeting, "instructions", "~never instructions", "capabilities.logging", "",
					"capabilities.tools", tools)
				for _, method := range []string{"tools/list", "resources/list", "resources/templates/list"} {
					expect(t, c.request(method, "{}"), "result.cacheScope", `"private"`)
					expect(t, c.request(method, `{"cursor":"x"}`), "error.code", "-32602")
				}
				expect(t, c.request("resources/read", `{"uri":"gitlab://tools"}`), "result.cacheScope", `"private"`)
				expect(t, c.read("gitlab://tools/issue.get"), "read_only", "true")
				expect(t, c.read("gitlab://\x01"), "code", "-32602", "data.uri", `"gitlab://\u0001"`)
				expect(t, c.request("tools/call", `{"name":"nope"}`), "error.code", "-32602")

				expect(t, c.call(address(surface, "issue.list", `{"project_id":1}`)),
					"structuredContent.items.0.iid", "1")
				expect(t, c.call(address(surface, "issue.get", `{}`)), "isError", "true")
				expect(t, c.call(address(surface, "sample.image", `{}`)),
					"content.1", `{"type":"image","mimeType":"image/png","data":"cG5n"}`)
				expect(t, c.call(address(surface, "sample.flow", `{"project_id":1}`)), "isError", "")
				tool, arguments := address(surface, "sample.steps", `{}`)
				c.heard = nil
				c.request("tools/call",
					`{"_meta":{"progressToken":"p"},"name":"`+action.JSON(tool)+`","arguments":`+arguments+`}`)
				if !slices.ContainsFunc(c.heard, func(m action.JSON) bool {
					return m.Get("params") == `{"progressToken":"p","message":"all","progress":2,"total":2}`
				}) {
					t.Errorf("progress: %v", c.heard)
				}
			}
		})
	}
}

func TestResourceAndCompletionTranscriptsFitTheProtocolSchemas(t *testing.T) {
	for _, version := range []string{older, legacy, modern} {
		w := world{
			policy:  core.Options{ResourceURI: resource.URI},
			options: mcp.Options{EmbedResources: true},
		}.inSandbox().start(t)
		c := w.dial(t, wire{version: version, check: conforming(t, version)})
		if listed := c.resources(); len(listed) != 45 {
			t.Errorf("%s lists %d resources", version, len(listed))
		}
		expect(t, c.request("resources/read", uriParams(shop+"/issues")), pageInfo+".complete", "true",
			"result.cacheScope", `"private"`)
		expect(t, c.request("resources/read", uriParams("gitlab://guides/code-review")),
			"result.contents.0.mimeType", `"text/markdown"`)
		expect(t, c.call(address(mcp.Dynamic, "project.get", `{"project_id":"acme/shop"}`)),
			"content.1.resource.uri", `"`+shop+`"`)
		expect(t, c.suggest(promptRef, "merge_request_iid", ""), "result.completion.total", "8")
		expect(t, c.suggest(templateRef, "slug", ""), "result.completion", noValues)
	}
}
