// Package settings reads the program's flags, variables and env files. One
// table drives the parsing, --help and the reference page.
package settings

import (
	"errors"
	"log/slog"
	"net/netip"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Settings are the checked values. The table explains each.
type Settings struct {
	// URLs are normalised, and empty when none is set.
	URLs []string
	// At most one of these three is set.
	Token, TokenCommand, JobToken string
	Demo                          bool
	Network                       rest.Options
	Engine                        core.Options
	// LoginDir is "" without a home folder.
	LoginDir string
	Checkout bool

	// Transport is "stdio" or "http", and one that this binary has.
	Transport                                  string
	ToolSurface, CapabilitySurface, MetaSchema string
	ResultFormat                               string
	ClientCompat, Substitutions                string
	EmbedResources                             bool
	UploadDirs, DownloadDirs                   []string
	ActionTimeout                              time.Duration
	MaxLineBytes                               int
	RateLimitRPS                               float64
	RateLimitBurst                             int
	LogLevel                                   slog.Level
	Telemetry                                  bool
	MetricsAddr                                string
	OAuthClientID                              string
	HTTP                                       HTTP

	// Words are the arguments that are not flags: a command and its operands.
	Words         []string
	JSON, Confirm bool
	Limit         int
	Login         Login
	// Write and ServerURL are for the config command.
	Write     bool
	ServerURL string
	// Flags are those given that a client should pass to get the same server.
	Flags []string

	Home string
	// TokenOrigin names the setting that gave the credential, and where it was found.
	TokenOrigin string
	// TokenTravels is set when a server that is started with Flags, in another
	// environment, finds the same credential.
	TokenTravels bool
	// Exports are the env files' variables that libraries read from the environment.
	Exports  map[string]string
	Warnings []string

	envFile   string
	forceHTTP bool
}

// HTTP holds what only the HTTP transport uses.
type HTTP struct {
	Addr, TLSCert, TLSKey                       string
	Stateless, JSONResponse                     bool
	MaxBodyBytes                                int64
	TrustedProxies                              []netip.Prefix
	TrustedProxyHeader                          string
	AuthMode, PublicURL                         string
	TrustedOrigins                              []string
	MaxClients                                  int
	PoolIdleTimeout, SessionTimeout, DrainDelay time.Duration
	AuthFailureLimit                            int
	AuthFailureWindow                           time.Duration
	StateKey                                    string
	StateKeyFallbacks                           []string
	OAuthClientSecret                           string
	OAuthApplications                           []string
}

// URL returns the one instance that the settings name, or DefaultURL.
func (s *Settings) URL() (string, error) {
	switch len(s.URLs) {
	case 0:
		return DefaultURL, nil
	case 1:
		return s.URLs[0], nil
	}
	return "", errors.New("GITLAB_URL names several instances, which only the HTTP transport serves")
}

// UsageError is a command line that cannot be read, as opposed to a bad value.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// defaultAddr keeps the demo, which asks for no token, off the network.
func (s *Settings) defaultAddr() string {
	if s.Demo {
		return "127.0.0.1:8080"
	}
	return ":8080"
}

// checkAuthMode refuses settings that the mode would ignore or cannot do without.
func (s *Settings) checkAuthMode() error {
	http := s.HTTP
	switch {
	case len(http.OAuthApplications) > 0 && http.AuthMode != "oauth":
		return errors.New(prefix + "OAUTH_APPLICATIONS needs --auth-mode oauth, and would restrict nothing here")
	case http.AuthMode != "proxy":
		return nil
	case s.Demo || len(s.URLs) > 1:
		return errors.New("--auth-mode proxy signs in to one real GitLab: name it alone in GITLAB_URL, without --demo")
	}
	var missing []string
	for _, needed := range [][2]string{
		{"PUBLIC_URL", http.PublicURL},
		{"OAUTH_CLIENT_ID", s.OAuthClientID},
		{"OAUTH_CLIENT_SECRET", http.OAuthClientSecret},
		{"STATE_KEY", http.StateKey},
	} {
		if needed[1] == "" {
			missing = append(missing, prefix+needed[0])
		}
	}
	if len(missing) > 0 {
		return errors.New("--auth-mode proxy needs " + strings.Join(missing, " and "))
	}
	return nil
}
