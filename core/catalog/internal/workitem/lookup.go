// Package workitem holds the code of the work item and epic actions. GitLab's
// mutations take global IDs, so most of it finds the ID for what a person named.
package workitem

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flatten"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/page"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// The look-ups, for an action's Uses and MayUse.
const (
	ItemLookup  = "QUERY WorkItemLookup"
	LabelLookup = "QUERY LabelLookup"
	Types       = "QUERY WorkItemTypes"
	Children    = "QUERY WorkItemChildren"
	Notes       = "QUERY WorkItemNotes"
	Discussions = "QUERY WorkItemDiscussions"
)

const (
	epicType = "Epic"
	// maxPages bounds the search of one epic's notes or children.
	maxPages = 50
)

// address says where a work item is, in the arguments of the look-ups.
func address(fullPath, iid string) action.Args {
	return action.Args{"full_path": fullPath, "work_item_iid": iid}
}

func epicAddress(args action.Args) action.Args {
	return address(args.Str("full_path"), args.Str("epic_iid"))
}

// fetch sends a query for the work item at an address, and returns that item.
func fetch(ctx context.Context, env action.Env, route string, at action.Args) (action.JSON, error) {
	out, err := env.Call(ctx, route, at)
	if err != nil {
		return "", err
	}
	return itemIn(out.Value, at)
}

func itemIn(data action.JSON, at action.Args) (action.JSON, error) {
	if !data.Has("namespace.workItem") {
		return "", core.Errorf(core.NotFound, "There is no work item or epic %s in %s, or this user may not see it. Check the full path, and that the number is the one in the web URL.",
			at.Str("work_item_iid"), at.Str("full_path"))
	}
	return data.Get("namespace.workItem"), nil
}

func lookUp(ctx context.Context, env action.Env, at action.Args) (action.JSON, error) {
	item, err := fetch(ctx, env, ItemLookup, at)
	return flatten.Value(item), err
}

// subject returns the work item or epic that a call is about. A project's path
// would make an epic's number name an issue, which must not be changed instead.
func subject(ctx context.Context, env action.Env, args action.Args) (action.JSON, error) {
	if !args.Has("epic_iid") {
		return lookUp(ctx, env, address(args.Str("full_path"), args.Str("work_item_iid")))
	}
	item, err := lookUp(ctx, env, epicAddress(args))
	if kind := item.Str("workItemType.name"); err == nil && kind != "" && kind != epicType {
		err = core.Errorf(core.Invalid, "Item %s of %s is of type %s and not an epic. full_path must be the epic's group.", args.Str("epic_iid"), args.Str("full_path"), kind)
	}
	return item, err
}

// widgetPage returns one page of the list that one of an item's widgets holds.
func widgetPage(item action.JSON, name string) (action.JSON, *action.Page) {
	for _, widget := range item.Items("widgets") {
		if widget.Has(name) {
			items, position := page.FromConnection(widget.Get(name))
			return flatten.Value(items), position
		}
	}
	return "[]", nil
}

// ListWidget returns the code of an action that lists what an epic's widget holds.
func ListWidget(name string) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		out, err := env.Send(ctx, args)
		if err != nil {
			return out, err
		}
		item, err := itemIn(out.Value, epicAddress(args))
		out.Value, out.Page = widgetPage(item, name)
		return out, err
	}
}

// collect reads pages of a widget's list until one has the entry with the given
// ID, or for "" until the end.
func collect(ctx context.Context, env action.Env, route, name string, at action.Args, id string) ([]action.JSON, error) {
	var all []action.JSON
	at = at.With(action.Args{"per_page": 100})
	for range maxPages {
		item, err := fetch(ctx, env, route, at)
		if err != nil {
			return nil, err
		}
		entries, position := widgetPage(item, name)
		all = append(all, entries.Items("")...)
		if position.Next() == nil || indexOf(all, id) >= 0 {
			return all, nil
		}
		at = at.With(position.Next())
	}
	return nil, core.Errorf(core.Invalid, "The epic has more than %d pages of %s, which is more than is searched. Use GitLab's web interface for this one.", maxPages, name)
}

// indexOf finds an entry by its global ID, or by the last part of that.
func indexOf(entries []action.JSON, id string) int {
	return slices.IndexFunc(entries, func(entry action.JSON) bool {
		return id != "" && path.Base(entry.Str("id")) == path.Base(strings.TrimSpace(id))
	})
}

// named returns the ID of the node whose field is name. An exact match wins
// over one in another letter case.
func named(nodes []action.JSON, field, name string) (id string, names []string) {
	for _, node := range nodes {
		have := node.Str(field)
		if have == name {
			return node.Str("id"), nil
		}
		if strings.EqualFold(have, name) {
			id = cmp.Or(id, node.Str("id"))
		}
		names = append(names, have)
	}
	return id, names
}

// typeID takes a work item type's name, number or global ID.
func typeID(ctx context.Context, env action.Env, fullPath, name string) (string, error) {
	if name = strings.TrimSpace(name); param.IsID(name) {
		return name, nil
	}
	out, err := env.Call(ctx, Types, action.Args{"full_path": fullPath, "per_page": 100})
	if err != nil {
		return "", err
	}
	if !out.Value.Has("namespace") {
		return "", core.Errorf(core.NotFound, "There is no project or group %s, or this user may not see it.", fullPath)
	}
	id, names := named(out.Value.Items("namespace.workItemTypes.nodes"), "name", strings.ReplaceAll(name, "_", " "))
	if id == "" {
		return "", core.Errorf(core.Invalid, "%s has no work item type %.60q. Its types: %q.", fullPath, name, names)
	}
	return id, nil
}

func labelID(ctx context.Context, env action.Env, fullPath, title string) (string, error) {
	out, err := env.Call(ctx, LabelLookup, action.Args{"full_path": fullPath, "title": title})
	if err != nil {
		return "", err
	}
	id, similar := named(append(out.Value.Items("project.labels.nodes"), out.Value.Items("group.labels.nodes")...), "title", title)
	if id == "" {
		return "", core.Errorf(core.Invalid, "%s has no label %.80q, so nothing was changed. Create the label first. Similar labels: %q.", fullPath, title, similar[:min(len(similar), 10)])
	}
	return id, nil
}
