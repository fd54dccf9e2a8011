package joblog

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	excerptLine = 200
	linesBefore = 3
	linesAfter  = 5
	// Of each grade, the first clues name the cause and the last ones sum up.
	firstClues, lastClues = 4, 3
)

// grade is how surely a line tells why a job failed.
type grade int

const (
	ordinary  grade = iota
	mention         // holds a word such as "failed"
	complaint       // has the form of a program's error message
	verdict         // comes from a compiler or a test runner
)

// cues are the words without which a line is not worth a pattern.
var cues = []string{
	"err", "fail", "fatal", "panic", "exception", "not ok", "not found", "no such", "denied", "cannot", "could not",
	"unable", "undefined", "killed", "timed out", "segmentation", "***", ".go:", "e   ", "\u25cf", "\u2716",
}

var patterns = sync.OnceValue(func() map[grade]*regexp.Regexp {
	return map[grade]*regexp.Regexp{
		verdict: regexp.MustCompile(`^\s*(--- FAIL|FAIL(ED)?:? +\S|not ok \d|E   |panic: |Failure/Error|AssertionError|error\[\w+\]|[\x{25cf}\x{2716}] )` +
			`|^\S+\.go:\d+:\d+: |^\S+[:(]\d+\S*( -)? (fatal )?error\b|^\s+\d+:\d+ +error |^thread .* panicked at |undefined reference to`),
		complaint: regexp.MustCompile(`^\W*((?i:error|fatal)\b|npm (ERR!|error) |[\w.]*(Error|Exception)(:|$)|Caused by:|Killed|Segmentation fault|make\S*: \*\*\*)` +
			`|: (command not found|not found|No such file or directory|Permission denied)`),
		mention: regexp.MustCompile(`(?i)\b(errors?|fail(ed|ure|s)?|fatal|exception|denied|cannot|could not|unable to|timed out|not found)\b`),
	}
})

func gradeOf(text string) grade {
	lower := strings.ToLower(text)
	if slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(lower, cue) }) {
		for g := verdict; g > ordinary; g-- {
			if patterns()[g].MatchString(text) {
				return g
			}
		}
	}
	return ordinary
}

type numbered struct {
	number int
	text   string
}

// clue is a telling line, at lines[at], with its neighbours.
type clue struct {
	lines []numbered
	at    int
}

// step is the output of one command of the script, or of the runner before the first.
type step struct {
	command numbered
	clues   [verdict + 1][]*clue
	recent  []numbered
}

func (s *step) add(l numbered) {
	for _, clues := range s.clues {
		for _, c := range clues {
			if len(c.lines) <= c.at+linesAfter {
				c.lines = append(c.lines, l)
			}
		}
	}
	if g := gradeOf(l.text); g > ordinary {
		if len(s.clues[g]) == firstClues+lastClues {
			s.clues[g] = slices.Delete(s.clues[g], firstClues, firstClues+1)
		}
		s.clues[g] = append(s.clues[g], &clue{lines: append(slices.Clone(s.recent), l), at: len(s.recent)})
	}
	s.recent = append(s.recent[max(0, len(s.recent)+1-linesBefore):], l)
}

func (s *step) best() grade {
	g := verdict
	for g > ordinary && s.clues[g] == nil {
		g--
	}
	return g
}

// windDown names the sections that the runner begins after a failure.
var windDown = []string{"after_script", "archive_cache_on_failure", "upload_artifacts_on_failure", "cleanup_file_variables"}

// Excerpt returns the numbered lines that best explain a failed job, in about
// room bytes: the command that failed, its errors and the runner's last word.
func Excerpt(log io.Reader, room int) (string, error) {
	var (
		last, suspect step
		ending        numbered
		over          bool
	)
	total, err := scan(log, func(l line) {
		over = over || slices.Contains(windDown, l.section)
		switch text := bytes.TrimRight(l.text, " \t"); {
		case bytes.HasPrefix(text, []byte("ERROR: Job failed")):
			ending = numbered{l.number, clip(text, 0, 2*excerptLine)}
		case over || len(text) == 0:
		case bytes.HasPrefix(text, []byte("$ ")):
			if last.best() >= complaint {
				suspect = last
			}
			last = step{command: numbered{l.number, clip(text, 0, excerptLine)}}
		default:
			last.add(numbered{l.number, clip(text, 0, excerptLine)})
		}
	})
	if err != nil {
		return "", brokenOff(err, total)
	}
	ranks := ranking{ending: 100}
	ranks.addStep(&last)
	// A script that ends in "exit $status" failed for what came before.
	if last.best() == ordinary && len(last.recent) < linesBefore {
		ranks.addStep(&suspect)
	}
	return ranks.choose(room), nil
}

// ranking gives each candidate line its claim to the room.
type ranking map[numbered]int

func (r ranking) raise(l numbered, rank int) { r[l] = max(r[l], rank) }

func (r ranking) addStep(s *step) {
	r.raise(s.command, 100)
	for i, l := range s.recent {
		r.raise(l, 50+i)
	}
	best := s.best()
	for g := best; g >= min(best, complaint); g-- {
		for order, c := range s.clues[g] {
			for i, l := range c.lines {
				distance := max(i-c.at, c.at-i)
				r.raise(l, 90-30*int(best-g)-6*distance-4*order)
			}
		}
	}
}

func (r ranking) choose(room int) string {
	byNumber := func(a, b numbered) int { return a.number - b.number }
	candidates := slices.SortedFunc(maps.Keys(r), func(a, b numbered) int { return cmp.Or(r[b]-r[a], byNumber(a, b)) })
	var chosen []numbered
	seen := map[string]bool{"": true}
	for _, l := range candidates {
		if size := cost(fmt.Sprintf("%d: %s", l.number, l.text)); !seen[l.text] && size <= room {
			chosen, room, seen[l.text] = append(chosen, l), room-size, true
		}
	}
	slices.SortFunc(chosen, byNumber)
	texts := make([]string, len(chosen))
	for i, l := range chosen {
		texts[i] = fmt.Sprintf("%d: %s", l.number, l.text)
	}
	return strings.Join(texts, "\n")
}
