package oauthproxy

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/oauth2"
)

const (
	// stepLifetime is the time for our page, and again for signing in to GitLab.
	stepLifetime = 10 * time.Minute
	codeLifetime = 2 * time.Minute

	maxStateLength = 2000
	// challengeLength is that of a SHA-256 sum in base64.
	challengeLength = 43

	// browserCookie ties a consent form to the browser that was shown it.
	browserCookie = "__Host-gitlab-mcp-browser"
	// consentCookie begins the name of the cookie that a consent leaves.
	consentCookie = "__Host-gitlab-mcp-consent-"

	startAgain = " Start again from your MCP client."
)

// authorization is what a client asks the user for.
type authorization struct {
	// Client is a fingerprint.
	Client                            string
	Redirect, State, Challenge, Scope string
	Expires                           expiry
}

// signIn is an authorization that the user has allowed. It travels to GitLab and
// back as the state.
type signIn struct {
	authorization
	// Verifier is ours, for GitLab.
	Verifier string
	// CookieName and CookieValue are what only the consenting browser holds.
	CookieName, CookieValue string
}

func (p *Proxy) authorize(w http.ResponseWriter, r *http.Request) *failure {
	if r.Method == http.MethodPost {
		return p.takeConsent(w, r)
	}
	return p.askConsent(w, r)
}

// askConsent asks every time. GitLab remembers its consent to our application,
// which would otherwise serve any client that registers. Faults are shown and not
// redirected, since nobody has vouched for the client's address yet.
func (p *Proxy) askConsent(w http.ResponseWriter, r *http.Request) *failure {
	query := r.URL.Query()
	c, known := parseClient(query.Get("client_id"))
	asked := authorization{
		Client:    fingerprint(query.Get("client_id")),
		Redirect:  c.redirect(query.Get("redirect_uri")),
		State:     query.Get("state"),
		Challenge: query.Get("code_challenge"),
		Scope:     p.grantedScope(strings.Fields(query.Get("scope"))),
		Expires:   expiresIn(stepLifetime),
	}
	switch {
	case !known:
		return invalid("invalid_client", "The client did not register with this server. "+
			"Remove any client ID from its settings, so that it registers by itself.")
	case asked.Redirect == "":
		return invalid("invalid_request", "The client names a redirect URI that it did not register.")
	case query.Get("response_type") != "code":
		return invalid("unsupported_response_type", "The client must ask for response_type=code.")
	case query.Get("code_challenge_method") != "S256" || len(asked.Challenge) != challengeLength:
		return invalid("invalid_request", "The client must use PKCE with S256.")
	case len(url.QueryEscape(asked.State)) > maxStateLength:
		return invalid("invalid_request", "The client's state is longer than 2,000 characters.")
	}
	if failed := p.checkResources(query["resource"]); failed != nil {
		return failed
	}
	browser := cookieValue(r, browserCookie)
	if browser == "" {
		browser = rand.Text()
	}
	setCookie(w, browserCookie, browser, stepLifetime)
	p.showConsent(w, c, asked, p.forms.Seal(asked, p.audience+" "+browser))
	return nil
}

// grantedScope ignores scopes that are not ours, such as offline_access.
func (p *Proxy) grantedScope(asked []string) string {
	if slices.Contains(asked, readScope) && !slices.Contains(asked, writeScope) {
		return readScope
	}
	return p.Scope()
}

// takeConsent cannot be forged from another site, which lacks both the cookie
// and a form that was sealed for it.
func (p *Proxy) takeConsent(w http.ResponseWriter, r *http.Request) *failure {
	asked, ok := p.forms.Open(r.PostFormValue("form"), p.audience+" "+cookieValue(r, browserCookie))
	if !ok || asked.Expires.passed() {
		return forbidden("This page has expired, or was not opened in this browser, which must take cookies.")
	}
	if r.PostFormValue("answer") != "allow" {
		p.returnToClient(w, asked, url.Values{"error": {"access_denied"}})
		return nil
	}
	asked.Expires = expiresIn(stepLifetime)
	allowed := signIn{
		authorization: asked,
		Verifier:      oauth2.GenerateVerifier(),
		CookieName:    consentCookie + rand.Text()[:8],
		CookieValue:   rand.Text(),
	}
	setCookie(w, allowed.CookieName, allowed.CookieValue, stepLifetime)
	seeOther(w, p.gitlab.AuthCodeURL(p.signIns.Seal(allowed, p.audience),
		oauth2.S256ChallengeOption(allowed.Verifier), oauth2.SetAuthURLParam("scope", asked.Scope)))
	return nil
}

// callback passes GitLab's code on, sealed and not yet redeemed.
func (p *Proxy) callback(w http.ResponseWriter, r *http.Request) *failure {
	query := r.URL.Query()
	allowed, ok := p.signIns.Open(query.Get("state"), p.audience)
	if !ok || allowed.Expires.passed() {
		return invalid("invalid_request", "This sign-in has expired, or did not begin here."+startAgain)
	}
	if !same(cookieValue(r, allowed.CookieName), allowed.CookieValue) {
		return forbidden("This browser did not allow this sign-in, or has finished it already.")
	}
	setCookie(w, allowed.CookieName, "", -time.Second)
	answer := url.Values{}
	switch refusal := query.Get("error"); {
	case refusal == "access_denied":
		answer.Set("error", refusal)
	case refusal != "" || query.Get("code") == "":
		answer.Set("error", "server_error")
		answer.Set("error_description", "GitLab refused the sign-in. "+
			"The server's operator should check that its application has the scope "+allowed.Scope+".")
	default:
		answer.Set("code", p.codes.Seal(code{
			Client:         allowed.Client,
			Redirect:       allowed.Redirect,
			Challenge:      allowed.Challenge,
			Scope:          allowed.Scope,
			GitLabCode:     query.Get("code"),
			GitLabVerifier: allowed.Verifier,
			Expires:        expiresIn(codeLifetime),
		}, p.audience))
	}
	p.returnToClient(w, allowed.authorization, answer)
	return nil
}

func (p *Proxy) returnToClient(w http.ResponseWriter, asked authorization, answer url.Values) {
	answer.Set("iss", p.issuer)
	if asked.State != "" {
		answer.Set("state", asked.State)
	}
	separator := "?"
	if strings.Contains(asked.Redirect, "?") {
		separator = "&"
	}
	seeOther(w, asked.Redirect+separator+answer.Encode())
}

func seeOther(w http.ResponseWriter, address string) {
	w.Header().Set("Location", address)
	w.WriteHeader(http.StatusSeeOther)
}

func forbidden(cause string) *failure {
	return &failure{http.StatusForbidden, "access_denied", cause + startAgain}
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

func cookieValue(r *http.Request, name string) string {
	if cookie, err := r.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// setCookie deletes the cookie when lifetime is negative.
func setCookie(w http.ResponseWriter, name, value string, lifetime time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		Secure: true, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}
