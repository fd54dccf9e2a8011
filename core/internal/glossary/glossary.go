// Package glossary explains each parameter once, by name. The sentences, and
// their format, are in glossary.txt.
package glossary

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed glossary.txt
var source string

// selfEvident stands for the text of a parameter whose name and type say it all.
const selfEvident = "-"

type term struct {
	name, text string
	// actions are patterns of IDs. Without any, the term holds everywhere.
	actions []string
}

func (t term) holdsFor(actionID string) bool {
	if len(t.actions) == 0 {
		return true
	}
	return slices.ContainsFunc(t.actions, func(pattern string) bool { return matches(pattern, actionID) })
}

func matches(pattern, name string) bool {
	// Most patterns fail on their ends, which are far cheaper to compare.
	start, _, _ := strings.Cut(pattern, "*")
	end := pattern[strings.LastIndexByte(pattern, '*')+1:]
	if !strings.HasPrefix(name, start) || !strings.HasSuffix(name, end) {
		return false
	}
	ok, _ := path.Match(pattern, name)
	return ok
}

// index has the terms by name, and those whose name is a pattern under "*".
var index = sync.OnceValue(func() map[string][]term {
	terms := map[string][]term{}
	var actions []string
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			actions = strings.Fields(strings.Trim(line, "[]"))
		} else if names, text, ok := strings.Cut(line, ": "); ok && line[0] != '#' {
			for name := range strings.FieldsSeq(names) {
				key := name
				if strings.Contains(name, "*") {
					key = "*"
				}
				terms[key] = append(terms[key], term{name, text, actions})
			}
		}
	}
	return terms
})

// Explain returns the text for a parameter of an action, or "". A nested
// parameter has a dotted name.
func Explain(actionID, name string) string {
	if text := lookUp(actionID, name); text != selfEvident {
		return text
	}
	return ""
}

// lookUp tries the whole name and then its shorter and shorter ends: first
// among the terms that spell a name out, then among the patterns.
func lookUp(actionID, name string) string {
	ends := endsOf(name)
	for _, end := range ends {
		if text, ok := lastMatch(index()[end], actionID, end); ok {
			return text
		}
	}
	for _, end := range ends {
		if text, ok := lastMatch(index()["*"], actionID, end); ok {
			return text
		}
	}
	return ""
}

// endsOf returns a.b.c, b.c and c for a.b.c.
func endsOf(name string) []string {
	ends := []string{name}
	for i := range len(name) {
		if name[i] == '.' {
			ends = append(ends, name[i+1:])
		}
	}
	return ends
}

// lastMatch lets a later line of the glossary override an earlier one.
func lastMatch(terms []term, actionID, name string) (text string, ok bool) {
	for _, t := range slices.Backward(terms) {
		if matches(t.name, name) && t.holdsFor(actionID) {
			return t.text, true
		}
	}
	return "", false
}
