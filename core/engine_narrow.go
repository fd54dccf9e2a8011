package core

import (
	"fmt"
	"slices"
	"strings"
)

// narrow applies Options.Exclude and Options.Include.
func (e *Engine) narrow() {
	if !e.options.narrowed() {
		return
	}
	excluded := e.matching(e.options.Exclude, "exclusion")
	for before := 0; len(excluded) > before; {
		before = len(excluded)
		for _, entry := range e.entries {
			needsOne := slices.ContainsFunc(entry.action.Uses, func(id string) bool { return excluded[id] })
			if needsOne || excluded[entry.AliasOf] {
				excluded[entry.ID] = true
			}
		}
	}
	included := e.matching(e.options.Include, "inclusion")
	for _, entry := range e.entries {
		entry.excluded = excluded[entry.ID]
		entry.notIncluded = len(e.options.Include) > 0 && !included[entry.ID] && !included[entry.AliasOf]
	}
	e.entries = slices.DeleteFunc(e.entries, func(entry *Entry) bool { return entry.excluded || entry.notIncluded })
}

// matching returns the IDs that the operator's names stand for, and warns of a name that has none.
func (e *Engine) matching(names []string, what string) map[string]bool {
	ids := map[string]bool{}
	for _, name := range names {
		name, matched := strings.ToLower(strings.TrimSpace(name)), false
		for _, entry := range e.entries {
			if name != entry.ID && name != entry.Tool && name != entry.MetaTool && entry != e.metaEntry(name) {
				continue
			}
			ids[entry.ID], matched = true, true
			// A second name with nothing of its own is the action itself.
			target := e.byName[entry.AliasOf]
			if target != nil && name != entry.MetaTool && len(target.action.Params) == len(entry.action.Params) {
				ids[target.ID] = true
			}
		}
		if !matched {
			e.warnings = append(e.warnings, fmt.Sprintf("the %s %q matches no meta-tool, tool or action", what, name))
		}
	}
	return ids
}
