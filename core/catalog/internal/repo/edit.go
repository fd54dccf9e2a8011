package repo

import (
	"cmp"
	"context"
	"encoding/base64"
	"sync/atomic"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/rewrite"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/textedit"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// EditParams are the parameters of Edit.
var EditParams = []action.Param{
	{Name: "project_id", Type: action.String, Required: true},
	{Name: "branch", Type: action.String, Required: true, Doc: "The branch to commit to"},
	{Name: "start_branch", Type: action.String, Doc: "Create branch from this one. Leave out when branch exists"},
	{Name: "commit_message", Type: action.String, Required: true},
	{Name: "edits", Type: action.Array, Required: true, Doc: "Replacements, made in order", Items: &action.Param{
		Type: action.Object, Fields: []action.Param{
			{Name: "file_path", Type: action.String, Required: true},
			{Name: "old_text", Type: action.String, Required: true,
				Doc: "Exact text that occurs once in the file. Empty creates the file"},
			{Name: "new_text", Type: action.String, Required: true, Doc: "What replaces it. Empty deletes it"},
		},
	}},
	content.CharsetParam,
	{Name: "author_name", Type: action.String},
	{Name: "author_email", Type: action.String},
}

// editedFile is a file with the edits to it.
type editedFile struct {
	path  string
	edits []textedit.Edit

	stored rewrite.File
	isNew  bool
}

// Edit replaces pieces of files in one commit, or changes nothing. GitLab
// refuses the commit if a file has changed since it was read.
func Edit(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	items, err := textedit.Given(args)
	if err != nil {
		return action.Output{}, err
	}
	charset, err := rewrite.Charset(args)
	if err != nil {
		return action.Output{}, err
	}
	read := func() ([]*editedFile, error) {
		files := byFile(items)
		return files, readAll(ctx, env, args, files)
	}
	return rewrite.Part(ctx, env, args, "branch "+args.Str("branch"), read,
		func(files []*editedFile) (action.Output, error) {
			changes, err := changesOf(ctx, env, files, charset)
			if err != nil {
				return action.Output{}, err
			}
			commit := args.Only("project_id", "branch", "start_branch", "commit_message", "author_name", "author_email")
			return env.Call(ctx, "repository.commit_create", commit.With(action.Args{"actions": changes}))
		})
}

func byFile(items []action.JSON) (files []*editedFile) {
	byPath := map[string]*editedFile{}
	for _, item := range items {
		path := item.Str("file_path")
		if byPath[path] == nil {
			byPath[path] = &editedFile{path: path}
			files = append(files, byPath[path])
		}
		byPath[path].edits = append(byPath[path].edits, textedit.Of(item))
	}
	return files
}

var errTooLarge = core.Errorf(core.Invalid,
	"Nothing was changed. The files that one call edits may have 10 MiB in all.")

func readAll(ctx context.Context, env action.Env, args action.Args, files []*editedFile) error {
	where := action.Args{"project_id": args["project_id"], "ref": cmp.Or(args.Str("start_branch"), args.Str("branch"))}
	var held atomic.Int64
	failures := workflow.Map(files, filesAtOnce, func(file *editedFile) (err error) {
		if held.Load() > rewrite.MaxFileBytes {
			return errTooLarge
		}
		file.stored, err = rewrite.ReadFile(ctx, env, quoted(file.path), "repository.file_get",
			where.With(action.Args{"file_path": file.path}))
		switch missing := core.ErrorCode(err) == core.NotFound; {
		case missing && file.edits[0].Old == "":
			file.isNew = true
			return nil
		case missing && !args.Has("start_branch"):
			return workflow.Explain(err, "If the branch is to be created, give start_branch.")
		case held.Add(int64(len(file.stored.Bytes))) > rewrite.MaxFileBytes:
			return errTooLarge
		case isLFSPointer(file.stored.Bytes):
			return core.Errorf(core.Invalid, "Nothing was changed. %s is kept in Git LFS: read it with "+
				"repository.file_raw, and replace it with repository.file_update.", file.stored.Name)
		}
		return err
	})
	return cmp.Or(failures...)
}

// changesOf makes the edits, and returns the "actions" of their commit.
func changesOf(ctx context.Context, env action.Env, files []*editedFile, given content.Charset) ([]action.Args, error) {
	var work textedit.Work
	for _, file := range files {
		if err := work.Add(file.stored.Bytes, file.edits); err != nil {
			return nil, err
		}
	}
	var changes []action.Args
	for _, file := range files {
		change, charset := action.Args{"file_path": file.path, "action": "update", "encoding": "base64"}, given
		if file.isNew {
			change["action"], charset = "create", content.Charset{}
		} else if version := file.stored.Metadata.Str("last_commit_id"); version != "" {
			change["last_commit_id"] = version
		}
		edited, err := file.stored.Edit(ctx, env, charset, file.edits)
		if err != nil {
			return nil, err
		}
		if file.isNew || edited != file.stored.Bytes {
			change["content"] = base64.StdEncoding.EncodeToString([]byte(edited))
			changes = append(changes, change)
		}
	}
	if changes == nil {
		return nil, core.Errorf(core.Invalid, "Nothing was committed, because the edits change nothing.")
	}
	return changes, nil
}
