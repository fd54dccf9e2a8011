package oauthproxy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"
)

// usualLifetime is that of a token whose lifetime GitLab does not tell.
const usualLifetime = 2 * time.Hour

// code is what the client redeems.
type code struct {
	Client, Redirect, Challenge, Scope string
	GitLabCode, GitLabVerifier         string
	Expires                            expiry
}

type accessToken struct {
	Grant
	Expires expiry
}

// refreshToken lasts until GitLab's own is used or revoked.
type refreshToken struct{ Client, Scope, GitLabToken string }

// Grant is what an access token stands for.
type Grant struct {
	// GitLabToken must never reach the client.
	GitLabToken string
	// Scope is "api" or "read_api".
	Scope string
}

// Open reports false for a token that has expired, or that this Proxy and its
// replicas did not issue.
func (p *Proxy) Open(token string) (Grant, bool) {
	opened, ok := p.accessTokens.Open(token, p.audience)
	if !ok || opened.Expires.passed() {
		return Grant{}, false
	}
	return opened.Grant, true
}

func (p *Proxy) token(r *http.Request) (any, *failure) {
	if r.ParseForm() != nil {
		return nil, invalid("invalid_request", "Send a form of up to 32 KiB.")
	}
	form := r.PostForm
	if failed := p.checkResources(form["resource"]); failed != nil {
		return nil, failed
	}
	inHeader, _, _ := r.BasicAuth()
	client := fingerprint(cmp.Or(form.Get("client_id"), inHeader))
	ctx := context.WithValue(r.Context(), oauth2.HTTPClient, p.options.HTTPClient)
	switch form.Get("grant_type") {
	case "authorization_code":
		return p.redeem(ctx, client, form)
	case "refresh_token":
		return p.refresh(ctx, client, form)
	}
	return nil, invalid("unsupported_grant_type", "Send a form with grant_type authorization_code or refresh_token.")
}

// redeem checks everything before it asks GitLab, so that someone who only saw
// the code cannot spend it.
func (p *Proxy) redeem(ctx context.Context, client string, form url.Values) (any, *failure) {
	given, ok := p.codes.Open(form.Get("code"), p.audience)
	switch {
	case !ok || given.Expires.passed() || given.Client != client:
		return nil, invalid("invalid_grant", "The code has expired, or was not issued to this client by this server.")
	case form.Get("redirect_uri") != "" && form.Get("redirect_uri") != given.Redirect:
		return nil, invalid("invalid_grant", "redirect_uri is not the one that the code was sent to.")
	case !same(oauth2.S256ChallengeFromVerifier(form.Get("code_verifier")), given.Challenge):
		return nil, invalid("invalid_grant", "code_verifier does not match the challenge.")
	}
	defer p.redeeming.enter(ctx)()
	tokens, err := p.gitlab.Exchange(ctx, given.GitLabCode, oauth2.VerifierOption(given.GitLabVerifier))
	if err != nil {
		return nil, p.explain(err)
	}
	return p.issue(client, given.Scope, tokens), nil
}

func (p *Proxy) refresh(ctx context.Context, client string, form url.Values) (any, *failure) {
	given, ok := p.refreshTokens.Open(form.Get("refresh_token"), p.audience)
	if !ok || given.Client != client {
		return nil, invalid("invalid_grant", "The refresh token was not issued to this client by this server.")
	}
	defer p.refreshing.enter(ctx)()
	tokens, err := p.gitlab.TokenSource(ctx, &oauth2.Token{RefreshToken: given.GitLabToken}).Token()
	if err != nil {
		return nil, p.explain(err)
	}
	return p.issue(client, given.Scope, tokens), nil
}

func (p *Proxy) issue(client, scope string, tokens *oauth2.Token) any {
	lifetime := cmp.Or(time.Duration(tokens.ExpiresIn)*time.Second, usualLifetime)
	access := accessToken{Grant{tokens.AccessToken, scope}, expiresIn(lifetime)}
	return map[string]any{
		"token_type":    "Bearer",
		"access_token":  p.accessTokens.Seal(access, p.audience),
		"refresh_token": p.refreshTokens.Seal(refreshToken{client, scope, tokens.RefreshToken}, p.audience),
		"expires_in":    int(lifetime.Seconds()),
		"scope":         scope,
	}
}

// revoke follows RFC 7009, by which an unknown token is no error.
func (p *Proxy) revoke(r *http.Request) (any, *failure) {
	access, _ := p.accessTokens.Open(r.PostFormValue("token"), p.audience)
	refresh, _ := p.refreshTokens.Open(r.PostFormValue("token"), p.audience)
	if token := cmp.Or(access.GitLabToken, refresh.GitLabToken); token != "" {
		defer p.redeeming.enter(r.Context())()
		if err := p.revokeAtGitLab(r.Context(), token); err != nil {
			return nil, p.explain(err)
		}
	}
	return struct{}{}, nil
}

func (p *Proxy) revokeAtGitLab(ctx context.Context, token string) error {
	form := url.Values{"token": {token}, "client_id": {p.gitlab.ClientID}, "client_secret": {p.gitlab.ClientSecret}}
	address := p.options.GitLabURL + "/oauth/revoke"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := p.options.HTTPClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return &oauth2.RetrieveError{Response: response}
	}
	return nil
}

// explain answers invalid_grant only when GitLab did, because a client then
// throws its tokens away. An outage or a wrong secret signs nobody out.
func (p *Proxy) explain(err error) *failure {
	cause := err.Error()
	if answer, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		if answer.ErrorCode == "invalid_grant" {
			return invalid("invalid_grant", "GitLab says that it was used already, has expired or was revoked.")
		}
		// The body is left out, as a gateway's page may repeat the request.
		cause = fmt.Sprintf("GitLab answered %d %.50s", answer.Response.StatusCode, answer.ErrorCode)
		if answer.ErrorCode == "invalid_client" {
			cause += ": check GITLAB_MCP_OAUTH_CLIENT_ID and GITLAB_MCP_OAUTH_CLIENT_SECRET"
		}
	}
	p.options.Logger.Warn("A request to GitLab's OAuth failed.", "error", cause)
	return &failure{http.StatusServiceUnavailable, "temporarily_unavailable",
		"GitLab did not answer as it should. Try again shortly. The cause is in the server's log."}
}

// lane bounds the requests that are at GitLab together.
type lane chan struct{}

func newLane() lane { return make(lane, 16) }

// enter also returns when ctx ends, after which no request can be made with it.
func (l lane) enter(ctx context.Context) (leave func()) {
	select {
	case l <- struct{}{}:
		return func() { <-l }
	case <-ctx.Done():
		return func() {}
	}
}
