package mcphttp

import (
	"cmp"
	"errors"
	"net/http"
	"net/netip"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/oauthproxy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Instance is a GitLab that requests may reach.
type Instance struct {
	// URL is its web address, by which the GITLAB-URL header picks it.
	URL string
	// Connect joins a token to it and sends nothing. It is called concurrently.
	// Files is ignored, because a remote caller must not reach the server's disk.
	Connect func(token string) core.Connection
	// HTTPClient reaches it outside its API. With one, OAuth mode learns a
	// token's scopes and application.
	HTTPClient *http.Client
}

// Options configure a Handler. Only Instances is needed.
type Options struct {
	// Instances are all that tokens are sent to. With several, each request
	// must name one.
	Instances []Instance
	// Server configures the MCP server. Its Stateless is set from Stateful.
	Server mcp.Options
	// Commit is shown by /health.
	Commit string

	// Stateful keeps sessions, which rules out protocol 2026-07-28.
	Stateful bool
	// SessionTimeout ends an idle session. With 0 it lives as long as its credential.
	SessionTimeout time.Duration
	// JSONResponse answers a call with JSON instead of an event stream.
	JSONResponse bool
	// MaxBodyBytes is 4 MiB by default.
	MaxBodyBytes int64

	// OAuthScope, such as "api", turns OAuth mode on: only Bearer tokens are
	// taken, and clients are sent to GitLab to get one with this scope.
	OAuthScope string
	// OAuthApplications, if any, are the IDs of the only GitLab applications
	// whose tokens OAuth mode takes.
	OAuthApplications []string
	// Proxy, if set, signs clients in, and only its tokens are taken. It must be
	// for the same public URL and instance, and it sets OAuthScope.
	Proxy *oauthproxy.Proxy
	// Anonymous serves requests without a token, as Connect(""). It is for demos.
	Anonymous bool
	// PublicURL is where clients reach the handler, with or without /mcp.
	PublicURL string
	// TrustedOrigins may call from a browser. "*" is any.
	TrustedOrigins []string
	// TrustedProxies may name the client's address in ProxyHeader, which is
	// X-Forwarded-For by default. So may the peer of a unix socket.
	TrustedProxies []netip.Prefix
	ProxyHeader    string

	// MaxClients is the most credentials held: 10,000 by default.
	MaxClients int
	// IdleTimeout drops a credential that has no request open. 0 never does.
	IdleTimeout time.Duration
	// Revalidate is how long GitLab's word on a token holds: 15 minutes by default.
	Revalidate time.Duration
	// FailureLimit different bad tokens within FailureWindow block an address for
	// as long again. 0 in either blocks nobody.
	FailureLimit  int
	FailureWindow time.Duration
	// NewThrottle, if set, makes each credential's mcp.Caller.Throttle.
	NewThrottle func() func() time.Duration
}

func (o *Options) check() error {
	incomplete := func(i Instance) bool { return i.URL == "" || i.Connect == nil }
	apiOnly := func(i Instance) bool { return i.HTTPClient == nil }
	switch {
	case len(o.Instances) == 0 || slices.ContainsFunc(o.Instances, incomplete):
		return errors.New("serving HTTP needs at least one GitLab instance, each with a URL and a Connect")
	case o.Proxy != nil && (len(o.Instances) > 1 || o.PublicURL == "" || o.Anonymous):
		return errors.New("a Proxy needs one instance and the public URL, and serves nobody anonymously")
	case len(o.OAuthApplications) > 0 && (o.OAuthScope == "" || slices.ContainsFunc(o.Instances, apiOnly)):
		return errors.New("OAuthApplications needs OAuthScope, and an HTTPClient for each instance")
	}
	return nil
}

func (o *Options) setDefaults() {
	o.MaxBodyBytes = cmp.Or(max(o.MaxBodyBytes, 0), sdk.DefaultMaxRequestBodyBytes)
	o.ProxyHeader = cmp.Or(o.ProxyHeader, "X-Forwarded-For")
	o.MaxClients = cmp.Or(max(o.MaxClients, 0), 10_000)
	o.Revalidate = cmp.Or(o.Revalidate, 15*time.Minute)
	o.Server.Stateless = !o.Stateful
	o.Server.Version = cmp.Or(o.Server.Version, "dev")
	if o.Proxy != nil {
		o.OAuthScope = o.Proxy.Scope()
		// A token that we sealed is no guess, and hosted clients share their addresses.
		o.FailureLimit = 0
	}
}
