package restrict

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Confidential goes around the update of an issue. A Guest may edit their own issue
// but not hide it, so new text is sent only once the issue is confidential.
func Confidential(update action.Func) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		if !args.Bool("confidential") {
			return update(ctx, env, args)
		}
		if len(args.Only("title", "description", "edits")) > 0 {
			if _, err := hidden(env.Send(ctx, args.Only("project_id", "issue_iid", "confidential"))); err != nil {
				return action.Output{}, err
			}
		}
		return hidden(update(ctx, env, args))
	}
}

func hidden(out action.Output, err error) (action.Output, error) {
	if err == nil && out.Value.Get("confidential") == "false" {
		return action.Output{}, core.Errorf(core.Forbidden, "The issue is NOT confidential, and no text was sent. "+
			"GitLab lets only a member from Planner or Reporter up hide an issue that exists.")
	}
	return out, err
}
