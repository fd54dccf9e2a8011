// Package issuer is a loopback GitLab that issues OAuth tokens and rotates them.
// It follows GitLab's doc/api/oauth2.md, and revokes as Doorkeeper's
// app/controllers/doorkeeper/tokens_controller.rb did: only a token that is still live.
package issuer

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/oauth2"
)

const (
	// ClientID is that of the one application, which is public.
	ClientID = "sample-application"
	// UserCode is what the device flow shows.
	UserCode = "0A44L90H"
	// SecretPrefix starts every token, so that a test can look for leaks.
	SecretPrefix = "issued-secret-"
)

// Pair is an access token with its refresh token.
type Pair struct {
	Access, Refresh string
	Expiry          time.Time
}

// Counts says what the GitLab has been asked.
type Counts struct {
	// Refreshes succeeded, and Replays came with a refresh token that was not live.
	Refreshes, Replays int
	// Live is the number of pairs that are not revoked.
	Live int
}

// GitLab approves every sign-in at once.
type GitLab struct {
	*httptest.Server
	// Mux takes a test's own routes.
	Mux *http.ServeMux
	// Refreshed, when set, runs after a refresh token is spent and before the answer leaves.
	Refreshed func()

	mu     sync.Mutex
	pairs  map[Pair]bool
	codes  map[string]url.Values
	counts Counts
}

// New starts a GitLab that stops with the test. Its /api/v4/user takes live tokens.
func New(t testing.TB) *GitLab {
	g := &GitLab{Mux: http.NewServeMux(), pairs: map[Pair]bool{}, codes: map[string]url.Values{}}
	g.Mux.HandleFunc("GET /oauth/authorize", g.authorize)
	g.Mux.HandleFunc("POST /oauth/authorize_device", g.authorizeDevice)
	g.Mux.HandleFunc("POST /oauth/token", g.token)
	g.Mux.HandleFunc("POST /oauth/revoke", g.revoke)
	g.Mux.HandleFunc("GET /api/v4/user", g.user)
	g.Server = httptest.NewServer(g.Mux)
	t.Cleanup(g.Close)
	return g
}

type object = map[string]any

func answer(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// Issue makes a pair whose access token lasts for lifetime, which may be negative.
func (g *GitLab) Issue(lifetime time.Duration) Pair {
	g.mu.Lock()
	defer g.mu.Unlock()
	pair := Pair{SecretPrefix + rand.Text(), SecretPrefix + rand.Text(), time.Now().Add(lifetime)}
	g.pairs[pair] = true
	return pair
}

// Counts returns them as they are now.
func (g *GitLab) Counts() Counts {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.counts.Live = len(g.pairs)
	return g.counts
}

// Accepts reports whether an access token works.
func (g *GitLab) Accepts(token string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	pair, ok := g.find(token)
	return ok && pair.Access == token && time.Now().Before(pair.Expiry)
}

func (g *GitLab) find(token string) (Pair, bool) {
	for pair := range g.pairs {
		if pair.Access == token || pair.Refresh == token {
			return pair, true
		}
	}
	return Pair{}, false
}

func (g *GitLab) user(w http.ResponseWriter, r *http.Request) {
	if !g.Accepts(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")) {
		answer(w, http.StatusUnauthorized, object{"message": "401 Unauthorized"})
		return
	}
	answer(w, http.StatusOK, object{"id": 1, "username": "ana"})
}

func (g *GitLab) authorize(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	back, err := url.Parse(query.Get("redirect_uri"))
	if err != nil || back.Hostname()+back.Path != "127.0.0.1/callback" || query.Get("client_id") != ClientID {
		http.Error(w, "The redirect URI included is not valid.", http.StatusBadRequest)
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	code := rand.Text()
	g.codes[code] = query
	back.RawQuery = url.Values{"code": {code}, "state": {query.Get("state")}}.Encode()
	http.Redirect(w, r, back.String(), http.StatusFound)
}

func (g *GitLab) authorizeDevice(w http.ResponseWriter, r *http.Request) {
	if r.PostFormValue("client_id") != ClientID {
		answer(w, http.StatusUnauthorized, object{"error": "invalid_client"})
		return
	}
	answer(w, http.StatusOK, object{
		"device_code": rand.Text(), "user_code": UserCode, "verification_uri": g.URL + "/oauth/device",
		"expires_in": 300, "interval": 1,
	})
}

func (g *GitLab) token(w http.ResponseWriter, r *http.Request) {
	if refusal := g.grant(r); refusal != "" {
		answer(w, http.StatusBadRequest, object{"error": refusal})
		return
	}
	pair := g.Issue(2 * time.Hour)
	if g.Refreshed != nil && r.PostFormValue("grant_type") == "refresh_token" {
		g.Refreshed()
	}
	answer(w, http.StatusOK, object{
		"access_token": pair.Access, "refresh_token": pair.Refresh, "token_type": "bearer", "expires_in": 7200,
	})
}

// grant spends what the request brings, or returns the error code.
func (g *GitLab) grant(r *http.Request) string {
	g.mu.Lock()
	defer g.mu.Unlock()
	if r.PostFormValue("client_id") != ClientID {
		return "invalid_client"
	}
	switch form := r.PostForm; form.Get("grant_type") {
	case "authorization_code":
		asked := g.codes[form.Get("code")]
		delete(g.codes, form.Get("code"))
		proof := oauth2.S256ChallengeFromVerifier(form.Get("code_verifier"))
		if proof != asked.Get("code_challenge") || form.Get("redirect_uri") != asked.Get("redirect_uri") {
			return "invalid_grant"
		}
	case "urn:ietf:params:oauth:grant-type:device_code":
		// The user approves between the first poll and the second.
		if g.codes[form.Get("device_code")] == nil {
			g.codes[form.Get("device_code")] = form
			return "authorization_pending"
		}
	case "refresh_token":
		pair, ok := g.find(form.Get("refresh_token"))
		if !ok || pair.Refresh != form.Get("refresh_token") {
			g.counts.Replays++
			return "invalid_grant"
		}
		g.counts.Refreshes++
		delete(g.pairs, pair)
	default:
		return "unsupported_grant_type"
	}
	return ""
}

func (g *GitLab) revoke(w http.ResponseWriter, r *http.Request) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if pair, ok := g.find(r.PostFormValue("token")); ok && time.Now().Before(pair.Expiry) {
		delete(g.pairs, pair)
	}
	answer(w, http.StatusOK, object{})
}
