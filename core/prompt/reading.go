package prompt

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// notRead stands for a figure that is unknown.
const notRead = "not read"

// reading is the outcome of a read, or a selection of its items. It counts
// them so that a cut or failed list never passes for a whole one.
type reading struct {
	// what names it for a person.
	what string
	action.Output
	err   error
	items []action.JSON
	// more says that items is the start of a longer list, and total is that
	// list's length where it is known.
	more  bool
	total *int
}

func (d *reading) fill(out action.Output, err error) {
	d.Output, d.err, d.items = out, err, out.Value.Items("")
	if out.Page != nil {
		d.more, d.total = out.Page.HasMore, out.Page.TotalItems
	}
}

// gap says what the read did not cover, or is "".
func (d *reading) gap() string {
	if d.err != nil {
		return fmt.Sprintf("Not read: %s. %v", d.what, d.err)
	}
	if !d.more {
		return ""
	}
	covered := fmt.Sprintf("Partial: %s. The report covers the first %d", d.what, len(d.Value.Items("")))
	if d.Page.TotalItems == nil {
		return covered + ", and GitLab has more."
	}
	return fmt.Sprintf("%s of %d.", covered, *d.Page.TotalItems)
}

// count is the length of the whole list.
func (d *reading) count() string {
	if d.more && d.total != nil {
		return strconv.Itoa(*d.total)
	}
	return d.figure(len(d.items))
}

// figure shows a number that was counted in the items.
func (d *reading) figure(n int) string {
	switch {
	case d.err != nil:
		return notRead
	case d.more:
		return fmt.Sprintf("%d+", n)
	}
	return strconv.Itoa(n)
}

// where returns the items that pass a test.
func (d *reading) where(test func(action.JSON) bool) *reading {
	selection := *d
	selection.items, selection.total = filtered(d.items, test), nil
	return &selection
}

// having returns the items with a value at a path.
func (d *reading) having(path, value string) *reading {
	return d.where(func(item action.JSON) bool { return item.Str(path) == value })
}

// dropBefore cuts a list that comes newest first at a time. A page that reaches
// further back than that has missed nothing.
func (d *reading) dropBefore(start time.Time, timeField string) {
	kept := d.where(func(item action.JSON) bool { return !item.Time(timeField).Before(start) })
	if len(kept.items) < len(d.items) {
		kept.more = false
	}
	*d = *kept
}

// union joins two lists without repeats. It has failed only if both have.
func union(a, b *reading) *reading {
	inA := mapped(a.items, textAt("id"))
	onlyInB := filtered(b.items, func(item action.JSON) bool { return !slices.Contains(inA, item.Str("id")) })
	both := &reading{items: slices.Concat(a.items, onlyInB), more: a.isIncomplete() || b.isIncomplete()}
	if a.err != nil {
		both.err = b.err
	}
	return both
}

func (d *reading) isIncomplete() bool { return d.more || d.err != nil }
