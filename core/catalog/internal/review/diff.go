// Package review shows the changes of a merge request and puts comments on
// their lines.
package review

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
)

// DiffsRoute lists the changed files of a merge request.
const DiffsRoute = issuable.MergeRequestRoute + "/diffs"

const (
	// filesPerPage is the most that works: some versions answer 500 above it.
	filesPerPage = 30
	// maxFilePages covers the 3,000 files that GitLab can be set to keep.
	maxFilePages = 100
)

// The kinds of diff line, by their first character.
const (
	added     = '+'
	removed   = '-'
	unchanged = ' '
	header    = '@'
)

// line is one line of a diff. Both counters are always set, because a line
// code needs them: an added line has the old number of the line that follows.
type line struct {
	kind     byte
	old, new int
	text     string
	// outside marks a line that the merge request's own diff lacks.
	outside bool
}

func parseDiff(diff string) []line {
	var lines []line
	var oldAt, newAt int
	for text := range strings.Lines(diff) {
		text = strings.TrimSuffix(text, "\n")
		if oldStart, newStart, ok := parseHeader(text); ok {
			oldAt, newAt = oldStart, newStart
			lines = append(lines, line{kind: header, text: text})
			continue
		}
		if len(lines) == 0 {
			continue // file headers, or the note on a binary file
		}
		if text == "" {
			text = " "
		}
		l := line{kind: text[0], old: oldAt, new: newAt, text: text}
		if l.number(false) > 0 {
			newAt++
		}
		if l.number(true) > 0 {
			oldAt++
		}
		lines = append(lines, l)
	}
	return lines
}

func parseHeader(text string) (oldStart, newStart int, ok bool) {
	if !strings.HasPrefix(text, "@@ -") {
		return 0, 0, false
	}
	oldRange, rest, _ := strings.Cut(text[len("@@ -"):], " +")
	newRange, _, _ := strings.Cut(rest, " ")
	start := func(span string) int {
		first, _, _ := strings.Cut(span, ",")
		n, _ := strconv.Atoi(first)
		return n
	}
	return start(oldRange), start(newRange), true
}

// number is the line's number in the old or new file, or 0 if it is not there.
func (l line) number(oldSide bool) int {
	switch {
	case oldSide && (l.kind == removed || l.kind == unchanged):
		return l.old
	case !oldSide && (l.kind == added || l.kind == unchanged):
		return l.new
	}
	return 0
}

// String leads with the number that a comment on the line takes.
func (l line) String() string {
	if l.outside {
		return "~ " + l.text
	}
	if n := l.number(l.kind == removed); n > 0 {
		return fmt.Sprintf("%d %s", n, l.text)
	}
	return l.text
}

// withheld says why a changed file has no lines to show, or "".
func withheld(file action.JSON) string {
	diff := file.Str("diff")
	switch {
	case strings.Contains(diff, "@@ -"):
		return ""
	case file.Bool("too_large"):
		return "too large"
	case file.Bool("collapsed"):
		return "collapsed"
	case strings.Contains(diff, "Binary files "):
		return "binary"
	case file.Has("too_large") || file.Bool("renamed_file"):
		return "" // renamed, empty or only its mode changed
	}
	return "empty or over the limit"
}

// mergeRequest reads the merge request that a call names.
func mergeRequest(ctx context.Context, env action.Env, args action.Args) (action.JSON, error) {
	out, err := env.Call(ctx, issuable.MergeRequestRoute, issuable.Key(args))
	return out.Value, err
}
