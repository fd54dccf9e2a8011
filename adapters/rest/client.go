package rest

import (
	"context"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	maxAttempts  = 3
	firstBackoff = 150 * time.Millisecond
	// A longer Retry-After is reported, as the caller's own client would give up.
	maxRetryAfter = 10 * time.Second
	maxErrorBody  = 1 << 20
	restPrefix    = "/api/v4"
)

// Client talks to an instance as one credential. It is small, and safe for
// concurrent use.
type Client struct {
	instance *Instance
	tokens   *tokens
}

var (
	_ core.REST     = (*Client)(nil)
	_ core.Redactor = (*Client)(nil)
)

// Client returns a client that sends credential with every request.
func (i *Instance) Client(credential Credential) *Client {
	return &Client{instance: i, tokens: newTokens(credential)}
}

// Do implements core.REST. It makes up to three attempts, but repeats a request
// that is not Repeatable only when GitLab turned it away, for its rate or for
// a token that Fetch then renews. An upload is never repeated.
func (c *Client) Do(ctx context.Context, request *core.Request) (*core.Response, error) {
	return c.send(ctx, restPrefix, request)
}

// PostGraphQL posts a JSON body to the GraphQL endpoint, under the contract of Do.
func (c *Client) PostGraphQL(ctx context.Context, body []byte, repeatable bool) (*core.Response, error) {
	request := &core.Request{Method: http.MethodPost, Path: "/graphql", Body: action.JSON(body), Repeatable: repeatable}
	return c.send(ctx, "/api", request)
}

// send repeats a request only where that cannot make GitLab act twice.
func (c *Client) send(ctx context.Context, prefix string, request *core.Request) (*core.Response, error) {
	token, err := c.tokens.get(ctx, "")
	if err != nil {
		return nil, err
	}
	renewed := false
	for attempt := 1; ; attempt++ {
		try := c.newExchange(prefix, request, token)
		response, err := try.run(ctx)
		status := 0
		if err == nil {
			status = response.Status
		}
		wait, again := backoff(attempt), false
		switch {
		case err != nil:
			again = request.Repeatable && try.transient
		case status == http.StatusTooManyRequests:
			wait, again = max(wait, retryAfter(response)), true
		case status >= 500 && status != http.StatusNotImplemented:
			wait, again = max(wait, retryAfter(response)), request.Repeatable
		case status == http.StatusUnauthorized && c.tokens.renewable() && !renewed && c.rejects(ctx, token):
			fresh, err := c.tokens.get(ctx, token)
			if err != nil {
				return nil, err
			}
			wait, again = 0, fresh != token
			token, renewed = fresh, true
		}
		if !again || attempt == maxAttempts || request.Upload != nil || !worthWaiting(ctx, wait) {
			return response, err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return response, err
		}
	}
}

// rejects reports whether the token itself is bad. GitLab also answers 401 to
// a good one, for example when it refuses a merge or an approval.
func (c *Client) rejects(ctx context.Context, token string) bool {
	whoAmI := &core.Request{Method: http.MethodGet, Path: "/user", Repeatable: true}
	response, err := c.newExchange(restPrefix, whoAmI, token).run(ctx)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.Status == http.StatusUnauthorized
}

// backoff doubles with each attempt, and varies so that callers do not all return at once.
func backoff(attempt int) time.Duration {
	return firstBackoff<<(attempt-1) + rand.N(firstBackoff)
}

func worthWaiting(ctx context.Context, wait time.Duration) bool {
	deadline, limited := ctx.Deadline()
	return wait <= maxRetryAfter && (!limited || wait < time.Until(deadline))
}

func retryAfter(response *core.Response) time.Duration {
	value := response.Header["retry-after"]
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	seconds, _ := strconv.ParseInt(value, 10, 32)
	return time.Duration(seconds) * time.Second
}
