package http_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/loopback"
)

const token = tokenPrefix + "ana"

func anyone(string, string, action.JSON) (int, string) { return 200, `{"id":1,"username":"ana"}` }

func TestTheDemoNeedsNoToken(t *testing.T) {
	t.Parallel()
	s := start(t, nil, "--demo")
	session, err := connect(t, s.url(), as(""), nil)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, call(t, session, "gitlab_execute_action", "project.get", `{"project_id":"acme/shop"}`), "Demo",
		"acme/shop")
	line := s.log.lines("call")[0]
	if line.Str("action") != "project.get" || line.Str("outcome") != "ok" || !line.Has("duration_ms") ||
		line.Str("credential") == "" || strings.Contains(s.log.String(), "acme") {
		t.Errorf("the log is:\n%s", &s.log)
	}
}

func TestTheLogTellsWhoWroteWhere(t *testing.T) {
	t.Parallel()
	gitlab, s := startWithOAuthGitLab(t)
	exchange(t, s.url(), gitlab.Token("any", "api"), readUser)
	exchange(t, s.url(), gitlab.Token("any", "api"), createIssue)
	exchange(t, s.url(), gitlab.Token("any", "read_api"), createIssue)
	const write = `"user":"ana","action":"issue.create","target":"acme/shop",` +
		`"request":"POST /projects/acme%2Fshop/issues"`
	expect(t, s.log.String(), write+`,"state":"sent"`, write+`,"state":"failed"`)
	if len(s.log.lines("write")) != 2 || strings.Contains(s.log.String(), "Confidential") {
		t.Errorf("the log is:\n%s", &s.log)
	}
}

func TestNothingOfTheServersOwnIsLent(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(file, []byte("notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	url := gitLab(t, func(got, route string, _ action.JSON) (int, string) {
		if got != token || !strings.HasPrefix(route, "GET") {
			t.Errorf("GitLab got %s with %s", route, got)
		}
		return 200, `{"id":1}`
	})
	s := start(t, []string{"GITLAB_URL=" + url, "GITLAB_TOKEN=" + tokenPrefix + "operator"})
	if status, body := post(as(""), s.url(), execute("user.current", "{}")); status != 401 {
		t.Errorf("without a token: %d %s", status, body)
	}
	_, body := post(as(token), s.url(),
		execute("project.upload", fmt.Sprintf(`{"project_id":"1","file_path":%q}`, file)))
	expect(t, body, `"isError":true`, "content_base64")
	expect(t, s.log.String(), "GITLAB_TOKEN in the environment is not used")
}

func TestSettingsReachTheHandler(t *testing.T) {
	t.Parallel()
	url := gitLab(t, func(got, _ string, _ action.JSON) (int, string) {
		if got != token {
			return 401, "{}"
		}
		return 200, `{"id":1}`
	})
	s := start(t, nil, "--gitlab-url", url, "--auth-mode=oauth", "--read-only", "--public-url=mcp.example.com/",
		"--json-response", "--max-request-body-bytes=1KB",
		"--rate-limit-rps=0.001", "--rate-limit-burst=1", "--auth-failure-limit=1", "--auth-failure-window=1h",
		"--trusted-proxies=127.0.0.1", "--trusted-proxy-header=X-Real-IP", "--trusted-origins=app.example.com")
	me := execute("user.current", "{}")
	for _, step := range []struct{ token, message, header, want string }{
		{token + "x", me, "X-Real-IP: 192.0.2.1", "401"},
		{token, me, "X-Real-IP: 192.0.2.1", "429"},
		{token, me, "Origin: https://app.example.com", `200 {"jsonrpc"`},
		{token, me, "X-Real-IP: 192.0.2.1", "GITLAB_MCP_RATE_LIMIT_RPS"},
		{token, me + strings.Repeat(" ", 1024), "X-Real-IP: 192.0.2.1", "413"},
	} {
		expect(t, fmt.Sprintln(post(as(step.token), s.url(), step.message, step.header)), step.want)
	}
	response, err := http.Get("http://" + s.address + "/.well-known/oauth-protected-resource/mcp")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	metadata, _ := io.ReadAll(response.Body)
	expect(t, string(metadata), `"https://mcp.example.com/mcp"`, `["read_api"]`, url)
}

func TestGitLabGoesDown(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	s := start(t, nil, "--gitlab-url", gitLab(t, func(string, string, action.JSON) (int, string) {
		if down.Load() {
			panic(http.ErrAbortHandler)
		}
		return 200, `{"id":1}`
	}))
	session, err := connect(t, s.url(), as(token), nil)
	if err != nil {
		t.Fatal(err)
	}
	down.Store(true)
	expect(t, fmt.Sprintln(post(as(token+"new"), s.url(), execute("user.current", "{}"))), "503", "-50300",
		"GitLab is down")
	expect(t, call(t, session, "gitlab_execute_action", "user.current", "{}"), "broke before the answer")
	expect(t, toolList(t, session), "2 tools")
}

func probe(t *testing.T, args ...string) int {
	return run(t.Context(), io.Discard, nil, append([]string{"--probe"}, args...)...)
}

func TestTLS(t *testing.T) {
	t.Parallel()
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	file := loopback.IdentityFile(t, lender)
	s := start(t, nil, "--gitlab-url", gitLab(t, anyone), "--tls-cert", file, "--tls-key", file)
	transport := lender.Client().Transport.(*http.Transport)
	transport.ForceAttemptHTTP2 = true
	defer transport.CloseIdleConnections()
	expect(t, fmt.Sprintln(post(&http.Client{Transport: bearer{token, transport}}, "https://"+s.address,
		execute("user.current", "{}"))), "200", "ana")
	if status := probe(t, "--http-addr", s.address, "--tls-cert", file); status != 0 {
		t.Errorf("the probe exits %d", status)
	}
}

func TestAUnixSocket(t *testing.T) {
	t.Parallel()
	path := loopback.SocketPath(t)
	stale, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	if err != nil {
		t.Fatal(err)
	}
	stale.SetUnlinkOnClose(false)
	stale.Close()

	s := start(t, nil, "--demo", "--http-addr", path)
	var second output
	status := run(t.Context(), &second, nil, "--demo", "--http", "--http-addr", path)
	if status != 1 || !strings.Contains(second.String(), "--http-addr") {
		t.Errorf("a second server on the socket exits %d: %s", status, &second)
	}
	dial := func(context.Context, string, string) (net.Conn, error) { return net.Dial("unix", path) }
	client := &http.Client{Transport: &http.Transport{DialContext: dial}}
	expect(t, fmt.Sprintln(post(client, "http://upstream/mcp", execute("user.current", "{}"))), "200", "alex")
	if status := probe(t, "--http-addr", path); status != 0 {
		t.Errorf("the probe exits %d", status)
	}
	s.terminate()
	s.wait()
	if _, err := os.Lstat(path); err == nil {
		t.Error("the socket is left behind")
	}
}

func TestAWriteInFlightOutlastsTheListener(t *testing.T) {
	t.Parallel()
	arrived, release := make(chan struct{}), make(chan struct{})
	s := start(t, nil, "--gitlab-url", gitLab(t, func(_, route string, _ action.JSON) (int, string) {
		if route == "POST /projects/1/issues" {
			close(arrived)
			<-release
		}
		return 200, `{"id":1,"iid":77}`
	}))
	answered := make(chan string)
	go func() {
		answered <- fmt.Sprintln(post(as(token), s.url(), execute("issue.create", `{"project_id":"1","title":"Late"}`)))
	}()
	<-arrived
	var exited atomic.Bool
	go func() { s.wait(); exited.Store(true) }()
	s.terminate()
	eventually(t, "the probe to fail", func() bool { return probe(t, s.address) != 0 })
	time.Sleep(time.Second) // A server that did not wait for the call would be gone by now.
	if exited.Load() {
		t.Error("the server has exited")
	}
	close(release)
	expect(t, <-answered, "200", `"iid":77`)
}
