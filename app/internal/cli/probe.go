package cli

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

// probe is a health check for containers that have no curl. Without an operand
// it asks the server that the same flags would start.
func probe(ctx context.Context, p *wiring.Program, operands []string) error {
	own := p.Settings.HTTP
	target, scheme := own.Addr, "http://"
	if own.TLSCert != "" {
		scheme = "https://"
	}
	if len(operands) > 0 {
		target = operands[0]
	}
	// The server's own certificate seldom names localhost, and nothing secret is sent.
	anyCertificate := len(operands) == 0 || p.Settings.Network.SkipTLSVerify
	transport := &http.Transport{
		DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: anyCertificate},
	}
	host, port, err := net.SplitHostPort(target)
	switch {
	case strings.Contains(target, "://"):
	case settings.IsSocket(target) && (err != nil || len(operands) == 0):
		socket := target
		transport.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		}
		target = scheme + "localhost"
	case err == nil && (host == "" || net.ParseIP(host).IsUnspecified()):
		target = scheme + "localhost:" + port
	default:
		target = scheme + target
	}
	target = strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(target, "/"), "/health"), "/mcp") + "/health"

	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	if err != nil {
		return err
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return fmt.Errorf("%s did not answer: %w", request.URL.Redacted(), err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %d", request.URL.Redacted(), response.StatusCode)
	}
	_, err = fmt.Fprintln(p.Stdout, "ok")
	return err
}
