package core

import (
	"context"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/grant"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/tier"
)

// about is the part of server.status that only the session knows.
type about struct {
	Instance   string      `json:"instance"`
	Tier       string      `json:"tier"`
	TierSource tier.Source `json:"tier_source"`
	Credential credential  `json:"credential"`
	Modes      []string    `json:"modes,omitempty"`
	Allowed    []string    `json:"allowed_namespaces,omitempty"`
	Available  int         `json:"actions_available"`
	// Withheld counts actions by cause.
	Withheld map[string]int `json:"withheld,omitempty"`
}

func (a *access) about(ctx context.Context, entries []*Entry) action.JSON {
	a.learnToken(ctx)
	found, _ := a.likelyTier(ctx)
	status := about{
		Instance: a.link.url, Tier: found.Tier.String(), TierSource: found.Source, Credential: a.credential(ctx),
		Modes: modes(a.options), Allowed: a.options.AllowedNamespaces, Withheld: map[string]int{},
	}
	known := a.asking(ctx)
	for _, entry := range entries {
		if withheld := a.withheld(entry, known); withheld != nil {
			status.Withheld[withheld.Cause]++
		} else {
			status.Available++
		}
	}
	return action.Marshal(status)
}

func modes(options *Options) []string {
	var modes []string
	for mode, on := range map[string]bool{
		"read_only":       options.ReadOnly,
		"safe":            options.SafeMode,
		"no_destructive":  options.NoDestructive,
		"no_confirmation": options.SkipConfirmation,
		"reveal_secrets":  options.RevealSecrets,
		"exclusions":      len(options.Exclude) > 0,
		"inclusions":      len(options.Include) > 0,
	} {
		if on {
			modes = append(modes, mode)
		}
	}
	slices.Sort(modes)
	return modes
}

// credential is the token as server.status shows it.
type credential struct {
	Kind      string      `json:"kind"`
	Name      string      `json:"name,omitempty"`
	Scopes    action.JSON `json:"scopes,omitempty"`
	ExpiresAt string      `json:"expires_at,omitempty"`
	// Decides and Explanation are about a fine-grained token's grant.
	Decides     grant.Decides `json:"grant_decides,omitempty"`
	Explanation string        `json:"grant_explanation,omitempty"`
}

func (a *access) credential(ctx context.Context) credential {
	t := a.knownToken(ctx)
	c := credential{Kind: "access token", Name: t.name, Scopes: t.scopes, ExpiresAt: t.expiresAt}
	switch {
	case t.fineGrained:
		decides, why := a.grantDecides(t, a.asking(ctx))
		c.Kind, c.Decides, c.Explanation = "fine-grained token", decides, map[grant.Decides]string{
			grant.Nothing:         "The grant narrows nothing and GitLab judges each call",
			grant.Listing:         "The grant narrows what is listed and GitLab judges each call",
			grant.ListingAndCalls: "The grant decides what is listed and what is sent",
		}[decides]+", because "+why+"."
	case !t.scopes.IsArray():
		c.Kind = "unreadable (an OAuth or job token, or GitLab did not answer)"
	}
	return c
}
