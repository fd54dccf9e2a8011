// Package ledger is one call's account of its writes. The question to the
// user, safe mode's preview, the receipt and the report after a failure are all
// read from it.
package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// State is how far a write got.
type State string

// The states. A write is Unknown from when it leaves until it is settled.
const (
	Planned State = "planned"
	Sent    State = "sent"
	Failed  State = "failed"
	Unknown State = "unknown"
)

// Write is one request that changes something.
type Write struct {
	// Target is the project or group that it names, if any.
	Target       string
	Method, Path string
	// Request is all that it says, unmasked.
	Request action.JSON
	// Harms are the write's own effects, in words.
	Harms []string
	State State
}

func (w Write) String() string { return w.Method + " " + w.Path }

// Ledger is safe for concurrent use, and its zero value is empty.
type Ledger struct {
	mu     sync.Mutex
	writes []Write
}

// Add enters a write, and returns the function that changes its state.
func (l *Ledger) Add(write Write) (settle func(State)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	at := len(l.writes)
	l.writes = append(l.writes, write)
	return func(state State) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.writes[at].State = state
	}
}

// Writes returns the writes in any of the states, or all if none is given, in order.
func (l *Ledger) Writes(states ...State) []Write {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.writes), func(w Write) bool {
		return states != nil && !slices.Contains(states, w.State)
	})
}

// Report says what became of each write that left.
func (l *Ledger) Report() string {
	var parts []string
	for _, group := range []struct {
		state State
		label string
	}{{Sent, "Done"}, {Failed, "Failed"}, {Unknown, "Outcome unknown"}} {
		if writes := l.Writes(group.state); len(writes) > 0 {
			parts = append(parts, group.label+": "+List(writes)+".")
		}
	}
	return strings.Join(parts, " ")
}

// List names writes, and counts those that look alike.
func List(writes []Write) string {
	var names []string
	counts := map[string]int{}
	for _, write := range writes {
		name := fmt.Sprintf("%.300s", write)
		if counts[name]++; counts[name] == 1 {
			names = append(names, name)
		}
	}
	for i, name := range names {
		if counts[name] > 1 {
			names[i] += fmt.Sprintf(" (%d times)", counts[name])
		}
	}
	return strings.Join(names, ", ")
}

// Digest identifies a set of writes and harms, in whatever order they came.
func Digest(writes []Write, harms []string) string {
	lines := slices.Clone(harms)
	for _, write := range writes {
		lines = append(lines, string(write.Request))
	}
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(action.Marshal(lines)))
	return hex.EncodeToString(sum[:12])
}
