// Package stdio serves MCP to one client over stdin and stdout.
package stdio

import (
	"context"
	"net/http"

	"go.uber.org/fx"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Transport returns the transport named "stdio". It ends when stdin closes.
func Transport() app.Transport {
	return wiring.NewTransport("stdio", fx.Module("stdio", fx.Provide(
		(*wiring.Program).ServerOptions,
		newServe,
	)), nil)
}

func newServer(ctx context.Context, p *wiring.Program, engine *core.Engine, options mcp.Options) (*mcp.Server, error) {
	own, err := p.NewOwnSession(ctx, engine)
	if err != nil {
		return nil, err
	}
	throttle := p.NewThrottle()
	caller := func(ctx context.Context, _ http.Header) (mcp.Caller, error) {
		session, loginID, err := own.Get(ctx)
		return mcp.Caller{Session: session, Credential: loginID, Throttle: throttle}, err
	}
	return mcp.NewServer(engine, caller, options)
}

func newServe(p *wiring.Program, engine *core.Engine, options mcp.Options) wiring.Serve {
	return func(ctx context.Context) error {
		server, err := newServer(ctx, p, engine, options)
		if err != nil {
			return err
		}
		if p.Settings.TokenOrigin == "" && !p.Settings.Demo && !p.UsesLogin() {
			p.Logger.Warn("No GitLab token is set, so calls will fail. " +
				"Run gitlab-mcp-server login, set GITLAB_TOKEN, or try --demo.")
		}
		if wiring.IsTerminal(p.Stdin) {
			p.Logger.Info("Waiting for an MCP client on stdin. " +
				"To set one up or to use the terminal, press Ctrl-C and see --help.")
		}
		return server.ServeStdio(ctx, p.Stdin, p.Stdout, p.Settings.MaxLineBytes)
	}
}
