package wiring

import (
	"context"
	"errors"
	"slices"
	"sync"

	"go.uber.org/dig"
	"go.uber.org/fx"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Transport is a way to serve MCP. Package app exports it, so it has no
// exported field or method.
type Transport struct {
	name              string
	module, telemetry fx.Option
}

// NewTransport returns the transport with this value of --transport. The module
// provides a Serve, and can ask for *Program and *core.Engine. Telemetry, if not
// nil, observes the calls of every transport in the binary. Only HTTP brings it,
// as its libraries slow the start of what links them.
func NewTransport(name string, module, telemetry fx.Option) Transport {
	return Transport{name, module, telemetry}
}

// Names returns the transports' names, in order.
func Names(transports []Transport) (names []string) {
	for _, transport := range transports {
		names = append(names, transport.name)
	}
	return names
}

// Serve serves until its input or ctx ends.
type Serve func(ctx context.Context) error

// Serve runs the one of the linked transports that the settings chose. It
// drives fx by hand, as its own Run would exit without a word on an error.
func (p *Program) Serve(ctx context.Context, linked []Transport) error {
	transport := linked[slices.Index(Names(linked), p.Settings.Transport)]
	// The engine is the largest part of the start, so it is built while fx prepares the rest.
	engine := sync.OnceValues(func() (*core.Engine, error) { return NewEngine(p) })
	go func() { _, _ = engine() }()
	var loop Serve
	server := fx.New(
		fx.NopLogger, fx.Supply(p), fx.Provide(engine),
		transport.module, p.telemetry(linked), fx.Populate(&loop),
	)
	if err := server.Start(context.WithoutCancel(ctx)); err != nil {
		return dig.RootCause(err)
	}
	p.Logger.Info("serving", "transport", transport.name, "version", p.Build.Version,
		"surface", p.Settings.ToolSurface, "demo", p.Settings.Demo)
	err := loop(ctx)
	if ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx))) {
		err = nil
	}
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), server.StopTimeout())
	defer cancel()
	return errors.Join(err, server.Stop(stopping))
}

func (p *Program) telemetry(linked []Transport) fx.Option {
	for _, transport := range linked {
		if transport.telemetry != nil {
			return transport.telemetry
		}
	}
	if p.Settings.Telemetry || p.Settings.MetricsAddr != "" {
		p.Logger.Warn("This binary exports no traces or metrics. " +
			"For GITLAB_MCP_TELEMETRY and GITLAB_MCP_METRICS_ADDR, run gitlab-mcp-server.")
	}
	return fx.Options()
}
