// Package rest reaches GitLab over HTTP. It implements core.REST on client-go,
// and posts documents for the GraphQL adapter through the same transport.
package rest

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/time/rate"
)

// Options describe the way to an instance. The zero value is ready for use.
type Options struct {
	// CAFile holds PEM certificates to trust besides the system's.
	CAFile string
	// ClientCert and ClientKey are PEM files for mutual TLS. Without
	// ClientKey, the key is read from ClientCert.
	ClientCert, ClientKey string
	// SkipTLSVerify accepts any certificate, so anyone on the way can read the token.
	SkipTLSVerify bool
	// Header is added to every request to the instance's own origin.
	Header http.Header
	// Proxy defaults to http.ProxyFromEnvironment.
	Proxy func(*http.Request) (*url.URL, error)
	// Timeout is the longest silence while connecting, sending, waiting for
	// an answer or reading it. It defaults to 30 seconds.
	Timeout time.Duration
	// UserAgent defaults to "gitlab-mcp-server".
	UserAgent string
	// Logger hears of each request at debug level, without query or body.
	Logger *slog.Logger
}

// Instance is one GitLab and the connections to it, which all credentials
// share. It is safe for concurrent use, and idle connections close by themselves.
type Instance struct {
	base    *url.URL
	api     *gitlab.Client
	options Options
}

// New prepares the way to the GitLab at baseURL, such as
// "https://gitlab.example.com", with or without /api/v4. It reads the files
// that options name, and sends nothing.
func New(baseURL string, options Options) (*Instance, error) {
	base, ok := parseBase(baseURL)
	if !ok {
		return nil, errors.New("GITLAB_URL must be an http or https address, without a user, query or fragment")
	}
	options.Timeout = cmp.Or(options.Timeout, 30*time.Second)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	if options.Proxy == nil {
		options.Proxy = http.ProxyFromEnvironment
	}
	tlsConfig, err := options.tlsConfig()
	if err != nil {
		return nil, err
	}
	instance := &Instance{base: base, options: options}
	transport := &http.Transport{
		Proxy:                  options.Proxy,
		OnProxyConnectResponse: checkTunnel,
		DialContext:            (&net.Dialer{Timeout: options.Timeout}).DialContext,
		TLSClientConfig:        tlsConfig,
		TLSHandshakeTimeout:    options.Timeout,
		ForceAttemptHTTP2:      true,
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
		MaxIdleConnsPerHost:    256,
		// Below the 60 seconds after which common proxies hang up, since a
		// write that races with that has an unknown outcome.
		IdleConnTimeout: 45 * time.Second,
	}
	// Retries, rate limits and credentials are decided for each request, so
	// client-go's own are off and it holds nothing of any caller.
	instance.api, err = gitlab.NewAuthSourceClient(gitlab.Unauthenticated{},
		gitlab.WithBaseURL(base.String()),
		gitlab.WithHTTPClient(&http.Client{Transport: keepPool{transport}, CheckRedirect: instance.checkRedirect}),
		gitlab.WithoutRetries(),
		gitlab.WithCustomLimiter(rate.NewLimiter(rate.Inf, 0)),
		gitlab.WithUserAgent(cmp.Or(options.UserAgent, "gitlab-mcp-server")))
	return instance, err
}

// parseBase returns an instance's address without /api/v4.
func parseBase(typed string) (base *url.URL, ok bool) {
	trimmed := strings.TrimRight(strings.TrimSpace(typed), "/")
	base, err := url.Parse(strings.TrimSuffix(trimmed, restPrefix))
	if err != nil {
		return nil, false
	}
	isWeb := base.Scheme == "http" || base.Scheme == "https"
	hasExtras := base.User != nil || strings.ContainsAny(typed, "?#")
	return base, isWeb && base.Hostname() != "" && !hasExtras
}

// keepPool hides CloseIdleConnections, which client-go calls after every
// failed or cancelled request, at the cost of all other callers.
type keepPool struct{ http.RoundTripper }

func (o Options) tlsConfig() (*tls.Config, error) {
	config := &tls.Config{InsecureSkipVerify: o.SkipTLSVerify}
	if o.CAFile != "" {
		pem, err := os.ReadFile(o.CAFile)
		if err != nil {
			return nil, fmt.Errorf("GITLAB_MCP_CA_FILE: %w", err)
		}
		// A file that cannot be decoded is reported below, as one without a certificate.
		pem, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), pem)
		if config.RootCAs, err = x509.SystemCertPool(); err != nil {
			config.RootCAs = x509.NewCertPool()
		}
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("GITLAB_MCP_CA_FILE: %s holds no PEM certificate. "+
				"Convert a binary one with: openssl x509 -inform der", o.CAFile)
		}
	}
	if o.ClientCert != "" || o.ClientKey != "" {
		pair, err := tls.LoadX509KeyPair(o.ClientCert, cmp.Or(o.ClientKey, o.ClientCert))
		if err != nil {
			return nil, fmt.Errorf("GITLAB_MCP_CLIENT_CERT and GITLAB_MCP_CLIENT_KEY "+
				"must name a PEM certificate and its key: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

// checkTunnel gives a proxy's refusal the type of the other proxy failures.
func checkTunnel(_ context.Context, _ *url.URL, _ *http.Request, answer *http.Response) error {
	if answer.StatusCode == http.StatusOK {
		return nil
	}
	refusal := fmt.Errorf("it answered %d %s", answer.StatusCode, http.StatusText(answer.StatusCode))
	return &net.OpError{Op: "proxyconnect", Err: refusal}
}
