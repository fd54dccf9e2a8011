package exclusive

import (
	"sync"
	"testing"
	"testing/synctest"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
)

// If the one who waits for the object kept its turn at memory, each would wait for the other.
func TestWaitingForAnObjectFreesMemoryForItsHolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const large = 20 << 20
		var objects Objects
		var calls sync.WaitGroup
		credential, process := flight.NewCredential(), flight.NewProcess()
		secondHasRead := make(chan struct{})
		run := func(toRead int, beforeWrite func()) {
			ctx, call := flight.Begin(t.Context(), credential, process)
			defer call.Drop()
			read := func() (string, error) { return "file", call.Hold(ctx, toRead) }
			write := func() error { beforeWrite(); return call.Hold(ctx, large-toRead) }
			if err := objects.Do(ctx, read, write); err != nil {
				t.Error(err)
			}
		}
		calls.Go(func() { run(1, func() { <-secondHasRead }) })
		synctest.Wait()
		calls.Go(func() { run(large, func() {}) })
		synctest.Wait()
		close(secondHasRead)
		calls.Wait()
	})
}
