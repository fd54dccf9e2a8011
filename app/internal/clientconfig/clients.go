package clientconfig

import (
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/clientconfig/document"
)

type table = document.Table

// Client is one MCP client's way to describe a server.
type Client struct {
	// Name is what a user types, and Where says in words where the entry goes.
	Name, Where string
	aliases     []string

	// file finds the settings. It is nil when only the client knows their place.
	file func(Folders) string
	// toml is set for a file that is not JSON.
	toml bool
	// servers is the key of the table of servers, "mcpServers" unless set.
	servers string

	// stdioType and httpType are the entry's "type", where it has one.
	stdioType, httpType string
	// commandIsList puts the arguments into "command".
	commandIsList bool
	// env and url are those keys of the entry, unless set.
	env, url string
	// token is how a header names the variable GITLAB_TOKEN. A client that
	// cannot gets the placeholder, unless it has a tokenKey that names the variable.
	token, tokenKey string
	// stdioOnly is set when the file cannot describe an HTTP server.
	stdioOnly bool

	// budget is the result size that the client passes on whole, where that is
	// less than the server's default.
	budget string
	// adjust adds what is particular to the client.
	adjust func(root, entry table, server Server)
	// allowList is where the client keeps the tools that run unasked.
	allowList *allowList
	// command, if set, is printed in place of the entry.
	command func(Client, Server) string
}

// allowList is a list of tool names, each after a prefix.
type allowList struct {
	path   []string
	prefix string
	// file is nil when the list is in the same file as the entry.
	file func(Folders) string
}

func clients() []Client {
	inEntry := &allowList{path: []string{"mcpServers", serverName, "autoApprove"}}
	return []Client{{
		Name: "claude-code", Where: "a terminal, as a command",
		file:      Folders.claudeCode,
		stdioType: "stdio", httpType: "http", token: "${GITLAB_TOKEN}",
		allowList: &allowList{
			path: []string{"permissions", "allow"}, prefix: "mcp__gitlab__", file: Folders.claudeCodeSettings,
		},
		command: claudeCommand,
	}, {
		Name: "claude-desktop", Where: "claude_desktop_config.json (Settings > Developer > Edit Config)",
		file:      Folders.claudeDesktop,
		stdioOnly: true,
	}, {
		Name: "cline", Where: "cline_mcp_settings.json (MCP Servers > Configure > Configure MCP Servers)",
		httpType:  "streamableHttp",
		allowList: inEntry,
	}, {
		Name: "codex", aliases: []string{"openai-codex"}, Where: "~/.codex/config.toml",
		file: Folders.codex, toml: true, servers: "mcp_servers",
		tokenKey: "bearer_token_env_var",
		budget:   "9000",
		adjust:   adjustCodex,
	}, {
		Name: "copilot-cli", aliases: []string{"copilot"}, Where: "~/.copilot/mcp-config.json",
		file:      Folders.copilot,
		stdioType: "local", httpType: "http", token: "${GITLAB_TOKEN}",
		budget: "18000",
		adjust: func(_, entry table, _ Server) { setDefault(entry, "tools", []any{"*"}) },
	}, {
		Name: "cursor", Where: "~/.cursor/mcp.json",
		file:      Folders.cursor,
		stdioType: "stdio", token: "${env:GITLAB_TOKEN}",
	}, {
		Name: "gemini", aliases: []string{"gemini-cli"}, Where: "~/.gemini/settings.json",
		file: Folders.gemini,
		url:  "httpUrl", token: "${GITLAB_TOKEN}",
		allowList: &allowList{path: []string{"tools", "allowed"}, prefix: "mcp_gitlab_"},
	}, {
		Name: "jetbrains", aliases: []string{"intellij"},
		Where: "Settings > Tools > AI Assistant > Model Context Protocol (MCP) > Add",
	}, {
		Name: "kiro", Where: "~/.kiro/settings/mcp.json",
		file:      Folders.kiro,
		token:     "${GITLAB_TOKEN}",
		allowList: inEntry,
	}, {
		Name: "opencode", Where: "~/.config/opencode/opencode.json",
		file: Folders.opencode, servers: "mcp",
		stdioType: "local", httpType: "remote", token: "{env:GITLAB_TOKEN}",
		commandIsList: true, env: "environment",
		adjust: adjustOpencode,
	}, {
		Name: "qwen", aliases: []string{"qwen-code"}, Where: "~/.qwen/settings.json",
		file: Folders.qwen,
		url:  "httpUrl", token: "${GITLAB_TOKEN}",
		budget:    "22000",
		allowList: &allowList{path: []string{"permissions", "allow"}, prefix: "mcp__gitlab__"},
	}, {
		Name: "vscode", Where: `the mcp.json that the command "MCP: Open User Configuration" opens`,
		file: Folders.vscode, servers: "servers",
		stdioType: "stdio", httpType: "http", token: "${env:GITLAB_TOKEN}",
	}, {
		Name: "windsurf", Where: "~/.codeium/windsurf/mcp_config.json",
		file: Folders.windsurf,
		url:  "serverUrl", token: "${env:GITLAB_TOKEN}",
	}, {
		Name: "zed", Where: `Zed's settings.json (in ~/.config/zed, or %APPDATA%\Zed on Windows)`,
		file: Folders.zed, servers: "context_servers",
	}}
}

// Names returns the usual name of each client.
func Names() (names []string) {
	for _, c := range clients() {
		names = append(names, c.Name)
	}
	return names
}

// Find takes a client's name in any letter case, with or without its spaces and dashes.
func Find(name string) (Client, bool) {
	plain := strings.NewReplacer("-", "", "_", "", " ", "").Replace
	matches := func(known string) bool { return strings.EqualFold(plain(known), plain(name)) }
	for _, c := range clients() {
		if matches(c.Name) || slices.ContainsFunc(c.aliases, matches) {
			return c, true
		}
	}
	return Client{}, false
}

// adjustCodex has tools approved by their readOnlyHint.
func adjustCodex(_, entry table, server Server) {
	const mode = "default_tools_approval_mode"
	if entry[mode] == "approve" { // It runs every write unasked.
		delete(entry, mode)
	}
	setDefault(entry, mode, "writes")
	if !server.remote() {
		// Codex passes a server few variables, and these lead to the keyring on Linux.
		addToList(entry, "env_vars", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR")
	}
}

// adjustOpencode has writes asked about, as opencode runs every tool unasked.
// The last rule that matches wins, and new keys are written in sorted order.
func adjustOpencode(root, _ table, _ Server) {
	if forAll, ok := root["permission"].(string); ok {
		root["permission"] = table{"*": forAll}
	}
	rules := subtable(root, "permission")
	if _, decided := rules[serverName+"_*"]; decided {
		return
	}
	rules[serverName+"_*"] = "ask"
	for _, tool := range readTools {
		setDefault(rules, serverName+"_"+tool, "allow")
	}
}
