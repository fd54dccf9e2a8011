package rest

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// explain words a failure that left no answer: the cause, and the setting that helps.
func (e *exchange) explain(err error) error {
	host := e.base.Host
	if failed, ok := errors.AsType[*url.Error](err); ok {
		// After a redirect the host is another, and the URL may hold a signature.
		if at, parseErr := url.Parse(failed.URL); parseErr == nil {
			host = at.Host
		}
		err = failed.Err
	}
	unreached := func(hint string) error {
		return core.Errorf(core.Unavailable, "Could not reach %s: %s. %s", host, e.scrub(err.Error()), hint)
	}
	operation, _ := errors.AsType[*net.OpError](err)
	timeout, _ := errors.AsType[net.Error](err)
	silent := errors.Is(err, errSilence) || timeout != nil && timeout.Timeout()
	isTLSAlert := operation != nil && operation.Op == "remote error"
	switch {
	// TLS 1.3 refuses a client certificate after the connection seems made, but before it reads a request.
	case isTLSAlert && (strings.Contains(err.Error(), "certificate") || !e.connected.Load()):
		return unreached("It refused the TLS handshake. " +
			"If it wants a client certificate, set GITLAB_MCP_CLIENT_CERT and GITLAB_MCP_CLIENT_KEY.")
	case e.connected.Load() && !e.request.Repeatable && !silent:
		return e.brokenOff(err)
	case operation != nil && operation.Op == "proxyconnect":
		err = operation.Err
		return unreached("The proxy failed: " +
			"check HTTPS_PROXY and HTTP_PROXY, with their user and password, or list the host in NO_PROXY.")
	case silent && e.connected.Load():
		return core.Errorf(core.Timeout, "No answer came from %s within %s. "+
			"If GitLab is just slow, raise GITLAB_MCP_REQUEST_TIMEOUT.", host, e.options.Timeout)
	case silent:
		err = errors.New("no connection within " + e.options.Timeout.String())
		return unreached("Check GITLAB_URL and the VPN, or set HTTPS_PROXY if this network needs a proxy.")
	case is[x509.HostnameError](err):
		return unreached("Set GITLAB_URL to a name that its TLS certificate holds.")
	case is[x509.CertificateInvalidError](err):
		return unreached("Its TLS certificate needs renewing, or this computer's clock is wrong. " +
			"GITLAB_MCP_SKIP_TLS_VERIFY turns the check off, which is unsafe.")
	case is[*tls.CertificateVerificationError](err):
		return unreached("For a private authority, set GITLAB_MCP_CA_FILE to its PEM certificate.")
	case errors.Is(err, http.ErrSchemeMismatch) || is[tls.RecordHeaderError](err):
		return unreached("It does not speak TLS on this port: check the scheme and port of GITLAB_URL.")
	case is[*net.DNSError](err):
		return unreached("The name was not found: check GITLAB_URL, and the VPN if GitLab is on a private network.")
	}
	e.transient = true
	if e.connected.Load() {
		return e.brokenOff(err)
	}
	return unreached("Check the host and port of GITLAB_URL and that GitLab is up, " +
		"or set HTTPS_PROXY if this network needs a proxy.")
}

// brokenOff words a failure after the request may have arrived.
func (e *exchange) brokenOff(err error) error {
	code, hint := core.OutcomeUnknown, ""
	if e.request.Repeatable {
		code, hint = core.Unavailable, " Try again, and if it lasts check GITLAB_URL and any proxy on the way."
	}
	return core.Errorf(code, "The connection to %s broke before the answer was whole: %s.%s",
		e.base.Host, e.scrub(err.Error()), hint)
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
