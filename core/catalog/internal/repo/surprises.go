package repo

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Contributors puts those with the most commits first, where GitLab puts them last.
func Contributors(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if order := args.Str("order_by"); !args.Has("sort") && (order == "" || order == "commits") {
		args["order_by"], args["sort"] = "commits", "desc"
	}
	return env.Send(ctx, args)
}

// Comment says so when GitLab has put a comment for a line on the whole commit.
func Comment(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if out.Value.Has("note") && (args.Has("path") || args.Has("line")) && !out.Value.Has("path") {
		out.Notices = append(out.Notices, "The comment is on the whole commit. For a line, GitLab needs the path "+
			"and a line that the commit added (line_type new) or removed (old).")
	}
	return out, err
}

// DeleteMerged says that GitLab has only queued the work.
func DeleteMerged(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	out.Notices = append(out.Notices, "GitLab deletes them in the background, so branch.list may still show some.")
	return out, err
}
