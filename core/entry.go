package core

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/grant"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

// Entry describes one action of an Engine. Only an Engine makes one. It is safe
// for concurrent use, and callers must change neither it nor what it returns.
type Entry struct {
	// ID and Summary are the action's.
	ID, Summary string
	// Tool is the name on the individual surface, or "". An alias may repeat
	// the name of the action that it stands for.
	Tool string
	// MetaTool is the tool that serves it on the meta surface. Where that
	// equals Tool, the action stands alone and takes plain arguments.
	MetaTool string
	// AliasOf is the ID of the action that this is a second name for, or "".
	AliasOf string
	// Tier and DotCom say which instances have the action.
	Tier   action.Tier
	DotCom bool
	// Kind is never empty. Its arguments can make a call of a Write destructive.
	Kind action.Kind
	// AnyOf lists groups of parameters, of which a call must give one.
	AnyOf [][]string
	// SavesFiles is set for an action that writes to the local disk when it is
	// given output_path, even if its Kind is Read.
	SavesFiles bool

	engine *Engine
	action *action.Action
	route  route.Route
	// An excluded entry is gone. One that is not included is there only for other actions.
	excluded, notIncluded bool

	specOnce     sync.Once
	lazySpec     *param.Spec
	lazyDeclared atomic.Pointer[declarations]
	lazyNeeds    atomic.Pointer[grant.Block]
}

func (e *Engine) newEntry(a *action.Action) *Entry {
	r := route.Of(a.Route)
	if kind := kindOf(a, r); a.Kind != kind {
		a.Kind = kind
	}
	metaTool := a.Tool
	if !a.Standalone {
		domain, _, _ := strings.Cut(a.ID, ".")
		metaTool = "gitlab_" + domain
	}
	return &Entry{
		ID: a.ID, Tool: a.Tool, MetaTool: metaTool, Summary: a.Summary, AliasOf: a.AliasOf,
		Tier: a.Tier, DotCom: a.DotCom, Kind: a.Kind, AnyOf: a.AnyOf, SavesFiles: a.Download,
		engine: e, action: a, route: r,
	}
}

func kindOf(a *action.Action, r route.Route) action.Kind {
	switch {
	case slices.ContainsFunc(a.Effects, action.Effect.Always):
		return action.Destructive
	case a.Kind != "":
		return a.Kind
	case a.Effects != nil && r.Kind() == action.Read:
		return action.Write
	}
	return r.Kind()
}

// routeEntry is the nameless action that sends a route for another action.
func (e *Engine) routeEntry(r string) *Entry {
	entry, ok := e.routes.Load(r)
	if !ok {
		entry, _ = e.routes.LoadOrStore(r, e.newEntry(&action.Action{ID: r, Route: r}))
	}
	return entry.(*Entry)
}

func (e *Entry) spec() *param.Spec {
	e.specOnce.Do(func() { e.lazySpec = param.NewSpec(e.action) })
	return e.lazySpec
}

// called returns the entries of the actions and routes that the action's code may call.
func (e *Entry) called() []*Entry {
	var entries []*Entry
	for _, target := range slices.Concat(e.action.Uses, e.action.MayUse) {
		if route.Is(target) {
			entries = append(entries, e.engine.routeEntry(target))
		} else if entry := e.engine.byName[target]; entry != nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

// loops reports whether following Uses and MayUse leads back to a caller.
func (e *Entry) loops(callers []*Entry) bool {
	leadsBack := func(target string) bool {
		inner := e.engine.byName[target] // A route is not there, and calls nothing.
		return inner != nil && inner.loops(append(callers, e))
	}
	return slices.Contains(callers, e) ||
		slices.ContainsFunc(e.action.Uses, leadsBack) || slices.ContainsFunc(e.action.MayUse, leadsBack)
}

// Params returns the parameters that a caller may give, the required first.
func (e *Entry) Params() []action.Param {
	params := param.Visible(e.spec().Params)
	if home := e.spec().RequiredProject(); home != "" && e.engine.options.DefaultProject != "" {
		params[slices.IndexFunc(params, func(p action.Param) bool { return p.Name == home })].Required = false
	}
	return params
}

// Schema returns the JSON Schema of Params, in the subset that every MCP
// client takes.
func (e *Entry) Schema() action.JSON {
	params := e.Params()
	for i, p := range params {
		params[i].Required = p.Required && p.Infer == nil
	}
	return param.Schema(action.Param{Type: action.Object, Fields: params})
}
