package complete

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const pageSize = 100

// query is one request for suggestions.
type query struct {
	session         *core.Session
	argument, typed string
	// scope names the project, unless the sources span the instance.
	scope action.Args
}

// matches are the values that fit the typed text.
type matches struct {
	values []string
	// unread counts the matches past the page that was read, and uncounted says
	// that there may be some of which the number is unknown.
	unread    int
	uncounted bool
}

func (m *matches) add(more matches) {
	m.values = append(m.values, more.values...)
	m.unread += more.unread
	m.uncounted = m.uncounted || more.uncounted
}

// ask reads the first page of a source. An identifier is matched by its
// beginning. Other text is searched for, and finds a numbered item by its title.
func (q query) ask(ctx context.Context, from source) matches {
	if from.idDigits == hexadecimal {
		q.typed = strings.ToLower(q.typed)
	}
	isID := q.typed != "" && strings.Trim(q.typed, from.idDigits) == ""
	gitLabSearches := !isID && from.searchFrom > 0 && utf8.RuneCountInString(q.typed) >= from.searchFrom

	args := q.scope.With(from.args)
	if !from.single {
		args["per_page"] = pageSize
	}
	if gitLabSearches {
		args["search"] = q.typed
	}
	out, err := q.session.Read(ctx, from.action, args)
	if err != nil {
		return matches{}
	}
	items := out.Value.Items("")
	if from.single {
		items = []action.JSON{out.Value}
	}

	var found matches
	for _, item := range items {
		if value := item.Str(from.field); value != "" && (gitLabSearches || q.fits(value, isID)) {
			found.values = append(found.values, value)
		}
	}
	if isID && from.getAction != "" && !slices.Contains(found.values, q.typed) {
		one, _ := q.session.Read(ctx, from.getAction, q.scope.With(action.Args{q.argument: q.typed}))
		if value := one.Value.Str(from.field); q.fits(value, isID) {
			found.values = append(found.values, value)
		}
	}
	if page := out.Page; page != nil && page.HasMore {
		everyItemMatches := gitLabSearches || q.typed == ""
		if everyItemMatches && page.TotalItems != nil {
			found.unread = max(*page.TotalItems-len(items), 1)
		} else {
			found.uncounted = true
		}
	}
	return found
}

func (q query) fits(value string, isID bool) bool {
	if isID {
		return strings.HasPrefix(value, q.typed)
	}
	return strings.Contains(strings.ToLower(value), strings.ToLower(q.typed))
}
