package repo

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// Flagged sends a route that answers 404 until an administrator turns on its
// feature flag. Instead is what works on every instance.
func Flagged(flag, instead string) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		out, err := env.Send(ctx, args)
		if workflow.Status(err) == 404 {
			err = workflow.Explain(err, "GitLab also answers so while its feature flag %s is off, "+
				"which is the default. Use %s then.", flag, instead)
		}
		return out, err
	}
}

// BatchParams explain the parameters of Batch.
var BatchParams = []action.Param{{Name: "files", Doc: "Up to 20 files", Items: &action.Param{Fields: []action.Param{
	{Name: "path", Doc: "Path of the file in the repository"},
	{Name: "ref", Doc: "Branch, tag or commit. The default is the default branch"},
}}}}

// Batch shows several files as text, and names those that GitLab left out.
func Batch(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := Flagged("repository_blobs_batch_api", "repository.file_get")(ctx, env, args)
	if err != nil {
		return out, err
	}
	files, came := out.Value.Items(""), map[string]bool{}
	for i, file := range files {
		path := file.Str("path")
		came[path+" "], came[path+" "+file.Str("ref")] = true, true
		if files[i], err = decoded(file); err != nil {
			return action.Output{}, core.Errorf(core.Unavailable, "GitLab's answer for %s is damaged.", quoted(path))
		}
		if files[i].Bool("converted") {
			out.Notices = append(out.Notices, "GitLab converted the files marked converted to UTF-8, "+
				"by guessing. repository.file_get with charset reads their stored bytes.")
		}
	}
	var missing []string
	for _, file := range args.JSON("files").Items("") {
		if !came[file.Str("path")+" "+file.Str("ref")] {
			missing = append(missing, quoted(file.Str("path")))
		}
	}
	if missing != nil {
		out.Notices = append(out.Notices, fmt.Sprintf("Not found: %s.", strings.Join(missing, ", ")))
	}
	out.Value = array(files)
	return out, nil
}

func decoded(file action.JSON) (action.JSON, error) {
	var data []byte
	if err := file.Get("content").Decode(&data); err != nil {
		return "", err
	}
	// The budget of the result cuts the list as a whole.
	shown, err := content.ReadText(bytes.NewReader(data), 8*len(data))
	file = file.With("encoding", nil).With("content", nil).
		With("converted", !file.Bool("truncated") && len(data) != file.Int("size"))
	for name, value := range shown.Value.Members() {
		file = file.With(name, value)
	}
	return file, err
}
