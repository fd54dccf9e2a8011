// Package workflow is the kit for an action's code: paging, bounded fan-out,
// look-ups and failures. The stock actions are written with it.
//
// A target is an action ID or a route, as in [action.Env.Call], or "" for the
// action's own route.
package workflow

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// The routes that look up a project, a group and the signed-in user. List them in Uses or MayUse.
const (
	ProjectRoute = "GET /projects/{project_id}"
	GroupRoute   = "GET /groups/{group_id}"
	UserRoute    = "GET /user"
)

// Pages reads a list from the page in args on, for at most limit pages, and
// returns the items as one array. The result has a Page only when more remains.
func Pages(ctx context.Context, env action.Env, target string, args action.Args, limit int) (action.Output, error) {
	items := []action.JSON{}
	for read := 1; ; read++ {
		out, err := call(ctx, env, target, args)
		if err != nil {
			return action.Output{}, err
		}
		items = append(items, out.Value.Items("")...)
		next := out.Page.Next()
		if next == nil {
			return action.Output{Value: action.Marshal(items)}, nil
		}
		if read >= limit {
			rest := &action.Page{NextPage: out.Page.NextPage, NextCursor: out.Page.NextCursor, HasMore: true}
			return action.Output{Value: action.Marshal(items), Page: rest}, nil
		}
		args = args.With(next)
	}
}

func call(ctx context.Context, env action.Env, target string, args action.Args) (action.Output, error) {
	if target == "" {
		return env.Send(ctx, args)
	}
	return env.Call(ctx, target, args)
}
