package clientconfig

import (
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/clientconfig/document"
)

// Snippet returns what a person adds to the client by hand, ending in a newline.
func (c Client) Snippet(server Server) (string, error) {
	if c.command != nil {
		return c.command(c, server) + "\n", nil
	}
	return document.Edit(c.format(), "", func(root table) error { return c.merge(root, server, false) })
}

func (c Client) format() document.Format {
	if c.toml {
		return document.TOML
	}
	return document.JSON
}

// claudeCommand puts another option between --env and the name, and --header
// last, because both take every word that follows.
func claudeCommand(c Client, server Server) string {
	words := []string{"claude", "mcp", "add"}
	if server.remote() {
		words = append(words, "--scope", "user", "--transport", "http", serverName, server.URL)
		if !server.OAuth {
			words = append(words, "--header", "Authorization: "+c.authorization())
		}
	} else {
		entry := table{}
		c.fillLocal(entry, server)
		env := subtable(entry, "env")
		for _, name := range slices.Sorted(maps.Keys(env)) {
			words = append(words, "--env", name+"="+env[name].(string))
		}
		words = append(words, "--scope", "user", "--transport", "stdio", serverName, "--", server.Command)
		words = append(words, server.Args...)
	}
	for i, word := range words {
		words[i] = shellQuote(word)
	}
	return strings.Join(words, " ")
}

func shellQuote(word string) string {
	const harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:="
	switch {
	case word != "" && strings.Trim(word, harmless) == "":
		return word
	case runtime.GOOS == "windows":
		return `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
