package workitem

import (
	"cmp"
	"context"
	"maps"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// wanted is an ID that is still to be looked up, and the parameter that it goes into.
type wanted struct {
	param  string
	isList bool
	find   func() (string, error)
}

// resolveNames puts into args the IDs of the labels, the parent and the status
// that they name. It runs those look-ups and the caller's own side by side.
func resolveNames(ctx context.Context, env action.Env, args action.Args, own func() error) error {
	// Of all these fields GitLab takes only a description that is empty.
	maps.DeleteFunc(args, func(name string, value any) bool { return value == "" && name != "description" })
	all, err := wantedIDs(ctx, env, args)
	if err != nil {
		return err
	}
	ids := make([]string, len(all))
	lookUps := []func() error{own}
	for i, w := range all {
		lookUps = append(lookUps, func() (err error) { ids[i], err = w.find(); return err })
	}
	if err := together(lookUps...); err != nil {
		return err
	}
	for i, w := range all {
		if given, _ := args[w.param].([]any); w.isList {
			args[w.param] = append(given, ids[i])
		} else {
			args[w.param] = ids[i]
		}
	}
	return nil
}

func wantedIDs(ctx context.Context, env action.Env, args action.Args) (all []wanted, err error) {
	fullPath := args.Str("full_path")
	for _, prefix := range []string{"", "add_", "remove_"} {
		for _, title := range args.JSON(prefix + "labels").Items("") {
			all = append(all, wanted{param: prefix + "label_ids", isList: true, find: func() (string, error) {
				return labelID(ctx, env, fullPath, title.Str(""))
			}})
		}
	}
	switch {
	case len(all) > maxLabels:
		return nil, core.Errorf(core.Invalid, "A call takes at most %d labels by name.", maxLabels)
	case !args.Has("parent_iid") && args.Has("parent_full_path"):
		return nil, core.Errorf(core.Invalid, "parent_full_path needs parent_iid.")
	case args.Has("parent_iid") && args.Has("parent_id"):
		return nil, core.Errorf(core.Invalid, "Give parent_iid or parent_id, not both.")
	case args.Has("parent_iid"):
		at := address(cmp.Or(args.Str("parent_full_path"), fullPath), args.Str("parent_iid"))
		all = append(all, wanted{param: "parent_id", find: func() (string, error) {
			parent, err := lookUp(ctx, env, at)
			return parent.Str("id"), err
		}})
	}
	if args.Has("status") {
		all = append(all, wanted{param: "status_id", find: func() (string, error) { return statusID(ctx, env, args) }})
	}
	return all, nil
}
