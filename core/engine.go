package core

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/exclusive"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/search"
)

// Engine is a catalog under a policy. It is safe for concurrent use, and one
// serves any number of sessions.
type Engine struct {
	options  Options
	entries  []*Entry
	byName   map[string]*Entry
	warnings []string
	index    func() *search.Index
	// declaring finds, by a route's shape, the action whose account of it others inherit.
	declaring func() map[route.Route]*Entry
	// routes holds an *Entry for each route that actions' code has sent.
	routes sync.Map
	// objects are those that a call is now reading in order to change them.
	objects exclusive.Objects
	// inFlight bounds the requests and bytes of all sessions together.
	inFlight *flight.Pool
}

// NewEngine checks the actions and options. It keeps the slice and fills in
// each Kind, so the caller must not change it afterwards, but may make further
// engines from it. Schemas and the search index are built on first use.
func NewEngine(actions []action.Action, options Options) (*Engine, error) {
	options, err := options.checked()
	if err != nil {
		return nil, err
	}
	e := &Engine{options: options, inFlight: flight.NewProcess(), byName: make(map[string]*Entry, 2*len(actions))}
	declared, err := e.register(actions)
	if err != nil {
		return nil, err
	}
	e.entries = slices.Clone(declared)
	slices.SortFunc(e.entries, func(a, b *Entry) int { return strings.Compare(a.ID, b.ID) })
	for _, entry := range e.entries {
		if err := e.checkReferences(entry); err != nil {
			return nil, fmt.Errorf("action %s: %w", entry.ID, err)
		}
	}
	e.narrow()
	e.declaring = sync.OnceValue(func() map[route.Route]*Entry { return declaringByRoute(declared) })
	e.index = sync.OnceValue(func() *search.Index {
		listed := make([]*action.Action, len(e.entries))
		for i, entry := range e.entries {
			listed[i] = entry.action
		}
		return search.New(listed)
	})
	return e, nil
}

// register fills byName, and returns the entries in the order of the actions.
func (e *Engine) register(actions []action.Action) ([]*Entry, error) {
	entries := make([]*Entry, 0, len(actions))
	for i := range actions {
		a, err := standFor(&actions[i], actions)
		if err != nil {
			return nil, err
		}
		switch {
		case !strings.Contains(a.ID, ".") || route.Is(a.ID) || a.ID != strings.ToLower(a.ID) || e.byName[a.ID] != nil:
			return nil, fmt.Errorf("action ID %q must be unique and have the form domain.name, in lower case", a.ID)
		case a.Tool != strings.ToLower(a.Tool):
			return nil, fmt.Errorf("the tool name of action %s must be in lower case", a.ID)
		case a.Route == "" && a.Run == nil:
			return nil, fmt.Errorf("action %s needs a Route or Run", a.ID)
		}
		entry := e.newEntry(a)
		entries, e.byName[a.ID] = append(entries, entry), entry
		// An alias may share the tool name of the action that it stands for.
		if other := e.byName[a.Tool]; a.Tool != "" && (other == nil || a.AliasOf == "") {
			if other != nil && other.AliasOf == "" {
				return nil, fmt.Errorf("actions %s and %s have the same tool name", other.ID, a.ID)
			}
			e.byName[a.Tool] = entry
		}
	}
	return entries, nil
}

// standFor returns an alias filled in from its action, and any other action as it is.
func standFor(a *action.Action, actions []action.Action) (*action.Action, error) {
	if a.AliasOf == "" {
		return a, nil
	}
	for i := range actions {
		if actions[i].ID == a.AliasOf && actions[i].AliasOf == "" {
			alias := actions[i]
			alias.ID, alias.Tool, alias.AliasOf = a.ID, a.Tool, a.AliasOf
			alias.Summary, alias.Params = cmp.Or(a.Summary, alias.Summary), slices.Concat(alias.Params, a.Params)
			return &alias, nil
		}
	}
	return nil, fmt.Errorf("action %s is an alias of %s, which is no action", a.ID, a.AliasOf)
}

// checkReferences checks the routes and the actions that an entry names.
func (e *Engine) checkReferences(entry *Entry) error {
	a := entry.action
	for _, routes := range [][]string{{a.Route, a.Paid, a.OlderRoute}, a.Or} {
		for _, text := range routes {
			if _, err := route.Parse(text); err != nil {
				return err
			}
		}
	}
	for _, targets := range [][]string{a.Uses, a.MayUse} {
		for _, target := range targets {
			if route.Is(target) {
				if _, err := route.Parse(target); err != nil {
					return err
				}
			} else if e.byName[target] == nil {
				return fmt.Errorf("it uses %q, which is no action", target)
			}
		}
	}
	for _, id := range a.Next {
		if e.byName[id] == nil {
			return fmt.Errorf("its Next has %q, which is no action", id)
		}
	}
	if entry.loops(nil) {
		return errors.New("it, or an action that it uses, calls itself")
	}
	return nil
}

// MaxResultBytes returns the size limit of a result.
func (e *Engine) MaxResultBytes() int { return e.options.MaxResultBytes }

// Warnings describes the options that have no effect.
func (e *Engine) Warnings() []string { return slices.Clone(e.warnings) }

// Entries returns the actions that are not excluded, sorted by ID. Callers
// must not change the slice.
func (e *Engine) Entries() []*Entry { return e.entries }

// Entry finds an action that is not excluded by its ID, its individual tool
// name, or its meta-tool and action, as in "gitlab_issue.get".
func (e *Engine) Entry(name string) (*Entry, bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	entry := e.byName[name]
	if entry == nil {
		entry = e.metaEntry(name)
	}
	if entry == nil || entry.excluded || entry.notIncluded {
		return nil, false
	}
	return entry, true
}

func (e *Engine) metaEntry(name string) *Entry {
	if id, ok := strings.CutPrefix(name, "gitlab_"); ok && strings.Contains(id, ".") {
		return e.byName[id]
	}
	return nil
}
