package workitem

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// EpicRoute is the look-up that History makes.
const EpicRoute = "GET /groups/{group_id}/epics/{epic_iid}"

// History reads the events of an epic. Unlike those of an issue they are found
// by its REST ID, which is neither its number nor its work item's ID.
func History(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	epic, err := env.Call(ctx, EpicRoute, args.Only("group_id", "epic_iid"))
	if err != nil {
		return action.Output{}, err
	}
	return env.Send(ctx, args.With(action.Args{"epic_id": epic.Value.Str("id")}))
}
