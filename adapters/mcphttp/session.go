package mcphttp

import (
	"context"
	"net/http"
	"slices"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/watch"
)

// maxSessions bounds what a client that never ends its sessions leaves behind.
const maxSessions = 64

// visit is the HTTP request that began an MCP session. A stateless session has
// no other.
type visit struct {
	client *client
	ctx    context.Context
}

type visitKey struct{}

func visitOf(ctx context.Context) visit { return ctx.Value(visitKey{}).(visit) }

// caller implements mcp.Sessions. Only a session's owner is let in to it, and
// the very request has to be one of theirs.
func (h *Handler) caller(ctx context.Context, header http.Header) (mcp.Caller, error) {
	owner := visitOf(ctx).client
	e := owner.join(header)
	if e == nil {
		return mcp.Caller{}, core.Errorf(core.Forbidden, "The request has ended, or belongs to another credential.")
	}
	defer e.release()
	caller := owner.Caller
	caller.OnFailure = func(entry *core.Entry, err error) {
		if refused := h.tokenAtFault(owner, entry, err); refused != nil {
			e.refuse(refused)
		}
	}
	return caller, nil
}

// holdExchanges keeps a call counted for as long as it runs.
func holdExchanges(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if extra := request.GetExtra(); extra != nil {
			if e := visitOf(ctx).client.join(extra.Header); e != nil {
				defer e.release()
			}
		}
		return next(ctx, method, request)
	}
}

// dismiss ends what a client that has left the pool still has. Its calls finish.
func (h *Handler) dismiss(c *client, reason watch.Reason) {
	h.logger.Debug("credential dropped", "credential", c.Credential, "reason", reason)
	h.server.EndWatches(c.Credential, reason)
	c.keepSessions(0)
}

// session is a stateful session.
type session struct {
	*sdk.ServerSession
	// posts are its open POSTs, whose answers closing it would lose.
	posts sync.WaitGroup
}

func (s *session) holdUntil(request context.Context) {
	s.posts.Add(1)
	context.AfterFunc(request, s.posts.Done)
}

func adoptSessions(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		result, err := next(ctx, method, request)
		if method == "initialize" && err == nil {
			first, s := visitOf(ctx), &session{ServerSession: request.GetSession().(*sdk.ServerSession)}
			s.holdUntil(first.ctx)
			first.client.adopt(s)
		}
		return result, err
	}
}

func (c *client) adopt(s *session) {
	c.mu.Lock()
	c.sessions = append(c.sessions, s)
	c.mu.Unlock()
	c.keepSessions(maxSessions)
	go func() {
		_ = s.Wait()
		c.mu.Lock()
		defer c.mu.Unlock()
		c.sessions = slices.DeleteFunc(c.sessions, func(other *session) bool { return other == s })
	}()
}

// keepSessions closes all but the n most recently used, or all once the client has left.
func (c *client) keepSessions(n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.sessions) > n || c.left && len(c.sessions) > 0 {
		oldest := c.sessions[0]
		c.sessions = slices.Delete(c.sessions, 0, 1)
		go func() {
			oldest.posts.Wait()
			oldest.Close()
		}()
	}
}

// enterSession reports whether the session is this client's.
func (c *client) enterSession(request context.Context, id string, post bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	at := slices.IndexFunc(c.sessions, func(s *session) bool { return s.ID() == id })
	if at < 0 {
		return false
	}
	s := c.sessions[at]
	c.sessions = append(slices.Delete(c.sessions, at, at+1), s)
	if post {
		s.holdUntil(request)
	}
	return true
}

// endWithExchange ends a stateless call whose client has cancelled it, or has
// hung up and so can never fetch the answer.
func endWithExchange(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		ctx, release := endingWith(ctx, visitOf(ctx).ctx)
		defer release()
		return next(ctx, method, request)
	}
}

// abandonQuestions stops waiting for a user whose answer can no longer arrive.
func (h *Handler) abandonQuestions(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if method == "elicitation/create" {
			var release func()
			ctx, release = endingWith(ctx, h.stopping)
			defer release()
		}
		return next(ctx, method, request)
	}
}

// endingWith returns a ctx that also ends when other does.
func endingWith(ctx, other context.Context) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(other, cancel)
	return ctx, func() { stop(); cancel() }
}
