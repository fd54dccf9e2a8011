package core

import (
	"cmp"
	"context"
	"fmt"
	"net/url"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/tier"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/version"
)

const metadataPath = "/metadata"

// byTier refuses an action only under a tier that is certain.
func (a *access) byTier(entry *Entry, known knowledge) *Withholding {
	if entry.DotCom && !a.link.isDotCom() {
		return entry.withholding("tier", "only on GitLab.com.")
	}
	if entry.Tier == action.Free {
		return nil
	}
	found, ok := known.tier()
	if !ok || found.Tier >= entry.Tier {
		return nil
	}
	withheld := entry.withholding("tier", fmt.Sprintf("needs the %s tier, and %s", entry.Tier, a.explainTier(found)))
	withheld.Callable = !found.Certain()
	return withheld
}

func (a *access) explainTier(found tier.Finding) string {
	setting := a.options.Names.Tier
	switch found.Source {
	case tier.Pinned:
		return fmt.Sprintf("%s is set to %s.", setting, found.Tier)
	case tier.License:
		return fmt.Sprintf("the tier here is %s (from the license). %s overrides that.", found.Tier, setting)
	case tier.Community:
		return "this instance is the Community Edition."
	}
	return fmt.Sprintf("%s is only a guess, as GitLab shows a plan to its owners alone. "+
		"A call still goes to GitLab. To list such actions, set %s.", found.Tier, setting)
}

// certainTier returns the pinned tier, the licence's or the Community
// Edition's, and otherwise no finding.
func (a *access) certainTier(ctx context.Context) tier.Finding {
	if pinned := a.options.Tier; pinned != nil {
		return tier.Finding{Tier: *pinned, Source: tier.Pinned}
	}
	found, _ := a.licence.get(ctx, a.clock, 0, func(ctx context.Context) (tier.Finding, error) {
		metadata := make(chan action.JSON, 1)
		go func() { metadata <- a.knownMetadata(ctx) }()
		licence, err := a.probe(ctx, "/license", nil)
		return tier.OfInstance(licence.Value, <-metadata), err
	})
	return found
}

// likelyTier falls back on a guess, which decides what is listed.
func (a *access) likelyTier(ctx context.Context) (tier.Finding, bool) {
	if found := a.certainTier(ctx); found.Certain() {
		return found, true
	}
	return a.plans.get(ctx, a.clock, 0, func(ctx context.Context) (tier.Finding, error) {
		return tier.Guess(func(path string, query url.Values) (action.Output, error) {
			return a.probe(ctx, path, query)
		})
	})
}

func (a *access) tierSoFar() (tier.Finding, bool) {
	if pinned := a.options.Tier; pinned != nil {
		return tier.Finding{Tier: *pinned, Source: tier.Pinned}, true
	}
	if found := a.licence.last(); found.Certain() {
		return found, true
	}
	return a.plans.peek()
}

// hasPaidSchema reports whether GraphQL has the Enterprise Edition's fields,
// which are null without a licence.
func (a *access) hasPaidSchema(ctx context.Context) bool {
	if a.link.isDotCom() || a.knownMetadata(ctx).Bool("enterprise") {
		return true
	}
	found, _ := a.likelyTier(ctx)
	return found.Tier > action.Free
}

// knownMetadata returns the instance's version and edition, if they may be read.
func (a *access) knownMetadata(ctx context.Context) action.JSON {
	metadata, _ := a.metadata.get(ctx, a.clock, a.options.Revalidate, func(ctx context.Context) (action.JSON, error) {
		out, err := a.probe(ctx, metadataPath, nil)
		return cmp.Or(out.Value, a.metadata.last()), err
	})
	return metadata
}

func (a *access) version(ctx context.Context) version.Version {
	return version.Parse(a.knownMetadata(ctx).Str("version"))
}
