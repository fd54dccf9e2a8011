package mcphttp_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcphttp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
)

const (
	gitLabURL        = "https://gitlab.example.com"
	spareConnections = 400
)

// canned is what the fake GitLab answers, after a delay.
type canned struct {
	status int
	body   string
	delay  time.Duration
}

// site is a Handler behind a real http.Server, on a network and a clock in memory.
type site struct {
	*testing.T
	*mcphttp.Handler
	conns chan net.Conn
	// local and peer are the two ends of the next connection.
	local, peer string

	mu sync.Mutex
	// answers are by "token path" or by path. Otherwise GitLab knows the tokens that begin with "good".
	answers map[string]canned
	sent    []string
	log     lockedLog
}

func withSite(t *testing.T, options mcphttp.Options, test func(*site), extra ...action.Action) {
	synctest.Test(t, func(t *testing.T) {
		s := &site{T: t, conns: make(chan net.Conn), answers: map[string]canned{}}
		s.local, s.peer = "10.0.0.1:8080", "192.0.2.1:1000"
		engine, err := core.NewEngine(append(slices.Clone(catalog.Actions()), extra...), core.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if options.Instances == nil {
			options.Instances = []mcphttp.Instance{{URL: gitLabURL}}
		}
		for i, instance := range options.Instances {
			options.Instances[i].Connect = func(token string) core.Connection {
				return core.Connection{URL: instance.URL, REST: port{s, instance.URL, token}, Clock: clock.System{}}
			}
		}
		options.Server.Logger = slog.New(slog.NewTextHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
		if s.Handler, err = mcphttp.NewHandler(engine, options); err != nil {
			t.Fatal(err)
		}
		server := &http.Server{Handler: s.Handler}
		mcphttp.ShedConnections(server, spareConnections)
		go func() { _ = server.Serve(s) }()
		defer func() {
			server.Close()
			s.Shutdown()
			time.Sleep(time.Hour) // What GitLab was slow to answer ends.
			if strings.Contains(s.log.String(), "good") {
				t.Errorf("a token is in the log:\n%s", &s.log)
			}
		}()
		test(s)
	})
}

// lockedLog can be read while calls that outlive their request still write to it.
type lockedLog struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *lockedLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *lockedLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func (s *site) Accept() (net.Conn, error) {
	if conn, open := <-s.conns; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (s *site) Close() error   { close(s.conns); return nil }
func (s *site) Addr() net.Addr { return &net.TCPAddr{} }

type addressed struct {
	net.Conn
	local, peer string
}

func (c addressed) LocalAddr() net.Addr  { return tcp(c.local) }
func (c addressed) RemoteAddr() net.Addr { return tcp(c.peer) }
func tcp(address string) net.Addr        { return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(address)) }

func (s *site) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	s.conns <- addressed{far, s.local, s.peer}
	return buffered{near}, nil
}

// buffered takes writes after the server has hung up, as a socket does. A bare
// pipe fails them, and that failure would race with an early refusal.
type buffered struct{ net.Conn }

func (c buffered) Write(data []byte) (int, error) {
	_, _ = c.Conn.Write(data)
	return len(data), nil
}

type port struct {
	*site
	url, token string
}

func (p port) Do(ctx context.Context, request *core.Request) (*core.Response, error) {
	usual := canned{status: 401, body: `{"message":"401 Unauthorized"}`}
	if strings.HasPrefix(p.token, "good") {
		usual = canned{status: 200, body: `{"id":1,"username":"ana","iid":1,"state":"opened","title":"Cart"}`}
	}
	p.mu.Lock()
	p.sent = append(p.sent, p.url+" "+p.token+" "+request.Path)
	answer := cmp.Or(p.answers[p.token+" "+request.Path], p.answers[request.Path], p.answers[p.token], usual)
	p.mu.Unlock()
	select {
	case <-time.After(answer.delay):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if answer.status == 0 {
		return nil, core.Errorf(core.Unavailable, "%s", answer.body)
	}
	body := io.NopCloser(strings.NewReader(answer.body))
	return &core.Response{Status: answer.status, Header: map[string]string{"retry-after": "7"}, Body: body}, nil
}

func (s *site) on(key string, answer canned) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers[key] = answer
}

// expectSent counts the requests to GitLab that end so.
func (s *site) expectSent(want int, ending string) {
	s.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if got := strings.Count(strings.Join(s.sent, "\n")+"\n", ending+"\n"); got != want {
		s.Errorf("GitLab got %d requests ending in %q, want %d", got, ending, want)
	}
}

// open sends a request, given as "METHOD /path". Headers are "Name: value".
func (s *site) open(ctx context.Context, line string, body io.Reader, headers ...string) (*http.Response, error) {
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(ctx, method, "http://mcp.example.com"+path, body)
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	request.Host = request.Header.Get("Host")
	transport := &http.Transport{DialContext: s.dial}
	return transport.RoundTrip(request)
}

type answer struct {
	*testing.T
	status int
	header http.Header
	body   string
	took   time.Duration
}

func (s *site) stream(line string, body io.Reader, headers ...string) answer {
	start := time.Now()
	response, err := s.open(s.Context(), line, body, headers...)
	if err != nil {
		return answer{T: s.T, body: err.Error()}
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	if response.Close {
		response.Header.Set("Connection", "close")
	}
	return answer{s.T, response.StatusCode, response.Header, string(text), time.Since(start)}
}

func (s *site) get(path string, headers ...string) answer {
	return s.stream("GET "+path, nil, headers...)
}

func (s *site) post(body string, headers ...string) answer {
	return s.stream("POST /mcp", strings.NewReader(body), headers...)
}

// later posts in the background, and returns what waits for the answer.
func (s *site) later(body string, headers ...string) func() answer {
	done := make(chan answer, 1)
	go func() { done <- s.post(body, headers...) }()
	synctest.Wait()
	return func() answer { return <-done }
}

// expect looks for the words in the headers and the body.
func (a answer) expect(status int, words ...string) answer {
	a.Helper()
	var all strings.Builder
	_ = a.header.Write(&all)
	all.WriteString(a.body)
	if a.status != status {
		a.Errorf("status %d, want %d:\n%.2000s", a.status, status, &all)
	}
	for _, word := range words {
		if !strings.Contains(all.String(), word) {
			a.Errorf("%q is not in:\n%.2000s", word, &all)
		}
	}
	return a
}

// refused expects a JSON-RPC error.
func (a answer) refused(status, code int, words ...string) answer {
	a.Helper()
	body := action.JSON(a.body)
	if body.Str("jsonrpc") != "2.0" || body.Int("error.code") != code || !body.IsObject() {
		a.Errorf("want the JSON-RPC error %d: %s", code, a.body)
	}
	return a.expect(status, append(words, "Content-Type: application/json")...)
}

func (a answer) within(limit time.Duration) {
	a.Helper()
	if a.took > limit {
		a.Errorf("the answer took %s, want at most %s", a.took, limit)
	}
}

func as(token string) string { return "Private-Token: " + token }

func message(method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
}

func execute(id, params string) string {
	arguments := fmt.Sprintf(`{"action":%q,"params":%s}`, id, params)
	return message("tools/call", `{"name":"gitlab_execute_action","arguments":`+arguments+`}`)
}

// modern returns a message of protocol 2026-07-28 and its headers.
func modern(token, method, members string) (string, []string) {
	const meta = `{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` +
		`"io.modelcontextprotocol/clientCapabilities":{}}`
	return message(method, `{"_meta":`+meta+`,`+members+`}`),
		[]string{as(token), "Mcp-Protocol-Version: 2026-07-28", "Mcp-Method: " + method}
}

const (
	issuePath = "/projects/1/issues/1"
	issueURI  = "gitlab://project/1/issue/1"
	pong      = `"result":{}`
)

var (
	ping       = message("ping", "{}")
	getIssue   = execute("issue.get", `{"project_id":"1","issue_iid":1}`)
	initialize = message("initialize", `{"protocolVersion":"2025-11-25","capabilities":{"elicitation":{}},`+
		`"clientInfo":{"name":"test","version":"1"}}`)
)

func (s *site) listen(token string) func() answer {
	body, headers := modern(token, "subscriptions/listen", `"notifications":{"resourceSubscriptions":["`+issueURI+`"]}`)
	return s.later(body, headers...)
}

// session starts a stateful session, and returns its header.
func (s *site) session(token string) string {
	return "Mcp-Session-Id: " + s.post(initialize, as(token)).expect(200).header.Get("Mcp-Session-Id")
}
