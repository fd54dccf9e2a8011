package watch

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

const (
	maxPerCredential = 10
	maxPerHub        = 512
	maxPerWatcher    = 100
)

// makeRoom evicts as many watchers as the new ones need, or fails and evicts none.
func (h *Hub) makeRoom(owner *account, session *core.Session, wanted []reading) error {
	added := map[string]bool{}
	for _, seen := range wanted {
		if w := h.watchers[target{owner, session, seen.uri}]; w == nil {
			added[seen.uri] = true
		} else if len(w.seen) >= maxPerWatcher {
			return core.Errorf(core.RateLimited,
				"This credential has %d subscriptions to %s already. End one first.", maxPerWatcher, seen.uri)
		}
	}
	own := 0
	for _, w := range h.watchers {
		if w.account == owner {
			own++
		}
	}
	if own+len(added) > maxPerCredential {
		return core.Errorf(core.RateLimited,
			"A credential can watch %d resources, and this one watches %d. End a subscription first.",
			maxPerCredential, own)
	}
	lacking := len(h.watchers) + len(added) - maxPerHub
	if lacking <= 0 {
		return nil
	}
	evicted := h.chooseEvicted(owner.user, len(added), lacking)
	if len(evicted) < lacking {
		return core.Errorf(core.Unavailable,
			"The server watches its limit of %d resources. Try again later.", maxPerHub)
	}
	for _, w := range evicted {
		h.endWatcher(w, &End{WatcherEvicted, fmt.Sprintf("The place of %s was needed. Subscribe again.", w.uri)})
	}
	return nil
}

// chooseEvicted returns up to n watchers that give way to a user who adds some.
// Idle ones go first, and then those of whoever holds the most, for as long as
// that is more than this user will hold.
func (h *Hub) chooseEvicted(user string, added, n int) (evicted []*watcher) {
	now := h.clock.Now()
	candidates := slices.SortedFunc(maps.Values(h.watchers), func(a, b *watcher) int {
		return a.lastUse().Compare(b.lastUse())
	})
	held := map[string]int{user: added}
	for _, w := range candidates {
		held[w.account.user]++
	}
	for len(evicted) < n {
		next := candidates[0]
		if !next.idle(now) {
			// Among equals this is the first, which was used longest ago.
			next = slices.MaxFunc(candidates, func(a, b *watcher) int {
				return held[a.account.user] - held[b.account.user]
			})
			if held[next.account.user] <= held[user] {
				break
			}
		}
		held[next.account.user]--
		evicted = append(evicted, next)
		candidates = slices.DeleteFunc(candidates, func(w *watcher) bool { return w == next })
	}
	return evicted
}
