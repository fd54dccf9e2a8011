package pager

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// list pages as lib/gitlab/pagination/offset_pagination.rb does, which leaves
// the total out of a long list.
type list struct {
	mu       sync.Mutex
	ids      []int
	noTotal  bool
	requests int
	// change runs before each request.
	change func(*list)
}

func numbered(n int) *list {
	l := &list{}
	for id := range n {
		l.ids = append(l.ids, id+1)
	}
	return l
}

func (l *list) fetch(paging action.Args) (action.Output, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.requests++; l.change != nil {
		l.change(l)
	}
	page, size := max(paging.Int("page"), 1), paging.Int("per_page")
	var items []string
	for _, id := range l.ids[min((page-1)*size, len(l.ids)):min(page*size, len(l.ids))] {
		items = append(items, fmt.Sprintf(`{"id":%d}`, id))
	}
	at := &action.Page{Page: page, PerPage: size, HasMore: page*size < len(l.ids)}
	if at.HasMore {
		at.NextPage = page + 1
	}
	if !l.noTotal {
		at.TotalItems = new(len(l.ids))
	}
	return action.Output{Value: action.JSON("[" + strings.Join(items, ",") + "]"), Page: at}, nil
}

func read(t *testing.T, fetch func(action.Args) (action.Output, error)) (visits map[int]int, steady bool) {
	visits = map[int]int{}
	reader := Reader{Fetch: fetch, AtOnce: 8, Most: 100_000, Visit: func(items []action.JSON) bool {
		for _, item := range items {
			visits[item.Int("id")]++
		}
		return true
	}}
	first, _ := fetch(First())
	steady, err := reader.Read(first)
	if err != nil {
		t.Fatal(err)
	}
	return visits, steady
}

func TestAStillListIsReadOnceInFewRequests(t *testing.T) {
	for _, n := range []int{0, 1, 99, 100, 101, 198, 199, 200, 1000, 12_345} {
		for _, noTotal := range []bool{false, true} {
			l := numbered(n)
			l.noTotal = noTotal
			visits, steady := read(t, l.fetch)
			if len(visits) != n || !steady || l.requests > n/80+9 {
				t.Errorf("%d items: read %d in %d requests, steady %v", n, len(visits), l.requests, steady)
			}
		}
	}
}

func TestNoItemThatStaysIsSkippedOrRepeatedWhilePagesShift(t *testing.T) {
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 0))
		l := numbered(100 + random.IntN(1500))
		l.noTotal = seed%2 == 0
		before, removed, nextID := slices.Clone(l.ids), map[int]bool{}, 10_000
		l.change = func(l *list) {
			for range random.IntN(4) {
				at := random.IntN(len(l.ids))
				if nextID++; random.IntN(2) == 0 {
					l.ids = slices.Insert(l.ids, at, nextID)
				} else if len(l.ids) > 1 {
					removed[l.ids[at]] = true
					l.ids = slices.Delete(l.ids, at, at+1)
				}
			}
		}
		visits, steady := read(t, l.fetch)
		if !steady {
			t.Errorf("seed %d: gave up after %d requests", seed, l.requests)
		}
		for _, id := range before {
			if visits[id] > 1 || visits[id] == 0 && !removed[id] {
				t.Fatalf("seed %d: item %d was visited %d times", seed, id, visits[id])
			}
		}
	}
}

func TestAnItemThatAnUpdateMovesToTheFrontIsFound(t *testing.T) {
	l := numbered(500)
	l.change = func(l *list) {
		if l.requests == 2 {
			l.ids = append([]int{450}, slices.Delete(l.ids, 449, 450)...)
		}
	}
	if visits, steady := read(t, l.fetch); len(visits) != 500 || !steady {
		t.Errorf("read %d, steady %v", len(visits), steady)
	}
}

func TestAListWithoutEndIsGivenUp(t *testing.T) {
	l := numbered(300)
	samePage := func(action.Args) (action.Output, error) { return l.fetch(First()) }
	if _, steady := read(t, samePage); steady {
		t.Error("a list that ignores page passed for complete")
	}
}
