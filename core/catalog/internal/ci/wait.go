package ci

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

var (
	intervalParam = action.Param{
		Name: "interval_seconds", Type: action.Integer, Local: true, Default: "5",
		Doc: "Seconds between polls, 5 to 60",
	}
	timeoutParam = action.Param{
		Name: "timeout_seconds", Type: action.Integer, Local: true, Default: "50",
		Doc: "Seconds to wait, up to 3600. Many clients give up on a call after 60",
	}
)

// The parameters of WaitForJob and WaitForPipeline.
var (
	JobWaitParams      = []action.Param{intervalParam, timeoutParam}
	PipelineWaitParams = []action.Param{
		{Name: "pipeline_id", Optional: true, InExample: true},
		{Name: "merge_request_iid", Type: action.Integer, Local: true, Doc: "Wait for this merge request's pipeline"},
		{Name: "ref", Type: action.String, Local: true, Doc: "Wait for this branch's or tag's pipeline. " + noneNamed},
		intervalParam, timeoutParam,
	}
)

const noneNamed = "Without any of the three, that of the checkout's branch or else the default branch"

// timeToAppear is how long a commit that was just pushed may lack its pipeline.
const timeToAppear = 30 * time.Second

// WaitForJob polls a job until it settles or the time is up.
func WaitForJob(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := poll(ctx, env, args, func() (action.JSON, error) {
		out, err := env.Send(ctx, args)
		return out.Value, err
	})
	out.Next = afterJob(out.Value.Str("status"))
	return out, err
}

// WaitForPipeline polls a pipeline until it settles or the time is up. For a
// ref or a merge request it first waits for the head commit to get one.
func WaitForPipeline(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	w := pipelineWatch{env: env, start: env.Now()}
	var err error
	if args.Has("pipeline_id") {
		w.found = &located{project: args.Str("project_id"), pipeline: action.JSON("{}").With("id", args["pipeline_id"])}
	} else if w.subject, err = subjectOf(ctx, env, args); err != nil {
		return action.Output{}, err
	}
	out, err := poll(ctx, env, args, func() (action.JSON, error) { return w.look(ctx) })
	if w.found == nil {
		out.Notices = append(out.Notices, "The head commit has no pipeline yet.")
	}
	out.Notices, out.Next = append(w.notices, out.Notices...), afterPipeline(out.Value.Str("status"))
	return out, err
}

type pipelineWatch struct {
	subject
	env   action.Env
	start time.Time
	// found is set once it is clear which pipeline is meant.
	found *located
}

func (w *pipelineWatch) look(ctx context.Context) (action.JSON, error) {
	if w.found != nil {
		args := action.Args{"project_id": w.found.project, "pipeline_id": w.found.pipeline.Str("id")}
		out, err := w.env.Send(ctx, args)
		return w.found.mark(out.Value), err
	}
	found, err := (&locator{subject: w.subject, env: w.env}).locate(ctx)
	switch {
	case err != nil:
		return "", err
	case (found.pipeline == "" || found.outdated) && w.env.Now().Sub(w.start) < timeToAppear:
		return "{}", nil
	case found.pipeline == "":
		return "", errNoPipeline(found)
	}
	w.found = found
	return found.mark(found.pipeline), nil
}

// poll looks until the status settles. Running out of time is a result, and so
// is a failed pipeline.
func poll(
	ctx context.Context, env action.Env, args action.Args, look func() (action.JSON, error),
) (action.Output, error) {
	interval, timeout := args.Int("interval_seconds"), args.Int("timeout_seconds")
	if interval < 5 || interval > 60 || timeout < 1 || timeout > 3600 {
		const ranges = "interval_seconds must be from 5 to 60, and timeout_seconds from 1 to 3600."
		return action.Output{}, core.Errorf(core.Invalid, ranges)
	}
	var out action.Output
	start := env.Now()
	deadline := start.Add(time.Duration(timeout) * time.Second)
	for polls := int64(1); ; polls++ {
		pause := time.Duration(interval) * time.Second
		switch value, err := look(); {
		case err == nil:
			out = action.Output{Value: value}
		case out.Value != "" && ctx.Err() == nil && isTemporary(err):
			pause = max(pause, workflow.Failure(err).RetryAfter)
			out.Notices = []string{"The last poll failed, so the status may be out of date."}
		default:
			return action.Output{}, err
		}
		status := out.Value.Str("status")
		env.Progress(polls, 0, status)
		if settled(status) {
			return ended(out, env.Now().Sub(start)), nil
		}
		left := deadline.Sub(env.Now())
		if left <= 0 {
			return ended(out, env.Now().Sub(start)), nil
		}
		switch err := env.Sleep(ctx, min(pause, left)); {
		case core.ErrorCode(err) == core.Timeout: // the server is stopping
			return ended(out, env.Now().Sub(start)), nil
		case err != nil:
			return action.Output{}, err
		}
	}
}

func ended(out action.Output, waited time.Duration) action.Output {
	seconds := int(waited.Seconds())
	out.Value = out.Value.With("waited_seconds", seconds)
	switch status := out.Value.Str("status"); {
	case status == "manual":
		out.Notices = append(out.Notices, "It waits for a person to start a manual job, which job.play does.")
	case !settled(status):
		out.Value = out.Value.With("timed_out", true)
		notice := fmt.Sprintf("Not finished after %d seconds. Make the same call again to wait on.", seconds)
		out.Notices = append(out.Notices, notice)
	}
	return out
}

// isTemporary reports whether a later request may well succeed.
func isTemporary(err error) bool {
	return slices.Contains([]core.Code{core.Unavailable, core.Timeout, core.RateLimited}, core.ErrorCode(err))
}
