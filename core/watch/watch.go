// Package watch tells subscribers when a resource changes. GitLab pushes
// nothing, so a watcher reads the resource again and again, as the subscriber's
// own credential.
package watch

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/resource"
)

const lifetime = 24 * time.Hour

// Reason is why a Hub ended a subscription.
type Reason string

// The reasons.
const (
	ResourceGone      Reason = "resource_gone"      // deleted, or no longer readable
	LifetimeReached   Reason = "lifetime_reached"   // 24 hours have passed
	WatcherEvicted    Reason = "watcher_evicted"    // idle or over its user's share, and its place was needed
	CredentialEvicted Reason = "credential_evicted" // the server forgot the credential
	CredentialRevoked Reason = "credential_revoked" // GitLab rejects the credential
	Shutdown          Reason = "shutdown"           // the server is stopping
)

// End is the error of a subscription that its Hub ended.
type End struct {
	Reason Reason `json:"reason"`
	// Detail is a sentence for the subscriber.
	Detail string `json:"detail"`
}

// Error returns Detail.
func (e *End) Error() string { return e.Detail }

// Hub holds the watchers of a process. It is safe for concurrent use, and runs
// no goroutine while there is no subscription.
type Hub struct {
	clock core.Clock

	mu       sync.Mutex
	accounts map[string]*account
	watchers map[target]*watcher
	closed   *End
}

// account is what the subscriptions of one credential share.
type account struct {
	user          string
	subscriptions map[*Subscription]bool
	// active is the time of the credential's last request.
	active time.Time
	// pause is the length of the last pause after a 429, which ends at resume.
	pause  time.Duration
	resume time.Time
}

// target includes the session, so that nobody is told what another has read
// even where callers fail to tell credentials apart.
type target struct {
	account *account
	session *core.Session
	uri     string
}

// NewHub returns a Hub that waits on clock, whose Sleep must really block.
func NewHub(clock core.Clock) *Hub {
	return &Hub{clock: clock, accounts: map[string]*account{}, watchers: map[target]*watcher{}}
}

// Subscriber is whoever subscribes.
type Subscriber struct {
	Session *core.Session
	// Credential is a name for the session's token, and limits count by it.
	Credential string
	// User is whose token it is. In a full Hub each user has an equal claim,
	// however many tokens they hold. All who name none count as one.
	User string
}

// Subscription is one subscriber's interest in some resources.
type Subscription struct {
	hub        *Hub
	credential string
	ctx        context.Context
	cancel     context.CancelCauseFunc
	signal     chan struct{}
	// changed holds the URIs that Next has yet to return. Hub.mu guards it.
	changed []string
}

// Subscribe watches the URIs until ctx ends or the Hub ends the subscription.
// It reads each once, and fails as a whole if one cannot be read or watched.
func (h *Hub) Subscribe(ctx context.Context, who Subscriber, uris ...string) (*Subscription, error) {
	uris = slices.Compact(slices.Sorted(slices.Values(uris)))
	if len(uris) > maxPerCredential {
		return nil, core.Errorf(core.Invalid,
			"That is %d resources, and a credential can watch %d.", len(uris), maxPerCredential)
	}
	s, owner := h.open(ctx, who)
	first := make([]reading, len(uris))
	err := context.Cause(s.ctx)
	for i := 0; i < len(uris) && err == nil; i++ {
		first[i], err = readFirst(s.ctx, who.Session, uris[i])
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if s.ctx.Err() != nil {
		err = context.Cause(s.ctx)
	}
	if err == nil {
		err = h.makeRoom(owner, who.Session, first)
	}
	if err != nil {
		h.end(s, err)
		return nil, err
	}
	for i, seen := range first {
		w := h.watcherOf(target{owner, who.Session, seen.uri}, seen)
		w.seen[interest{s, uris[i]}] = seen.digest
	}
	go func() {
		_ = h.clock.Sleep(s.ctx, lifetime) // If ctx ended first, its cause stands.
		h.mu.Lock()
		defer h.mu.Unlock()
		h.end(s, &End{LifetimeReached, "A subscription lasts 24 hours. Subscribe again."})
	}()
	return s, nil
}

func readFirst(ctx context.Context, session *core.Session, uri string) (reading, error) {
	found, err := resource.Find(session.Engine(), uri)
	if err != nil {
		return reading{}, err
	}
	if !found.Subscribable {
		return reading{}, core.Errorf(core.Invalid,
			"%s cannot be watched. resources/templates/list marks the resources that can.", found.URI)
	}
	return read(ctx, session, uri, "")
}

// open registers a subscription before its first reads, so that it can be ended during them.
func (h *Hub) open(ctx context.Context, who Subscriber) (*Subscription, *account) {
	s := &Subscription{hub: h, credential: who.Credential, signal: make(chan struct{}, 1)}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed != nil {
		s.cancel(h.closed)
	}
	owner := h.accounts[who.Credential]
	if owner == nil {
		owner = &account{user: who.User, subscriptions: map[*Subscription]bool{}}
		h.accounts[who.Credential] = owner
	}
	owner.subscriptions[s] = true
	h.touch(owner)
	return s, owner
}

// Next waits for a change and returns the URI as it was subscribed to. Changes
// that come before Next is called again count as one. After the last, the error
// is an *End or the cause of the subscription's context.
func (s *Subscription) Next() (string, error) {
	for {
		s.hub.mu.Lock()
		changed, err := s.changed, context.Cause(s.ctx)
		if len(changed) > 0 {
			s.changed = changed[1:]
		}
		s.hub.mu.Unlock()
		if len(changed) > 0 {
			return changed[0], nil
		}
		if err != nil {
			return "", err
		}
		select {
		case <-s.signal:
		case <-s.ctx.Done():
		}
	}
}

func (s *Subscription) notify(uri string) {
	if s.ctx.Err() == nil && !slices.Contains(s.changed, uri) {
		s.changed = append(s.changed, uri)
	}
	select {
	case s.signal <- struct{}{}:
	default:
	}
}

// Touch says that a credential is in use. After 30 minutes with neither that
// nor a change, its watchers slow down.
func (h *Hub) Touch(credential string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if owner := h.accounts[credential]; owner != nil {
		h.touch(owner)
	}
}

func (h *Hub) touch(owner *account) {
	now := h.clock.Now()
	if now.Sub(owner.active) >= idleAfter {
		for _, w := range h.watchers {
			if w.account == owner {
				w.wake()
			}
		}
	}
	owner.active = now
}

// End ends every subscription of a credential that the server no longer holds,
// for the reason CredentialEvicted or CredentialRevoked.
func (h *Hub) End(credential string, reason Reason) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if owner := h.accounts[credential]; owner != nil {
		const detail = "The server no longer holds this credential. Subscribe again with a valid one."
		h.endAccount(owner, &End{reason, detail})
	}
}

// Shutdown ends every subscription, and those to come.
func (h *Hub) Shutdown() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = &End{Shutdown, "The server is stopping. Subscribe again when it is back."}
	for _, owner := range h.accounts {
		h.endAccount(owner, h.closed)
	}
}

func (h *Hub) endAccount(owner *account, cause *End) {
	for s := range owner.subscriptions {
		h.end(s, cause)
	}
}

func (h *Hub) endWatcher(w *watcher, cause *End) {
	for subscriber := range w.seen {
		h.end(subscriber.Subscription, cause)
	}
}

// end drops a subscription and whatever only it needed. It can be repeated.
func (h *Hub) end(s *Subscription, cause error) {
	s.cancel(cause)
	owner := h.accounts[s.credential]
	if owner == nil || !owner.subscriptions[s] {
		return
	}
	delete(owner.subscriptions, s)
	if len(owner.subscriptions) == 0 {
		delete(h.accounts, s.credential)
	}
	for key, w := range h.watchers {
		if w.account == owner {
			maps.DeleteFunc(w.seen, func(subscriber interest, _ digest) bool { return subscriber.Subscription == s })
		}
		if len(w.seen) == 0 {
			w.stop()
			delete(h.watchers, key)
		}
	}
}
