// Package merge approves and merges merge requests, and says in words what
// stands in the way.
package merge

import (
	"context"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// BlocksRoute lists the dependencies of a merge request.
const BlocksRoute = issuable.MergeRequestRoute + "/blocks"

// Merge merges now or schedules it, and says which happened.
func Merge(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if args.Bool("auto_merge") || args.Bool("merge_when_pipeline_succeeds") {
		// Before 17.11 GitLab knows only the older name, and would merge at once.
		args["auto_merge"], args["merge_when_pipeline_succeeds"] = true, true
	}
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
	case out.Value.Bool("merge_when_pipeline_succeeds"):
		out.Notices = append(out.Notices, "Scheduled, not merged yet: it merges by itself once its checks pass.")
	default:
		out.Notices = append(out.Notices, "GitLab accepted the request but has not merged yet. Check with merge_request.get.")
	}
	return out, nil
}

func explainRefusal(ctx context.Context, env action.Env, args action.Args, refusal error) error {
	status := workflow.Status(refusal)
	switch status {
	case 400, 401, 405, 406, 409, 422:
	default:
		return refusal
	}
	current, err := env.Call(ctx, issuable.MergeRequestRoute, issuable.Key(args))
	if err != nil {
		return refusal
	}
	switch mr := current.Value; {
	case mr.Str("state") != "opened":
		return workflow.Explain(refusal, "%s", stateWords(mr))
	case status == 401:
		return workflow.Explain(refusal, "%s", mayNotMerge)
	case status == 400 && !args.Has("sha"):
		return workflow.Explain(refusal, "The group may require sha, the head commit that you reviewed. The head is now %s.", mr.Str("sha"))
	case status == 409:
		return workflow.Explain(refusal, "The head is now %s. Review what changed, then pass that as sha.", mr.Str("sha"))
	case mr.Has("detailed_merge_status") && mr.Str("detailed_merge_status") != "mergeable":
		cause := mr.Str("detailed_merge_status")
		return workflow.Explain(refusal, "Its status is %s. %s merge_request.readiness lists every blocker.", cause, statusWords(cause))
	case mr.Has("merge_error"):
		return workflow.Explain(refusal, "Its last merge error is %q.", mr.Str("merge_error"))
	}
	return workflow.Explain(refusal, "merge_request.readiness lists every blocker.")
}

// CancelAuto cancels auto-merge. GitLab can report a failure in a 2xx answer.
func CancelAuto(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err == nil && out.Value.Str("status") == "error" {
		return action.Output{}, core.Errorf(core.Conflict, "GitLab did not cancel auto-merge: %q. It may not be set, which merge_request.get shows.", out.Value.Str("message"))
	}
	return out, err
}

// Rebase starts a rebase, which GitLab only queues.
func Rebase(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	out.Notices = append(out.Notices, "The rebase is queued, not done. Read merge_request.get with include_rebase_in_progress=true: "+
		"it has ended when rebase_in_progress is gone, and failed if there is a merge_error.")
	return out, err
}

// Approve approves. GitLab answers 401 to every refusal, a repeat included.
func Approve(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, refusal := env.Send(ctx, args)
	if workflow.Status(refusal) == 409 {
		return out, workflow.Explain(refusal, "New commits have arrived since that sha. Review them with mr_review.changes_get.")
	}
	if workflow.Status(refusal) != 401 {
		return out, refusal
	}
	approvals, err := env.Call(ctx, "merge_request.approval_config", issuable.Key(args))
	if err != nil {
		return out, refusal
	}
	if approvals.Value.Bool("user_has_approved") {
		return action.Output{Value: approvals.Value, Notices: []string{"You had already approved it, so nothing changed."}}, nil
	}
	return out, workflow.Explain(refusal, "You may not approve this merge request: it is not open, you wrote it or committed to it, "+
		"you are not an eligible approver, or the project asks for approval_password.")
}

// Unapprove withdraws an approval. GitLab answers 404 when there is none.
func Unapprove(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, refusal := env.Send(ctx, args)
	if workflow.Status(refusal) == 404 {
		approvals, err := env.Call(ctx, "merge_request.approval_config", issuable.Key(args))
		if err == nil && approvals.Value.Get("user_has_approved") == "false" {
			return action.Output{Value: approvals.Value, Notices: []string{"You had not approved it, so nothing changed."}}, nil
		}
	}
	return out, refusal
}

// RemoveDependency deletes a dependency, which GitLab addresses by its own ID
// and callers usually by the blocking merge request's.
func RemoveDependency(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	const id = "blocking_merge_request_id"
	blocks, err := env.Call(ctx, BlocksRoute, issuable.Key(args))
	if err != nil {
		return action.Output{}, err
	}
	for _, block := range blocks.Value.Items("") {
		if block.Str("blocking_merge_request.id") == args.Str(id) {
			return env.Send(ctx, args.With(action.Args{id: block.Int("id")}))
		}
	}
	return env.Send(ctx, args)
}
