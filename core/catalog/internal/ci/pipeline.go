// Package ci holds the pipeline, job, environment and variable actions that need code.
package ci

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Latest returns the pipeline of a ref's head commit, which is that of its open
// merge request if it has one, or else the newest pipeline of the ref.
func Latest(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	wanted := subject{project: args.Str("project_id"), ref: args.Str("ref")}
	found, err := (&locator{subject: wanted, env: env, ownRoute: true}).locate(ctx)
	switch {
	case err != nil:
		return action.Output{}, err
	case found.pipeline == "":
		return action.Output{}, errNoPipeline(found)
	}
	return action.Output{Value: found.mark(found.pipeline), Next: afterPipeline(found.pipeline.Str("status"))}, nil
}

func errNoPipeline(found *located) error {
	return core.Errorf(core.NotFound, "No pipeline has run for %q. pipeline.diagnose looks for the reason.", found.ref)
}

// settled reports whether a status stays until someone acts.
func settled(status string) bool {
	return slices.Contains([]string{"success", "failed", "canceled", "skipped", "manual"}, status)
}

// afterPipeline returns the steps that fit a pipeline's status.
func afterPipeline(status string) []string {
	switch status {
	case "success", "skipped":
		return []string{"job.list"}
	case "failed":
		return []string{"pipeline.diagnose"}
	case "canceled":
		return []string{"pipeline.retry"}
	case "manual":
		return []string{"job.list", "job.play"}
	}
	return []string{"pipeline.wait", "pipeline.diagnose"}
}

// afterJob returns the steps that fit a job's status.
func afterJob(status string) []string {
	switch status {
	case "failed", "canceled":
		return []string{"job.trace", "job.retry"}
	case "manual":
		return []string{"job.play"}
	case "success":
		return []string{"job.trace"}
	case "running":
		return []string{"job.wait", "job.trace"}
	}
	return []string{"pipeline.diagnose"}
}

// BridgesRoute is the name that the list of trigger jobs has on every version.
const BridgesRoute = "GET /projects/{project_id}/pipelines/{pipeline_id}/bridges"

// TriggerJobs lists a pipeline's trigger jobs. The engine takes an instance
// that does not tell its version for a new one, so a 404 may be the route's.
func TriggerJobs(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if core.ErrorCode(err) == core.NotFound && env.AtLeast(ctx, triggerJobsSince) {
		return env.Call(ctx, BridgesRoute, args.Only("project_id", "pipeline_id", "scope", "page", "per_page"))
	}
	return out, err
}

const triggerJobsSince = "19.2"

// Trigger starts a pipeline with a trigger token. GitLab refuses variables
// that are not text, and a job would get them as text anyway.
func Trigger(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if variables, given := args["variables"].(map[string]any); given {
		for name, value := range variables {
			switch value.(type) {
			case bool, json.Number:
				variables[name] = fmt.Sprint(value)
			}
		}
	}
	return env.Send(ctx, args)
}

// Cancel cancels a pipeline or a job. GitLab answers 200 even when there was
// nothing left to cancel.
func Cancel(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if status := out.Value.Str("status"); slices.Contains([]string{"success", "failed", "skipped"}, status) {
		out.Notices = append(out.Notices, "It had already finished with status "+status+", and that stands.")
	} else if args.Bool("force") && status != "" && !strings.HasPrefix(status, "cancel") {
		out.Notices = append(out.Notices,
			"It was NOT canceled: force acts only on a job that is canceling. Cancel it without force first.")
	}
	return out, err
}

// Retry retries a pipeline. GitLab answers 201 even when it has no job that failed or was canceled.
func Retry(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if status := out.Value.Str("status"); slices.Contains([]string{"success", "failed", "skipped"}, status) {
		out.Notices = append(out.Notices, "Its status is still "+status+", so GitLab probably found no job to retry. "+
			"pipeline.create runs everything again.")
	}
	return out, err
}

// Schedule shows a schedule, and tells variables that are withheld from none.
func Schedule(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if out.Value.Has("id") && !out.Value.Has("variables") {
		out.Notices = append(out.Notices, "It may have variables and inputs: only its owner and Maintainers see them.")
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
	out.Notices = append(out.Notices,
		"The run is queued. Its pipeline appears shortly in pipeline.schedule_list_triggered_pipelines.")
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
		suites[i] = suite.With("test_cases", slices.DeleteFunc(suite.Items("test_cases"), didNotFail))
	}
	out.Value = out.Value.With("test_suites", suites)
	out.Notices = append(out.Notices, "Only failed tests are listed. all_cases=true lists the rest too.")
	return out, nil
}

func didNotFail(test action.JSON) bool {
	return test.Str("status") != "failed" && test.Str("status") != "error"
}
