package app_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func TestConfigPrintsTheEntryAloneOnStdout(t *testing.T) {
	environ := []string{"GITLAB_URL=git.test/api/v4", "GITLAB_TOKEN=" + token}
	self, _ := os.Executable()
	for _, c := range []struct{ client, key, where string }{
		{"Claude Desktop", "mcpServers", "claude_desktop_config.json"},
		{"JetBrains", "mcpServers", "AI Assistant"},
		{"vs-code", "servers", "mcp.json"},
		{"zed", "context_servers", "settings.json"},
	} {
		printed := run(t, environ, "", "config", c.client, "--read-only").
			expect(0, c.where, "login --gitlab-url https://git.test").stdout
		entry := action.JSON(printed).Get(c.key + ".gitlab")
		if entry.Str("command") != self || entry.Str("args.0") != "--read-only" ||
			entry.Str("env.GITLAB_URL") != "https://git.test" {
			t.Errorf("%s: got %s", c.client, printed)
		}
	}
	run(t, environ, "", "config", "claude", "code", "--default-project", "a b").
		expect(0, "claude mcp add --env", "--env GITLAB_URL=https://git.test --scope user", " '--default-project=a b'")
	run(t, environ, "", "config", "emacs").expect(2, "claude-code, claude-desktop")
	run(t, environ, "", "config").expect(2, "claude-code, claude-desktop")
}

func TestConfigAsksForNoLoginWhereNoneIsNeeded(t *testing.T) {
	withFile, withLogin := t.TempDir(), t.TempDir()
	write(t, filepath.Join(withFile, ".gitlab-mcp-server.env"), "GITLAB_TOKEN="+token)
	run(t, []string{"HOME=" + withLogin}, token, "login", "--with-token", "--gitlab-url", newGitLab(t, nil).URL).
		expect(0)
	for _, o := range []outcome{
		run(t, []string{"HOME=" + withFile}, "", "config", "zed"),
		run(t, []string{"HOME=" + withLogin}, "", "config", "zed"),
		run(t, nil, "", "config", "zed", "--demo"),
	} {
		if o.expect(0); strings.Contains(o.stderr, "login") || strings.Contains(o.stdout, "GITLAB_URL") {
			t.Errorf("%s%s", o.stdout, o.stderr)
		}
	}
}

func TestConfigWrite(t *testing.T) {
	home := t.TempDir()
	config := func(args ...string) outcome {
		environ := []string{"HOME=" + home, "CODEX_HOME=" + filepath.Join(home, "moved")}
		return run(t, environ, "", append([]string{"config", "codex", "--write"}, args...)...)
	}
	config("--demo").expect(0, "Created "+filepath.Join(home, "moved", "config.toml"))
	config("--gitlab-url", "git.test").expect(0, "Updated", "config.toml.1.bak", "login")
	config().expect(0, "up to date")
	config("--server-url", "mcp.test/mcp").expect(1, "was not changed", "--confirm")
	config("--server-url", "mcp.test/mcp", "--read-only").expect(2, "--read-only belongs on the HTTP server")
	config("--server-url", "mcp.test/mcp", "--confirm").expect(0, "config.toml.2.bak", "Set GITLAB_TOKEN")
	config("--server-url", "mcp.test/mcp", "--auth-mode", "oauth").expect(0, "sign in")
}

func TestTheSettingsThatFitAClientReachTheServer(t *testing.T) {
	environ := []string{
		"GITLAB_MCP_TOOL_SURFACE=split", "GITLAB_MCP_RESULT_FORMAT=text",
		"GITLAB_MCP_INCLUDE_TOOLS=gitlab_issue", "GITLAB_MCP_EXCLUDE_TOOLS=issue.get",
	}
	calls := execute(3, "issue.list", `{"project_id":"acme/shop"}`) + execute(4, "tag.list", "{}") + getIssue(5)
	served := run(t, environ, hello+listTools+calls, "--demo").
		expect(0, `"name":"gitlab_read_action"`, `no action \"tag.list\"`, `no action \"issue.get\"`).stdout
	if strings.Count(served, `"isError":true`) != 2 || strings.Contains(served, "structuredContent") {
		t.Error(served)
	}
}

func TestTheSkillsExamplesRun(t *testing.T) {
	skill := run(t, nil, "", "skill").expect(0, "--- name: gitlab description:", "`scan`", "`each`").stdout
	words := regexp.MustCompile(`'[^']*'|\S+`)
	ran := 0
	for line := range strings.Lines(skill) {
		example, isExample := strings.CutPrefix(line, "gitlab-mcp-server ")
		if !isExample {
			continue
		}
		args := []string{"--demo"}
		for _, word := range words.FindAllString(example, -1) {
			args = append(args, strings.Trim(word, "'"))
		}
		run(t, nil, "", args...).expect(0)
		ran++
	}
	if ran < 8 {
		t.Errorf("only %d examples ran", ran)
	}
}
