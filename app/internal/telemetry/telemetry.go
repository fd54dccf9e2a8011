// Package telemetry turns calls into OpenTelemetry spans and metrics, and sends
// them over OTLP/HTTP or shows them to Prometheus.
package telemetry

import (
	"context"
	"fmt"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetrichttp"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/propagation"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"
	"go.uber.org/fx"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

// flushTimeout keeps a collector that is down from holding up the exit.
const flushTimeout = 3 * time.Second

type recorder struct {
	tracer   trace.Tracer
	duration metric.Float64Histogram
	// closers run in order when the program stops.
	closers []func(context.Context) error
}

// Observe is an fx decorator that sets options.Observe, if the settings ask for
// telemetry or metrics.
func Observe(p *wiring.Program, lifecycle fx.Lifecycle, options mcp.Options) (mcp.Options, error) {
	if !p.Settings.Telemetry && p.Settings.MetricsAddr == "" {
		return options, nil
	}
	routeLogs(p)
	r, err := newRecorder(p)
	if err != nil {
		return options, err
	}
	lifecycle.Append(fx.StopHook(func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, flushTimeout)
		defer cancel()
		for _, closer := range r.closers {
			if err := closer(ctx); err != nil {
				otel.Handle(err)
			}
		}
	}))
	options.Observe = r.observe
	return options, nil
}

func newRecorder(p *wiring.Program) (*recorder, error) {
	service, err := resource.New(context.Background(),
		resource.WithHost(),
		resource.WithTelemetrySDK(),
		resource.WithAttributes(
			attribute.String("service.name", wiring.Name),
			attribute.String("service.version", p.Build.Version),
		),
		resource.WithFromEnv())
	if err != nil {
		return nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	r := &recorder{tracer: noop.Tracer{}}
	if err := r.startTracing(p, service); err != nil {
		return nil, err
	}
	return r, r.startMetering(p, service)
}

func (r *recorder) startTracing(p *wiring.Program, service *resource.Resource) error {
	if on, err := exports(p, "TRACES"); !on {
		return err
	}
	exporter, err := otlptracehttp.New(context.Background())
	if err != nil {
		return err
	}
	tracing := sdktrace.NewTracerProvider(sdktrace.WithResource(service), sdktrace.WithBatcher(exporter))
	r.tracer, r.closers = tracing.Tracer(wiring.Name), append(r.closers, tracing.Shutdown)
	return nil
}

func (r *recorder) startMetering(p *wiring.Program, service *resource.Resource) error {
	options := []sdkmetric.Option{sdkmetric.WithResource(service)}
	on, err := exports(p, "METRICS")
	if err != nil {
		return err
	}
	if on {
		exporter, err := otlpmetrichttp.New(context.Background())
		if err != nil {
			return err
		}
		options = append(options, sdkmetric.WithReader(sdkmetric.NewPeriodicReader(exporter)))
	}
	if p.Settings.MetricsAddr != "" {
		reader, stop, err := servePrometheus(p)
		if err != nil {
			return err
		}
		options, r.closers = append(options, sdkmetric.WithReader(reader)), append(r.closers, stop)
	}
	metering := sdkmetric.NewMeterProvider(options...)
	r.closers = append(r.closers, metering.Shutdown)
	// The names are those of OpenTelemetry's conventions for MCP.
	r.duration, err = metering.Meter(wiring.Name).Float64Histogram("mcp.server.operation.duration",
		metric.WithUnit("s"),
		metric.WithDescription("How long calls took."),
		metric.WithExplicitBucketBoundaries(0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300))
	return err
}

func (r *recorder) observe(ctx context.Context, event mcp.Event) {
	labels := []attribute.KeyValue{
		attribute.String("mcp.method.name", event.Method),
		attribute.String("gitlab.action", event.Action),
		attribute.String("gitlab.outcome", event.Outcome),
	}
	parent := propagation.MapCarrier{"traceparent": event.TraceParent}
	ctx = propagation.TraceContext{}.Extract(context.WithoutCancel(ctx), parent)
	_, span := r.tracer.Start(ctx, strings.TrimSpace(event.Method+" "+event.Action),
		trace.WithSpanKind(trace.SpanKindServer), trace.WithTimestamp(event.Start), trace.WithAttributes(labels...))
	// As a metric's label, the credential would make a series for each user.
	span.SetAttributes(attribute.String("gitlab.credential", event.Credential))
	if event.Outcome != "ok" && event.Outcome != "input_required" && event.Outcome != "cancelled" {
		span.SetAttributes(attribute.String("error.type", event.Outcome))
		span.SetStatus(codes.Error, event.Outcome)
	}
	span.End(trace.WithTimestamp(event.Start.Add(event.Duration)))
	r.duration.Record(ctx, event.Duration.Seconds(), metric.WithAttributes(labels...))
}
