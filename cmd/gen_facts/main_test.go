package main

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

func TestTheCommittedTableIsFresh(t *testing.T) {
	specs.Generator(generate).CheckFresh(t)
}

func sampleRoutes() openapi.Routes {
	op := openapi.NewOperation("POST", "/things/{id}/{thing_iid}")
	op.Query.Set("dry", &openapi.Schema{Type: "boolean"}, false)
	op.Body.Set("sudo", &openapi.Schema{Type: "string"}, false)
	op.Body.Set("file", &openapi.Schema{Type: "string", Format: "binary"}, true)
	op.Body.Set("level", &openapi.Schema{Type: "integer", Enum: []any{10, 20}}, true)
	op.Body.Set("owner", openapi.ParseType("integer or string"), false)
	return openapi.Routes{openapi.Key(op.Route()): op}
}

func TestParamsAfterCorrections(t *testing.T) {
	routes := sampleRoutes()
	if err := correct(routes, nil, "POST /things/{a}/{b}\n\tlevel? rows[][kind]:string!=x|y rows!\n"); err != nil {
		t.Fatal(err)
	}
	const want = `[{"name":"id","type":"string","required":true,"in":"path"},` +
		`{"name":"thing_iid","type":"integer","required":true,"in":"path"},{"name":"dry","type":"boolean","in":"query"},` +
		`{"name":"rows","type":"array","required":true,"items":{"type":"object","fields":[{"name":"kind","type":"string","required":true,"enum":["x","y"]}]}},` +
		`{"name":"level","type":"integer"},{"name":"owner","type":"string"}]`
	if got := action.Marshal(params(routes["POST /things/{}/{}"])); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestACorrectionThatFitsNothingIsAnError(t *testing.T) {
	for corrections, want := range map[string]string{
		"POST /others\n\tname:string\n":     "a + must mark",
		"+POST /things/{a}/{b}\n\tlevel?\n": "a + must mark",
		"POST /things/{a}/{b}\n\tlevle?\n":  "no such parameter",
		"POST /things/{a}/{b}\n\t@page\n":   "no API page",
		"POST /things/{a}/{b}\n\tlevel%\n":  "not a correction",
	} {
		if err := correct(sampleRoutes(), nil, corrections); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", corrections, err, want)
		}
	}
}
