package core

import (
	"cmp"
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/policy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/tier"
)

// Withholding says why a session is not offered an action.
type Withholding struct {
	// Cause is "tier", "scope", "mode" or "namespace". For a fine-grained token
	// it is "not-granted", or ends in "-undeclared" when no such token can run
	// the action. More may be added.
	Cause string `json:"cause"`
	// Message says that the action exists, why it is withheld and what lifts that.
	Message string `json:"message"`
	// Callable is set when the action is only left out of listings, and a call
	// still goes to GitLab.
	Callable bool `json:"-"`
}

func (e *Entry) withholding(cause, reason string) *Withholding {
	return &Withholding{Cause: cause, Message: e.ID + " exists, but " + reason}
}

// Withheld returns nil for an action that the session is offered. It may wait
// for GitLab to tell the tier, or the token's scopes or grant. If ctx ends
// first, it withholds nothing on their account.
func (s *Session) Withheld(ctx context.Context, entry *Entry) *Withholding {
	return s.access.withheld(entry, s.access.asking(ctx))
}

// WithheldSoFar is Withheld by what the session has learned already. It never asks GitLab.
func (s *Session) WithheldSoFar(entry *Entry) *Withholding {
	return s.access.withheld(entry, s.access.soFar())
}

// access knows what one credential may do on its instance. It learns each
// thing from GitLab when that first matters.
type access struct {
	link    *link
	options *Options
	clock   Clock

	licence  learned[tier.Finding]
	plans    learned[tier.Finding]
	token    learned[token]
	metadata learned[action.JSON]
}

// knowledge is where a judgement gets its facts, each only if it needs it.
type knowledge struct {
	tier     func() (found tier.Finding, known bool)
	token    func() token
	metadata func() action.JSON
}

// asking waits for GitLab, for as long as ctx lasts.
func (a *access) asking(ctx context.Context) knowledge {
	return knowledge{
		tier:     func() (tier.Finding, bool) { return a.likelyTier(ctx) },
		token:    func() token { return a.knownToken(ctx) },
		metadata: func() action.JSON { return a.knownMetadata(ctx) },
	}
}

// soFar never asks GitLab.
func (a *access) soFar() knowledge {
	return knowledge{tier: a.tierSoFar, token: a.token.last, metadata: a.metadata.last}
}

// refusal applies Withheld to a call, and learns only what could refuse it.
func (a *access) refusal(ctx context.Context, entry *Entry) error {
	known := a.asking(ctx)
	known.tier = func() (tier.Finding, bool) {
		found := a.certainTier(ctx)
		return found, found.Certain()
	}
	// Only a fine-grained token could bar a read, and then GitLab refuses it too.
	if entry.Kind == action.Read && !a.token.last().fineGrained {
		known.token = a.token.last
	}
	if withheld := a.withheld(entry, known); withheld != nil && !withheld.Callable {
		return &Error{Code: Withheld, Message: withheld.Message}
	}
	return nil
}

// withheld returns the first cause that refuses a call, or else the first that
// only leaves the action out of listings.
func (a *access) withheld(entry *Entry, known knowledge) *Withholding {
	var unlisted *Withholding
	for _, judge := range []func(*Entry, knowledge) *Withholding{a.byTier, a.byReadOnly, a.byToken, a.byRestrictions} {
		withheld := judge(entry, known)
		if withheld != nil && !withheld.Callable {
			return withheld
		}
		unlisted = cmp.Or(unlisted, withheld)
	}
	return unlisted
}

func (a *access) byReadOnly(entry *Entry, _ knowledge) *Withholding {
	if entry.Kind == action.Read || !a.options.ReadOnly {
		return nil
	}
	return entry.withholding("mode",
		"it writes, and the server is read-only. The operator can unset "+a.options.Names.ReadOnly+".")
}

func (a *access) byRestrictions(entry *Entry, _ knowledge) *Withholding {
	const instead = ". Use the action made for the task."
	switch names := &a.options.Names; {
	case entry.Kind == action.Destructive && a.options.NoDestructive:
		return entry.withholding("mode", "it is destructive. The operator can unset "+names.NoDestructive+".")
	case entry.action.Raw && len(a.options.Exclude) > 0:
		return entry.withholding("mode", "it could reach what "+names.Exclude+" excludes"+instead)
	case entry.action.Raw && len(a.options.Include) > 0:
		return entry.withholding("mode", "it could reach what "+names.Include+" leaves out"+instead)
	case a.options.confined():
		if _, confinable := policy.Anchors(entry.spec(), entry.declared().Declared); !confinable {
			return entry.withholding("namespace",
				"it cannot be confined to "+names.AllowedNamespaces+". Use an action that names a project or group.")
		}
	}
	return nil
}
