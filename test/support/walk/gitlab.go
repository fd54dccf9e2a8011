package walk

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// GitLab records what reaches its ports and answers everything with a
// plausible success. It opens no connection. The zero value is ready to use.
type GitLab struct {
	// Answer, when set, may replace the answer to a request. It returns nil to
	// keep the usual one.
	Answer func(Sent) *core.Response

	mu   sync.Mutex
	sent []Sent
}

// Sent is a request that reached a port. For GraphQL, Method is QUERY or
// MUTATION, Path is the operation's name (Document for a caller's own query)
// and Body holds its variables.
type Sent struct{ core.Request }

// Route returns the method and the path.
func (s Sent) Route() string { return s.Method + " " + s.Path }

// IsWrite reports whether the request's method is one that may change something.
func (s Sent) IsWrite() bool { return s.Method != "GET" && s.Method != "HEAD" && s.Method != "QUERY" }

// IsGraphQL reports whether the request came through the GraphQL port.
func (s Sent) IsGraphQL() bool { return s.Method == "QUERY" || s.Method == "MUTATION" }

// Connection returns ports that lead to g. Its URL says GitLab.com only so
// that no action is withheld.
func (g *GitLab) Connection() core.Connection {
	return core.Connection{URL: "https://gitlab.com", REST: g, GraphQL: graphql.New(g), Files: files{}, Clock: &clock{}}
}

// Sent returns the requests so far, without the session's own look at its token
// and at GitLab's version.
func (g *GitLab) Sent() []Sent {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(g.sent), func(s Sent) bool { return IsProbe(s.Route()) })
}

// IsProbe reports whether a session sends the route of its own accord.
func IsProbe(route string) bool { return route == tokenRoute || route == "GET /metadata" }

// Do implements core.REST.
func (g *GitLab) Do(_ context.Context, request *core.Request) (*core.Response, error) {
	if request.Upload != nil {
		if _, err := io.Copy(io.Discard, request.Upload.Content); err != nil {
			return nil, err
		}
	}
	if response := g.record(Sent{*request}); response != nil {
		return response, nil
	}
	return answerREST(request), nil
}

// PostGraphQL implements graphql.Poster.
func (g *GitLab) PostGraphQL(_ context.Context, body []byte, repeatable bool) (*core.Response, error) {
	request := action.JSON(body)
	kind, data, err := answerGraphQL(request.Str("query"))
	if err != nil {
		return nil, err
	}
	name := cmp.Or(request.Str("operationName"), "Document")
	sent := core.Request{Method: kind, Path: name, Body: request.Get("variables"), Repeatable: repeatable}
	if response := g.record(Sent{sent}); response != nil {
		return response, nil
	}
	return Respond(http.StatusOK, action.JSON("{}").With("data", data)), nil
}

func (g *GitLab) record(sent Sent) *core.Response {
	g.mu.Lock()
	g.sent = append(g.sent, sent)
	g.mu.Unlock()
	if g.Answer == nil {
		return nil
	}
	return g.Answer(sent)
}

// Respond returns a JSON answer.
func Respond(status int, body action.JSON) *core.Response {
	return &core.Response{
		Status: status,
		Header: map[string]string{"content-type": "application/json"},
		Body:   io.NopCloser(strings.NewReader(string(body))),
	}
}
