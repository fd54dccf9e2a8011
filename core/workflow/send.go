package workflow

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Send is the action.Func that only sends its action's route, for code that goes around one.
func Send(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return env.Send(ctx, args)
}
