package clock_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

func TestSleepEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var system core.Clock = clock.System{}
		start := system.Now()
		ctx, cancel := context.WithTimeout(t.Context(), 90*time.Second)
		defer cancel()
		first, second := system.Sleep(ctx, time.Minute), system.Sleep(ctx, time.Minute)
		took := system.Now().Sub(start)
		if first != nil || !errors.Is(second, context.DeadlineExceeded) || took != 90*time.Second {
			t.Errorf("got %v, then %v, after %s", first, second, took)
		}
	})
}
