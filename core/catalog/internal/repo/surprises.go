package repo

import (
	"context"
	"strings"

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

// Statuses takes any ref, where GitLab finds nothing unless it gets a whole SHA.
func Statuses(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if sha := args.Str("sha"); len(sha) != 40 && len(sha) != 64 || strings.Trim(sha, "0123456789abcdef") != "" {
		commit, err := env.Call(ctx, CommitRoute, args.Only("project_id", "sha"))
		if err != nil {
			return action.Output{}, err
		}
		args["sha"] = commit.Value.Str("id")
	}
	return env.Send(ctx, args)
}

// DeleteMerged says that GitLab has only queued the work.
func DeleteMerged(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	out.Notices = append(out.Notices, "GitLab deletes them in the background, so branch.list may still show some.")
	return out, err
}
