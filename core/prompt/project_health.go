package prompt

import (
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const staleBranchDays = 30

func summarizePipeline(r *report) error {
	latest := r.fetchLatestPipeline()
	r.describePipeline(latest)
	if !latest.Value.Has("id") {
		return latest.err
	}
	inPipeline := filter{"pipeline_id": latest.Value.Str("id")}
	plain := r.list("the jobs", "job.list", inPipeline)
	triggers := r.list("the trigger jobs", "job.list_bridges", inPipeline)
	r.fetch()
	jobs := &reading{
		items: slices.Concat(plain.items, triggers.items),
		err:   plain.err,
		more:  plain.more || triggers.isIncomplete(),
	}
	others := jobs.where(func(job action.JSON) bool {
		return job.Str("status") != "failed" && job.Str("status") != "success"
	})

	name, stage := columnAt("Job", "name"), columnAt("Stage", "stage")
	r.section("Failed jobs", jobs.having("status", "failed"),
		name,
		columnAt("ID", "id"),
		stage,
		columnAt("Reason", "failure_reason"),
		columnAt("Allowed to fail", "allow_failure"),
		columnAt("Downstream pipeline", "downstream_pipeline.id"),
		columnAt("URL", "web_url"),
	)
	r.section("Passed jobs", jobs.having("status", "success"), name, stage)
	r.section("Other jobs", others, name, stage, columnAt("Status", "status"))
	return nil
}

func checkHealth(r *report) error {
	project := r.get("the project", "project.get", nil)
	mrs := r.openMergeRequests(nil)
	branches := r.list("the branches", "branch.list", nil)
	latest := r.fetchLatestPipeline()
	if project.err != nil {
		return project.err
	}
	r.describePipeline(latest)
	if r.openSection("Open merge requests", mrs) {
		r.readiness(mrs)
	}
	stale := mrs.where(r.idleFor(staleMergeRequestDays))
	r.section("Merge requests with no update for over 7 days", stale, waitingColumns...)
	if r.openSection("Branches", branches) {
		r.describeBranches(branches, project.Value.Str("default_branch"))
	}
	return nil
}

// fetchLatestPipeline reads the default branch's pipeline, with all else that
// is queued. Having none is no failure.
func (r *report) fetchLatestPipeline() *reading {
	latest := r.get("the latest pipeline", "pipeline.latest", nil)
	r.fetch()
	// Without a status it is the action's own finding that no pipeline has run.
	if core.ErrorCode(latest.err) == core.NotFound && workflow.Status(latest.err) == 0 {
		latest.err = nil
	}
	return latest
}

func (r *report) describePipeline(latest *reading) {
	if !r.openSection("Latest pipeline of the default branch", latest) {
		return
	}
	pipeline := latest.Value
	if !pipeline.Has("id") {
		r.text("No pipeline has run there.")
		return
	}
	r.facts([]fact{
		{"Pipeline", pipeline.Str("id")},
		{"Status", pipeline.Str("status")},
		{"Branch", pipeline.Str("ref")},
		{"Commit", pipeline.Str("sha")},
		{"Head commit", pipeline.Str("head_sha")},
		{"Note", pipeline.Str("fallback_note")},
		{"Created", date(pipeline.Time("created_at"))},
		{"Configuration error", pipeline.Str("yaml_errors")},
		{"URL", pipeline.Str("web_url")},
	})
}

func (r *report) describeBranches(branches *reading, defaultBranch string) {
	const lastCommit = "commit.committed_date"
	others := branches.where(func(branch action.JSON) bool { return !branch.Bool("default") })
	merged := others.having("merged", "true")
	stale := others.where(func(branch action.JSON) bool {
		return !branch.Bool("merged") && branch.Time(lastCommit).Before(r.daysAgo(staleBranchDays))
	})
	r.facts([]fact{
		{"Branches", branches.count()},
		{"Default branch", defaultBranch},
		{"Merged and not deleted", merged.count()},
		{"Stale, unmerged with no commit for over 30 days", stale.count()},
	})
	if toTidy := slices.Concat(merged.items, stale.items); len(toTidy) > 0 {
		r.table(toTidy,
			columnAt("Branch", "name"),
			flagColumn("Merged", "merged"),
			flagColumn("Protected", "protected"),
			daysColumn("Idle (days)", lastCommit),
		)
	}
}
