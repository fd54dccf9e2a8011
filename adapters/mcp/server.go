// Package mcp serves an engine over the Model Context Protocol. One Server
// serves every credential: each request is resolved to its own Caller, and what
// it lists or may run is decided by that caller's session.
package mcp

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp/internal/stdio"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Caller is whoever sent a request.
type Caller struct {
	// Session is required, and should be the same for each of a credential's requests.
	Session *core.Session
	// Credential keeps callers' subscriptions and answers apart, so each session
	// needs its own. It is logged: use a hash, never the token.
	Credential string
	// User is the GitLab username, or empty when it is not known. It is logged
	// with each write, and a user's credentials share their room for subscriptions.
	User string
	// Throttle, when set, is asked before each call. A positive answer refuses
	// the call, and is how long the caller should wait.
	Throttle func() time.Duration
	// OnFailure, when set, hears of a call that failed and changed nothing in
	// GitLab, before the client does. The entry is nil if no action was named.
	OnFailure func(entry *core.Entry, err error)
}

// Sessions resolves a request to its caller. The header is that of the very
// HTTP request, and nil on stdio. Values in ctx may be those of an earlier
// request of the session, so they must not decide who is calling. It is called
// concurrently, and its error fails the request.
type Sessions func(ctx context.Context, header http.Header) (Caller, error)

// OneSession serves every request with the same session.
func OneSession(session *core.Session) Sessions {
	return func(context.Context, http.Header) (Caller, error) { return Caller{Session: session}, nil }
}

// Server is an MCP server. It is safe for concurrent use.
type Server struct {
	engine    *core.Engine
	sessions  Sessions
	options   Options
	surface   *surface
	rewriter  *rewriter
	sealer    sealer
	watches   *watches
	announcer *announcer
	routes    map[string]route
	sdk       *sdk.Server

	identity     *sdk.Implementation
	capabilities *sdk.ServerCapabilities
}

// NewServer serves the actions of engine, which must also have made the
// sessions. It fails only for an unknown mode in options, does not call GitLab,
// and builds no tool until one is listed.
func NewServer(engine *core.Engine, sessions Sessions, options Options) (*Server, error) {
	options = options.withDefaults()
	if err := options.check(); err != nil {
		return nil, err
	}
	s := &Server{
		engine: engine, sessions: sessions, options: options,
		surface:  newSurface(engine, options.Surface),
		rewriter: newRewriter(options.Substitutions, options.Logger),
		sealer:   newSealer(options.StateKey, options.StateKeyFallbacks),
		watches:  newWatches(),
	}
	s.routes = map[string]route{
		"tools/list":               {handle: s.listTools},
		"tools/call":               {handle: s.callTool, call: true},
		"prompts/list":             {handle: s.listPrompts},
		"prompts/get":              {handle: s.getPrompt, call: true},
		"resources/list":           {handle: s.listResources},
		"resources/templates/list": {handle: s.listTemplates},
		"resources/read":           {handle: s.readResource, call: true},
		"completion/complete":      {handle: s.suggest},
	}
	capabilities := &sdk.ServerCapabilities{
		Tools:       &sdk.ToolCapabilities{ListChanged: !options.Surface.searches() && !options.Stateless},
		Resources:   &sdk.ResourceCapabilities{},
		Completions: &sdk.CompletionCapabilities{},
	}
	if !options.Minimal {
		capabilities.Prompts = &sdk.PromptCapabilities{}
		capabilities.Resources.Subscribe = true
		s.routes["resources/subscribe"] = route{handle: s.subscribe, call: true}
		s.routes["resources/unsubscribe"] = route{handle: s.unsubscribe}
		s.routes["subscriptions/listen"] = route{handle: s.listen, call: true, lasting: true}
	}
	s.identity = &sdk.Implementation{Name: "gitlab-mcp-server", Title: "GitLab", Version: options.Version}
	s.capabilities = capabilities
	s.sdk = sdk.NewServer(
		s.identity,
		&sdk.ServerOptions{
			Instructions: instructions[options.Surface],
			Capabilities: capabilities,
			SetCacheable: func(_ context.Context, _ sdk.Request, cache *sdk.Cacheable) { *cache = private },
		})
	if options.Surface.searches() {
		// Calls never reach these tools. Over HTTP the SDK reads them, to check that
		// the Mcp-Param-Action header which a gateway routed by matches the body.
		for _, name := range []string{readTool, executeTool} {
			s.sdk.AddTool(&sdk.Tool{Name: name, InputSchema: object(actionInHeader)}, nil)
		}
	}
	if capabilities.Tools.ListChanged {
		s.announcer = newAnnouncer(s.surface)
		s.sdk.AddSendingMiddleware(s.announcer.sending)
	}
	s.sdk.AddReceivingMiddleware(s.receive)
	s.sdk.AddSendingMiddleware(s.watches.sending)
	return s, nil
}

// SDK returns the underlying server, to connect it to another transport. Tools
// and resources added to it are not served.
func (s *Server) SDK() *sdk.Server { return s.sdk }

// ServeStdio serves one client until in ends and every call has its reply, or
// until ctx ends, which cancels the calls. Either gives a listen its final
// result, and neither is an error. A line longer than maxLineBytes (4 MiB when
// 0) is refused, and the session goes on. It closes neither stream, and may
// leave a read of in pending.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer, maxLineBytes int) error {
	transport := &stdio.Transport{In: in, Out: out, MaxLineBytes: cmp.Or(maxLineBytes, 4<<20)}
	session, err := s.sdk.Connect(ctx, transport, nil)
	if err != nil {
		return err
	}
	return session.Wait()
}
