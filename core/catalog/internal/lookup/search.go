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

// The filters that advanced search has for issues, and for merge requests.
var (
	IssueFilters = []action.Param{
		{Name: "author_username", Older: &action.Older{Keep: hasAuthor}},
		{Name: "label_name", Older: &action.Older{Keep: hasLabels}},
	}
	MergeRequestFilters = append([]action.Param{onBranch("source_branch"), onBranch("target_branch")}, IssueFilters...)
)

func onBranch(field string) action.Param {
	keep := func(hit, branch action.JSON) bool { return hit.Str(field) == branch.Str("") }
	return action.Param{Name: field, Older: &action.Older{Keep: keep}}
}

func hasAuthor(hit, username action.JSON) bool {
	return strings.EqualFold(hit.Str("author.username"), username.Str(""))
}

func hasLabels(hit, names action.JSON) bool {
	return !slices.ContainsFunc(names.Items(""), func(name action.JSON) bool {
		return !isAmong(name.Str(""), hit.Get("labels"))
	})
}

func isAmong(name string, list action.JSON) bool {
	isIt := func(item action.JSON) bool { return strings.EqualFold(item.Str(""), name) }
	return slices.ContainsFunc(list.Items(""), isIt)
}

// SearchIssuables holds issues or merge requests to the filters. GitLab ignores type
// and an author or label that does not exist, and the Community Edition all of them.
func SearchIssuables(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args.With(action.Args{"type": nil}))
	if workflow.Status(err) == 400 && strings.Contains(err.Error(), "advanced search") {
		err = workflow.Explain(err, "The lists of issues and merge requests take search and filters on every tier.")
	}
	hits := out.Value.Items("")
	kept := slices.DeleteFunc(slices.Clone(hits), func(hit action.JSON) bool { return !fits(hit, args) })
	if len(kept) == len(hits) {
		return out, err
	}
	out.Value = action.Marshal(kept)
	if out.Page != nil {
		out.Page.TotalItems = nil // GitLab counted the others too.
		if out.Page.HasMore {
			out.Notices = append(out.Notices, "A filter was applied here, so a page can be short or empty.")
		}
	}
	return out, nil
}

func fits(hit action.JSON, args action.Args) bool {
	if types := args.JSON("type"); types.Has("0") && !isAmong(hit.Str("issue_type"), types) {
		return false
	}
	return !slices.ContainsFunc(MergeRequestFilters, func(filter action.Param) bool {
		return args.Has(filter.Name) && !filter.Older.Keep(hit, args.JSON(filter.Name))
	})
}
