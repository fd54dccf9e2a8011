package workitem

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// CreateSavedView creates a view. GitLab wants its filters and settings even when there are none.
func CreateSavedView(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	none := action.Args{"filters": map[string]any{}, "display_settings": map[string]any{}}
	return env.Send(ctx, none.With(args))
}
