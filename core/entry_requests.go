package core

import (
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

// Requests is the routes that an action can send, with those of the actions
// that it calls.
type Requests struct {
	// Choice is the action's own routes, of which a call sends one.
	Choice []string
	// Always is sent by every call as well, and Sometimes by some calls.
	Always, Sometimes []string
}

// Requests returns what the action can send, apart from the session's probes.
func (e *Entry) Requests() Requests {
	all := Requests{Choice: e.ownRoutes(), Sometimes: lookupRoutes(e.spec())}
	for i, called := range e.called() {
		inner := called.Requests()
		if always := i < len(e.action.Uses); always && len(inner.Choice) <= 1 {
			all.Always = slices.Concat(all.Always, inner.Choice, inner.Always)
		}
		all.Sometimes = slices.Concat(all.Sometimes, inner.Choice, inner.Always, inner.Sometimes)
	}
	if e.action.OlderRoute != "" {
		all.Sometimes = append(all.Sometimes, e.action.OlderRoute)
	}
	if _, read := e.replacedTexts(); read != "" {
		all.Sometimes = append(all.Sometimes, read)
	}
	if milestones := milestoneRoute(e.spec()); milestones != "" {
		all.Always = append(all.Always, milestones)
	}
	all.Always = sortedSet(all.Always)
	all.Sometimes = slices.DeleteFunc(sortedSet(all.Sometimes), func(r string) bool {
		return slices.Contains(all.Always, r)
	})
	return all
}

func sortedSet(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

func (e *Entry) ownRoutes() []string {
	var routes []string
	for _, r := range route.All(e.action) {
		routes = append(routes, r.String())
	}
	return routes
}

// settledBy returns the read that shows whether a write happened, or "": the
// read of the same route, else the first read in Next that the write's own
// identifiers suffice for, else the read of the nearest parent route.
func (e *Entry) settledBy() string {
	best, longest := "", 0
	for _, read := range e.engine.entries {
		parent := read.route.Path
		isParent := read.route.Method == "GET" && strings.HasPrefix(e.route.Path+"/", parent+"/")
		if isParent && read.AliasOf == "" && len(parent) > longest {
			best, longest = read.ID, len(parent)
		}
	}
	if longest == len(e.route.Path) && best != "" {
		return best
	}
	lacking := func(p action.Param) bool { return p.Required && e.spec().Find(p.Name) == nil }
	for _, id := range e.action.Next {
		read, ok := e.engine.Entry(id)
		if ok && read.Kind == action.Read && !slices.ContainsFunc(read.Params(), lacking) {
			return id
		}
	}
	return best
}
