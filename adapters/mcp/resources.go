package mcp

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/resource"
)

const (
	jsonType = "application/json"
	// metaPrefix begins the keys in _meta that clients of jmrplens/gitlab-mcp-server know.
	metaPrefix       = "io.github.jmrplens/"
	demoKey          = "io.github.gitlab-mcp-go/demo"
	subscribableNote = " Subscribable: subscriptions/listen (protocol 2026-07-28). " +
		"Resources/subscribe on stateful sessions."
)

// offeredResources returns those of a session, apart from the tool manifest.
func (s *Server) offeredResources(session *core.Session) []resource.Resource {
	if s.options.Minimal {
		return nil
	}
	return resource.List(session)
}

func isTemplate(r resource.Resource) bool { return strings.Contains(r.URI, "{") }

// resourceHints ranks lists and single objects as a tool's results are ranked.
func resourceHints(r resource.Resource) *sdk.Annotations {
	hints := &sdk.Annotations{Audience: []sdk.Role{"user", "assistant"}, Priority: 0.6}
	if r.Collection {
		hints.Priority = 0.4
	}
	return hints
}

func (s *Server) listResources(_ context.Context, r *request) (sdk.Result, error) {
	if params := r.GetParams().(*sdk.ListResourcesParams); params != nil && params.Cursor != "" {
		return nil, errCursor()
	}
	result := &sdk.ListResourcesResult{Cacheable: private, Resources: []*sdk.Resource{manifestResource}}
	for _, fixed := range slices.DeleteFunc(s.offeredResources(r.Session), isTemplate) {
		result.Resources = append(result.Resources, &sdk.Resource{
			URI:         fixed.URI,
			Name:        fixed.Name,
			Title:       fixed.Title,
			Description: fixed.Description,
			MIMEType:    fixed.MIMEType,
			Size:        int64(fixed.Size),
			Icons:       icons,
			Annotations: resourceHints(fixed),
		})
	}
	return result, nil
}

func (s *Server) listTemplates(_ context.Context, r *request) (sdk.Result, error) {
	if params := r.GetParams().(*sdk.ListResourceTemplatesParams); params != nil && params.Cursor != "" {
		return nil, errCursor()
	}
	templates := []*sdk.ResourceTemplate{detailTemplate}
	for _, offered := range s.offeredResources(r.Session) {
		template := &sdk.ResourceTemplate{
			URITemplate: offered.URI,
			Name:        offered.Name,
			Title:       offered.Title,
			Description: offered.Description,
			MIMEType:    offered.MIMEType,
			Icons:       icons,
			Annotations: resourceHints(offered),
		}
		if offered.Subscribable {
			template.Description += subscribableNote
			template.Meta = sdk.Meta{metaPrefix + "subscribable": true}
		}
		if isTemplate(offered) {
			templates = append(templates, template)
		}
	}
	return &sdk.ListResourceTemplatesResult{Cacheable: private, ResourceTemplates: templates}, nil
}

func (s *Server) readResource(ctx context.Context, r *request) (sdk.Result, error) {
	uri := r.GetParams().(*sdk.ReadResourceParams).URI
	result, err := s.resource(ctx, r, uri)
	if err != nil {
		// The SDK's own error for a missing resource is not valid JSON for every URI.
		return nil, protocolError{err, json.RawMessage(action.Marshal(map[string]string{"uri": uri}))}
	}
	return result, nil
}

// resource reads a URI, for resources/read and for embedding in a tool's result.
func (s *Server) resource(ctx context.Context, r *request, uri string) (*sdk.ReadResourceResult, error) {
	if uri == manifestURI {
		return jsonResource(uri, s.manifest(ctx, r.Session)), nil
	}
	if id, ok := strings.CutPrefix(uri, manifestURI+"/"); ok {
		detail, err := s.detail(ctx, r.Session, id)
		if err != nil {
			return nil, err
		}
		return jsonResource(uri, detail), nil
	}
	if s.options.Minimal {
		return nil, core.Errorf(core.NotFound,
			"Resource not found. With GITLAB_MCP_CAPABILITY_SURFACE=minimal there is only %s.", manifestURI)
	}
	content, err := resource.Read(ctx, r.Session, uri)
	if err != nil {
		return nil, err
	}
	result := textResource(uri, content.MIMEType, content.Text)
	result.Meta = sdk.Meta{}
	if content.Page != nil {
		result.Meta[metaPrefix+"pageInfo"] = content.Page
	}
	if r.Session.Setting().Demo && content.MIMEType == jsonType {
		result.Meta[demoKey] = true
	}
	return result, nil
}

func jsonResource(uri string, value any) *sdk.ReadResourceResult {
	return textResource(uri, jsonType, string(action.Marshal(value)))
}

func textResource(uri, mimeType, text string) *sdk.ReadResourceResult {
	content := &sdk.ResourceContents{URI: uri, MIMEType: mimeType, Text: text}
	return &sdk.ReadResourceResult{Cacheable: private, Contents: []*sdk.ResourceContents{content}}
}
