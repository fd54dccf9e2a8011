package cli

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

const expiresSoon = 14 * 24 * time.Hour

// checkToken checks the way to GitLab too, and reports whether more can be learnt.
func (c *checkup) checkToken(ctx context.Context) bool {
	path := "/user"
	if c.Settings.JobToken != "" {
		path = "/job"
	}
	user, err := identify(ctx, c.connection.REST, path)
	if core.ErrorCode(err) == core.Unauthenticated {
		c.checkConnectionAlone(ctx)
		c.reportMissingToken(err)
		return false
	}
	if !c.reportConnection(err) {
		return false
	}
	switch origin := c.tokenOrigin(); {
	case err != nil:
		c.report(bad, "Token", "from %s: %v. Run login, or create one at %s", origin, err, tokenPage(c.connection.URL))
	case c.Settings.JobToken != "":
		c.report(iffy, "Token", "a CI job token, from %s. Few actions accept it: set GITLAB_TOKEN for the rest.",
			origin)
	case user == "":
		c.report(good, "Token", "fine-grained, from %s", origin)
		return true
	default:
		c.report(good, "Token", "@%s, from %s", user, origin)
		return true
	}
	return false
}

// tokenOrigin says where the credential came from, or is "" if there is none.
func (c *checkup) tokenOrigin() string {
	account, err := c.Logins.Find(c.connection.URL)
	switch origin := c.Settings.TokenOrigin; {
	case c.Settings.Demo:
		return "the demo"
	case err != nil:
		return origin
	case origin != "":
		return origin + ", which wins over the stored login"
	}
	return "the login with " + describeLogin(c.Logins, account)
}

func (c *checkup) reportMissingToken(err error) {
	stored, unreadable := c.Logins.Instances()
	switch origin := c.tokenOrigin(); {
	case origin != "":
		c.report(bad, "Token", "from %s: %v", origin, err)
	case len(stored) > 0 || unreadable != nil:
		c.report(bad, "Token", "%v", err)
	default:
		c.report(bad, "Token", "none is set. Run login, or create one with the api scope at %s and set GITLAB_TOKEN, "+
			"or try --demo.", tokenPage(c.connection.URL))
	}
}

// checkConnectionAlone sends a made-up token, which still shows whether GitLab can be reached.
func (c *checkup) checkConnectionAlone(ctx context.Context) {
	instance, err := rest.New(c.connection.URL, c.Settings.Network)
	if err == nil {
		_, err = identify(ctx, instance.Client(rest.Credential{Token: "none"}), "/user")
	}
	c.reportConnection(err)
}

// reportConnection takes the error of identify, and reports whether GitLab answered.
func (c *checkup) reportConnection(err error) bool {
	if err != nil && !errors.Is(err, errRefused) {
		c.report(bad, "Connection", "%v", err)
		return false
	}
	c.report(good, "Connection", "GitLab's API answers")
	c.reportTLS()
	return true
}

func (c *checkup) checkScopes(ctx context.Context) {
	self, err := get(ctx, c.connection.REST, ownTokenPath)
	token := self.body
	if token.Str("error") == notGranted {
		return // checkStatus reports on the grant.
	}
	if err != nil || self.status != http.StatusOK || !token.Has("scopes") {
		c.report(iffy, "Scopes", "the scopes and expiry cannot be read, as is usual for an OAuth token. "+
			"GitLab judges each call.")
		return
	}
	scopes, page := scopesOf(token), tokenPage(c.connection.URL)
	listed := strings.Join(scopes, ", ")
	onlyReads := !slices.Contains(scopes, "api") && !slices.Contains(scopes, "granular")
	switch {
	case !reachesAPI(scopes):
		c.report(bad, "Scopes", "%s. Create a token with the api or read_api scope at %s", listed, page)
	case onlyReads && !c.Settings.Engine.ReadOnly:
		c.report(iffy, "Scopes", "%s, so only reads are offered. To write, create a token with the api scope at %s",
			listed, page)
	default:
		c.report(good, "Scopes", "%s", listed)
	}
	c.checkExpiry(token.Str("expires_at"))
}

func (c *checkup) checkExpiry(date string) {
	// A token stops working at the start of its date, in UTC.
	expiry, err := time.Parse(time.DateOnly, date)
	if err == nil && expiry.Sub(c.connection.Clock.Now()) < expiresSoon {
		c.report(iffy, "Expiry", "%s, which is soon. Rotate the token at %s", date, tokenPage(c.connection.URL))
		return
	}
	c.report(good, "Expiry", "%s", cmp.Or(date, "never"))
}
