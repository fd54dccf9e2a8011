package rewrite

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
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

// Snippet updates a snippet. It reads a file that a text replaces only if that
// text may be a part of it, or has the marks of bytes that could not be read.
func Snippet(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	route, key := personalSnippet, args.Only("project_id", "snippet_id")
	if args.Has("project_id") {
		route = projectSnippet
	}
	err := checkSnippetFile(ctx, env, "the snippet", route+firstFile, key, args.Str("content"))
	for _, change := range args.JSON("files").Items("") {
		if name := cmp.Or(change.Str("previous_path"), change.Str("file_path")); err == nil && name != "" {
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
	mayBeCut := content.MayBeCut(text, env.Room()) || text != "" && content.HasCutShort(env)
	if !mayBeCut && !strings.Contains(text, "\ufffd") {
		return nil
	}
	file, err := ReadFile(ctx, env, name, route, key)
	if code := core.ErrorCode(err); code == core.NotFound || code == core.Forbidden {
		return nil
	} else if err != nil {
		return err
	}
	const instead = "GitLab takes only whole snippet files: join all the parts first"
	stored, harms, err := file.Replace(env, content.Charset{}, text, instead)
	if err == nil && stored != text {
		harms = append(harms, action.Effect{Harm: action.Overwrites, What: "the encoding of " + name + " with UTF-8"})
	}
	for _, harm := range harms {
		err = cmp.Or(err, env.Consent(harm))
	}
	return err
}
