// Package lookup answers the questions that open a conversation: where am I,
// which project is this, what waits for me.
package lookup

import (
	"context"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// Inbox reads what waits for the user. A section that fails is named, and is
// absent from the totals.
func Inbox(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	me, err := currentUser(ctx, env)
	if err != nil {
		return action.Output{}, err
	}
	open := args.Only("per_page").With(action.Args{"state": "opened", "order_by": "updated_at"})
	section := func(target, scope string, more action.Args) *workflow.Read {
		return &workflow.Read{Target: target, Args: open.With(more).With(action.Args{"scope": scope})}
	}
	names := []string{
		"review_requests", "authored_merge_requests", "assigned_merge_requests", "assigned_issues", "todos",
	}
	byOthers := action.Args{"not": map[string]any{"author_id": me.Int("id")}}
	reads := []*workflow.Read{
		section("merge_request.list_global", "all", action.Args{"reviewer_id": me.Int("id")}),
		section("merge_request.list_global", "created_by_me", nil),
		section("merge_request.list_global", "assigned_to_me", byOthers),
		section("issue.list_all", "assigned_to_me", nil),
		{Target: "user.todo_list", Args: args.Only("per_page")},
	}
	workflow.Together(ctx, env, reads...)

	var out action.Output
	totals := action.JSON("{}")
	sections := action.JSON("{}").With("username", me.Str("username")).With("totals", "")
	for i, read := range reads {
		if read.Err != nil {
			out.Notices = append(out.Notices, fmt.Sprintf("%s could not be read: %v", names[i], read.Err))
			continue
		}
		shown := len(read.Value.Items(""))
		var total any = shown
		if read.Page != nil && read.Page.HasMore {
			if total = fmt.Sprintf("more than %d", shown); read.Page.TotalItems != nil {
				total = *read.Page.TotalItems
			}
			out.Notices = append(out.Notices, fmt.Sprintf("%s shows the latest %d. For the rest call %s %s.",
				names[i], shown, read.Target, action.Marshal(read.Args.With(read.Page.Next()))))
		}
		totals, sections = totals.With(names[i], total), sections.With(names[i], read.Value)
	}
	if totals == "{}" {
		return action.Output{}, reads[0].Err
	}
	out.Value = sections.With("totals", totals)
	return out, nil
}

// currentUser returns the user's id and username, and asks GitLab once in a session.
func currentUser(ctx context.Context, env action.Env) (action.JSON, error) {
	const key = "current user"
	if known := env.Recall(key); known != "" {
		return action.JSON(known), nil
	}
	out, err := env.Call(ctx, "user.current", action.Args{})
	if err != nil {
		return "", err
	}
	me := out.Value.Get("{id,username}")
	env.Remember(key, string(me))
	return me, nil
}
