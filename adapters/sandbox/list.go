package sandbox

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// query filters and sorts entities of one kind as a list's parameters ask.
func query(nodes []*node, p record) []record {
	if len(nodes) == 0 {
		return []record{}
	}
	k := nodes[0].kind
	roles := map[string]string{
		"created_by_me": "author_id", "assigned_to_me": "assignee_id", "reviews_for_me": "reviewer_id",
	}
	if role, ok := roles[p.text("scope")]; ok {
		p = p.with(record{role: nodes[0].site.user.data["id"]})
	}
	items := keep(each(nodes, (*node).show), func(item record) bool {
		for name := range p {
			if passes, applies := k.filter(item, p, name); applies && !passes {
				return false
			}
		}
		for name := range asRecord(p["not"]) {
			if passes, applies := k.filter(item, asRecord(p["not"]), name); applies && passes {
				return false
			}
		}
		return true
	})
	return sorted(items, k.Order, p)
}

// sorted orders items by order_by and sort, which default to "field direction".
func sorted(items []record, order string, p record) []record {
	field, direction, _ := strings.Cut(order, " ")
	field = cmp.Or(p.text("order_by"), field, "created_at")
	slices.SortStableFunc(items, func(a, b record) int {
		return cmp.Or(cmp.Compare(a.number(field), b.number(field)), cmp.Compare(a.text(field), b.text(field)))
	})
	if cmp.Or(p.text("sort"), direction) == "desc" {
		slices.Reverse(items)
	}
	return items
}

// filter tests an item against one parameter, if that is a filter of the kind.
func (k *kind) filter(item, p record, name string) (passes, applies bool) {
	wanted := p.text(name)
	if wanted == "" || wanted == "all" {
		return false, false
	}
	if name == "search" || name == "query" {
		return mentions(item, wanted), true
	}
	if !k.Filters.has(name) {
		return false, false
	}
	path := cmp.Or(k.Filters.text(name), name)
	have := item.texts(strings.TrimLeft(path, "<>"))
	held := func(value string) bool {
		return slices.ContainsFunc(have, func(h string) bool { return strings.EqualFold(h, value) })
	}
	switch {
	case name == "after": // whole days, and not the one named
		return have[0][:len(time.DateOnly)] > wanted, true
	case path[0] == '>':
		return len(have) > 0 && moment(have[0]) >= moment(wanted), true
	case path[0] == '<':
		return len(have) > 0 && moment(have[0]) <= moment(wanted), true
	case strings.EqualFold(wanted, "none"), strings.EqualFold(wanted, "any"):
		return (len(have) > 0) == strings.EqualFold(wanted, "any"), true
	case name == "wip":
		return item.flag(path) == (wanted == "yes"), true
	case k.name == "events": // "pushed" finds "pushed to", and "note" finds "DiffNote"
		asShown := strings.NewReplacer("_", "", "merged", "accepted", "created", "opened")
		return containsFold(item.text(path), asShown.Replace(wanted)), true
	case name == "labels":
		return len(keep(p.list(name), held)) == len(p.list(name)), true
	}
	return held(wanted) || slices.ContainsFunc(p.list(name), held), true
}

// moment makes a time or a date comparable as text.
func moment(text string) string {
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return stamp(t)
	}
	return text
}

// mentions reports whether an item's text has every word. A name can be
// anchored with ^ and $.
func mentions(item record, words string) bool {
	text := "^" + item.text("name") + "$"
	const searched = "title description path_with_namespace full_path username message body content"
	for field := range strings.FieldsSeq(searched) {
		text += "\n" + item.text(field)
	}
	return !slices.ContainsFunc(strings.Fields(words), func(word string) bool { return !containsFold(text, word) })
}

func paginate(items []record, request *core.Request, p record) *reply {
	size := min(max(cmp.Or(p.number("per_page"), 20), 1), 100)
	page, pages := max(p.number("page"), 1), max((len(items)+size-1)/size, 1)
	header := map[string]string{
		"x-page": strconv.Itoa(page), "x-per-page": strconv.Itoa(size), "x-next-page": "", "x-prev-page": "",
		"x-total": strconv.Itoa(len(items)), "x-total-pages": strconv.Itoa(pages),
	}
	var links []string
	link := func(relation string, to int) string {
		target := url.Values{}
		maps.Copy(target, request.Query)
		target.Set("page", strconv.Itoa(to))
		target.Set("per_page", strconv.Itoa(size))
		links = append(links, fmt.Sprintf("<%s?%s>; rel=%q", URL+apiPrefix+request.Path, target.Encode(), relation))
		return strconv.Itoa(to)
	}
	if page > 1 && page <= pages {
		header["x-prev-page"] = link("prev", page-1)
	}
	if page < pages {
		header["x-next-page"] = link("next", page+1)
	}
	link("first", 1)
	link("last", pages)
	header["link"] = strings.Join(links, ", ")
	start := min(min(page-1, pages)*size, len(items))
	end := min(start+size, len(items))
	return &reply{status: http.StatusOK, header: header, body: append([]record{}, items[start:end]...)}
}
