// Package clock implements core.Clock with the system's time.
package clock

import (
	"context"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// System is the real clock.
type System struct{}

// Now returns the current time.
func (System) Now() time.Time { return time.Now() }

// Sleep waits for d, or returns the context's error if that ends first.
func (System) Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Until returns a clock whose waits end when stopping does, so that they do not
// hold up a program's exit. Sleep then fails with the code core.Timeout. A nil
// clock stays nil.
func Until(stopping context.Context, clock core.Clock) core.Clock {
	if clock == nil {
		return nil
	}
	return stoppable{clock, stopping}
}

type stoppable struct {
	core.Clock
	stopping context.Context
}

func (s stoppable) Sleep(ctx context.Context, d time.Duration) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.stopping, cancel)()
	err := s.Clock.Sleep(ctx, d)
	if s.stopping.Err() != nil {
		return core.Errorf(core.Timeout, "The server is stopping, so the wait ended early. Call again.")
	}
	return err
}
