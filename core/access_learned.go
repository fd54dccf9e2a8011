package core

import (
	"context"
	"net/url"
	"sync"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
)

// retryAfter spaces out the repeats of a read that failed.
const retryAfter = 10 * time.Second

// learned is something that a session reads from GitLab once, however many
// calls want it together.
type learned[T any] struct {
	mu      sync.Mutex
	value   T
	known   bool
	failed  bool
	checked time.Time
	running chan struct{}
}

// get returns the value, and whether there is one. A caller whose context ends
// goes on with what is known, while the read finishes for those who come
// later. A value is read again after lifetime, if that is not 0, and a failed
// read keeps the last good value.
func (l *learned[T]) get(
	ctx context.Context, clock Clock, lifetime time.Duration, read func(context.Context) (T, error),
) (T, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.failed {
		lifetime = retryAfter
	}
	due := !l.known || lifetime > 0 && now(clock).Sub(l.checked) >= lifetime
	if due && l.running == nil && ctx.Err() == nil {
		l.running = make(chan struct{})
		go l.load(flight.Apart(context.WithoutCancel(ctx)), clock, read)
	}
	if running := l.running; running != nil {
		l.mu.Unlock()
		select {
		case <-running:
		case <-ctx.Done():
		}
		l.mu.Lock()
	}
	return l.value, l.known
}

// peek returns what is known, however old.
func (l *learned[T]) peek() (T, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.value, l.known
}

// last is peek with the zero value for what is not known.
func (l *learned[T]) last() T {
	value, _ := l.peek()
	return value
}

func (l *learned[T]) load(ctx context.Context, clock Clock, read func(context.Context) (T, error)) {
	var value T
	var err error
	defer func() {
		failed := recover() != nil || err != nil
		l.mu.Lock()
		defer l.mu.Unlock()
		if !failed || !l.known {
			l.value = value
		}
		l.known, l.failed, l.checked = true, failed, now(clock)
		close(l.running)
		l.running = nil
	}()
	value, err = read(ctx)
}

// probe reads a route to learn from it. GitLab's refusal is an answer with a
// Status and no Value.
func (a *access) probe(ctx context.Context, path string, query url.Values) (action.Output, error) {
	out, err := a.link.get(ctx, &Request{Method: "GET", Path: path, Query: query})
	return out, unlessRefusal(err)
}

// unlessRefusal drops an error that asking again would not change.
func unlessRefusal(err error) error {
	if code := ErrorCode(err); code == Forbidden || code == NotFound || code == Invalid {
		return nil
	}
	return err
}
