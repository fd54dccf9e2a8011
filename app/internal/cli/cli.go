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
	// advice is for someone who has used the command wrongly, or asked for its help.
	advice string
	// flags names those that its help explains, between spaces.
	flags string
	run   func(ctx context.Context, p *wiring.Program, operands []string) error
}

const many = 1 << 30

func commands() []command {
	return []command{{
		name: "login", operands: "[--gitlab-url URL]", run: logIn,
		summary: "Sign in to GitLab, and store the login",
		advice:  "A token is never an argument: paste it at the prompt, or pipe it to --with-token",
		flags:   "gitlab-url read-only with-token client-id device from-glab no-browser no-keyring login-dir",
	}, {
		name: "logout", operands: "[--gitlab-url URL]", run: logOut,
		summary: "Remove a stored login",
		flags:   "gitlab-url login-dir",
	}, {
		name: "find", operands: "WORDS", most: many, run: find,
		summary: "Search the actions (also --tool-search)",
		flags:   "limit json demo",
	}, {
		name: "call", operands: "ACTION [key=value...]", most: many, run: call,
		summary: "Run one action",
		advice:  `"find ACTION" shows its parameters. They may also be a JSON object, or - for one on stdin`,
		flags:   "json confirm safe-mode gitlab-url demo",
	}, {
		name: "permissions", operands: "ACTION|DOMAIN...", most: many, run: permissions,
		summary: "Print what a fine-grained token needs for them",
		flags:   "json read-only no-destructive tier allowed-namespaces",
	}, {
		name: "config", operands: "[CLIENT] [--write]", most: 2, run: config,
		summary: "Print a client's entry for this server, or add it",
		advice:  "Without a client it lists them. The server's flags, such as --read-only, go into the entry",
		flags:   "write confirm server-url gitlab-url demo",
	}, {
		name: "skill", run: skill,
		summary: "Print a SKILL.md that teaches an agent these commands",
	}, {
		name: "doctor", run: doctor,
		summary: "Check the way to GitLab and the token",
		flags:   "gitlab-url env-file",
	}, {
		name: "probe", operands: "[URL]", most: 1, run: probe,
		summary: "Check an HTTP server's /health (also --probe)",
		flags:   "http-addr tls-cert",
	}, {
		name: "version", run: version,
		summary: "Print the version (also --version)",
	}, {
		name: "help", operands: "[COMMAND]", most: many, run: help,
		summary: "Print all settings, or one command's (also --help)",
	}}
}

func (c command) usage() string { return strings.TrimSpace(c.name + " " + c.operands) }

// misuse does not repeat the operands, since one may be a token.
func (c command) misuse() error {
	if c.advice == "" {
		return settings.UsageError("usage: " + c.usage())
	}
	return settings.UsageError("usage: " + c.usage() + ". " + c.advice)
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
			return c.misuse()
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
