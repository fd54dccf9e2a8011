// Package oauthgitlab is a GitLab with one confidential OAuth application, whose
// user is signed in and has consented before.
//
// It follows GitLab's config/initializers/doorkeeper.rb, doc/api/oauth2.md and
// app/controllers/oauth/token_info_controller.rb, and Doorkeeper's
// authorization_code_request.rb and refresh_token_request.rb.
package oauthgitlab

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/oauth2"
)

// The one application and its one user.
const (
	ClientID     = "application-id"
	ClientSecret = TokenPrefix + "application-secret"
	// TokenPrefix begins every token, code and secret, so that tests can look for leaks.
	TokenPrefix = "glpat-"
	// User is the one user's name.
	User = "ana"
)

// GitLab is an http.Handler. Get one from New.
type GitLab struct {
	mu       sync.Mutex
	callback string
	down     bool
	codes    map[string]url.Values
	// access and refresh hold each live pair under its two tokens.
	access, refresh map[string]*pair
	grants          map[string]int
}

type pair struct{ access, refresh, scope, application string }

// New returns a GitLab whose application has this redirect URI.
func New(callback string) *GitLab {
	return &GitLab{
		callback: callback, codes: map[string]url.Values{},
		access: map[string]*pair{}, refresh: map[string]*pair{}, grants: map[string]int{},
	}
}

// Token returns an access token of any application, or with "" a personal one.
func (g *GitLab) Token(application, scope string) string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.newPair(application, scope).access
}

// ExpireTokens ends every access token. Refresh tokens still work.
func (g *GitLab) ExpireTokens() {
	g.mu.Lock()
	defer g.mu.Unlock()
	clear(g.access)
}

// SetDown makes every answer a gateway's 502.
func (g *GitLab) SetDown(down bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.down = down
}

// Grants counts the successful token requests with a grant_type.
func (g *GitLab) Grants(grantType string) int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.grants[grantType]
}

func (g *GitLab) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	g.mu.Lock()
	defer g.mu.Unlock()
	status, body := g.answer(w.Header(), r)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	fmt.Fprint(w, body)
}

func (g *GitLab) answer(header http.Header, r *http.Request) (int, string) {
	token := g.access[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]
	ownClient := r.PostFormValue("client_id") == ClientID && r.PostFormValue("client_secret") == ClientSecret
	switch path := r.URL.Path; {
	case g.down:
		return http.StatusBadGateway, "Bad Gateway"
	case path == "/oauth/authorize":
		return g.authorize(header, r.URL.Query())
	case path == "/oauth/token/info" && (token == nil || token.application == ""):
		return http.StatusBadRequest, `{"error":"invalid_request"}`
	case path == "/oauth/token/info":
		return http.StatusOK, fmt.Sprintf(`{"resource_owner_id":1,"scope":[%q],"application":{"uid":%q}}`,
			token.scope, token.application)
	case strings.HasPrefix(path, "/oauth/") && !ownClient:
		return http.StatusUnauthorized, `{"error":"invalid_client"}`
	case path == "/oauth/token":
		return g.grant(r.PostForm)
	case path == "/oauth/revoke":
		g.end(g.access[r.PostFormValue("token")])
		g.end(g.refresh[r.PostFormValue("token")])
		return http.StatusOK, "{}"
	}
	return api(r, token)
}

func api(r *http.Request, token *pair) (int, string) {
	switch {
	case token == nil:
		return http.StatusUnauthorized, `{"error":"invalid_token"}`
	case r.Method != http.MethodGet && token.scope != "api":
		return http.StatusForbidden, `{"error":"insufficient_scope","scope":"api"}`
	case r.Method != http.MethodGet:
		return http.StatusCreated, `{"id":7,"iid":7}`
	case r.URL.Path == "/api/v4/user":
		// The name shows whether a result can carry the token out.
		return http.StatusOK, fmt.Sprintf(`{"id":1,"username":%q,"name":%q}`, User, token.access)
	case r.URL.Path == "/api/v4/personal_access_tokens/self" && token.application == "":
		return http.StatusOK, fmt.Sprintf(`{"id":1,"scopes":[%q]}`, token.scope)
	}
	return http.StatusNotFound, `{"message":"404 Not found"}`
}

func (g *GitLab) authorize(header http.Header, query url.Values) (int, string) {
	if query.Get("client_id") != ClientID || query.Get("redirect_uri") != g.callback {
		return http.StatusBadRequest, `{"error":"invalid_redirect_uri"}`
	}
	code := TokenPrefix + rand.Text()
	g.codes[code] = query
	header.Set("Location", g.callback+"?"+url.Values{"code": {code}, "state": {query.Get("state")}}.Encode())
	return http.StatusFound, ""
}

func (g *GitLab) grant(form url.Values) (int, string) {
	asked, old := g.codes[form.Get("code")], g.refresh[form.Get("refresh_token")]
	verified := asked.Get("code_challenge") == oauth2.S256ChallengeFromVerifier(form.Get("code_verifier"))
	var issued *pair
	switch grantType := form.Get("grant_type"); {
	case grantType == "authorization_code" && verified && form.Get("redirect_uri") == g.callback:
		delete(g.codes, form.Get("code"))
		issued = g.newPair(ClientID, asked.Get("scope"))
	case grantType == "refresh_token" && old != nil:
		g.end(old)
		issued = g.newPair(ClientID, old.scope)
	default:
		return http.StatusBadRequest, `{"error":"invalid_grant"}`
	}
	g.grants[form.Get("grant_type")]++
	return http.StatusOK, fmt.Sprintf(`{"access_token":%q,"token_type":"Bearer","expires_in":7200,"refresh_token":%q}`,
		issued.access, issued.refresh)
}

func (g *GitLab) newPair(application, scope string) *pair {
	p := &pair{TokenPrefix + rand.Text(), TokenPrefix + rand.Text(), scope, application}
	g.access[p.access], g.refresh[p.refresh] = p, p
	return p
}

func (g *GitLab) end(p *pair) {
	if p != nil {
		delete(g.access, p.access)
		delete(g.refresh, p.refresh)
	}
}
