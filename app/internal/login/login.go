// Package login signs in to GitLab and keeps the result between runs: one
// login for each instance, in a folder that any number of processes share.
// docs/login.md describes the stored format.
package login

import (
	"errors"
	"time"
)

// Kind is the way in which a login gets its token.
type Kind string

// The kinds.
const (
	AccessToken Kind = "token" // it keeps an access token
	OAuth       Kind = "oauth" // it keeps an OAuth token, and refreshes it
	Glab        Kind = "glab"  // it keeps no secret, and asks glab
)

// Login says how to act as a user on one instance. It holds no secret.
type Login struct {
	// ID is new for every sign-in, and stays through a refresh. Store.Save sets it.
	ID string `json:"id"`
	// Instance is the web address, without a final slash. It is compared exactly.
	Instance string `json:"instance"`
	Kind     Kind   `json:"kind"`
	// User is the username at sign-in, if the token could read it.
	User string `json:"user,omitempty"`
	// ClientID is the application of an OAuth login.
	ClientID string `json:"client_id,omitempty"`
	// Program is the path of glab, which a desktop client's PATH may lack.
	Program string `json:"program,omitempty"`
	// InKeyring tells where the secret is. Store.Save sets it.
	InKeyring bool `json:"in_keyring,omitempty"`
}

// Secret is what GitLab issued.
type Secret struct {
	Token        string `json:"token"`
	RefreshToken string `json:"refresh_token,omitempty"`
	// Expiry is zero when it is not known.
	Expiry time.Time `json:"expiry,omitzero"`
}

// expiryMargin lets a request arrive before its token ends.
const expiryMargin = time.Minute

// usable reports whether the token can be sent as it is.
func (s Secret) usable(rejected string) bool {
	return s.Token != "" && s.Token != rejected && (s.Expiry.IsZero() || time.Until(s.Expiry) > expiryMargin)
}

// The reasons for which a login cannot be read. Errors wrap them.
var (
	ErrNone    = errors.New("no login is stored")
	ErrDamaged = errors.New("the login is damaged")
	ErrNewer   = errors.New("the login was stored by a newer version of gitlab-mcp-server")
)

// signInAgain ends the message of a failure that a new login mends.
func signInAgain(instance string) string {
	return "Run `gitlab-mcp-server login --gitlab-url " + instance + "` in a terminal"
}
