package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Card describes the server to someone without a token: its handshake, and the
// most that the operator's settings let it list for the GitLab at url. It sends
// no request.
func (s *Server) Card(url string) action.JSON {
	// A listing waits for GitLab no longer than its context lasts, so here not at all.
	unasked, cancel := context.WithCancel(context.Background())
	cancel()
	nobody := Caller{Session: s.engine.NewSession(core.Connection{URL: url})}
	card := action.Marshal(map[string]any{
		"serverInfo":   s.identity,
		"capabilities": s.capabilities,
		"instructions": instructions[s.options.Surface],
	})
	for _, list := range []struct {
		method, member string
		request        clientRequest
	}{
		{"tools/list", "tools", &sdk.ListToolsRequest{}},
		{"resources/list", "resources", &sdk.ListResourcesRequest{}},
		{"resources/templates/list", "resourceTemplates", &sdk.ListResourceTemplatesRequest{}},
		{"prompts/list", "prompts", &sdk.ListPromptsRequest{}},
	} {
		r := &request{clientRequest: list.request, Caller: nobody, method: list.method}
		result, _ := s.routes[list.method].handle(unasked, r) // Only a cursor can fail a listing.
		s.rewriter.listing(result)
		card = card.With(list.member, action.Marshal(result).Get(list.member))
	}
	if s.options.Minimal {
		return card
	}
	method := "resources/subscribe"
	if s.options.Stateless {
		method = "subscriptions/listen"
	}
	subscriptions := action.Marshal(s.describeSubscriptions(nobody.Session))
	return card.With("subscriptions", subscriptions.With("methods", []string{method}))
}
