package core

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/each"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/view"
)

const (
	// bulkTime is when a call should have ended, as clients give up at 60 s or so.
	// A run is taken to need as long as the slowest so far, or else runTime.
	bulkTime = 45 * time.Second
	runTime  = 5 * time.Second
	// readsAtOnce and writesAtOnce bound the pages or targets of a call that are in flight.
	readsAtOnce  = 8
	writesAtOnce = 4
	// mostPlanBytes and mostRowBytes bound what a call keeps for its targets. Rows are copied
	// several times on their way into a result, of which these would fill a hundred.
	mostPlanBytes = 16 << 20
	mostRowBytes  = 4 << 20
)

var errOutOfTime = Errorf(Timeout, "The call has used its time.")

// bulk is a call that takes many runs: one for each page, or each target. Every
// run goes through the steps as a call of its own would.
type bulk struct {
	session *Session
	call    Call
	started time.Time
	// resolver spares the runs the same look-ups, and user hears of their progress.
	resolver *resolver
	user     *user
	// planBytes and rowBytes count what the call keeps for its targets.
	planBytes, rowBytes atomic.Int64
	// selecting counts the items that were read to find the targets.
	selecting int
	// slowest is the longest time.Duration that a run has taken.
	slowest atomic.Int64
}

// report is the answer of a bulk call, already projected and masked.
type report struct {
	value   action.JSON
	notices []string
	// next holds the arguments to change to go on.
	next action.Args
}

func (s *Session) newBulk(call Call, entry *Entry) *bulk {
	r := s.newRun(call, entry)
	return &bulk{session: s, call: call, started: now(s.conn.Clock), resolver: r.resolver, user: r.user}
}

// newRun returns a run that asks nobody, and reports no progress of its own.
func (b *bulk) newRun(entry *Entry, args action.Args) *run {
	call := Call{Args: args, Confirm: b.call.Confirm, ReadOnly: b.call.ReadOnly, OnWrite: b.call.OnWrite}
	r := b.session.newRun(call, entry)
	r.resolver, r.admitter.resolver = b.resolver, b.resolver
	return r
}

func (b *bulk) perform(ctx context.Context, entry *Entry, args bulkArgs) (report, error) {
	// What would refuse every run is said once, and before any selector is read.
	if err := b.session.access.refusal(ctx, entry); err != nil {
		return report{}, err
	}
	if entry.Kind != action.Read && b.call.ReadOnly {
		return report{}, errMayOnlyRead(entry)
	}
	if args.scan != nil && (entry.Kind != action.Read || args.own.Has(param.OutputPath)) {
		return report{}, Errorf(Invalid, "scan reads a list, and %s writes. To write to what a scan finds, "+
			`give each: {"from": {"action", "params", "scan"}}.`, entry.ID)
	}
	if args.each == nil {
		return b.scanReport(ctx, entry, args, nil)
	}
	choice, err := each.Parse(args.each)
	if err != nil {
		return report{}, Errorf(Invalid, "each: %v.", err)
	}
	targets, notices, err := b.targets(ctx, entry, args, choice, 0)
	if err != nil {
		return report{}, err
	}
	var done report
	switch savesFiles := entry.SavesFiles && namesOutput(args, targets); {
	case len(targets) == 0:
		done = report{value: `{"each":{"targets":0}}`, notices: []string{"There are no targets, so nothing was done."}}
	case entry.Kind != action.Read && choice.Selects():
		done, err = b.preview(ctx, entry, args, targets)
	case entry.Kind != action.Read || savesFiles:
		done, err = b.write(ctx, entry, args, targets)
	case args.scan != nil:
		done, err = b.scanReport(ctx, entry, args, targets)
	default:
		done, err = b.read(ctx, entry, args, targets)
	}
	if names := secrets(args.own); len(names) > 0 && done.next != nil {
		notices = append(notices, "Add "+strings.Join(names, " and ")+" to next_call, which repeats no secret.")
	}
	done.notices = append(notices, done.notices...)
	return done, err
}

func namesOutput(args bulkArgs, targets []target) bool {
	return slices.ContainsFunc(targets, func(t target) bool { return args.forTarget(t.Args).Has(param.OutputPath) })
}

// elapsed is 0 in a session without a Clock.
func (b *bulk) elapsed() time.Duration { return now(b.session.conn.Clock).Sub(b.started) }

// progress counts on from the selection of the targets, as clients take only numbers that rise.
func (b *bulk) progress(done, total int, message string) {
	if total > 0 {
		total += b.selecting
	}
	b.user.report(int64(b.selecting+done), int64(total), message)
}

// timeRun starts timing a run, and returns what ends that.
func (b *bulk) timeRun() (end func()) {
	start := b.elapsed()
	return func() {
		if took := int64(b.elapsed() - start); took > b.slowest.Load() {
			b.slowest.Store(took) // Of two that end at once, either will do.
		}
	}
}

// pace comes before each run. It waits where GitLab's rate limit is nearly used
// up, and fails once the call should start nothing more.
func (b *bulk) pace(ctx context.Context) error {
	clock := b.session.conn.Clock
	wait := b.session.link.quota.pause(now(clock), readsAtOnce)
	left := bulkTime - b.elapsed() - max(runTime, time.Duration(b.slowest.Load()))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case left < 0:
		return errOutOfTime
	case b.planBytes.Load() > mostPlanBytes:
		return Errorf(Invalid, "The writes so far are over %d MiB.", mostPlanBytes>>20)
	case b.rowBytes.Load() > mostRowBytes:
		return Errorf(Invalid, "What the targets so far gave is over %d MiB.", mostRowBytes>>20)
	case clock == nil || wait == 0:
		return nil
	case wait > left:
		return Errorf(RateLimited, "GitLab's rate limit is nearly used up. Go on in %d s.", int(wait.Seconds())+1)
	}
	return clock.Sleep(ctx, wait)
}

// project returns a run's answer as its own result would show it, with more paths beside the view.
func (b *bulk) project(entry *Entry, done outcome, value action.JSON, also []string) (action.JSON, []string) {
	done.output.Value = value // An outcome without one is taken for a receipt, which has no view.
	in := b.session.presenter().input(entry, done)
	in.Output, in.Also = action.Output{Value: value}, also
	var notices []string
	b.session.link.share.Compute(func() { value, notices = view.Project(in) })
	return value, notices
}

// answer is what one target gave, with its value already projected.
type answer struct {
	outcome
	err error
}

// answerOf performs a target's run, and keeps only what the result shows of it.
func (b *bulk) answerOf(ctx context.Context, r *run) answer {
	ctx, account := b.session.link.begin(ctx)
	defer account.Drop()
	defer b.timeRun()()
	done, err := r.perform(ctx)
	if out := &done.output; err == nil && out.Value != "" {
		shown, notices := b.project(r.top, done, out.Value, nil)
		out.Value, out.Notices = shown, append(out.Notices, notices...)
		b.rowBytes.Add(int64(len(shown)))
	}
	return answer{done, err}
}

// named puts a target's name at the start of its row. To-dos and tags have a target of their own.
func named(name string, row action.JSON) action.JSON {
	if !row.IsObject() {
		row = action.JSON("{}").With("value", row)
	}
	key := `{"target":`
	if row.Get("target") != "" {
		key = `{"each_target":`
	}
	return action.JSON(strings.TrimSuffix(key+string(action.Marshal(name))+","+string(row[1:len(row)-1]), ",") + "}")
}

// reason is an error as a sentence of a report.
func reason(err error) string {
	if ErrorCode(err) == Internal && strings.Contains(err.Error(), context.Canceled.Error()) {
		return "The call was cancelled."
	}
	return fmt.Sprintf("%.700s", err)
}
