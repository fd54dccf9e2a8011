package prompt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// groupAndMembers names group.members too, which shows the same people.
var groupAndMembers = []string{"merge_request.list_group", "group.members_direct", "group.members"}

var teamPrompts = []definition{{
	name:  "team_overview",
	title: "Team overview",
	description: "Show a group's direct members with their open, reviewed and recently merged merge requests " +
		"(up to 100 in each list), and a pie chart of the load.",
	arguments: []argument{groupArg, daysArg.withDefault("7")},
	reads:     groupAndMembers,
	build:     reportTeam,
	task:      "Summarize how the work is spread over the team, who is stretched and who has room.",
}, {
	name:  "group_mr_dashboard",
	title: "A group's merge requests",
	description: "List a group's merge requests (up to 100) by project, filtered by state and target branch, " +
		"with how many are ready or blocked.",
	arguments: []argument{groupArg, mergeRequestStateArg, targetBranchArg.optional()},
	reads:     []string{"merge_request.list_group"},
	build:     reportGroup,
	task:      "Summarize each project's merge requests, and list the blockers to clear first with who should act.",
}, {
	name:  "reviewer_workload",
	title: "Reviewer workload",
	description: "Show how many open merge requests each direct member of a group reviews (up to 100 of each), " +
		"and where the load is uneven.",
	arguments: []argument{groupArg},
	reads:     groupAndMembers,
	build:     reportReviewers,
	task: "Say whether the reviews are spread fairly. " +
		"Suggest which to move to whom, and reviewers for those that have none.",
}, {
	name:  "weekly_team_recap",
	title: "Weekly team recap",
	description: "Recap a group's week: the merge requests created in the period and merged, by project, " +
		"open work, drafts and conflicts (up to 100 in each list).",
	arguments: []argument{groupArg, daysArg.withDefault("7")},
	reads:     []string{"merge_request.list_group", "issue.list_group"},
	build:     recapWeek,
	task: "Write a recap for the team's channel: what shipped in each project, " +
		"what is in flight and what needs attention. Keep the figures in tables.",
}}

func (r *report) openInGroup() *reading {
	return r.list("the open merge requests", "merge_request.list_group", filter{"state": "opened"})
}

func (r *report) mergedInGroup() *reading {
	return r.list("the merged merge requests", "merge_request.list_group", r.mergedInPeriod())
}

func (r *report) directMembers() *reading { return r.list("the members", "group.members_direct", nil) }

func reviewedBy(mrs *reading, username string) *reading {
	return mrs.where(func(mr action.JSON) bool { return slices.Contains(usernames(mr.Items("reviewers")), username) })
}

func reportTeam(r *report) error {
	members := r.directMembers()
	open := r.openInGroup()
	merged := r.mergedInGroup()
	if err := r.need(members); err != nil {
		return err
	}
	team := members.where(isActive)
	r.facts([]fact{
		{"Active direct members", team.count()},
		{"Open merge requests", open.count()},
		{mergedTitle, merged.count()},
	})

	var rows []row
	var load []share
	for _, member := range team.items {
		username := member.Str("username")
		written := open.having("author.username", username)
		reviewing := reviewedBy(open, username)
		landed := merged.having("author.username", username)
		rows = append(rows, row{
			username, member.Str("name"), roleOf(member), written.count(), reviewing.count(), landed.count(),
		})
		load = append(load, share{username, len(written.items) + len(reviewing.items)})
	}
	r.heading("Merge requests by member")
	r.grid(row{"Member", "Name", "Role", "Open", "Reviewing", "Merged"}, rows)
	r.pie("Open merge requests written or reviewed", load)
	return nil
}

func reportGroup(r *report) error {
	mrs := r.list("the merge requests", "merge_request.list_group", r.args.Only("state", "target_branch"))
	if err := r.need(mrs); err != nil {
		return err
	}
	r.readiness(mrs)
	r.sectionPerProject("In ", mrs, openColumns...)
	return nil
}

func reportReviewers(r *report) error {
	members := r.directMembers()
	open := r.openInGroup()
	if err := cmp.Or(r.need(members), open.err); err != nil {
		return err
	}
	var load []share
	reviews := 0
	for _, username := range usernames(members.where(isActive).items) {
		count := len(reviewedBy(open, username).items)
		load = append(load, share{username, count})
		reviews += count
	}
	slices.SortStableFunc(load, largestFirst)
	mean := float64(reviews) / float64(max(len(load), 1))
	r.facts([]fact{
		{"Open merge requests", open.count()},
		{"Reviews held by direct members", open.figure(reviews)},
		{"Mean for a member", fmt.Sprintf("%.1f", mean)},
	})

	var rows []row
	for _, member := range load {
		held := mapped(reviewedBy(open, member.name).items, fullReference)
		rows = append(rows, row{member.name, open.figure(member.count), rateLoad(member.count, mean), listed(held...)})
	}
	r.heading("Reviews by member")
	r.text("A heavy load is 3 reviews or more, and over 1.5 times the mean.")
	r.grid(row{"Member", "Reviews", "Load", "Merge requests"}, rows)
	r.pie("Open reviews by member", load)

	unreviewed := open.where(func(mr action.JSON) bool { return !mr.Has("reviewers.0") })
	r.section("Without a reviewer", unreviewed, colProject, colMR, colTitle, colAuthor, colAge, colStatus)
	return nil
}

func fullReference(mr action.JSON) string { return projectOf(mr) + "!" + mr.Str("iid") }

func rateLoad(reviews int, mean float64) string {
	switch {
	case reviews == 0:
		return "none"
	case reviews >= 3 && float64(reviews) > 1.5*mean:
		return "HEAVY"
	}
	return "normal"
}

func recapWeek(r *report) error {
	merged := r.mergedInGroup()
	open := r.openInGroup()
	issues := r.list("the open issues", "issue.list_group", filter{"state": "opened"})
	if err := r.need(merged, open, issues); err != nil {
		return err
	}
	if issues.total != nil {
		r.overlook(issues) // Only their number is shown, which the total gives in full.
	}
	r.grid(row{"Figure", "Count"}, []row{
		{mergedTitle, merged.count()},
		{"Open merge requests", open.count()},
		{"Open issues", issues.count()},
		{"Drafts", open.where(isDraft).count()},
		{"With conflicts", open.where(hasConflicts).count()},
	})
	r.sectionPerProject("Merged in ", merged, mergedColumns...)
	heldBack := open.where(func(mr action.JSON) bool { return isDraft(mr) || hasConflicts(mr) })
	r.section("Open drafts and conflicts", heldBack, colProject, colMR, colTitle, colAuthor, colStatus)
	return nil
}
