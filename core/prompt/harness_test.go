package prompt_test

import (
	"context"
	"maps"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/prompt"
)

// now is a Sunday. Seven days earlier is 2026-03-08T12:00:00Z.
var now = time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)

func newEngine(t testing.TB, options core.Options) *core.Engine {
	t.Helper()
	engine, err := core.NewEngine(catalog.Actions(), options)
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

func connection(rest core.REST) core.Connection {
	return core.Connection{URL: "https://gitlab.example.com", REST: rest, Clock: &coretest.Clock{Start: now}}
}

// session is on Premium. Without a GitLab it has one that answers 404.
func session(t testing.TB, options core.Options, rest core.REST) *core.Session {
	t.Helper()
	if rest == nil {
		rest = &coretest.REST{}
	}
	options.Tier = new(action.Premium)
	return newEngine(t, options).NewSession(connection(rest))
}

// answers maps whole requests to bodies. A key is a path with its sorted query,
// unescaped and without per_page=100, in which P is /projects/acme/shop and G
// is /groups/acme. A body may start with a status, or with "total=N " or
// "more " for the first page of a longer list.
type answers map[string]string

// gitlab fails the test on any other request, which checks every filter sent.
func (a answers) gitlab(t *testing.T) *coretest.REST {
	return &coretest.REST{DoFunc: func(_ context.Context, request *core.Request) (*core.Response, error) {
		key := keyOf(request)
		body, ok := a[key]
		if !ok {
			t.Errorf("unexpected request %s", key)
			return coretest.Respond(404, "{}"), nil
		}
		first, rest, _ := strings.Cut(body, " ")
		if total, hasTotal := strings.CutPrefix(first, "total="); hasTotal || first == "more" {
			return coretest.Respond(200, rest, "x-page", "1", "x-next-page", "2", "x-total", total), nil
		}
		if status, err := strconv.Atoi(first); err == nil {
			return coretest.Respond(status, rest), nil
		}
		return coretest.Respond(200, body), nil
	}}
}

func keyOf(request *core.Request) string {
	query := maps.Clone(request.Query)
	if query.Get("per_page") == "100" {
		query.Del("per_page")
	}
	key, _ := url.QueryUnescape(request.Path + "?" + query.Encode())
	key = strings.NewReplacer("/projects/acme/shop", "P", "/groups/acme", "G").Replace(key)
	return strings.TrimSuffix(key, "?")
}

// usual are the values of the required arguments that a call leaves out.
var usual = map[string]string{
	"project_id": "acme/shop", "group_id": "acme", "merge_request_iid": "1", "username": "ana",
	"from": "v1", "to": "v2", "target_branch": "main",
}

// get runs a call such as "merge_velocity days=10", with the usual project,
// group and merge request where it names none.
func get(s *core.Session, call string) (string, error) {
	words := strings.Fields(call)
	args := map[string]string{}
	aside := s.Engine().NewSession(connection(&coretest.REST{})) // Listing must not ask the GitLab under test.
	for _, p := range prompt.List(context.Background(), aside) {
		for _, a := range p.Arguments {
			if p.Name == words[0] && a.Required {
				args[a.Name] = usual[a.Name]
			}
		}
	}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		args[name] = value
	}
	return prompt.Get(context.Background(), s, words[0], args)
}

// holds checks that text has the wanted lines whole and in order. A wanted line
// that starts with ~ is a part of a line, and one with ! is nowhere in the text.
func holds(t *testing.T, text, wanted string) {
	t.Helper()
	rest := text
	for want := range strings.Lines(strings.TrimSpace(wanted)) {
		want = strings.TrimSpace(want)
		if absent, ok := strings.CutPrefix(want, "!"); ok {
			if strings.Contains(text, absent) {
				t.Errorf("%q is in:\n%s", absent, text)
			}
			continue
		}
		part, isPart := strings.CutPrefix(want, "~")
		if !isPart {
			part = "\n" + want + "\n"
		}
		at := strings.Index(rest, part)
		if at < 0 {
			t.Fatalf("%q is missing or out of order in:\n%s", want, text)
		}
		rest = rest[at+len(part)-1:]
	}
}

func list(items ...string) string { return "[" + strings.Join(items, ",") + "]" }
