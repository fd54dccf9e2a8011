package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

const (
	// lastLegacy is the newest protocol version that begins with initialize.
	lastLegacy = "2025-11-25"
	// firstModern is the first in which each request carries its own version.
	firstModern = "2026-07-28"
)

// refusalPause delays the answer to a call that is over the rate limit. Reading
// a call takes work too, and a caller that tries again at once would have no limit on that.
const refusalPause = 250 * time.Millisecond

// private is the cache hint of whatever may depend on the token.
var private = sdk.Cacheable{CacheScope: "private"}

// route is a method that we answer ourselves. The SDK answers the others. Each
// result must be a new value, because later steps write to its top level.
type route struct {
	handle func(context.Context, *request) (sdk.Result, error)
	// call marks work for GitLab, which is throttled, timed and observed.
	call bool
	// lasting exempts a call from the time limit.
	lasting bool
}

// clientRequest is what every *sdk.ServerRequest offers.
type clientRequest interface {
	sdk.Request
	ProtocolVersion() string
	ClientInfo() *sdk.Implementation
	ClientCapabilities() *sdk.ClientCapabilities
}

// request is a routed request and what has been learned about it.
type request struct {
	clientRequest
	Caller
	method string
	// next is the SDK's own handler.
	next sdk.MethodHandler
	// action and outcome go into the Event, so neither may hold a client's text.
	action, outcome string
	// wrote is set once a write has, or may have, changed something.
	wrote bool
}

func (r *request) header() http.Header {
	if extra := r.GetExtra(); extra != nil {
		return extra.Header
	}
	return nil
}

func (r *request) modern() bool { return r.ProtocolVersion() >= firstModern }

// receive is the way in for every message.
func (s *Server) receive(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, incoming sdk.Request) (sdk.Result, error) {
		route, ours := s.routes[method]
		if !ours {
			return s.passOn(ctx, next, method, incoming)
		}
		r := &request{clientRequest: incoming.(clientRequest), method: method, next: next}
		start := time.Now()
		result, err := s.answer(ctx, route, r)
		if route.call {
			s.observe(ctx, r, start, err)
		}
		if err != nil {
			s.tellOfFailure(r, err)
			if result, err = failure(r, err); err != nil {
				return nil, err
			}
		}
		s.rewriter.listing(result)
		if s.options.ClientCompat == CompatAuto && isCodex(r) {
			roundPriorities(result)
		}
		return markComplete(r, result), nil
	}
}

// passOn lets the SDK answer, and corrects its handshake.
func (s *Server) passOn(ctx context.Context, next sdk.MethodHandler, method string, r sdk.Request) (sdk.Result, error) {
	// The SDK would agree on lastLegacy and yet treat the session as modern.
	if params, ok := r.GetParams().(*sdk.InitializeParams); ok {
		params.ProtocolVersion = min(params.ProtocolVersion, lastLegacy)
	}
	result, err := next(ctx, method, r)
	if handshake, ok := result.(*sdk.InitializeResult); ok && err == nil && s.options.Stateless {
		// The protocols that begin with initialize need a session to subscribe.
		offered := *handshake.Capabilities
		offered.Resources = &sdk.ResourceCapabilities{}
		handshake.Capabilities = &offered
	}
	return result, err
}

// answer runs a route as the request's caller. A panic fails this request only.
func (s *Server) answer(ctx context.Context, route route, r *request) (result sdk.Result, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			// The value is left out, because it may quote an argument.
			s.options.Logger.Error("panic", "method", r.method, "action", r.action,
				"type", fmt.Sprintf("%T", fault), "stack", string(debug.Stack()))
			result, err = nil, core.Errorf(core.Internal, "The server failed on this request and logged the fault. "+
				"If it was a write, read the object before you try again.")
		}
	}()
	if r.Caller, err = s.sessions(ctx, r.header()); err != nil {
		return nil, err
	}
	s.watches.hub.Touch(r.Credential)
	if !route.call {
		return route.handle(ctx, r)
	}
	if r.Throttle != nil {
		if wait := r.Throttle(); wait > 0 {
			select {
			case <-time.After(refusalPause):
			case <-ctx.Done():
			}
			return nil, core.Errorf(core.RateLimited, "This credential is over the server's rate limit "+
				"(GITLAB_MCP_RATE_LIMIT_RPS). Nothing was sent. Try again in %s.",
				(wait + time.Second - 1).Truncate(time.Second))
		}
	}
	if s.options.ActionTimeout > 0 && !route.lasting {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, s.options.ActionTimeout)
		defer cancel()
	}
	result, err = route.handle(ctx, r)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		// Joining keeps the engine's code, which may say that a write's outcome is unknown.
		err = errors.Join(err, core.Errorf(core.Timeout,
			"The call reached its limit of %s (GITLAB_MCP_ACTION_TIMEOUT).", s.options.ActionTimeout))
	}
	return result, s.explainMissingForms(r, err)
}

// explainMissingForms names the cause of a guided flow's failure that the engine cannot know.
func (s *Server) explainMissingForms(r *request, err error) error {
	guided := strings.HasPrefix(r.action, "interactive.")
	if !guided || !s.options.Stateless || r.modern() || core.ErrorCode(err) != core.Unavailable {
		return err
	}
	return fmt.Errorf("%w Before protocol %s no client can show forms here, because this server keeps no sessions. "+
		"Its operator can turn them on with --stateless=false", err, firstModern)
}

// tellOfFailure stays silent after a write, which a client that is told to repeat the call would make twice.
func (s *Server) tellOfFailure(r *request, err error) {
	if r.OnFailure == nil || r.wrote {
		return
	}
	var entry *core.Entry
	if r.method == "tools/call" {
		entry, _ = s.engine.Entry(r.action)
	}
	r.OnFailure(entry, err)
}

// markComplete gives a modern client the resultType that, on three kinds of
// result, the SDK sets only inside its own handlers.
func markComplete(r *request, result sdk.Result) sdk.Result {
	switch result.(type) {
	case *sdk.CallToolResult, *sdk.ReadResourceResult, *sdk.GetPromptResult:
		if r.modern() {
			return complete{result}
		}
	}
	return result
}

type complete struct{ sdk.Result }

func (c complete) MarshalJSON() ([]byte, error) {
	members, err := c.Result.(json.Marshaler).MarshalJSON()
	if err != nil {
		return nil, err
	}
	return append([]byte(`{"resultType":"complete",`), members[1:]...), nil
}
