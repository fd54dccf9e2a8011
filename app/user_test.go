package app_test

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/login"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/stdio"
)

// user has a home folder and no token.
type user struct {
	t       *testing.T
	environ []string
	logins  *login.Store
}

func newUser(t *testing.T) user {
	home := t.TempDir()
	logins := &login.Store{Dir: filepath.Join(home, ".config", "gitlab-mcp-server", "logins")}
	return user{t, []string{"HOME=" + home, "GITLAB_MCP_LOG_LEVEL=debug"}, logins}
}

func (u user) with(variables ...string) user {
	u.environ = append(append([]string{}, u.environ...), variables...)
	return u
}

func (u user) run(args ...string) outcome {
	u.t.Helper()
	return run(u.t, u.environ, "", args...)
}

func (u user) logIn(url, stdin string, flags ...string) outcome {
	u.t.Helper()
	return run(u.t, u.environ, stdin, append([]string{"login", "--no-keyring", "--gitlab-url", url}, flags...)...)
}

// running is a program whose outputs can be read while it runs.
type running struct {
	stdin          io.WriteCloser
	stdout, stderr *bufio.Scanner
	status         chan int
}

func (u user) start(args ...string) running {
	pipe := func() (*os.File, *os.File) {
		reader, writer, err := os.Pipe()
		if err != nil {
			u.t.Fatal(err)
		}
		u.t.Cleanup(func() { reader.Close(); writer.Close() })
		return reader, writer
	}
	stdin, typed := pipe()
	printed, stdout := pipe()
	logged, stderr := pipe()
	r := running{typed, bufio.NewScanner(printed), bufio.NewScanner(logged), make(chan int, 1)}
	go func() {
		defer stdout.Close()
		defer stderr.Close()
		process := app.Process{Args: args, Environ: u.environ, Stdin: stdin, Stdout: stdout, Stderr: stderr}
		r.status <- app.Main(u.t.Context(), process, stdio.Transport())
	}()
	return r
}

// lineWith skips to the line that has the text.
func lineWith(t *testing.T, lines *bufio.Scanner, text string) string {
	t.Helper()
	for lines.Scan() {
		if strings.Contains(lines.Text(), text) {
			return strings.TrimSpace(lines.Text())
		}
	}
	t.Fatalf("no line has %q", text)
	return ""
}
