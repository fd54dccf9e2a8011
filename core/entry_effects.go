package core

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/policy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

// declarations is what policy knows of an action.
type declarations struct {
	policy.Declared
	// destructive words the harm of an action that is destructive by its Kind alone.
	destructive string
}

// declared returns the action's own declarations or, if it has none, those of
// the action that declares its route. So sending a route is no way around policy.
func (e *Entry) declared() *declarations {
	if known := e.lazyDeclared.Load(); known != nil {
		return known
	}
	own, hasOwn := policy.DeclaredBy(e.action)
	d, source := &declarations{Declared: own}, e
	if !hasOwn {
		if twin := e.engine.declaring()[e.route.Shape()]; twin != nil {
			d.Declared = policy.Inherit(twin.spec(), e.spec())
			if e.Kind == action.Write {
				source = twin
			}
		}
	}
	if source.Kind == action.Destructive && !slices.ContainsFunc(d.Effects, action.Effect.Always) {
		d.destructive = fmt.Sprintf("is destructive (%s)", cmp.Or(source.Summary, source.ID))
	}
	e.lazyDeclared.Store(d)
	return d
}

// declaringByRoute returns, for each route's shape, the first action that says
// what the route does. One that uses a route for a single purpose cannot.
func declaringByRoute(entries []*Entry) map[route.Route]*Entry {
	byRoute := map[route.Route]*Entry{}
	for _, entry := range entries {
		_, declares := policy.DeclaredBy(entry.action)
		declares = declares || entry.Kind == action.Destructive && entry.route.Kind() != action.Destructive
		if !declares || entry.action.Bare || entry.AliasOf != "" {
			continue
		}
		for _, r := range route.All(entry.action) {
			if shape := r.Shape(); byRoute[shape] == nil {
				byRoute[shape] = entry
			}
		}
	}
	return byRoute
}

// Effects returns the declared account of what the action does, its own or that
// of the action that declares its route. Its code may find more in a call.
func (e *Entry) Effects() []action.Effect { return e.declared().Effects }

// harms words what makes a call of a write with these arguments destructive.
func (e *Entry) harms(args action.Args) []string {
	d := e.declared()
	harms := policy.Harms(d.Effects, args)
	if d.destructive != "" {
		return append([]string{d.destructive}, harms...)
	}
	return harms
}

// mayDestroy reports whether the action's code can call one that is always destructive.
func (e *Entry) mayDestroy() bool {
	return slices.ContainsFunc(e.called(), func(inner *Entry) bool {
		return inner.Kind == action.Destructive || inner.mayDestroy()
	})
}
