package watch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/etag"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/resource"
)

const (
	busyInterval      = 5 * time.Second
	statelessInterval = 15 * time.Second
	settledInterval   = time.Minute
	idleInterval      = 10 * time.Minute
	idleAfter         = 30 * time.Minute
	firstPause        = 30 * time.Second
	longestPause      = 5 * time.Minute
)

type digest [sha256.Size]byte

// reading is all that is kept of a resource between polls.
type reading struct {
	uri, etag string
	digest    digest
	interval  time.Duration
}

// read is conditional when tag is not empty.
func read(ctx context.Context, session *core.Session, uri, tag string) (reading, error) {
	tags := &etag.Tags{Known: tag}
	content, err := resource.Read(etag.With(ctx, tags), session, uri)
	if err != nil {
		return reading{}, err
	}
	objects := action.JSON(content.Text).Items("")
	if content.Page == nil {
		objects = []action.JSON{action.JSON(content.Text)}
	}
	return reading{
		uri: content.URI, etag: tags.Received, digest: digestOf(objects), interval: intervalFor(objects),
	}, nil
}

func digestOf(objects []action.JSON) digest {
	hash := sha256.New()
	for _, object := range objects {
		// A running job's duration grows with every read.
		hash.Write([]byte(object.With("duration", nil)))
	}
	return digest(hash.Sum(nil))
}

// intervalFor returns how often to poll, going by the object that is most likely to change.
func intervalFor(objects []action.JSON) time.Duration {
	interval := statelessInterval
	for _, object := range objects {
		switch cmp.Or(object.Str("status"), object.Str("state")) {
		case "":
		case "opened", "created", "waiting_for_resource", "preparing", "waiting_for_callback",
			"pending", "running", "canceling", "scheduled":
			return busyInterval
		default:
			interval = settledInterval
		}
	}
	return interval
}

// interest is a subscriber with its own spelling of a URI.
type interest struct {
	*Subscription
	uri string
}

// watcher polls one resource. Hub.mu guards its fields.
type watcher struct {
	target
	// seen holds what each subscriber last knew, as they join at different times.
	seen            map[interest]digest
	last            reading
	polled, changed time.Time
	// stop ends the watcher, and wake makes it work out its wait again.
	stop, wake func()
}

func (w *watcher) lastUse() time.Time {
	if w.changed.After(w.account.active) {
		return w.changed
	}
	return w.account.active
}

func (w *watcher) idle(now time.Time) bool { return now.Sub(w.lastUse()) >= idleAfter }

// wait is the time until the next poll.
func (w *watcher) wait(now time.Time) time.Duration {
	interval := w.last.interval
	if w.idle(now) {
		interval = idleInterval
	}
	untilDue := w.polled.Add(interval).Sub(now)
	untilResumed := w.account.resume.Sub(now)
	return max(untilDue, untilResumed)
}

// watcherOf starts a watcher unless there is one.
func (h *Hub) watcherOf(key target, first reading) *watcher {
	if h.watchers[key] == nil {
		ctx, stop := context.WithCancel(context.Background())
		w := &watcher{
			target: key, seen: map[interest]digest{}, last: first, polled: h.clock.Now(),
			stop: stop, wake: func() {},
		}
		h.watchers[key] = w
		go h.run(ctx, w)
	}
	return h.watchers[key]
}

func (h *Hub) run(ctx context.Context, w *watcher) {
	for ctx.Err() == nil {
		nap, wake := context.WithCancel(ctx)
		h.mu.Lock()
		w.wake = wake
		wait, tag := w.wait(h.clock.Now()), w.last.etag
		h.mu.Unlock()
		if wait > 0 {
			_ = h.clock.Sleep(nap, wait) // However it ends, the loop looks again.
		} else if seen, err := read(ctx, w.session, w.uri, tag); ctx.Err() == nil {
			h.record(w, seen, err)
		}
		wake()
	}
}

// record acts on the outcome of a poll. An outage changes nothing.
func (h *Hub) record(w *watcher, seen reading, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now, owner := h.clock.Now(), w.account
	w.polled = now
	if errors.Is(err, etag.ErrUnchanged) {
		seen, err = w.last, nil
	}
	// Polls that were in flight when a pause began neither lengthen nor lift it.
	paused := owner.resume.After(now)
	switch core.ErrorCode(err) {
	case "":
		w.last = seen
		if !paused {
			owner.pause = 0
		}
		for subscriber, known := range w.seen {
			if known != seen.digest {
				w.seen[subscriber], w.changed = seen.digest, now
				subscriber.notify(subscriber.uri)
			}
		}
	case core.RateLimited:
		if !paused {
			failure, _ := errors.AsType[*core.Error](err)
			owner.pause = min(max(2*owner.pause, firstPause), longestPause)
			owner.resume = now.Add(max(owner.pause, failure.RetryAfter))
		}
	case core.Unauthenticated:
		h.endAccount(owner, &End{CredentialRevoked, err.Error()})
	case core.NotFound, core.Forbidden, core.Withheld:
		// Going is a change too, and the only news that some protocols can carry.
		for subscriber := range w.seen {
			subscriber.notify(subscriber.uri)
		}
		h.endWatcher(w, &End{ResourceGone, w.uri + ": " + err.Error()})
	}
}
