// Package complete suggests values for an argument while it is being typed. It
// reads by running actions, so the engine's policy applies.
package complete

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	maxValues     = 10
	maxTypedBytes = 256
)

// Suggestions are the best values for what was typed.
type Suggestions struct {
	// Values has at most 10, those that begin with the typed text first.
	Values []string
	// Total counts all matches. It is 0 when that is not known.
	Total int
	// HasMore reports whether there may be matches beyond Values.
	HasMore bool
}

// Variable is Argument for the variables of resource templates, of which only
// seven have suggestions. The values are not percent-encoded.
func Variable(ctx context.Context, session *core.Session, name, typed string, filled map[string]string) Suggestions {
	if !arguments[name].inTemplates {
		return Suggestions{}
	}
	return Argument(ctx, session, name, typed, filled)
}

// Argument suggests values for a prompt's argument. The arguments that are
// already filled say where to look: in project_id, or else the default project
// or the checkout's. What cannot be read gives no suggestions.
func Argument(ctx context.Context, session *core.Session, name, typed string, filled map[string]string) Suggestions {
	wanted, known := arguments[name]
	q := query{session: session, argument: name, typed: wanted.clean(typed)}
	if !known || len(q.typed) > maxTypedBytes {
		return Suggestions{}
	}
	if !wanted.spansInstance() {
		project := projectOf(ctx, session, filled)
		if project == "" {
			return Suggestions{}
		}
		q.scope = action.Args{"project_id": project}
	}

	var all matches
	for _, from := range wanted.sourcesWithin(session.Setting().AllowedNamespaces) {
		all.add(q.ask(ctx, from))
	}
	values := rank(all.values, q.typed)
	suggestions := Suggestions{Values: values, HasMore: all.unread > 0 || all.uncounted}
	if len(values) > maxValues {
		suggestions.Values, suggestions.HasMore = values[:maxValues], true
	}
	if !all.uncounted {
		suggestions.Total = len(values) + all.unread
	}
	return suggestions
}

func projectOf(ctx context.Context, session *core.Session, filled map[string]string) string {
	if project := cmp.Or(strings.TrimSpace(filled["project_id"]), session.Setting().DefaultProject); project != "" {
		return project
	}
	here, _ := session.Checkout(ctx)
	return here.Project
}

// rank drops repeats, and puts first the value that was typed and then those that begin with it.
func rank(values []string, typed string) []string {
	var exact, beginning, rest []string
	seen := map[string]bool{}
	for _, value := range values {
		switch {
		case seen[value]:
		case value == typed:
			exact = append(exact, value)
		case strings.HasPrefix(strings.ToLower(value), strings.ToLower(typed)):
			beginning = append(beginning, value)
		default:
			rest = append(rest, value)
		}
		seen[value] = true
	}
	return slices.Concat(exact, beginning, rest)
}
