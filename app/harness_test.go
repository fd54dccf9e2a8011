package app_test

import (
	"bytes"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/zalando/go-keyring"
	"golang.org/x/text/encoding/unicode"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/stdio"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/issuer"
)

// TestMain keeps the tests away from the system's keyring, and fails them if one
// asks for any host but this computer, such as the default instance.
func TestMain(m *testing.M) {
	keyring.MockInit()
	var strays atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		strays.Add(1)
		w.WriteHeader(http.StatusBadGateway)
	}))
	for _, name := range []string{"HTTPS_PROXY", "HTTP_PROXY"} {
		os.Setenv(name, proxy.URL)
	}
	os.Setenv("NO_PROXY", "localhost")
	status := m.Run()
	if strays.Load() > 0 {
		log.Fatalf("%d requests were meant for other hosts", strays.Load())
	}
	os.Exit(status)
}

const token = "glpat-secret-for-tests"

// gitLab is a loopback GitLab that answers the server's own probes.
type gitLab struct {
	*httptest.Server
	requests atomic.Int32
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if strings.HasPrefix(body, "<") {
			w.Header().Set("Content-Type", "text/html")
		} else {
			w.Header().Set("Content-Type", "application/json")
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

type routes map[string]http.HandlerFunc

func newGitLab(t *testing.T, own routes) *gitLab {
	usual := routes{
		"GET /user":                        answer(200, `{"id":1,"username":"ana"}`),
		"GET /metadata":                    answer(200, `{"version":"18.4.0","enterprise":true}`),
		"GET /version":                     answer(200, `{"version":"18.4.0"}`),
		"GET /personal_access_tokens/self": answer(200, `{"scopes":["api"],"expires_at":"2999-01-01"}`),
		"GET /namespaces":                  answer(200, `[{"plan":"premium"}]`),
		"GET /projects/1/issues/5":         answer(200, `{"id":50,"iid":5,"title":"Cart is empty"}`),
	}
	g := &gitLab{}
	g.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g.requests.Add(1)
		switch route := r.Method + " " + strings.TrimPrefix(r.URL.EscapedPath(), "/api/v4"); {
		case own[route] != nil:
			own[route](w, r)
		case r.Header.Get("Authorization") != "Bearer "+token:
			answer(401, `{"message":"401 Unauthorized"}`)(w, r)
		case usual[route] != nil:
			usual[route](w, r)
		default:
			answer(404, `{"message":"404 Not Found"}`)(w, r)
		}
	}))
	t.Cleanup(g.Close)
	return g
}

func (g *gitLab) environ(more ...string) []string {
	return append([]string{"GITLAB_URL=" + g.URL, "GITLAB_TOKEN=" + token}, more...)
}

type outcome struct {
	t              *testing.T
	status         int
	stdout, stderr string
}

func run(t *testing.T, environ []string, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	process := app.Process{
		Args: args, Environ: environ, Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr,
	}
	status := app.Main(t.Context(), process, stdio.Transport())
	printed := stdout.String() + stderr.String()
	if strings.Contains(printed, token) || strings.Contains(printed, issuer.SecretPrefix) {
		t.Errorf("the token was printed:\n%s%s", &stdout, &stderr)
	}
	return outcome{t, status, stdout.String(), stderr.String()}
}

// expect looks for the words in both outputs, with runs of blanks as one.
func (o outcome) expect(status int, words ...string) outcome {
	o.t.Helper()
	all := strings.Join(strings.Fields(o.stdout+" "+o.stderr), " ")
	if o.status != status {
		o.t.Errorf("exit status %d, want %d:\n%s%s", o.status, status, o.stdout, o.stderr)
	}
	for _, word := range words {
		if !strings.Contains(all, word) {
			o.t.Errorf("%q is not in:\n%s%s", word, o.stdout, o.stderr)
		}
	}
	return o
}

const (
	hello = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18",` +
		`"capabilities":{},"clientInfo":{"name":"test","version":"1"}}}` + "\n" +
		`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n"
	listTools = `{"jsonrpc":"2.0","id":2,"method":"tools/list"}` + "\n"
)

func execute(id int, action, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"gitlab_execute_action",`+
		`"arguments":{"action":%q,"params":%s}}}`+"\n", id, action, params)
}

func getIssue(id int) string { return execute(id, "issue.get", `{"project_id":1,"issue_iid":5}`) }

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}
