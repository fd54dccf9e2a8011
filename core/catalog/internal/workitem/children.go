package workitem

import (
	"context"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func epicAndChild(ctx context.Context, env action.Env, args action.Args) (epic, child action.JSON, err error) {
	childAt := address(args.Str("child_project_path"), args.Str("child_iid"))
	err = together(
		func() (err error) { epic, err = subject(ctx, env, args); return err },
		func() (err error) { child, err = lookUp(ctx, env, childAt); return err },
	)
	return epic, child, err
}

// AddChild puts an issue into an epic, and so takes it out of any other.
func AddChild(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	epic, child, err := epicAndChild(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	out, err := env.Send(ctx, args.With(action.Args{"work_item_id": child.Str("id"), "parent_id": epic.Str("id")}))
	if former := child.Str("parent.id"); former != "" && former != epic.Str("id") {
		out.Notices = append(out.Notices, "The issue was taken out of its former parent, "+former+".")
	}
	return out, err
}

// RemoveChild takes an issue out of an epic. GitLab would clear whichever
// parent the issue has, so that parent is checked first.
func RemoveChild(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	epic, child, err := epicAndChild(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	if child.Str("parent.id") != epic.Str("id") {
		return action.Output{}, notAChild(args, args.Str("child_project_path")+"#"+args.Str("child_iid"))
	}
	return env.Send(ctx, args.With(action.Args{"work_item_id": child.Str("id")}))
}

// MoveChild reorders an epic's children. Without adjacent_id the child goes
// before or after all the others.
func MoveChild(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	children, err := collect(ctx, env, epicChildren, epicAddress(args), "")
	if err != nil {
		return action.Output{}, err
	}
	at := indexOf(children, args.Str("child_id"))
	if at < 0 {
		return action.Output{}, notAChild(args, args.Str("child_id"))
	}
	child, others := children[at], slices.Concat(children[:at], children[at+1:])
	adjacent := 0
	switch {
	case args.Has("adjacent_id"):
		if adjacent = indexOf(others, args.Str("adjacent_id")); adjacent < 0 {
			return action.Output{}, core.Errorf(core.Invalid,
				"adjacent_id must be the id of another child of the epic, as group.epic_issue_list shows it.")
		}
	case len(others) == 0:
		const notice = "This is the epic's only child, so nothing was moved."
		return action.Output{Value: child, Notices: []string{notice}}, nil
	case args.Str("relative_position") == "AFTER":
		adjacent = len(others) - 1
	}
	args["work_item_id"], args["adjacent_work_item_id"] = child.Str("id"), others[adjacent].Str("id")
	return env.Send(ctx, args)
}

func notAChild(args action.Args, child string) error {
	return core.Errorf(core.NotFound,
		"%.200s is not a child of epic %s in %s, so nothing was changed. group.epic_issue_list shows the children.",
		child, args.Str("epic_iid"), args.Str("full_path"))
}
