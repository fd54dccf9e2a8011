package lookup

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// SearchContent searches code, commits or wikis, which every instance can do
// inside a project and only some can do beyond one.
func SearchContent(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if status := workflow.Status(err); !args.Has("project_id") && (status == 400 || status == forbidden) {
		err = workflow.Explain(err, "Outside a project this search needs advanced search or exact code search (Premium), which may be off here. "+
			"Pass project_id, which works on every tier. search.projects finds the project.")
	}
	return out, err
}
