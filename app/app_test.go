package app_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/stdio"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/loopback"
)

func TestExitStatus(t *testing.T) {
	g := newGitLab(t, nil)
	broken := g.environ("GITLAB_MCP_TIER=gold")
	run(t, broken, "", "--version").expect(0, "gitlab-mcp-server ", "(commit ")
	run(t, broken, "", "-h").expect(0, "--read-only, GITLAB_MCP_READ_ONLY", "doctor", "(default 65m)")
	run(t, broken, "", "login", "--help").expect(0, "Usage: gitlab-mcp-server login", "--with-token")
	for _, test := range []struct {
		status     int
		args, word string
	}{
		{2, "--enterprise", "--tier"},
		{2, "serve", "find, call"},
		{2, "--read-only false", "equals sign"},
		{2, "call", "ACTION"},
		{2, "doctor now", "usage"},
		{1, "--tier gold", "GITLAB_MCP_TIER"},
		{1, "--ca-file absent", "gitlab-mcp-server: GITLAB_MCP_CA_FILE"},
		{1, "--http", "gitlab-mcp-http"},
		{1, "--max-result-bytes 10", "GITLAB_MCP_MAX_RESULT_BYTES"},
		{1, "--allowed-namespaces 7", "GITLAB_MCP_ALLOWED_NAMESPACES"},
		{1, "--description-substitutions a", "gitlab-mcp-server: GITLAB_MCP_DESCRIPTION_SUBSTITUTIONS"},
		{1, "--gitlab-url " + g.URL + "," + g.URL + "/b", "several"},
	} {
		if o := run(t, g.environ(), "", strings.Fields(test.args)...).expect(test.status, test.word); o.stdout != "" {
			t.Errorf("%s wrote to stdout: %s", test.args, o.stdout)
		}
	}
}

func TestStartAndListingNeedNoGitLab(t *testing.T) {
	g := newGitLab(t, nil)
	o := run(t, g.environ("GITLAB_MCP_READONLY=1", "GITLAB_MCP_EXCLUDE_TOOLS=nothing_at_all"), hello+listTools).
		expect(0, "gitlab_find_action", "GITLAB_MCP_READ_ONLY", "nothing_at_all")
	if g.requests.Load() != 0 {
		t.Errorf("%d requests reached GitLab", g.requests.Load())
	}
	for line := range strings.Lines(o.stdout + o.stderr) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
}

func TestStdioOutlivesBadLinesAndAnswersAfterStdinCloses(t *testing.T) {
	environ := newGitLab(t, nil).environ("GITLAB_MCP_STDIO_MAX_LINE_BYTES=1KB", "GITLAB_MCP_LOG_LEVEL=debug")
	long := strings.Replace(listTools, "{", "{"+strings.Repeat(" ", 2000), 1)
	o := run(t, environ, hello+"oops\n"+long+getIssue(3)).
		expect(0, "-32700", "-32600", "Cart is empty", `"path":"/projects/1/issues/5"`)
	if strings.Contains(o.stderr, "Cart is empty") {
		t.Error("a body was logged")
	}
}

func TestStdioSettingsReachTheServer(t *testing.T) {
	g := newGitLab(t, nil)
	run(t, g.environ(), hello+listTools, "--tool-surface=meta").expect(0, `"gitlab_issue"`)
	run(t, g.environ("GITLAB_TOKEN="), hello+getIssue(2)).expect(0, `"isError":true`, "start it with --demo")
	o := run(t, g.environ(), hello+getIssue(2)+getIssue(3), "--rate-limit-rps=0.001", "--rate-limit-burst=1").
		expect(0, "Cart is empty")
	if strings.Count(o.stdout, `"isError":true`) != 1 {
		t.Errorf("one of two calls should be over the rate:\n%s", o.stdout)
	}
}

func TestStoppingIsNoFailure(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	g := newGitLab(t, routes{"GET /projects/1/issues/5": func(_ http.ResponseWriter, r *http.Request) {
		stop()
		<-r.Context().Done()
	}})
	open, writer := io.Pipe()
	defer writer.Close()
	stdin := io.MultiReader(strings.NewReader(hello+getIssue(2)), open)
	process := app.Process{Environ: g.environ(), Stdin: stdin, Stdout: io.Discard, Stderr: io.Discard}
	if status := app.Main(ctx, process, stdio.Transport()); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestFindAndCallInTheDemo(t *testing.T) {
	run(t, nil, "", "--demo", "find", "create", "an", "issue").expect(0, "issue.create")
	o := run(t, nil, "", "--demo", "--tool-search", "delete branch", "--json", "--limit=1").expect(0)
	if action.JSON(o.stdout).Str("results.0.id") != "branch.delete" {
		t.Errorf("got %s", o.stdout)
	}
	o = run(t, nil, `{"description": "Two\nlines"}`, "call", "issue.create", "project_id=acme/shop", "--json",
		"title=a=b c", "labels=bug", "labels=ui", "-", `{"fields":["*"]}`, "--demo").expect(0)
	issue := action.JSON(o.stdout)
	if issue.Str("title") != "a=b c" || issue.Get("labels") != `["bug","ui"]` ||
		issue.Str("description") != "Two\nlines" {
		t.Errorf("got %s", o.stdout)
	}
	run(t, nil, "", "call", "--demo", "issue.create", "project_id=acme/shop", "title=Caf\xe9").
		expect(2, "argument 2", "UTF-8")
	run(t, nil, "{\"title\":\"Caf\xe9\"}", "call", "--demo", "issue.create", "project_id=acme/shop", "-").
		expect(2, "UTF-8")
	run(t, nil, "", "call", "--demo", "issue.get", "5").expect(2, "key=value")
	run(t, nil, "", "call", "--demo", "issue.list", "https://gitlab.test/a/b/-/issues?state=all").expect(2, "url=")
	run(t, nil, "", "call", "--demo", "--json", "issue.gett").expect(1, `"code":"unknown_action"`, "issue.get")
}

func TestPipedJSONAsShellsWriteIt(t *testing.T) {
	const text = `{"project_id": "acme/shop", "title": "Año 🛒"}` + "\r\n"
	for _, piped := range []string{text, "\ufeff" + text, utf16(text)} {
		run(t, nil, piped, "call", "--demo", "issue.create", "-").expect(0, "Año 🛒")
	}
	run(t, nil, utf16(`{"title": "a"}`)[2:], "call", "--demo", "issue.create", "-").expect(2, "not UTF-8")
}

func TestDestructiveCallNeedsConfirm(t *testing.T) {
	var deleted atomic.Int32
	g := newGitLab(t, routes{
		"DELETE /projects/1/repository/branches/v1.json": func(w http.ResponseWriter, _ *http.Request) {
			deleted.Add(1)
			w.WriteHeader(http.StatusNoContent)
		},
	})
	args := []string{"call", "branch.delete", "project_id=1", "branch_name=v1.json"}
	run(t, g.environ(), "", args...).expect(1, "--confirm")
	run(t, g.environ(), "", append(args, "--confirm", "--read-only")...).expect(1, "READ_ONLY")
	run(t, g.environ(), "", append(args, "--confirm")...).expect(0)
	if deleted.Load() != 1 {
		t.Errorf("deleted %d times", deleted.Load())
	}
}

func TestFailedWriteIsSentOnceAndItsOutcomeIsUnknown(t *testing.T) {
	for name, fault := range map[string]http.HandlerFunc{
		"5xx":   answer(502, "<html>"+token+"</html>"),
		"reset": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"stall": func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		},
	} {
		t.Run(name, func(t *testing.T) {
			// On a busy machine a short timeout may end the call before the write has arrived.
			for _, timeout := range []string{"500ms", "4s", "30s"} {
				var sent atomic.Int32
				g := newGitLab(t, routes{"POST /projects/1/issues": func(w http.ResponseWriter, r *http.Request) {
					sent.Add(1)
					fault(w, r)
				}})
				o := run(t, g.environ(), "", "call", "--json", "--request-timeout", timeout, "issue.create",
					"project_id=1", "title=x")
				if sent.Load() == 0 {
					continue
				}
				if o.expect(1, `"code":"outcome_unknown"`, "issue.list"); sent.Load() != 1 {
					t.Errorf("sent %d times", sent.Load())
				}
				return
			}
			t.Error("the write was never sent")
		})
	}
}

func untrusted(t *testing.T) string {
	s := httptest.NewUnstartedServer(answer(200, `{"id":1,"username":"ana"}`))
	s.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.StartTLS()
	t.Cleanup(s.Close)
	return s.URL
}

func TestFaultsOnTheWayNameTheSettingThatHelps(t *testing.T) {
	t.Parallel()
	const issue = "GET /projects/1/issues/5"
	g := newGitLab(t, nil)
	for word, environ := range map[string][]string{
		"GITLAB_URL":               g.environ("GITLAB_URL=http://" + loopback.Refusing(t)),
		"GITLAB_MCP_CA_FILE":       g.environ("GITLAB_URL=" + untrusted(t)),
		"GITLAB_MCP_EXTRA_HEADERS": newGitLab(t, routes{issue: answer(200, "<html>Sign in</html>")}).environ(),
		"The token is wrong":       g.environ("GITLAB_TOKEN=expired-token"),
		"120": newGitLab(t, routes{issue: func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Retry-After", "120")
			answer(429, "Retry later")(w, r)
		}}).environ(),
	} {
		o := run(t, environ, "", "call", "issue.get", "project_id=1", "issue_iid=5").expect(1, word)
		if strings.Count(o.stderr, "\n") != 1 || strings.Contains(o.stderr, "<html") {
			t.Errorf("not one clear line: %s", o.stderr)
		}
	}
}

func TestTokenCommand(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for sh")
	}
	environ := newGitLab(t, nil).environ("GITLAB_TOKEN=", "SECRET="+token)
	get := func(command string) outcome {
		return run(t, environ, "", "--token-command", command, "call", "issue.get", "project_id=1", "issue_iid=5")
	}
	get(`printf '%s\r\nlogin: ana\n' "$SECRET"`).expect(0, "Cart is empty")
	get(`echo $SECRET; echo $SECRET >&2; exit 3`).expect(1, "GITLAB_MCP_TOKEN_COMMAND failed (exit status 3)")
	get(`printf '\357\273\277%s\r\n' "$SECRET"`).expect(0, "Cart is empty")
	get(`true`).expect(1, "printed no token")
}

func TestLocalFilesGoBothWays(t *testing.T) {
	t.Chdir(t.TempDir())
	var uploaded sync.Map
	g := newGitLab(t, routes{
		"GET /projects/1/jobs/2/artifacts": answer(200, "zipped"),
		"POST /projects/1/uploads": func(w http.ResponseWriter, r *http.Request) {
			if file, header, err := r.FormFile("file"); err == nil {
				content, _ := io.ReadAll(file)
				uploaded.Store(header.Filename, string(content))
			}
			answer(201, `{"id":1,"url":"/uploads/a.zip"}`)(w, r)
		},
	})
	run(t, g.environ(), "", "call", "job.artifacts", "project_id=1", "job_id=2", "output_path=a.zip").expect(0, "a.zip")
	run(t, g.environ(), "", "call", "project.upload", "project_id=1", "file_path=a.zip").expect(0, "/uploads/a.zip")
	saved, _ := os.ReadFile("a.zip")
	if content, _ := uploaded.Load("a.zip"); content != "zipped" || string(saved) != "zipped" {
		t.Errorf("saved %q and uploaded %q", saved, content)
	}
}

func TestMainNeedsATransport(t *testing.T) {
	for _, transports := range [][]app.Transport{nil, {{}}} {
		var stderr bytes.Buffer
		status := app.Main(t.Context(), app.Process{Args: []string{"--demo"}, Stderr: &stderr}, transports...)
		if status != 1 || !strings.Contains(stderr.String(), "stdio.Transport()") {
			t.Errorf("exit status %d: %s", status, &stderr)
		}
	}
}
