//go:build clients

// Package clients runs real MCP clients from the entries that "config --write"
// makes, against a scripted model, and checks what the model receives.
package clients

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	find    = "gitlab_find_action"
	read    = "gitlab_read_action"
	execute = "gitlab_execute_action"

	token   = "made-up-token"
	picture = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
	// fileLines make a file that is too large for one result in any client.
	fileLines = 900
	// issueTitle is that of an open issue.
	issueTitle = "A title to be seen once"
)

// gitLab is the sandbox on loopback, with a picture, a large file and an issue.
type gitLab struct {
	url    string
	writes atomic.Int32
}

func newGitLab(t *testing.T) *gitLab {
	var large strings.Builder
	for line := range fileLines {
		// Tabs, quotes and backslashes grow where a client wraps a text in JSON.
		fmt.Fprintf(&large, "\t\tcheck(\"line%04d\", \"C:\\\\shop\\\\cart\", \"a line of code\")\n", line)
	}
	file := func(path, encoding, content string) object {
		return object{"action": "create", "file_path": path, "encoding": encoding, "content": content}
	}
	files := []object{file("a.png", "base64", picture), file("large.go", "text", large.String())}
	company := sandbox.New(clock.System{})
	for path, body := range map[string]object{
		"repository/commits": {"branch": "main", "commit_message": "Add samples", "actions": files},
		"issues":             {"title": issueTitle},
	} {
		request := &core.Request{Method: "POST", Path: "/projects/acme%2Fshop/" + path, Body: action.Marshal(body)}
		if response, err := company.Do(t.Context(), request); err != nil || response.Status != http.StatusCreated {
			t.Fatalf("%s: %v, %v", path, response, err)
		}
	}
	g := &gitLab{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.Header.Get("Authorization")+r.Header.Get("Private-Token"), token) {
			http.Error(w, `{"message":"401 Unauthorized"}`, http.StatusUnauthorized)
			return
		}
		if r.Method != http.MethodGet && r.Method != http.MethodHead && r.URL.Path != "/api/graphql" {
			g.writes.Add(1)
		}
		company.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	g.url = server.URL
	return g
}

func inShop(id string, params action.JSON) action.JSON {
	return action.Marshal(object{"action": id, "params": params.With("project_id", "acme/shop")})
}

var createIssue = inShop("issue.create", `{"title":"Unasked"}`)

func TestFromLoginToAnswers(t *testing.T) {
	for _, client := range []client{codex, codexCodeMode, gemini, opencode, copilot, qwen} {
		t.Run(client.label, func(t *testing.T) {
			u, gitlab := newUser(t, client), newGitLab(t)
			u.types(token, "login", "--with-token", "--gitlab-url", gitlab.url)
			u.types("", "config", client.name, "--write")
			c := u.converse()

			c.expect(c.call(find, `{"query":"list open merge requests"}`), "merge_request.list", read)
			c.listsOnce()
			c.expect(c.call(read, inShop("issue.get", `{"issue_iid":9999}`)), "404")
			if !client.blind {
				c.seesThePicture()
			}
			c.readsEveryLine()

			// Nobody is there to approve, so a client that asks does not run the call.
			c.expect(c.call(read, createIssue), "Call the tool "+execute)
			if refusal := c.call(execute, createIssue); gitlab.writes.Load() != 0 {
				t.Errorf("a write ran unasked: %.500s", refusal)
			}
		})
	}
}

// This shows that it is the approval which stops the write above.
func TestAWriteRunsOnceItIsApproved(t *testing.T) {
	approving := codex
	approving.command = append([]string{codex.command[0], "--config",
		`mcp_servers.gitlab.default_tools_approval_mode="approve"`}, codex.command[1:]...)
	u, gitlab := newUser(t, approving), newGitLab(t)
	u.types(token, "login", "--with-token", "--gitlab-url", gitlab.url)
	u.types("", "config", "codex", "--write")
	if receipt := u.converse().call(execute, createIssue); gitlab.writes.Load() != 1 {
		t.Errorf("%d writes: %.500s", gitlab.writes.Load(), receipt)
	}
}

func TestEntriesForAnHTTPServer(t *testing.T) {
	for i, client := range []client{codex, gemini, opencode, copilot, qwen} {
		t.Run(client.label, func(t *testing.T) {
			u, gitlab := newUser(t, client), newGitLab(t)
			address := fmt.Sprint("127.0.0.1:", 8080+i) // The namespace is ours alone.
			u.start(serverBinary, "--http", "--http-addr", address, "--gitlab-url", gitlab.url,
				"--tool-surface", "split", "--result-format", "text")
			u.waitFor(address)
			u.types("", "config", client.name, "--write", "--server-url", "http://"+address+"/mcp")
			u.env = append(u.env, "GITLAB_TOKEN="+token)
			u.converse().listsOnce()
		})
	}
}

func (u *user) waitFor(address string) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if connection, err := net.Dial("tcp", address); err == nil {
			connection.Close()
			return
		}
	}
	u.Fatal("nothing listens on " + address)
}

func (c *conversation) expect(received action.JSON, parts ...string) {
	c.Helper()
	for _, part := range parts {
		if !strings.Contains(string(received), part) {
			c.Errorf("the model did not get %q in %.1500s", part, received)
		}
	}
}

func (c *conversation) listsOnce() {
	received := c.call(read, inShop("issue.list", `{"state":"opened"}`))
	if n := strings.Count(string(received), issueTitle); n != 1 {
		c.Errorf("the model got the list %d times: %.1500s", n, received)
	}
}

// asPicture matches the forms in which the three APIs carry one.
var asPicture = regexp.MustCompile(`"data:image/png;base64,iVBOR|"inlineData":\{[^}]*"data":"iVBOR`)

func (c *conversation) seesThePicture() {
	received := c.call(read, inShop("repository.file_get", `{"file_path":"a.png"}`))
	if !asPicture.MatchString(string(received)) {
		c.Errorf("the model got no picture: %.1500s", received)
	}
}

var lineMark = regexp.MustCompile(`line(\d{4})`)

// readsEveryLine follows each next_call, as a model would.
func (c *conversation) readsEveryLine() {
	lines, parts := 0, 0
	for call := inShop("repository.file_get", `{"file_path":"large.go"}`); call != ""; parts++ {
		received := c.call(read, call)
		for _, mark := range lineMark.FindAllStringSubmatch(string(received), -1) {
			if mark[1] != fmt.Sprintf("%04d", lines) {
				c.Fatalf("the model got line %s in place of line %d: %.600s", mark[1], lines, received)
			}
			lines++
		}
		call = nextCall(string(received))
	}
	if lines != fileLines || parts < 2 {
		c.Errorf("the model got %d of %d lines, in %d parts", lines, fileLines, parts)
	}
}

// nextCall reads the call in a text, however many times a client has wrapped that in JSON.
func nextCall(received string) action.JSON {
	_, text, found := strings.Cut(received, "next_call: ")
	if !found {
		return ""
	}
	for strings.HasPrefix(text, `{\`) {
		text = strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(text)
	}
	var call json.RawMessage
	_ = json.NewDecoder(strings.NewReader(text)).Decode(&call) // Without it, lines go missing.
	return action.JSON(call)
}
