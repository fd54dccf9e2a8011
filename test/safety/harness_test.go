// Package safety tries each guard on the whole catalog, and each known way to
// lose or leak something on the built program, through every surface. The tests
// judge by what reaches GitLab and the client, and share no table with the guards.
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

var surfaces = []mcp.Surface{mcp.Dynamic, mcp.Split, mcp.Meta, mcp.Individual}

// answerer is walk.GitLab's Answer.
type answerer func(walk.Sent) *core.Response

func onEverySurface(t *testing.T, options core.Options, answer answerer, test func(*testing.T, *bench)) {
	t.Parallel()
	for _, surface := range surfaces {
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
			isAbsent := func(e *core.Entry) bool { return surface == mcp.Individual && e.Tool == "" }
			b.entries = slices.DeleteFunc(slices.Clone(engine.Entries()), isAbsent)
			test(t, b)
		})
	}
}

// toolCall returns the tool and the arguments that run an action on a surface.
func toolCall(surface mcp.Surface, entry *core.Entry, args action.Args) (string, action.Args) {
	byID := action.Args{"action": entry.ID, "params": args}
	switch _, name, _ := strings.Cut(entry.ID, "."); {
	case surface == mcp.Split && entry.Kind == action.Read && !args.Has("output_path"):
		return "gitlab_read_action", byID
	case surface == mcp.Dynamic || surface == mcp.Split:
		return "gitlab_execute_action", byID
	case surface == mcp.Individual || entry.MetaTool == entry.Tool:
		return entry.Tool, args
	default:
		return entry.MetaTool, action.Args{"action": name, "params": args}
	}
}

// call returns an action's result and the requests that it made.
func (b *bench) call(entry *core.Entry, args action.Args) (result wire.Result, sent []walk.Sent) {
	result = b.client.Call(toolCall(b.surface, entry, args))
	b.mu.Lock()
	defer b.mu.Unlock()
	sent, b.sent = b.sent, nil
	return result, sent
}

func takes(entry *core.Entry, name string) bool {
	return slices.ContainsFunc(entry.Params(), func(p action.Param) bool { return p.Name == name })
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
				visit(field, members[field.Name], func(value any) action.Args {
					return with(action.Args(members).With(action.Args{field.Name: value}))
				})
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
