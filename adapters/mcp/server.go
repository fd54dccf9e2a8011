// Package mcp serves an engine over the Model Context Protocol. One Server
// serves every credential: each request is resolved to its own Caller, and what
// it lists or may run is decided by that caller's session.
package mcp

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp/internal/stdio"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Surface is the way in which the catalog is shown as tools.
type Surface string

// The surfaces.
const (
	Dynamic    Surface = "dynamic"    // two tools: find an action and run it
	Meta       Surface = "meta"       // a tool for each domain
	Individual Surface = "individual" // a tool for each action
)

// MetaSchema is how much a meta-tool's schema says of its actions.
type MetaSchema string

// The schema modes.
const (
	Opaque  MetaSchema = "opaque"  // their names
	Compact MetaSchema = "compact" // also their parameters' names and types
	Full    MetaSchema = "full"    // their whole schemas
)

// ClientCompat says whether results are adapted to known faults of clients.
type ClientCompat string

// The compatibility modes.
const (
	CompatAuto ClientCompat = "auto"
	CompatOff  ClientCompat = "off"
)

// Options configure a Server. The zero value gives the dynamic surface, opaque
// meta schemas, automatic compatibility, no time limit and no log.
type Options struct {
	// Version is the server's own, as told to clients.
	Version string
	Surface Surface
	// MetaSchema matters on the Meta surface only.
	MetaSchema MetaSchema
	// Minimal keeps only tools, completions and the tool manifest.
	Minimal bool
	// EmbedResources adds to a result the resource that shows the same object.
	EmbedResources bool
	ClientCompat   ClientCompat
	Substitutions  Substitutions
	// ActionTimeout limits each call, questions to the user included.
	ActionTimeout time.Duration

	// Stateless says that each request is a session of its own, so that a
	// client older than 2026-07-28 cannot be asked anything.
	Stateless bool
	// StateKey seals the answers that a client carries between the rounds of a
	// call. Replicas must share it. Empty makes a key for this Server alone.
	StateKey string
	// StateKeyFallbacks open what other keys sealed, so that the key can change.
	StateKeyFallbacks []string

	// Logger gets one line for each Event.
	Logger *slog.Logger
	// Observe hears each Event, on the request's goroutine.
	Observe func(context.Context, Event)
}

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
	engine   *core.Engine
	sessions Sessions
	options  Options
	surface  *surface
	rewriter *rewriter
	sealer   sealer
	watches  *watches
	routes   map[string]route
	sdk      *sdk.Server

	identity     *sdk.Implementation
	capabilities *sdk.ServerCapabilities
}

// NewServer serves the actions of engine, which must also have made the
// sessions. It fails only for an unknown mode in options, does not call GitLab,
// and builds no tool until one is listed.
func NewServer(engine *core.Engine, sessions Sessions, options Options) (*Server, error) {
	options.Surface = cmp.Or(options.Surface, Dynamic)
	options.MetaSchema = cmp.Or(options.MetaSchema, Opaque)
	options.ClientCompat = cmp.Or(options.ClientCompat, CompatAuto)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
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
	capabilities := &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}, Resources: &sdk.ResourceCapabilities{}, Completions: &sdk.CompletionCapabilities{}}
	if !options.Minimal {
		capabilities.Prompts = &sdk.PromptCapabilities{}
		capabilities.Resources.Subscribe = true
		s.routes["resources/subscribe"] = route{handle: s.subscribe, call: true}
		s.routes["resources/unsubscribe"] = route{handle: s.unsubscribe}
		s.routes["subscriptions/listen"] = route{handle: s.listen, call: true, lasting: true}
	}
	s.identity, s.capabilities = &sdk.Implementation{Name: "gitlab-mcp-server", Title: "GitLab", Version: cmp.Or(options.Version, "dev")}, capabilities
	s.sdk = sdk.NewServer(
		s.identity,
		&sdk.ServerOptions{
			Instructions: instructions[options.Surface],
			Capabilities: capabilities,
			SetCacheable: func(_ context.Context, _ sdk.Request, cache *sdk.Cacheable) { *cache = private },
		})
	if options.Surface == Dynamic {
		// Calls never reach this tool. Over HTTP the SDK reads it, to check that
		// the Mcp-Param-Action header which a gateway routed by matches the body.
		s.sdk.AddTool(&sdk.Tool{Name: executeTool, InputSchema: object(actionInHeader)}, nil)
	}
	s.sdk.AddReceivingMiddleware(s.receive)
	s.sdk.AddSendingMiddleware(s.watches.sending)
	return s, nil
}

func (o Options) check() error {
	switch {
	case o.Surface != Dynamic && o.Surface != Meta && o.Surface != Individual:
		return fmt.Errorf("unknown tool surface %q: use dynamic, meta or individual", o.Surface)
	case o.MetaSchema != Opaque && o.MetaSchema != Compact && o.MetaSchema != Full:
		return fmt.Errorf("unknown meta schema mode %q: use opaque, compact or full", o.MetaSchema)
	case o.ClientCompat != CompatAuto && o.ClientCompat != CompatOff:
		return fmt.Errorf("unknown client compatibility mode %q: use auto or off", o.ClientCompat)
	}
	return nil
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
	session, err := s.sdk.Connect(ctx, &stdio.Transport{In: in, Out: out, MaxLineBytes: cmp.Or(maxLineBytes, 4<<20)}, nil)
	if err != nil {
		return err
	}
	return session.Wait()
}
