// Package document changes values in other programs' settings files, and leaves
// the rest of the text as it is: comments, order, spacing and line endings.
package document

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// Table is a JSON object or a TOML table. A list in it is a []any.
type Table = map[string]any

// Format is the syntax of a file. Its edits are given a text that decode took,
// a path whose parent is a table there, and all the values that are wanted.
type Format interface {
	decode(text string) (Table, error)
	set(text string, path []string, wanted Table) string
	remove(text string, path []string, wanted Table) string
}

const byteOrderMark = "\ufeff"

var errLayout = errors.New("its layout cannot be changed safely")

// Edit returns the text with the changes that change makes to its values. An
// empty text is an empty table. The result is read back, and is an error unless
// it holds exactly the values wanted.
func Edit(format Format, original string, change func(Table) error) (string, error) {
	if !utf8.ValidString(original) || strings.Contains(original, "\x00") {
		return "", errors.New("it is not UTF-8 text")
	}
	text, restore := normalize(original)
	have, err := format.decode(text)
	if err != nil {
		return "", err
	}
	wanted, _ := format.decode(text)
	if err := change(wanted); err != nil {
		return "", err
	}
	if reflect.DeepEqual(have, wanted) {
		return original, nil
	}
	e := editor{format: format, text: text, wanted: wanted}
	e.update(nil, have, wanted)
	if got, err := format.decode(e.text); err != nil || !reflect.DeepEqual(got, wanted) {
		return "", errLayout
	}
	return restore(e.text), nil
}

// normalize gives a text that has no byte order mark and whose lines all end,
// in LF. A text of mixed line endings keeps them.
func normalize(original string) (text string, restore func(string) string) {
	text, marked := strings.CutPrefix(original, byteOrderMark)
	lines := strings.Count(text, "\n")
	crlf := lines > 0 && strings.Count(text, "\r\n") == lines
	if crlf {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text, func(text string) string {
		if crlf {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		if marked {
			text = byteOrderMark + text
		}
		return text
	}
}

type editor struct {
	format Format
	text   string
	wanted Table
}

// update makes the smallest edits that turn one table into the other.
func (e *editor) update(parent []string, have, want Table) {
	for _, key := range keys(want) {
		path := child(parent, key)
		old, exists := have[key]
		oldTable, wasTable := old.(Table)
		newTable, isTable := want[key].(Table)
		switch {
		case exists && reflect.DeepEqual(old, want[key]):
			continue
		case wasTable && isTable:
			e.update(path, oldTable, newTable)
			continue
		case wasTable:
			e.text = e.format.remove(e.text, path, e.wanted)
		}
		e.text = e.format.set(e.text, path, e.wanted)
	}
	for _, key := range keys(have) {
		if _, kept := want[key]; !kept {
			e.text = e.format.remove(e.text, child(parent, key), e.wanted)
		}
	}
}

func keys(table Table) []string { return slices.Sorted(maps.Keys(table)) }

func child(parent []string, key string) []string { return append(slices.Clone(parent), key) }

// lookup returns the value at a path, or nil.
func lookup(root Table, path []string) any {
	var value any = root
	for _, key := range path {
		table, _ := value.(Table)
		value = table[key]
	}
	return value
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// lineEnd is the offset after the line's newline.
func lineEnd(text string, at int) int { return at + strings.IndexByte(text[at:], '\n') + 1 }

// cut removes a part of the text, and its lines if nothing else is on them.
func cut(text string, start, end int) string {
	from, to := lineStart(text, start), lineEnd(text, end)
	if strings.TrimSpace(text[from:start]+text[end:to]) == "" {
		start, end = from, to
	}
	return text[:start] + text[end:]
}
