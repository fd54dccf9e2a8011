// Package workitem holds the code of the work item and epic actions. GitLab's
// mutations take global IDs, so most of it finds the ID for what a person named.
package workitem

import (
	"cmp"
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/facts"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flatten"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// The look-ups, for an action's Uses and MayUse.
const (
	ItemLookup  = "QUERY WorkItemLookup"
	LabelLookup = "QUERY LabelLookup"
	Types       = "QUERY WorkItemTypes"
	OlderTypes  = "QUERY WorkItemTypesOlder"
	Children    = "QUERY WorkItemChildren"
	Discussions = "QUERY WorkItemDiscussions"
)

const (
	epicType = "Epic"
	// lookUpsAtOnce bounds the look-ups in flight.
	lookUpsAtOnce = 8
	// maxLabels bounds the labels given by title, each of which takes a look-up.
	maxLabels = 100
)

// address says where a work item is, in the arguments of the look-ups.
func address(fullPath, iid string) action.Args {
	return action.Args{"full_path": fullPath, "work_item_iid": iid}
}

func epicAddress(args action.Args) action.Args {
	return address(args.Str("full_path"), args.Str("epic_iid"))
}

func subjectAddress(args action.Args) action.Args {
	return address(args.Str("full_path"), cmp.Or(args.Str("epic_iid"), args.Str("work_item_iid")))
}

// together runs independent look-ups side by side, and returns the first one's error.
func together(lookUps ...func() error) error {
	return cmp.Or(workflow.Map(lookUps, lookUpsAtOnce, func(run func() error) error { return run() })...)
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
		return "", core.Errorf(core.NotFound, "There is no work item or epic %s in %s, or this user may not see it. "+
			"Check the full path, and that the number is the one in the web URL.",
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
	item, err := lookUp(ctx, env, subjectAddress(args))
	if kind := item.Str("workItemType.name"); err == nil && args.Has("epic_iid") && kind != "" && kind != epicType {
		err = core.Errorf(core.Invalid,
			"Item %s of %s is of type %s and not an epic. full_path must be the epic's group.",
			args.Str("epic_iid"), args.Str("full_path"), kind)
	}
	return item, err
}

// named returns the ID of the node with a name. An exact match wins
// over one that is written another way.
func named(nodes []action.JSON, name string) (id string, names []string) {
	for _, node := range nodes {
		have := node.Str("name")
		if have == name {
			return node.Str("id"), nil
		}
		if plain(have) == plain(name) {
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
	route := Types
	if !env.AtLeast(ctx, facts.Since(Types)) {
		route = OlderTypes
	}
	out, err := env.Call(ctx, route, action.Args{"full_path": fullPath, "per_page": 100})
	if err != nil {
		return "", err
	}
	if !out.Value.Has("*.workItemTypes") {
		return "", core.Errorf(core.NotFound, "There is no project or group %s, or this user may not see it.", fullPath)
	}
	id, names := named(out.Value.Items("*.workItemTypes.nodes"), name)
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
	labels := append(out.Value.Items("project.labels.nodes"), out.Value.Items("group.labels.nodes")...)
	// Unlike a type or a status, a label may differ from another by a hyphen alone.
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for _, label := range labels {
			if same(label.Str("title"), title) {
				return label.Str("id"), nil
			}
		}
	}
	var similar []string
	for _, label := range labels[:min(len(labels), 10)] {
		similar = append(similar, label.Str("title"))
	}
	return "", core.Errorf(core.Invalid,
		"%s has no label %.80q, so nothing was changed. Create the label first. Similar labels: %q.",
		fullPath, title, similar)
}
