package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// field is one line, block or nested list of the Markdown form.
type field struct {
	name string
	text string
	// items is set for a list of objects.
	items []action.JSON
	// empty is set for null, and for a list or object with nothing in it.
	empty bool
}

func (f field) fitsInCell() bool {
	return f.items == nil && len(f.text) <= longestCell && !hasLineBreak(f.text)
}

// fitsInList reports whether the field can stand between commas.
func (f field) fitsInList() bool { return f.fitsInCell() && !strings.Contains(f.text, ",") }

// flatten appends an object's members with dotted names. A list of scalars, or
// of objects that hold one scalar each, becomes one field.
func flatten(fields []field, prefix string, value action.JSON) []field {
	if value.IsObject() && value != "{}" {
		if prefix != "" {
			prefix += "."
		}
		for name, member := range value.Members() {
			fields = flatten(fields, prefix+name, member)
		}
		return fields
	}
	if !value.IsArray() || value == "[]" {
		empty := value == "null" || value == "[]" || value == "{}"
		return append(fields, field{name: prefix, text: cmp.Or(value.Str(""), string(value)), empty: empty})
	}
	items := value.Items("")
	name, texts := prefix, make([]string, len(items))
	var inner []field
	for i, item := range items {
		inner = flatten(inner[:0], prefix, item)
		if len(inner) != 1 || !inner[0].fitsInList() || i > 0 && inner[0].name != name {
			return append(fields, field{name: prefix, items: items})
		}
		name, texts[i] = inner[0].name, inner[0].text
	}
	return append(fields, field{name: name, text: strings.Join(texts, ", ")})
}

const (
	lineBreaks  = "\n\r\v\f\u0085\u2028\u2029"
	longestCell = 300
	mostColumns = 40
)

func isLineBreak(r rune) bool { return (r < ' ' || r > '~') && strings.ContainsRune(lineBreaks, r) }

func hasLineBreak(text string) bool { return !isPlain(text) && strings.ContainsFunc(text, isLineBreak) }

// Markdown writes JSON values so that no text in them can add structure.
type Markdown struct{ strings.Builder }

// Line writes a sentence of our own, which may quote GitLab's text.
func (m *Markdown) Line(text string) {
	m.WriteString(oneLine(text))
	m.WriteByte('\n')
}

// Marked writes a line after a mark such as "## " or "- ". The text starts with
// our own words, and may go on with GitLab's.
func (m *Markdown) Marked(mark, text string) { m.Line(mark + inline(text)) }

// Block writes a text unchanged, in a fence that it cannot close.
func (m *Markdown) Block(language, text string) {
	fence := backticks(text, 3)
	m.WriteString(fence + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence + "\n")
}

// isPlain is a quick test for the usual text, which is printable ASCII.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func oneLine(text string) string {
	if isPlain(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' || isLineBreak(r) {
			return ' '
		}
		return r
	}, text)
}

// Object writes a line for each member, and a fenced block for a longer text.
func (m *Markdown) Object(value action.JSON) { m.fields(flatten(nil, "", value), 0) }

func (m *Markdown) fields(fields []field, depth int) {
	for _, f := range fields {
		label := "- " + inline(oneLine(f.name)) + ":"
		switch {
		case f.items != nil:
			m.WriteString(label + "\n\n")
			m.list(f.items, depth+1)
			m.WriteByte('\n')
		case hasLineBreak(f.text):
			m.WriteString(label + "\n")
			m.Block("", f.text)
		default:
			m.WriteString(label + " " + inline(f.text) + "\n")
		}
	}
}

// list writes a table if every value fits in a cell, and else a section for
// each item, whose heading level shows how deep it is nested.
func (m *Markdown) list(items []action.JSON, depth int) {
	rows := make([][]field, len(items))
	width := 0
	for i, item := range items {
		name := "value"
		if item.IsObject() {
			name = ""
		}
		rows[i] = flatten(make([]field, 0, min(width, mostColumns)), name, item)
		width = len(rows[i])
	}
	columns := columnsOf(rows)
	if columns == nil {
		for _, row := range rows {
			m.WriteString(strings.Repeat("#", min(depth+2, 6)) + " item\n")
			m.fields(row, depth)
		}
		return
	}
	m.Header(columns)
	cells := make([]string, len(columns))
	for _, row := range rows {
		clear(cells)
		for _, f := range row {
			if i := slices.Index(columns, f.name); i >= 0 {
				cells[i] = f.text
			}
		}
		m.Row(cells)
	}
}

// columnsOf returns the columns of a table, or nil if the rows do not fit in
// one. A milestone that is null in one row is a blank under milestone.title,
// and no column of its own.
func columnsOf(rows [][]field) []string {
	var columns []string
	var filled []bool
	for _, row := range rows {
		for _, f := range row {
			i := slices.Index(columns, f.name)
			if i < 0 {
				i, columns, filled = len(columns), append(columns, f.name), append(filled, false)
			}
			if !f.fitsInCell() || len(columns) > mostColumns {
				return nil
			}
			filled[i] = filled[i] || !f.empty
		}
	}
	kept := make([]string, 0, len(columns))
	for i, name := range columns {
		isInside := func(other string) bool { return strings.HasPrefix(other, name+".") }
		if filled[i] || !slices.ContainsFunc(columns, isInside) {
			kept = append(kept, name)
		}
	}
	return kept
}

// Header starts a table.
func (m *Markdown) Header(columns []string) {
	m.Row(columns)
	m.WriteString(strings.Repeat("|-", len(columns)) + "|\n")
}

// Row adds a row to a table.
func (m *Markdown) Row(cells []string) {
	for _, cell := range cells {
		if strings.Contains(cell, "|") || strings.HasSuffix(cell, `\`) {
			cell = strings.ReplaceAll(strings.ReplaceAll(cell, `\`, `\\`), "|", `\|`)
		}
		m.WriteByte('|')
		m.WriteString(inline(oneLine(cell)))
	}
	m.WriteString("|\n")
}

// inline keeps HTML, images and links from being rendered. A link by reference
// needs a definition at the start of a line, where no text of GitLab's stands.
func inline(text string) string {
	if !strings.Contains(text, "<") && !strings.Contains(text, "](") {
		return text
	}
	ticks := backticks(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// backticks returns a run of at least n that text does not hold.
func backticks(text string, n int) string {
	run := 0
	for i := range len(text) {
		if text[i] == '`' {
			run++
		} else {
			run = 0
		}
		n = max(n, run+1)
	}
	return strings.Repeat("`", n)
}
