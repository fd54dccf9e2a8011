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

// WaitParams are the parameters that Wait reads.
var WaitParams = []action.Param{
	{Name: "interval_seconds", Type: action.Integer, Local: true, Default: "5", Doc: "Seconds between polls, 5 to 60"},
	{Name: "timeout_seconds", Type: action.Integer, Local: true, Default: "50", Doc: "Seconds to wait, up to 3600. Many clients give up on a call after 60"},
}

// settled reports whether a status stays until someone acts.
func settled(status string) bool {
	return slices.Contains([]string{"success", "failed", "canceled", "skipped", "manual"}, status)
}

// Wait polls a pipeline or a job until it settles or the time is up. Running
// out of time is a result, and so is a failed pipeline.
func Wait(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	interval, timeout := args.Int("interval_seconds"), args.Int("timeout_seconds")
	if interval < 5 || interval > 60 || timeout < 1 || timeout > 3600 {
		return action.Output{}, core.Errorf(core.Invalid, "interval_seconds must be from 5 to 60, and timeout_seconds from 1 to 3600.")
	}
	var last action.JSON
	start := env.Now()
	for poll := int64(1); ; poll++ {
		pause := time.Duration(interval) * time.Second
		var notices []string
		switch out, err := env.Send(ctx, args); {
		case err == nil:
			last = out.Value
		case last != "" && ctx.Err() == nil && passing(err):
			pause = max(pause, workflow.Failure(err).RetryAfter)
			notices = append(notices, "The last poll failed, so the status may be out of date.")
		default:
			return action.Output{}, err
		}
		status, waited := last.Str("status"), env.Now().Sub(start)
		env.Progress(poll, 0, status)
		left := time.Duration(timeout)*time.Second - waited
		switch {
		case status == "manual":
			notices = append(notices, "It waits for a person to start a manual job, which job.play does.")
		case settled(status):
		case left <= 0:
			last = last.With("timed_out", true)
			notices = append(notices, fmt.Sprintf("Not finished after %d seconds. Make the same call again to wait on.", timeout))
		default:
			if err := env.Sleep(ctx, min(pause, left)); err != nil {
				return action.Output{}, err
			}
			continue
		}
		return action.Output{Value: last.With("waited_seconds", int(waited.Seconds())), Notices: notices}, nil
	}
}

// passing reports whether a later request may well succeed.
func passing(err error) bool {
	return slices.Contains([]core.Code{core.Unavailable, core.Timeout, core.RateLimited}, core.ErrorCode(err))
}
