// Package ci holds the pipeline, job and variable actions that need code.
package ci

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// The look-ups of Latest.
const (
	pipelinesRoute = "GET /projects/{project_id}/pipelines"
	pipelineRoute  = "GET /projects/{project_id}/pipelines/{pipeline_id}"
	commitRoute    = "GET /projects/{project_id}/repository/commits/{sha}"
)

// LatestMayUse lists what Latest calls when it falls back.
var LatestMayUse = []string{workflow.ProjectRoute, pipelinesRoute, pipelineRoute, commitRoute}

// Latest returns the pipeline of a ref's head commit or, when that has none,
// the newest pipeline of the ref.
func Latest(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	// GitLab answers 403 when the head commit has no pipeline.
	if code := core.ErrorCode(err); code != core.Forbidden && code != core.NotFound {
		return out, err
	}
	project, ref := args.Only("project_id"), args.Str("ref")
	if ref == "" {
		found, err := env.Call(ctx, workflow.ProjectRoute, project)
		if err != nil {
			return action.Output{}, err
		}
		if ref = found.Value.Str("default_branch"); ref == "" {
			return action.Output{}, core.Errorf(core.NotFound, "The project has no branch yet, and so no pipeline.")
		}
	}
	newest, err := env.Call(ctx, pipelinesRoute, project.With(action.Args{"ref": ref, "per_page": 1}))
	if err != nil {
		return action.Output{}, err
	}
	pipeline := newest.Value.Get("0")
	if !pipeline.Has("id") {
		return action.Output{}, core.Errorf(core.NotFound, "No pipeline has run for %q. Those of a merge request are under merge_request.pipelines.", ref)
	}
	if whole, err := env.Call(ctx, pipelineRoute, project.With(action.Args{"pipeline_id": pipeline.Get("id")})); err == nil {
		pipeline = whole.Value
	}
	if head, err := env.Call(ctx, commitRoute, project.With(action.Args{"sha": ref})); err == nil {
		if head.Value.Str("id") == pipeline.Str("sha") {
			return action.Output{Value: pipeline}, nil
		}
		pipeline = pipeline.With("head_sha", head.Value.Str("id"))
	}
	const note = "The head commit has no pipeline. This is the newest pipeline of the ref, for an earlier commit."
	return action.Output{Value: pipeline.With("fallback_note", note)}, nil
}

// Cancel cancels a pipeline or a job. GitLab answers 200 even when there was
// nothing left to cancel.
func Cancel(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if status := out.Value.Str("status"); slices.Contains([]string{"success", "failed", "skipped"}, status) {
		out.Notices = append(out.Notices, fmt.Sprintf("It had already finished with status %s, and that stands.", status))
	}
	return out, err
}

// RunSchedule plays a schedule and shows it, since GitLab's own answer is empty.
func RunSchedule(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err != nil {
		return out, err
	}
	out.Value = action.Marshal(action.Args{"id": args["schedule_id"]})
	if schedule, err := env.Call(ctx, "pipeline.schedule_get", args.Only("project_id", "schedule_id")); err == nil {
		out.Value = schedule.Value
	}
	out.Notices = append(out.Notices, "The run is queued. Its pipeline appears shortly in pipeline.schedule_list_triggered_pipelines.")
	return out, nil
}

// TestReport leaves out the cases that did not fail, unless all_cases is set:
// there can be thousands around the few that matter.
func TestReport(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	suites := out.Value.Items("test_suites")
	if len(suites) == 0 || args.Bool("all_cases") {
		return out, err
	}
	for i, suite := range suites {
		suites[i] = suite.With("test_cases", slices.DeleteFunc(suite.Items("test_cases"), func(test action.JSON) bool {
			return test.Str("status") != "failed" && test.Str("status") != "error"
		}))
	}
	out.Value = out.Value.With("test_suites", suites)
	out.Notices = append(out.Notices, "Only failed tests are listed. all_cases=true lists the rest too.")
	return out, nil
}
