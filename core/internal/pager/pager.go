// Package pager reads every item of a list once, several pages at a time, while
// others add and remove items.
//
// Numbered pages shift when that happens, and an item can slip between two of
// them. So pages are read in sizes that make each overlap the one before: if it
// does not start with a known item, the reader steps back.
package pager

import (
	"hash/maphash"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/parallel"
)

const (
	// pageSize is the most that GitLab gives.
	pageSize = 100
	// maxStepsBack and maxIdlePages end the reading of a list that will not hold still, or end.
	maxStepsBack = 50
	maxIdlePages = 10
)

// Reader reads one list.
type Reader struct {
	// Fetch reads the page that the arguments choose. It is called concurrently.
	Fetch func(paging action.Args) (action.Output, error)
	// Visit takes the new items of each page, in order, and returns false to stop.
	Visit func(items []action.JSON) bool
	// AtOnce bounds the pages in flight, and Most the items that are worth asking for.
	AtOnce, Most int
	// FixedSize is set for a list that takes no per_page.
	FixedSize bool

	seen    map[uint64]bool
	total   *int
	idle    int
	stopped bool
	// unsteady is set when items may have been missed.
	unsteady bool
}

// Read visits the list, whose first page the caller has read with First. Unless
// it fails, steady reports that no item which stayed in the list was passed over.
func (r *Reader) Read(first action.Output) (steady bool, err error) {
	r.seen = map[uint64]bool{}
	items := first.Value.Items("")
	if first.Page != nil {
		r.total = first.Page.TotalItems
	}
	r.take(items)
	switch {
	case r.stopped || first.Page == nil || !first.Page.HasMore:
	case first.Page.NextPage == 2 && !r.FixedSize:
		// Only full pages of items with IDs can be checked against each other.
		err = r.readNumbered(len(items) == pageSize && len(r.seen) == pageSize)
	default:
		err = r.follow(first.Page)
	}
	return !r.unsteady, err
}

// First returns the arguments of the first page.
func First() action.Args { return action.Args{"per_page": pageSize, "page": nil, "cursor": nil} }

var seed = maphash.MakeSeed()

// identity tells an item from the others of its list. Entries of a tree share
// an ID when they have the same content.
func identity(item action.JSON) (key uint64, ok bool) {
	id := item.Str("id")
	if isObjectName := len(id) >= 40; isObjectName {
		id += " " + item.Str("path")
	}
	return maphash.String(seed, id), id != ""
}

func (r *Reader) knows(item action.JSON) bool {
	key, ok := identity(item)
	return ok && r.seen[key]
}

// take visits the items that no earlier page had, and counts the others.
func (r *Reader) take(items []action.JSON) (known int) {
	var fresh []action.JSON
	for _, item := range items {
		if !r.knows(item) {
			fresh = append(fresh, item)
		}
	}
	for _, item := range fresh {
		if key, ok := identity(item); ok {
			r.seen[key] = true
		}
	}
	if len(fresh) > 0 {
		r.idle, r.stopped = 0, !r.Visit(fresh)
	} else if r.idle++; r.idle > maxIdlePages {
		r.stopped, r.unsteady = true, true
	}
	return len(items) - len(fresh)
}

// follow goes where each page says that the next is: to a cursor, or to a number
// that cannot be foreseen, as when an action joins several of GitLab's pages.
func (r *Reader) follow(at *action.Page) error {
	for at != nil && at.HasMore && !r.stopped {
		next := at.Next()
		if next == nil {
			r.unsteady = true // There is more, and no way to it.
			break
		}
		if !r.FixedSize {
			next["per_page"] = pageSize
		}
		out, err := r.Fetch(next)
		if err != nil {
			return err
		}
		r.take(out.Value.Items(""))
		at = out.Page
	}
	return nil
}

// window is the part of a list that one request reads.
type window struct{ page, size int }

func (w window) start() int { return (w.page - 1) * w.size }
func (w window) end() int   { return w.page * w.size }

// covering returns the window that holds an offset and reaches furthest past it.
func covering(offset int) window {
	best := window{offset/pageSize + 1, pageSize}
	for size := pageSize - 1; size > pageSize/2; size-- {
		if w := (window{offset/size + 1, size}); w.end() > best.end() {
			best = w
		}
	}
	return best
}

type fetched struct {
	window
	action.Output
	err error
}

func (r *Reader) fetch(w window) fetched {
	out, err := r.Fetch(action.Args{"page": w.page, "per_page": w.size})
	return fetched{w, out, err}
}

// batch returns up to count windows, from one on, as far as the list may go.
func (r *Reader) batch(from window, count int, after func(window) window) []window {
	last := r.Most
	if r.total != nil {
		last = min(last, *r.total)
	}
	windows := []window{from}
	for w := from; len(windows) < count && w.end() < last; {
		w = after(w)
		windows = append(windows, w)
	}
	return windows
}

func (r *Reader) readNumbered(overlap bool) error {
	after := func(w window) window {
		if overlap {
			return covering(w.end() - 1)
		}
		return window{w.page + 1, w.size}
	}
	previous, previousFull := window{1, pageSize}, true
	next, atOnce, stepsBack, shifted := after(previous), r.AtOnce, 0, false
	if r.total == nil {
		atOnce = min(atOnce, 2) // The end may be near.
	}
	for {
		for _, page := range parallel.Map(r.batch(next, atOnce, after), atOnce, r.fetch) {
			if page.err != nil {
				return page.err
			}
			items := page.Value.Items("")
			// GitLab hides items after paging, so a short page has no sure end.
			if overlap && previousFull && page.start() > 0 && (len(items) == 0 || !r.knows(items[0])) {
				if stepsBack++; stepsBack <= maxStepsBack {
					next, shifted = window{max(1, page.start()/pageSize), pageSize}, true
					break
				}
				r.unsteady = true
			}
			shifted = r.take(items) > max(0, previous.end()-page.start()) || shifted
			r.unsteady = r.unsteady || !overlap && r.totalDiffers(page.Page)
			switch {
			case r.stopped:
				return nil
			case page.Page != nil && page.Page.HasMore:
				previous, previousFull, next = page.window, len(items) == page.size, after(page.window)
			case shifted && overlap:
				return r.rereadHead()
			default:
				return nil
			}
		}
		atOnce = min(atOnce*2, r.AtOnce)
	}
}

func (r *Reader) totalDiffers(at *action.Page) bool {
	return r.total != nil && at != nil && at.TotalItems != nil && *at.TotalItems != *r.total
}

// rereadHead finds the items that an update moved to the front before their page was read.
func (r *Reader) rereadHead() error {
	head := r.fetch(window{1, pageSize})
	if head.err != nil {
		return head.err
	}
	items := head.Value.Items("")
	if known := r.take(items); known == 0 && len(items) == pageSize {
		r.unsteady = true // More than a page of them has moved.
	}
	return nil
}
