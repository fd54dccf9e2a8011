package core_test

import (
	"context"
	"fmt"
	"io"
	"runtime"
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

func TestALongStreamLeavesProcessorsToOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
		var working atomic.Int64
		finish := make(chan struct{})
		slowReader := action.Action{
			ID: "job.digest", Summary: "Digest a log", Route: "GET /projects/1/jobs/1/trace",
			Run: func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
				log, err := env.Open(ctx, "", args)
				if err != nil {
					return action.Output{}, err
				}
				defer log.Close()
				_, err = io.CopyN(io.Discard, log, 1<<20)
				working.Add(1)
				<-finish // as if it worked on what it has read
				return action.Output{Value: `{"read":true}`}, err
			},
		}
		engine, err := core.NewEngine([]action.Action{slowReader}, core.Options{})
		if err != nil {
			t.Fatal(err)
		}
		gitlab := new(coretest.REST).On(slowReader.Route, 200, strings.Repeat("x", 2<<20))
		var calls sync.WaitGroup
		for range 2 {
			session := engine.NewSession(core.Connection{URL: instance, REST: gitlab})
			for range 4 {
				calls.Go(func() {
					if _, err := session.Call(t.Context(), core.Call{Action: slowReader.ID}); err != nil {
						t.Error(err)
					}
				})
			}
		}
		synctest.Wait()
		if n := working.Load(); n != 2 {
			t.Errorf("%d calls work at once, want one of each credential", n)
		}
		close(finish)
		calls.Wait()
	})
}

func TestAnAnswerOfSeveralPiecesIsReadWhole(t *testing.T) {
	for _, size := range []int{512<<10 - 1, 512 << 10, 512<<10 + 1, 1 << 20} {
		b := newBench(t, core.Options{})
		const start, end = `{"padding":"`, `","id":7}`
		b.On("GET /projects/1", 200, start+strings.Repeat("x", size-len(start+end))+end)
		out, err := b.session.Read(t.Context(), getProject.Action, getProject.Args)
		if err != nil || len(out.Value) != size || out.Value.Int("id") != 7 {
			t.Errorf("of %d bytes, %d came: %v", size, len(out.Value), err)
		}
	}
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
