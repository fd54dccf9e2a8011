package lookup

import (
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// adminFilters are those that GitLab drops, in silence, for anyone else.
var adminFilters = []string{"admins", "auditors", "created_after", "created_before", "two_factor", "without_projects"}

// Users lists users, and fails where GitLab dropped a filter and listed everyone.
func Users(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	// Whoever may use those filters is also told who is an administrator.
	if first := out.Value.Get("0"); err != nil || first == "" || first.Has("is_admin") {
		return out, err
	}
	var dropped []string
	for _, name := range adminFilters {
		if args.Has(name) && args[name] != false {
			dropped = append(dropped, name)
		}
	}
	if dropped != nil {
		return action.Output{}, core.Errorf(core.Forbidden,
			"GitLab filters users by %s only for an administrator.", strings.Join(dropped, " and "))
	}
	if len(args.Only("order_by", "sort")) > 0 {
		out.Notices = append(out.Notices, "Not sorted as asked: GitLab sorts users only for an administrator.")
	}
	return out, nil
}
