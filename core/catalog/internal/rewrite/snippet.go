package rewrite

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	personalSnippet = "GET /snippets/{snippet_id}"
	projectSnippet  = "GET /projects/{project_id}/snippets/{snippet_id}"
	firstFile       = "/raw"
	namedFile       = "/files/{ref}/{file_name}/raw"
)

// What Snippet may read, for each sort of snippet. List them in MayUse.
var (
	PersonalSnippetFiles = []string{personalSnippet + firstFile, personalSnippet + namedFile}
	ProjectSnippetFiles  = []string{projectSnippet + firstFile, projectSnippet + namedFile}
)

// Snippet updates a snippet, after a look at each file that a text replaces.
func Snippet(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	route, key := personalSnippet, args.Only("project_id", "snippet_id")
	if args.Has("project_id") {
		route = projectSnippet
	}
	err := checkSnippetFile(ctx, env, "the snippet", route+firstFile, key, args.Str("content"))
	for _, change := range args.JSON("files").Items("") {
		name := cmp.Or(change.Str("previous_path"), change.Str("file_path"))
		if err == nil && name != "" && change.Str("action") != "create" {
			file := key.With(action.Args{"ref": "HEAD", "file_name": name})
			err = checkSnippetFile(ctx, env, fmt.Sprintf("%.200q", name), route+namedFile, file, change.Str("content"))
		}
	}
	if err != nil {
		return action.Output{}, err
	}
	return env.Send(ctx, args)
}

func checkSnippetFile(ctx context.Context, env action.Env, name, route string, key action.Args, text string) error {
	if text == "" {
		return nil
	}
	file, err := ReadFile(ctx, env, name, route, key)
	if code := core.ErrorCode(err); code == core.NotFound || code == core.Forbidden {
		return nil
	} else if err != nil {
		return err
	}
	const instead = "GitLab takes only whole snippet files: join all the parts first"
	for _, harm := range file.Overwrite(env, text, instead) {
		err = cmp.Or(err, env.Consent(harm))
	}
	return err
}
