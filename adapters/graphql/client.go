// Package graphql implements the GraphQL port. It knows the operations that
// genqlient compiled against GitLab's schema, and a program's own, and posts
// them by name.
//
// Variables and answers stay JSON, so an input that was not set is not sent
// and a type that a newer GitLab adds cannot fail a call.
package graphql

import (
	"cmp"
	"context"

	genqlient "github.com/Khan/genqlient/graphql"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql/internal/operations"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Poster delivers a JSON body to GitLab's GraphQL endpoint as one credential.
type Poster interface {
	// PostGraphQL answers and fails as core.REST.Do does.
	PostGraphQL(ctx context.Context, body []byte, repeatable bool) (*core.Response, error)
}

// Client is a core.GraphQL. It is safe for concurrent use if its Poster is.
type Client struct {
	poster Poster
	own    map[string]document
}

// New returns a Client that sends through poster.
func New(poster Poster) *Client { return &Client{poster: poster} }

// With returns a Client that knows own beside the stock operations, in place of
// any that an earlier With gave.
func (c *Client) With(own *Operations) *Client { return &Client{poster: c.poster, own: own.byName} }

// Do posts the operation's own Document, or else the one known by its Name.
func (c *Client) Do(ctx context.Context, operation *core.Operation) (*core.Response, error) {
	request := genqlient.Request{OpName: operation.Name, Query: operation.Document}
	if request.Query == "" {
		own := c.own[operation.Name]
		// Only reads are repeatable, and a read passes the guards on writes.
		if own.mutates && operation.Repeatable {
			return nil, core.Errorf(core.Internal, "%s is a mutation, and its action is a read.", operation.Name)
		}
		request.Query = cmp.Or(own.text, operations.Document(operation.Name))
	}
	if request.Query == "" {
		return nil, core.Errorf(core.Internal, "There is no GraphQL operation named %q.", operation.Name)
	}
	if operation.Variables != "" {
		request.Variables = operation.Variables
	}
	body := action.Marshal(request)
	if operation.Name == "" {
		// GitLab would look for an operation with the empty name.
		body = body.With("operationName", nil)
	}
	return c.poster.PostGraphQL(ctx, []byte(body), operation.Repeatable)
}
