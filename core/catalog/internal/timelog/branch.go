package timelog

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/merge"
)

// BranchParams are merge.BranchParams for an operation that takes the project
// by its path and the merge request's number as text.
func BranchParams() []action.Param {
	params := slices.Clone(merge.BranchParams)
	for i, p := range params {
		if p.Infer == nil {
			continue
		}
		params[i].Infer = func(ctx context.Context, env action.Env, args action.Args) (action.Inference, error) {
			found, err := p.Infer(ctx, env, args.With(action.Args{"project_id": args["project_path"]}))
			if found.Value != nil {
				found.Value = fmt.Sprint(found.Value)
			}
			return found, err
		}
	}
	return params
}
