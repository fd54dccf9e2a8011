package mcp

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Event describes one finished call. It holds no token, argument or body.
type Event struct {
	// Method is the MCP method, such as "tools/call".
	Method string
	// Action is an action's ID, "gitlab_find_action" or a prompt's name. It is
	// empty when the call named nothing that exists.
	Action string
	// Outcome is "ok", "input_required", "cancelled" or a core.Code.
	Outcome string
	// Credential is the Caller's.
	Credential string
	Start      time.Time
	Duration   time.Duration
	// TraceParent is the client's W3C trace context, unchecked, from _meta or else the header.
	TraceParent string
}

func (s *Server) observe(ctx context.Context, r *request, start time.Time, err error) {
	event := Event{
		Method: r.method, Action: r.action, Outcome: cmp.Or(r.outcome, string(core.ErrorCode(err)), "ok"),
		Credential: r.Credential, Start: start, Duration: time.Since(start),
	}
	if err != nil && ctx.Err() != nil && core.ErrorCode(err) != core.OutcomeUnknown {
		event.Outcome = "cancelled"
	}
	s.options.Logger.LogAttrs(ctx, slog.LevelInfo, "call",
		slog.String("method", event.Method),
		slog.String("action", event.Action),
		slog.String("outcome", event.Outcome),
		slog.Int64("duration_ms", event.Duration.Milliseconds()),
		slog.String("credential", event.Credential))
	if s.options.Observe != nil {
		inMeta, _ := r.GetParams().GetMeta()["traceparent"].(string)
		event.TraceParent = cmp.Or(inMeta, r.header().Get("Traceparent"))
		s.options.Observe(ctx, event)
	}
}

// logWrites returns the core.Call.OnWrite of a request.
func (s *Server) logWrites(ctx context.Context, r *request) func(core.Write) {
	return func(write core.Write) {
		r.wrote = r.wrote || write.State != "failed"
		s.options.Logger.LogAttrs(ctx, slog.LevelInfo, "write",
			slog.String("user", r.User),
			slog.String("action", write.Action),
			slog.String("target", write.Target),
			slog.String("request", write.Method+" "+write.Path),
			slog.String("state", write.State),
			slog.String("credential", r.Credential))
	}
}
