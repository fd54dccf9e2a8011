package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	staleMergeRequestDays = 7
	staleBranchDays       = 30

	mergedTitle = "Created in the period and merged"

	openColumns   = "MR|Title|Author|Branches|Age (days)|Idle (days)|Status"
	mergedColumns = "MR|Title|Author|Merged|Time to merge"
	issueColumns  = "Issue|Title|Assignees|Labels|Due|Idle (days)"
)

var projectPrompts = []definition{{
	name: "summarize_pipeline_status", title: "Pipeline status", arguments: "project_id*", reads: "pipeline.latest job.list job.list_bridges", build: summarizePipeline,
	description: "Show the jobs (up to 100) of the default branch's latest pipeline as failed, passed or other, with failure reasons. If the head commit has no pipeline, the branch's newest is used.",
	task:        "Say whether the default branch is healthy. For each failed job give the likely cause and the next step. The action pipeline.diagnose reads the logs of failed jobs.",
}, {
	name: "summarize_open_mrs", title: "Open merge requests", arguments: "project_id*", reads: "merge_request.list", build: summarizeOpen,
	description: "Summarize a project's open merge requests (up to 100) with author, branches, age and merge status, marking the blocked and those idle for over 7 days. For one target branch use branch_mr_summary.",
	task:        "Summarize the open merge requests: what can merge now, what is blocked and by what, and what has gone stale. Name who should act on each.",
}, {
	name: "project_health_check", title: "Project health check", arguments: "project_id*", reads: "project.get pipeline.latest merge_request.list branch.list", build: checkHealth,
	description: "Assess a project's health from the default branch's latest pipeline, its open merge requests and its merged and stale branches (up to 100 of each).",
	task:        "Rate the pipeline, the merge requests and the branches as good, needing attention or critical. Then recommend maintenance, the most urgent first.",
}, {
	name: "branch_mr_summary", title: "Merge requests into a branch", arguments: "project_id* target_branch* state=opened", reads: "merge_request.list", build: summarizeBranch,
	description: "List the merge requests that target one branch (up to 100), with how many are ready, drafts or in conflict.",
	task:        "Summarize what is headed for this branch, what is ready and what holds back the rest. Suggest an order in which to merge.",
}, {
	name: "project_activity_report", title: "Project activity", arguments: "project_id* days=7", reads: "user.event_list_project merge_request.list issue.list", build: reportActivity,
	description: "Report a project's recent events by day and contributor, the merge requests created in the period and merged, and what is open (up to 100 of each).",
	task:        "Write a short activity report: what shipped, who was active, what is still open and any trend.",
}, {
	name: "mr_discussion_health", title: "Unresolved review threads", arguments: "project_id*", reads: "merge_request.list mr_review.discussion_list", build: reportThreads,
	description: "Find unresolved threads on a project's open merge requests (up to 20, with up to 100 threads each), for follow-up before merging. It does not cover approval rules.",
	task:        "List the merge requests that wait on threads, the longest wait first, and say who should answer or resolve each.",
}, {
	name: "unassigned_items", title: "Unassigned work", arguments: "project_id*", reads: "merge_request.list issue.list", build: reportUnassigned,
	description: "List a project's open merge requests and issues that have no assignee (up to 100 of each).",
	task:        "Say which of these need an owner first, going by labels, due dates and age, and suggest how to hand them out.",
}, {
	name: "stale_items_report", title: "Stale work", arguments: "project_id* stale_days=14", reads: "merge_request.list issue.list", build: reportStale,
	description: "List a project's open merge requests and issues with no update for a number of days (up to 100 of each).",
	task:        "For each item recommend one of: nudge its owner, reassign it or close it. Start with the longest idle.",
}, {
	name: "merge_velocity", title: "Merge velocity", arguments: "project_id* days=30", reads: "merge_request.list", build: reportVelocity,
	description: "Measure the merge rate and the mean and median time to merge, with a daily chart, from the merge requests created in the period and since merged (up to 100).",
	task:        "Interpret the rate and the times, point out outliers, and suggest how to merge sooner. What is still open or was created earlier is not counted, so the times lean short.",
}, {
	name: "release_readiness", title: "Release readiness", arguments: "project_id* branch=main", reads: "merge_request.list mr_review.discussion_list", build: checkRelease,
	description: "Check whether a branch is ready to release, from the open merge requests that target it (up to 100): drafts, conflicts and unresolved threads.",
	task:        "Give a go or no-go for releasing this branch. List what must be merged, fixed or put off first, and by whom.",
}}

func (r *report) openMergeRequests(more filter) *data {
	return r.list("the open merge requests", "merge_request.list", more.With(filter{"state": "opened"}))
}

func (r *report) openIssues(more filter) *data {
	return r.list("the open issues", "issue.list", more.With(filter{"state": "opened"}))
}

// latestPipeline waits for the default branch's pipeline. Having none is no failure.
func (r *report) latestPipeline() *data {
	latest := r.get("the latest pipeline", "pipeline.latest", nil)
	// Without a status it is the action's own finding that no pipeline has run.
	if r.wait(); core.ErrorCode(latest.err) == core.NotFound && workflow.Status(latest.err) == 0 {
		latest.err = nil
	}
	return latest
}

func (r *report) describePipeline(latest *data) {
	p := latest.Value
	switch {
	case !r.open("Latest pipeline of the default branch", latest):
	case !p.Has("id"):
		r.text("No pipeline has run there.")
	default:
		r.facts("Pipeline", p.Str("id"), "Status", p.Str("status"), "Branch", p.Str("ref"), "Commit", p.Str("sha"), "Head commit", p.Str("head_sha"),
			"Note", p.Str("fallback_note"), "Created", date(p.Time("created_at")), "Configuration error", p.Str("yaml_errors"), "URL", p.Str("web_url"))
	}
}

func summarizePipeline(r *report) error {
	latest := r.latestPipeline()
	if r.describePipeline(latest); !latest.Value.Has("id") {
		return latest.err
	}
	of := filter{"pipeline_id": latest.Value.Str("id")}
	jobs, triggers := r.list("the jobs", "job.list", of), r.list("the trigger jobs", "job.list_bridges", of)
	r.wait()
	all := &data{items: slices.Concat(jobs.items, triggers.items), err: jobs.err, more: jobs.more || triggers.more || triggers.err != nil}
	r.section("Failed jobs", all.having("status", "failed"),
		"Job=name|ID=id|Stage=stage|Reason=failure_reason|Allowed to fail=allow_failure|Downstream pipeline=downstream_pipeline.id|URL=web_url")
	r.section("Passed jobs", all.having("status", "success"), "Job=name|Stage=stage")
	r.section("Other jobs", all.where(func(job action.JSON) bool { return job.Str("status") != "failed" && job.Str("status") != "success" }),
		"Job=name|Stage=stage|Status=status")
	return nil
}

func summarizeOpen(r *report) error {
	mrs := r.openMergeRequests(nil)
	err := r.need(mrs)
	r.readiness(mrs)
	r.section("Open", mrs, openColumns)
	r.section("Blocked", mrs.where(isBlocked), "MR|Title|Status")
	r.section("Stale, with no update for over 7 days", mrs.where(r.idle(staleMergeRequestDays)), "MR|Title|Idle (days)")
	return err
}

func checkHealth(r *report) error {
	project, mrs, branches := r.get("the project", "project.get", nil), r.openMergeRequests(nil), r.list("the branches", "branch.list", nil)
	r.describePipeline(r.latestPipeline())
	if r.open("Open merge requests", mrs) {
		r.readiness(mrs)
	}
	r.section("Merge requests with no update for over 7 days", mrs.where(r.idle(staleMergeRequestDays)), "MR|Title|Author|Idle (days)|Status")
	if r.open("Branches", branches) {
		others := branches.where(func(b action.JSON) bool { return !b.Bool("default") })
		merged := others.having("merged", "true")
		stale := others.where(func(b action.JSON) bool {
			return !b.Bool("merged") && b.Time("commit.committed_date").Before(r.daysAgo(staleBranchDays))
		})
		r.facts("Branches", branches.count(), "Default branch", project.Value.Str("default_branch"),
			"Merged and not deleted", merged.count(), "Stale, unmerged with no commit for over 30 days", stale.count())
		if tidy := slices.Concat(merged.items, stale.items); len(tidy) > 0 {
			r.grid("Branch|Merged|Protected|Idle (days)", each(tidy, func(b action.JSON) row {
				return row{b.Str("name"), b.Bool("merged"), b.Bool("protected"), r.daysSince(b.Time("commit.committed_date"))}
			}))
		}
	}
	return project.err
}

// checkBranch tells a mistyped branch from one that nothing targets. It is only
// a look-up, so the prompt works without it.
func (r *report) checkBranch(mrs *data, branch string) {
	if mrs.err != nil || len(mrs.items) > 0 {
		return
	}
	if _, err := r.session.Read(r.ctx, "branch.get", r.args.Only("project_id").With(filter{"branch_name": branch})); core.ErrorCode(err) == core.NotFound {
		r.caveat("The project has no branch named %s.", branch)
	}
}

func summarizeBranch(r *report) error {
	mrs := r.list("the merge requests", "merge_request.list", r.args.Only("target_branch", "state"))
	err := r.need(mrs)
	r.checkBranch(mrs, r.args.Str("target_branch"))
	r.readiness(mrs)
	r.section("Merge requests", mrs, "MR|Title|Author|Source=source_branch|Reviewers|Age (days)|Status")
	return err
}

func reportActivity(r *report) error {
	events := r.get("the events", "user.event_list_project", r.eventsInPeriod())
	merged, mrs, issues := r.list("the merged merge requests", "merge_request.list", r.mergedInPeriod()), r.openMergeRequests(nil), r.openIssues(nil)
	err := r.need(events, merged, mrs, issues)
	r.activity(events)
	if events.err == nil && len(events.items) > 0 {
		r.heading("Contributors")
		r.shares("Contributor|Events", tally(events.items, func(e action.JSON) string { return fmt.Sprint(r.cell(e, "Author")) }))
	}
	r.section(mergedTitle, merged, mergedColumns)
	r.section("Open merge requests", mrs, "MR|Title|Author|Idle (days)|Status")
	r.section("Open issues", issues, issueColumns)
	return err
}

// threads writes, for each merge request, its threads that can be resolved.
func (r *report) threads(mrs *data) {
	lists := each(mrs.items, func(mr action.JSON) *data {
		if mr.Str("user_notes_count") == "0" {
			return &data{}
		}
		return r.list("the threads of !"+mr.Str("iid"), "mr_review.discussion_list", filter{"merge_request_iid": mr.Str("iid")})
	})
	r.wait()
	hasNote := func(test func(note action.JSON) bool) func(action.JSON) bool {
		return func(thread action.JSON) bool { return slices.ContainsFunc(thread.Items("notes"), test) }
	}
	var rows, waiting []row
	sum := data{more: mrs.more}
	for i, mr := range mrs.items {
		resolvable := lists[i].where(hasNote(func(n action.JSON) bool { return n.Bool("resolvable") }))
		open := resolvable.where(hasNote(func(n action.JSON) bool { return n.Bool("resolvable") && !n.Bool("resolved") }))
		rows = append(rows, row{r.cell(mr, "MR"), mr.Str("title"), r.cell(mr, "Author"), mergeStatus(mr), resolvable.count(), open.count()})
		sum.more = sum.more || open.more || open.err != nil
		for _, thread := range open.items {
			notes := thread.Items("notes")
			first, last := notes[0], notes[len(notes)-1]
			waiting = append(waiting, row{r.cell(mr, "MR"), r.cell(first, "Author"), first.Str("position.new_path"), excerpt(first.Str("body")),
				r.cell(last, "Author"), r.daysSince(last.Time("created_at"))})
		}
	}
	r.heading("Open merge requests (%s)", mrs.count())
	r.grid("MR|Title|Author|Status|Threads|Unresolved", rows)
	r.heading("Unresolved threads (%s)", sum.figure(len(waiting)))
	if len(waiting) > 0 || !sum.more {
		r.grid("MR|Started by|File|Comment|Last word|Idle (days)", waiting)
	}
}

func reportThreads(r *report) error {
	mrs := r.openMergeRequests(filter{"per_page": 20, "order_by": "updated_at"})
	err := r.need(mrs)
	r.threads(mrs)
	return err
}

func checkRelease(r *report) error {
	mrs := r.openMergeRequests(filter{"target_branch": r.args.Str("branch")})
	err := r.need(mrs)
	r.checkBranch(mrs, r.args.Str("branch"))
	r.readiness(mrs)
	r.threads(mrs)
	return err
}

func (r *report) openWork(adjective string, which filter) error {
	mrs, issues := r.openMergeRequests(which), r.openIssues(which)
	err := r.need(mrs, issues)
	r.section(adjective+" merge requests", mrs, "MR|Title|Author|Assignees|Reviewers|Idle (days)|Status")
	r.section(adjective+" issues", issues, "Issue|Title|Author|Assignees|Labels|Due|Idle (days)")
	return err
}

func reportUnassigned(r *report) error {
	return r.openWork("Unassigned", filter{"assignee_id": "None"})
}

func reportStale(r *report) error {
	return r.openWork("Stale", filter{"updated_before": r.daysAgo(r.args.Int("stale_days")).Format(time.RFC3339), "order_by": "updated_at", "sort": "asc"})
}

func reportVelocity(r *report) error {
	merged := r.list("the merged merge requests", "merge_request.list", r.mergedInPeriod())
	err := r.need(merged)
	mean, median := meanAndMedian(each(merged.where(func(mr action.JSON) bool { return mr.Has("merged_at") }).items, timeToMerge))
	count := *cmp.Or(merged.total, new(len(merged.items)))
	r.facts("Merged", merged.count(), "Merges a week", fmt.Sprintf("%.1f", 7*float64(count)/float64(r.args.Int("days")))+when(merged.more && merged.total == nil, "+"),
		"Mean time to merge", mean, "Median time to merge", median)
	r.perDay("Merges a day", merged, "merged_at")
	r.section(mergedTitle, merged, mergedColumns)
	return err
}
