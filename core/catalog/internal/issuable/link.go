package issuable

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// SameProject is the Infer of a link's target project.
func SameProject(_ context.Context, _ action.Env, args action.Args) (action.Inference, error) {
	if args.Has("target_project_id") {
		return action.Inference{}, nil
	}
	return action.Inference{Value: args["project_id"], Notice: "The target was taken to be in the same project."}, nil
}
