package rest

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"sync"
	"sync/atomic"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Credential is who a Client acts as. With the zero value every request fails
// with a message that says how to set a token.
type Credential struct {
	// Token is an access token or an OAuth token, of any shape. A placeholder
	// such as ${MY_PAT} or YOUR_GITLAB_TOKEN fails every request unsent.
	Token string
	// Job marks the token as a CI job's.
	Job bool
	// Fetch supplies the token on first use, and again when GitLab has rejected
	// it. One runs at a time. Its error is shown to the caller.
	Fetch func(context.Context) (string, error)
	// Current is for a token that others may replace at any time, and wins over
	// Token and Fetch. It is asked before every request with an empty rejected,
	// and again with the token that GitLab has rejected. One runs at a time. Its
	// error is shown to the caller.
	Current func(ctx context.Context, rejected string) (string, error)
}

// tokens holds a credential's current token.
type tokens struct {
	Credential
	// turn is a lock on Fetch and Current that a cancelled caller can stop waiting for.
	turn chan struct{}
	// supplied is the latest token from Fetch or Current.
	supplied atomic.Value
}

func newTokens(credential Credential) *tokens {
	t := &tokens{Credential: credential}
	t.supplied.Store(credential.Token)
	if t.renewable() {
		t.turn = make(chan struct{}, 1)
	}
	return t
}

// renewable reports whether a rejected token can be replaced.
func (t *tokens) renewable() bool { return t.Fetch != nil || t.Current != nil }

// current returns the latest token without waiting, or "" before the first.
func (t *tokens) current() string { return t.supplied.Load().(string) }

// get returns the token, and tries for another if that is the rejected one.
func (t *tokens) get(ctx context.Context, rejected string) (string, error) {
	if !t.renewable() {
		return t.Token, checkToken(t.Token)
	}
	select {
	case t.turn <- struct{}{}:
		defer func() { <-t.turn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	token, err := t.supply(ctx, rejected)
	if err == nil && token == "" {
		err = errors.New("the fetched one is empty")
	}
	if err != nil {
		return "", core.Errorf(core.Unauthenticated, "No GitLab token could be had: %v", err)
	}
	t.supplied.Store(token)
	return token, nil
}

func (t *tokens) supply(ctx context.Context, rejected string) (string, error) {
	if t.Current != nil {
		return t.Current(ctx, rejected)
	}
	if token := t.current(); token != "" && token != rejected {
		return token, nil
	}
	return t.Fetch(ctx)
}

// placeholder matches a variable that nothing has expanded, and what manuals
// write where a token goes.
var placeholder = sync.OnceValue(func() *regexp.Regexp {
	const (
		variable = `\$[{(].*[})]|\$(env:)?[a-z_]\w*|%\w+%|\{.*\}`
		sample   = `<.*>|(glpat-)?(your[-_ ][a-z_ -]*|x{4,}|\.\.\.)`
	)
	return regexp.MustCompile(`(?i)^(` + variable + `|` + sample + `)$`)
})

func checkToken(token string) error {
	switch {
	case token == "":
		return core.Errorf(core.Unauthenticated, "No GitLab token is set. Run `gitlab-mcp-server login` in a "+
			"terminal, with --gitlab-url URL for an instance other than gitlab.com. Or set GITLAB_TOKEN to an "+
			"access token with the api scope (read_api to only read). To try the server without GitLab, start it "+
			"with --demo.")
	case placeholder().MatchString(token):
		return core.Errorf(core.Unauthenticated, "The GitLab token is a placeholder, so nothing was sent: a sample "+
			"text, or a variable that the MCP client did not expand. Put the token itself in GITLAB_TOKEN, or "+
			"remove that setting and run `gitlab-mcp-server login`.")
	}
	return nil
}

// authorize prefers Bearer, which GitLab takes for both access and OAuth tokens.
func authorize(header http.Header, token string, job bool) {
	switch {
	case job:
		header.Set("Job-Token", token)
	case header.Get("Authorization") != "": // A gateway's, from Options.Header.
		header.Set("Private-Token", token)
	default:
		header.Set("Authorization", "Bearer "+token)
	}
}
