package core_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func TestFaultyActionsAreRefusedAtTheStart(t *testing.T) {
	const route = "GET /version"
	for want, actions := range map[string][]action.Action{
		"domain.name":  {{ID: "Acme.Version", Route: route}},
		"lower case":   {{ID: "acme.version", Tool: "Version", Route: route}},
		"Route or Run": {{ID: "acme.version"}},
		"calls itself": {
			{ID: "acme.a", Route: route, Uses: []string{"acme.b"}},
			{ID: "acme.b", Route: route, MayUse: []string{"acme.a"}},
		},
	} {
		if _, err := core.NewEngine(actions, core.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBlankExclusionsAreNone(t *testing.T) {
	b := permissive(t, core.Options{Exclude: []string{"", " "}})
	want := len(permissive(t, core.Options{}).session.Engine().Entries())
	if got := len(b.session.Engine().Entries()); got != want {
		t.Errorf("%d actions are left of %d", got, want)
	}
	b.call("server.api_get", `{"path":"/version"}`)
}

func TestAllowedNamespacesMayComeEncoded(t *testing.T) {
	confined := permissive(t, core.Options{AllowedNamespaces: []string{"acme%2fapi"}})
	confined.call("issue.list", `{"project_id":"acme/api"}`)
}

// A suspended call is made again from the start, so it must not have written.
func TestASuspendedCallHasNotWritten(t *testing.T) {
	pending := errors.New("pending")
	var whileAsking func()
	careless := action.Action{ID: "x.careless", Route: "POST /topics", Bare: true}
	careless.Run = func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		if whileAsking != nil {
			whileAsking = func() { _, _ = env.Send(ctx, args) }
			_, err := env.Ask(ctx, action.Question{Key: "k"})
			return action.Output{}, err
		}
		_, _ = env.Ask(ctx, action.Question{Key: "k"})
		return env.Send(ctx, args)
	}
	for _, whileAsking = range []func(){nil, func() {}} {
		b := newBench(t, core.Options{}, careless)
		b.On("POST /topics", 201, `{"id":1}`)
		asker := coretest.Asker(func(action.Question) (action.Answer, error) {
			if whileAsking != nil {
				whileAsking()
			}
			return action.Answer{}, pending
		})
		_, err := b.session.Call(t.Context(), core.Call{Action: careless.ID, Asker: asker})
		if suspended, wrote := errors.Is(err, pending), len(b.Writes()) > 0; suspended == wrote {
			t.Errorf("suspended: %t, wrote: %t", suspended, wrote)
		}
	}
}

func TestAFailedLookUpIsAFailedRead(t *testing.T) {
	for want, answer := range map[core.Code]func(*core.Request) (*core.Response, error){
		core.Timeout: func(*core.Request) (*core.Response, error) { return nil, context.DeadlineExceeded },
		core.Unavailable: func(*core.Request) (*core.Response, error) {
			return &core.Response{Status: 200, Body: io.NopCloser(iotest.ErrReader(io.ErrUnexpectedEOF))}, nil
		},
	} {
		b := permissive(t, core.Options{})
		b.Handle("GET /users", answer)
		b.fails("issue.create", `{"project_id":1,"title":"t","assignee_ids":["ana"]}`, want, "assignee_ids")
		b.wroteNothing()
	}
	b := permissive(t, core.Options{})
	b.Handle("GET /users", func(*core.Request) (*core.Response, error) {
		return nil, core.Errorf(core.OutcomeUnknown, "cut off")
	})
	b.fails("issue.create", `{"project_id":1,"title":"t","assignee_ids":["ana"]}`, core.Unavailable)
}

type redacting struct{ *coretest.REST }

func (redacting) Redact(text string) string { return strings.ReplaceAll(text, "own-token", "[token]") }

func TestAPreviewLacksTheCredential(t *testing.T) {
	b := permissive(t, core.Options{SafeMode: true})
	b.On("GET /projects/1/issues/5", 200, `{"description":"todo own-token"}`)
	b.session = b.session.Engine().NewSession(core.Connection{URL: instance, REST: redacting{b.REST}})
	preview := b.call("issue.update", `{"project_id":1,"issue_iid":5,"edits":[{"old_text":"todo","new_text":"done"}]}`)
	contains(t, string(preview.Value), "done [token]")
	lacks(t, preview.Text, "own-token")
}

func TestEnginesMayShareTheirActions(t *testing.T) {
	actions := []action.Action{
		{ID: "x.get", Route: "GET /version", Params: []action.Param{{Name: "a"}}},
		{ID: "x.show", AliasOf: "x.get"},
	}
	for range 2 {
		engine, err := core.NewEngine(actions, core.Options{Exclude: []string{"x.show"}})
		if err != nil || len(engine.Entries()) > 0 || actions[1].Route != "" {
			t.Fatalf("%v, with the alias now %+v", err, actions[1])
		}
	}
}
