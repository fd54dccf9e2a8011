package ci

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// What Diagnose takes and calls.
var (
	DiagnoseParams = []action.Param{
		{Name: "project_id", Type: action.String, Required: true},
		{Name: "pipeline_id", Type: action.Integer},
		{Name: "merge_request_iid", Type: action.Integer, Doc: "Diagnose the newest pipeline of this merge request"},
		{Name: "ref", Type: action.String, Doc: "Diagnose the newest pipeline of this branch or tag. Without any of the three, that of the default branch"},
	}
	DiagnoseUses   = []string{"job.list", "job.list_bridges"}
	DiagnoseMayUse = []string{
		"pipeline.get", "pipeline.latest", "merge_request.get", "job.trace",
		"pipeline.test_report_summary", "pipeline.test_report", "template.lint_project",
	}
)

// reportRoom keeps both forms of a diagnosis under 8 kB.
const reportRoom = 6500

type report struct {
	Summary      string       `json:"summary"`
	Pipeline     action.JSON  `json:"pipeline,omitempty"`
	ConfigErrors []string     `json:"config_errors,omitempty"`
	Failed       []*failedJob `json:"failed_jobs,omitempty"`
	// Allowed failures did not make the pipeline fail.
	Allowed []*failedJob `json:"allowed_failures,omitempty"`
	// Omitted counts the failed jobs for which there was no room.
	Omitted int      `json:"jobs_not_shown,omitempty"`
	NotRead []string `json:"not_read,omitempty"`
}

// Diagnose explains why a pipeline failed, or why there is none.
func Diagnose(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if len(args.Only("pipeline_id", "merge_request_iid", "ref")) > 1 && !args.Has("pipeline_id") {
		return action.Output{}, core.Errorf(core.Invalid, "Give merge_request_iid or ref, not both.")
	}
	project := args.Str("project_id")
	pipeline, ref, err := findPipeline(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	var r report
	if pipeline == "" {
		r.Summary = "No pipeline has run for it. The usual causes are a missing .gitlab-ci.yml, rules that match no job, and [skip ci]."
		r.lint(ctx, env, project, ref)
		return action.Output{Value: action.Marshal(r)}, nil
	}
	if args.Has("merge_request_iid") { // a fork's pipeline runs in the fork
		project = projectOf(env, pipeline, project)
	}
	root := &run{project: project, id: pipeline.Get("id")}
	if err := r.walk(ctx, env, root); err != nil {
		return action.Output{}, err
	}
	r.explain(ctx, env)
	r.Pipeline = pick(pipeline, "id", "status", "ref", "sha", "fallback_note", "web_url")
	r.conclude(ctx, env, root, pipeline)
	r.fit(min(reportRoom, env.Room()))
	return action.Output{Value: action.Marshal(r)}, ctx.Err()
}

// findPipeline returns the pipeline that args name or, when none has run, the
// ref for which it is missing.
func findPipeline(ctx context.Context, env action.Env, args action.Args) (pipeline action.JSON, ref string, err error) {
	switch {
	case args.Has("pipeline_id"):
		out, err := env.Call(ctx, "pipeline.get", args.Only("project_id", "pipeline_id"))
		return out.Value, "", err
	case args.Has("merge_request_iid"):
		out, err := env.Call(ctx, "merge_request.get", args.Only("project_id", "merge_request_iid"))
		if !out.Value.Has("head_pipeline.id") {
			return "", out.Value.Str("source_branch"), err
		}
		return out.Value.Get("head_pipeline"), "", nil
	}
	out, err := env.Call(ctx, "pipeline.latest", args.Only("project_id", "ref"))
	if noneHasRun(err) {
		return "", args.Str("ref"), nil
	}
	return out.Value, "", err
}

// projectOf names the project of a pipeline, by its path where that is known.
func projectOf(env action.Env, pipeline action.JSON, fallback string) string {
	if rest, ok := strings.CutPrefix(pipeline.Str("web_url"), env.BaseURL()+"/"); ok {
		if path, _, ok := strings.Cut(rest, "/-/pipelines/"); ok {
			return path
		}
	}
	return cmp.Or(pipeline.Str("project_id"), fallback)
}

// conclude writes the summary, from our words and numbers alone.
func (r *report) conclude(ctx context.Context, env action.Env, root *run, pipeline action.JSON) {
	status := pipeline.Str("status")
	switch {
	case pipeline.Str("yaml_errors") != "":
		r.Summary = "The CI configuration is invalid, so no job ran."
		r.ConfigErrors = []string{shorten(pipeline.Str("yaml_errors"), 1000)}
	case len(r.Failed) > 0:
		r.Summary = fmt.Sprintf("Failed jobs: %d.", len(r.Failed))
		if !settled(status) {
			r.Summary += " The pipeline has not finished."
		}
	case status == "success":
		r.Summary = "The pipeline passed."
	case status == "manual":
		r.Summary = "No job failed. The pipeline waits for a person to start a manual job."
	case status == "failed":
		r.Summary = "The pipeline failed, but none of its jobs did. Look for an external check with repository.commit_statuses."
		if jobs, err := env.Call(ctx, "job.list", root.args().With(action.Args{"per_page": 1})); err == nil && !jobs.Value.Has("0") && root.bridges == nil {
			r.Summary = "The pipeline failed and has no jobs. The usual causes are an invalid configuration, an unverified account and an external check (repository.commit_statuses)."
			r.lint(ctx, env, root.project, pipeline.Str("ref"))
		}
	case settled(status):
		r.Summary = "No job failed. The pipeline was " + status + "."
	default:
		r.Summary = "No job has failed so far. pipeline.wait waits for the end."
	}
	if len(r.Allowed) > 0 {
		r.Summary += fmt.Sprintf(" Failures that do not fail the pipeline: %d.", len(r.Allowed))
	}
}

// lint simulates a pipeline for ref, which also finds rules that match no job.
func (r *report) lint(ctx context.Context, env action.Env, project, ref string) {
	out, err := env.Call(ctx, "template.lint_project", action.Args{"project_id": project, "content_ref": ref, "dry_run_ref": ref, "dry_run": true})
	if err != nil {
		r.NotRead = append(r.NotRead, unread("The CI configuration", err))
	}
	problems := out.Value.Items("errors")
	for _, problem := range problems[:min(len(problems), 5)] {
		r.ConfigErrors = append(r.ConfigErrors, shorten(problem.Str(""), 400))
	}
}

// fit drops the least useful parts until the report takes room bytes.
func (r *report) fit(room int) {
	const few = 5
	if more := len(r.NotRead) - few; more > 0 {
		r.NotRead = append(r.NotRead[:few], fmt.Sprintf("And %d more.", more))
	}
	drop := func(jobs *[]*failedJob, keep int) {
		for len(*jobs) > keep && (len(*jobs) > 20 || len(action.Marshal(r)) > room) {
			*jobs = (*jobs)[:len(*jobs)-1]
			r.Omitted++
		}
	}
	drop(&r.Allowed, few)
	drop(&r.Failed, maxExplained)
	drop(&r.Allowed, 0)
	drop(&r.Failed, 1)
}

func unread(what string, err error) string {
	return what + ": " + shorten(strings.TrimPrefix(err.Error(), "pipeline.diagnose failed. "), 200)
}

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "[...]"
}

func pick(object action.JSON, names ...string) action.JSON {
	picked := action.JSON("{}")
	for _, name := range names {
		if object.Has(name) {
			picked = picked.With(name, object.Get(name))
		}
	}
	return picked
}

// noneHasRun tells Latest's own finding that there is no pipeline from GitLab's 404.
func noneHasRun(err error) bool {
	return core.ErrorCode(err) == core.NotFound && workflow.Status(err) == 0
}
