package repo

import (
	"context"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/heads"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// What the actions that write whole files may read.
var (
	CommitLookups = []string{FileExistsRoute, RawFileRoute, workflow.ProjectRoute}
	FileLookups   = []string{heads.BranchRoute}
	UpdateLookups = []string{RawFileRoute, workflow.ProjectRoute, heads.BranchRoute}
)

// CommitParams makes the kind of each change optional.
var CommitParams = []action.Param{
	{Name: "actions", Optional: true, InExample: true, Items: &action.Param{Fields: []action.Param{
		{Name: "action", Optional: true, Doc: "Leave out to create or update, whichever fits"},
		{Name: "content", InExample: true, Doc: "The whole new content. A move without it keeps the content"},
	}}},
	content.CharsetParam,
}

// UpdateParams are those that Update adds.
var UpdateParams = []action.Param{content.CharsetParam}

// Commit completes each change by the file that it replaces, and then commits.
func Commit(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	var changes []change
	for _, item := range args.JSON("actions").Items("") {
		item, err := withPlainKind(item)
		if err != nil {
			return action.Output{}, err
		}
		changes = append(changes, change{JSON: item})
	}
	return replaceFiles(ctx, env, args, changes, func(items []action.JSON) (action.Output, error) {
		if len(items) > 0 {
			args["actions"] = items
		}
		return Pushing(ctx, env, args)
	})
}

// Update is Commit for the route that replaces one file.
func Update(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	members := []string{"content", "encoding", "last_commit_id"}
	item := action.Marshal(args.Only(append(members, "file_path")...)).With("action", "update")
	return replaceFiles(ctx, env, args, []change{{JSON: item}}, func(items []action.JSON) (action.Output, error) {
		for _, name := range members {
			if items[0].Has(name) {
				args[name] = items[0].Str(name)
			}
		}
		return PushingFile(ctx, env, args)
	})
}

// Pushing sends a write that GitLab answers with the commit that it made.
func Pushing(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	heads.Pushed(env, args.Str("branch"), out.Value)
	return out, err
}

// Replaying is Pushing for a cherry-pick or a revert. GitLab tells its two
// refusals apart only by error_code.
func Replaying(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := Pushing(ctx, env, args)
	failure, branch := workflow.Failure(err), args.Str("branch")
	switch failure.Reason {
	case "empty":
		failure.Message = fmt.Sprintf("Nothing was committed: it would change nothing on %q.", branch)
	case "conflict":
		failure.Message = fmt.Sprintf("Nothing was committed: it conflicts with %q. "+
			"Use git, or read repository.commit_diff and make the change with repository.file_edit.", branch)
	default:
		return out, err
	}
	failure.Code = core.Conflict
	return out, &failure
}

// PushingFile sends a write to one file, whose answer names no commit.
func PushingFile(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err == nil && !out.Planned {
		forgetShown(env, args.Str("project_id"), args.Str("file_path"))
		heads.PushedUnnamed(ctx, env, args)
	}
	return out, err
}

// withPlainKind fills in the kind of a change where that takes no request.
func withPlainKind(item action.JSON) (action.JSON, error) {
	kind, path := item.Str("action"), item.Str("file_path")
	switch {
	case kind == "" && item.Str("previous_path") != "":
		kind = "move"
	case kind == "" && !item.Has("content") && item.Has("execute_filemode"):
		kind = "chmod"
	case kind == "" && !item.Has("content"):
		return "", core.Errorf(core.Invalid, "The change to %q needs content or an action.", path)
	case kind == "update" && !item.Has("content"):
		return "", core.Errorf(core.Invalid, "The update of %q has no content. %s.", path, editInstead)
	case kind == "":
		return item, nil
	}
	if kind == "move" && item.Str("content") == "" { // GitLab would empty the file.
		item = item.With("content", nil)
	}
	if kind != "move" { // GitLab would check last_commit_id against that path.
		item = item.With("previous_path", nil)
	}
	return item.With("action", kind), nil
}
