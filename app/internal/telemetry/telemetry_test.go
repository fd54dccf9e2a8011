package telemetry_test

import (
	"bytes"
	"context"
	"encoding/hex"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	commonpb "go.opentelemetry.io/proto/otlp/common/v1"
	metricspb "go.opentelemetry.io/proto/otlp/metrics/v1"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app"
	apphttp "github.com/gitlab-mcp-go/gitlab-mcp-server/app/http"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/stdio"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/loopback"
)

const (
	traceID, parentID = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"

	calls = `{"jsonrpc":"2.0","id":1,"method":"initialize",` +
		`"params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","id":2,"method":"tools/call",` +
		`"params":{"_meta":{"traceparent":"00-` + traceID + `-` + parentID + `-01"},` +
		`"name":"gitlab_execute_action","arguments":{"action":"user.current"}}}
{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"gitlab_execute_action",` +
		`"arguments":{"action":"project.get","params":{"project_id":"private/argument"}}}}
`
)

// serve runs the calls on stdio, with environ set as the SDK wants it.
// serve returns the exit status and the log.
func serve(t *testing.T, stdin io.Reader, stdout io.Writer, environ []string, args ...string) (int, string) {
	for _, pair := range environ {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
	var log bytes.Buffer
	process := app.Process{Args: append(args, "--demo"), Stdin: stdin, Stdout: stdout, Stderr: &log}
	status := app.Main(t.Context(), process, stdio.Transport(), apphttp.Transport())
	return status, log.String()
}

// collector keeps the last body sent to each path with the right key.
type collector struct {
	mu     sync.Mutex
	bodies map[string][]byte
}

func newCollector(t *testing.T) (_ *collector, environ []string) {
	c := &collector{bodies: map[string][]byte{}}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Basic a2V5+=" || r.Header.Get("Content-Type") != "application/x-protobuf" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.bodies[r.URL.Path], _ = io.ReadAll(r.Body)
	}))
	t.Cleanup(server.Close)
	return c, []string{
		"OTEL_EXPORTER_OTLP_ENDPOINT=" + server.URL + "/",
		"OTEL_EXPORTER_OTLP_CERTIFICATE=" + loopback.IdentityFile(t, server),
		"OTEL_EXPORTER_OTLP_HEADERS=x-team=a, Authorization=Basic%20a2V5+=", "OTEL_SERVICE_NAME=gateway",
	}
}

func labels(list []*commonpb.KeyValue) map[string]string {
	all := map[string]string{}
	for _, pair := range list {
		all[pair.Key] = pair.Value.GetStringValue()
	}
	return all
}

func TestSpansAndMetricsReachACollector(t *testing.T) {
	c, environ := newCollector(t)
	status, log := serve(t, strings.NewReader(calls), io.Discard, environ, "--telemetry")
	if status != 0 || strings.Contains(log, "WARN") {
		t.Fatalf("exit status %d:\n%s", status, log)
	}
	var traces tracepb.TracesData
	var metrics metricspb.MetricsData
	for path, into := range map[string]proto.Message{"/v1/traces": &traces, "/v1/metrics": &metrics} {
		body := c.bodies[path]
		if err := proto.Unmarshal(body, into); err != nil || len(body) == 0 {
			t.Fatalf("%s got %d bytes: %v", path, len(body), err)
		}
		if bytes.Contains(body, []byte("private")) {
			t.Errorf("%s holds an argument", path)
		}
	}
	if name := labels(traces.ResourceSpans[0].Resource.Attributes)["service.name"]; name != "gateway" {
		t.Errorf("the service is %q", name)
	}
	spans := map[string]*tracepb.Span{}
	for _, span := range traces.ResourceSpans[0].ScopeSpans[0].Spans {
		spans[span.Name] = span
	}
	good, bad := spans["tools/call user.current"], spans["tools/call project.get"]
	if hex.EncodeToString(good.GetTraceId()) != traceID || hex.EncodeToString(good.GetParentSpanId()) != parentID ||
		len(good.SpanId) != 8 || good.Kind != tracepb.Span_SPAN_KIND_SERVER ||
		good.GetStatus().GetCode() != tracepb.Status_STATUS_CODE_UNSET ||
		good.StartTimeUnixNano == 0 || good.EndTimeUnixNano < good.StartTimeUnixNano {
		t.Errorf("the good call's span is %v", good)
	}
	if bad.GetStatus().GetCode() != tracepb.Status_STATUS_CODE_ERROR ||
		labels(bad.Attributes)["error.type"] != "not_found" || bad.ParentSpanId != nil {
		t.Errorf("the failed call's span is %v", bad)
	}
	metric := metrics.ResourceMetrics[0].ScopeMetrics[0].Metrics[0]
	histogram := metric.GetHistogram()
	if metric.Name != "mcp.server.operation.duration" || metric.Unit != "s" || len(histogram.DataPoints) != 2 ||
		histogram.AggregationTemporality != metricspb.AggregationTemporality_AGGREGATION_TEMPORALITY_CUMULATIVE {
		t.Fatalf("the metric is %v", metric)
	}
	p := histogram.DataPoints[0]
	if p.Count != 1 || slices.Max(p.BucketCounts) != 1 || len(p.BucketCounts) != len(p.ExplicitBounds)+1 ||
		p.ExplicitBounds[0] != 0.01 || p.Sum == nil || labels(p.Attributes)["mcp.method.name"] != "tools/call" {
		t.Errorf("a point is %v", p)
	}
}

func TestWhatIsSent(t *testing.T) {
	for name, test := range map[string]struct{ flag, variable, paths, logged string }{
		"off by default":   {"--telemetry=false", "OTEL_TRACES_EXPORTER=otlp", "", ""},
		"disabled":         {"--telemetry", "OTEL_SDK_DISABLED=true", "", ""},
		"one signal":       {"--telemetry", "OTEL_TRACES_EXPORTER=none", "/v1/metrics", ""},
		"sampled away":     {"--telemetry", "OTEL_TRACES_SAMPLER=always_off", "/v1/metrics", ""},
		"refused by token": {"--telemetry", "OTEL_EXPORTER_OTLP_METRICS_HEADERS=a=b", "/v1/traces", "401"},
	} {
		t.Run(name, func(t *testing.T) {
			c, environ := newCollector(t)
			status, log := serve(t, strings.NewReader(calls), io.Discard, append(environ, test.variable), test.flag)
			paths := strings.Join(slices.Sorted(maps.Keys(c.bodies)), " ")
			if status != 0 || paths != test.paths || !strings.Contains(log, test.logged) {
				t.Errorf("exit status %d, sent to %q:\n%s", status, paths, log)
			}
		})
	}
}

func TestABadVariableIsNamedAndNotQuoted(t *testing.T) {
	for variable, want := range map[string]struct {
		status int
		logged string
	}{
		"OTEL_EXPORTER_OTLP_PROTOCOL=grpc":  {1, "OTEL_EXPORTER_OTLP_PROTOCOL"},
		"OTEL_METRICS_EXPORTER=prometheus":  {1, "OTEL_METRICS_EXPORTER"},
		"OTEL_EXPORTER_OTLP_HEADERS=secret": {0, `"msg":"an OTEL_ variable is ignored: parse headers"}`},
	} {
		t.Run(variable, func(t *testing.T) {
			_, environ := newCollector(t)
			status, log := serve(t, strings.NewReader(""), io.Discard, append(environ, variable), "--telemetry")
			if status != want.status || !strings.Contains(log, want.logged) || strings.Contains(log, "secret") {
				t.Errorf("exit status %d: %s", status, log)
			}
		})
	}
}

func TestABinaryWithoutTelemetrySaysSo(t *testing.T) {
	var log bytes.Buffer
	process := app.Process{
		Args: []string{"--demo", "--telemetry"}, Stdin: strings.NewReader(calls), Stdout: io.Discard, Stderr: &log,
	}
	status := app.Main(t.Context(), process, stdio.Transport())
	if status != 0 || !strings.Contains(log.String(), "exports no traces or metrics") {
		t.Errorf("exit status %d: %s", status, &log)
	}
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) { f(p); return len(p), nil }

func TestPrometheus(t *testing.T) {
	socket := loopback.SocketPath(t)
	dial := func(context.Context, string, string) (net.Conn, error) { return net.Dial("unix", socket) }
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true, DialContext: dial}}
	var page []byte
	scrapeAfterEachAnswer := writerFunc(func([]byte) {
		if response, err := client.Get("http://localhost/metrics"); err == nil {
			defer response.Body.Close()
			page, _ = io.ReadAll(response.Body)
		}
	})
	status, log := serve(t, strings.NewReader(calls), scrapeAfterEachAnswer, nil, "--metrics-addr", socket)
	if status != 0 {
		t.Fatal(log)
	}
	for _, line := range []string{
		"# TYPE mcp_server_operation_duration_seconds histogram",
		`mcp_server_operation_duration_seconds_bucket{gitlab_action="user.current",` +
			`gitlab_outcome="ok",mcp_method_name="tools/call",le="300"} 1`,
		`mcp_server_operation_duration_seconds_bucket{gitlab_action="user.current",` +
			`gitlab_outcome="ok",mcp_method_name="tools/call",le="+Inf"} 1`,
		`mcp_server_operation_duration_seconds_count{gitlab_action="project.get",` +
			`gitlab_outcome="not_found",mcp_method_name="tools/call"} 1`,
	} {
		if !bytes.Contains(page, []byte(line+"\n")) {
			t.Errorf("%s is not in:\n%s", line, page)
		}
	}
}
