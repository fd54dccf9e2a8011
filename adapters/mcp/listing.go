package mcp

import (
	"context"
	"runtime"
	"strconv"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// listWait is how long a listing waits to learn the tier and the token's rights.
// After that the engine goes on with what it knows.
const listWait = 10 * time.Second

// maxListings bounds the cache of a tool, as each grant may narrow it differently.
const maxListings = 16

func (s *Server) listTools(ctx context.Context, r *request) (sdk.Result, error) {
	if params := r.GetParams().(*sdk.ListToolsParams); params != nil && params.Cursor != "" {
		return nil, errCursor()
	}
	ctx, cancel := context.WithTimeout(ctx, listWait)
	defer cancel()
	var builds []func() *sdk.Tool
	var shown []*core.Entry
	for _, t := range s.surface.tools() {
		if entries, listed := s.surface.visible(ctx, r.Session, t); listed {
			builds = append(builds, func() *sdk.Tool { return s.listing(r.Session, t, entries) })
			shown = append(shown, entries...)
		}
	}
	s.announcer.remember(r, shown)
	tools := workflow.Map(builds, runtime.GOMAXPROCS(0), func(build func() *sdk.Tool) *sdk.Tool { return build() })
	return &sdk.ListToolsResult{Cacheable: private, Tools: tools}, nil
}

// Every list is one page, because several clients never ask for a second.
func errCursor() error {
	return invalidParams("Unknown cursor: this list has one page, so ask without a cursor.")
}

// listing returns the tool as listed with these of its entries. It is shared
// between requests and must not be changed.
func (s *Server) listing(session *core.Session, t *tool, entries []*core.Entry) *sdk.Tool {
	hints := s.surface.hints(session, t)
	var key strings.Builder
	key.WriteString(strconv.FormatBool(hints.ReadOnlyHint))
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
		listed.Description = findDescription
		listed.InputSchema = findInput
		listed.OutputSchema = findOutput
	case reads:
		listed.Description = readDescription
		listed.InputSchema = readInput
	case executes:
		listed.Description = executeDescriptions[s.surface.name]
		listed.InputSchema = executeInputs[s.surface.name]
	case groups:
		listed.Description = groupDescription(entries)
		listed.InputSchema = groupInput(entries, s.options.MetaSchema)
	case plain:
		listed.Description = entries[0].Summary
		listed.InputSchema = plainInput(entries[0])
	}
	if s.options.ResultFormat == FormatText {
		listed.OutputSchema = nil // It would oblige every result to have structured content.
	}
	return listed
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
var icons = []sdk.Icon{{
	Source: "data:image/svg+xml,%3Csvg%20xmlns='http://www.w3.org/2000/svg'%20viewBox='0%200%208%208'%3E" +
		"%3Cpath%20fill='coral'%20d='M4,0l4,4-4,4-4-4z'/%3E%3C/svg%3E",
	MIMEType: "image/svg+xml",
}}
