package repo

import (
	"cmp"
	"context"
	"encoding/base64"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/textedit"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// EditParams are the parameters of Edit.
var EditParams = []action.Param{
	{Name: "project_id", Type: action.String, Required: true},
	{Name: "branch", Type: action.String, Required: true, Doc: "The branch to commit to"},
	{Name: "start_branch", Type: action.String, Doc: "Create branch from this one. Leave out when branch exists"},
	{Name: "commit_message", Type: action.String, Required: true},
	{Name: "edits", Type: action.Array, Required: true, Doc: "Replacements, made in order", Items: &action.Param{Type: action.Object, Fields: []action.Param{
		{Name: "file_path", Type: action.String, Required: true},
		{Name: "old_text", Type: action.String, Required: true, Doc: "Exact text that occurs once in the file"},
		{Name: "new_text", Type: action.String, Required: true, Doc: "What replaces it. Empty deletes it"},
	}}},
	{Name: "author_name", Type: action.String},
	{Name: "author_email", Type: action.String},
}

// Edit replaces pieces of files in one commit, or changes nothing. GitLab
// refuses the commit if a file has changed since it was read.
func Edit(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	var paths []string
	edits := map[string][]textedit.Edit{}
	for _, edit := range args.JSON("edits").Items("") {
		path := edit.Str("file_path")
		if edits[path] == nil {
			paths = append(paths, path)
		}
		edits[path] = append(edits[path], textedit.Edit{Old: edit.Str("old_text"), New: edit.Str("new_text")})
	}
	ref := cmp.Or(args.Str("start_branch"), args.Str("branch"))
	var changes []action.Args
	for _, path := range paths {
		file, data, err := fetch(ctx, env, "repository.file_get", action.Args{"project_id": args["project_id"], "file_path": path, "ref": ref})
		if core.ErrorCode(err) == core.NotFound && !args.Has("start_branch") {
			return action.Output{}, workflow.Explain(err, "If the branch is to be created, give start_branch.")
		} else if err != nil {
			return action.Output{}, err
		}
		edited, err := textedit.Apply(string(data), edits[path])
		if err != nil {
			return action.Output{}, core.Errorf(core.Invalid, "Nothing was committed. In %q on %q: %v.", path, ref, err)
		}
		if edited != string(data) {
			changes = append(changes, action.Args{
				"action": "update", "file_path": path, "last_commit_id": file.Str("last_commit_id"),
				"encoding": "base64", "content": base64.StdEncoding.EncodeToString([]byte(edited)),
			})
		}
	}
	if changes == nil {
		return action.Output{}, core.Errorf(core.Invalid, "Nothing was committed, because the edits change nothing.")
	}
	return env.Call(ctx, "repository.commit_create", args.With(action.Args{"edits": nil, "actions": changes}))
}
