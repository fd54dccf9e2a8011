package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

func help(_ context.Context, p *wiring.Program, operands []string) error {
	text := programHelp()
	for _, c := range commands() {
		if len(operands) > 0 && operands[0] == c.name {
			text = c.help()
		}
	}
	_, err := fmt.Fprint(p.Stdout, text)
	return err
}

func programHelp() string {
	text := "Usage: " + wiring.Name + " [flags] [command]\n\n" +
		"Without a command, it serves GitLab to an MCP client.\n\nCommands:\n"
	for _, c := range commands() {
		text += fmt.Sprintf("  %-30s%s\n", c.usage(), c.summary)
	}
	text += "\nTo try it without GitLab:\n  " + wiring.Name + " call --demo project.list\n"
	return text + settings.Help()
}

func (c command) help() string {
	text := "Usage: " + wiring.Name + " " + c.usage() + "\n\n" + c.summary + ".\n"
	if c.advice != "" {
		text += c.advice + ".\n"
	}
	if c.flags != "" {
		text += "\nFlags:\n" + settings.FlagHelp(strings.Fields(c.flags))
	}
	return text + "\n\"" + wiring.Name + " help\" lists all commands and settings.\n"
}
