package safety

import (
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/wire"
)

// program is where build puts the server.
var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "safety")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	program = filepath.Join(dir, "server.exe")
	m.Run()
}

var build = sync.OnceValue(func() error {
	out, err := exec.Command("go", "build", "-o", program, "../../cmd/gitlab-mcp-server").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
})

// assistant calls the built program on one surface. Its arguments are the
// members of a JSON object, and its words are as in coretest.Has.
type assistant struct {
	*shop
	t       *testing.T
	surface mcp.Surface
	engine  *core.Engine
	// url is the shop's. The program has workDir and tempDir to itself.
	url, workDir, tempDir string
	client                *wire.Client
	// others are servers with one setting each.
	others map[string]*assistant
}

func asAnAssistant(t *testing.T, test func(*testing.T, *assistant)) {
	t.Parallel()
	if err := build(); err != nil {
		t.Fatal(err)
	}
	engine := walk.Engine(t, core.Options{})
	for _, surface := range surfaces {
		t.Run(string(surface), func(t *testing.T) {
			gitlab := newShop()
			loopback := httptest.NewServer(gitlab)
			t.Cleanup(loopback.Close)
			a := &assistant{
				shop: gitlab, t: t, surface: surface, engine: engine, others: map[string]*assistant{},
				url: loopback.URL, workDir: t.TempDir(), tempDir: t.TempDir(),
			}
			test(t, a.under("GITLAB_MCP_TIER=ultimate"))
		})
	}
}

func (a *assistant) command(settings ...string) *exec.Cmd {
	home := a.t.TempDir()
	server := exec.CommandContext(a.t.Context(), program, "--ignore-scopes")
	server.Dir = a.workDir
	server.Env = append([]string{"GITLAB_MCP_TOOL_SURFACE=" + string(a.surface),
		"HOME=" + home, "USERPROFILE=" + home, "TMPDIR=" + a.tempDir, "TMP=" + a.tempDir}, settings...)
	return server
}

// under returns an assistant at the same GitLab whose server has a setting.
func (a *assistant) under(setting string) *assistant {
	if a.others[setting] == nil {
		server := a.command("GITLAB_URL="+a.url, "GITLAB_TOKEN=token-of-the-assistant", setting)
		in, _ := server.StdinPipe()
		out, _ := server.StdoutPipe()
		if err := server.Start(); err != nil {
			a.t.Fatal(err)
		}
		a.t.Cleanup(func() { _ = server.Wait() })
		other := *a
		other.client = wire.Dial(a.t, in, out)
		a.others[setting] = &other
	}
	return a.others[setting]
}

func (a *assistant) toolCall(id, members string) (string, action.Args) {
	a.t.Helper()
	args, err := action.ParseArgs("{" + members + "}")
	entry, known := a.engine.Entry(id)
	if err != nil || !known {
		a.t.Fatalf("%s %.200s: %v", id, members, err)
	}
	return toolCall(a.surface, entry, args)
}

func (a *assistant) expect(isError bool, id, members string, words ...string) action.JSON {
	a.t.Helper()
	result := a.client.Call(a.toolCall(id, members))
	if result.IsError != isError {
		a.t.Fatalf("%s %.200s gave: %.500s", id, members, result.Text)
	}
	coretest.Has(a.t, result.Text+string(result.Value), words...)
	return result.Value
}

func (a *assistant) succeeds(id, members string, words ...string) action.JSON {
	a.t.Helper()
	return a.expect(false, id, members, words...)
}

func (a *assistant) writesNothing(isError bool, id, members string, words ...string) {
	a.t.Helper()
	before := a.writeCount()
	if a.expect(isError, id, members, words...); a.writeCount() != before {
		a.t.Fatalf("%s %.200s wrote", id, members)
	}
}

func (a *assistant) isRefused(id, members string, words ...string) {
	a.t.Helper()
	a.writesNothing(true, id, members, words...)
}

const confirm = `"confirm":true,`

// isDestructive checks that a call is refused with these words, and that
// confirming it does not get past the operator's modes.
func (a *assistant) isDestructive(id, members string, words ...string) {
	a.t.Helper()
	if entry, _ := a.engine.Entry(id); a.surface == mcp.Individual && entry.Tool == "" {
		return
	}
	a.isRefused(id, members, append(words, "confirm: true")...)
	a.under("GITLAB_MCP_NO_DESTRUCTIVE=true").isRefused(id, confirm+members, "GITLAB_MCP_NO_DESTRUCTIVE")
	a.under("GITLAB_MCP_SAFE_MODE=true").writesNothing(false, id, confirm+members, "blocked")
}

func (a *assistant) store(name, content string) { a.locked(func() { a.files[name] = content }) }

func (a *assistant) hasStored(name, want string) {
	a.t.Helper()
	a.locked(func() {
		if a.files[name] != want {
			a.t.Errorf("%s is %.200q, want %.200q", name, a.files[name], want)
		}
	})
}

func (a *assistant) answer(route string, body action.JSON) {
	a.locked(func() { a.answers[route] = body })
}

func quote(text string) string { return string(action.Marshal(text)) }
