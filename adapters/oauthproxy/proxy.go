// Package oauthproxy lets MCP clients sign in with nothing but the server's URL.
// To them it is an OAuth 2.1 authorization server, and to GitLab one application.
//
// It stores nothing. Each code and token that it issues is GitLab's own, sealed.
// GitLab's code is redeemed only when the client redeems ours, so GitLab, which
// takes a code or a refresh token once, refuses a replay on every replica.
package oauthproxy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/internal/seal"
)

const (
	metadataPath  = "/.well-known/oauth-authorization-server"
	registerPath  = "/oauth/register"
	authorizePath = "/oauth/authorize"
	callbackPath  = "/oauth/callback"
	tokenPath     = "/oauth/token"
	revokePath    = "/oauth/revoke"

	writeScope = "api"
	readScope  = "read_api"

	shortestKey  = 32
	maxBodyBytes = 32 << 10
)

// Options configure a Proxy.
type Options struct {
	// PublicURL is where clients reach the MCP server, with or without /mcp. It
	// must be HTTPS, or on loopback.
	PublicURL string
	// GitLabURL is the instance's web address.
	GitLabURL string
	// HTTPClient reaches it, and is http.DefaultClient when nil.
	HTTPClient *http.Client
	// ClientID and ClientSecret are those of a confidential GitLab application
	// whose redirect URI is Proxy.CallbackURL.
	ClientID, ClientSecret string
	// Key seals all that is issued. It is a random text of 32 characters or more.
	Key string
	// FallbackKeys open what other keys sealed, so that the key can change.
	FallbackKeys []string
	// ReadOnly grants read_api, whatever a client asks for.
	ReadOnly bool
	// Logger hears why GitLab could not be asked. It may be nil.
	Logger *slog.Logger
}

// Proxy is an authorization server. It is safe for concurrent use.
type Proxy struct {
	options Options
	// issuer is the public URL without /mcp, and prefix is its path.
	issuer, prefix string
	gitlab         oauth2.Config
	// audience is bound into all that is sealed, so that a server which was
	// given the same key still cannot open it.
	audience string

	forms         seal.Box[authorization]
	signIns       seal.Box[signIn]
	codes         seal.Box[code]
	accessTokens  seal.Box[accessToken]
	refreshTokens seal.Box[refreshToken]

	// Anyone can make up codes, so those who refresh do not queue behind them.
	redeeming, refreshing lane
}

// New checks the options, and sends no request.
func New(options Options) (*Proxy, error) {
	issuer := strings.TrimSuffix(strings.TrimRight(options.PublicURL, "/"), "/mcp")
	public, err := url.Parse(issuer)
	keys := append([]string{options.Key}, options.FallbackKeys...)
	switch {
	case err != nil || !isSecure(public):
		return nil, fmt.Errorf("GITLAB_MCP_PUBLIC_URL must be HTTPS or on loopback, and is %q", options.PublicURL)
	case options.GitLabURL == "" || options.ClientID == "" || options.ClientSecret == "":
		return nil, errors.New("signing in needs GitLab's address, and an application's ID and secret")
	case slices.ContainsFunc(keys, func(key string) bool { return len(key) < shortestKey }):
		return nil, fmt.Errorf("GITLAB_MCP_STATE_KEY and its fallbacks seal tokens, so each needs %d random "+
			"characters or more. Make one with: openssl rand -hex 32", shortestKey)
	}
	options.GitLabURL = strings.TrimRight(options.GitLabURL, "/")
	options.HTTPClient = cmp.Or(options.HTTPClient, http.DefaultClient)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	return &Proxy{
		options:  options,
		issuer:   issuer,
		prefix:   public.Path,
		audience: issuer + " " + options.GitLabURL,
		gitlab: oauth2.Config{
			ClientID:     options.ClientID,
			ClientSecret: options.ClientSecret,
			RedirectURL:  issuer + callbackPath,
			Endpoint: oauth2.Endpoint{
				AuthURL:   options.GitLabURL + "/oauth/authorize",
				TokenURL:  options.GitLabURL + "/oauth/token",
				AuthStyle: oauth2.AuthStyleInParams,
			},
		},
		forms:         seal.New[authorization]("consent form", options.Key, options.FallbackKeys...),
		signIns:       seal.New[signIn]("sign-in", options.Key, options.FallbackKeys...),
		codes:         seal.New[code]("code", options.Key, options.FallbackKeys...),
		accessTokens:  seal.New[accessToken]("access token", options.Key, options.FallbackKeys...),
		refreshTokens: seal.New[refreshToken]("refresh token", options.Key, options.FallbackKeys...),
		redeeming:     newLane(),
		refreshing:    newLane(),
	}, nil
}

// Issuer identifies the authorization server to clients.
func (p *Proxy) Issuer() string { return p.issuer }

// CallbackURL is the redirect URI to give the GitLab application.
func (p *Proxy) CallbackURL() string { return p.gitlab.RedirectURL }

// Scope is the most that a client is granted.
func (p *Proxy) Scope() string {
	if p.options.ReadOnly {
		return readScope
	}
	return writeScope
}

// Route returns the handler of a path below the issuer's, or nil if the path is
// not the Proxy's.
func (p *Proxy) Route(path string) http.Handler {
	var handler http.HandlerFunc
	switch path {
	case metadataPath, metadataPath + p.prefix:
		handler = api(http.MethodGet, http.StatusOK, p.metadata)
	case registerPath:
		handler = api(http.MethodPost, http.StatusCreated, register)
	case tokenPath:
		handler = api(http.MethodPost, http.StatusOK, p.token)
	case revokePath:
		handler = api(http.MethodPost, http.StatusOK, p.revoke)
	case authorizePath:
		handler = page(p.authorize)
	case callbackPath:
		handler = page(p.callback)
	default:
		return nil
	}
	return http.MaxBytesHandler(handler, maxBodyBytes)
}

// metadata follows RFC 8414.
func (p *Proxy) metadata(*http.Request) (any, *failure) {
	return map[string]any{
		"issuer":                   p.issuer,
		"authorization_endpoint":   p.issuer + authorizePath,
		"token_endpoint":           p.issuer + tokenPath,
		"registration_endpoint":    p.issuer + registerPath,
		"revocation_endpoint":      p.issuer + revokePath,
		"scopes_supported":         slices.Compact([]string{p.Scope(), readScope}),
		"response_types_supported": []string{"code"},
		"response_modes_supported": []string{"query"},
		"grant_types_supported":    grantTypes,

		"code_challenge_methods_supported":               []string{"S256"},
		"token_endpoint_auth_methods_supported":          []string{"none"},
		"revocation_endpoint_auth_methods_supported":     []string{"none"},
		"authorization_response_iss_parameter_supported": true,
	}, nil
}

// checkResources lets a client name this server, or nothing (RFC 8707).
func (p *Proxy) checkResources(resources []string) *failure {
	for _, resource := range resources {
		named := strings.TrimSuffix(strings.TrimRight(resource, "/"), "/mcp")
		if resource != "" && !strings.EqualFold(named, p.issuer) {
			return invalid("invalid_target", "This server issues tokens only for "+p.issuer+"/mcp.")
		}
	}
	return nil
}

// failure is an error of RFC 6749.
type failure struct {
	status      int
	Code        string `json:"error"`
	Description string `json:"error_description"`
}

func invalid(code, description string) *failure {
	return &failure{http.StatusBadRequest, code, description}
}

// api serves an endpoint that programs call. None reads a cookie, so any web
// page may call it.
func api(method string, success int, answer func(*http.Request) (any, *failure)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Cache-Control", "no-store")
		switch r.Method {
		case method:
			if body, failed := answer(r); failed != nil {
				writeJSON(w, failed.status, failed)
			} else {
				writeJSON(w, success, body)
			}
		case http.MethodOptions:
			header.Set("Access-Control-Allow-Methods", method)
			header.Set("Access-Control-Allow-Headers", "Authorization, *")
			w.WriteHeader(http.StatusNoContent)
		default:
			header.Set("Allow", method)
			writeJSON(w, http.StatusMethodNotAllowed, invalid("invalid_request", "Use "+method+"."))
		}
	}
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // Only a client that has left makes it fail.
}

// expiry is a Unix time.
type expiry int64

func expiresIn(lifetime time.Duration) expiry { return expiry(time.Now().Add(lifetime).Unix()) }

func (e expiry) passed() bool { return time.Now().Unix() >= int64(e) }
