package merge

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
)

// BlocksRoute lists the dependencies of a merge request.
const BlocksRoute = issuable.MergeRequestRoute + "/blocks"

// RemoveDependency deletes a dependency, which GitLab addresses by its own ID
// and callers usually by the blocking merge request's.
func RemoveDependency(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	const id = "blocking_merge_request_id"
	blocks, err := env.Call(ctx, BlocksRoute, issuable.Key(args).With(action.Args{"per_page": 100}))
	if err != nil {
		return action.Output{}, err
	}
	for _, block := range blocks.Value.Items("") {
		if block.Str("blocking_merge_request.id") == args.Str(id) {
			return env.Send(ctx, args.With(action.Args{id: block.Int("id")}))
		}
	}
	return env.Send(ctx, args)
}
