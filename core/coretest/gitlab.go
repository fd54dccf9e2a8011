package coretest

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
)

// URL is the address of a new GitLab.
const URL = "https://gitlab.example.com"

// GitLab runs actions through a real engine against fake ports, and fails its
// test on what it did not expect. Set its fields before the first call that
// should see them. Arguments are JSON text.
type GitLab struct {
	REST
	GraphQL  GraphQL
	Files    Files
	Clock    Clock
	Checkout Checkout
	Options  core.Options
	URL      string
	Asker    core.Asker
	Progress core.Progress
	Confirm  bool
	// Session, when set, serves every call, so that they share what it
	// remembers. Otherwise each call has a new one.
	Session *core.Session

	t       testing.TB
	custom  []action.Action
	project string
}

// NewGitLab returns an instance on which the token is ana's, with the stock
// actions and any of your own.
func NewGitLab(t testing.TB, custom ...action.Action) *GitLab {
	g := &GitLab{t: t, URL: URL, custom: custom}
	g.On("GET /user", 200, `{"id":1,"username":"ana"}`)
	return g
}

// InProject gives a project to the calls that name no project or group.
func (g *GitLab) InProject(project string) *GitLab {
	g.project = project
	return g
}

// NewSession joins a new engine, with the present Options, to the fakes.
func (g *GitLab) NewSession() *core.Session {
	g.t.Helper()
	engine, err := core.NewEngine(append(catalog.Actions(), g.custom...), g.Options)
	if err != nil {
		g.t.Fatal(err)
	}
	return engine.NewSession(core.Connection{
		URL: g.URL, REST: &g.REST, GraphQL: &g.GraphQL, Files: &g.Files, Clock: &g.Clock, Checkout: &g.Checkout,
	})
}

// Try runs an action, whatever comes of it.
func (g *GitLab) Try(id, params string) (*core.Result, error) {
	g.t.Helper()
	args, err := action.ParseArgs(params)
	if err != nil {
		g.t.Fatal(err)
	}
	if g.project != "" && !args.Has("project_id") && !args.Has("group_id") {
		args["project_id"] = g.project
	}
	session := g.Session
	if session == nil {
		session = g.NewSession()
	}
	call := core.Call{Action: id, Args: args, Asker: g.Asker, Progress: g.Progress, Confirm: g.Confirm}
	return session.Call(g.t.Context(), call)
}

// Result runs an action that must succeed.
func (g *GitLab) Result(id, params string) *core.Result {
	g.t.Helper()
	result, err := g.Try(id, params)
	if err != nil {
		g.t.Fatalf("%s %s: %v", id, params, err)
	}
	return result
}

// Call returns the value of Result, whose Markdown must have texts as in Has.
func (g *GitLab) Call(id, params string, texts ...string) action.JSON {
	g.t.Helper()
	result := g.Result(id, params)
	Has(g.t, result.Text, texts...)
	return result.Value
}

// Fail runs an action that must fail, with each of texts in its message.
func (g *GitLab) Fail(id, params string, code core.Code, texts ...string) {
	g.t.Helper()
	_, err := g.Try(id, params)
	if core.ErrorCode(err) != code {
		g.t.Fatalf("%s %s: got %q (%v), want %q", id, params, core.ErrorCode(err), err, code)
	}
	Has(g.t, err.Error(), texts...)
}

// Wrote checks the bodies of all the writes so far.
func (g *GitLab) Wrote(bodies ...string) {
	g.t.Helper()
	var got, want []string
	for _, request := range g.Writes() {
		got = append(got, g.canonical(string(request.Body)))
	}
	for _, body := range bodies {
		want = append(want, g.canonical(body))
	}
	if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
		g.t.Errorf("wrote\n%s\nwant\n%s", got, want)
	}
}

func (g *GitLab) canonical(body string) string {
	args, err := action.ParseArgs(body)
	if err != nil {
		g.t.Fatal(err)
	}
	return string(action.Marshal(args))
}

// Has checks that text holds each part, and none that starts with "!".
func Has[Text ~string](t testing.TB, text Text, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if bare, absent := strings.CutPrefix(part, "!"); strings.Contains(string(text), bare) == absent {
			t.Errorf("want %q in:\n%.3000s", part, text)
		}
	}
}

// Fields checks the values at dotted paths, given as paths and values in turn.
func Fields(t testing.TB, value action.JSON, pairs ...string) {
	t.Helper()
	for i := 0; i+1 < len(pairs); i += 2 {
		if got := value.Str(pairs[i]); got != pairs[i+1] {
			t.Errorf("%s = %.300q, want %.300q in:\n%.3000s", pairs[i], got, pairs[i+1], value)
		}
	}
}
