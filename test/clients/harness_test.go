//go:build clients

package clients

import (
	"context"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

var more = flag.String("more", "", "a node_modules folder that has Copilot CLI and Qwen Code")

// patience is for a machine that is very busy. Nothing is timed.
const patience = 3 * time.Minute

func TestMain(m *testing.M) {
	if os.Getenv("ISOLATED") == "" {
		fmt.Println("other people's clients run only under isolate.sh: use make test-clients")
		os.Exit(1)
	}
	os.Exit(m.Run())
}

// user is a person with an empty home and one client.
type user struct {
	*testing.T
	client     client
	home, work string
	model      *model
	// env is all the environment that their programs get.
	env    []string
	expand func(string) string
}

func newUser(t *testing.T, c client) *user {
	if c.unpinned && *more == "" {
		t.Skip("not pinned: see docs/clients.md")
	}
	u := &user{T: t, client: c, home: t.TempDir(), work: t.TempDir()}
	u.model = &model{api: c.api, requests: make(chan action.JSON), answers: make(chan toolCall)}
	server := httptest.NewServer(u.model)
	t.Cleanup(func() {
		close(u.model.answers)
		server.CloseClientConnections()
		server.Close()
	})
	arch := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	u.expand = strings.NewReplacer("$MODEL", server.URL, "$WORK", u.work, "$ARCH", arch).Replace
	u.env = []string{
		"HOME=" + u.home, "TMPDIR=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "DO_NOT_TRACK=1",
	}
	for name, text := range c.files {
		path := filepath.Join(u.home, name)
		u.check(os.MkdirAll(filepath.Dir(path), 0o700))
		u.check(os.WriteFile(path, []byte(u.expand(text)), 0o600))
	}
	return u
}

func (u *user) check(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	program, err := filepath.Abs(program)
	u.check(err)
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env = u.work, u.env
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 5 * time.Second
	return command
}

const serverBinary = "../../bin/gitlab-mcp-server"

// types runs one of the server's terminal commands.
func (u *user) types(stdin string, args ...string) {
	u.Helper()
	command := u.command(u.Context(), serverBinary, args...)
	command.Stdin = strings.NewReader(stdin)
	if output, err := command.CombinedOutput(); err != nil {
		u.Fatalf("%v: %v\n%s", args, err, output)
	}
}

// start runs a program until the test ends, and shows its output after a failure.
// The channel is closed when the program has ended.
func (u *user) start(program string, args ...string) <-chan struct{} {
	var output strings.Builder
	command := u.command(u.Context(), program, args...)
	command.Stdout, command.Stderr = &output, &output
	u.check(command.Start())
	ended := make(chan struct{})
	go func() {
		_ = command.Wait() // A client may well fail on a write that it refuses.
		close(ended)
	}()
	u.Cleanup(func() {
		<-ended
		if text := output.String(); u.Failed() {
			u.Logf("%s ended with:\n%s", program, text[max(0, len(text)-3000):])
		}
	})
	return ended
}

// conversation is a running client, whose model waits for the test's next call.
type conversation struct {
	*user
	ended <-chan struct{}
	calls int
}

func (u *user) converse() *conversation {
	modules := "node_modules"
	if u.client.unpinned {
		modules = *more
	}
	for _, variable := range u.client.env {
		u.env = append(u.env, u.expand(variable))
	}
	program := filepath.Join(modules, u.expand(u.client.command[0]))
	c := &conversation{user: u, ended: u.start(program, u.client.command[1:]...)}
	if c.nextRequest() == "" {
		u.Fatal("the client ended before it asked the model")
	}
	return c
}

// nextRequest returns "" if the client ends first.
func (c *conversation) nextRequest() action.JSON {
	select {
	case request := <-c.model.requests:
		return request
	case <-c.ended:
	case <-time.After(patience):
		c.Fatal("the client neither asked the model nor ended")
	}
	return ""
}

// call has the model call a tool, and returns the messages that it then receives.
func (c *conversation) call(tool string, arguments action.JSON) action.JSON {
	call := c.client.call(tool, arguments)
	c.calls++
	call.id = fmt.Sprint("call_", c.calls)
	c.model.answers <- call
	return c.client.api.news(c.nextRequest())
}
