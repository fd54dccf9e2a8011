// Package flight bounds the requests and the bytes that calls have in flight,
// for each credential and for the process, and the processors that a credential keeps busy.
//
// Whoever is over a share waits in line. Nobody waits in a circle: a call that
// holds something which others wait for has a spare request of its own.
package flight

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
)

// The bounds.
const (
	// CredentialRequests and ProcessRequests bound the requests whose answer is not yet read.
	CredentialRequests = 8
	ProcessRequests    = 256

	// CallBytes is the most that one call may hold of GitLab's answers.
	CallBytes = 32 << 20
	// Calls hold answers side by side up to credentialBytes and processBytes.
	// Past that each needs a turn, of which a credential has one and the process processTurns.
	credentialBytes = 8 << 20
	processBytes    = 32 << 20
	processTurns    = 2
)

// ErrTooLarge is for a call that would hold more than CallBytes.
var ErrTooLarge = errors.New("the answers are too large")

// Pool is the share of a credential, or the whole of the process.
type Pool struct {
	requests, turns chan struct{}
	// processors and bulkReads are used only of a credential's pool.
	processors, bulkReads chan struct{}
	bytes                 atomic.Int64
	mostBytes             int64
}

// NewProcess returns the pool that all credentials draw on.
func NewProcess() *Pool { return newPool(ProcessRequests, processTurns, processBytes) }

// NewCredential returns one credential's pool.
func NewCredential() *Pool {
	pool := newPool(CredentialRequests, 1, credentialBytes)
	pool.processors = make(chan struct{}, credentialProcessors())
	pool.bulkReads = make(chan struct{}, CredentialBulkReads)
	return pool
}

func newPool(requests, turns int, bytes int64) *Pool {
	return &Pool{requests: make(chan struct{}, requests), turns: make(chan struct{}, turns), mostBytes: bytes}
}

// Call is what one call has in flight. It is safe for concurrent use.
type Call struct {
	credential, process *Pool
	// spare has a token once the call holds a stream or a turn, while that is not in use.
	spare    chan struct{}
	hasSpare atomic.Bool
	// queue lets one of the call's goroutines at a time wait for its turn.
	queue chan struct{}
	// working is set while the call has a processor for the last piece of a stream.
	working atomic.Bool

	mu sync.Mutex
	// held is all that the call holds, and shared the part that the pools count.
	held, shared int64
	hasTurn      bool
}

type contextKey struct{}

// Begin starts the account of a call, which travels in the context. End it with Drop.
func Begin(ctx context.Context, credential, process *Pool) (context.Context, *Call) {
	c := &Call{credential: credential, process: process, spare: make(chan struct{}, 1), queue: make(chan struct{}, 1)}
	return context.WithValue(ctx, contextKey{}, c), c
}

// Apart returns a context whose requests wait for nobody. It is for the few
// reads that a session makes for itself, which any of its calls may be waiting for.
func Apart(ctx context.Context) context.Context {
	ctx, _ = Begin(ctx, NewCredential(), NewProcess())
	return ctx
}

// From returns the context's call, or else one that is apart.
func From(ctx context.Context) *Call {
	if c, ok := ctx.Value(contextKey{}).(*Call); ok {
		return c
	}
	return From(Apart(ctx))
}

// Request waits until a request may leave. Call done, once, when its answer has been read.
func (c *Call) Request(ctx context.Context) (done func(), err error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	c.Rest()
	var taken []*Pool
	giveBack := func() {
		for _, pool := range taken {
			<-pool.requests
		}
	}
	for _, pool := range []*Pool{c.credential, c.process} {
		select {
		case pool.requests <- struct{}{}:
			taken = append(taken, pool)
			continue
		default:
		}
		select {
		case pool.requests <- struct{}{}:
			taken = append(taken, pool)
		case <-c.spare:
			giveBack()
			return func() { c.spare <- struct{}{} }, nil
		case <-ctx.Done():
			giveBack()
			return nil, ctx.Err()
		}
	}
	return giveBack, nil
}

// AllowSpare is for a call that may make a request while it keeps another's answer open.
func (c *Call) AllowSpare() {
	if c.hasSpare.CompareAndSwap(false, true) {
		c.spare <- struct{}{}
	}
}

// Hold counts bytes that the call keeps in memory, and may wait for its turn to.
func (c *Call) Hold(ctx context.Context, n int) error {
	c.mu.Lock()
	c.held += int64(n)
	tooLarge, mayGoOn := c.held > CallBytes, c.hasTurn || c.share(int64(n))
	c.mu.Unlock()
	switch {
	case tooLarge:
		return ErrTooLarge
	case mayGoOn:
		return nil
	}
	return c.awaitTurn(ctx)
}

// share takes bytes from both pools, if they have them.
func (c *Call) share(n int64) bool {
	own, all := c.credential.bytes.Add(n), c.process.bytes.Add(n)
	c.shared += n
	if own > c.credential.mostBytes || all > c.process.mostBytes {
		c.unshare(n)
		return false
	}
	return true
}

func (c *Call) unshare(n int64) {
	c.shared -= n
	c.credential.bytes.Add(-n)
	c.process.bytes.Add(-n)
}

func (c *Call) awaitTurn(ctx context.Context) error {
	c.Rest()
	if err := enter(ctx, c.queue); err != nil {
		return err
	}
	defer func() { <-c.queue }()
	c.mu.Lock()
	hasTurn := c.hasTurn
	c.mu.Unlock()
	if hasTurn {
		return nil
	}
	if err := enter(ctx, c.credential.turns); err != nil {
		return err
	}
	if err := enter(ctx, c.process.turns); err != nil {
		<-c.credential.turns
		return err
	}
	c.mu.Lock()
	c.hasTurn = true
	c.mu.Unlock()
	c.AllowSpare()
	return nil
}

func enter(ctx context.Context, line chan struct{}) error {
	select {
	case line <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Release says that the call has let go of some bytes. It gives up its turn
// once what is left fits in the pools.
func (c *Call) Release(n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = max(c.held-int64(n), 0)
	c.unshare(max(c.shared-c.held, 0))
	if c.hasTurn && (c.held == c.shared || c.share(c.held-c.shared)) {
		c.hasTurn = false
		<-c.process.turns
		<-c.credential.turns
	}
}

// Drop lets go of everything, at the end of a call or before a long wait.
func (c *Call) Drop() {
	c.Rest()
	c.mu.Lock()
	held := c.held
	c.mu.Unlock()
	c.Release(int(held))
}
