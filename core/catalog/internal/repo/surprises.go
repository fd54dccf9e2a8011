package repo

import (
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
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

// Commits fails for a ref that does not exist, to which GitLab answers with an empty history.
func Commits(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	ref := args.Str("ref_name")
	if out.Value != "[]" || ref == "" || ref == "HEAD" || strings.Contains(ref, "..") || !env.Shown() {
		return out, err
	}
	_, missing := env.Call(ctx, CommitRoute, args.Only("project_id").With(action.Args{"sha": ref, "stats": false}))
	if workflow.Status(missing) == 404 {
		return action.Output{}, core.Errorf(core.NotFound,
			"The project has no branch, tag or commit %q. Leave out ref_name for the default branch.", ref)
	}
	return out, err
}

// ByWholeSHA takes any ref as sha, for the lists that are empty unless GitLab gets a whole SHA.
func ByWholeSHA(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	sha := args.Str("sha")
	isWhole := (len(sha) == 40 || len(sha) == 64) && strings.Trim(sha, "0123456789abcdef") == ""
	if sha != "" && !isWhole {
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
