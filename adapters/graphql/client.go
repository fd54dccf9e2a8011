// Package graphql implements the GraphQL port. It knows the operations that
// genqlient compiled against GitLab's schema, and a program's own, and posts
// them by name.
//
// Variables and answers stay JSON, so an input that was not set is not sent
// and a type that a newer GitLab adds cannot fail a call.
package graphql

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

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
	if operation.Document != "" {
		return c.post(ctx, operation, operation.Document)
	}
	if own, isOwn := c.own[operation.Name]; isOwn {
		// Only reads are repeatable, and a read passes the guards on writes.
		if own.mutates && operation.Repeatable {
			return nil, core.Errorf(core.Internal, "%s is a mutation, and its action is a read.", operation.Name)
		}
		return c.post(ctx, operation, own.text)
	}
	return c.doStock(ctx, operation)
}

// doStock posts a stock operation, and once more if GitLab would not run it for
// fields that it lacks. The errors that name those go with the second answer.
func (c *Client) doStock(ctx context.Context, operation *core.Operation) (*core.Response, error) {
	response, err := c.postStock(ctx, operation, nil)
	if err != nil {
		return nil, err
	}
	refusal := peekRefusal(response)
	lacking := lackingPaths(refusal)
	if lacking == nil {
		return response, nil
	}
	_ = response.Body.Close()
	if response, err = c.postStock(ctx, operation, lacking); err != nil {
		return nil, err
	}
	addErrors(response, refusal.Get("errors"))
	return response, nil
}

func (c *Client) postStock(ctx context.Context, operation *core.Operation, lacking [][]string) (*core.Response, error) {
	text := operations.Document(operation.Name)
	if text == "" {
		return nil, core.Errorf(core.Internal, "There is no GraphQL operation named %q.", operation.Name)
	}
	text, err := fit(text, operation.Variables, lacking)
	if err != nil {
		return nil, core.Errorf(core.Internal, "The GraphQL operation %s is malformed: %v.", operation.Name, err)
	}
	return c.post(ctx, operation, text)
}

func (c *Client) post(ctx context.Context, operation *core.Operation, document string) (*core.Response, error) {
	request := genqlient.Request{OpName: operation.Name, Query: document}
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

// peekSize is more than a refusal takes that names every field of an operation.
const peekSize = 16 << 10

// rejoined is a body whose start has been looked at.
type rejoined struct {
	io.Reader
	io.Closer
}

// peekRefusal returns an answer that is short enough to be a refusal, and leaves it to be read.
func peekRefusal(response *core.Response) action.JSON {
	buffered := bufio.NewReaderSize(response.Body, peekSize)
	response.Body = rejoined{buffered, response.Body}
	whole, err := buffered.Peek(peekSize)
	if response.Status != http.StatusOK || !errors.Is(err, io.EOF) || !json.Valid(whole) {
		return ""
	}
	return action.JSON(whole)
}

// addErrors puts errors into an answer that starts with its data. One that has
// errors of its own starts with those.
func addErrors(response *core.Response, problems action.JSON) {
	const start = `{"data":`
	buffered := bufio.NewReader(response.Body)
	response.Body = rejoined{buffered, response.Body}
	if first, _ := buffered.Peek(len(start)); string(first) == start {
		_, _ = buffered.Discard(len("{"))
		withErrors := io.MultiReader(strings.NewReader(`{"errors":`+string(problems)+","), buffered)
		response.Body = rejoined{withErrors, response.Body}
	}
}
