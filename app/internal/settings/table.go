package settings

import "strings"

const (
	prefix   = "GITLAB_MCP_"
	homeFile = ".gitlab-mcp-server.env"
	// loginFolder ignores XDG_CONFIG_HOME, which clients do not pass on to the server.
	loginFolder = ".config/gitlab-mcp-server/logins"
)

// setting is one row of the table. It has a variable, a flag or both.
type setting struct {
	env, flag string
	// fallbacks are other tools' variables, read when env is unset everywhere.
	fallbacks []string
	value     value
	preset    string
	doc       string
}

type section struct {
	title    string
	settings []setting
}

// both has the variable GITLAB_MCP_SOME_NAME and the flag --some-name.
func both(name string, v value, preset, doc string) setting {
	flag := strings.ToLower(strings.ReplaceAll(name, "_", "-"))
	return setting{env: prefix + name, flag: flag, value: v, preset: preset, doc: doc}
}

func flagOnly(name string, v value, preset, doc string) setting {
	return setting{flag: name, value: v, preset: preset, doc: doc}
}

// secret has no flag, which other users could read in the list of processes.
func secret(name string, v value, doc string) setting {
	return setting{env: prefix + name, value: v, doc: doc}
}

var urlFallbacks = []string{"GITLAB_API_URL", "GITLAB_HOST"}

const commandSection = "Terminal commands"

// table lists every setting, bound to the fields of s. The rows are in table_*.go.
func (s *Settings) table() []section {
	return []section{
		{"GitLab", s.gitLabSettings()},
		{"Safety", s.safetySettings()},
		{"Tools and results", s.toolsSettings()},
		{"Local files", s.filesSettings()},
		{"Network", s.networkSettings()},
		{"Server", s.serverSettings()},
		{"HTTP transport", s.httpSettings()},
		{commandSection, s.commandSettings()},
		{loginSection, s.loginSettings()},
	}
}
