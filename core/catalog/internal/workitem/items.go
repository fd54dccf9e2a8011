package workitem

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// descendantsSince is the oldest release known to take includeDescendants.
const descendantsSince = "17.7"

// List lists work items. Left to itself, GitLab gives for a group only the
// group's own epics, and none of its projects' items.
func List(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if !args.Has("include_descendants") && env.AtLeast(ctx, descendantsSince) {
		args["include_descendants"] = true
	}
	return env.Send(ctx, args)
}
