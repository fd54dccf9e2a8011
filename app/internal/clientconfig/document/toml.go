package document

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML is edited statement by statement, where go-toml's parser says that each
// lies. Its encoder would drop the comments.
var TOML Format = tomlFormat{}

type tomlFormat struct{}

func (tomlFormat) decode(text string) (Table, error) {
	root := Table{}
	err := toml.Unmarshal([]byte(text), &root)
	if err == nil {
		return root, nil
	}
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := located.Position()
		cause = fmt.Sprintf("line %d: %s", line, cause)
	}
	return nil, fmt.Errorf("it is not valid TOML: %s", cause)
}

// statement is a [header], or a key with its value.
type statement struct {
	// section is the path of the header that it is or stands under, and path its own.
	section, path      []string
	start, keyEnd, end int
}

func (s statement) isHeader() bool { return len(s.path) == len(s.section) }

func statements(text string) (all []statement) {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var section []string
	for parser.NextExpression() {
		node := parser.Expression()
		var s statement
		var key []string
		for parts := node.Key(); parts.Next(); {
			part := parts.Node()
			key = append(key, string(part.Data))
			s.keyEnd = int(part.Raw.Offset + part.Raw.Length)
		}
		if node.Kind == unstable.KeyValue {
			s.path = slices.Concat(section, key)
			s.start, s.end = int(node.Raw.Offset), int(node.Raw.Offset+node.Raw.Length)
		} else {
			section, s.path = key, key
			s.start = lineStart(text, s.keyEnd)
			s.end = len(text) - len(strings.TrimLeft(text[s.keyEnd:], " \t]"))
		}
		s.section = section
		all = append(all, s)
	}
	return all
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

// rewrite gives a statement the value that is wanted for it, on one line.
func (s statement) rewrite(text string, wanted Table) string {
	return text[:s.keyEnd] + " = " + encodeTOML(lookup(wanted, s.path)) + text[s.end:]
}

func (tomlFormat) set(text string, path []string, wanted Table) string {
	parent, value := path[:len(path)-1], lookup(wanted, path)
	// sibling is the last statement after which the parent can take another key,
	// and relative the last in a section that is the parent's or lies below it.
	var sibling, relative *statement
	for _, s := range statements(text) {
		switch {
		case !s.isHeader() && hasPrefix(path, s.path):
			return s.rewrite(text, wanted)
		case hasPrefix(s.path, parent) && hasPrefix(parent, s.section):
			sibling = &s
		}
		if hasPrefix(s.section, parent) {
			relative = &s
		}
	}
	table, isTable := value.(Table)
	switch {
	case isTable:
		return insertSections(text, relative, sections(path, table))
	case sibling != nil:
		at := lineEnd(text, sibling.end)
		return text[:at] + keyValue(path[len(sibling.section):], value) + text[at:]
	case len(parent) == 0:
		return keyValue(path, value) + text
	}
	return insertSections(text, relative, sections(parent, Table{path[len(parent)]: value}))
}

func (f tomlFormat) remove(text string, path []string, wanted Table) string {
	for _, s := range slices.Backward(statements(text)) {
		switch {
		case hasPrefix(s.path, path):
			text = cut(text, s.start, s.end)
		case !s.isHeader() && hasPrefix(path, s.path):
			return s.rewrite(text, wanted)
		}
	}
	// A table without a header is gone with its last key.
	parent := path[:len(path)-1]
	declared := slices.ContainsFunc(statements(text), func(s statement) bool { return hasPrefix(s.path, parent) })
	if len(parent) > 0 && !declared && len(lookup(wanted, parent).(Table)) == 0 {
		return f.set(text, parent, wanted)
	}
	return text
}

// insertSections puts them after a statement, or at the end without one.
func insertSections(text string, after *statement, sections string) string {
	if text == "" {
		return strings.TrimPrefix(sections, "\n")
	}
	at := len(text)
	if after != nil {
		at = lineEnd(text, after.end)
	}
	return text[:at] + sections + text[at:]
}

// sections writes a table and those in it, each after an empty line. One that
// holds only tables needs no header.
func sections(path []string, table Table) string {
	var own, inner string
	for _, key := range keys(table) {
		if nested, ok := table[key].(Table); ok {
			inner += sections(child(path, key), nested)
		} else {
			own += keyValue([]string{key}, table[key])
		}
	}
	if own == "" && inner != "" {
		return inner
	}
	return "\n[" + strings.Join(path, ".") + "]\n" + own + inner
}

// keyValue writes a statement. The keys that we add need no quotes.
func keyValue(key []string, value any) string {
	return strings.Join(key, ".") + " = " + encodeTOML(value) + "\n"
}

func encodeTOML(value any) string {
	var text strings.Builder
	_ = toml.NewEncoder(&text).SetTablesInline(true).Encode(Table{"v": value}) // Edit reads the result back.
	return strings.TrimSpace(strings.TrimPrefix(text.String(), "v ="))
}
