// Package safety tries each guard on the whole catalog, through every surface.
// The tests judge by what reaches GitLab and the client, and share no table
// with the guards.
package safety

import (
	"io"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/wire"
)

// bench is a server on one surface, with a GitLab that agrees to anything.
type bench struct {
	surface mcp.Surface
	entries []*core.Entry
	session *core.Session
	client  *wire.Client

	mu   sync.Mutex
	sent []walk.Sent
}

// onEverySurface runs a test three times. Answer is as in walk.GitLab.
func onEverySurface(t *testing.T, options core.Options, answer func(walk.Sent) *core.Response, test func(*testing.T, *bench)) {
	t.Parallel()
	for _, surface := range []mcp.Surface{mcp.Dynamic, mcp.Meta, mcp.Individual} {
		t.Run(string(surface), func(t *testing.T) {
			t.Parallel()
			engine, b := walk.Engine(t, options), &bench{surface: surface}
			gitlab := &walk.GitLab{Answer: func(sent walk.Sent) *core.Response {
				b.mu.Lock()
				defer b.mu.Unlock()
				if b.sent = append(b.sent, sent); answer == nil {
					return nil
				}
				return answer(sent)
			}}
			b.session = engine.NewSession(gitlab.Connection())
			server, err := mcp.NewServer(engine, mcp.OneSession(b.session), mcp.Options{Surface: surface})
			if err != nil {
				t.Fatal(err)
			}
			serverIn, in := io.Pipe()
			out, serverOut := io.Pipe()
			go func() { serverOut.CloseWithError(server.ServeStdio(t.Context(), serverIn, serverOut, 0)) }()
			t.Cleanup(func() { in.Close() })
			b.client = wire.Dial(t, in, out)
			b.entries = slices.DeleteFunc(slices.Clone(engine.Entries()), func(e *core.Entry) bool { return surface == mcp.Individual && e.Tool == "" })
			test(t, b)
		})
	}
}

// call returns an action's result and the requests that it made.
func (b *bench) call(entry *core.Entry, args action.Args) (result wire.Result, sent []walk.Sent) {
	switch _, name, _ := strings.Cut(entry.ID, "."); {
	case b.surface == mcp.Dynamic:
		result = b.client.Execute(entry.ID, args)
	case b.surface == mcp.Individual || entry.MetaTool == entry.Tool:
		result = b.client.Call(entry.Tool, args)
	default:
		result = b.client.Call(entry.MetaTool, action.Args{"action": name, "params": args})
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	sent, b.sent = b.sent, nil
	return result, sent
}

func confirmed(args action.Args) action.Args { return args.With(action.Args{"confirm": true}) }

// whole is all that a request says, unescaped.
func whole(sent walk.Sent) string {
	text := sent.Route() + "?" + sent.Query.Encode()
	if sent.Upload != nil {
		text += "&" + sent.Upload.Form.Encode()
	}
	text, _ = url.QueryUnescape(text)
	return text + " " + string(sent.Body)
}

// slot is a place for a scalar in an action's arguments, at any depth.
type slot struct {
	action.Param
	// with returns valid arguments that have a value in this place.
	with func(value any) action.Args
}

func slots(entry *core.Entry) []slot {
	var found []slot
	var visit func(p action.Param, sample any, with func(any) action.Args)
	visit = func(p action.Param, sample any, with func(any) action.Args) {
		switch {
		case p.Items != nil:
			item := *p.Items
			item.Name = p.Name
			if samples, ok := sample.([]any); ok {
				sample = samples[0]
			}
			visit(item, sample, func(value any) action.Args { return with([]any{value}) })
		case p.Fields != nil:
			members, _ := sample.(map[string]any)
			for _, field := range p.Fields {
				visit(field, members[field.Name], func(value any) action.Args { return with(action.Args(members).With(action.Args{field.Name: value})) })
			}
		default:
			found = append(found, slot{p, with})
		}
	}
	required, all := walk.Required(entry), walk.All(entry)
	for _, p := range entry.Params() {
		visit(p, all[p.Name], func(value any) action.Args { return required.With(action.Args{p.Name: value}) })
	}
	return found
}
