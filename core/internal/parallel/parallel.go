// Package parallel is the one place where core runs things side by side.
package parallel

import (
	"sync"
	"sync/atomic"
)

// Map returns what do gives for each item, in the items' order, working on
// atOnce of them at a time. A panic moves to the caller, where it fails the
// call and not the process.
func Map[In, Out any](items []In, atOnce int, do func(In) Out) []Out {
	results := make([]Out, len(items))
	if len(items) == 1 {
		results[0] = do(items[0])
		return results
	}
	var (
		workers  sync.WaitGroup
		taken    atomic.Int64
		panicked atomic.Pointer[any]
	)
	for range min(max(atOnce, 1), len(items)) {
		workers.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					panicked.Store(&value)
				}
			}()
			for panicked.Load() == nil {
				i := int(taken.Add(1)) - 1
				if i >= len(items) {
					return
				}
				results[i] = do(items[i])
			}
		})
	}
	workers.Wait()
	if value := panicked.Load(); value != nil {
		panic(*value)
	}
	return results
}

// Each is Map for work that has no result.
func Each[T any](items []T, atOnce int, do func(T)) {
	Map(items, atOnce, func(item T) struct{} {
		do(item)
		return struct{}{}
	})
}
