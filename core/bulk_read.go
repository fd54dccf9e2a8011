package core

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/each"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/parallel"
)

const (
	// rowBytes is kept for what a target's row holds beside its text.
	rowBytes = 400
	// leastShare lets a short file come whole however many there are. The table then comes in parts.
	leastShare = 1500
)

// read runs a read for every target, and makes one table of the answers.
func (b *bulk) read(ctx context.Context, entry *Entry, args bulkArgs, targets []target) (report, error) {
	endTurn, err := b.session.link.share.BulkRead(ctx)
	if err != nil {
		return report{}, b.session.link.failedRead(err)
	}
	defer endTurn()
	answers := b.readShares(ctx, entry, args, targets)
	if ctx.Err() != nil {
		return report{}, b.session.link.failedRead(ctx.Err())
	}
	tally, rows := newTally(targets), []action.JSON{}
	var notices noticeSet
	var cut []target
	for i, a := range answers {
		out := a.output
		empty := out.Value == "" || out.Value == "[]" && out.Page.Next() == nil
		if tally.addRead(targets[i], a.err, empty); a.err != nil || empty {
			continue
		}
		shown := out.Value
		notices.addFor(targets[i].Name, out.Notices...)
		if out.Page != nil && out.Page.HasMore {
			tally.HasMore = append(tally.HasMore, targets[i].Name)
		}
		if !shown.IsArray() {
			if out.Continue != nil {
				shown = shown.With("continue_with", out.Continue)
				cut = append(cut, target{Target: each.Target{Args: targets[i].Args.With(out.Continue)}})
			}
			rows = append(rows, named(targets[i].Name, shown))
		}
		for _, item := range shown.Items("") {
			rows = append(rows, named(targets[i].Name, item))
		}
	}
	if err := tally.commonFailure(); err != nil {
		return report{}, err
	}
	said := notices.all()
	if tally.HasMore != nil {
		said = slices.Insert(said, 0, "Not complete: the targets under has_more have more pages. scan reads them all.")
	}
	done := report{value: tally.addTo("{}", rows), notices: said}
	budget := b.session.engine.options.MaxResultBytes
	if cut != nil && tally.remaining == nil && canList(cut, budget) {
		done.next = action.Args{"each": listOf(cut)}
		done.notices = slices.Insert(done.notices, 0, "Not complete: the rows with continue_with are cut.")
	}
	tally.goOn(&done, targets, budget)
	return done, nil
}

// readShares gives each target an equal share of the size limit, and then what
// the short answers left over to those that were cut.
func (b *bulk) readShares(ctx context.Context, entry *Entry, args bulkArgs, targets []target) []answer {
	answers := make([]answer, len(targets))
	var finished atomic.Int64
	readAll := func(which []int, room int) {
		parallel.Each(which, readsAtOnce, func(i int) {
			a := answer{}
			if err := b.pace(ctx); err != nil {
				a.err = notStarted{err}
			} else {
				r := b.newRun(entry, args.forTarget(targets[i].Args))
				r.room = room
				a = b.answerOf(ctx, r)
			}
			if out := &a.output; out.Image != nil {
				out.Image, out.Notices = nil, append(out.Notices, "A picture is shown only in a call of its own.")
			}
			if a.err == nil || answers[i].output.Value == "" {
				answers[i] = a
			}
			n := min(int(finished.Add(1)), len(targets))
			b.progress(n, len(targets), fmt.Sprintf("Read %d of %d", n, len(targets)))
		})
	}
	budget := b.session.engine.options.MaxResultBytes - frameBytes - rowBytes*len(targets)
	share := max(budget/len(targets), leastShare)
	readAll(indexes(len(targets)), share)

	var cut []int
	for i, a := range answers {
		if a.output.Continue != nil {
			cut = append(cut, i)
		} else {
			budget -= min(len(a.output.Value), share)
		}
	}
	if len(cut) > 0 && budget/len(cut) > share+share/4 {
		readAll(cut, budget/len(cut))
	}
	return answers
}
