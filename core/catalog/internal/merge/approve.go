package merge

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// ApprovalsAction shows who has approved.
const ApprovalsAction = "merge_request.approval_config"

// Approvals shows who has approved, and says so when "approved" only means that nobody has to.
func Approvals(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if out.Value.Bool("approved") && out.Value.Get("approved_by") == "[]" {
		out.Notices = append(out.Notices, "Nobody has approved it. GitLab calls it approved as no approval is needed.")
	}
	return out, err
}

// pinAnyHead is pinHead for a write whose answer does not name the head. So it
// also pins one that the session knows nothing of, and returns it.
func pinAnyHead(ctx context.Context, env action.Env, args action.Args) (string, error) {
	mr, err := pinHead(ctx, env, args)
	if err == nil && !args.Has("sha") {
		if mr == "" {
			mr, err = read(ctx, env, args)
		}
		if mr.Has("sha") {
			args["sha"] = mr.Str("sha")
		}
	}
	return args.Str("sha"), err
}

// Approve approves. GitLab answers 401 to every refusal, a repeat included.
func Approve(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	head, err := pinAnyHead(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	out, err := env.Send(ctx, args)
	switch workflow.Status(err) {
	case 409:
		return out, workflow.Explain(err, "Its commits or its target have changed since %s. "+
			"mr_review.changes_get with that as since shows what is new.", head)
	case 401:
		out, err = explainNoApproval(ctx, env, args, err)
	}
	if err == nil && !out.Planned {
		out.Value = out.Value.With("sha", head)
	}
	return out, err
}

func explainNoApproval(ctx context.Context, env action.Env, args action.Args, refusal error) (action.Output, error) {
	var notices []string
	if args.Bool("publish_review") {
		const published = "GitLab publishes pending comments first, so yours may be out."
		notices, refusal = []string{published}, workflow.Explain(refusal, published)
	}
	approvals, err := env.Call(ctx, ApprovalsAction, issuable.Key(args))
	if err != nil {
		return action.Output{}, refusal
	}
	if approvals.Value.Bool("user_has_approved") {
		return action.Output{Value: approvals.Value, Notices: append(notices, "You had already approved it.")}, nil
	}
	return action.Output{}, workflow.Explain(refusal, "You may not approve this merge request: it is not open, "+
		"you wrote it or committed to it, you are not an eligible approver, or the project asks for approval_password.")
}

// Unapprove withdraws an approval. GitLab answers 404 when there is none.
func Unapprove(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, refusal := env.Send(ctx, args)
	if workflow.Status(refusal) == 404 {
		approvals, err := env.Call(ctx, ApprovalsAction, issuable.Key(args))
		if err == nil && approvals.Value.Get("user_has_approved") == "false" {
			notices := []string{"You had not approved it, so nothing changed."}
			return action.Output{Value: approvals.Value, Notices: notices}, nil
		}
	}
	return out, refusal
}
