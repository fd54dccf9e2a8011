// Package memory is what a session keeps between calls.
package memory

import (
	"strings"
	"sync"
)

// generation is how many values are sure to be kept. At most twice as many are.
const generation = 1024

// Recent keeps the values that were set last. It is safe for concurrent use,
// and its zero value is empty and costs a session next to nothing.
type Recent struct {
	mu           sync.Mutex
	newer, older map[string]string
}

// Remember copies key and value, which may be parts of a whole answer.
func (r *Recent) Remember(key, value string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.newer == nil || len(r.newer) >= generation {
		r.older, r.newer = r.newer, map[string]string{}
	}
	r.newer[strings.Clone(key)] = strings.Clone(value)
}

// Recall returns "" for a key that was never set, or long ago.
func (r *Recent) Recall(key string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if value, ok := r.newer[key]; ok {
		return value
	}
	return r.older[key]
}
