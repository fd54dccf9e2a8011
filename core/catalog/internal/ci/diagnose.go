package ci

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// What Diagnose takes and calls.
var (
	DiagnoseParams = []action.Param{
		{Name: "project_id", Type: action.String, Required: true},
		{Name: "pipeline_id", Type: action.Integer},
		{Name: "merge_request_iid", Type: action.Integer, Doc: "Diagnose the newest pipeline of this merge request"},
		{Name: "ref", Type: action.String, Doc: "Diagnose the newest pipeline of this branch or tag. " + noneNamed},
	}
	DiagnoseUses   = []string{"job.list", "job.list_bridges"}
	DiagnoseMayUse = slices.Concat(LocateMayUse, []string{
		"pipeline.get", "pipeline.list", "job.trace", "pipeline.test_report_summary", "pipeline.test_report",
		"template.lint_project", "runner.list_project", "runner.get",
	})
)

// diagnosis is the work of one call of Diagnose.
type diagnosis struct {
	report
	env   action.Env
	found *located
	root  *run
	// runs are the pipelines that were read, the root first.
	runs    []*run
	notices []string
}

// Diagnose explains why a pipeline failed or waits, or why there is none.
func Diagnose(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	d := &diagnosis{env: env}
	if err := d.locate(ctx, args); err != nil {
		return action.Output{}, err
	}
	if d.found.pipeline == "" {
		d.Summary = "No pipeline has run for it. " +
			"The usual causes are a missing CI configuration, rules that match no job, and [skip ci]."
		d.checkConfig(ctx, d.found.ref)
		return d.output(), ctx.Err()
	}
	if err := d.walk(ctx); err != nil {
		return action.Output{}, err
	}
	together(
		func() { d.found.checkHead(ctx, env) },
		func() { d.readLogs(ctx) },
		func() { d.readTests(ctx) },
		func() { d.readHistory(ctx) },
		func() { d.readRetries(ctx) },
		func() { d.readRunners(ctx) },
	)
	d.Pipeline = pick(d.found.mark(d.found.pipeline),
		"id", "status", "ref", "sha", "merge_request_iid", "fallback_note", "head_sha", "web_url")
	d.conclude(ctx)
	return d.output(), ctx.Err()
}

// locate finds the pipeline and reads its jobs. It reads those of the likely
// pipeline while it makes sure, which saves a round trip.
func (d *diagnosis) locate(ctx context.Context, args action.Args) (err error) {
	var likely *run
	var makeSure func()
	if args.Has("pipeline_id") {
		likely = &run{project: args.Str("project_id"), id: args.JSON("pipeline_id")}
		makeSure = func() {
			var out action.Output
			out, err = d.env.Call(ctx, "pipeline.get", likely.args())
			d.found = &located{pipeline: out.Value, project: likely.project}
		}
	} else {
		finder := &locator{env: d.env}
		if finder.subject, err = subjectOf(ctx, d.env, args); err != nil {
			return err
		}
		if likely, err = d.guess(ctx, finder); err != nil {
			return err
		}
		d.notices, makeSure = finder.notices, func() { d.found, err = finder.finish(ctx) }
	}
	if likely == nil {
		makeSure()
	} else {
		together(makeSure, func() { likely.read(ctx, d.env) })
	}
	if err != nil || d.found.pipeline == "" {
		return err
	}
	if d.root = likely; likely == nil || likely.id != d.found.pipeline.Get("id") {
		d.root = &run{project: d.found.project, id: d.found.pipeline.Get("id")}
		d.root.read(ctx, d.env)
	}
	return d.root.err
}

// guess takes the locator's first step, and returns the likely pipeline or nil.
func (d *diagnosis) guess(ctx context.Context, finder *locator) (likely *run, err error) {
	var recent action.Output
	together(
		func() { err = finder.begin(ctx) },
		func() { d.env.AtLeast(ctx, triggerJobsSince) }, // so that the jobs need not wait for the version
		func() {
			if finder.ref != "" {
				args := action.Args{"project_id": finder.home(), "source": "merge_request_event", "per_page": 50}
				recent, _ = d.env.Call(ctx, pipelinesRoute, args)
			}
		},
	)
	ownRefs := "refs/merge-requests/" + finder.request.Str("iid") + "/"
	for _, pipeline := range recent.Value.Items("") {
		if strings.HasPrefix(pipeline.Str("ref"), ownRefs) {
			return &run{project: projectOf(d.env, pipeline, finder.home()), id: pipeline.Get("id")}, err
		}
	}
	if finder.latest.Has("id") {
		return &run{project: finder.project, id: finder.latest.Get("id")}, err
	}
	return nil, err
}

// conclude writes the summary, from our words and numbers alone.
func (d *diagnosis) conclude(ctx context.Context) {
	var sentences []string
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if d.found.outdated {
		say("The head commit has no pipeline, so this is about an earlier commit.")
	}
	say("%s", d.outcome(ctx))
	if len(d.Pending) > 0 {
		say("Jobs that wait to start: %d.", len(d.Pending))
	}
	if len(d.Allowed) > 0 {
		say("Failures that do not fail the pipeline: %d.", len(d.Allowed))
	}
	if len(d.PassedOnRetry) > 0 {
		say("Jobs that failed and then passed on a retry: %d.", len(d.PassedOnRetry))
	}
	if d.History != nil && d.History.SameCommitPassed != nil {
		say("The same commit passed in another pipeline, so the cause may lie outside the code.")
	} else if d.History != nil && d.History.PassedSince != nil {
		say("A later commit has passed.")
	}
	d.Summary = strings.Join(sentences, " ")
}

func (d *diagnosis) outcome(ctx context.Context) string {
	pipeline := d.found.pipeline
	switch status := pipeline.Str("status"); {
	case pipeline.Str("yaml_errors") != "":
		d.ConfigErrors = []string{d.quote(pipeline.Str("yaml_errors"), 1000)}
		return "The CI configuration is invalid, so no job ran."
	case len(d.Failed) > 0 && !settled(status):
		return fmt.Sprintf("Failed jobs: %d. The pipeline has not finished.", len(d.Failed))
	case len(d.Failed) > 0:
		return fmt.Sprintf("Failed jobs: %d.", len(d.Failed))
	case status == "success":
		return "The pipeline passed."
	case status == "manual":
		return "No job failed. The pipeline waits for a person to start a manual job."
	case status == "failed" && d.hasNoJobs(ctx):
		if mergeRefKind(pipeline) == "" { // GitLab simulates pipelines only for branches and tags
			d.checkConfig(ctx, pipeline.Str("ref"))
		}
		return "The pipeline failed and has no jobs. The usual causes are an invalid configuration, " +
			"an unverified account and an external check (repository.commit_statuses)."
	case status == "failed":
		return "The pipeline failed, but none of its jobs did. " +
			"Look for an external check with repository.commit_statuses."
	case settled(status):
		return "No job failed. The pipeline was " + status + "."
	}
	return "No job has failed so far."
}

func (d *diagnosis) hasNoJobs(ctx context.Context) bool {
	jobs, err := d.env.Call(ctx, "job.list", d.root.args().With(action.Args{"per_page": 1}))
	return err == nil && !jobs.Value.Has("0") && d.root.bridges == nil
}

func (d *diagnosis) output() action.Output {
	next := d.nextSteps()
	d.fit(min(reportRoom, d.env.Room()))
	return action.Output{Value: action.Marshal(&d.report), Notices: d.notices, Next: next}
}

func (d *diagnosis) nextSteps() []string {
	switch status := d.found.pipeline.Str("status"); {
	case len(d.ConfigErrors) > 0:
		return []string{"repository.file_get", "template.lint"}
	case d.found.pipeline == "":
		return []string{"pipeline.create"}
	case len(d.Failed) > 0 && d.History.blamesCommits():
		return []string{"job.trace", "repository.compare", "job.retry"}
	case len(d.Failed) > 0:
		return []string{"job.trace", "job.retry"}
	case status == "failed":
		return []string{"repository.commit_statuses"}
	case len(d.Pending) > 0:
		return []string{"pipeline.wait", "runner.list_project"}
	case !settled(status):
		return []string{"pipeline.wait"}
	default:
		return afterPipeline(status)
	}
}

// quote returns the start of a text of GitLab's. It masks first, since half a token would show.
func (d *diagnosis) quote(text string, limit int) string { return shorten(d.env.Mask(text), limit) }

// together runs the steps at the same time.
func together(steps ...func()) { workflow.Each(steps, len(steps), func(step func()) { step() }) }
