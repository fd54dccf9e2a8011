// Package merge finds, opens, approves, merges and backports merge requests,
// and says in words what stands in the way.
package merge

import (
	"context"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/heads"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// UpdateRoute changes a merge request.
const UpdateRoute = "PUT /projects/{project_id}/merge_requests/{merge_request_iid}"

// HeadReads is what a merge or approval may read to check the head.
var HeadReads = append([]string{issuable.MergeRequestRoute}, heads.CheckRoutes...)

// shortestFullSHA is the length of a SHA-1. GitLab takes no abbreviation of a head.
const shortestFullSHA = 40

// Get reads a merge request, and notes that its head was shown.
func Get(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	out.Notices = append(out.Notices, heads.Show(env, out.Value)...)
	if out.Value.Has("state") && out.Value.Str("state") != "opened" {
		out.Next = []string{"mr_review.changes_get", "mr_review.discussion_list"}
	}
	return out, err
}

func read(ctx context.Context, env action.Env, args action.Args) (action.JSON, error) {
	out, err := env.Call(ctx, issuable.MergeRequestRoute, issuable.Key(args))
	return out.Value, err
}

// pinHead sets sha to the whole ID of the head that the caller means, so that
// GitLab refuses a push that comes in between. It returns the merge request, or
// nothing if there was no need to read it. A head that the session knows nothing
// of is not pinned: a group that demands sha wants it from someone who has looked.
func pinHead(ctx context.Context, env action.Env, args action.Args) (action.JSON, error) {
	given := strings.ToLower(strings.TrimSpace(args.Str("sha")))
	if len(given) >= shortestFullSHA || given == "" && !heads.Any(env) {
		return "", nil
	}
	mr, err := read(ctx, env, args)
	switch {
	case err != nil:
		return "", err
	case given == "" && heads.Known(env, mr):
		args["sha"] = mr.Str("sha")
		return mr, heads.Check(ctx, env, mr)
	case given != "" && strings.HasPrefix(mr.Str("sha"), given):
		args["sha"] = mr.Str("sha")
	}
	return mr, nil
}

// Merge merges now or schedules it, and says which happened.
func Merge(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	mr, err := pinHead(ctx, env, args)
	if err == nil && args["squash"] == false {
		err = turnSquashOff(ctx, env, args, mr)
	}
	if err != nil {
		return action.Output{}, err
	}
	if args.Bool("auto_merge") || args.Bool("merge_when_pipeline_succeeds") {
		// Every version takes the older name. One that dropped the newer would merge at once.
		args["merge_when_pipeline_succeeds"] = true
	}
	delete(args, "auto_merge")
	out, err := env.Send(ctx, args)
	switch {
	case err != nil:
		return out, explainRefusal(ctx, env, args, err)
	case out.Value.Str("state") == "merged":
		// Auto-merge was not ignored: there was nothing to wait for.
		out.Notices = slices.DeleteFunc(out.Notices, func(notice string) bool {
			return strings.Contains(notice, "apply merge_when_pipeline_succeeds=true (it is false).")
		})
		out.Notices = append(out.Notices, "Merged.")
		out.Next = []string{"pipeline.latest", "merge_request.issues_closed"}
	case out.Value.Bool("merge_when_pipeline_succeeds"):
		out.Notices = append(out.Notices, "Scheduled, not merged yet: it merges by itself once its checks pass.")
		out.Next = []string{"pipeline.wait", "merge_request.cancel_auto_merge"}
	default:
		out.Notices = append(out.Notices,
			"GitLab accepted the request but has not merged yet. Check with merge_request.get.")
	}
	return out, nil
}

// turnSquashOff changes the merge request's own setting, because the route that
// merges ignores squash=false.
func turnSquashOff(ctx context.Context, env action.Env, args action.Args, mr action.JSON) (err error) {
	if mr == "" {
		if mr, err = read(ctx, env, args); err != nil {
			return err
		}
	}
	if mr.Str("state") != "opened" || args.Has("sha") && args.Str("sha") != mr.Str("sha") {
		return nil // The merge is going to be refused.
	}
	if mr.Bool("squash") {
		changed, err := env.Call(ctx, UpdateRoute, issuable.Key(args).With(action.Args{"squash": false}))
		if err != nil {
			return workflow.Explain(err, "Nothing was merged, because squashing could not be turned off.")
		}
		mr = changed.Value
	}
	if mr.Bool("squash") || mr.Bool("squash_on_merge") {
		return core.Errorf(core.Conflict, "Nothing was merged: the project requires squashing. Leave out squash.")
	}
	return nil
}

func explainRefusal(ctx context.Context, env action.Env, args action.Args, refusal error) error {
	status := workflow.Status(refusal)
	if !slices.Contains([]int{400, 401, 405, 406, 409, 422}, status) {
		return refusal
	}
	mr, err := read(ctx, env, args)
	if err != nil {
		return refusal
	}
	const everyBlocker = "merge_request.readiness lists every blocker."
	switch head, cause := mr.Str("sha"), mr.Str("detailed_merge_status"); {
	case mr.Str("state") != "opened":
		return workflow.Explain(refusal, "%s", stateWords(mr))
	case status == 401:
		return workflow.Explain(refusal, "%s", mayNotMerge)
	case status == 400 && !args.Has("sha"):
		return workflow.Explain(refusal,
			"The group may require sha, the head commit that you reviewed. The head is now %s.", head)
	case status == 409:
		return workflow.Explain(refusal, "The head is now %s. Review what changed, then pass that as sha.", head)
	case cause != "" && cause != "mergeable":
		return workflow.Explain(refusal, "Its status is %s. %s %s", cause, statusWords(cause), everyBlocker)
	case mr.Has("merge_error"):
		return workflow.Explain(refusal, "Its last merge error is %q.", mr.Str("merge_error"))
	}
	return workflow.Explain(refusal, everyBlocker)
}

// AddToTrain queues a merge. GitLab answers with the cars of the target branch,
// which lack this merge request while it still waits for its checks.
func AddToTrain(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	head, err := pinAnyHead(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	if args.Bool("auto_merge") {
		args["when_pipeline_succeeds"] = true // Every version takes the older name.
	}
	delete(args, "auto_merge")
	out, err := env.Send(ctx, args)
	outcome := "It is on the merge train at the head " + head + "."
	if out.Status == 202 {
		outcome = "Not on the merge train yet: the head " + head + " joins it once its checks pass."
	}
	out.Notices = append(out.Notices, outcome)
	return out, err
}

// CancelOldRoute is how GitLab cancels auto-merge before 19.5.
const CancelOldRoute = "POST /projects/{project_id}/merge_requests/{merge_request_iid}" +
	"/cancel_merge_when_pipeline_succeeds"

// CancelAuto cancels auto-merge. The older route reports a failure in a 201.
func CancelAuto(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if workflow.Status(err) == 404 && env.AtLeast(ctx, "19.5") {
		out, err = env.Call(ctx, CancelOldRoute, issuable.Key(args)) // It may not have told its version.
	}
	const mayBeUnset = "Auto-merge may not be set, which merge_request.get shows."
	switch {
	case workflow.Status(err) == 409:
		return out, workflow.Explain(err, mayBeUnset)
	case out.Value.Str("status") == "error":
		return action.Output{}, core.Errorf(core.Conflict, "GitLab did not cancel: %q. %s",
			out.Value.Str("message"), mayBeUnset)
	}
	return out, err
}
