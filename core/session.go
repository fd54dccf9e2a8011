package core

import (
	"context"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/memory"
)

// Connection is one credential's way to one instance. Only URL and REST are
// needed: an action that needs a missing port fails and says so. The ports must
// be safe for concurrent use.
type Connection struct {
	// URL is the instance's web address, without /api/v4.
	URL string
	// Demo marks every result as coming from a made-up GitLab.
	Demo bool
	// REST and GraphQL must use the same credential.
	REST    REST
	GraphQL GraphQL
	// Files is nil where callers must not reach the local disk.
	Files Files
	// Clock is needed to wait, and to read the tier or the token a second time,
	// also after a failure.
	Clock Clock
	// Checkout is nil where the caller has no working folder.
	Checkout Checkout
}

// Session runs an Engine's actions as one credential. It learns the tier and
// the token's scopes when they first matter, and is safe for concurrent use.
type Session struct {
	engine *Engine
	conn   Connection
	link   link
	access access
	memory memory.Recent
}

// NewSession joins the engine to a credential. It sends no request, and a
// session needs no closing.
func (e *Engine) NewSession(conn Connection) *Session {
	conn.URL = strings.TrimRight(conn.URL, "/")
	s := &Session{engine: e, conn: conn}
	s.link = link{url: conn.URL, rest: conn.REST, graphQL: conn.GraphQL, names: &e.options.Names}
	s.link.share, s.link.process = flight.NewCredential(), e.inFlight
	s.access.link, s.access.options, s.access.clock = &s.link, &e.options, conn.Clock
	return s
}

// Engine returns the engine that the session belongs to.
func (s *Session) Engine() *Engine { return s.engine }

// Setting is what a session's answers are relative to.
type Setting struct {
	// URL and Demo are the Connection's, and DefaultProject is the operator's.
	URL, DefaultProject string
	Demo                bool
	// AllowedNamespaces are the operator's, and must not be changed.
	AllowedNamespaces []string
	// ReadOnly is the operator's. LocalFiles says that the Connection has Files.
	ReadOnly, LocalFiles bool
	// Now is the Clock's time, or the zero time without one.
	Now time.Time
}

// Setting returns the session's setting at this moment. It sends no request.
func (s *Session) Setting() Setting {
	options := &s.engine.options
	return Setting{
		URL: s.conn.URL, Demo: s.conn.Demo, Now: now(s.conn.Clock),
		ReadOnly: options.ReadOnly, LocalFiles: s.conn.Files != nil,
		DefaultProject: options.DefaultProject, AllowedNamespaces: options.AllowedNamespaces,
	}
}

// Checkout returns where the user's working folder is in GitLab, if known. It sends no request.
func (s *Session) Checkout(ctx context.Context) (action.Location, bool) {
	return locate(ctx, s.conn.Checkout)
}

// now is the zero time without a Clock, so nothing that was learned expires.
func now(clock Clock) time.Time {
	if clock == nil {
		return time.Time{}
	}
	return clock.Now()
}

// locate asks the Checkout port, if there is one.
func locate(ctx context.Context, checkout Checkout) (action.Location, bool) {
	if checkout == nil {
		return action.Location{}, false
	}
	return checkout.Locate(ctx)
}
