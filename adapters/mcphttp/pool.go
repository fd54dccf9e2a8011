package mcphttp

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/singleflight"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/watch"
)

// client is a token that an instance has accepted.
type client struct {
	mcp.Caller
	rest  core.REST
	share share
	// onlyReads is set for an OAuth token without the api scope.
	onlyReads bool
	// rejected is set once GitLab has said that the token no longer works.
	rejected atomic.Bool

	mu      sync.Mutex
	checked time.Time
	used    time.Time
	idle    *time.Timer
	// exchanges are its open requests, by their keys.
	exchanges map[string]*exchange
	// sessions are its stateful sessions, the least recently used first.
	sessions []*session
	left     bool
}

// claimCheck is true for one caller in each interval.
func (c *client) claimCheck(interval time.Duration) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	due := time.Since(c.checked) >= interval
	if due {
		c.checked = time.Now()
	}
	return due
}

// pool holds clients by their Credential, and drops the least recently used.
type pool struct {
	size        int
	idleTimeout time.Duration
	onLeave     func(c *client, reason watch.Reason)
	signingIn   singleflight.Group

	mu      sync.Mutex
	clients *simplelru.LRU[string, *client]
	// closed makes a client leave as soon as it is added.
	closed bool
}

func newPool(size int, idleTimeout time.Duration, onLeave func(*client, watch.Reason)) *pool {
	clients, _ := simplelru.NewLRU[string, *client](size, nil) // Only a size below 1 fails.
	return &pool{size: size, idleTimeout: idleTimeout, onLeave: onLeave, clients: clients}
}

func (p *pool) get(credential string) *client {
	p.mu.Lock()
	defer p.mu.Unlock()
	c, _ := p.clients.Get(credential)
	return c
}

func (p *pool) add(c *client) {
	c.checked, c.used = time.Now(), time.Now()
	var oldest *client
	p.mu.Lock()
	if p.closed {
		p.mu.Unlock()
		p.leave(c, watch.Shutdown)
		return
	}
	if p.clients.Len() == p.size {
		_, oldest, _ = p.clients.RemoveOldest()
	}
	p.clients.Add(c.Credential, c)
	p.mu.Unlock()
	p.expire(c)
	if oldest != nil {
		p.leave(oldest, watch.CredentialEvicted)
	}
}

// expire removes a client that has been idle for long enough, or else comes
// back when it could be.
func (p *pool) expire(c *client) {
	if p.idleTimeout <= 0 {
		return
	}
	c.mu.Lock()
	remaining := p.idleTimeout
	if len(c.exchanges) == 0 {
		remaining -= time.Since(c.used)
	}
	if remaining > 0 && !c.left {
		c.idle = time.AfterFunc(remaining, func() { p.expire(c) })
	}
	c.mu.Unlock()
	if remaining <= 0 {
		p.remove(c, watch.CredentialEvicted)
	}
}

func (p *pool) remove(c *client, reason watch.Reason) {
	p.mu.Lock()
	held, _ := p.clients.Peek(c.Credential)
	removed := held == c && p.clients.Remove(c.Credential)
	p.mu.Unlock()
	if removed {
		p.leave(c, reason)
	}
}

func (p *pool) close() {
	p.mu.Lock()
	p.closed = true
	clients := p.clients.Values()
	p.mu.Unlock()
	for _, c := range clients {
		p.remove(c, watch.Shutdown)
	}
}

func (p *pool) leave(c *client, reason watch.Reason) {
	c.mu.Lock()
	c.left = true
	if c.idle != nil {
		c.idle.Stop()
	}
	c.mu.Unlock()
	p.onLeave(c, reason)
}
