package ci

import (
	"context"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

var (
	scopeParam = action.Param{
		Name: "environment_scope", Type: action.String,
		Doc: "Selects the variable when several have this key, such as production or *",
	}
	filterParam = action.Param{
		Name: "filter", Type: action.Object, Doc: "Not needed: environment_scope sets it",
		Fields: []action.Param{{Name: "environment_scope", Type: action.String}},
	}
	newScopeParam = action.Param{
		Name: "new_environment_scope", Type: action.String, Local: true,
		Doc: "Moves the variable to this environment scope",
	}
)

// ScopeParams are the parameters with which Scoped selects a variable, and
// RescopeParams those of an update, which can also change the scope.
var (
	ScopeParams   = []action.Param{scopeParam, filterParam}
	RescopeParams = []action.Param{scopeParam, filterParam, newScopeParam}
)

// Scoped returns the code of an action on one variable. GitLab takes a plain
// environment_scope as a new value and would move the variable, so it is sent
// as the filter. list is the action that finds the scopes of an ambiguous key.
func Scoped(list string) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		sent := args.With(action.Args{"environment_scope": args["new_environment_scope"]})
		if scope := args.Str("environment_scope"); scope != "" {
			sent["filter"] = map[string]any{"environment_scope": scope}
		}
		out, err := env.Send(ctx, sent)
		if conflict := workflow.Failure(err); conflict.Code == core.Conflict && !sent.Has("filter") {
			conflict.Message = "Several variables have the key " + strconv.Quote(args.Str("key")) +
				". Choose one with environment_scope"
			if scopes := scopesOf(ctx, env, list, args); scopes != nil {
				conflict.Message += ": " + strings.Join(scopes, ", ")
			}
			conflict.Message += "."
			return out, &conflict
		}
		return out, err
	}
}

func scopesOf(ctx context.Context, env action.Env, list string, args action.Args) []string {
	var scopes []string
	const mostPages = 10
	owner := args.Only("project_id", "group_id").With(action.Args{"per_page": 100})
	variables, _ := workflow.Pages(ctx, env, list, owner, mostPages)
	for _, variable := range variables.Value.Items("") {
		if variable.Str("key") == args.Str("key") {
			scopes = append(scopes, strconv.Quote(variable.Str("environment_scope")))
		}
	}
	return scopes
}
