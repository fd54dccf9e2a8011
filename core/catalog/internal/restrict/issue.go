package restrict

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// itemKey is what names an issue, a work item or an epic.
var itemKey = []string{"project_id", "issue_iid", "full_path", "work_item_iid", "epic_iid", "work_item_id"}

// Confidential goes around the update of an issue or a work item. A Guest may edit their own
// but not hide it, so new text is sent only once it is confidential.
func Confidential(update action.Func) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		if !args.Bool("confidential") {
			return update(ctx, env, args)
		}
		if len(args.Only("title", "description", "edits")) > 0 {
			hide := args.Only(itemKey...).With(action.Args{"confidential": true})
			if _, err := hidden(env.Send(ctx, hide)); err != nil {
				return action.Output{}, err
			}
		}
		return hidden(update(ctx, env, args))
	}
}

func hidden(out action.Output, err error) (action.Output, error) {
	if err == nil && out.Value.Get("confidential") == "false" {
		return action.Output{}, core.Errorf(core.Forbidden, "It is NOT confidential, and no text was sent. "+
			"GitLab lets only a member from Planner or Reporter up hide an issue or work item that exists.")
	}
	return out, err
}
