package joblog

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
)

// excerptLine is the number of bytes of a line that are judged and shown.
const excerptLine = 240

// windDown names the sections that the runner begins after a failure.
var windDown = []string{
	"after_script", "archive_cache_on_failure", "upload_artifacts_on_failure", "cleanup_file_variables",
}

// Digest is what is kept of a failed job's log: the lines that may explain it.
type Digest struct {
	// candidates has the hottest first.
	candidates []entry
	lines      int
}

// NewDigest reads a log to its end. It passes each line through mask before it cuts it.
func NewDigest(ctx context.Context, log io.Reader, mask func(string) string) (*Digest, error) {
	script := newScript()
	total, err := scan(ctx, log, func(l line) { script.add(l.masked(mask)) })
	if err != nil {
		return nil, err
	}
	candidates := script.candidates()
	slices.SortStableFunc(candidates, hottestFirst)
	return &Digest{candidates: candidates, lines: total}, nil
}

// Empty reports whether the log had no line.
func (d *Digest) Empty() bool { return d.lines == 0 }

// Garbled reports whether some of the text was not UTF-8.
func (d *Digest) Garbled() bool {
	return slices.ContainsFunc(d.candidates, func(e entry) bool { return garbled(e.text) })
}

// Excerpt returns the numbered lines that best explain the failure, in at most
// room bytes of JSON: the command that failed, what stands out in its output,
// the end of that output, and the runner's last word. A text is shown once.
func (d *Digest) Excerpt(room int) string {
	var chosen []entry
	seen := map[string]bool{"": true}
	for _, e := range d.candidates {
		text := strings.TrimSpace(e.text)
		if size := cost(e.String()); e.heat >= cold && size <= room && !seen[text] {
			chosen, room, seen[text] = append(chosen, e), room-size, true
		}
	}
	slices.SortFunc(chosen, inLogOrder)
	texts := make([]string, len(chosen))
	for i, e := range chosen {
		texts[i] = e.String()
	}
	return strings.Join(texts, "\n")
}

// script follows a job's commands through its log.
type script struct {
	// last is the newest command, and suspect the newest before it that complained.
	last, suspect *step
	verdict       entry
	over          bool
	greenCommands bool
	squeezed      []byte
}

func newScript() *script {
	first := step{shapes: new(census), openings: new(census)}
	return &script{last: new(first), suspect: new(first)}
}

func (s *script) add(l line) {
	s.over = s.over || slices.Contains(windDown, l.section)
	s.squeezed = squeeze(s.squeezed[:0], l.text)
	switch text := s.squeezed; {
	case startsWith(text, "ERROR: Job failed"):
		s.verdict = entry{number: l.number, text: clip(l.text, 2*excerptLine), heat: essential}
	case s.over:
	case len(text) == 0:
		s.last.endBlock()
	case s.isCommand(l):
		if s.last.complained {
			s.last, s.suspect = s.suspect, s.last
		}
		s.last.restart(entry{number: l.number, text: clip(text, excerptLine), heat: essential})
	default:
		s.last.add(l.number, text, l.colours&red != 0)
	}
}

// isCommand tells the runner's echo of a command, which is green wherever the
// log has colours, from the like in the output of a tool.
func (s *script) isCommand(l line) bool {
	if !startsWith(l.text, "$ ") {
		return false
	}
	s.greenCommands = s.greenCommands || l.colours == green
	return l.colours&green != 0 || !s.greenCommands
}

func (s *script) candidates() []entry {
	candidates := append(s.last.candidates(), s.verdict)
	// A script that ends in "exit $status" failed for what came before, so a
	// command that does not complain shares the room with the last one that did.
	if !s.last.complained {
		for _, earlier := range s.suspect.candidates() {
			earlier.heat *= 0.3
			candidates = append(candidates, earlier)
		}
	}
	return candidates
}

// squeeze appends the start of a line, with its padding and rulings shortened.
func squeeze(to, text []byte) []byte {
	const longestRun = 4
	run, previous := 0, byte(0)
	for _, c := range bytes.TrimRight(text, " \t") {
		if run++; c != previous {
			run, previous = 1, c
		}
		if run > longestRun && strings.IndexByte(" \t=-_.*#~", c) >= 0 {
			continue
		}
		if to = append(to, c); len(to) > excerptLine {
			break
		}
	}
	return to
}

func (e entry) String() string { return fmt.Sprintf("%d: %s", e.number, e.text) }

func hottestFirst(a, b entry) int { return cmp.Compare(b.heat, a.heat) }

func inLogOrder(a, b entry) int { return a.number - b.number }
