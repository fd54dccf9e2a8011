package mcp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const manifestURI = "gitlab://tools"

var (
	manifestResource = &sdk.Resource{
		URI: manifestURI, Name: "tool_manifest", Title: "Tool manifest", MIMEType: jsonType, Icons: icons,
		Description: "Every tool and action that this session can use. " +
			"It is large: gitlab://tools/{id} gives one entry.",
		Annotations: forAssistant(0.4),
	}
	detailTemplate = &sdk.ResourceTemplate{
		URITemplate: manifestURI + "/{id}", Name: "tool_detail", Title: "Tool detail", MIMEType: jsonType, Icons: icons,
		Description: "How to call one action and the schema of its parameters. " +
			"The id is an action ID such as issue.create, or a tool name.",
		Annotations: forAssistant(0.6),
	}
)

type manifest struct {
	Surface          Surface         `json:"surface"`
	URITemplate      string          `json:"uri_template"`
	VisibleToolCount int             `json:"visible_tool_count"`
	EntryCount       int             `json:"entry_count"`
	Subscriptions    *subscriptions  `json:"subscriptions,omitempty"`
	VisibleTools     []visibleTool   `json:"visible_tools"`
	Entries          []manifestEntry `json:"entries"`
}

type visibleTool struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	DetailURI   string `json:"detail_uri"`
	ReadOnly    bool   `json:"read_only"`
	Destructive bool   `json:"destructive"`
}

type manifestEntry struct {
	ID          string         `json:"id"`
	Kind        string         `json:"kind"`
	Tool        string         `json:"tool"`
	Action      string         `json:"action,omitempty"`
	Title       string         `json:"title"`
	Description string         `json:"description"`
	Domain      string         `json:"domain,omitempty"`
	DetailURI   string         `json:"detail_uri"`
	Destructive bool           `json:"destructive"`
	ReadOnly    bool           `json:"read_only"`
	Required    []typedParam   `json:"required_params"`
	AnyOf       [][]typedParam `json:"required_params_any_of,omitempty"`
	AliasOf     string         `json:"alias_of,omitempty"`
}

type typedParam struct {
	Name string      `json:"name"`
	Type action.Type `json:"type"`
}

func (s *Server) manifest(ctx context.Context, session *core.Session) manifest {
	ctx, cancel := context.WithTimeout(ctx, listWait)
	defer cancel()
	m := manifest{
		Surface:      s.surface.name,
		URITemplate:  detailTemplate.URITemplate,
		VisibleTools: []visibleTool{},
		Entries:      []manifestEntry{},
	}
	if !s.options.Minimal {
		m.Subscriptions = s.describeSubscriptions(session)
	}
	for _, t := range s.surface.tools() {
		entries, listed := s.surface.visible(ctx, session, t)
		if !listed {
			continue
		}
		changes, destroys := s.surface.effects(session, t)
		m.VisibleTools = append(m.VisibleTools, visibleTool{
			Name:        t.name,
			Title:       t.title(),
			DetailURI:   manifestURI + "/" + t.name,
			ReadOnly:    !changes,
			Destructive: destroys,
		})
		for _, entry := range entries {
			m.Entries = append(m.Entries, s.surface.manifestEntry(t, entry))
		}
	}
	if s.surface.name.searches() {
		for _, entry := range offered(ctx, session, s.engine.Entries()) {
			m.Entries = append(m.Entries, s.surface.manifestEntry(s.surface.locate(entry)))
		}
	}
	slices.SortFunc(m.Entries, func(a, b manifestEntry) int { return strings.Compare(a.ID, b.ID) })
	m.VisibleToolCount, m.EntryCount = len(m.VisibleTools), len(m.Entries)
	return m
}

// key returns an entry's ID and kind on this surface, and what goes in "action".
func (s *surface) key(t *tool, entry *core.Entry) (id, kind, name string) {
	switch {
	case t.takesID():
		return entry.ID, "dynamic_action", entry.ID
	case t.style == groups:
		return t.name + "." + shortName(entry), "meta_action", shortName(entry)
	case s.name == Individual:
		return t.name, "individual_tool", ""
	}
	return t.name, "visible_tool", ""
}

func (s *surface) manifestEntry(t *tool, entry *core.Entry) manifestEntry {
	params := entry.Params()
	m := manifestEntry{
		Tool: t.name, Title: title(entry.ID), Description: entry.Summary, Domain: domain(entry),
		Destructive: entry.Kind == action.Destructive, ReadOnly: entry.Kind == action.Read,
		Required: typedParams(params, func(p action.Param) bool { return p.Required }),
	}
	m.ID, m.Kind, m.Action = s.key(t, entry)
	m.DetailURI = manifestURI + "/" + m.ID
	for _, names := range entry.AnyOf {
		inGroup := func(p action.Param) bool { return slices.Contains(names, p.Name) }
		m.AnyOf = append(m.AnyOf, typedParams(params, inGroup))
	}
	if target, ok := s.engine.Entry(entry.AliasOf); ok {
		if t, target := s.locate(target); target != nil && target != entry {
			m.AliasOf, _, _ = s.key(t, target)
		}
	}
	return m
}

func typedParams(params []action.Param, keep func(action.Param) bool) []typedParam {
	typed := []typedParam{}
	for _, p := range params {
		if keep(p) {
			typed = append(typed, typedParam{p.Name, cmp.Or(p.Type, action.String)})
		}
	}
	return typed
}
