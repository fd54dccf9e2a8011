// Package cli holds the terminal commands.
package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

type command struct {
	name string
	// operands shows what follows the name, which is optional if it starts with "[".
	operands string
	// most is how many operands it takes at most.
	most    int
	summary string
	run     func(ctx context.Context, p *wiring.Program, operands []string) error
}

const many = 1 << 30

func commands() []command {
	return []command{
		{"login", "[--gitlab-url URL]", 0, "Sign in to GitLab, and store the login", logIn},
		{"logout", "[--gitlab-url URL]", 0, "Remove a stored login", logOut},
		{"find", "WORDS", many, "Search the actions (also --tool-search)", find},
		{"call", "ACTION [key=value...]", many, "Run one action", call},
		{"permissions", "ACTION|DOMAIN...", many, "Print what a fine-grained token needs for them", permissions},
		{"config", "[CLIENT] [--write]", 2, "Print a client's entry for this server, or add it", config},
		{"skill", "", 0, "Print a SKILL.md that teaches an agent these commands", skill},
		{"doctor", "", 0, "Check the way to GitLab and the token", doctor},
		{"probe", "[URL]", 1, "Check an HTTP server's /health (also --probe)", probe},
		{"version", "", 0, "Print the version (also --version)", version},
		{"help", "", many, "Print this text (also --help)", help},
	}
}

// Run runs the command that the first of the settings' Words names.
func Run(ctx context.Context, p *wiring.Program) error {
	name, operands := p.Settings.Words[0], p.Settings.Words[1:]
	var names []string
	for _, c := range commands() {
		if names = append(names, c.name); c.name != name {
			continue
		}
		if len(operands) > c.most || len(operands) == 0 && c.operands != "" && c.operands[0] != '[' {
			return settings.UsageError(strings.TrimSpace("usage: " + c.name + " " + c.operands))
		}
		return c.run(ctx, p, operands)
	}
	if name == "true" || name == "false" {
		return settings.UsageError("a switch takes its value after an equals sign, as in --stateless=" + name)
	}
	return settings.UsageError("unknown command. The commands are " + strings.Join(names, ", "))
}

func version(_ context.Context, p *wiring.Program, _ []string) error {
	_, err := fmt.Fprintf(p.Stdout, "%s %s (commit %s)\n", wiring.Name, p.Build.Version, p.Build.Commit)
	return err
}

func help(_ context.Context, p *wiring.Program, _ []string) error {
	text := "Usage: " + wiring.Name + " [flags] [command]\n\n" +
		"Without a command, it serves GitLab to an MCP client.\n\nCommands:\n"
	for _, c := range commands() {
		text += fmt.Sprintf("  %-30s%s\n", c.name+" "+c.operands, c.summary)
	}
	text += "\nTo try it without GitLab:\n  " + wiring.Name + " call --demo project.list\n"
	_, err := fmt.Fprint(p.Stdout, text, settings.Help())
	return err
}
