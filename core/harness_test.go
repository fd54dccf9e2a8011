package core_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	instance = "https://gitlab.example.com"
	shop     = "/projects/acme%2Fshop"
)

// bench is a session of the stock catalog on fake ports.
type bench struct {
	*coretest.REST
	t       *testing.T
	session *core.Session
	graphQL *coretest.GraphQL
	files   *coretest.Files
	clock   *coretest.Clock
}

func newBench(t *testing.T, options core.Options, extra ...action.Action) *bench {
	t.Helper()
	engine, err := core.NewEngine(append(catalog.Actions(), extra...), options)
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{
		REST: &coretest.REST{}, t: t, graphQL: &coretest.GraphQL{}, files: &coretest.Files{}, clock: &coretest.Clock{},
	}
	b.session = engine.NewSession(core.Connection{
		URL: instance, REST: b.REST, GraphQL: b.graphQL, Files: b.files, Clock: b.clock,
	})
	return b
}

func (b *bench) try(id, args string) (*core.Result, error) {
	b.t.Helper()
	parsed, err := action.ParseArgs(args)
	if err != nil {
		b.t.Fatal(err)
	}
	return b.session.Call(b.t.Context(), core.Call{Action: id, Args: parsed})
}

func (b *bench) call(id, args string) *core.Result {
	b.t.Helper()
	result, err := b.try(id, args)
	if err != nil {
		b.t.Fatalf("%s %s: %v", id, args, err)
	}
	if !json.Valid([]byte(result.Value)) {
		b.t.Fatalf("%s gave broken JSON: %s", id, result.Value)
	}
	return result
}

// fails checks that a call fails with a code and a message that has every part.
func (b *bench) fails(id, args string, code core.Code, parts ...string) {
	b.t.Helper()
	_, err := b.try(id, args)
	if core.ErrorCode(err) != code {
		b.t.Fatalf("%s %s: got %s (%v), want %s", id, args, core.ErrorCode(err), err, code)
	}
	contains(b.t, err.Error(), parts...)
}

// last describes the latest request.
func (b *bench) last() string {
	requests := b.Requests()
	request := requests[len(requests)-1]
	line := request.Method + " " + request.Path
	if len(request.Query) > 0 {
		line += "?" + strings.NewReplacer("%5B", "[", "%5D", "]").Replace(request.Query.Encode())
	}
	return strings.TrimSpace(line + " " + string(request.Body))
}

func (b *bench) count(route string) (n int) {
	for _, request := range b.Requests() {
		if request.Method+" "+request.Path == route {
			n++
		}
	}
	return n
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("unwanted %q in:\n%s", part, text)
		}
	}
}
