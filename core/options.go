package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/view"
)

// Options is the operator's policy. The zero value allows whatever the token
// does, asks to confirm destructive calls and masks secrets.
type Options struct {
	// Tier pins the licence tier. Nil detects it for each session.
	Tier *action.Tier
	// ReadOnly withholds every write. It wins over SafeMode.
	ReadOnly bool
	// SafeMode answers a write with the request that would have been sent.
	SafeMode bool
	// NoDestructive withholds destructive actions and calls.
	NoDestructive bool
	// SkipConfirmation runs destructive calls without confirmation.
	SkipConfirmation bool
	// IgnoreScopes leaves it to GitLab to refuse what a token's scopes or
	// fine-grained grant forbid.
	IgnoreScopes bool
	// RevealSecrets turns masking off.
	RevealSecrets bool
	// Exclude removes actions by ID, individual tool name or meta-tool name,
	// and with them those that always call one. Blank names are skipped.
	Exclude []string
	// Include, unless it is empty, removes every action that it does not name
	// in the same way. One that stays can still call those that it needs.
	// Exclude wins over it.
	Include []string
	// AllowedNamespaces confines calls to these groups and projects, by full path.
	AllowedNamespaces []string
	// DefaultProject fills in a required project that a call leaves out.
	DefaultProject string
	// MaxResultBytes bounds each form of a result: 40,000 by default, at least 2,000.
	MaxResultBytes int
	// MaxUploadBytes bounds an upload: 2 GiB by default.
	MaxUploadBytes int64
	// Revalidate is how long a token's scopes or grant are trusted: 15 minutes by default.
	Revalidate time.Duration
	// ResourceURI, if set, returns the URI of the resource that holds what a
	// read shows, or "".
	ResourceURI func(actionID string, args action.Args) string
	// Names are what messages call the options.
	Names OptionNames
}

// OptionNames lets a program have messages name its own flags or variables.
// A name that is left empty is that of the Go field, as in "Options.ReadOnly".
type OptionNames struct {
	Tier, ReadOnly, NoDestructive, IgnoreScopes, RevealSecrets string
	Exclude, Include, AllowedNamespaces                        string
	MaxResultBytes, MaxUploadBytes                             string
	// URL is the instance's address, Headers what the REST port adds for a
	// gateway, and Deadline what bounds a call's context.
	URL, Headers, Deadline string
}

func (n OptionNames) withDefaults() OptionNames {
	return OptionNames{
		Tier:              cmp.Or(n.Tier, "Options.Tier"),
		ReadOnly:          cmp.Or(n.ReadOnly, "Options.ReadOnly"),
		NoDestructive:     cmp.Or(n.NoDestructive, "Options.NoDestructive"),
		IgnoreScopes:      cmp.Or(n.IgnoreScopes, "Options.IgnoreScopes"),
		RevealSecrets:     cmp.Or(n.RevealSecrets, "Options.RevealSecrets"),
		Exclude:           cmp.Or(n.Exclude, "Options.Exclude"),
		Include:           cmp.Or(n.Include, "Options.Include"),
		AllowedNamespaces: cmp.Or(n.AllowedNamespaces, "Options.AllowedNamespaces"),
		MaxResultBytes:    cmp.Or(n.MaxResultBytes, "Options.MaxResultBytes"),
		MaxUploadBytes:    cmp.Or(n.MaxUploadBytes, "Options.MaxUploadBytes"),
		URL:               cmp.Or(n.URL, "Connection.URL"),
		Headers:           cmp.Or(n.Headers, "The REST port"),
		Deadline:          cmp.Or(n.Deadline, "the context's deadline"),
	}
}

// checked returns the options with their defaults, sharing nothing with the caller's.
func (o Options) checked() (Options, error) {
	o.Names = o.Names.withDefaults()
	o.MaxResultBytes = cmp.Or(o.MaxResultBytes, 40_000)
	o.MaxUploadBytes = cmp.Or(o.MaxUploadBytes, 2<<30)
	o.Revalidate = cmp.Or(o.Revalidate, 15*time.Minute)
	if o.MaxResultBytes < view.MinimumBudget {
		return o, fmt.Errorf("the result size limit (%s) must be at least %d bytes",
			o.Names.MaxResultBytes, view.MinimumBudget)
	}
	if o.Tier != nil {
		o.Tier = new(*o.Tier)
	}
	o.Exclude, o.Include = withoutBlanks(o.Exclude), withoutBlanks(o.Include)
	var namespaces []string
	for _, given := range o.AllowedNamespaces {
		path := param.FullPath(given)
		if path == "" || strings.ContainsAny(path, ":*") || param.IsNumber(path) {
			return o, fmt.Errorf("the allowed namespace %q (%s) must be a full path, such as acme or acme/shop",
				given, o.Names.AllowedNamespaces)
		}
		namespaces = append(namespaces, path)
	}
	o.AllowedNamespaces = namespaces
	return o, nil
}

func withoutBlanks(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.TrimSpace(name) == "" })
}

// narrowed reports whether the operator has taken any action away by name.
func (o *Options) narrowed() bool { return len(o.Exclude) > 0 || len(o.Include) > 0 }

// confined reports whether the operator allows only some namespaces.
func (o *Options) confined() bool { return len(o.AllowedNamespaces) > 0 }
