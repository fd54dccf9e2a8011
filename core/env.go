package core

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

// frameBytes is kept free for the notices and hints around a result's value.
const frameBytes = 1000

// unlimitedRoom bounds what is not cut to the size limit: the data of a
// resource, or what one action reads for another.
const unlimitedRoom = 8 << 20

// env implements action.Env for one action's code.
type env struct {
	run   *run
	entry *Entry
	inner bool
}

func (e *env) Send(ctx context.Context, args action.Args) (action.Output, error) {
	return e.run.sender.send(ctx, e.entry, args, e.Room())
}

func (e *env) Call(ctx context.Context, target string, args action.Args) (action.Output, error) {
	entry, err := e.target(target)
	if err != nil {
		return action.Output{}, err
	}
	out, _, err := e.run.execute(ctx, entry, args, true)
	return out, err
}

func (e *env) Open(ctx context.Context, target string, args action.Args) (*action.Stream, error) {
	if target == "" {
		return e.run.sender.open(ctx, e.entry, args)
	}
	entry, err := e.target(target)
	if err != nil {
		return nil, err
	}
	if args, _, err = e.run.admitter.admit(ctx, entry, args, true); err != nil {
		return nil, err
	}
	if args, err = e.run.resolver.resolve(ctx, entry.spec(), args); err != nil {
		return nil, err
	}
	return e.run.sender.open(ctx, entry, args)
}

// target finds what the action's code wants to call, if it has declared it.
func (e *env) target(name string) (*Entry, error) {
	if a := e.entry.action; !slices.Contains(a.Uses, name) && !slices.Contains(a.MayUse, name) {
		return nil, Errorf(Internal, "%s calls %s without declaring it in Uses or MayUse.", a.ID, name)
	}
	if route.Is(name) {
		return e.entry.engine.routeEntry(name), nil
	}
	if entry := e.entry.engine.byName[name]; !entry.excluded {
		return entry, nil
	}
	return nil, Errorf(Withheld, "This needs an action that the operator has excluded (%s).", name)
}

func (e *env) ListFiles(dir string) ([]string, error) {
	files := e.run.session.conn.Files
	if files == nil {
		return nil, errNoFiles
	}
	paths, err := files.List(dir)
	return paths, asInvalid(err)
}

func (e *env) Hold(ctx context.Context, bytes int) error {
	return hold(ctx, flight.From(ctx), bytes, 0)
}

func (e *env) Consent(effect action.Effect) error { return e.run.gate.raise([]string{effect.String()}) }

func (e *env) Exclusively(ctx context.Context, read func() (string, error), write func() error) error {
	onInstance := func() (string, error) {
		key, err := read()
		return e.BaseURL() + " " + key, err
	}
	return e.entry.engine.objects.Do(ctx, onInstance, write)
}

func (e *env) Remember(key, value string) { e.run.session.memory.Remember(key, value) }

func (e *env) Recall(key string) string { return e.run.session.memory.Recall(key) }

func (e *env) Shown() bool { return !e.inner && !e.run.forCode }

func (e *env) Nested() bool { return e.inner }

func (e *env) Mask(text string) string { return e.run.session.mask(text) }

func (e *env) Ask(ctx context.Context, question action.Question) (action.Answer, error) {
	return e.run.user.ask(ctx, question)
}

func (e *env) Progress(done, total int64, message string) { e.run.user.report(done, total, message) }

func (e *env) Now() time.Time { return now(e.run.session.conn.Clock) }

func (e *env) Sleep(ctx context.Context, d time.Duration) error {
	clock := e.run.session.conn.Clock
	switch {
	case e.run.gate.holdsWritesBack():
		return errRehearsalOver
	case clock == nil:
		return Errorf(Unavailable, "%s waits, and this session has no Clock.", e.entry.ID)
	}
	flight.From(ctx).Drop() // Polling does not add up, and nobody waits for a sleeper.
	return clock.Sleep(ctx, d)
}

func (e *env) Room() int {
	if !e.Shown() {
		return unlimitedRoom
	}
	return cmp.Or(e.run.room, e.entry.engine.options.MaxResultBytes-frameBytes)
}

func (e *env) BaseURL() string { return e.run.session.conn.URL }

func (e *env) Tier(ctx context.Context) action.Tier {
	if found := e.run.session.access.certainTier(ctx); found.Certain() {
		return found.Tier
	}
	return action.Ultimate
}

func (e *env) AtLeast(ctx context.Context, version string) bool {
	return !e.run.session.access.version(ctx).Before(version)
}

func (e *env) Confined() bool { return e.entry.engine.options.confined() }

func (e *env) Checkout(ctx context.Context) (action.Location, bool) {
	return locate(ctx, e.run.session.conn.Checkout)
}

func (e *env) About(ctx context.Context) action.JSON {
	return e.run.session.access.about(ctx, e.entry.engine.entries)
}
