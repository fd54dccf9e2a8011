package restrict

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	// paidRoute answers only for a paid group. Unlike the plan it is open to every Owner of a
	// subgroup, and unlike the group's own paid fields it is not to be had for usage data.
	paidRoute      = "GET /groups/{group_id}/audit_events"
	variablesRoute = "GET /groups/{group_id}/variables"
	variableRoute  = "PUT /groups/{group_id}/variables/{key}"

	// withdrawn replaces a value. It meets GitLab's rules for a masked one.
	withdrawn = "value-withdrawn"
)

// VariableSteps is what CreateVariable and UpdateVariable may call.
var VariableSteps = []string{paidRoute, variablesRoute, variableRoute}

// CreateVariable adds a group's variable, but never to more environments than were asked for.
func CreateVariable(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return withinScope(ctx, env, args, args.Str("environment_scope"), workflow.Send)
}

// UpdateVariable is CreateVariable around the code that changes one.
func UpdateVariable(update action.Func) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		if args.Str("environment_scope") == "" && !args.Has("filter") {
			if err := refuseAmbiguous(ctx, env, args); err != nil {
				return action.Output{}, err
			}
		}
		return withinScope(ctx, env, args, args.Str("new_environment_scope"), update)
	}
}

// refuseAmbiguous is needed because a group, unlike a project, changes any one
// of the variables that have the key.
func refuseAmbiguous(ctx context.Context, env action.Env, args action.Args) error {
	const mostPages = 50
	all := args.Only("group_id").With(action.Args{"per_page": 100})
	variables, err := workflow.Pages(ctx, env, variablesRoute, all, mostPages)
	if err != nil {
		return workflow.Explain(err, "Nothing was changed. Give environment_scope to do without that list.")
	}
	var scopes []string
	for _, variable := range variables.Value.Items("") {
		if variable.Str("key") == args.Str("key") {
			scopes = append(scopes, variable.Str("environment_scope"))
		}
	}
	if len(scopes) > 1 {
		return core.Errorf(core.Conflict,
			"Several variables have the key %q. Choose one with environment_scope: %q.", args.Str("key"), scopes)
	}
	return nil
}

func withinScope(
	ctx context.Context, env action.Env, args action.Args, scope string, write action.Func,
) (action.Output, error) {
	if scope == "" || scope == "*" {
		return write(ctx, env, args)
	}
	if err := checkPaid(ctx, env, args); err != nil {
		return action.Output{}, err
	}
	out, err := write(ctx, env, args)
	got := cmp.Or(out.Value.Str("environment_scope"), scope)
	if err != nil || got == scope {
		return out, err
	}
	dropped := "GitLab gave the variable the scope " + strconv.Quote(got) + ", and not " + strconv.Quote(scope) + "."
	if !args.Has("value") {
		return action.Output{}, core.Errorf(core.Forbidden, "%s", dropped)
	}
	blank := args.Only("group_id", "key").With(action.Args{"value": withdrawn})
	if env.AtLeast(ctx, "16.9") {
		blank["filter"] = map[string]any{"environment_scope": got}
	}
	if _, err := env.Call(ctx, variableRoute, blank); err != nil {
		return action.Output{}, workflow.Explain(err, "%s The value is STILL there: delete the variable now.", dropped)
	}
	return action.Output{}, core.Errorf(core.Forbidden,
		"%s Its value was replaced at once by %q. Delete it, or give it another value.", dropped, withdrawn)
}

func checkPaid(ctx context.Context, env action.Env, args action.Args) error {
	const refusal = "Nothing was sent: without Premium, GitLab ignores the scope of a group's variable, " +
		"and other environments would get the value. A project's variable takes a scope on every tier."
	if env.Tier(ctx) == action.Free {
		return core.Errorf(core.Withheld, refusal)
	}
	_, err := env.Call(ctx, paidRoute, args.Only("group_id").With(action.Args{"per_page": 1}))
	switch failure := workflow.Failure(err); {
	case err == nil:
		return nil
	case slices.Contains([]int{403, 404}, failure.Status) && failure.Reason == "":
		return core.Errorf(core.Forbidden,
			"%s This group refused to show its audit events, so it lacks Premium, or you lack the role.", refusal)
	}
	return workflow.Explain(err, "Nothing was sent. That read shows whether the group's tier has scoped variables.")
}
