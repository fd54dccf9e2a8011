package issuable

import (
	"context"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Without a licence GitLab drops these parameters in silence, and leaves their fields out of its answer.
var (
	paidFilters = []string{"weight", "epic_id", "iteration_id", "iteration_title", "health_status"}
	issueFields = map[string]string{"weight": "weight", "epic_id": "epic", "epic_iid": "epic"}
	boardFields = map[string]string{
		"weight": "weight", "labels": "labels", "assignee_id": "assignee", "milestone_id": "milestone",
	}
)

// refusePaidFilters keeps a list that GitLab would not filter from passing for one that it did.
func refusePaidFilters(ctx context.Context, env action.Env, args action.Args) error {
	for _, name := range paidFilters {
		if (args.Has(name) || args.JSON("not").Has(name)) && env.Tier(ctx) == action.Free {
			return core.Errorf(core.Withheld,
				"Nothing was sent: the filter %s needs a paid tier, and GitLab would ignore it here.", name)
		}
	}
	return nil
}

// CreateIssue opens an issue, and names the paid fields that GitLab dropped.
func CreateIssue(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return sendPaid(ctx, env, args, issueFields)
}

// UpdateBoard changes a board, and says if GitLab dropped its scope.
func UpdateBoard(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return sendPaid(ctx, env, args, boardFields)
}

func sendPaid(ctx context.Context, env action.Env, args action.Args, fields map[string]string) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err != nil || !out.Value.IsObject() || out.Planned {
		return out, err
	}
	var dropped []string
	for name, field := range fields {
		if args.Has(name) && out.Value.Get(field) == "" {
			dropped = append(dropped, name)
		}
	}
	if slices.Sort(dropped); dropped != nil {
		out.Notices = append(out.Notices,
			"GitLab did not apply "+strings.Join(dropped, ", ")+", for want of a paid tier here.")
	}
	return out, nil
}
