// Package tier learns an instance's licence tier.
package tier

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Source is how a tier was learned.
type Source string

// The sources, from most to least certain.
const (
	Pinned     Source = "pinned"
	License    Source = "license"
	Community  Source = "community_edition"
	Namespaces Source = "namespaces"
	Fallback   Source = "fallback"
)

// Finding is a tier and how it was learned. The zero value is no finding.
type Finding struct {
	Tier   action.Tier
	Source Source
}

// Certain reports whether the instance cannot have more. The plans of
// namespaces are only a guess, since GitLab shows a plan to its owners alone.
func (f Finding) Certain() bool {
	return f.Source == Pinned || f.Source == License || f.Source == Community
}

// OfInstance reads the answers to /license and /metadata, of which either may be absent.
func OfInstance(license, metadata action.JSON) Finding {
	if tier, known := ofPlan(license.Str("plan")); known {
		return Finding{tier, License}
	}
	if metadata.Get("enterprise") == "false" {
		return Finding{action.Free, Community}
	}
	return Finding{}
}

// Get reads one route. A refusal is an empty Output, and only a failure that
// may pass is an error.
type Get func(path string, query url.Values) (action.Output, error)

const maxNamespacePages = 10

// Guess returns the highest plan among the user's namespaces. With an error,
// the Finding is the best so far and the guess is worth repeating.
func Guess(get Get) (Finding, error) {
	best := Finding{action.Free, Fallback}
	for page := 1; page <= maxNamespacePages; page++ {
		namespaces, err := get("/namespaces", url.Values{"per_page": {"100"}, "page": {strconv.Itoa(page)}})
		if err != nil {
			return best, err
		}
		for _, namespace := range namespaces.Value.Items("") {
			if tier, known := ofPlan(namespace.Str("plan")); known && tier >= best.Tier {
				best = Finding{tier, Namespaces}
			}
		}
		if best.Tier == action.Ultimate || namespaces.Page.Next() == nil {
			break
		}
	}
	return best, nil
}

func ofPlan(plan string) (tier action.Tier, known bool) {
	switch strings.ToLower(plan) {
	case "", "default":
		return action.Free, false
	case "premium", "starter", "bronze", "silver", "premium_trial":
		return action.Premium, true
	case "ultimate", "gold", "ultimate_trial", "ultimate_trial_paid_customer", "opensource":
		return action.Ultimate, true
	default:
		return action.Free, true
	}
}
