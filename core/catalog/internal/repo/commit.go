package repo

import (
	"cmp"
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// FileExistsRoute is the look-up of Commit.
const FileExistsRoute = "HEAD /projects/{project_id}/repository/files/{file_path}"

// CommitParams makes the kind of each change optional.
var CommitParams = []action.Param{{Name: "actions", Items: &action.Param{Fields: []action.Param{
	{Name: "action", Optional: true, Doc: "Leave out to create or update, whichever fits"},
	{Name: "content", InExample: true, Doc: "The whole new content. A move without it keeps the content"},
}}}}

// Commit fills in the kind of each change that lacks one, and then commits.
func Commit(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	changes := args.JSON("actions").Items("")
	for i, change := range changes {
		kind := change.Str("action")
		if kind == "" {
			var err error
			if kind, err = kindOf(ctx, env, args, change); err != nil {
				return action.Output{}, err
			}
		}
		switch {
		case kind == "move" && change.Str("content") == "": // GitLab would empty the file
			change = change.With("content", nil)
		case kind == "update" && !change.Has("content"):
			return action.Output{}, core.Errorf(core.Invalid, "The update of %q has no content. To change a part of a file, use repository.file_edit.", change.Str("file_path"))
		}
		changes[i] = change.With("action", kind)
	}
	if len(changes) > 0 {
		args["actions"] = changes
	}
	return env.Send(ctx, args)
}

func kindOf(ctx context.Context, env action.Env, args action.Args, change action.JSON) (string, error) {
	switch {
	case change.Str("previous_path") != "":
		return "move", nil
	case !change.Has("content") && change.Has("execute_filemode"):
		return "chmod", nil
	case !change.Has("content"):
		return "", core.Errorf(core.Invalid, "The change to %q needs content or an action.", change.Str("file_path"))
	}
	_, err := env.Call(ctx, FileExistsRoute, action.Args{
		"project_id": cmp.Or(args.Str("start_project"), args.Str("project_id")),
		"file_path":  change.Str("file_path"),
		"ref":        cmp.Or(args.Str("start_sha"), args.Str("start_branch"), args.Str("branch")),
	})
	if core.ErrorCode(err) == core.NotFound {
		return "create", nil
	}
	return "update", err
}
