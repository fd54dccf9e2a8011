package main

import (
	"testing"
	"testing/fstest"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
)

func TestRouteParams(t *testing.T) {
	op := openapi.NewOperation("POST", "/things/{id}/{thing_iid}")
	op.Query.Set("dry", &openapi.Schema{Type: "boolean"}, false)
	op.Body.Set("sudo", &openapi.Schema{Type: "string"}, false)
	op.Body.Set("file", &openapi.Schema{Type: "string", Format: "binary"}, true)
	op.Body.Set("level", &openapi.Schema{Type: "integer", Enum: []any{10, 20}}, true)
	op.Body.Set("owner", openapi.ParseType("integer or string"), false)
	const override = "POST /things/{a}/{b}\n\tlevel? rows[][kind]:string!=x|y rows!\n"
	routes := openapi.Routes{openapi.Key(op.Route()): op}
	if err := routes.Amend(fstest.MapFS{"overrides/things.txt": {Data: []byte(override)}}, nil); err != nil {
		t.Fatal(err)
	}
	const want = `[{"name":"id","type":"string","required":true,"in":"path"},` +
		`{"name":"thing_iid","type":"integer","required":true,"in":"path"},` +
		`{"name":"dry","type":"boolean","in":"query"},` +
		`{"name":"rows","type":"array","required":true,"items":{"type":"object","fields":` +
		`[{"name":"kind","type":"string","required":true,"enum":["x","y"]}]}},` +
		`{"name":"level","type":"integer"},{"name":"owner","type":"string"}]`
	if got := action.Marshal(routeParams(op)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
