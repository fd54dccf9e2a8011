// Package mcphttp serves an engine over Streamable HTTP to any number of
// people, each of whom sends their own token with every request.
package mcphttp

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Handler serves MCP at /mcp and /, and without a token /health, the server
// cards and OAuth's paths. It is safe for concurrent use.
type Handler struct {
	engine  *core.Engine
	options Options
	logger  *slog.Logger
	// public is PublicURL, or empty. prefix is its path without /mcp.
	public *url.URL
	prefix string

	server    *mcp.Server
	transport http.Handler
	pool      *pool
	gate      *gate
	share     share
	fullCard  func() action.JSON

	started  time.Time
	draining atomic.Bool
	// stopping ends with Shutdown.
	stopping context.Context
	stop     func()
}

// NewHandler returns a Handler for engine, or an error for options that it
// cannot use. It sends no request. Call Shutdown when done with it.
func NewHandler(engine *core.Engine, options Options) (*Handler, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	public, err := url.Parse(strings.TrimRight(options.PublicURL, "/"))
	if err != nil || options.PublicURL != "" && public.Host == "" {
		return nil, fmt.Errorf("the public URL %q is not an address such as https://mcp.example.com", options.PublicURL)
	}
	options.setDefaults()
	h := &Handler{
		engine:  engine,
		options: options,
		logger:  cmp.Or(options.Server.Logger, slog.New(slog.DiscardHandler)),
		public:  public,
		prefix:  strings.TrimSuffix(public.Path, "/mcp"),
		gate:    newGate(options.FailureLimit, options.FailureWindow),
		share:   newShare(callsPerProcess, lookupsPerProcess, bodiesPerProcess*options.MaxBodyBytes),
		started: time.Now(),
	}
	if h.server, err = mcp.NewServer(engine, h.caller, options.Server); err != nil {
		return nil, err
	}
	h.stopping, h.stop = context.WithCancel(context.Background())
	h.pool = newPool(options.MaxClients, options.IdleTimeout, h.dismiss)
	h.fullCard = sync.OnceValue(h.buildFullCard)
	h.transport = h.newTransport(h.server.SDK())
	return h, nil
}

func (h *Handler) newTransport(server *sdk.Server) http.Handler {
	if h.options.Stateful {
		server.AddReceivingMiddleware(holdExchanges, adoptSessions)
		server.AddSendingMiddleware(h.abandonQuestions)
	} else {
		server.AddReceivingMiddleware(holdExchanges, endWithExchange)
	}
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{
		Stateless:      !h.options.Stateful,
		JSONResponse:   h.options.JSONResponse,
		SessionTimeout: h.options.SessionTimeout,
		// Both are checked here first, with the operator's settings.
		DisableLocalhostProtection: true,
		MaxRequestBodyBytes:        -1,
	})
}

// ServeHTTP takes paths with or without the public URL's own, since a proxy
// may or may not remove it.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path := strings.TrimSuffix(r.URL.Path, "/")
	if below, ok := strings.CutPrefix(path, h.prefix); ok && (below == "" || below[0] == '/') {
		path = below
	}
	var refused *refusal
	switch signIn := h.signInRoute(path); {
	case path == "/health": // Load balancers probe under any name.
		h.serveHealth(w)
	case !h.hostAllowed(r):
		refused = refusef(http.StatusForbidden, "This server does not answer to the host %.100q. Its operator can "+
			"name the address in GITLAB_MCP_PUBLIC_URL, and a proxy must pass the Host header on.", r.Host)
	case path == "" || path == "/mcp":
		refused = h.serveMCP(w, r, path)
	case signIn != nil:
		signIn.ServeHTTP(w, r)
	default:
		refused = h.serveDocument(w, r, path)
	}
	if refused != nil {
		refused.write(w)
	}
}

// signInRoute is nil unless the path belongs to the Proxy.
func (h *Handler) signInRoute(path string) http.Handler {
	if h.options.Proxy == nil {
		return nil
	}
	return h.options.Proxy.Route(path)
}

// Drain makes /health answer 503 and closes each connection after its answer,
// so that a load balancer moves on. Requests are still served.
func (h *Handler) Drain() { h.draining.Store(true) }

// Shutdown ends what would not end soon by itself: subscriptions, sessions,
// waits and questions to users. Other calls go on, so follow it with
// http.Server.Shutdown to wait for them.
func (h *Handler) Shutdown() {
	h.Drain()
	h.stop()
	h.server.Shutdown()
	h.pool.close()
}
