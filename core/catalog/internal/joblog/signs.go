package joblog

import "bytes"

// signs is a set of things in a line that say whether it tells of a failure.
type signs uint16

const (
	alarm    signs = 1 << iota // a word such as "failed"
	headline                   // such a word first, in capitals or as a label, or a mark such as a cross
	doubt                      // a word such as "expected" or "cannot"
	place                      // a file and a line number
	inRed                      // printed in red
	harmless                   // a mark of success
	caution                    // a warning
	finding                    // a file and a line number that begin a line, as compilers and linters write
)

func (s signs) has(sign signs) bool { return s&sign != 0 }

// read returns the signs in a line, and two hashes that ignore numbers and
// punctuation: its shape, of all its words, and its opening, of the first or 0.
func read(text []byte) (found signs, shape, opening uint32) {
	const fnvBasis, fnvPrime = 2166136261, 16777619
	shape, found = fnvBasis, marks(text)
	for at, words := 0, 0; at < len(text); {
		if !isLetter(text[at]) {
			at++
			continue
		}
		start := at
		for ; at < len(text) && isLetter(text[at]); at++ {
			shape = (shape ^ uint32(text[at])) * fnvPrime
		}
		found |= word{text: text, start: start, end: at, first: words == 0}.signs()
		if words++; words == 1 {
			opening = shape
		}
	}
	return found, shape, opening
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func isDigit(c byte) bool { return c-'0' < 10 }

// The marks with which test runners begin a line.
var (
	crosses = []string{"\u2715", "\u2716", "\u2717", "\u2718", "\u00d7", "\u274c", "\u25cf", "\u2a2f", "not ok ", "E  "}
	ticks   = []string{"\u2713", "\u2714", "\u221a", "\u2705"}
)

func marks(text []byte) signs {
	text = bytes.TrimLeft(text, " \t")
	switch afterNumber := bytes.TrimLeft(text, "0123456789"); {
	case len(afterNumber) < len(text) && startsWith(afterNumber, ") "): // an entry in a list of failures
		return alarm | headline
	case startsWith(text, crosses...), startsWith(text, "! ", "E: "):
		return alarm | headline
	case startsWith(text, ticks...):
		return harmless
	case len(afterNumber) < len(text) && isPosition(afterNumber): // a line and a column under a file's name
		return place | finding
	case startsWith(text, "@@ ", "^"): // a diff, or a pointer into the line above
		return doubt
	}
	return 0
}

// isPosition reports whether text is ":7" and a space, which a time of day is not.
func isPosition(text []byte) bool {
	column, ok := bytes.CutPrefix(text, []byte(":"))
	rest := bytes.TrimLeft(column, "0123456789")
	return ok && len(rest) < len(column) && column[0] != '0' && startsWith(rest, "  ", "\t")
}

func startsWith(text []byte, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if len(text) >= len(prefix) && text[0] == prefix[0] && string(text[:len(prefix)]) == prefix {
			return true
		}
	}
	return false
}

func endsWith(text []byte, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if len(text) >= len(suffix) && string(text[len(text)-len(suffix):]) == suffix {
			return true
		}
	}
	return false
}

// word is a run of letters in a line.
type word struct {
	text       []byte
	start, end int
	first      bool
}

// at returns a byte of the line, or a space beyond its ends.
func (w word) at(i int) byte {
	if i < 0 || i >= len(w.text) {
		return ' '
	}
	return w.text[i]
}

func (w word) signs() signs {
	if next := w.at(w.end); w.at(w.start-1) == '.' && (next == ':' || next == '(') && isDigit(w.at(w.end+1)) {
		if bytes.ContainsAny(bytes.TrimLeft(w.text[:w.start], " \t"), " \t") {
			return place
		}
		return place | finding
	}
	letters := w.text[w.start:w.end]
	if string(letters) == "line" && w.at(w.end) == ' ' && isDigit(w.at(w.end+1)) {
		return place
	}
	meaning := meaningOf(letters)
	switch {
	case meaning == 0 && endsWith(letters, "Error", "Exception", "Failure"):
		if next := w.at(w.end); next == ':' || w.end == len(w.text) {
			return alarm | headline
		}
		return 0
	case meaning == 0 || w.inName():
		return 0
	case meaning == alarm && w.countsNone():
		return 0
	case meaning == alarm && w.standsOut():
		return alarm | headline
	case meaning.has(harmless|caution) && !w.standsOut() && !endsWith(w.text[:w.start], ".. "):
		return 0
	}
	return meaning
}

// inName reports whether the word is a part of a path, an identifier or an option.
func (w word) inName() bool {
	joins := func(c byte) bool { return c == '/' || c == '_' || c == '-' || c == '.' }
	before, after := w.at(w.start-1), w.at(w.end)
	return joins(before) && (before != '.' || w.at(w.start-2) != '.') || joins(after) && isLetter(w.at(w.end+1))
}

// countsNone reports whether the word is in a phrase such as "0 failed" or "errors: 0".
func (w word) countsNone() bool {
	before, after := w.text[:w.start], w.text[w.end:]
	return endsWith(before, " 0 ", "(0 ", "no ", "No ", "without ") || string(before) == "0 " ||
		startsWith(after, ": 0", "=0")
}

func (w word) standsOut() bool {
	inCapitals := w.text[w.end-1] <= 'Z'
	after := w.at(w.end)
	return w.first || inCapitals || after == ':' || after == ']' || after == '['
}

func meaningOf(letters []byte) signs {
	var lower [len("segmentation")]byte
	if len(letters) < len("ok") || len(letters) > len(lower) {
		return 0
	}
	for i, c := range letters {
		lower[i] = c | 0x20
	}
	switch string(lower[:len(letters)]) {
	case "err", "error", "errors", "errored", "fail", "fails", "failed", "failing", "failure", "failures", "fatal",
		"panic", "panicked", "exception", "traceback", "abort", "aborted", "aborting", "crash", "crashed", "killed",
		"segmentation", "segfault", "assertion", "ko", "critical", "severe", "offenses", "violations", "uncaught",
		"unhandled", "deadlock", "terminated":
		return alarm
	case "not", "cannot", "couldn", "unable", "undefined", "unknown", "unresolved", "missing", "invalid", "illegal",
		"denied", "refused", "timeout", "timed", "expected", "unexpected", "actual", "got", "want", "assert",
		"mismatch", "conflict", "unavailable", "unsupported", "problem", "problems", "violation", "such", "caused",
		"exceeded", "exceeds", "forbidden", "unauthorized", "rejected", "incompatible", "incorrect", "wrong", "bad",
		"broken", "malformed", "unrecognized", "undeclared", "unmet", "differ", "differs", "must", "duplicate",
		"doesn", "didn", "isn", "insufficient", "corrupt", "outdated":
		return doubt
	case "ok", "pass", "passed", "xfail", "skip", "skipped", "debug", "success", "successfully":
		return harmless
	case "warn", "warning", "deprecated", "deprecation":
		return caution
	}
	return 0
}
