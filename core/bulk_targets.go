package core

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/each"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/scan"
)

// groupProjectsRoute is a look-up: only paths are taken from it, so exclusions do not apply.
const groupProjectsRoute = "GET /groups/{group_id}/projects"

// target is one of the things that a call with "each" is for.
type target struct {
	each.Target
	// title is that of the item which selected it, if any.
	title string
}

// targets returns what a choice names or selects, with notices if there may be
// more. Depth counts the selectors around it.
func (b *bulk) targets(
	ctx context.Context, entry *Entry, args bulkArgs, choice each.Choice, depth int,
) (targets []target, notices []string, err error) {
	switch {
	case choice.ProjectsIn != "":
		if spec := entry.spec(); spec.Home("") == "" || spec.Refs[spec.Home("")].Target == param.Group {
			return nil, nil, Errorf(Invalid, "each: %s takes no project, so projects_in does not fit it.", entry.ID)
		}
		listing := bulkArgs{own: action.Args{
			"group_id": choice.ProjectsIn, "include_subgroups": true, "with_shared": false, "archived": false,
			"simple": true, "order_by": "id", "sort": "asc",
		}}
		if !each.IsBlank(args.own.JSON(entry.spec().Home(""))) {
			return nil, nil, Errorf(Invalid, "each: give projects_in or %s, not both.", entry.spec().Home(""))
		}
		return b.selected(ctx, entry, args, b.session.engine.routeEntry(groupProjectsRoute), listing, depth)
	case choice.From == nil:
		for _, listed := range choice.Targets {
			targets = append(targets, target{Target: listed})
		}
		return targets, nil, nil
	case depth > 0:
		return nil, nil, Errorf(Invalid, "each: a from cannot hold another from.")
	}
	source, ok := b.session.engine.Entry(choice.From.Action)
	if !ok {
		return nil, nil, b.session.engine.unknownAction(choice.From.Action)
	}
	listing, err := splitBulk(source.spec(), choice.From.Args)
	if err != nil {
		return nil, nil, err
	}
	if source.Kind != action.Read || listing.own.Has(param.OutputPath) {
		return nil, nil, Errorf(Invalid, "each: from wants a list to read, and %s writes.", source.ID)
	}
	return b.selected(ctx, entry, args, source, listing, depth)
}

// selected scans a list, and makes a target of each item that matches.
func (b *bulk) selected(
	ctx context.Context, entry *Entry, args bulkArgs, source *Entry, listing bulkArgs, depth int,
) (targets []target, notices []string, err error) {
	var lists []target
	if listing.each != nil {
		choice, err := each.Parse(listing.each)
		if err != nil {
			return nil, nil, Errorf(Invalid, "each: from: each: %v.", err)
		}
		if lists, notices, err = b.targets(ctx, source, listing, choice, depth+1); err != nil || len(lists) == 0 {
			return nil, notices, err
		}
	}
	s, err := b.scan(ctx, source, listing, lists)
	if err != nil {
		return nil, nil, fmt.Errorf("each: %w", err)
	}
	b.selecting += s.scanner.Scanned
	result, err := s.scanner.Result()
	if err != nil {
		return nil, nil, Errorf(Invalid, "each: from: scan: %v.", err)
	}
	if result.Figures != nil {
		return nil, nil, Errorf(Invalid, "each: from selects items, so its scan takes no group_by or stats.")
	}
	notices = append(notices, result.Notices...)
	for _, gap := range s.gaps() {
		notices = append(notices, "Not complete: there may be more targets. "+gap)
	}
	if result.Omitted > 0 {
		const tooMany = "Not complete: %d more targets match than one call takes."
		notices = append(notices, fmt.Sprintf(tooMany, result.Omitted))
	}
	if source.ID != groupProjectsRoute { // How a list took the caller's arguments decides what was selected.
		notices = append(notices, s.listNotices()...)
	}
	targets, err = s.targetsFor(entry, args, result.Items)
	return targets, notices, err
}

func (s *scanning) targetsFor(entry *Entry, args bulkArgs, items []scan.Item) ([]target, error) {
	given := args.own.With(nil)
	maps.DeleteFunc(given, func(name string, _ any) bool { return each.IsBlank(args.own.JSON(name)) })
	mapping := each.Mapping{From: s.entry.spec(), To: entry.spec(), Given: given}
	mapping.Scoped = slices.ContainsFunc(items, func(item scan.Item) bool { return each.HasScope(item.Whole) })
	var targets []target
	seen := map[action.JSON]bool{}
	for _, item := range items {
		first := s.lists[item.Source].first
		masked := first.masker.Apply(item.Whole)
		mapped, err := mapping.Target(masked, first.args)
		if err != nil {
			return nil, Errorf(Invalid, "each: %v.", err)
		}
		if key := action.Marshal(mapped.Args); !seen[key] {
			seen[key] = true
			targets = append(targets, target{mapped, cmp.Or(masked.Str("title"), masked.Str("ref"))})
		}
	}
	return targets, nil
}
