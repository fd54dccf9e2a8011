package review

import (
	"encoding/json"
	"strings"
)

// fill takes rows and then diffs from offset on, within room bytes, and returns
// the offset of the rest or 0. It splits a diff only when that comes first.
func (c *changes) fill(rows []fileRow, offset, room int) int {
	room -= size(c) + len(`,"files":[],"diffs":[]`)
	for at := offset; at < len(rows); at++ {
		if room -= size(rows[at]) + 1; room < 0 && at > offset {
			return at
		}
		c.Files = append(c.Files, rows[at])
	}
	at := len(rows)
	for _, row := range rows {
		skipped := min(max(offset-at, 0), len(row.lines))
		at += skipped
		if skipped == len(row.lines) {
			continue
		}
		start := at
		room -= size(fileDiff{Path: row.Path}) + 1
		var diff strings.Builder
		for _, l := range row.lines[skipped:] {
			text := l.String() + "\n"
			if room -= size(text) - len(`""`); room >= 0 {
				diff.WriteString(text)
				at++
				continue
			}
			if at == offset { // one line that is longer than a whole result
				diff.WriteString(shorten(text, -room))
				at++
			}
			if len(c.Diffs) > 0 || diff.Len() == 0 {
				return start
			}
			c.Diffs = []fileDiff{{row.Path, diff.String()}}
			return remaining(rows, at)
		}
		c.Diffs = append(c.Diffs, fileDiff{row.Path, diff.String()})
	}
	return 0
}

// shorten takes excess bytes off a line, but always keeps its start.
func shorten(line string, excess int) string {
	const mark, leastKept = " [line cut]\n", 80
	line = strings.TrimSuffix(line, "\n")
	fits := len(line) - excess - size(mark)
	kept := min(max(fits, leastKept), len(line))
	return strings.ToValidUTF8(line[:kept], "") + mark
}

// size counts bytes as they are sent, which is with HTML escaping.
func size(value any) int {
	text, _ := json.Marshal(value)
	return len(text)
}

// remaining returns offset, or 0 when nothing follows it.
func remaining(rows []fileRow, offset int) int {
	end := len(rows)
	for _, row := range rows {
		end += len(row.lines)
	}
	if offset >= end {
		return 0
	}
	return offset
}
