package clientconfig_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/clientconfig"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const program = "/opt/gitlab-mcp-server"

var (
	local  = clientconfig.Server{Command: program, GitLabURL: "https://git.test"}
	remote = clientconfig.Server{URL: "https://mcp.test/mcp"}
)

// home is one user's folder, with these variables.
type home struct {
	*testing.T
	clientconfig.Folders
	variables map[string]string
}

func newHome(t *testing.T) home {
	variables := map[string]string{}
	getenv := func(name string) string { return variables[name] }
	return home{t, clientconfig.Folders{Home: t.TempDir(), OS: "linux", Getenv: getenv}, variables}
}

func (h home) save(name, text string) string {
	path := filepath.Join(h.Home, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		h.Fatal(err)
	}
	return path
}

func (h home) load(path string) string {
	h.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		h.Fatal(err)
	}
	return string(text)
}

func (h home) try(name string, server clientconfig.Server, replace bool) ([]clientconfig.Change, error) {
	client, _ := clientconfig.Find(name)
	return client.Write(h.Folders, server, replace)
}

func (h home) write(name string, server clientconfig.Server) clientconfig.Change {
	h.Helper()
	changes, err := h.try(name, server, false)
	if err != nil {
		h.Fatal(err)
	}
	return changes[0]
}

// expect checks that a text has each part, or lacks one that starts with "!".
func (h home) expect(text string, parts ...string) {
	h.Helper()
	squeezed := strings.Join(strings.Fields(text), " ")
	for _, part := range parts {
		if part, absent := strings.CutPrefix(part, "!"); strings.Contains(squeezed, part) == absent {
			h.Errorf("%q should be there: %t\n%s", part, !absent, text)
		}
	}
}

func TestNoEntryApprovesAWriteOrHoldsAToken(t *testing.T) {
	for _, name := range clientconfig.Names() {
		client, _ := clientconfig.Find(name)
		snippet, err := client.Snippet(local)
		if err != nil {
			t.Fatal(err)
		}
		newHome(t).expect(snippet, program, "https://git.test", "split", "text",
			"!execute_action", "!'approve'", "!trust", "!GITLAB_TOKEN")
	}
}

func TestEachClientsFileIsCreatedOnceAndThenLeftAlone(t *testing.T) {
	for name, file := range map[string]string{
		"claude-code":    ".claude.json",
		"Claude Desktop": ".config/Claude/claude_desktop_config.json",
		"codex":          ".codex/config.toml",
		"copilot":        ".copilot/mcp-config.json",
		"cursor":         ".cursor/mcp.json",
		"gemini-cli":     ".gemini/settings.json",
		"kiro":           ".kiro/settings/mcp.json",
		"opencode":       ".config/opencode/opencode.json",
		"qwen":           ".qwen/settings.json",
		"VS Code":        ".config/Code/User/mcp.json",
		"windsurf":       ".codeium/windsurf/mcp_config.json",
		"zed":            ".config/zed/settings.json",
	} {
		h := newHome(t)
		first, second := h.write(name, local), h.write(name, local)
		if first != (clientconfig.Change{Path: filepath.Join(h.Home, file)}) || !second.Unchanged ||
			second.Backup != "" {
			t.Errorf("%s: %+v and then %+v", name, first, second)
		}
	}
}

func TestTheFileIsFoundWhereTheClientLooks(t *testing.T) {
	h := newHome(t)
	h.OS = "darwin"
	h.variables["CODEX_HOME"] = filepath.Join(h.Home, "moved")
	h.save(".config/opencode/opencode.jsonc", "{}")
	for name, file := range map[string]string{
		"codex":    "moved/config.toml",
		"opencode": ".config/opencode/opencode.jsonc",
		"vscode":   "Library/Application Support/Code/User/mcp.json",
	} {
		if got := h.write(name, local).Path; got != filepath.Join(h.Home, file) {
			t.Errorf("%s: %s", name, got)
		}
	}
	if _, err := h.try("jetbrains", local, false); err == nil || !strings.Contains(err.Error(), "paste") {
		t.Error(err)
	}
}

func TestAnEarlierEntryKeepsItsTokenAndRestrictions(t *testing.T) {
	h := newHome(t)
	const before = `# Mine.
model = "m"

[mcp_servers.gitlab]
command = "/old/gitlab-mcp-server" # built by hand
args = ["--read-only", "--default-project", "a/b"]
default_tools_approval_mode = "approve"

[mcp_servers.gitlab.env]
GITLAB_TOKEN = "secret"
GITLAB_URL = "https://git.test/"
GITLAB_MCP_RESULT_FORMAT = "both"

[mcp_servers.other]
command = "other"
`
	path := h.save(".codex/config.toml", before)
	first := h.write("codex", clientconfig.Server{Command: program, Args: []string{"--default-project=c/d"}})
	h.expect(h.load(path), `# Mine. model = "m"`, "'"+program+"' # built by hand",
		"args = ['--read-only', '--default-project=c/d']", "default_tools_approval_mode = 'writes'",
		`GITLAB_TOKEN = "secret" GITLAB_URL = "https://git.test/" GITLAB_MCP_RESULT_FORMAT = "both"`,
		"GITLAB_MCP_TOOL_SURFACE = 'split'", `[mcp_servers.other] command = "other"`)

	second := h.write("codex", local)
	if h.load(first.Backup) != before || second.Backup == first.Backup {
		t.Errorf("the backups are %s and %s", first.Backup, second.Backup)
	}
	for file, want := range map[string]os.FileMode{path: 0o644, first.Backup: 0o600} {
		if info, err := os.Stat(file); err != nil || runtime.GOOS != "windows" && info.Mode() != want {
			t.Errorf("%s: %v, %v", file, info, err)
		}
	}
}

func TestATokenIsNeverPointedAtAnotherInstance(t *testing.T) {
	for _, entry := range []string{
		`{"command": "` + program + `", "env": {"GITLAB_TOKEN": "secret"}}`,
		`{"command": "` + program + `", "env": {"GITLAB_TOKEN": "secret", "GITLAB_URL": "https://other.test"}}`,
		`{"command": "` + program + `", "args": ["--gitlab-url", "other.test", "--token-command=secret"]}`,
		`{"command": "npx", "args": ["another-server"], "env": {"GITLAB_PERSONAL_ACCESS_TOKEN": "secret"}}`,
		`{"url": "https://other.test", "headers": {"Authorization": "Bearer secret"}}`,
	} {
		for _, server := range []clientconfig.Server{local, remote} {
			h := newHome(t)
			before := `{"mcpServers": {"gitlab": ` + entry + `}}`
			path := h.save(".cursor/mcp.json", before)
			if _, err := h.try("cursor", server, false); !errors.Is(err, clientconfig.ErrOtherServer) {
				t.Errorf("%s: %v", entry, err)
			}
			changes, err := h.try("cursor", server, true)
			if err != nil || h.load(changes[0].Backup) != before {
				t.Fatalf("%s: %v", entry, err)
			}
			h.expect(h.load(path), "!secret", "!other")
		}
	}
}

func TestTheDemoAndAPlaceholderGiveWay(t *testing.T) {
	for _, entry := range []string{`"args": ["--demo"]`, `"env": {"GITLAB_TOKEN": "YOUR_GITLAB_TOKEN"}`} {
		h := newHome(t)
		h.save(".cursor/mcp.json", `{"mcpServers": {"gitlab": {"command": "`+program+`", `+entry+`}}}`)
		h.expect(h.load(h.write("cursor", local).Path), "https://git.test", "!demo", "!TOKEN")
	}
}

func TestApprovalsJoinTheUsersOwn(t *testing.T) {
	h := newHome(t)
	settings := h.save(".claude/settings.json", `{"permissions": {"allow": ["Bash(ls)"]}}`)
	h.write("claude-code", local)
	h.expect(h.load(settings), `"Bash(ls)", "mcp__gitlab__gitlab_find_action", "mcp__gitlab__gitlab_read_action" ]`)

	h.save(".config/opencode/opencode.json", `{"permission": "allow"}`)
	h.expect(h.load(h.write("opencode", local).Path),
		`"*": "allow", "gitlab_*": "ask", "gitlab_gitlab_find_action": "allow", "gitlab_gitlab_read_action": "allow"`)
	h.save(".config/opencode/opencode.json", `{"permission": {"gitlab_*": "deny"}}`)
	h.expect(h.load(h.write("opencode", local).Path), `"deny"`, `!"allow"`)
}

func TestNothingIsWrittenUnlessEveryFileCanBe(t *testing.T) {
	h := newHome(t)
	h.save(".claude/settings.json", `{"permissions": `)
	_, err := h.try("claude-code", local, true)
	if left, _ := os.ReadDir(h.Home); err == nil || !strings.Contains(err.Error(), "settings.json") || len(left) != 1 {
		t.Errorf("%v, and the home has %v", err, left)
	}
}

func TestAReadOnlyFileIsLeftAlone(t *testing.T) {
	h := newHome(t)
	path := h.save(".claude/settings.json", "{}")
	if err := os.Chmod(path, 0o444); err != nil {
		t.Fatal(err)
	}
	_, err := h.try("claude-code", local, true)
	if err == nil || !strings.Contains(err.Error(), "read-only") || h.load(path) != "{}" {
		t.Errorf("%v, and the file has %s", err, h.load(path))
	}
	if left, _ := os.ReadDir(h.Home); len(left) != 1 {
		t.Errorf("the home has %v", left)
	}
}

func TestALinkedFileStaysLinked(t *testing.T) {
	h := newHome(t)
	target, link := h.save("dotfiles/claude.json", "{}"), filepath.Join(h.Home, ".claude.json")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	h.write("claude-code", local)
	h.expect(h.load(target), program)
}

func TestEntriesForAnHTTPServer(t *testing.T) {
	for name, want := range map[string]string{
		"claude-code": "http gitlab https://mcp.test/mcp --header",
		"codex":       "bearer_token_env_var = 'GITLAB_TOKEN'",
		"gemini":      `"Bearer ${GITLAB_TOKEN}" }, "httpUrl": "https://mcp.test/mcp"`,
		"opencode":    `"Bearer {env:GITLAB_TOKEN}" }, "type": "remote"`,
		"zed":         `"Bearer YOUR_GITLAB_TOKEN"`,
	} {
		client, _ := clientconfig.Find(name)
		withToken, _ := client.Snippet(remote)
		newHome(t).expect(withToken, want, "!command")
		withOAuth, _ := client.Snippet(clientconfig.Server{URL: remote.URL, OAuth: true})
		newHome(t).expect(withOAuth, remote.URL, "!TOKEN")
	}
	if _, err := newHome(t).try("claude-desktop", remote, false); err == nil {
		t.Error("claude-desktop was given a URL")
	}
}

func TestAFlagTakesThePlaceOfTheBestSetting(t *testing.T) {
	client, _ := clientconfig.Find("cursor")
	snippet, _ := client.Snippet(clientconfig.Server{Command: program, Args: []string{"--tool-surface=meta"}})
	if env := action.JSON(snippet).Get("mcpServers.gitlab.env"); env.Has("GITLAB_MCP_TOOL_SURFACE") || env == "" {
		t.Error(snippet)
	}
}
