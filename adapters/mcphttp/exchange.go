package mcphttp

import (
	"context"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	// openPerCredential bounds the requests that run, wait or listen.
	openPerCredential = 256

	callsPerCredential = 32
	callsPerProcess    = 1024
	// Lookups, such as tools/list, are answered from memory, so more of them at
	// once would only take the processor from other people.
	lookupsPerCredential = 1
	lookupsPerProcess    = 32
	// The room for bodies is counted in the largest that is allowed.
	bodiesPerCredential = 1
	bodiesPerProcess    = 4

	// exchangeHeader leads from a message back to its exchange. The SDK passes on
	// nothing else of the request that brought a session's later messages.
	exchangeHeader = "Gitlab-Mcp-Exchange"
)

// share is what a credential, or the process, may have in flight.
type share struct{ calls, lookups, bodyBytes *semaphore.Weighted }

func newShare(calls, lookups, bodyBytes int64) share {
	return share{semaphore.NewWeighted(calls), semaphore.NewWeighted(lookups), semaphore.NewWeighted(bodyBytes)}
}

// exchange is a signed-in HTTP request. It lasts until that is answered and its
// calls have ended, which in a session may be after the client has hung up.
type exchange struct {
	client *client
	key    string
	// ctx ends when the client hangs up or cancels the request.
	ctx    context.Context
	cancel func()
	// refuse answers with an HTTP error in place of the result, if it still can.
	refuse func(*refusal)
	// taken is what the exchange has of each part of the shares.
	taken map[*semaphore.Weighted]int64

	// The client's lock guards these.
	name    requestName
	holders int
}

// requestName is how a cancellation names a request.
type requestName struct {
	session string
	id      action.JSON
}

var lastExchange atomic.Uint64

// begin returns nil when the client has too many requests open.
func (c *client) begin(request context.Context) *exchange {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.exchanges) >= openPerCredential {
		return nil
	}
	e := &exchange{client: c, key: strconv.FormatUint(lastExchange.Add(1), 10), holders: 1}
	e.taken = map[*semaphore.Weighted]int64{}
	e.ctx, e.cancel = context.WithCancel(request)
	c.exchanges[e.key] = e
	return e
}

// join holds the exchange that brought a message until release is called. It
// returns nil if that has ended, or is another client's.
func (c *client) join(header http.Header) *exchange {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.exchanges[header.Get(exchangeHeader)]
	if e != nil {
		e.holders++
	}
	return e
}

func (e *exchange) release() {
	c := e.client
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.holders--; e.holders > 0 {
		return
	}
	delete(c.exchanges, e.key)
	c.used = time.Now()
	for room, n := range e.taken {
		room.Release(n)
	}
}

// take waits for n of the credential's own share and only then for the
// process's, so nobody stands in the common queue with more than their share.
// It reports false if the exchange was cancelled first.
func (e *exchange) take(n int64, own, common *semaphore.Weighted) bool {
	if n == 0 {
		return true
	}
	for _, room := range []*semaphore.Weighted{own, common} {
		if room.Acquire(e.ctx, n) != nil {
			return false
		}
		e.taken[room] += n
	}
	return true
}

// giveBack returns early a part of what take got.
func (e *exchange) giveBack(n int64, own, common *semaphore.Weighted) {
	for _, room := range []*semaphore.Weighted{own, common} {
		room.Release(n)
		e.taken[room] -= n
	}
}

// announce lets later cancellations find the exchange, and acts on those that it
// brings. Without sessions, two programs with one token may use the same ID, and
// then neither request is cancelled.
func (e *exchange) announce(session string, contents envelope) {
	e.client.mu.Lock()
	defer e.client.mu.Unlock()
	e.name = requestName{session, contents.id}
	for _, id := range contents.cancels {
		var named []*exchange
		for _, other := range e.client.exchanges {
			if id != "" && other.name == (requestName{session, id}) {
				named = append(named, other)
			}
		}
		if len(named) == 1 {
			named[0].cancel()
		}
	}
}

func cancelledWhileWaiting() *refusal {
	return refusef(http.StatusRequestTimeout, "The request was cancelled while it waited, so nothing was done.")
}
