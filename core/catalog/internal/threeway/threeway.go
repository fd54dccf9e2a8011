// Package threeway compares and merges texts by lines, as Git does.
package threeway

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Unified returns the hunks that turn one text into another, without file headers.
func Unified(before, after string) string {
	const header = "diff a b\n--- a\n+++ b\n"
	return strings.TrimPrefix(string(diff.Diff("a", []byte(before), "b", []byte(after))), header)
}

// edit replaces the lines of a text from start up to end, counted from 0, with
// as many more or fewer as growth says.
type edit struct{ start, end, growth int }

func edits(before, after string) []edit {
	var found []edit
	at, inEdit := 0, false
	for line := range strings.Lines(Unified(before, after)) {
		switch line[0] {
		case '@':
			_, _ = fmt.Sscanf(line, "@@ -%d", &at)
			at, inEdit = max(at-1, 0), false
		case ' ':
			at, inEdit = at+1, false
		case '-', '+':
			if !inEdit {
				found, inEdit = append(found, edit{start: at, end: at}), true
			}
			current := &found[len(found)-1]
			if line[0] == '+' {
				current.growth++
			} else {
				at++
				current.end, current.growth = at, current.growth-1
			}
		}
	}
	return found
}

// Origins returns, for each line of after, its number in before, or 0 if it is new.
func Origins(before, after string) []int {
	var origins []int
	at := 0
	keepUpTo := func(end int) {
		for ; at < end; at++ {
			origins = append(origins, at+1)
		}
	}
	for _, e := range edits(before, after) {
		keepUpTo(e.start)
		origins = append(origins, make([]int, e.end-e.start+e.growth)...)
		at = e.end
	}
	keepUpTo(len(lines(before)))
	return origins
}

func lines(text string) []string { return slices.Collect(strings.Lines(text)) }

// Clash is a place that two sides changed differently.
type Clash struct {
	// OurLine and TheirLine are where it starts on each side, counted from 1.
	OurLine, TheirLine int
	Base, Ours, Theirs string
}

// side walks through one changed version of the base.
type side struct {
	lines []string
	// pending are the edits that lie ahead, and growth sums up those behind.
	pending []edit
	growth  int
}

// take passes the next edit if it starts by the base line end, and returns how far the two reach.
func (s *side) take(end int) (int, bool) {
	if len(s.pending) == 0 || s.pending[0].start > end {
		return end, false
	}
	next := s.pending[0]
	s.pending, s.growth = s.pending[1:], s.growth+next.growth
	return max(end, next.end), true
}

// Merge joins what two sides did to base. Changes that overlap or touch clash
// unless they agree, and there the merged text has ours.
func Merge(base, ours, theirs string) (string, []Clash) {
	common := lines(base)
	our := side{lines: lines(ours), pending: edits(base, ours)}
	their := side{lines: lines(theirs), pending: edits(base, theirs)}
	var merged strings.Builder
	var clashes []Clash
	done := 0
	for len(our.pending)+len(their.pending) > 0 {
		start := len(common)
		for _, pending := range [][]edit{our.pending, their.pending} {
			if len(pending) > 0 {
				start = min(start, pending[0].start)
			}
		}
		ourStart, theirStart, end := start+our.growth, start+their.growth, start
		for grew := true; grew; {
			if end, grew = our.take(end); !grew {
				end, grew = their.take(end)
			}
		}
		place := Clash{
			OurLine: ourStart + 1, TheirLine: theirStart + 1,
			Base:   strings.Join(common[start:end], ""),
			Ours:   strings.Join(our.lines[ourStart:end+our.growth], ""),
			Theirs: strings.Join(their.lines[theirStart:end+their.growth], ""),
		}
		merged.WriteString(strings.Join(common[done:start], ""))
		done = end
		if place.Ours == place.Base {
			merged.WriteString(place.Theirs)
			continue
		}
		merged.WriteString(place.Ours)
		if place.Theirs != place.Base && place.Theirs != place.Ours {
			clashes = append(clashes, place)
		}
	}
	merged.WriteString(strings.Join(common[done:], ""))
	return merged.String(), clashes
}
