package lookup

import (
	"context"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// SearchContent searches code, commits or wikis, which every instance can do
// inside a project and only some can do beyond one.
func SearchContent(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if args.Has("ref") && !args.Has("project_id") {
		return action.Output{}, core.Errorf(core.Invalid,
			"ref needs project_id. Beyond one project, GitLab searches only default branches.")
	}
	out, err := env.Send(ctx, args)
	if status := workflow.Status(err); !args.Has("project_id") && (status == 400 || status == forbidden) {
		err = workflow.Explain(err, "Outside a project this search needs advanced search or exact code search "+
			"(Premium), which may be off here. Pass project_id, which works on every tier. "+
			"search.projects finds the project.")
	}
	return out, err
}

// SearchIssues applies type itself, which GitLab ignores in a search of issues.
func SearchIssues(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args.With(action.Args{"type": nil}))
	types := args.JSON("type").Items("")
	if err != nil || len(types) == 0 {
		return out, err
	}
	kept := []action.JSON{}
	for _, issue := range out.Value.Items("") {
		isItsType := func(name action.JSON) bool { return strings.EqualFold(name.Str(""), issue.Str("issue_type")) }
		if slices.ContainsFunc(types, isItsType) {
			kept = append(kept, issue)
		}
	}
	out.Value = action.Marshal(kept)
	if out.Page != nil {
		out.Page.TotalItems = nil // GitLab counted the others too.
		if out.Page.HasMore {
			out.Notices = append(out.Notices, "type was applied here, so a page can be short or empty.")
		}
	}
	return out, nil
}
