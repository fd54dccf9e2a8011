package issuable

import (
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// ownScopes pairs a person's part in an issue with the scope that has the user in that part.
var ownScopes = [][2]string{{"assignee", "assigned_to_me"}, {"author", "created_by_me"}}

// IssuesEverywhere is ListEverywhere for issues, where GitLab.com can refuse scope=all.
// If a filter names the user, a scope of their own gives the same issues.
func IssuesEverywhere(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := ListEverywhere(ctx, env, args)
	if workflow.Status(err) != 400 || !strings.Contains(err.Error(), "scope=all") {
		return out, err
	}
	if me, unknown := env.Call(ctx, workflow.UserRoute, nil); unknown == nil {
		for _, own := range ownScopes {
			if names(args, own[0], me.Value) {
				return List(ctx, env, args.With(action.Args{"scope": own[1]}))
			}
		}
	}
	return out, workflow.Explain(err, "Across projects, this GitLab gives only issues that you created or are "+
		"assigned to. For others, use issue.list_group or issue.list, or their statistics.")
}

func names(args action.Args, part string, user action.JSON) bool {
	if !args.Has(part + "_username") {
		return args.Has(part+"_id") && args.Str(part+"_id") == user.Str("id")
	}
	given := args.JSON(part + "_username")
	for _, name := range append(given.Items(""), given) {
		if name.Str("") != "" && strings.EqualFold(name.Str(""), user.Str("username")) {
			return true
		}
	}
	return false
}
