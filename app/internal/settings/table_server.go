package settings

func (s *Settings) serverSettings() []setting {
	return []setting{
		flagOnly("transport", choice(&s.Transport, "stdio", "http", "auto"), "",
			"stdio, unless the binary has only HTTP. auto is HTTP when stdin is the null device."),
		flagOnly("http", toggle(&s.forceHTTP), "",
			"Short for --transport http."),
		both("ENV_FILE", s.file(&s.envFile), "",
			"A file of NAME=value lines to take settings from."),
		both("LOG_LEVEL", logLevel(&s.LogLevel), "info",
			"Logs are JSON lines on stderr, and never hold a token or a body."),
		both("STDIO_MAX_LINE_BYTES", size(&s.MaxLineBytes), "4MiB",
			"A longer message gets an error, and the session goes on."),
		both("RATE_LIMIT_RPS", rate(&s.RateLimitRPS), "",
			"Tool calls a second for each credential. It defaults to 10 on HTTP, and on stdio to 0, which is "+
				"no limit."),
		both("RATE_LIMIT_BURST", positive(&s.RateLimitBurst, count), "40",
			"Tool calls that may come at once."),
		{
			env: prefix + "SESSION_REVALIDATE_INTERVAL", flag: "revalidate-interval",
			value: duration(&s.Engine.Revalidate), preset: "15m",
			doc: "How often a credential and what it may do are checked again.",
		},
		both("TELEMETRY", toggle(&s.Telemetry), "",
			"Export OpenTelemetry traces and metrics, as the standard OTEL_ variables direct."),
		both("METRICS_ADDR", listenAddress(&s.MetricsAddr), "",
			"Where to serve metrics to Prometheus."),
	}
}
