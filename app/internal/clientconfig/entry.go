package clientconfig

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrOtherServer says that the entry's name is taken by one for another program,
// instance or address. Merging would send that entry's token to the wrong place.
var ErrOtherServer = errors.New(`it has a server named "gitlab" for another program or address`)

// merge puts the server's entry among a file's values. An entry for the same
// server keeps what its owner has set, so that no token or restriction is lost.
func (c Client) merge(root table, server Server, replace bool) error {
	if server.remote() && c.stdioOnly {
		return fmt.Errorf("%s takes an HTTP server only in its own settings, as a connector", c.Name)
	}
	key := cmp.Or(c.servers, "mcpServers")
	if _, ok := root[key].(table); !ok && root[key] != nil {
		return fmt.Errorf("its %q is not a table of servers", key)
	}
	servers := subtable(root, key)
	if _, ok := servers[serverName].(table); !ok {
		delete(servers, serverName) // No client takes such a value.
	}
	if old, ok := servers[serverName].(table); ok && !c.describes(old, server) {
		if _, args := c.launchOf(old); !replace && !isDemo(args) {
			return ErrOtherServer
		}
		delete(servers, serverName)
	}
	entry := subtable(servers, serverName)
	if server.remote() {
		c.fillRemote(entry, server)
	} else {
		c.fillLocal(entry, server)
	}
	if c.adjust != nil {
		c.adjust(root, entry, server)
	}
	if c.allowList != nil && c.allowList.file == nil {
		c.allowList.allowReads(root)
	}
	return nil
}

// describes reports whether an entry already stands for this server.
func (c Client) describes(entry table, server Server) bool {
	if server.remote() {
		return entry[cmp.Or(c.url, "url")] == server.URL
	}
	command, args := c.launchOf(entry)
	program := command[strings.LastIndexAny(command, `/\`)+1:]
	ours := command == server.Command ||
		strings.HasPrefix(program, "gitlab-mcp-server") || strings.HasPrefix(program, "gitlab-mcp-stdio")
	if !ours || isDemo(args) != isDemo(server.Args) {
		return false
	}
	env, _ := entry[cmp.Or(c.env, "env")].(table)
	instance := instanceOf(env, args)
	return server.GitLabURL == "" || instance == "" || instance == server.GitLabURL
}

// instanceOf returns the GitLab that an entry is tied to, or "".
func instanceOf(env table, args []string) string {
	url, _ := flagValue(args, "gitlab-url")
	for _, name := range []string{urlVariable, "GITLAB_API_URL", "GITLAB_HOST"} {
		text, _ := env[name].(string)
		url = cmp.Or(url, text)
	}
	_, hasToken := flagValue(args, "token-command")
	for name, value := range env {
		hasToken = hasToken || strings.Contains(name, "TOKEN") && value != TokenPlaceholder
	}
	if url == "" && hasToken {
		return "https://gitlab.com"
	}
	return strings.TrimSuffix(strings.TrimRight(url, "/"), "/api/v4")
}

// launchOf returns the command of an entry and its arguments.
func (c Client) launchOf(entry table) (command string, args []string) {
	if !c.commandIsList {
		command, _ = entry["command"].(string)
		return command, texts(entry["args"])
	}
	if words := texts(entry["command"]); len(words) > 0 {
		return words[0], words[1:]
	}
	return "", nil
}

func (c Client) fillLocal(entry table, server Server) {
	_, oldArgs := c.launchOf(entry)
	args := mergeFlags(oldArgs, server.Args)
	if c.commandIsList {
		entry["command"] = list(append([]string{server.Command}, args...))
	} else {
		entry["command"], entry["args"] = server.Command, list(args)
	}
	if c.stdioType != "" {
		setDefault(entry, "type", c.stdioType)
	}

	env := subtable(entry, cmp.Or(c.env, "env"))
	for _, best := range []struct{ flag, variable, value string }{
		{"tool-surface", "GITLAB_MCP_TOOL_SURFACE", "split"},
		{"result-format", "GITLAB_MCP_RESULT_FORMAT", "text"},
		{"max-result-bytes", "GITLAB_MCP_MAX_RESULT_BYTES", c.budget},
	} {
		if _, chosen := flagValue(args, best.flag); !chosen && best.value != "" {
			setDefault(env, best.variable, best.value)
		}
	}
	if server.GitLabURL != "" {
		env[urlVariable] = server.GitLabURL
	}
	if env[tokenVariable] == TokenPlaceholder { // It would hide a stored login.
		delete(env, tokenVariable)
	}
}

func (c Client) fillRemote(entry table, server Server) {
	if len(entry) > 0 {
		return // It has its own way to sign in.
	}
	entry[cmp.Or(c.url, "url")] = server.URL
	if c.httpType != "" {
		entry["type"] = c.httpType
	}
	switch {
	case server.OAuth:
	case c.tokenKey != "":
		entry[c.tokenKey] = tokenVariable
	default:
		entry["headers"] = table{"Authorization": c.authorization()}
	}
}

func (c Client) authorization() string { return "Bearer " + cmp.Or(c.token, TokenPlaceholder) }

// ReadsTokenVariable reports whether the client's entry for an HTTP server takes
// the token from GITLAB_TOKEN. Otherwise it has the placeholder.
func (c Client) ReadsTokenVariable() bool { return c.token != "" || c.tokenKey != "" }

func (a *allowList) allowReads(root table) {
	holder := root
	for _, key := range a.path[:len(a.path)-1] {
		holder = subtable(holder, key)
	}
	for _, tool := range readTools {
		addToList(holder, a.path[len(a.path)-1], a.prefix+tool)
	}
}

// subtable returns the table under a key, and makes one if the key is unset.
// Any other value stays as it is, and what goes into the result is dropped.
func subtable(parent table, key string) table {
	setDefault(parent, key, table{})
	if inner, ok := parent[key].(table); ok {
		return inner
	}
	return table{}
}

func setDefault(t table, key string, value any) {
	if t[key] == nil {
		t[key] = value
	}
}

// addToList adds the items that a list lacks. A value that is no list stays as it is.
func addToList(t table, key string, items ...string) {
	setDefault(t, key, []any{})
	for _, item := range items {
		if have, ok := t[key].([]any); ok && !slices.Contains(texts(have), item) {
			t[key] = append(have, item)
		}
	}
}

func list(texts []string) []any {
	items := make([]any, len(texts))
	for i, text := range texts {
		items[i] = text
	}
	return items
}

func texts(value any) (texts []string) {
	items, _ := value.([]any)
	for _, item := range items {
		texts = append(texts, fmt.Sprint(item))
	}
	return texts
}
