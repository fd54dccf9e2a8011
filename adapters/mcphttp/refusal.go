package mcphttp

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// refusal is the answer to a request that does not reach the MCP server.
type refusal struct {
	status     int
	message    string
	retryAfter time.Duration
	// bearerError is the error code of RFC 6750, if the token is at fault.
	bearerError string
	// challenge is the WWW-Authenticate header.
	challenge string
	// id is the request's. The protocol has an unknown one left out, not null.
	id action.JSON
}

// codes are the JSON-RPC codes of statuses. Any other is an invalid request.
var codes = map[int]int64{401: -40100, 403: -40300, 429: -42900, 500: jsonrpc.CodeInternalError, 503: -50300}

func refusef(status int, format string, args ...any) *refusal {
	return &refusal{status: status, message: fmt.Sprintf(format, args...)}
}

func (r *refusal) retryIn(wait time.Duration) *refusal {
	r.retryAfter = wait
	return r
}

func (r *refusal) blaming(bearerError string) *refusal {
	r.bearerError = bearerError
	return r
}

func (r *refusal) answering(id action.JSON) *refusal {
	r.id = id
	return r
}

func (r *refusal) body() string {
	fault := jsonrpc.Error{Code: cmp.Or(codes[r.status], jsonrpc.CodeInvalidRequest), Message: r.message}
	message := action.JSON(`{"jsonrpc":"2.0"}`)
	if r.id != "" {
		message = message.With("id", r.id)
	}
	return string(message.With("error", fault)) + "\n"
}

func (r *refusal) write(w http.ResponseWriter) {
	// Before it answers, net/http waits for the rest of a small body.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(time.Second))
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	if r.challenge != "" {
		w.Header().Set("WWW-Authenticate", r.challenge)
	}
	if r.retryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int((r.retryAfter+time.Second-1)/time.Second)))
	}
	w.WriteHeader(r.status)
	_, _ = io.WriteString(w, r.body())
}
