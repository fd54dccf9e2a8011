package mcphttp

import (
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	maxAddresses = 10_000
	// checksAtOnce is how many of one address's tokens GitLab is asked about at a
	// time, so that a flood is blocked before most of it has been passed on.
	checksAtOnce = 16
)

// gate remembers the bad tokens of the addresses that last tried to sign in.
type gate struct {
	limit  int
	window time.Duration

	mu      sync.Mutex
	records *simplelru.LRU[netip.Prefix, *record]
}

type record struct {
	checking chan struct{}
	// refused holds the answers to bad tokens by their hashes, so each counts once.
	refused map[string]*refusal
	expires time.Time
}

func newGate(limit int, window time.Duration) *gate {
	records, _ := simplelru.NewLRU[netip.Prefix, *record](maxAddresses, nil) // Only a size below 1 fails.
	return &gate{limit: limit, window: window, records: records}
}

func (g *gate) record(address netip.Prefix) *record {
	g.mu.Lock()
	defer g.mu.Unlock()
	r, ok := g.records.Get(address)
	if !ok {
		r = &record{checking: make(chan struct{}, checksAtOnce)}
		g.records.Add(address, r)
	}
	return r
}

// check returns the refusal of a token that GitLab need not be asked about: one
// that it has just rejected, or any from a blocked address.
func (g *gate) check(r *record, hash string) *refusal {
	g.mu.Lock()
	defer g.mu.Unlock()
	remaining := time.Until(r.expires)
	switch known := r.refused[hash]; {
	case remaining <= 0:
		return nil
	case known != nil && known.bearerError != "": // Other refusals are of the user, who may mend them.
		return known
	case len(r.refused) >= g.limit:
		return blocked().retryIn(remaining)
	}
	return nil
}

// fail counts a bad token, and reports whether that began a block.
func (g *gate) fail(r *record, hash string, refused *refusal) bool {
	if g.limit <= 0 || g.window <= 0 {
		return false
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	now := time.Now()
	if !now.Before(r.expires) {
		r.refused, r.expires = map[string]*refusal{}, now.Add(g.window)
	}
	_, counted := r.refused[hash]
	r.refused[hash] = refused
	if counted || len(r.refused) != g.limit {
		return false
	}
	r.expires = now.Add(g.window)
	return true
}
