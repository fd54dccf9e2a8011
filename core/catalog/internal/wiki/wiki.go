// Package wiki updates the pages of project and group wikis.
package wiki

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/rewrite"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/textedit"
)

// The routes that read a page.
const (
	ProjectPage = "GET /projects/{project_id}/wikis/{slug}"
	GroupPage   = "GET /groups/{group_id}/wikis/{slug}"
)

// UpdateParams are the parameters that Update adds or explains.
var UpdateParams = []action.Param{
	{Name: "content", InExample: true},
	textedit.Param("content"),
	{Name: "title", Doc: "Only to rename the page, which changes its slug. " +
		"It stays in its folder unless the title has a slash (/name is the top level)"},
}

// Update changes a page and keeps its folder and format, both of which GitLab
// resets when a request leaves them out. The action must use pageRoute, and
// what rewrite.Part needs.
func Update(pageRoute string) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		edits, err := rewrite.Edits(args, "content")
		if err != nil {
			return action.Output{}, err
		}
		title := strings.TrimSpace(args.Str("title"))
		if title == "" && edits == nil && len(args.Only("content", "format", "front_matter")) == 0 {
			return action.Output{}, core.Errorf(core.Invalid,
				"Nothing to change: give content, edits, title or format.")
		}
		key := args.Only("project_id", "group_id", "slug")
		read := func() (action.Output, error) { return env.Call(ctx, pageRoute, key) }
		// A wiki is one Git branch, so all its pages take turns.
		return rewrite.Part(ctx, env, key, "wiki", read, func(page action.Output) (action.Output, error) {
			if edits != nil {
				args["content"], err = rewrite.Text(ctx, env, "the page", page.Value.Str("content"), edits)
			}
			if err := cmp.Or(err, keepFrontMatter(args, page.Value)); err != nil {
				return action.Output{}, err
			}
			return send(ctx, env, args, title, page.Value)
		})
	}
}

// keepFrontMatter adds the page's other keys to a front_matter, which replaces
// them all. GitLab puts it before the content, even if that has one already.
func keepFrontMatter(args action.Args, page action.JSON) error {
	present := page.Get("front_matter")
	if !args.Has("front_matter") || !present.IsObject() || present == "{}" {
		return nil
	}
	if strings.HasPrefix(args.Str("content"), "---") {
		return core.Errorf(core.Invalid,
			"The content has front matter of its own. Change that, and leave front_matter out.")
	}
	for name, value := range args.JSON("front_matter").Members() {
		present = present.With(name, value)
	}
	args["front_matter"] = present
	return nil
}

func send(
	ctx context.Context, env action.Env, args action.Args, title string, page action.JSON,
) (action.Output, error) {
	if !args.Has("format") && page.Has("format") {
		args["format"] = page.Str("format")
	}
	slug := page.Str("slug")
	folder, name := path.Split(slug)
	if title == "" || title == page.Str("title") {
		title = name
	}
	if !strings.Contains(title, "/") {
		title = folder + title
	}
	args["title"] = title
	if title == name && folder == "" {
		delete(args, "title")
	}
	out, err := env.Send(ctx, args)
	if err == nil && out.Value.Has("slug") && out.Value.Str("slug") != slug {
		out.Notices = append(out.Notices, "The page has a new slug. Use it from now on.")
	}
	return out, err
}
