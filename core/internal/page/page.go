// Package page reads where a list stands from GitLab's three styles of paging.
package page

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// keysetKeys are all that a cursor may set in a query. A cursor comes back
// from the caller, so it must not be a way to pass other parameters.
var keysetKeys = []string{"pagination", "order_by", "sort", "cursor", "page_token", "id_after", "id_before", "last"}

// FromHeaders returns the position of a REST list, or nil if it is not paged.
// Of the Link header only the query is used, because GitLab builds its origin
// from a setting that is often wrong.
func FromHeaders(header map[string]string) *action.Page {
	number := func(text string) int {
		n, _ := strconv.Atoi(strings.TrimSpace(text))
		return n
	}
	p := action.Page{
		Page: number(header["x-page"]), PerPage: number(header["x-per-page"]),
		TotalPages: number(header["x-total-pages"]), NextPage: number(header["x-next-page"]),
	}
	if total, err := strconv.Atoi(header["x-total"]); err == nil {
		p.TotalItems = &total
	}
	if next := nextLink(header["link"]); p.NextPage == 0 && next != nil {
		if slices.ContainsFunc(keysetKeys[3:], next.Has) {
			maps.DeleteFunc(next, func(key string, _ []string) bool { return !slices.Contains(keysetKeys, key) })
			p.NextCursor = next.Encode()
		} else {
			p.NextPage = number(next.Get("page"))
		}
	}
	p.HasMore = p.NextPage > 0 || p.NextCursor != ""
	if p == (action.Page{}) {
		return nil
	}
	return &p
}

func nextLink(header string) url.Values {
	for link := range strings.SplitSeq(header, "<") {
		address, relation, _ := strings.Cut(link, ">")
		if _, query, ok := strings.Cut(address, "?"); ok && strings.Contains(relation, `rel="next"`) {
			values, _ := url.ParseQuery(query)
			return values
		}
	}
	return nil
}

// ApplyCursor sets the query of the page that a REST cursor, or a page_token in it, names.
func ApplyCursor(query url.Values, cursor string) error {
	values, err := url.ParseQuery(cursor)
	for key := range values {
		if err != nil || !slices.Contains(keysetKeys, key) {
			return errors.New("cursor must be the next_cursor of the previous page, unchanged")
		}
		query[key] = values[key]
	}
	// Otherwise GitLab ignores a token, or follows its page with the second of the whole list.
	// A search is paged only by number.
	if query.Has("page_token") && !slices.ContainsFunc([]string{"pagination", "search", "regex"}, query.Has) {
		query.Set("pagination", "keyset")
	}
	return err
}

// FromConnection returns the items and position of a GraphQL connection. The
// position is nil for any other value, which comes back as it is.
func FromConnection(value action.JSON) (action.JSON, *action.Page) {
	if value.Get("nodes") == "" {
		return value, nil
	}
	p := &action.Page{HasMore: value.Bool("pageInfo.hasNextPage")}
	if p.HasMore {
		p.NextCursor = value.Str("pageInfo.endCursor")
	}
	if value.Has("count") {
		p.TotalItems = new(value.Int("count"))
	}
	// GitLab leaves null in place of a node that the user may not see.
	nodes := slices.DeleteFunc(value.Items("nodes"), func(node action.JSON) bool { return node == "null" })
	return action.Marshal(append([]action.JSON{}, nodes...)), p
}

// FromAnswer is FromHeaders, corrected by the items that came. Some routes send
// the whole list whatever their headers say, and some count another list.
func FromAnswer(header map[string]string, answer action.JSON) *action.Page {
	p := FromHeaders(header)
	if p == nil || p.TotalItems == nil || !answer.IsArray() {
		return p
	}
	came, total := len(answer.Items("")), *p.TotalItems
	switch {
	case came > total:
		p.TotalItems, p.TotalPages = nil, 0
	case came == total && p.HasMore:
		p.HasMore, p.NextPage, p.NextCursor, p.TotalPages = false, 0, "", 0
	case !p.HasMore && p.Page > 0 && came == p.PerPage && p.Page*p.PerPage < total:
		p.HasMore, p.NextPage = true, p.Page+1
	}
	return p
}
