package mcphttp

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strings"
)

// credential is what a request claims to be.
type credential struct {
	instance *Instance
	// token is GitLab's, also when the request brought it sealed.
	token string
	// scope is known of a sealed token only.
	scope string
	// hash stands for the instance and the token, and is the same on every replica.
	hash string
}

func (h *Handler) credentialOf(header http.Header) (given credential, refused *refusal) {
	if given.token, refused = h.tokenIn(header); refused != nil {
		return given, refused
	}
	if h.options.Proxy != nil {
		grant, ok := h.options.Proxy.Open(given.token)
		if !ok {
			return given, refusef(http.StatusUnauthorized, "The token has expired, or this server did not issue it. "+
				"GitLab's own tokens are not taken here: let the client sign in.").blaming("invalid_token")
		}
		given.token, given.scope = grant.GitLabToken, grant.Scope
	}
	if given.instance, refused = h.instance(header.Get("Gitlab-Url")); refused != nil {
		return given, refused
	}
	sum := sha256.Sum256([]byte(given.instance.URL + "\x00" + given.token))
	given.hash = hex.EncodeToString(sum[:16])
	return given, nil
}

func (h *Handler) tokenIn(header http.Header) (string, *refusal) {
	token, oauth := header.Get("Private-Token"), h.options.OAuthScope != ""
	if token == "" || oauth {
		token = ""
		if scheme, value, _ := strings.Cut(header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
			token = value
		}
	}
	token = strings.Trim(token, pasted)
	switch {
	case token != "" || h.options.Anonymous:
		return token, nil
	case h.options.Proxy != nil:
		return "", refusef(http.StatusUnauthorized,
			"Let the client sign in, for which it needs only this URL. GitLab's own tokens are not taken here.")
	case oauth:
		return "", refusef(http.StatusUnauthorized,
			"Sign in to GitLab, or send a token as Authorization: Bearer. This server does not read PRIVATE-TOKEN.")
	}
	return "", refusef(http.StatusUnauthorized,
		"Send a GitLab access token in the PRIVATE-TOKEN header, or as Authorization: Bearer.")
}

// pasted is what may cling to a value that was copied from a file.
const pasted = " \t\"'\ufeff"

// instance never guesses among several, which would send a token to the wrong one.
func (h *Handler) instance(named string) (*Instance, *refusal) {
	instances := h.options.Instances
	if named == "" {
		if len(instances) == 1 {
			return &instances[0], nil
		}
		return nil, refusef(http.StatusBadRequest,
			"This server reaches several GitLab instances. Name yours in the GITLAB-URL header.")
	}
	named = comparableURL(named)
	for i := range instances {
		if comparableURL(instances[i].URL) == named {
			return &instances[i], nil
		}
	}
	return nil, refusef(http.StatusBadRequest, "The GITLAB-URL header names an instance that this server does not "+
		"reach, so the token was not sent. Its operator lists them in GITLAB_URL.")
}

// comparableURL is the same for each way to write an instance's address.
func comparableURL(text string) string {
	text = strings.ToLower(strings.Trim(text, pasted))
	text = strings.TrimSuffix(strings.TrimRight(text, "/"), "/api/v4") + "/"
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	if strings.HasPrefix(text, "http://") {
		return strings.Replace(text, ":80/", "/", 1)
	}
	return strings.Replace(text, ":443/", "/", 1)
}
