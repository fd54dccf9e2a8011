package core_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
)

func anotherCredential(b *bench) *core.Session {
	gitlab := new(coretest.REST).On("GET /projects/1", 200, `{"id":1}`)
	return b.session.Engine().NewSession(core.Connection{URL: instance, REST: gitlab})
}

var getProject = core.Call{Action: "project.get", Args: action.Args{"project_id": 1}}

func TestACredentialHasFewRequestsInFlightAndOthersDoNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, answer := newBench(t, core.Options{}), make(chan struct{})
		b.Handle("GET /projects/1", func(*core.Request) (*core.Response, error) {
			<-answer
			return coretest.Respond(200, `{"id":1}`), nil
		})
		var calls sync.WaitGroup
		for range 1000 {
			calls.Go(func() {
				if _, err := b.session.Call(t.Context(), getProject); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		if n := b.count("GET /projects/1"); n != flight.CredentialRequests {
			t.Errorf("%d requests are at GitLab", n)
		}
		if _, err := anotherCredential(b).Call(t.Context(), getProject); err != nil {
			t.Error(err)
		}

		// A write that is cancelled while it waits was not sent, and says so.
		waiting, cancel := context.WithCancel(t.Context())
		go func() { synctest.Wait(); cancel() }()
		_, err := b.session.Call(waiting, core.Call{Action: "project.star", Args: getProject.Args})
		if code := core.ErrorCode(err); code != core.Unavailable {
			t.Errorf("%s: %v", code, err)
		}
		b.wroteNothing()
		close(answer)
		calls.Wait()
	})
}

// countingReader is an answer that stalls at its end.
type countingReader struct {
	io.Reader
	read *atomic.Int64
	end  chan struct{}
}

func (r countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p[:min(len(p), 64<<10)])
	if r.read.Add(int64(n)); err != nil {
		<-r.end
	}
	return n, err
}

func TestLargeAnswersOfACredentialTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const size = 10 << 20
		b, end := newBench(t, core.Options{}), make(chan struct{})
		large := `{"id":1,"padding":"` + strings.Repeat("x", size) + `"}`
		var read atomic.Int64
		b.Handle("GET /projects/1", func(*core.Request) (*core.Response, error) {
			response := coretest.Respond(200, "")
			response.Body = io.NopCloser(countingReader{strings.NewReader(large), &read, end})
			return response, nil
		})
		var calls sync.WaitGroup
		for range 6 {
			calls.Go(func() {
				if _, err := b.session.Call(t.Context(), getProject); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		if read.Load() > 2*size {
			t.Errorf("%d MiB are held", read.Load()>>20)
		}
		if _, err := anotherCredential(b).Call(t.Context(), getProject); err != nil {
			t.Error(err)
		}
		close(end)
		calls.Wait()
	})
}

func TestACallThatWouldHoldTooMuchIsRefused(t *testing.T) {
	b := newBench(t, core.Options{})
	b.On("GET /projects/1", 200, `{"padding":"`+strings.Repeat("x", flight.CallBytes)+`"}`)
	b.fails("project.get", `{"project_id":1}`, core.Unavailable, fmt.Sprint(flight.CallBytes>>20, " MiB"))
}

func TestCodeThatKeepsAStreamOpenCanStillMakeRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		allOpen := make(chan struct{})
		both := action.Action{ID: "x.both", Uses: []string{"project.get"},
			Run: func(ctx context.Context, env action.Env, _ action.Args) (action.Output, error) {
				stream, err := env.Open(ctx, "project.get", getProject.Args)
				if err != nil {
					return action.Output{}, err
				}
				defer stream.Close()
				<-allOpen
				return env.Call(ctx, "project.get", getProject.Args)
			}}
		b := newBench(t, core.Options{}, both)
		b.On("GET /projects/1", 200, `{"id":1}`)
		var calls sync.WaitGroup
		for range 3 * flight.CredentialRequests {
			calls.Go(func() {
				if _, err := b.session.Call(t.Context(), core.Call{Action: both.ID}); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		close(allOpen)
		calls.Wait()
	})
}
