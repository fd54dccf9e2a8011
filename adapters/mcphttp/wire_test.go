package mcphttp_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcphttp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

func TestRefusalsFollowTheProtocolsSchema(t *testing.T) {
	file, err := os.ReadFile(specs.Path(t, "mcp/schema-2026-07-28.json"))
	var schema jsonschema.Schema
	if err != nil || json.Unmarshal(file, &schema) != nil {
		t.Fatal("the schema cannot be read: ", err)
	}
	schema.Ref = "#/$defs/JSONRPCErrorResponse"
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	withSite(t, mcphttp.Options{}, func(s *site) {
		for _, refusal := range []answer{
			s.post(ping), s.post(ping, as("bad")), s.get("/nothing"), s.get("/mcp", as("good")),
			s.post("{", as("good")), s.post(`{"jsonrpc":"2.0","id":null,"method":"nothing"}`, as("good")),
			s.post(message("nothing", "{}"), as("good")).expect(400, `"id":1`),
		} {
			var message any
			_ = json.Unmarshal([]byte(refusal.body), &message)
			if err := resolved.Validate(message); err != nil {
				s.Errorf("%s: %v", refusal.body, err)
			}
		}
	})
}

func TestAnOlderProtocolIsOfferedWhatTheModeHas(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		got := s.post(initialize, as("good")).expect(200, `"resources":{`)
		if strings.Contains(got.body, `"subscribe"`) {
			s.Errorf("subscriptions are offered: %s", got.body)
		}
		s.post(execute("interactive.project_create", "{}"), as("good")).
			expect(200, "keeps no sessions", "--stateless=false", "project.create")
		s.post(message("resources/read", `{"uri":"gitlab://tools"}`), as("good")).
			expect(200, `\"methods\":[\"subscriptions/listen\"]`)
	})
	withSite(t, mcphttp.Options{Stateful: true}, func(s *site) {
		s.post(initialize, as("good")).expect(200, `"subscribe":true`)
	})
}
