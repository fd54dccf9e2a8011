package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
)

const milestoneTask = "Say for each milestone whether it will finish on time, and what to cut or speed up if not. " +
	"Keep the progress bars."

// The milestone prompts also name the actions that list a milestone's own items.
var planningPrompts = []definition{{
	name:  "milestone_progress",
	title: "Milestone progress",
	description: "Show the progress and due date risk of one active milestone of a project, or of all (up to 100), " +
		"from its issues and up to 100 merge requests.",
	arguments: []argument{
		projectArg,
		{name: "milestone", kind: textKind, doc: "Title of an active milestone (default: all of them)"},
	},
	reads: []string{
		"project.milestone_list", "issue.statistics_get_project", "merge_request.list",
		"project.milestone_issues", "project.milestone_merge_requests",
	},
	build: reportProjectMilestones,
	task:  milestoneTask,
}, {
	name:  "group_milestone_progress",
	title: "A group's milestones",
	description: "Show the progress of a group's active milestones (up to 100) across its projects, " +
		"each from its issues and up to 100 merge requests.",
	arguments: []argument{groupArg},
	reads: []string{
		"group.group_milestone_list", "issue.statistics_get_group", "merge_request.list_group",
		"group.group_milestone_issues", "group.group_milestone_merge_requests",
	},
	build: reportGroupMilestones,
	task:  milestoneTask,
}, {
	name:  "label_distribution",
	title: "Label usage",
	description: "Rank a project's labels (up to 100) by their open and closed issues and open merge requests, " +
		"with a chart of open issues. Unused labels are left out.",
	arguments: []argument{projectArg},
	reads:     []string{"project.label_list"},
	build:     reportLabels,
	task:      "Say where the open work lies, and which labels overlap or are used too little to keep.",
}}

func reportProjectMilestones(r *report) error {
	title := r.args.Str("milestone")
	milestones := r.list("the milestones", "project.milestone_list",
		filter{"state": "active", "include_ancestors": true, "search": title})
	if err := r.need(milestones); err != nil {
		return err
	}
	if title != "" {
		milestones = milestones.where(func(m action.JSON) bool { return strings.EqualFold(m.Str("title"), title) })
		if len(milestones.items) == 0 {
			return core.Errorf(core.NotFound,
				"No active milestone has the title %.80q. Leave milestone out to see them all.", title)
		}
	}
	r.describeMilestones(milestones, "issue.statistics_get_project", "merge_request.list")
	return nil
}

func reportGroupMilestones(r *report) error {
	milestones := r.list("the milestones", "group.group_milestone_list", filter{"state": "active"})
	if err := r.need(milestones); err != nil {
		return err
	}
	r.describeMilestones(milestones, "issue.statistics_get_group", "merge_request.list_group")
	return nil
}

// milestoneWork is a milestone with the statistics of its issues, and its merge requests.
type milestoneWork struct {
	milestone   action.JSON
	issues, mrs *reading
}

// describeMilestones counts issues through GitLab's statistics, which are exact
// at any size and, unlike a group milestone's own list, include subgroups.
func (r *report) describeMilestones(milestones *reading, statisticsAction, mergeRequestsAction string) {
	var all []milestoneWork
	for _, milestone := range milestones.items {
		title := milestone.Str("title")
		// The work is found by the title, and GitLab would find none by the one that we see.
		if secret.Placeholder(title) != "" {
			unread := r.skip("the work of "+title, "Its title holds a secret or invisible characters.")
			all = append(all, milestoneWork{milestone, unread, unread})
			continue
		}
		issues := r.get("the issues of "+title, statisticsAction, filter{"milestone": title})
		mrs := r.list("the merge requests of "+title, mergeRequestsAction,
			filter{"milestone": title, "state": "all", "view": "simple"})
		all = append(all, milestoneWork{milestone, issues, mrs})
	}
	r.fetch()
	r.facts([]fact{{"Active milestones", milestones.count()}})
	for _, w := range all {
		r.describeProgress(w)
	}
}

func (r *report) describeProgress(w milestoneWork) {
	closedIssues := w.issues.Value.Int("statistics.counts.closed")
	openIssues := w.issues.Value.Int("statistics.counts.opened")
	merged, abandoned := w.mrs.having("state", "merged"), w.mrs.having("state", "closed")

	issues, mrs, bar, risk := notRead, notRead, notRead, notRead
	if w.issues.err == nil {
		issues = fmt.Sprintf("%d closed, %d open", closedIssues, openIssues)
	}
	if w.mrs.err == nil {
		mrs = fmt.Sprintf("%s merged, %s open", merged.count(), w.mrs.where(isOpen).count())
	}
	if w.issues.err == nil && w.mrs.err == nil {
		done := closedIssues + len(merged.items)
		all := closedIssues + openIssues + len(w.mrs.items) - len(abandoned.items)
		bar, risk = progressBar(done, all), r.dueRisk(w.milestone, done, all)
	}
	r.heading("Milestone %s", w.milestone.Str("title"))
	r.facts([]fact{
		{"Progress", bar},
		{"Issues", issues},
		{"Merge requests", mrs},
		{"Start", w.milestone.Str("start_date")},
		{"Due", r.due(w.milestone)},
		{"Risk", risk},
	})
}

// dueRisk compares the share of the work that is done with that of the time gone.
func (c calendar) dueRisk(milestone action.JSON, done, all int) string {
	switch {
	case all == 0:
		return "none, it has no issues or merge requests here"
	case done == all:
		return "none, all is done"
	case !milestone.Has("due_date"):
		return "unknown without a due date"
	case c.isOverdue(milestone):
		return "OVERDUE"
	}
	start := cmp.Or(milestone.Time("start_date"), milestone.Time("created_at"))
	end := milestone.Time("due_date").Add(day)
	hoursGone := max(int(c.now.Sub(start).Hours()), 0)
	timeGone := percent(hoursGone, int(end.Sub(start).Hours()))

	const slack = 10 // percentage points
	verdict := "on track"
	if percent(done, all)+slack < timeGone {
		verdict = "AT RISK"
	}
	left := plural(c.daysLeft(milestone), "day")
	return fmt.Sprintf("%s, with %d%% of the time gone and %s left", verdict, timeGone, left)
}

func (r *report) labels() *reading {
	return r.list("the labels", "project.label_list", filter{"with_counts": true})
}

func labelUses(label action.JSON) int {
	return label.Int("open_issues_count") + label.Int("closed_issues_count") + label.Int("open_merge_requests_count")
}

func reportLabels(r *report) error {
	labels := r.labels()
	if err := r.need(labels); err != nil {
		return err
	}
	used := labels.where(func(label action.JSON) bool { return labelUses(label) > 0 })
	slices.SortStableFunc(used.items, func(a, b action.JSON) int { return labelUses(b) - labelUses(a) })
	r.facts([]fact{
		{"Labels", labels.count()},
		{"Unused", labels.figure(len(labels.items) - len(used.items))},
	})
	r.section("Labels in use", used,
		columnAt("Label", "name"),
		numberColumn("Open issues", "open_issues_count"),
		numberColumn("Closed issues", "closed_issues_count"),
		numberColumn("Open merge requests", "open_merge_requests_count"),
		columnOf("Total", func(label action.JSON) string { return strconv.Itoa(labelUses(label)) }),
	)
	r.pie("Open issues by label", mapped(used.items, func(label action.JSON) share {
		return share{label.Str("name"), label.Int("open_issues_count")}
	}))
	return nil
}
