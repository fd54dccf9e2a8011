package workitem

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// epicsSince is the release from which an instance serves epics as work items by default.
const epicsSince = "17.7"

// Epics dates the epic actions. An older GitLab takes their operations and
// finds no epic, so their code must not get as far as its look-ups.
func Epics(actions []action.Action) []action.Action {
	for i, a := range actions {
		actions[i].Since = epicsSince
		if a.Run == nil {
			continue
		}
		actions[i].Run = func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
			if !env.AtLeast(ctx, epicsSince) {
				return action.Output{}, core.Errorf(core.Withheld,
					"%s needs GitLab %s, and this instance is older.", a.ID, epicsSince)
			}
			return a.Run(ctx, env, args)
		}
	}
	return actions
}
