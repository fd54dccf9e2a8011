package mcp

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// style is how a tool takes its arguments.
type style int

const (
	finds    style = iota // a query
	reads                 // the ID of any action that only reads, and params
	executes              // the ID of any action, and params
	groups                // the name of one of its actions, and params
	plain                 // the parameters of its one action
)

// tool is one name on a surface, before any session narrows it.
type tool struct {
	name  string
	style style
	// entries are the actions that a groups or plain tool runs.
	entries []*core.Entry

	powersOnce sync.Once
	powers     powers

	mu sync.Mutex
	// listings holds the tool as listed, by its hints and the IDs of its visible entries.
	listings map[string]*sdk.Tool
}

// takesID reports whether the tool runs an action that its arguments name by ID.
func (t *tool) takesID() bool { return t.style == reads || t.style == executes }

// surface projects the catalog onto tools.
type surface struct {
	name   Surface
	engine *core.Engine
	// tools are in the order of a listing.
	tools  func() []*tool
	byName func() map[string]*tool
}

func newSurface(engine *core.Engine, name Surface) *surface {
	s := &surface{name: name, engine: engine}
	s.tools = sync.OnceValue(s.makeTools)
	s.byName = sync.OnceValue(func() map[string]*tool {
		byName := map[string]*tool{}
		for _, t := range s.tools() {
			byName[t.name] = t
		}
		return byName
	})
	return s
}

// searches reports whether actions are found by a search. Such a surface lists
// the same tools for every token.
func (s Surface) searches() bool { return s == Dynamic || s == Split }

func (s *surface) makeTools() []*tool {
	if !s.name.searches() {
		return s.catalogTools()
	}
	tools := []*tool{{name: findTool, style: finds}}
	if s.name == Split {
		tools = append(tools, &tool{name: readTool, style: reads})
	}
	return append(tools, &tool{name: executeTool, style: executes})
}

// catalogTools makes a tool for each domain or for each action, sorted by name.
func (s *surface) catalogTools() []*tool {
	tools := map[string]*tool{}
	for _, entry := range s.engine.Entries() {
		name := s.toolName(entry)
		switch have := tools[name]; {
		case name == "":
		case have == nil && name != entry.Tool:
			tools[name] = &tool{name: name, style: groups, entries: []*core.Entry{entry}}
		case have == nil, s.name == Individual && entry.AliasOf == "":
			tools[name] = &tool{name: name, style: plain, entries: []*core.Entry{entry}}
		case s.name == Meta:
			have.style = groups
			have.entries = append(have.entries, entry)
		}
	}
	return slices.SortedFunc(maps.Values(tools), func(a, b *tool) int { return strings.Compare(a.name, b.name) })
}

// toolName is the tool that runs an entry, or "" when this surface has none.
func (s *surface) toolName(entry *core.Entry) string {
	switch {
	case s.name == Meta:
		return entry.MetaTool
	case s.name == Individual:
		return entry.Tool
	case s.name == Split && entry.Kind == action.Read:
		return readTool
	}
	return executeTool
}

// locate returns the tool and the entry by which this surface runs an action.
// An alias without a tool of its own gives its target. Both are nil for an
// action that the surface lacks.
func (s *surface) locate(entry *core.Entry) (*tool, *core.Entry) {
	t := s.byName()[s.toolName(entry)]
	switch {
	case t != nil && t.style == plain:
		return t, t.entries[0]
	case t != nil:
		return t, entry
	}
	if target, ok := s.engine.Entry(entry.AliasOf); ok {
		return s.locate(target)
	}
	return nil, nil
}

// visible returns the tool's entries that a session may see, and whether the
// tool is listed at all.
func (s *surface) visible(ctx context.Context, session *core.Session, t *tool) ([]*core.Entry, bool) {
	entries := offered(ctx, session, t.entries)
	return entries, len(entries) > 0 || s.name.searches()
}

func offered(ctx context.Context, session *core.Session, entries []*core.Entry) []*core.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(entry *core.Entry) bool {
		return session.Withheld(ctx, entry) != nil
	})
}
