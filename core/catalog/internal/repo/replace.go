package repo

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/rewrite"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// filesAtOnce is how many files a call reads side by side.
const filesAtOnce = 4

const editInstead = "To change only a piece, use repository.file_edit with edits"

func quoted(path string) string { return fmt.Sprintf("%.200q", path) }

// change is one file's part of a commit, as an item of "actions".
type change struct {
	action.JSON
	// text is the content, decoded, if isText is set.
	text   string
	isText bool
	// harms and err are what reading the file that it replaces brought to light.
	harms []action.Effect
	err   error
}

func (c change) sourcePath() string { return cmp.Or(c.Str("previous_path"), c.Str("file_path")) }

func (c change) isBase64() bool { return c.Str("encoding") == "base64" }

// withText finds out whether the content is a text, which the caller may have from
// a result. Bytes from another action's code are not: it has read the file itself.
func (c change) withText(env action.Env) change {
	c.text, c.isText = c.Str("content"), !c.isBase64()
	if c.isBase64() && !env.Nested() {
		data, err := base64.StdEncoding.DecodeString(c.text)
		c.text, c.isText = string(data), err == nil && utf8.Valid(data) && !content.IsBinary(data)
	}
	return c
}

func (c change) needsReading() bool {
	kind := c.Str("action")
	return kind == "" || (kind == "update" || kind == "move") && c.Has("content") && c.isText
}

// replaceFiles completes the changes and gives them to send. If it has to read
// for that, other calls on the branch wait until it has sent them.
func replaceFiles(
	ctx context.Context, env action.Env, args action.Args, changes []change,
	send func(items []action.JSON) (action.Output, error),
) (action.Output, error) {
	charset, err := rewrite.Charset(args)
	if err != nil {
		return action.Output{}, err
	}
	for i, c := range changes {
		changes[i] = c.withText(env)
	}
	read := func() ([]change, error) {
		return workflow.Map(changes, filesAtOnce, func(c change) change {
			return c.completed(ctx, env, args, charset)
		}), nil
	}
	write := func(completed []change) (action.Output, error) {
		var items []action.JSON
		for _, c := range completed {
			if c.err != nil {
				return action.Output{}, c.err
			}
			for _, harm := range c.harms {
				if err := env.Consent(harm); err != nil {
					return action.Output{}, err
				}
			}
			items = append(items, c.JSON)
		}
		out, err := send(items)
		if err == nil && !out.Planned {
			for _, c := range completed {
				forgetShown(env, args.Str("project_id"), c.Str("file_path"))
			}
		}
		return out, err
	}
	if !slices.ContainsFunc(changes, change.needsReading) {
		return write(changes)
	}
	return rewrite.Part(ctx, env, args, "branch "+args.Str("branch"), read, write)
}

// completed returns the change with its kind, in the encoding of the file that
// it replaces, and guarded by that file's version.
func (c change) completed(ctx context.Context, env action.Env, args action.Args, charset content.Charset) change {
	if !c.needsReading() {
		return c
	}
	path := c.sourcePath()
	source := action.Args{
		"project_id": cmp.Or(args.Str("start_project"), args.Str("project_id")), "file_path": path,
		"ref": cmp.Or(args.Str("start_sha"), args.Str("start_branch"), args.Str("branch")),
	}
	var file rewrite.File
	var err error
	if c.isText {
		file, err = rewrite.ReadFile(ctx, env, quoted(path), RawFileRoute, source.With(action.Args{"lfs": true}))
	} else {
		_, err = env.Call(ctx, FileExistsRoute, source)
	}
	switch code, kind := core.ErrorCode(err), c.Str("action"); {
	case kind == "" && code == core.NotFound:
		return change{JSON: c.With("action", "create")}
	case kind != "" && (code == core.NotFound || code == core.Forbidden):
		return c // Nothing was read that could be written back, and GitLab judges the write.
	case err != nil:
		return change{err: err}
	case kind == "":
		c.JSON = c.With("action", "update")
		// Policy judges a blank where the call itself says that the file exists.
		if c.isText && strings.TrimSpace(c.text) == "" && strings.TrimSpace(file.Bytes) != "" {
			c.harms = []action.Effect{{Harm: action.Clears,
				What: "all of " + file.Name + " (to keep what is there, leave the blank out)"}}
		}
	}
	if c.isText {
		return c.replacing(ctx, env, args.Str("project_id"), file, charset)
	}
	return c
}

func (c change) replacing(
	ctx context.Context, env action.Env, project string, file rewrite.File, charset content.Charset,
) change {
	if c.isBase64() {
		c.harms = append(c.harms, file.Overwrite(env, c.text, editInstead)...)
	} else {
		stored, harms, err := file.Replace(env, charset, c.text, editInstead)
		if c.harms, c.err = append(c.harms, harms...), err; stored != c.text {
			c.JSON = c.With("content", base64.StdEncoding.EncodeToString([]byte(stored))).With("encoding", "base64")
		}
	}
	if c.Str("last_commit_id") != "" {
		return c
	}
	if isUnseen(ctx, env, project, c.sourcePath(), file.Metadata.Str("blob_id")) {
		c.harms = append(c.harms, action.Effect{Harm: action.Overwrites, What: "changes to " + file.Name +
			" that were not in it when you read it. Read it again on this branch. " + editInstead})
	}
	if version := file.Metadata.Str("last_commit_id"); version != "" {
		c.JSON = c.With("last_commit_id", version)
	}
	return c
}
