package lookup

import (
	"context"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// The routes that list a snippet's files.
const (
	SnippetRoute        = "GET /snippets/{snippet_id}"
	ProjectSnippetRoute = "GET /projects/{project_id}/snippets/{snippet_id}"
)

// SnippetContent reads a snippet's first file, and says if there are more.
// It counts them meanwhile, and does without the count if that fails.
func SnippetContent(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if !env.Shown() {
		return env.Send(ctx, args)
	}
	route, reader := SnippetRoute, "snippet.file_content"
	if args.Has("project_id") {
		route, reader = ProjectSnippetRoute, "snippet.project_file_content"
	}
	var content, snippet action.Output
	var err error
	steps := []func(){
		func() { content, err = env.Send(ctx, args) },
		func() { snippet, _ = env.Call(ctx, route, args.Only("project_id", "snippet_id")) },
	}
	workflow.Each(steps, len(steps), func(step func()) { step() })
	if files := len(snippet.Value.Items("files")); files > 1 {
		content.Notices = append(content.Notices,
			fmt.Sprintf("This is only the first of %d files. Read the others with %s.", files, reader))
	}
	return content, err
}
