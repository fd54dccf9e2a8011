package http

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcphttp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

// lastCall is the time that open connections get to deliver a request which is
// already on its way, since http.Server.Shutdown drops any that it has not read.
const lastCall = 250 * time.Millisecond

func newServe(p *wiring.Program, handler *mcphttp.Handler) (wiring.Serve, error) {
	s, server := p.Settings.HTTP, p.HTTPServer(handler)
	mcphttp.ShedConnections(server, spareConnections())
	if s.TLSCert != "" {
		pair, err := tls.LoadX509KeyPair(s.TLSCert, s.TLSKey)
		if err != nil {
			return nil, fmt.Errorf("--tls-cert and --tls-key must name a PEM certificate and its key: %w", err)
		}
		server.TLSConfig = &tls.Config{Certificates: []tls.Certificate{pair}}
	}
	return func(ctx context.Context) error {
		listener, err := wiring.Listen(s.Addr)
		if err != nil {
			return fmt.Errorf("--http-addr: %w", err)
		}
		warnOfIdleSettings(p)
		p.Logger.Info("listening", "address", listener.Addr().String(),
			"tls", s.TLSCert != "", "stateless", s.Stateless, "auth_mode", s.AuthMode)
		ended := make(chan error, 1)
		go func() {
			if s.TLSCert != "" {
				ended <- server.ServeTLS(listener, "", "")
			} else {
				ended <- server.Serve(listener)
			}
		}()
		select {
		case err := <-ended:
			handler.Shutdown()
			return errors.Join(err, server.Shutdown(ctx))
		case <-ctx.Done():
		}
		p.Logger.Info("draining", "delay", s.DrainDelay.String())
		handler.Drain()
		time.Sleep(s.DrainDelay)
		listener.Close()
		<-ended
		time.Sleep(lastCall)
		handler.Shutdown()
		return server.Shutdown(context.WithoutCancel(ctx))
	}, nil
}

// spareConnections is how many connections of one kind may be open without doing
// signed-in work. Together they leave most of the process's files to calls.
func spareConnections() int { return int(min(fileLimit()/10, 1024)) }

func warnOfIdleSettings(p *wiring.Program) {
	s := p.Settings.HTTP
	if p.Settings.TokenOrigin != "" {
		p.Logger.Warn(p.Settings.TokenOrigin + " is not used: over HTTP each request brings its own token.")
	}
	if s.TrustedProxyHeader != "" && len(s.TrustedProxies) == 0 && !settings.IsSocket(s.Addr) {
		p.Logger.Warn("--trusted-proxy-header is not read until --trusted-proxies says who may send it.")
	}
	if s.AuthMode == "oauth" && s.PublicURL == "" {
		p.Logger.Warn("Without GITLAB_MCP_PUBLIC_URL, OAuth clients are told the address of their own request, " +
			"which is wrong behind a proxy that ends TLS.")
	}
}
