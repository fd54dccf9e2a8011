// Package exclusive lets one read-and-write at a time work on an object whose
// key is known only once it has been read.
package exclusive

import (
	"context"
	"hash/maphash"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
)

// Objects is safe for concurrent use, and its zero value is ready.
type Objects struct {
	mu sync.Mutex
	// held has a channel for each key in use, which is closed on release.
	held map[string]chan struct{}
	// releases counts all releases, and lastRelease is that count at the latest
	// release of each class of keys. Keys that share a class only cost a read.
	releases    uint64
	lastRelease [1024]uint64
}

var seed = maphash.MakeSeed()

// Do runs read and then write. What read saw is current when write starts: it
// is run again if the object was in another's hands at any time since it began.
func (o *Objects) Do(ctx context.Context, read func() (key string, err error), write func() error) error {
	o.mu.Lock()
	before := o.releases
	o.mu.Unlock()
	key, err := read()
	if err != nil {
		return err
	}
	releasedAt, err := o.acquire(ctx, key)
	if err != nil {
		return err
	}
	release := sync.OnceFunc(func() { o.release(key) })
	defer release()
	if releasedAt > before {
		again, err := read()
		if err != nil {
			return err
		}
		if again != key { // The name now leads to another object.
			release()
			return o.Do(ctx, read, write)
		}
	}
	return write()
}

func (o *Objects) class(key string) *uint64 {
	return &o.lastRelease[maphash.String(seed, key)%uint64(len(o.lastRelease))]
}

func (o *Objects) acquire(ctx context.Context, key string) (releasedAt uint64, err error) {
	for ctx.Err() == nil {
		o.mu.Lock()
		released, taken := o.held[key]
		if !taken {
			defer o.mu.Unlock()
			if o.held == nil {
				o.held = map[string]chan struct{}{}
			}
			o.held[key] = make(chan struct{})
			return *o.class(key), nil
		}
		o.mu.Unlock()
		// What was read is stale now, and the holder may be waiting for the memory that it took.
		flight.From(ctx).Drop()
		select {
		case <-released:
		case <-ctx.Done():
		}
	}
	return 0, ctx.Err()
}

func (o *Objects) release(key string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.releases++
	*o.class(key) = o.releases
	close(o.held[key])
	delete(o.held, key)
}
