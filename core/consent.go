package core

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/ledger"
)

// maxPlannedWrites ends a rehearsal of code that would go on for ever.
const maxPlannedWrites = 1000

var errRehearsalOver = Errorf(Blocked, "The rest depends on writes that were not sent.")

// gate is what every write of a call passes, and keeps the ledger. A call that
// meets a harm without consent turns into a rehearsal, in which writes are only
// planned. The plan is then shown, and consent covers that plan and no more.
type gate struct {
	options *Options
	top     *Entry
	// confirmed is the caller's or the operator's consent to the whole call.
	confirmed bool
	ledger    ledger.Ledger

	mu         sync.Mutex
	rehearsing bool
	harms      []string
	// planned holds the requests of the rehearsal. Once the user has agreed to
	// the plan, it holds those that are still to go.
	planned map[action.JSON]bool
	agreed  *plan
	// left is set once a write has left, after which the call cannot be run again.
	left bool
	// suspension is the Asker's own error, after which no write may leave.
	suspension error
	// guess says what the call has only guessed, which rules out every harm.
	guess string
}

func newGate(options *Options, top *Entry, confirmed bool) *gate {
	g := &gate{options: options, top: top, confirmed: confirmed || options.SkipConfirmation}
	// A job that may get to a destructive step must not be half done by then.
	g.rehearsing = options.SafeMode || !g.confirmed && top.Kind != action.Read && top.mayDestroy()
	return g
}

// rehearse makes the call's first attempt a rehearsal, whatever it meets.
func (g *gate) rehearse() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.rehearsing = true
}

// raise judges what the call is about to do.
func (g *gate) raise(harms []string) error {
	if len(harms) == 0 {
		return nil
	}
	if g.options.NoDestructive {
		return Errorf(Withheld, "%s, which %s forbids.", describeHarms(g.top.ID, harms), g.options.Names.NoDestructive)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.guess != "" {
		return g.refuseGuess(harms)
	}
	for _, harm := range harms {
		switch {
		case slices.Contains(g.harms, harm):
			continue
		case g.confirmed:
		case g.left || g.agreed != nil:
			return unconfirmed("Stopped. " + describeHarms(g.top.ID, harms) + ", which has not been agreed to.")
		default:
			g.rehearsing = true
		}
		g.harms = append(g.harms, harm)
	}
	return nil
}

// guessed notes that the call rests on a guess, and fails if it has a harm.
func (g *gate) guessed(guess string) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.guess = guess
	if len(g.harms) > 0 {
		return g.refuseGuess(g.harms)
	}
	return nil
}

func (g *gate) refuseGuess(harms []string) error {
	return Errorf(Invalid, "Not done. %s, so it does not act on a guess. %s", describeHarms(g.top.ID, harms), g.guess)
}

// pass enters a write in the ledger. It returns nil for one that is only
// planned. Otherwise the caller sends the write, and settles it.
func (g *gate) pass(ctx context.Context, write ledger.Write) (settle func(ledger.State), err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.suspension != nil:
		return nil, g.suspension
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case g.options.ReadOnly:
		return nil, Errorf(Withheld, "The server is read-only (%s).", g.options.Names.ReadOnly)
	case g.rehearsing:
		return nil, g.addToPlan(write)
	case g.agreed != nil && !g.covers(write):
		return nil, unconfirmed(fmt.Sprintf("Stopped before %.300s, which is not as the user was shown.", write))
	}
	delete(g.planned, write.Request)
	g.left, write.State = true, ledger.Unknown
	return g.ledger.Add(write), nil
}

func (g *gate) addToPlan(write ledger.Write) error {
	// Code that repeats a write is waiting for it to take effect.
	if g.planned[write.Request] || len(g.planned) >= maxPlannedWrites {
		return errRehearsalOver
	}
	if g.planned == nil {
		g.planned = map[action.JSON]bool{}
	}
	g.planned[write.Request], write.State = true, ledger.Planned
	g.ledger.Add(write)
	return nil
}

// covers reports whether consent to the plan extends to a write. A harmless one
// may differ from the rehearsal, where answers were empty, unless the action
// as a whole is the harm and all its writes were known.
func (g *gate) covers(write ledger.Write) bool {
	return g.planned[write.Request] || len(write.Harms) == 0 && (g.top.Kind != action.Destructive || g.agreed.partial)
}

// plan returns what a rehearsal that ended with err would write, or nil if
// there was none or it found nothing to write.
func (g *gate) plan(err error) *plan {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.rehearsing || len(g.planned) == 0 {
		return nil
	}
	return &plan{action: g.top.ID, harms: g.harms, writes: g.ledger.Writes(ledger.Planned), partial: err != nil}
}

// open ends the rehearsal. A plan with harms must have been agreed to.
func (g *gate) open(agreed *plan) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.rehearsing = false
	if len(agreed.harms) > 0 && !g.confirmed {
		g.agreed = agreed
	}
}

// holdsWritesBack reports whether a write has been planned and not sent.
func (g *gate) holdsWritesBack() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.rehearsing && len(g.planned) > 0
}

// canReplay reports whether running the call again would repeat no write.
func (g *gate) canReplay() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return !g.left
}

// suspend stops all further writes. It fails if one has left already.
func (g *gate) suspend(cause error) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.left {
		g.suspension = cause
	}
	return !g.left
}

func (g *gate) suspended() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.suspension
}

func unconfirmed(reason string) error {
	return Errorf(Unconfirmed, "%s If the user wants it, repeat the call with confirm: true.", reason)
}

func describeHarms(id string, harms []string) string {
	return "This call of " + id + " " + strings.Join(harms, ", and ")
}
