// Package http_test runs the whole program over HTTP, against a loopback GitLab.
package http_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app"
	apphttp "github.com/gitlab-mcp-go/gitlab-mcp-server/app/http"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/stdio"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Every token begins so, and none may be logged.
const tokenPrefix = "glpat-"

// gitLab answers by a function of the token, the route and the body.
func gitLab(t testing.TB, answer func(token, route string, body action.JSON) (int, string)) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		status, text := answer(token, r.Method+" "+strings.TrimPrefix(r.URL.Path, "/api/v4"), action.JSON(body))
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		fmt.Fprint(w, text)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// eventually has a limit only so that a failure is told.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// lines returns the log lines with a message.
func (o *output) lines(message string) (lines []action.JSON) {
	for line := range strings.Lines(o.String()) {
		if action.JSON(line).Str("msg") == message {
			lines = append(lines, action.JSON(line))
		}
	}
	return lines
}

// server is a running program.
type server struct {
	log     output
	address string
	// terminate does what SIGTERM does, and wait returns the exit status.
	terminate func()
	wait      func() int
}

func run(ctx context.Context, out io.Writer, environ []string, args ...string) int {
	process := app.Process{Args: args, Environ: environ, Stdin: strings.NewReader(""), Stdout: out, Stderr: out}
	return app.Main(ctx, process, stdio.Transport(), apphttp.Transport())
}

func start(t *testing.T, environ []string, args ...string) *server {
	ctx, cancel := context.WithCancel(context.Background())
	s := &server{terminate: cancel}
	s.wait = sync.OnceValue(func() int {
		return run(ctx, &s.log, environ, append([]string{"--http", "--http-addr=127.0.0.1:0"}, args...)...)
	})
	return s.ready(t)
}

// ready waits until the server listens, and sees it out when the test ends.
func (s *server) ready(t testing.TB) *server {
	go s.wait()
	t.Cleanup(func() {
		s.terminate()
		if status := s.wait(); status != 0 || strings.Contains(s.log.String(), tokenPrefix) {
			t.Errorf("exit status %d, or a token in the log:\n%.3000s", status, &s.log)
		}
	})
	eventually(t, "the server", func() bool {
		return s.log.lines("listening") != nil || strings.Contains(s.log.String(), "gitlab-mcp-server: ")
	})
	if s.log.lines("listening") == nil {
		t.FailNow()
	}
	s.address = s.log.lines("listening")[0].Str("address")
	return s
}

func (s *server) url() string { return "http://" + s.address + "/mcp" }

// bearer sends a token with every request.
type bearer struct {
	token string
	*http.Transport
}

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	if r = r.Clone(r.Context()); b.token != "" {
		r.Header.Set("Authorization", "Bearer "+b.token)
	}
	return b.Transport.RoundTrip(r)
}

func as(token string) *http.Client { return &http.Client{Transport: bearer{token, &http.Transport{}}} }

// connect uses the official client, which takes the newest protocol on offer.
func connect(t *testing.T, url string, client *http.Client, options *sdk.ClientOptions) (*sdk.ClientSession, error) {
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, options).
		Connect(t.Context(), &sdk.StreamableClientTransport{Endpoint: url, HTTPClient: client, MaxRetries: -1}, nil)
	if err == nil {
		t.Cleanup(func() { session.Close(); client.CloseIdleConnections() })
	}
	return session, err
}

// call returns a tool's text, or else the error's.
func call(t *testing.T, session *sdk.ClientSession, tool, id, params string) string {
	if tool == "gitlab_execute_action" {
		toolList(t, session) // From it the client learns to send the action in a header too.
	}
	result, err := session.CallTool(t.Context(),
		&sdk.CallToolParams{Name: tool, Arguments: map[string]any{"action": id, "params": action.JSON(params)}})
	if err != nil {
		return err.Error()
	}
	return result.Content[0].(*sdk.TextContent).Text
}

// post sends one message without a handshake, and returns the status and the body.
func post(client *http.Client, url, message string, headers ...string) (int, string) {
	request, _ := http.NewRequest(http.MethodPost, url, strings.NewReader(message))
	request.Header = http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	response, err := client.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

func execute(id, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call",`+
		`"params":{"name":"gitlab_execute_action","arguments":{"action":%q,"params":%s}}}`, id, params)
}

func expect(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is not in: %.2000s", word, text)
		}
	}
}
