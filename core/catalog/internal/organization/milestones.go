package organization

import (
	"context"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// The routes by which InGroupMilestone reaches subgroups.
const (
	GroupMilestonesRoute    = "GET /groups/{group_id}/milestones"
	GroupIssuesRoute        = "GET /groups/{group_id}/issues"
	GroupMergeRequestsRoute = "GET /groups/{group_id}/merge_requests"
)

// InGroupMilestone returns the code that lists a group milestone's items by the
// group's list, since the milestone's own leaves subgroups out.
func InGroupMilestone(list string) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		if !args.Bool("include_subgroups") {
			return env.Send(ctx, args)
		}
		byNumber := args.Only("group_id").With(action.Args{"iids": []any{args["milestone_iid"]}})
		found, err := env.Call(ctx, GroupMilestonesRoute, byNumber)
		if err != nil {
			return action.Output{}, err
		}
		title := found.Value.Str("0.title")
		if title == "" {
			return action.Output{}, core.Errorf(core.NotFound, "The milestone is gone.")
		}
		filter := action.Args{"milestone": title, "non_archived": false}
		return env.Call(ctx, list, args.Only("group_id", "page", "per_page").With(filter))
	}
}

// ListMilestones lists all that a project's issues can have, so those of its
// groups too, unless the call says otherwise.
func ListMilestones(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	chosen := args.Has("include_ancestors") || args.Has("include_parent_milestones")
	if args.Has("iids") && (args.Bool("include_ancestors") || args.Bool("include_parent_milestones")) {
		return action.Output{}, core.Errorf(core.Invalid,
			"GitLab ignores iids when the milestones of groups are included. Give one or the other.")
	}
	if !chosen && !args.Has("iids") {
		args = args.With(action.Args{"include_ancestors": true})
	}
	out, err := env.Send(ctx, args)
	if slices.ContainsFunc(out.Value.Items(""), func(milestone action.JSON) bool { return milestone.Has("group_id") }) {
		out.Notices = append(out.Notices,
			"A milestone with a group_id is a group's: its iid is for the group.group_milestone actions.")
	}
	return out, err
}
