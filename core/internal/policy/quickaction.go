// Package policy holds the rules that judge a call by its arguments.
package policy

import (
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

var (
	// commandLine matches the shape of a quick action. GitLab keeps adding
	// commands, so there is no list. It folds case beyond ASCII, too.
	commandLine  = lazy.Regexp(`(?i)^/\w+([\s\v\x00]|$)`)
	fenceOpening = lazy.Regexp("^(```+)[^`]*$|^(~~~+)")
	// otherBlock starts Markdown inside which a fence may not be one.
	otherBlock = lazy.Regexp("^\\s+(```|~~~)|^\\s*(<|\\$\\$|>>>|;;;|\\+\\+\\+)|^\\s*([-*+>]|\\d+[.)]).*(```|~~~)")
)

var commandFields = []string{"description", "body", "note", "summary", "comment"}

// QuickActions returns the lines of a write's texts that GitLab may run as commands.
func QuickActions(effects []action.Effect, args action.Args) []string {
	if !slices.ContainsFunc(effects, func(e action.Effect) bool { return e.Harm == action.QuickActions }) {
		return nil
	}
	var found []string
	param.Walk("", args, func(name, text string) {
		if slices.Contains(commandFields, name) {
			found = append(found, commands(text)...)
		}
	})
	return found
}

// commands errs towards finding one: a line passes only inside a fence that is
// closed, and that every Markdown parser would see.
func commands(text string) []string {
	var found, fenced []string
	text = strings.ReplaceAll(text, "\r", "") // as GitLab does
	fence, trusted, started := "", !strings.HasPrefix(text, "---"), false
	for line := range strings.SplitSeq(text, "\n") {
		trimmed := strings.Trim(line, " \t") // Markdown knows no other blanks
		// A text may be stripped before it is read, which unindents its first line.
		isCommand := commandLine().MatchString(line) || !started && commandLine().MatchString(strings.TrimSpace(line))
		started = started || strings.TrimSpace(line) != ""
		switch opening := fenceOpening().FindStringSubmatch(line); {
		case fence != "" && strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, fence[:1]) == "":
			trusted = strings.HasPrefix(line, fence)
			fence, fenced = "", nil
		case fence != "" && isCommand:
			fenced = append(fenced, trimmed)
		case fence != "":
		case isCommand:
			found = append(found, trimmed)
		case opening != nil && trusted:
			fence = opening[1] + opening[2]
		case otherBlock().MatchString(line):
			trusted = false
		}
	}
	return append(found, fenced...)
}
