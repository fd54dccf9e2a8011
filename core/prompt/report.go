package prompt

import (
	"fmt"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/view"
)

// mostGaps bounds the gaps that a report names.
const mostGaps = 12

// report is one prompt in the making.
type report struct {
	reader
	calendar
	page
	args action.Args
	// notices say where the data comes from.
	notices []string
	// caveats are gaps beyond those that the reader knows of.
	caveats []string
}

// filter is the arguments of a read.
type filter = action.Args

// get queues a read in the prompt's project or group.
func (r *report) get(what, actionID string, args filter) *reading {
	return r.read(what, actionID, r.args.Only("project_id", "group_id").With(args))
}

// list is get for the first page of a list.
func (r *report) list(what, actionID string, args filter) *reading {
	return r.get(what, actionID, filter{"per_page": pageSize}.With(args))
}

// periodStart is the beginning of the period that the argument days gives.
func (r *report) periodStart() time.Time { return r.daysAgo(r.args.Int("days")) }

func (r *report) caveat(format string, args ...any) {
	r.caveats = append(r.caveats, fmt.Sprintf(format, args...))
}

// table writes a row for each item.
func (r *report) table(items []action.JSON, columns ...column) {
	rows := make([]row, len(items))
	for i, item := range items {
		for _, c := range columns {
			rows[i] = append(rows[i], c.cell(r.calendar, item))
		}
	}
	r.grid(mapped(columns, func(c column) string { return c.name }), rows)
}

// openSection writes a heading, and reports whether its data is there to be written.
func (r *report) openSection(title string, d *reading) bool {
	r.heading("%s", title)
	if d.err != nil {
		r.text("This could not be read, for the reason given at the top.")
	}
	return d.err == nil
}

// section writes a list under a title with its count.
func (r *report) section(title string, d *reading, columns ...column) {
	if r.openSection(title+" ("+d.count()+")", d) {
		r.table(d.items, columns...)
	}
}

// sectionPerProject splits some issues or merge requests by their project.
func (r *report) sectionPerProject(titlePrefix string, d *reading, columns ...column) {
	for _, project := range tally(d.items, projectOf) {
		inProject := d.where(func(item action.JSON) bool { return projectOf(item) == project.name })
		r.section(titlePrefix+project.name, inProject, columns...)
	}
}

// finish puts the arguments and the gaps before the body, and the task after.
func (r *report) finish(d definition) string {
	gaps := append(r.gaps(), r.caveats...)
	top := r.opening(d, gaps)

	task := d.task
	if r.hasChart {
		task += " Keep the chart."
	}
	if len(gaps) > 0 {
		task += " Say what the report does not cover: a figure that ends in + is a minimum, " +
			"and what was not read is unknown, not zero."
	}
	r.heading("Your task")
	r.text("%s", task)
	return top + r.markdown.String()
}

func (r *report) opening(d definition, gaps []string) string {
	var top page
	top.markdown.Marked("# ", d.title)
	var given []fact
	for _, a := range d.arguments {
		given = append(given, fact{a.name, r.args.Str(a.name)})
	}
	top.facts(append(given, fact{"as of", r.now.Format("2006-01-02 15:04 UTC")}))

	for _, notice := range r.notices {
		top.quote(notice)
	}
	top.quote(view.DataNotice)
	if secret.HasMask(r.markdown.String()) {
		top.quote("Secrets are masked. Do not write a mask back.")
	}
	if secret.HasMark(r.markdown.String()) {
		top.quote("Invisible characters, which can hide or reorder text, are shown as ⟦U+...⟧.")
	}
	for i, gap := range gaps {
		if i == mostGaps {
			top.quote(fmt.Sprintf("%d more parts are missing or partial.", len(gaps)-mostGaps))
			break
		}
		top.quote(gap)
	}
	return top.markdown.String()
}
