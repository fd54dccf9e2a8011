package wiring

import (
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/resource"
)

// variableNames has core's messages name the variables behind its options.
var variableNames = core.OptionNames{
	Tier:              "GITLAB_MCP_TIER",
	ReadOnly:          "GITLAB_MCP_READ_ONLY",
	NoDestructive:     "GITLAB_MCP_NO_DESTRUCTIVE",
	IgnoreScopes:      "GITLAB_MCP_IGNORE_SCOPES",
	RevealSecrets:     "GITLAB_MCP_REVEAL_SECRETS",
	Exclude:           "GITLAB_MCP_EXCLUDE_TOOLS",
	Include:           "GITLAB_MCP_INCLUDE_TOOLS",
	AllowedNamespaces: "GITLAB_MCP_ALLOWED_NAMESPACES",
	MaxResultBytes:    "GITLAB_MCP_MAX_RESULT_BYTES",
	MaxUploadBytes:    "GITLAB_MCP_UPLOAD_MAX_FILE_SIZE",
	URL:               "GITLAB_URL",
	Headers:           "GITLAB_MCP_EXTRA_HEADERS",
	Deadline:          "GITLAB_MCP_ACTION_TIMEOUT",
}

// NewEngine builds the engine over the whole catalog, and logs its warnings.
func NewEngine(p *Program) (*core.Engine, error) {
	options := p.Settings.Engine
	options.Names = variableNames
	if p.Settings.CapabilitySurface != "minimal" {
		options.ResourceURI = resource.URI
	}
	engine, err := core.NewEngine(catalog.Actions(), options)
	if err != nil {
		return nil, err
	}
	for _, warning := range engine.Warnings() {
		p.Logger.Warn(warning)
	}
	return engine, nil
}

// Instance prepares the way to the GitLab at url, for any number of credentials.
func (p *Program) Instance(url string) (*rest.Instance, error) {
	options := p.Settings.Network
	options.UserAgent, options.Logger = Name+"/"+p.Build.Version, p.Logger
	if options.SkipTLSVerify {
		p.Logger.Warn("GITLAB_MCP_SKIP_TLS_VERIFY lets anyone on the way read the token. Prefer GITLAB_MCP_CA_FILE.")
	}
	return rest.New(url, options)
}

// Connect joins a credential to an instance, without local files.
func Connect(url string, instance *rest.Instance, credential rest.Credential) core.Connection {
	client := instance.Client(credential)
	return core.Connection{URL: url, REST: client, GraphQL: graphql.New(client), Clock: clock.System{}}
}

// Demo connects to a fresh GitLab in memory, without local files.
func Demo() core.Connection {
	gitlab := sandbox.New(clock.System{})
	return core.Connection{
		URL: sandbox.URL, Demo: true, REST: gitlab, GraphQL: gitlab.GraphQL(), Clock: clock.System{},
	}
}

// ServerOptions are those of the MCP server on any transport.
func (p *Program) ServerOptions() (mcp.Options, error) {
	s := p.Settings
	substitutions, err := mcp.ParseSubstitutions(s.Substitutions)
	if err != nil {
		return mcp.Options{}, fmt.Errorf("GITLAB_MCP_DESCRIPTION_SUBSTITUTIONS: %w", err)
	}
	return mcp.Options{
		Version:           p.Build.Version,
		Surface:           mcp.Surface(s.ToolSurface),
		ResultFormat:      mcp.ResultFormat(s.ResultFormat),
		MetaSchema:        mcp.MetaSchema(s.MetaSchema),
		Minimal:           s.CapabilitySurface == "minimal",
		EmbedResources:    s.EmbedResources,
		ClientCompat:      mcp.ClientCompat(s.ClientCompat),
		Substitutions:     substitutions,
		ActionTimeout:     s.ActionTimeout,
		StateKey:          s.HTTP.StateKey,
		StateKeyFallbacks: s.HTTP.StateKeyFallbacks,
		Logger:            p.Logger,
	}, nil
}

// NewThrottle returns one credential's mcp.Caller.Throttle, or nil for no limit.
func (p *Program) NewThrottle() func() time.Duration {
	if p.Settings.RateLimitRPS == 0 {
		return nil
	}
	limiter := rate.NewLimiter(rate.Limit(p.Settings.RateLimitRPS), p.Settings.RateLimitBurst)
	return func() time.Duration {
		if limiter.Allow() {
			return 0
		}
		seconds := (1 - limiter.Tokens()) / float64(limiter.Limit())
		return max(time.Millisecond, time.Duration(seconds*float64(time.Second)))
	}
}
