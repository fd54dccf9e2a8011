// Package walk lets a test call every action of the catalog. It makes valid
// arguments for any entry, and has a GitLab that agrees to any request.
//
//	engine := walk.Engine(t, core.Options{ReadOnly: true})
//	for _, entry := range engine.Entries() {
//		gitlab := &walk.GitLab{}
//		session := engine.NewSession(gitlab.Connection())
//		session.Call(ctx, walk.Call(entry, walk.Required(entry)))
//		// gitlab.Sent() is what reached the ports.
//	}
package walk

import (
	"context"
	"io"
	"path"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
)

// Engine returns the stock catalog's engine. Unless options pin another tier
// it is Ultimate, so that no action is withheld for its licence.
func Engine(t testing.TB, options core.Options) *core.Engine {
	t.Helper()
	if options.Tier == nil {
		options.Tier = new(action.Ultimate)
	}
	engine, err := core.NewEngine(catalog.Actions(), options)
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

// Call returns a confirmed call whose user fills in and accepts every form.
func Call(entry *core.Entry, args action.Args) core.Call {
	return core.Call{Action: entry.ID, Args: args, Confirm: true, Asker: agreeable{}}
}

type agreeable struct{}

func (agreeable) Ask(_ context.Context, question action.Question) (action.Answer, error) {
	return action.Answer{Accepted: true, Values: fill(question.Fields, true)}, nil
}

// clock moves only when slept on.
type clock struct{ slept atomic.Int64 }

func (c *clock) Now() time.Time {
	return time.Date(2026, 3, 20, 12, 0, 0, 0, time.UTC).Add(time.Duration(c.slept.Load()))
}

func (c *clock) Sleep(ctx context.Context, d time.Duration) error {
	c.slept.Add(int64(d))
	return ctx.Err()
}

// files has the same short text under every name, and keeps nothing.
type files struct{}

func (files) Open(string) (io.ReadCloser, int64, error) {
	return io.NopCloser(strings.NewReader(fileText)), int64(len(fileText)), nil
}

func (files) List(dir string) ([]string, error) { return []string{path.Join(dir, File)}, nil }

func (files) Save(name string, _ bool, content io.Reader) (string, error) {
	_, err := io.Copy(io.Discard, content)
	return path.Join("/downloads", name), err
}
