// Package coretest has fakes of every port of package core, for testing code
// that embeds it. The zero value of each struct is ready to use, and safe for
// concurrent use.
package coretest

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Respond returns a JSON response. The headers are names and values in turn.
func Respond(status int, body string, headers ...string) *core.Response {
	header := map[string]string{"content-type": "application/json"}
	for pair := range slices.Chunk(headers, 2) {
		header[strings.ToLower(pair[0])] = pair[len(pair)-1]
	}
	return &core.Response{Status: status, Header: header, Body: io.NopCloser(strings.NewReader(body))}
}

// REST is a core.REST with canned answers. A route is a method and an escaped
// path, as in "GET /projects/acme%2Fshop".
type REST struct {
	// DoFunc answers the requests that have no route. Nil answers 404.
	DoFunc func(ctx context.Context, request *core.Request) (*core.Response, error)

	mu       sync.Mutex
	routes   map[string]func(*core.Request) (*core.Response, error)
	requests []*core.Request
}

// On gives a route a fixed answer, with headers as in Respond.
func (r *REST) On(route string, status int, body string, headers ...string) *REST {
	return r.Handle(route, func(*core.Request) (*core.Response, error) {
		return Respond(status, body, headers...), nil
	})
}

// Handle gives a route a function that answers it.
func (r *REST) Handle(route string, answer func(*core.Request) (*core.Response, error)) *REST {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.routes == nil {
		r.routes = map[string]func(*core.Request) (*core.Response, error){}
	}
	r.routes[route] = answer
	return r
}

// Do records the request and answers it. The recorded Upload can be read again.
func (r *REST) Do(ctx context.Context, request *core.Request) (*core.Response, error) {
	recorded := *request
	if request.Upload != nil {
		content, err := io.ReadAll(request.Upload.Content)
		if err != nil {
			return nil, err
		}
		upload := *request.Upload
		upload.Content, request.Upload.Content = bytes.NewReader(content), bytes.NewReader(content)
		recorded.Upload = &upload
	}
	r.mu.Lock()
	r.requests = append(r.requests, &recorded)
	answer := r.routes[request.Method+" "+request.Path]
	r.mu.Unlock()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case answer != nil:
		return answer(request)
	case r.DoFunc != nil:
		return r.DoFunc(ctx, request)
	}
	return Respond(404, `{"message":"404 Not found"}`), nil
}

// Requests returns every request so far, the session's own probes included.
func (r *REST) Requests() []*core.Request {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.requests)
}

// Writes returns the requests so far whose method is not GET or HEAD.
func (r *REST) Writes() []*core.Request {
	isRead := func(request *core.Request) bool { return request.Method == "GET" || request.Method == "HEAD" }
	return slices.DeleteFunc(r.Requests(), isRead)
}

// GraphQL is a core.GraphQL with canned answers by operation name.
type GraphQL struct {
	// DoFunc answers the other operations. Nil answers that nothing was found.
	DoFunc func(ctx context.Context, operation *core.Operation) (*core.Response, error)

	mu         sync.Mutex
	bodies     map[string]string
	operations []*core.Operation
}

// On gives an operation a fixed body, with its "data" and "errors".
func (g *GraphQL) On(name, body string) *GraphQL {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.bodies == nil {
		g.bodies = map[string]string{}
	}
	g.bodies[name] = body
	return g
}

// Do records the operation and answers it.
func (g *GraphQL) Do(ctx context.Context, operation *core.Operation) (*core.Response, error) {
	g.mu.Lock()
	g.operations = append(g.operations, operation)
	body, ok := g.bodies[operation.Name]
	g.mu.Unlock()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case ok:
		return Respond(200, body), nil
	case g.DoFunc != nil:
		return g.DoFunc(ctx, operation)
	}
	return Respond(200, `{"data":null}`), nil
}

// Operations returns every operation so far.
func (g *GraphQL) Operations() []*core.Operation {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.operations)
}
