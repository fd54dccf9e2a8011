package ci

import (
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// EnvironmentsRoute is where OnEnvironment looks a name up.
const EnvironmentsRoute = "GET /projects/{project_id}/environments"

// What OnEnvironment takes: one of two parameters.
var (
	EnvironmentParams = []action.Param{
		{Name: "environment_id", Type: action.String, Optional: true, Doc: "ID or name of the environment"},
		{Name: "environment", Type: action.String, Local: true, Doc: "Name of the environment, such as production"},
	}
	EnvironmentChoice = [][]string{{"environment_id"}, {"environment"}}
)

// OnEnvironment sends the action's route for an environment that is given by ID or by name.
func OnEnvironment(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	name, id := args.Str("environment"), args.Str("environment_id")
	if strings.Trim(id, "0123456789") != "" && (name == "" || name == id) {
		name, id = id, ""
	}
	if name == "" {
		return env.Send(ctx, args)
	}
	named, err := env.Call(ctx, EnvironmentsRoute, args.Only("project_id").With(action.Args{"name": name}))
	found := named.Value.Str("0.id")
	switch {
	case err != nil:
		return action.Output{}, err
	case found == "":
		const none = "The project has no environment named %q. environment.list shows the names."
		return action.Output{}, core.Errorf(core.NotFound, none, name)
	case id != "" && id != found:
		const differ = "The environment %q has the ID %s, not %s. Give one of the two."
		return action.Output{}, core.Errorf(core.Invalid, differ, name, found, id)
	}
	return env.Send(ctx, args.With(action.Args{"environment_id": found}))
}

// Deployments lists deployments. GitLab refuses a filter on a time unless the
// list is ordered by that time, and one on finished_at without the status success.
func Deployments(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	implied := action.Args{}
	if args.Has("updated_after") || args.Has("updated_before") {
		implied["order_by"] = "updated_at"
	}
	if args.Has("finished_after") || args.Has("finished_before") {
		implied["order_by"], implied["status"] = "finished_at", "success"
	}
	out, err := env.Send(ctx, implied.With(args))
	if implied.Has("status") && !args.Has("status") {
		out.Notices = append(out.Notices, "Only successful deployments: GitLab filters no others by their end.")
	}
	return out, err
}
