package mcphttp

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const metadataPath = "/.well-known/oauth-protected-resource"

type object = map[string]any

func (h *Handler) serveHealth(w http.ResponseWriter) {
	status, code := "ok", http.StatusOK
	if h.draining.Load() {
		status, code = "draining", http.StatusServiceUnavailable
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(code)
	_, _ = io.WriteString(w, string(action.Marshal(object{
		"status": status, "version": h.options.Server.Version, "commit": h.options.Commit,
		"started_at": h.started.UTC().Format(time.RFC3339), "uptime_seconds": int(time.Since(h.started).Seconds()),
	})))
}

// serveDocument serves what anyone may read, from any web page.
func (h *Handler) serveDocument(w http.ResponseWriter, r *http.Request, path string) *refusal {
	document, mediaType := action.JSON(""), "application/json"
	switch {
	case path == "/server-card" || path == "/mcp/server-card":
		document, mediaType = h.identityCard(r), "application/mcp-server-card+json"
	case path == "/.well-known/mcp/server-card.json":
		document = h.fullCard()
	case h.options.OAuthScope != "" && strings.HasPrefix(path+"/", metadataPath+"/"):
		document = h.resourceMetadata(r, path)
	default:
		return refusef(http.StatusNotFound, "Nothing is served here. The MCP endpoint is %s/mcp.", h.prefix)
	}
	if allowOrigin(w, r, "*", "GET") {
		return nil
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD, OPTIONS")
		return refusef(http.StatusMethodNotAllowed,
			"This document can only be read. The MCP endpoint is %s/mcp.", h.prefix)
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Cache-Control", "public, max-age=3600")
	http.ServeContent(w, r, "", h.started, strings.NewReader(string(document)))
	return nil
}

// endpoint is the public path of the MCP endpoint that a local path belongs to.
// OAuth clients insist on the very one that they call.
func (h *Handler) endpoint(path string) string {
	if strings.HasSuffix(path, "/mcp") {
		return h.prefix + "/mcp"
	}
	return h.public.Path
}

// resourceMetadata follows RFC 9728.
func (h *Handler) resourceMetadata(r *http.Request, path string) action.JSON {
	metadata := oauthex.ProtectedResourceMetadata{
		Resource: h.origin(r) + h.endpoint(path), ResourceName: "GitLab MCP Server",
		ScopesSupported: []string{h.options.OAuthScope}, BearerMethodsSupported: []string{"header"},
	}
	for _, instance := range h.options.Instances {
		metadata.AuthorizationServers = append(metadata.AuthorizationServers, instance.URL)
	}
	if h.options.Proxy != nil {
		metadata.AuthorizationServers = []string{h.options.Proxy.Issuer()}
	}
	return action.Marshal(metadata)
}

// identityCard follows SEP-2127, which leaves out what the server can do.
func (h *Handler) identityCard(r *http.Request) action.JSON {
	return action.Marshal(object{
		"$schema":     "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json",
		"name":        "io.github.gitlab-mcp-go/gitlab-mcp-server",
		"title":       "GitLab",
		"version":     h.options.Server.Version,
		"description": "GitLab for AI assistants: projects, issues, merge requests, pipelines and the rest of its API",
		"remotes": []object{{
			"type":                      "streamable-http",
			"url":                       h.origin(r) + h.endpoint("/mcp"),
			"headers":                   h.cardHeaders(),
			"supportedProtocolVersions": h.protocolVersions(),
		}},
	})
}

// cardHeaders are those that a user fills in.
func (h *Handler) cardHeaders() []object {
	headers := []object{}
	if h.options.Proxy == nil {
		token := object{"description": "A GitLab access token with the api or read_api scope", "isSecret": true}
		headers = append(headers, object{
			"name": "Authorization", "value": "Bearer {token}", "variables": object{"token": token},
			"isSecret": true, "isRequired": h.options.OAuthScope == "" && !h.options.Anonymous,
		})
	}
	if len(h.options.Instances) > 1 {
		headers = append(headers, object{
			"name": "GITLAB-URL", "description": "The address of your GitLab instance", "isRequired": true,
		})
	}
	return headers
}

func (h *Handler) protocolVersions() []string {
	rulesOut := func(version string) bool { return h.options.Stateful && version >= "2026-07-28" }
	return slices.DeleteFunc(sdk.SupportedProtocolVersions(), rulesOut)
}

func (h *Handler) buildFullCard() action.JSON {
	schemes := []string{"bearer"}
	if h.options.OAuthScope != "" {
		schemes = append(schemes, "oauth2")
	}
	return h.server.Card(h.options.Instances[0].URL).
		With("transport", object{"type": "streamable-http", "endpoint": h.endpoint("/mcp")}).
		With("protocolVersion", h.protocolVersions()[0]).
		With("authentication", object{"required": !h.options.Anonymous, "schemes": schemes})
}
