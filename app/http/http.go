// Package http serves MCP over Streamable HTTP, to everyone who brings a token.
package http

import (
	"go.uber.org/fx"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcphttp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/oauthproxy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/telemetry"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Transport returns the transport named "http". When its context ends it
// drains, and lets the calls in flight finish.
func Transport() app.Transport {
	return wiring.NewTransport("http", fx.Module("http", fx.Provide(
		(*wiring.Program).ServerOptions,
		newInstances,
		newProxy,
		newHandler,
		newServe,
	)), fx.Decorate(telemetry.Observe))
}

func newInstances(p *wiring.Program) ([]mcphttp.Instance, error) {
	if p.Settings.Demo {
		demo := wiring.Demo()
		return []mcphttp.Instance{{URL: demo.URL, Connect: func(string) core.Connection { return demo }}}, nil
	}
	var instances []mcphttp.Instance
	for _, url := range p.Settings.URLs {
		instance, err := p.Instance(url)
		if err != nil {
			return nil, err
		}
		connect := func(token string) core.Connection {
			return wiring.Connect(url, instance, rest.Credential{Token: token})
		}
		instances = append(instances, mcphttp.Instance{URL: url, Connect: connect, HTTPClient: instance.HTTPClient()})
	}
	return instances, nil
}

// newProxy returns nil in any mode but proxy.
func newProxy(p *wiring.Program, instances []mcphttp.Instance) (*oauthproxy.Proxy, error) {
	s := p.Settings.HTTP
	if s.AuthMode != "proxy" {
		return nil, nil
	}
	proxy, err := oauthproxy.New(oauthproxy.Options{
		PublicURL:    s.PublicURL,
		GitLabURL:    instances[0].URL,
		HTTPClient:   instances[0].HTTPClient,
		ClientID:     p.Settings.OAuthClientID,
		ClientSecret: s.OAuthClientSecret,
		Key:          s.StateKey,
		FallbackKeys: s.StateKeyFallbacks,
		ReadOnly:     p.Settings.Engine.ReadOnly,
		Logger:       p.Logger,
	})
	if err != nil {
		return nil, err
	}
	p.Logger.Info("signing in through a GitLab application",
		"redirect_uri", proxy.CallbackURL(), "scope", proxy.Scope())
	return proxy, nil
}

func newHandler(
	p *wiring.Program, engine *core.Engine, instances []mcphttp.Instance, proxy *oauthproxy.Proxy, server mcp.Options,
) (*mcphttp.Handler, error) {
	s := p.Settings.HTTP
	options := mcphttp.Options{
		Instances:         instances,
		Server:            server,
		Commit:            p.Build.Commit,
		Stateful:          !s.Stateless,
		SessionTimeout:    s.SessionTimeout,
		JSONResponse:      s.JSONResponse,
		MaxBodyBytes:      s.MaxBodyBytes,
		OAuthApplications: s.OAuthApplications,
		Proxy:             proxy,
		Anonymous:         p.Settings.Demo,
		PublicURL:         s.PublicURL,
		TrustedOrigins:    s.TrustedOrigins,
		TrustedProxies:    s.TrustedProxies,
		ProxyHeader:       s.TrustedProxyHeader,
		MaxClients:        s.MaxClients,
		IdleTimeout:       s.PoolIdleTimeout,
		Revalidate:        p.Settings.Engine.Revalidate,
		FailureLimit:      s.AuthFailureLimit,
		FailureWindow:     s.AuthFailureWindow,
		NewThrottle:       p.NewThrottle,
	}
	if s.AuthMode == "oauth" {
		options.OAuthScope = "api"
		if p.Settings.Engine.ReadOnly {
			options.OAuthScope = "read_api"
		}
	}
	return mcphttp.NewHandler(engine, options)
}
