package mcp

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// How long a request waits to learn the tier and the token's rights. After
// that the engine goes on with what it knows.
const (
	findWait = 2 * time.Second
	listWait = 10 * time.Second
)

// style is how a tool takes its arguments.
type style int

const (
	finds    style = iota // a query
	executes              // any action's ID, and params
	groups                // the name of one of its actions, and params
	plain                 // the parameters of its one action
)

// tool is one name on a surface, before any session narrows it.
type tool struct {
	name  string
	style style
	// entries are the actions that a groups or plain tool runs.
	entries []*core.Entry

	mu sync.Mutex
	// listings holds the tool as listed, by the IDs of its visible entries.
	listings map[string]*sdk.Tool
}

// surface projects the catalog onto tools.
type surface struct {
	name   Surface
	engine *core.Engine
	byName func() map[string]*tool
	sorted func() []*tool
}

func newSurface(engine *core.Engine, name Surface) *surface {
	s := &surface{name: name, engine: engine}
	s.byName = sync.OnceValue(s.project)
	s.sorted = sync.OnceValue(func() []*tool {
		tools := slices.SortedFunc(maps.Values(s.byName()), func(a, b *tool) int { return strings.Compare(a.name, b.name) })
		if name == Dynamic {
			slices.Reverse(tools) // find comes before execute
		}
		return tools
	})
	return s
}

func (s *surface) project() map[string]*tool {
	if s.name == Dynamic {
		return map[string]*tool{findTool: {name: findTool, style: finds}, executeTool: {name: executeTool, style: executes}}
	}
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
			have.style, have.entries = groups, append(have.entries, entry)
		}
	}
	return tools
}

// toolName is the tool that runs an entry, or "" when this surface has none.
func (s *surface) toolName(entry *core.Entry) string {
	switch s.name {
	case Meta:
		return entry.MetaTool
	case Individual:
		return entry.Tool
	}
	return executeTool
}

// visible returns the tool's entries that a session may see, and whether the
// tool is listed at all.
func (s *surface) visible(ctx context.Context, session *core.Session, t *tool) ([]*core.Entry, bool) {
	if t.style == executes {
		return strongest(session, s.engine.Entries()), true
	}
	entries := offered(ctx, session, t.entries)
	return entries, len(entries) > 0 || t.style == finds
}

func offered(ctx context.Context, session *core.Session, entries []*core.Entry) []*core.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(entry *core.Entry) bool { return session.Withheld(ctx, entry) != nil })
}

// unlisted stands for what a call of a meta-tool can do beyond its listed
// actions, as a fine-grained token may send what it is not shown.
func (t *tool) unlisted(session *core.Session) []*core.Entry {
	if t.style != groups {
		return nil
	}
	return strongest(session, t.entries)
}

// strongest returns the entry that stands for the most that a session can do,
// or none if it only reads. It goes by what is known, and never asks GitLab.
func strongest(session *core.Session, entries []*core.Entry) []*core.Entry {
	known, cancel := context.WithCancel(context.Background())
	cancel()
	for _, kind := range []action.Kind{action.Destructive, action.Write} {
		for _, entry := range entries {
			if entry.Kind != kind {
				continue
			}
			if reason := session.Withheld(known, entry); reason == nil || reason.Callable {
				return []*core.Entry{entry}
			}
		}
	}
	return nil
}

func (s *Server) listTools(ctx context.Context, r *request) (sdk.Result, error) {
	if params := r.GetParams().(*sdk.ListToolsParams); params != nil && params.Cursor != "" {
		return nil, errCursor()
	}
	ctx, cancel := context.WithTimeout(ctx, listWait)
	defer cancel()
	var builds []func() *sdk.Tool
	for _, t := range s.surface.sorted() {
		if entries, listed := s.surface.visible(ctx, r.Session, t); listed {
			unlisted := t.unlisted(r.Session)
			builds = append(builds, func() *sdk.Tool { return s.listing(t, entries, unlisted...) })
		}
	}
	tools := workflow.Map(builds, runtime.GOMAXPROCS(0), func(build func() *sdk.Tool) *sdk.Tool { return build() })
	return &sdk.ListToolsResult{Cacheable: private, Tools: tools}, nil
}

// Every list is one page, because several clients never ask for a second.
func errCursor() error {
	return invalidParams("Unknown cursor: this list has one page, so ask without a cursor.")
}

// maxListings bounds the cache of a tool, as each grant may narrow it differently.
const maxListings = 16

// listing returns the tool as listed with these of its entries. It is shared
// between requests and must not be changed. The unlisted count only for its hints.
func (s *Server) listing(t *tool, entries []*core.Entry, unlisted ...*core.Entry) *sdk.Tool {
	hints := t.annotations(slices.Concat(entries, unlisted))
	var key strings.Builder
	key.WriteString(strconv.FormatBool(hints.ReadOnlyHint))
	key.WriteString(strconv.FormatBool(*hints.DestructiveHint))
	for _, entry := range entries {
		key.WriteString(entry.ID)
		key.WriteByte(' ')
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	listed := t.listings[key.String()]
	if listed == nil {
		if t.listings == nil || len(t.listings) == maxListings {
			t.listings = map[string]*sdk.Tool{}
		}
		listed = s.describe(t, entries, hints)
		s.rewriter.tool(listed)
		t.listings[key.String()] = listed
	}
	return listed
}

func (s *Server) describe(t *tool, entries []*core.Entry, hints *sdk.ToolAnnotations) *sdk.Tool {
	listed := &sdk.Tool{Name: t.name, Title: t.title(), Icons: icons, OutputSchema: anyObject, Annotations: hints}
	switch t.style {
	case finds:
		listed.Description, listed.InputSchema, listed.OutputSchema = findDescription, findInput, findOutput
	case executes:
		listed.Description, listed.InputSchema = executeDescription, executeInput
	case groups:
		listed.Description, listed.InputSchema = groupDescription(t.name, entries, s.options.MetaSchema), groupInput(entries, s.options.MetaSchema)
	case plain:
		listed.Description, listed.InputSchema = entries[0].Summary, withConfirm(entries[0])
	}
	return listed
}

// annotations describe the most that a tool can do with these entries.
func (t *tool) annotations(entries []*core.Entry) *sdk.ToolAnnotations {
	writes := slices.ContainsFunc(entries, func(entry *core.Entry) bool { return entry.Kind != action.Read })
	destroys := slices.ContainsFunc(entries, func(entry *core.Entry) bool { return entry.Kind == action.Destructive })
	// Before 2025-06-18 a tool had its title only here.
	return &sdk.ToolAnnotations{Title: t.title(), ReadOnlyHint: !writes, IdempotentHint: !writes, DestructiveHint: &destroys, OpenWorldHint: new(t.style != finds)}
}

func (t *tool) title() string {
	if t.style == plain {
		return title(t.entries[0].ID)
	}
	return title(strings.TrimPrefix(t.name, "gitlab_"))
}

// title turns "merge_request.note_list" into "Merge request: note list".
func title(name string) string {
	words := strings.Fields(strings.ReplaceAll(strings.ReplaceAll(name, "_", " "), ".", ": "))
	for i, word := range words {
		switch strings.TrimSuffix(word, ":") {
		case "ci", "dora", "gpg", "ldap", "mr", "saml", "scim", "ssh":
			words[i] = strings.ToUpper(word)
		}
	}
	text := strings.Join(words, " ")
	return strings.ToUpper(text[:1]) + text[1:]
}

// icons is a small diamond. It is percent-encoded because the ";base64" of the
// usual form would put a semicolon into every listing.
var icons = []sdk.Icon{{Source: "data:image/svg+xml,%3Csvg%20xmlns='http://www.w3.org/2000/svg'%20viewBox='0%200%208%208'%3E%3Cpath%20fill='coral'%20d='M4,0l4,4-4,4-4-4z'/%3E%3C/svg%3E", MIMEType: "image/svg+xml"}}

const anyObject action.JSON = `{"type":"object","properties":{}}`

// object is the schema of an object with these properties.
func object(properties action.JSON) action.JSON {
	return `{"type":"object","properties":{` + properties + `}}`
}

const confirmSchema action.JSON = `{"type":"boolean","description":"True once the user has agreed to a destructive call"}`

// withConfirm is an entry's schema where confirm is one of the parameters. Any
// write may need it, since arguments can make a call destructive.
func withConfirm(entry *core.Entry) action.JSON {
	schema := entry.Schema()
	if entry.Kind == action.Read {
		return schema
	}
	// Spliced, because encoding each schema again would slow the first listing.
	properties := string(schema.Get("properties"))
	more := strings.TrimSuffix(properties, "}")
	if more != "{" {
		more += ","
	}
	return action.JSON(strings.Replace(string(schema), properties, more+`"confirm":`+string(confirmSchema)+"}", 1))
}
