package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/login"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// The verdicts.
const (
	good = "ok"
	iffy = "warn"
	bad  = "FAIL"
)

const (
	oldestMajorVersion = 16
	supportedVersions  = "16.0 to 19.7"
)

// checkup prints each finding as it is made.
type checkup struct {
	*wiring.Program
	connection core.Connection
	failed     bool
}

func doctor(ctx context.Context, p *wiring.Program, _ []string) error {
	session, connection, err := openSession(ctx, p)
	if err != nil {
		return err
	}
	c := &checkup{Program: p, connection: connection}
	c.checkAddress()
	if !p.Settings.Demo {
		c.checkProxy()
		c.checkCheckout(ctx)
	}
	if c.checkToken(ctx) {
		c.checkScopes(ctx)
		c.checkStatus(ctx, session)
		c.checkVersion(ctx)
	}
	if c.failed {
		return errors.New("mend what is marked " + bad + ", then run doctor again")
	}
	return nil
}

func (c *checkup) report(verdict, subject, format string, args ...any) {
	c.failed = c.failed || verdict == bad
	fmt.Fprintf(c.Stdout, "%-5s %-11s %s\n", verdict, subject, printable(fmt.Sprintf(format, args...)))
}

func (c *checkup) checkAddress() {
	address := c.connection.URL
	_, noLogin := c.Logins.Find(address)
	switch {
	case c.Settings.Demo:
		c.report(good, "URL", "the demo GitLab, in memory")
	case len(c.Settings.URLs) > 0:
		c.report(good, "URL", "%s", address)
	case c.UsesLogin() && !errors.Is(noLogin, login.ErrNone):
		c.report(good, "URL", "%s, from the stored logins. Set GITLAB_URL for another instance.", address)
	default:
		c.report(good, "URL", "%s, the default. Set GITLAB_URL for another instance.", address)
	}
}

func (c *checkup) checkProxy() {
	address, _ := url.Parse(c.connection.URL)
	switch proxy, err := http.ProxyFromEnvironment(&http.Request{URL: address}); {
	case err != nil:
		c.report(bad, "Proxy", "HTTPS_PROXY or HTTP_PROXY cannot be used. Write it like http://proxy.example.com:3128.")
	case proxy != nil:
		c.report(good, "Proxy", "%s://%s. List %s in NO_PROXY to go around it.",
			proxy.Scheme, proxy.Host, address.Hostname())
	default:
		c.report(good, "Proxy", "none")
	}
}

func (c *checkup) checkCheckout(ctx context.Context) {
	if c.connection.Checkout == nil {
		c.report(good, "Checkout", "not used, as GITLAB_MCP_CHECKOUT is off")
		return
	}
	at, found := c.connection.Checkout.Locate(ctx)
	if !found {
		c.report(good, "Checkout", "none: git finds no project of this instance in this folder")
		return
	}
	branch := "branch " + at.Branch
	switch {
	case at.Branch == "":
		branch = "no branch"
	case at.PushProject != at.Project:
		branch += ", pushed to " + at.PushProject
	}
	if c.Settings.Engine.DefaultProject != "" {
		branch += ". GITLAB_MCP_DEFAULT_PROJECT wins over it."
	}
	c.report(good, "Checkout", "project %s, %s", at.Project, branch)
}

func (c *checkup) reportTLS() {
	address, _ := url.Parse(c.connection.URL)
	isLocal := address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
	switch {
	case c.Settings.Demo:
	case address.Scheme == "http" && isLocal:
		c.report(good, "TLS", "none, on this computer")
	case address.Scheme == "http":
		c.report(iffy, "TLS", "none, so the token travels in the clear. Use https in GITLAB_URL.")
	case c.Settings.Network.SkipTLSVerify:
		c.report(iffy, "TLS", "the certificate is not checked. "+
			"Set GITLAB_MCP_CA_FILE instead of GITLAB_MCP_SKIP_TLS_VERIFY.")
	default:
		c.report(good, "TLS", "the certificate is trusted")
	}
}

func (c *checkup) checkStatus(ctx context.Context, session *core.Session) {
	out, err := session.Read(ctx, "server.status", nil)
	if err != nil {
		c.report(iffy, "Tier", "%v", err)
		return
	}
	status := out.Value
	grant := status.Str("credential.grant_explanation")
	switch status.Str("credential.grant_decides") {
	case "":
	case "nothing":
		c.report(iffy, "Grant", "%s The permissions command lists what to tick.", grant)
	default:
		c.report(good, "Grant", "%s %d actions are offered.", grant, status.Int("actions_available"))
	}
	tier, version := status.Str("tier"), cmp.Or(status.Str("gitlab_version"), "of an unknown version")
	switch {
	case c.Settings.Engine.Tier != nil:
		c.report(good, "Tier", "%s as set, on GitLab %s", tier, version)
	case tier == action.Free.String() && status.Bool("enterprise"):
		c.report(good, "Tier", "%s, on GitLab %s. A paid licence may be hidden from this token: "+
			"if you have one, set GITLAB_MCP_TIER.", tier, version)
	default:
		c.report(good, "Tier", "%s, on GitLab %s", tier, version)
	}
}

// checkVersion asks /version, as the instances that it is meant to find may lack /metadata.
func (c *checkup) checkVersion(ctx context.Context) {
	got, _ := get(ctx, c.connection.REST, "/version")
	version := got.body.Str("version")
	first, _, _ := strings.Cut(version, ".")
	if major, err := strconv.Atoi(first); err == nil && major < oldestMajorVersion {
		c.report(iffy, "Version", "GitLab %s is older than the supported %s. "+
			"Some actions will fail, and it may ignore newer filters.", version, supportedVersions)
	}
}
