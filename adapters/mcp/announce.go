package mcp

import (
	"context"
	"slices"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// announcer tells a client when its tools are no longer those that it listed:
// GitLab told the tier or the scopes late, or the token was replaced. A nil one
// does nothing, for listings that cannot change or clients without a session.
type announcer struct {
	surface *surface

	mu sync.Mutex
	// shown holds the actions of each session's last listing.
	shown map[sdk.Session][]*core.Entry
	// stale holds the sessions that are still to be told.
	stale map[sdk.Session]bool
}

func newAnnouncer(surface *surface) *announcer {
	return &announcer{surface: surface, shown: map[sdk.Session][]*core.Entry{}, stale: map[sdk.Session]bool{}}
}

// remember notes what a listing showed, until its session ends.
func (a *announcer) remember(r *request, shown []*core.Entry) {
	if a == nil {
		return
	}
	session, _ := r.GetSession().(*sdk.ServerSession)
	if session == nil { // the server card
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if _, known := a.shown[session]; !known {
		go a.forget(session)
	}
	a.shown[session] = shown
}

func (a *announcer) forget(session *sdk.ServerSession) {
	_ = session.Wait() // Why it closed is the transport's to report.
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.shown, session)
	delete(a.stale, session)
}

// check announces a listing that has gone stale, once. It does not ask GitLab.
func (a *announcer) check(server *sdk.Server, r *request) {
	if a == nil {
		return
	}
	var now []*core.Entry
	for _, t := range a.surface.tools() {
		for _, entry := range t.entries {
			if r.Session.WithheldSoFar(entry) == nil {
				now = append(now, entry)
			}
		}
	}
	if a.markStale(r.GetSession(), now) {
		// Only a change of its own tools makes the SDK announce in each protocol
		// version's way. This tool is never listed or called.
		server.AddTool(&sdk.Tool{Name: "changed", InputSchema: anyObject}, nil)
	}
}

func (a *announcer) markStale(session sdk.Session, now []*core.Entry) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if shown, listed := a.shown[session]; !listed || slices.Equal(shown, now) {
		return false
	}
	a.shown[session] = now
	a.stale[session] = true
	return true
}

// sending keeps the SDK's announcement, which goes to everybody, from the
// sessions whose listing stands.
func (a *announcer) sending(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, outgoing sdk.Request) (sdk.Result, error) {
		if method == "notifications/tools/list_changed" && !a.takeStale(outgoing.GetSession()) {
			return nil, nil
		}
		return next(ctx, method, outgoing)
	}
}

func (a *announcer) takeStale(session sdk.Session) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	stale := a.stale[session]
	delete(a.stale, session)
	return stale
}
