package prompt

import (
	"strconv"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// column is one column of a table of GitLab's objects.
type column struct {
	name string
	cell func(today calendar, item action.JSON) string
}

// columnAt shows the value at a path.
func columnAt(name, path string) column {
	return columnOf(name, func(item action.JSON) string { return worded(item.Get(path)) })
}

// columnOf shows what a function makes of an item.
func columnOf(name string, cell func(action.JSON) string) column {
	return column{name, func(_ calendar, item action.JSON) string { return cell(item) }}
}

// flagColumn shows the boolean at a path, and takes an absent one for no.
func flagColumn(name, path string) column {
	return columnOf(name, func(item action.JSON) string { return yesOrNo(item.Bool(path)) })
}

// numberColumn shows the number at a path, and takes an absent one for 0.
func numberColumn(name, path string) column {
	return columnOf(name, func(item action.JSON) string { return strconv.Itoa(item.Int(path)) })
}

// dateColumn shows the day of the time at a path.
func dateColumn(name, path string) column {
	return columnOf(name, func(item action.JSON) string { return date(item.Time(path)) })
}

// daysColumn shows the days that have passed since the time at a path.
func daysColumn(name, path string) column {
	return column{name, func(today calendar, item action.JSON) string { return today.daysSince(item.Time(path)) }}
}

// The columns that several prompts share.
var (
	colMR    = columnOf("MR", func(mr action.JSON) string { return "!" + mr.Str("iid") })
	colIssue = columnOf("Issue", func(issue action.JSON) string { return "#" + issue.Str("iid") })

	colProject   = columnOf("Project", projectOf)
	colTitle     = columnAt("Title", "title")
	colState     = columnAt("State", "state")
	colAuthor    = columnOf("Author", authorOf)
	colAssignees = columnOf("Assignees", assigneesOf)
	colReviewers = columnOf("Reviewers", reviewersOf)
	colLabels    = columnOf("Labels", labelsOf)
	colAge       = daysColumn("Age (days)", "created_at")
	colIdle      = daysColumn("Idle (days)", "updated_at")
	colDue       = column{"Due", calendar.due}

	colBranches    = columnOf("Branches", branchesOf)
	colStatus      = columnOf("Status", mergeStatus)
	colMerged      = dateColumn("Merged", "merged_at")
	colTimeToMerge = columnOf("Time to merge", func(mr action.JSON) string {
		if !isMerged(mr) {
			return ""
		}
		return span(timeToMerge(mr))
	})

	colUsername = columnAt("Username", "username")
	colName     = columnAt("Name", "name")
	colRole     = columnOf("Role", roleOf)
)

// The tables that several prompts share.
var (
	openColumns    = []column{colMR, colTitle, colAuthor, colBranches, colAge, colIdle, colStatus}
	waitingColumns = []column{colMR, colTitle, colAuthor, colIdle, colStatus}
	mergedColumns  = []column{colMR, colTitle, colAuthor, colMerged, colTimeToMerge}
	issueColumns   = []column{colIssue, colTitle, colAssignees, colLabels, colDue, colIdle}
)
