package prompt

import (
	"fmt"
	"strconv"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	day = 24 * time.Hour
	// mostDays reaches further back than any data, and fits a time.Duration.
	mostDays = 36_500
)

// calendar tells ages and due dates as of one moment, in UTC.
type calendar struct{ now time.Time }

func (c calendar) daysAgo(days int) time.Time {
	return c.now.Add(-time.Duration(min(days, mostDays)) * day)
}

// daysSince counts whole days, and is "" for the zero time.
func (c calendar) daysSince(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	elapsed := max(c.now.Sub(t), 0)
	return strconv.Itoa(int(elapsed / day))
}

// idleFor tests for an item that was last updated more than some days ago.
func (c calendar) idleFor(days int) func(action.JSON) bool {
	return func(item action.JSON) bool {
		return item.Has("updated_at") && item.Time("updated_at").Before(c.daysAgo(days))
	}
}

// daysLeft counts calendar days, and is 0 on the due date.
func (c calendar) daysLeft(item action.JSON) int {
	today := c.now.Truncate(day)
	return int(item.Time("due_date").Sub(today) / day)
}

func (c calendar) isOverdue(item action.JSON) bool {
	return item.Has("due_date") && item.Str("state") != "closed" && c.daysLeft(item) < 0
}

func (c calendar) due(item action.JSON) string {
	if c.isOverdue(item) {
		return fmt.Sprintf("%s (OVERDUE by %s)", item.Str("due_date"), plural(-c.daysLeft(item), "day"))
	}
	return item.Str("due_date")
}

// date is "" for the zero time.
func date(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.DateOnly)
}

// timestamp writes a time for one of GitLab's filters.
func timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }
