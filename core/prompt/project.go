package prompt

import (
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

const (
	staleMergeRequestDays = 7

	mergedTitle = "Created in the period and merged"
)

var projectPrompts = []definition{{
	name:  "summarize_pipeline_status",
	title: "Pipeline status",
	description: "Show the jobs (up to 100) of the default branch's latest pipeline as failed, passed or other, " +
		"with failure reasons. If the head commit has no pipeline, the branch's newest is used.",
	arguments: []argument{projectArg},
	reads:     []string{"pipeline.latest", "job.list", "job.list_bridges"},
	build:     summarizePipeline,
	task: "Say whether the default branch is healthy. For each failed job give the likely cause and the next step. " +
		"The action pipeline.diagnose reads the logs of failed jobs.",
}, {
	name:  "summarize_open_mrs",
	title: "Open merge requests",
	description: "Summarize a project's open merge requests (up to 100) with author, branches, age and merge status, " +
		"marking the blocked and those idle for over 7 days. For one target branch use branch_mr_summary.",
	arguments: []argument{projectArg},
	reads:     []string{"merge_request.list"},
	build:     summarizeOpen,
	task: "Summarize the open merge requests: what can merge now, what is blocked and by what, " +
		"and what has gone stale. Name who should act on each.",
}, {
	name:  "project_health_check",
	title: "Project health check",
	description: "Assess a project's health from the default branch's latest pipeline, " +
		"its open merge requests and its merged and stale branches (up to 100 of each).",
	arguments: []argument{projectArg},
	reads:     []string{"project.get", "pipeline.latest", "merge_request.list", "branch.list"},
	build:     checkHealth,
	task: "Rate the pipeline, the merge requests and the branches as good, needing attention or critical. " +
		"Then recommend maintenance, the most urgent first.",
}, {
	name:  "branch_mr_summary",
	title: "Merge requests into a branch",
	description: "List the merge requests that target one branch (up to 100), " +
		"with how many are ready, drafts or in conflict.",
	arguments: []argument{projectArg, targetBranchArg, mergeRequestStateArg},
	reads:     []string{"merge_request.list"},
	build:     summarizeBranch,
	task: "Summarize what is headed for this branch, what is ready and what holds back the rest. " +
		"Suggest an order in which to merge.",
}, {
	name:  "project_activity_report",
	title: "Project activity",
	description: "Report a project's recent events by day and contributor, " +
		"the merge requests created in the period and merged, and what is open (up to 100 of each).",
	arguments: []argument{projectArg, daysArg.withDefault("7")},
	reads:     []string{"user.event_list_project", "merge_request.list", "issue.list"},
	build:     reportActivity,
	task:      "Write a short activity report: what shipped, who was active, what is still open and any trend.",
}, {
	name:  "mr_discussion_health",
	title: "Unresolved review threads",
	description: "Find unresolved threads on a project's open merge requests " +
		"(up to 20, with up to 100 threads each), for follow-up before merging. It does not cover approval rules.",
	arguments: []argument{projectArg},
	reads:     []string{"merge_request.list", "mr_review.discussion_list"},
	build:     reportThreads,
	task: "List the merge requests that wait on threads, the longest wait first, " +
		"and say who should answer or resolve each.",
}, {
	name:        "unassigned_items",
	title:       "Unassigned work",
	description: "List a project's open merge requests and issues that have no assignee (up to 100 of each).",
	arguments:   []argument{projectArg},
	reads:       []string{"merge_request.list", "issue.list"},
	build:       reportUnassigned,
	task: "Say which of these need an owner first, going by labels, due dates and age, " +
		"and suggest how to hand them out.",
}, {
	name:  "stale_items_report",
	title: "Stale work",
	description: "List a project's open merge requests and issues " +
		"with no update for a number of days (up to 100 of each).",
	arguments: []argument{projectArg, {
		name: "stale_days", kind: numberKind, fallback: "14",
		doc: "Days without an update after which an item is stale",
	}},
	reads: []string{"merge_request.list", "issue.list"},
	build: reportStale,
	task:  "For each item recommend one of: nudge its owner, reassign it or close it. Start with the longest idle.",
}, {
	name:  "merge_velocity",
	title: "Merge velocity",
	description: "Measure the merge rate and the mean and median time to merge, with a daily chart, " +
		"from the merge requests created in the period and since merged (up to 100).",
	arguments: []argument{projectArg, daysArg.withDefault("30")},
	reads:     []string{"merge_request.list"},
	build:     reportVelocity,
	task: "Interpret the rate and the times, point out outliers, and suggest how to merge sooner. " +
		"What is still open or was created earlier is not counted, so the times lean short.",
}, {
	name:  "release_readiness",
	title: "Release readiness",
	description: "Check whether a branch is ready to release, from the open merge requests that target it " +
		"(up to 100): drafts, conflicts and unresolved threads.",
	arguments: []argument{projectArg, {name: "branch", fallback: "main", doc: "Release branch"}},
	reads:     []string{"merge_request.list", "mr_review.discussion_list"},
	build:     checkRelease,
	task: "Give a go or no-go for releasing this branch. " +
		"List what must be merged, fixed or put off first, and by whom.",
}}

func (r *report) openMergeRequests(which filter) *reading {
	return r.list("the open merge requests", "merge_request.list", which.With(filter{"state": "opened"}))
}

func (r *report) openIssues(which filter) *reading {
	return r.list("the open issues", "issue.list", which.With(filter{"state": "opened"}))
}

// mergedInPeriod selects merge requests created in the period and since merged.
func (r *report) mergedInPeriod() filter {
	return filter{"state": "merged", "created_after": timestamp(r.periodStart())}
}

func summarizeOpen(r *report) error {
	mrs := r.openMergeRequests(nil)
	if err := r.need(mrs); err != nil {
		return err
	}
	stale := mrs.where(r.idleFor(staleMergeRequestDays))
	r.readiness(mrs)
	r.section("Open", mrs, openColumns...)
	r.section("Blocked", mrs.where(isBlocked), colMR, colTitle, colStatus)
	r.section("Stale, with no update for over 7 days", stale, colMR, colTitle, colIdle)
	return nil
}

func summarizeBranch(r *report) error {
	mrs := r.list("the merge requests", "merge_request.list", r.args.Only("target_branch", "state"))
	if err := r.need(mrs); err != nil {
		return err
	}
	r.noteUnknownBranch(r.args.Str("target_branch"), mrs)
	r.readiness(mrs)
	r.section("Merge requests", mrs,
		colMR, colTitle, colAuthor, columnAt("Source", "source_branch"), colReviewers, colAge, colStatus)
	return nil
}

func checkRelease(r *report) error {
	mrs := r.openMergeRequests(filter{"target_branch": r.args.Str("branch")})
	if err := r.need(mrs); err != nil {
		return err
	}
	r.noteUnknownBranch(r.args.Str("branch"), mrs)
	r.readiness(mrs)
	r.describeThreads(mrs)
	return nil
}

// noteUnknownBranch tells a mistyped branch from one that nothing targets.
func (r *report) noteUnknownBranch(branch string, targeting *reading) {
	if len(targeting.items) > 0 {
		return
	}
	_, err := r.lookUp("branch.get", filter{"project_id": r.args["project_id"], "branch_name": branch})
	if core.ErrorCode(err) == core.NotFound {
		r.caveat("The project has no branch named %s.", branch)
	}
}

func reportActivity(r *report) error {
	events := r.get("the events", "user.event_list_project", eventsSince(r.periodStart()))
	merged := r.list("the merged merge requests", "merge_request.list", r.mergedInPeriod())
	mrs := r.openMergeRequests(nil)
	issues := r.openIssues(nil)
	if err := r.need(events, merged, mrs, issues); err != nil {
		return err
	}
	r.describeActivity("Events", events)
	if len(events.items) > 0 {
		r.heading("Contributors")
		r.shareTable("Contributor", "Events", tally(events.items, authorOf))
	}
	r.section(mergedTitle, merged, mergedColumns...)
	r.section("Open merge requests", mrs, waitingColumns...)
	r.section("Open issues", issues, issueColumns...)
	return nil
}

func reportUnassigned(r *report) error {
	return r.describeOpenWork("Unassigned", filter{"assignee_id": "None"})
}

func reportStale(r *report) error {
	limit := r.daysAgo(r.args.Int("stale_days"))
	longestIdleFirst := filter{"updated_before": timestamp(limit), "order_by": "updated_at", "sort": "asc"}
	return r.describeOpenWork("Stale", longestIdleFirst)
}

func (r *report) describeOpenWork(adjective string, which filter) error {
	mrs := r.openMergeRequests(which)
	issues := r.openIssues(which)
	if err := r.need(mrs, issues); err != nil {
		return err
	}
	r.section(adjective+" merge requests", mrs,
		colMR, colTitle, colAuthor, colAssignees, colReviewers, colIdle, colStatus)
	r.section(adjective+" issues", issues, colIssue, colTitle, colAuthor, colAssignees, colLabels, colDue, colIdle)
	return nil
}

func reportVelocity(r *report) error {
	merged := r.list("the merged merge requests", "merge_request.list", r.mergedInPeriod())
	if err := r.need(merged); err != nil {
		return err
	}
	mean, median := meanAndMedian(mapped(merged.where(isMerged).items, timeToMerge))
	r.facts([]fact{
		{"Merged", merged.count()},
		{"Merges a week", weeklyRate(merged, r.args.Int("days"))},
		{"Mean time to merge", mean},
		{"Median time to merge", median},
	})
	r.dailyChart("Merges a day", merged, "merged_at")
	r.section(mergedTitle, merged, mergedColumns...)
	return nil
}

// weeklyRate ends in + for a cut list of unknown length.
func weeklyRate(d *reading, days int) string {
	count, suffix := len(d.items), ""
	if d.total != nil {
		count = *d.total
	} else if d.more {
		suffix = "+"
	}
	return fmt.Sprintf("%.1f%s", 7*float64(count)/float64(days), suffix)
}
