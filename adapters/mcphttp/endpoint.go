package mcphttp

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"
)

// maxHeaderFields keeps small what a waiting request holds.
const maxHeaderFields = 100

// serveMCP admits a request to the MCP endpoint.
func (h *Handler) serveMCP(w http.ResponseWriter, r *http.Request, path string) *refusal {
	if answered, refused := h.checkOrigin(w, r); answered || refused != nil {
		return refused
	}
	if r.ContentLength > h.options.MaxBodyBytes {
		return tooLarge(h.options.MaxBodyBytes)
	}
	if countFields(r.Header) > maxHeaderFields {
		return refusef(http.StatusRequestHeaderFieldsTooLarge, "A request has up to %d headers.", maxHeaderFields)
	}
	c, refused := h.authenticate(r)
	if refused != nil {
		return h.challenged(refused, r, path)
	}
	markSignedIn(r.Context())
	e := c.begin(r.Context())
	if e == nil {
		return refusef(http.StatusTooManyRequests,
			"This credential has %d requests open, so nothing was done.", openPerCredential).retryIn(time.Second)
	}
	defer e.release()
	return h.serveExchange(w, r, path, e)
}

func (h *Handler) serveExchange(w http.ResponseWriter, r *http.Request, path string, e *exchange) *refusal {
	defer e.cancel()
	ctx, cancel := context.WithCancel(context.WithValue(r.Context(), visitKey{}, visit{e.client, e.ctx}))
	defer cancel()
	if r.Method == http.MethodGet {
		defer context.AfterFunc(h.stopping, cancel)()
	}
	var session string
	if h.options.Stateful {
		session = r.Header.Get("Mcp-Session-Id")
	}
	// Another credential's session looks like an expired one, so a client whose
	// token was renewed starts a new session.
	if session != "" && !e.client.enterSession(ctx, session, r.Method == http.MethodPost) {
		return refusef(http.StatusNotFound, "This credential has no such session. Send initialize to start one.")
	}
	body, refused := h.readBody(w, r, e)
	if refused != nil {
		return refused
	}
	contents, refused := readEnvelope(body)
	if refused != nil {
		return refused.answering(contents.id)
	}
	reply := newReply(w, contents.id, &h.draining, !h.options.JSONResponse)
	defer reply.finish()
	e.refuse = func(refused *refusal) {
		if contents.id != "" { // One message of a batch cannot speak for the others.
			reply.refuse(h.challenged(refused, r, path))
		}
	}
	e.announce(session, contents)
	own := e.client.share
	if !e.take(contents.calls, own.calls, h.share.calls) || !e.take(contents.lookups, own.lookups, h.share.lookups) {
		reply.refuse(cancelledWhileWaiting())
		return nil
	}
	passed := r.Clone(ctx)
	passed.Header.Set(exchangeHeader, e.key)
	passed.Body = io.NopCloser(strings.NewReader(body))
	h.transport.ServeHTTP(reply, passed)
	return nil
}

func countFields(header http.Header) (count int) {
	for _, values := range header {
		count += len(values)
	}
	return count
}
