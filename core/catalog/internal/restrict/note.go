package restrict

import (
	"context"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	projectMemberRoute = "GET /projects/{project_id}/members/all/{user_id}"
	groupMemberRoute   = "GET /groups/{group_id}/members/all/{user_id}"

	// planner is the lowest role that may write an internal note.
	planner = 15
)

// noteRoutes are the ends of the routes that take "internal", each with the route
// that shows the writer's role.
var noteRoutes = [][2]string{
	{"{issue_iid}/notes", projectMemberRoute},
	{"{merge_request_iid}/notes", projectMemberRoute},
	{"/draft_notes/bulk_publish", projectMemberRoute},
	{"{project_id}/wiki_pages/{wiki_page_meta_id}/notes", projectMemberRoute},
	{"{group_id}/wiki_pages/{wiki_page_meta_id}/notes", groupMemberRoute},
	{" NoteCreate", groupMemberRoute},
}

// InternalNotes keeps the actions from publishing a note that was to be internal.
// It is checked first, because GitLab sends a note out by email at once.
func InternalNotes(actions []action.Action) []action.Action {
	for i := range actions {
		a := &actions[i]
		for _, route := range noteRoutes {
			if !strings.HasSuffix(a.Route, route[0]) || strings.HasPrefix(a.Route, "GET ") {
				continue
			}
			if a.Run == nil {
				a.Run = workflow.Send
			}
			a.Run = keepInternal(route[1], a.Run)
			a.MayUse = slices.Concat(a.MayUse, []string{workflow.UserRoute, route[1]})
		}
	}
	return actions
}

func keepInternal(memberRoute string, post action.Func) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		if args.Bool("internal") || args.Bool("confidential") {
			if err := checkRole(ctx, env, memberRoute, args); err != nil {
				return action.Output{}, err
			}
		}
		return post(ctx, env, args)
	}
}

func checkRole(ctx context.Context, env action.Env, memberRoute string, args action.Args) error {
	const unknown = "Nothing was posted. That read shows whether GitLab would keep the comment internal."
	me, err := env.Call(ctx, workflow.UserRoute, nil)
	if err != nil {
		return workflow.Explain(err, unknown)
	}
	if me.Value.Bool("is_admin") {
		return nil
	}
	membership := args.Only("project_id", "group_id").With(action.Args{"user_id": me.Value.Str("id")})
	if args.Has("full_path") {
		membership["group_id"] = args["full_path"]
	}
	member, err := env.Call(ctx, memberRoute, membership)
	switch {
	case err != nil && workflow.Status(err) != 404:
		return workflow.Explain(err, unknown)
	case member.Value.Int("access_level") < planner:
		return core.Errorf(core.Forbidden, "Nothing was posted: GitLab would show this comment to every reader, "+
			"as only a member from Planner or Reporter up can write internal notes.")
	}
	return nil
}
