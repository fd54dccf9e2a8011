package core

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/each"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/ledger"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/parallel"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// failuresInARow ends a bulk write.
const failuresInARow = 5

// step is one target of a bulk write.
type step struct {
	target
	run *run
	// plan is nil if the rehearsal ended the step: it failed, or found nothing to write.
	plan *plan
	answer
}

// preview answers a write to a selector. It writes nothing, and its next call
// lists exactly the targets that it shows.
func (b *bulk) preview(ctx context.Context, entry *Entry, args bulkArgs, targets []target) (report, error) {
	// Wrong arguments are better found now than after the user has agreed.
	r := b.newRun(entry, args.forTarget(targets[0].Args))
	r.gate.rehearse()
	if _, _, err := r.admitter.admit(ctx, entry, r.call.Args, false); err != nil {
		return report{}, err
	}
	notices := []string{"Nothing was written. If the user agrees to these targets, make next_call with confirm: true."}
	if harms := r.gate.harms; len(harms) > 0 {
		notices = append(notices, describeHarms(entry.ID, harms)+".")
	}
	all := len(targets)
	targets = fitting(targets[:min(all, each.MostWrites)], b.session.engine.options.MaxResultBytes/2)
	if len(targets) < all {
		notices = slices.Insert(notices, 0, fmt.Sprintf("Not complete: these are the first %d of %d targets. "+
			"For the others, select again with a condition that leaves these out.", len(targets), all))
	}
	// Titles help a person judge. The names alone are in next_call.
	const titled, longestTitle = 10, 80
	rows := []action.JSON{}
	for _, t := range targets[:min(len(targets), titled)] {
		if t.title != "" {
			title := fmt.Sprintf("%.*s", longestTitle, t.title)
			rows = append(rows, named(t.Name, action.JSON("{}").With("title", title)))
		}
	}
	value := action.JSON(`{"status":"preview"}`).With("each", action.Args{"targets": len(targets)})
	if len(rows) > 0 {
		value = value.With("first_targets", rows)
	}
	return report{value: value, notices: notices, next: action.Args{"each": listOf(targets)}}, nil
}

// write rehearses every target, gets consent, and only then sends.
func (b *bulk) write(ctx context.Context, entry *Entry, args bulkArgs, targets []target) (report, error) {
	if len(targets) > each.MostWrites {
		return report{}, Errorf(Invalid, "each: a write takes at most %d targets.", each.MostWrites)
	}
	steps, err := b.rehearse(ctx, entry, args, targets)
	if err != nil {
		return report{}, err
	}
	var notices noticeSet
	if repeated := len(targets) - len(steps); repeated > 0 {
		notices.add(fmt.Sprintf("Targets that repeat an earlier one were left out: %d.", repeated))
	}
	options := &b.session.engine.options
	whole := wholePlan(entry, steps)
	whole.masker.Option = options.Names.RevealSecrets
	switch {
	case len(whole.writes) == 0:
	case options.SafeMode:
		if port, ok := b.session.conn.REST.(Redactor); ok {
			whole.redact(port)
		}
		out := whole.preview()
		masker := steps[0].run.sender.masker()
		masker.Reveals = ""
		return report{value: masker.Apply(out.Value), notices: append(out.Notices, notices.all()...)}, nil
	case len(whole.harms) > 0 && !b.call.Confirm && !options.SkipConfirmation:
		if !b.call.AskToConfirm && len(whole.writes) == len(steps) {
			whole.writes = nil // A refusal need not repeat the caller's own list.
		}
		if err := b.user.agree(ctx, whole, b.call.AskToConfirm); err != nil {
			return report{}, err
		}
		b.started = now(b.session.conn.Clock) // The user may have taken any time to answer.
	}
	b.planBytes.Store(0) // A write that was agreed to is not held up by the size of its plan.
	b.send(ctx, steps, writesInFlight(entry, whole))
	return b.writeReport(entry, args, steps, &notices), nil
}

// rehearse returns a step for each distinct target. It fails if any has bad arguments.
func (b *bulk) rehearse(ctx context.Context, entry *Entry, args bulkArgs, targets []target) ([]*step, error) {
	steps := parallel.Map(targets, readsAtOnce, func(t target) *step {
		s := &step{target: t, run: b.newRun(entry, args.forTarget(t.Args))}
		if s.err = b.pace(ctx); s.err == nil && b.elapsed() > bulkTime/2 {
			s.err = errOutOfTime
		}
		if s.err != nil {
			s.err = notStarted{s.err}
			return s
		}
		b.rehearseStep(ctx, s)
		return s
	})
	if ctx.Err() != nil {
		return nil, b.session.link.failedRead(ctx.Err())
	}
	seen := map[string]bool{}
	var distinct []*step
	for _, s := range steps {
		if stopped, ok := errors.AsType[notStarted](s.err); ok {
			const advice = "Nothing was written, as not every target could be checked. Give fewer."
			return nil, withSentence(stopped.error, advice)
		}
		// What GitLab answers about one target is for the report. What we refuse is the caller's to mend.
		if failure, ok := errors.AsType[*Error](s.err); ok && failure.Status == 0 &&
			slices.Contains([]Code{Invalid, Withheld, NotFound}, failure.Code) {
			return nil, fmt.Errorf("nothing was written, because of %.200s. %w", s.Name, s.err)
		}
		if s.plan != nil {
			digest := ledger.Digest(s.plan.writes, nil)
			if seen[digest] {
				continue
			}
			seen[digest] = true
		}
		distinct = append(distinct, s)
	}
	return distinct, nil
}

func (b *bulk) rehearseStep(ctx context.Context, s *step) {
	ctx, account := b.session.link.begin(ctx)
	defer account.Drop()
	s.run.gate.rehearse()
	done, err := s.run.attempt(ctx)
	if s.plan = s.run.gate.plan(err); s.plan == nil {
		s.outcome, s.err = s.run.account(ctx, done, err)
		s.output.Value = ""
		return
	}
	for _, write := range s.plan.writes {
		b.planBytes.Add(int64(len(write.Request)))
	}
}

// wholePlan joins the plans of the steps. Writing to several targets is a harm of its own.
func wholePlan(entry *Entry, steps []*step) *plan {
	whole, targets := &plan{action: entry.ID}, 0
	for _, s := range steps {
		if s.plan == nil {
			continue
		}
		targets++
		whole.writes, whole.partial = append(whole.writes, s.plan.writes...), whole.partial || s.plan.partial
		for _, harm := range s.plan.harms {
			if !slices.Contains(whole.harms, harm) {
				whole.harms = append(whole.harms, harm)
			}
		}
	}
	if targets > 1 {
		whole.harms = append([]string{fmt.Sprintf("writes to %d targets", targets)}, whole.harms...)
	}
	return whole
}

// writesInFlight keeps what is created or committed in one project in the
// caller's order. Commits to one branch at the same time would also collide.
func writesInFlight(entry *Entry, whole *plan) int {
	places := map[string]bool{}
	for _, write := range whole.writes {
		places[write.Target] = true
	}
	if len(places) == 1 && (entry.route.Method == "POST" || entry.action.GitPaths) {
		return 1
	}
	return writesAtOnce
}

// send runs the planned steps, until there is a reason to start no more.
func (b *bulk) send(ctx context.Context, steps []*step, atOnce int) {
	var (
		mu                 sync.Mutex
		stop               error
		failures, finished int
	)
	parallel.Each(steps, atOnce, func(s *step) {
		if s.plan == nil {
			return
		}
		paced := b.pace(ctx)
		mu.Lock()
		if stop == nil {
			stop = paced
		}
		stopped := stop
		mu.Unlock()
		if stopped != nil {
			s.err = notStarted{stopped}
			return
		}
		s.run.gate.open(s.plan)
		s.answer = b.answerOf(ctx, s.run)

		mu.Lock()
		defer mu.Unlock()
		switch code := ErrorCode(s.err); {
		case s.err == nil:
			failures = 0
		case !s.mayHaveWritten() && (ctx.Err() != nil || code == RateLimited || code == Unauthenticated):
			stop, s.err = s.err, notStarted{s.err}
		case code != NotFound:
			if failures++; failures >= failuresInARow && stop == nil {
				stop = Errorf(Unavailable, "%d targets in a row failed.", failures)
			}
		}
		finished++
		b.progress(finished, len(steps), fmt.Sprintf("Wrote %d of %d", finished, len(steps)))
	})
}

func (s *step) mayHaveWritten() bool {
	return slices.ContainsFunc(s.writes, func(w ledger.Write) bool { return w.State != ledger.Failed })
}

func (b *bulk) writeReport(entry *Entry, args bulkArgs, steps []*step, notices *noticeSet) report {
	tally := tally{count: len(steps)}
	// A change is what the caller asked for, but what is new has to be shown.
	showsRows := args.own.Has(param.Fields) || !slices.Contains([]string{"PUT", "PATCH", "DELETE"}, entry.route.Method)
	var rows []action.JSON
	var targets []target
	for _, s := range steps {
		targets = append(targets, s.target)
		unknown := slices.ContainsFunc(s.writes, func(w ledger.Write) bool { return w.State == ledger.Unknown })
		tally.addWrite(s.target, s.err, unknown)
		if s.err != nil {
			continue
		}
		notices.addFor(s.Name, s.output.Notices...)
		if (showsRows || entry.action.Reveals != "") && s.output.Value != "" {
			rows = append(rows, named(s.Name, s.output.Value))
		}
	}
	done := report{value: tally.addTo("{}", rows), notices: notices.all()}
	if len(tally.Unknown) > 0 {
		const caution = "The writes under unknown may have happened. Read before repeating them."
		done.notices = slices.Insert(done.notices, 0, caution)
	}
	tally.goOn(&done, targets, b.session.engine.options.MaxResultBytes)
	if done.next != nil && b.call.Confirm {
		done.next["confirm"] = true
	}
	return done
}
