package mcphttp

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	writeScope    = "api"
	tokenInfoPath = "/oauth/token/info"
)

// challenged adds the WWW-Authenticate header, from which an OAuth client learns
// where to sign in, to a refusal that is about the token.
func (h *Handler) challenged(refused *refusal, r *http.Request, path string) *refusal {
	if refused.status != http.StatusUnauthorized && refused.bearerError == "" {
		return refused
	}
	own := *refused // Requests that bring one token share its refusal.
	own.challenge = `Bearer realm="gitlab-mcp-server"`
	if own.bearerError != "" {
		own.challenge += fmt.Sprintf(", error=%q", own.bearerError)
	}
	if scope := h.options.OAuthScope; scope != "" {
		metadata := h.origin(r) + metadataPath + h.endpoint(path)
		own.challenge += fmt.Sprintf(", resource_metadata=%q, scope=%q", metadata, scope)
	}
	return &own
}

// tokenAtFault returns the HTTP refusal on which a client gets a better token and
// repeats a failed call, or nil if no other token would help.
func (h *Handler) tokenAtFault(c *client, entry *core.Entry, err error) *refusal {
	switch {
	case core.ErrorCode(err) == core.Unauthenticated && c.rejected.Load():
		return rejectedToken()
	case h.options.OAuthScope == writeScope && entry != nil && entry.Kind != action.Read && c.lacksScope(entry):
		return refusef(http.StatusForbidden, "%s writes, and the token has only the read_api scope, so nothing was "+
			"done. Sign in again with the api scope.", entry.ID).blaming("insufficient_scope")
	}
	return nil
}

// lacksScope also asks the engine, which knows the scopes of access tokens.
func (c *client) lacksScope(entry *core.Entry) bool {
	withheld := c.Session.WithheldSoFar(entry)
	return c.onlyReads || withheld != nil && withheld.Cause == "scope"
}

// tokenInfo is what GitLab tells of an OAuth token. It is empty for any other.
type tokenInfo struct {
	Scope       []string
	Application struct{ UID string }
}

func (t tokenInfo) onlyReads() bool { return len(t.Scope) > 0 && !slices.Contains(t.Scope, writeScope) }

// checkApplication learns the scopes of a token that GitLab takes, and holds it
// to the operator's list. Its results mean what those of checkToken do.
func (h *Handler) checkApplication(ctx context.Context, given credential) (tokenInfo, *refusal, error) {
	switch {
	case h.options.Proxy != nil:
		return tokenInfo{Scope: []string{given.scope}}, nil, nil
	case h.options.OAuthScope == "" || given.instance.HTTPClient == nil:
		return tokenInfo{}, nil, nil
	}
	info, err := readTokenInfo(ctx, given)
	accepted := h.options.OAuthApplications
	switch {
	case len(accepted) == 0:
		return info, nil, nil // GitLab enforces the scopes, whether we know them or not.
	case err != nil:
		return info, nil, err
	case info.Application.UID == "" || !slices.Contains(accepted, info.Application.UID):
		return info, refusef(http.StatusUnauthorized, "This server takes only the tokens of the GitLab applications "+
			"that its operator has named. Sign in through one of them.").blaming("invalid_token"), nil
	}
	return info, nil, nil
}

func readTokenInfo(ctx context.Context, given credential) (info tokenInfo, _ error) {
	address := strings.TrimRight(given.instance.URL, "/") + tokenInfoPath
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return info, err
	}
	request.Header.Set("Authorization", "Bearer "+given.token)
	response, err := given.instance.HTTPClient.Do(request)
	if err != nil {
		return info, err
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	switch status := response.StatusCode; {
	case status == http.StatusBadRequest, status == http.StatusUnauthorized:
		return info, nil
	case status == http.StatusOK && action.JSON(text).Decode(&info) == nil:
		return info, nil
	}
	return info, fmt.Errorf("GET %s was answered with %d and no token", tokenInfoPath, response.StatusCode)
}
