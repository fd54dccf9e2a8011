package telemetry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"

	"github.com/go-logr/logr"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.opentelemetry.io/otel"
	otelprometheus "go.opentelemetry.io/otel/exporters/prometheus"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcphttp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

// maxScrapers bounds the connections to the metrics address, which asks for no token.
const maxScrapers = 16

// routeLogs keeps OpenTelemetry's complaints in the program's log. Those about a
// malformed variable lose their details, which may quote a collector's key.
func routeLogs(p *wiring.Program) {
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) {
		p.Logger.Warn("telemetry", "error", err.Error())
	}))
	otel.SetLogger(logr.FromSlogHandler(slog.NewJSONHandler(p.Stderr, &slog.HandlerOptions{
		Level: slog.LevelError,
		ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
			switch attr.Key {
			case slog.TimeKey, slog.LevelKey:
				return attr
			case slog.MessageKey:
				return slog.String(attr.Key, "an OTEL_ variable is ignored: "+attr.Value.String())
			}
			return slog.Attr{}
		},
	})))
}

// exports reports whether "TRACES" or "METRICS" go to a collector. It reads the
// standard variables that Go's exporters leave to the program.
func exports(p *wiring.Program, signal string) (bool, error) {
	variable := func(name string) string { return strings.ToLower(os.Getenv("OTEL_" + name)) }
	switch exporter := cmp.Or(variable(signal+"_EXPORTER"), "otlp"); {
	case !p.Settings.Telemetry || variable("SDK_DISABLED") == "true" || exporter == "none":
		return false, nil
	case exporter != "otlp":
		return false, fmt.Errorf("OTEL_%s_EXPORTER must be otlp or none. "+
			"For Prometheus, set GITLAB_MCP_METRICS_ADDR", signal)
	case cmp.Or(variable("EXPORTER_OTLP_"+signal+"_PROTOCOL"), variable("EXPORTER_OTLP_PROTOCOL")) == "grpc":
		return false, errors.New("OTEL_EXPORTER_OTLP_PROTOCOL: only HTTP is sent, " +
			"which a collector usually takes on port 4318")
	}
	return true, nil
}

// servePrometheus shows what its reader collects, and the runtime's and the
// process's own metrics, at any path of the metrics address.
func servePrometheus(p *wiring.Program) (_ sdkmetric.Reader, stop func(context.Context) error, _ error) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	reader, err := otelprometheus.New(otelprometheus.WithRegisterer(registry), otelprometheus.WithoutScopeInfo())
	if err != nil {
		return nil, nil, err
	}
	listener, err := wiring.Listen(p.Settings.MetricsAddr)
	if err != nil {
		return nil, nil, fmt.Errorf("GITLAB_MCP_METRICS_ADDR: %w", err)
	}
	server := p.HTTPServer(promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mcphttp.ShedConnections(server, maxScrapers)
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			otel.Handle(err)
		}
	}()
	p.Logger.Info("serving metrics", "address", listener.Addr().String())
	return reader, server.Shutdown, nil
}
