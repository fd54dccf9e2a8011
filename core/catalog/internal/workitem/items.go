package workitem

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/facts"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const items = "QUERY WorkItems"

// descendantsSince is the oldest release known to take includeDescendants.
const descendantsSince = "17.7"

// List lists work items. Left to itself, GitLab gives for a group only the
// group's own epics, and none of its projects' items.
func List(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if !args.Has("include_descendants") && env.AtLeast(ctx, descendantsSince) {
		args["include_descendants"] = true
	}
	out, err := env.Send(ctx, args)
	if core.ErrorCode(err) == core.NotFound && !env.AtLeast(ctx, facts.Since(items)) {
		err = workflow.Explain(err, "This GitLab lists a group's work items only where it has epics. "+
			"issue.list_group lists the issues and tasks of any group.")
	}
	return out, err
}
