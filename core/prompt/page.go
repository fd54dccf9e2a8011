package prompt

import (
	"cmp"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/view"
)

// mostRows bounds a table of what GitLab does not page, such as a comparison.
const mostRows = 300

// page writes Markdown. Whatever it is given stays within its line, cell or fence.
type page struct {
	markdown view.Markdown
	hasChart bool
}

func (p *page) paragraph(mark, text string) {
	p.markdown.WriteByte('\n')
	p.markdown.Marked(mark, text)
}

func (p *page) heading(format string, args ...any) { p.paragraph("## ", fmt.Sprintf(format, args...)) }

func (p *page) text(format string, args ...any) { p.paragraph("", fmt.Sprintf(format, args...)) }

func (p *page) quote(text string) { p.paragraph("> ", text) }

func (p *page) fence(language, text string) {
	p.markdown.WriteByte('\n')
	p.markdown.Block(language, text)
}

type fact struct{ name, value string }

// facts lists those that have a value.
func (p *page) facts(facts []fact) {
	p.markdown.WriteByte('\n')
	for _, f := range facts {
		if f.value != "" {
			p.markdown.Marked("- ", f.name+": "+f.value)
		}
	}
}

// row is the cells of one line of a table.
type row = []string

// grid writes a table, with a dash in each empty cell.
func (p *page) grid(header row, rows []row) {
	if len(rows) == 0 {
		p.text("None.")
		return
	}
	p.markdown.WriteByte('\n')
	p.markdown.Header(header)
	for i, cells := range rows {
		if i == mostRows {
			p.text("%d more rows are left out. The figures count them.", len(rows)-mostRows)
			break
		}
		p.markdown.Row(mapped(cells, func(cell string) string { return cmp.Or(cell, "-") }))
	}
}
