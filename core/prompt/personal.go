package prompt

const userEventsTitle = "Events in all projects"

var personalPrompts = []definition{{
	name:  "daily_standup",
	title: "Daily standup",
	description: "Prepare a standup from a user's events of the last 24 hours " +
		"and their open merge requests and issues in a project (up to 100 in each list).",
	arguments: []argument{projectArg, userOrMeArg},
	reads:     []string{"merge_request.list", "issue.list", "user.contribution_events", "user.current"},
	build:     aboutPerson(prepareStandup),
	task: "Write this person's standup in the first person, as a few bullets under Done, Planned and Blockers. " +
		"Use only what is above.",
}, {
	name:  "team_member_workload",
	title: "A team member's workload",
	description: "Show a team member's workload: their events in a period, " +
		"and the merge requests and issues of a project that they wrote, hold or review (up to 100 in each list).",
	arguments: []argument{projectArg, userArg, daysArg.withDefault("7")},
	reads:     []string{"merge_request.list", "issue.list", "user.contribution_events"},
	build:     aboutPerson(reportWorkload),
	task: "Judge whether this person's load is light, balanced or heavy, and what waits on them. " +
		"Suggest what to hand over or take on.",
}, {
	name:  "user_stats",
	title: "User statistics",
	description: "Show a user's events across projects with a daily chart, " +
		"and their merge requests and issues in one project by role and state (up to 100 in each list).",
	arguments: []argument{projectArg, userOrMeArg, daysArg.withDefault("30")},
	reads:     []string{"merge_request.list", "issue.list", "user.contribution_events", "user.current"},
	build:     aboutPerson(reportUserStats),
	task: "Summarize these statistics: the daily trend, the mix of writing and reviewing, " +
		"and how much gets finished.",
}, {
	name:  "my_open_mrs",
	title: "My open merge requests",
	description: "List by project the open merge requests that you wrote or are assigned (up to 100 of each), " +
		"across all projects.",
	arguments: []argument{userOrMeArg},
	reads:     []string{"merge_request.list_global", "user.current"},
	build:     aboutPerson(listMyMergeRequests),
	task: "Say what to do next on each merge request, " +
		"starting with those that can merge and those that are blocked.",
}, {
	name:  "my_pending_reviews",
	title: "My pending reviews",
	description: "List by project the open merge requests on which you are a reviewer (up to 100), " +
		"across all projects.",
	arguments: []argument{userOrMeArg},
	reads:     []string{"merge_request.list_global", "user.current"},
	build:     aboutPerson(listMyReviews),
	task: "Suggest an order for these reviews: those that have waited longest first, and drafts last. " +
		"The list includes any that were reviewed already and are still open.",
}, {
	name:        "my_issues",
	title:       "My issues",
	description: "List by project the issues assigned to you (up to 100), across all projects, and mark the overdue.",
	arguments:   []argument{userOrMeArg, issueStateArg},
	reads:       []string{"issue.list_all", "user.current"},
	build:       aboutPerson(listMyIssues),
	task:        "Put these issues in order of priority, the overdue first, and suggest what to work on next.",
}, {
	name:  "my_activity_summary",
	title: "My activity",
	description: "Summarize your activity in a period across all projects: events by action and day, " +
		"and merge requests merged and under your review (up to 100 of each).",
	arguments: []argument{userOrMeArg, daysArg.withDefault("7")},
	reads:     []string{"merge_request.list_global", "user.contribution_events", "user.current"},
	build:     aboutPerson(summarizeMyActivity),
	task:      "Write a short summary of this period's work, fit for a status update.",
}, {
	name:  "user_activity_report",
	title: "A user's activity",
	description: "Report a user's activity in a period for their manager: " +
		"events with a daily chart, merged merge requests and open reviews (up to 100 of each).",
	arguments: []argument{userArg, daysArg.withDefault("7")},
	reads:     []string{"merge_request.list_global", "user.contribution_events"},
	build:     aboutPerson(reportUserActivity),
	task: "Write a fair report of this person's work for their manager: " +
		"what shipped, what they review and how the days went. Counts miss work done outside GitLab.",
}}

func prepareStandup(r personReport) error {
	yesterday := r.daysAgo(1)
	events := r.theirEvents(yesterday)
	open, err := r.fetchWork("opened")
	if err != nil {
		return err
	}
	events.dropBefore(yesterday, "created_at")
	r.section("Done: events of the last 24 hours in all projects", events,
		columnOf("Time (UTC)", eventTime),
		columnOf("Action", eventAction),
		columnOf("On", eventTarget),
		columnAt("Project ID", "project_id"),
	)
	r.describeWork("Planned: ", open)

	blocked := union(open.authored, open.assigned).where(isBlocked)
	overdue := open.issuesAssigned.where(r.isOverdue)
	r.section("Blockers: their merge requests that cannot merge", blocked, colMR, colTitle, colStatus)
	r.section("Blockers: their overdue issues", overdue, colIssue, colTitle, colDue)
	return nil
}

func reportWorkload(r personReport) error {
	events := r.theirEvents(r.periodStart())
	merged := r.theirs(projectMergeRequests, asAuthor, r.mergedInPeriod())
	open, err := r.fetchWork("opened")
	if err != nil {
		return err
	}
	r.describeWork("Open ", open)
	r.section(mergedTitle, merged, colMR, colTitle, colMerged, colTimeToMerge)
	r.describeActivity(userEventsTitle, events)
	return nil
}

func reportUserStats(r personReport) error {
	events := r.theirEvents(r.periodStart())
	all, err := r.fetchWork("all")
	if err != nil {
		return err
	}
	r.describeActivity(userEventsTitle, events)
	r.heading("Merge requests in the project, of all time")
	r.grid(row{"Role", "All", "Open", "Closed", "Merged"}, []row{
		countByState("Author", all.authored, "opened", "closed", "merged"),
		countByState("Assignee", all.assigned, "opened", "closed", "merged"),
		countByState("Reviewer", all.reviewing, "opened", "closed", "merged"),
	})
	r.heading("Issues in the project, of all time")
	r.grid(row{"Role", "All", "Open", "Closed"}, []row{
		countByState("Author", all.issuesCreated, "opened", "closed"),
		countByState("Assignee", all.issuesAssigned, "opened", "closed"),
	})
	return nil
}

// countByState returns a row with the count of all items, and of those in each state.
func countByState(name string, d *reading, states ...string) row {
	cells := row{name, d.count()}
	for _, state := range states {
		cells = append(cells, d.having("state", state).count())
	}
	return cells
}

func listMyMergeRequests(r personReport) error {
	authored := r.theirs(allMergeRequests, asAuthor, filter{"state": "opened"})
	assigned := r.theirs(allMergeRequests, asAssignee, filter{"state": "opened"})
	if err := r.need(authored, assigned); err != nil {
		return err
	}
	both := union(authored, assigned)
	r.readiness(both)
	r.sectionPerProject("In ", both, colMR, colTitle, colAuthor, colAssignees, colReviewers, colAge, colIdle, colStatus)
	return nil
}

func listMyReviews(r personReport) error {
	mrs := r.theirs(allMergeRequests, asReviewer, filter{"state": "opened"})
	if err := r.need(mrs); err != nil {
		return err
	}
	r.readiness(mrs)
	r.sectionPerProject("In ", mrs, colMR, colTitle, colAuthor, colAge, colIdle, colStatus)
	return nil
}

func listMyIssues(r personReport) error {
	issues := r.theirs(allIssues, asAssignee, r.args.Only("state"))
	if err := r.need(issues); err != nil {
		return err
	}
	r.facts([]fact{
		{"Issues", issues.count()},
		{"Overdue", issues.where(r.isOverdue).count()},
	})
	r.sectionPerProject("In ", issues,
		colIssue, colTitle, colState, colLabels, columnAt("Milestone", "milestone.title"), colDue, colIdle)
	return nil
}

func summarizeMyActivity(r personReport) error {
	updatedInPeriod := filter{"state": "all", "updated_after": timestamp(r.periodStart())}
	return r.describePeriod("Under their review and updated in the period", updatedInPeriod)
}

func reportUserActivity(r personReport) error {
	return r.describePeriod("Open and under their review", filter{"state": "opened"})
}

// describePeriod writes the user's events, merges and reviews in all projects.
func (r personReport) describePeriod(reviewsTitle string, whichReviews filter) error {
	events := r.theirEvents(r.periodStart())
	merged := r.theirs(allMergeRequests, asAuthor, r.mergedInPeriod())
	reviewing := r.theirs(allMergeRequests, asReviewer, whichReviews)
	if err := r.need(events, merged, reviewing); err != nil {
		return err
	}
	r.describeActivity(userEventsTitle, events)
	r.section(mergedTitle, merged, colProject, colMR, colTitle, colMerged, colTimeToMerge)
	r.section(reviewsTitle, reviewing, colProject, colMR, colTitle, colAuthor, colIdle, colStatus)
	return nil
}
