package exclusive

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestNoChangeIsLost(t *testing.T) {
	var objects Objects
	var stored atomic.Int64
	var callers sync.WaitGroup
	for range 200 {
		callers.Go(func() {
			var seen int64
			read := func() (string, error) {
				seen = stored.Load()
				runtime.Gosched()
				return "counter", nil
			}
			if err := objects.Do(t.Context(), read, func() error { stored.Store(seen + 1); return nil }); err != nil {
				t.Error(err)
			}
		})
	}
	callers.Wait()
	if stored.Load() != 200 || len(objects.held) != 0 {
		t.Errorf("the counter is %d, and %d keys are held", stored.Load(), len(objects.held))
	}
}

func TestAnUncontendedObjectIsReadOnceAndAWaitCanBeCancelled(t *testing.T) {
	var objects Objects
	reads := 0
	read := func() (string, error) { reads++; return "a", nil }
	for range 3 {
		_ = objects.Do(t.Context(), read, func() error { return nil })
	}
	if reads != 3 {
		t.Errorf("three changes took %d reads", reads)
	}
	err := objects.Do(t.Context(), read, func() error {
		waiting, cancel := context.WithCancel(t.Context())
		go cancel()
		return objects.Do(waiting, read, func() error { return errors.New("wrote while another held the key") })
	})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
