package organization

import (
	"cmp"
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// ListProjects orders by updated_at when the call filters by it, as GitLab
// refuses that filter under any other order, its own default included.
func ListProjects(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if args.Has("updated_after") || args.Has("updated_before") {
		args = args.With(action.Args{"order_by": cmp.Or(args.Str("order_by"), "updated_at")})
	}
	return env.Send(ctx, args)
}

// Fork asks for consent where GitLab would make the fork as visible as its source.
func Fork(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if args.Has("visibility") {
		return env.Send(ctx, args)
	}
	source, err := env.Call(ctx, workflow.ProjectRoute, args.Only("project_id"))
	if err != nil && core.ErrorCode(err) != core.Forbidden { // a token may be allowed to fork and not to read
		return action.Output{}, err
	}
	if visibility := source.Value.Str("visibility"); visibility != "private" {
		what := "the fork and all that is pushed to it, as it will be " + cmp.Or(visibility, "visible") +
			" like its source (visibility: private avoids that)"
		if err := env.Consent(action.Effect{Harm: action.Exposes, What: what}); err != nil {
			return action.Output{}, err
		}
	}
	return env.Send(ctx, args)
}

// TransferProject moves a project, and says if GitLab has only queued the move.
func TransferProject(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	target, now := args.Str("namespace"), out.Value.Get("namespace")
	if err == nil && now != "" && target != now.Str("id") && !strings.EqualFold(target, now.Str("full_path")) {
		out.Notices = []string{moveQueued}
	}
	return out, err
}

// TransferGroup moves a group, and says if GitLab has only queued the move.
func TransferGroup(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err == nil && out.Value.Has("id") && out.Value.Str("parent_id") != args.Str("parent_id") {
		out.Notices = []string{moveQueued}
	}
	return out, err
}

const moveQueued = "Not moved yet: GitLab does it in the background, where it can still fail. Check by its ID."
