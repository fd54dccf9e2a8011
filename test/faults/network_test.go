package faults

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// answerer answers in place of GitLab. Body is what GitLab would have said.
type answerer func(w http.ResponseWriter, r *http.Request, body action.JSON)

type breakage struct {
	answer answerer
	// loses says that no status arrives, or a 5xx: a write may have happened.
	// With cuts a 200 arrives, so a write must not look as if it had failed.
	loses, cuts, stalls bool
}

func reset(w http.ResponseWriter, _ *http.Request, _ action.JSON) {
	if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
		_ = conn.(*net.TCPConn).SetLinger(0)
		conn.Close()
	}
}

func stall(_ http.ResponseWriter, r *http.Request, _ action.JSON) { <-r.Context().Done() }

// midway sends half of the body first.
func midway(then answerer) answerer {
	return func(w http.ResponseWriter, r *http.Request, body action.JSON) {
		fmt.Fprint(w, body[:len(body)/2])
		_ = http.NewResponseController(w).Flush()
		then(w, r, body)
	}
}

func echo(status int) answerer {
	return func(w http.ResponseWriter, r *http.Request, body action.JSON) {
		header := r.Header.Get("Authorization")
		w.Header().Set("X-Gitlab-File-Path", header)
		w.WriteHeader(status)
		if body.IsObject() {
			body = body.With("message", header).With("errors", []string{header})
		}
		fmt.Fprint(w, strings.ReplaceAll(string(body), "sample", header))
	}
}

var breakages = map[string]breakage{
	"a reset":          {loses: true, answer: reset},
	"a reset midway":   {cuts: true, answer: midway(reset)},
	"a stall":          {loses: true, stalls: true, answer: stall},
	"a stall midway":   {cuts: true, stalls: true, answer: midway(stall)},
	"an echo in a 200": {answer: echo(200)},
	"an echo in a 400": {answer: echo(400)},
	"an echo in a 502": {loses: true, answer: echo(502)},
}

// trial is one call, which the server knows by its token.
type trial struct {
	walk.GitLab
	entry *core.Entry
	hit   atomic.Bool
}

// serve breaks every answer to a read action. For a write action it answers
// the reads, so that the write is reached.
func (trial *trial) serve(w http.ResponseWriter, r *http.Request, breakage breakage) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // The client gave up.
	}
	path := strings.TrimPrefix(r.URL.EscapedPath(), "/api/v4")
	request := &core.Request{Method: r.Method, Path: path, Query: r.URL.Query(), Body: action.JSON(body)}
	reads := r.Method == "GET" || r.Method == "HEAD"
	var response *core.Response
	if request.Repeatable = reads || trial.entry.Kind == action.Read; request.Path == "/api/graphql" {
		reads = !strings.HasPrefix(strings.TrimSpace(request.Body.Str("query")), "mutation")
		response, _ = trial.PostGraphQL(r.Context(), body, reads)
	} else {
		response, _ = trial.Do(r.Context(), request)
	}
	usual, _ := io.ReadAll(response.Body)
	w.Header().Set("Content-Type", response.Header["content-type"])
	if reads && trial.entry.Kind != action.Read {
		_, _ = w.Write(usual)
		return
	}
	trial.hit.Store(true)
	breakage.answer(w, r, action.JSON(usual))
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

func TestBrokenConnections(t *testing.T) {
	t.Parallel()
	const token = "glpat-never-shown-"
	engine := walk.Engine(t, core.Options{IgnoreScopes: true})
	hasCode := map[string]bool{}
	for _, a := range catalog.Actions() {
		hasCode[a.ID] = a.Run != nil
	}
	for name, breakage := range breakages {
		t.Run(name, func(t *testing.T) {
			trials := map[string]*trial{}
			for _, entry := range engine.Entries() {
				trials[token+entry.ID] = &trial{entry: entry}
			}
			server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				trials[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")].serve(w, r, breakage)
			}))
			// The end of the test ends the stalls too: a HEAD has no body to give up on.
			server.Config.BaseContext = func(net.Listener) context.Context { return t.Context() }
			server.Start()
			t.Cleanup(server.Close)
			var log lockedBuffer
			everything := &slog.HandlerOptions{Level: slog.LevelDebug}
			options := rest.Options{Logger: slog.New(slog.NewJSONHandler(&log, everything))}
			if breakage.stalls {
				options.Timeout = 200 * time.Millisecond
			}
			instance, err := rest.New(server.URL, options)
			if err != nil {
				t.Fatal(err)
			}
			var calls sync.WaitGroup
			var hits atomic.Int32
			places := make(chan struct{}, 400) // Most of a call is waiting.
			for secret, trial := range trials {
				places <- struct{}{}
				calls.Go(func() {
					defer func() { <-places }()
					ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
					defer cancel()
					connection, client := trial.Connection(), instance.Client(rest.Credential{Token: secret})
					connection.REST, connection.GraphQL = client, graphql.New(client)
					call := walk.Call(trial.entry, walk.Required(trial.entry))
					result, err := engine.NewSession(connection).Call(ctx, call)
					said, wrote := fmt.Sprint(result, err), trial.hit.Load() && trial.entry.Kind != action.Read
					// Code may go on after a cut 200, and on a busy machine its next request can miss
					// the short timeout and fail for certain. The reset holds such actions to the rule.
					mayTimeOut := breakage.stalls && hasCode[cmp.Or(trial.entry.AliasOf, trial.entry.ID)]
					failedByCut := breakage.cuts && err != nil && !mayTimeOut
					switch fault := judge(result, err, trial.Sent()); {
					case fault != "" || ctx.Err() != nil:
						t.Errorf("%s: %s %v", trial.entry.ID, fault, ctx.Err())
					case strings.Contains(said, token):
						t.Errorf("%s shows the token: %.300s", trial.entry.ID, said)
					case wrote && (breakage.loses || failedByCut) && core.ErrorCode(err) != core.OutcomeUnknown:
						t.Errorf("%s does not say that the outcome is unknown: %.300s", trial.entry.ID, said)
					case trial.hit.Load():
						hits.Add(1)
					}
				})
			}
			calls.Wait()
			// On a busy machine a short timeout may end a call before it meets the stall.
			if hits.Load() == 0 || !breakage.stalls && int(hits.Load()) < len(trials)*95/100 {
				t.Errorf("only %d of %d calls met it", hits.Load(), len(trials))
			}
			if strings.Contains(log.String(), token) {
				t.Error("the token was logged")
			}
		})
	}
}
