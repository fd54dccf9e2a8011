package review

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/policy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// draftsAtOnce bounds the comments that are being saved at one time.
const draftsAtOnce = 8

// draft is one comment of a review.
type draft struct {
	name string
	text string
	at   *position
	// saved says that GitLab holds it as a pending comment.
	saved bool
	// closing marks the summary.
	closing bool
}

// plan places every comment, and reports all that are wrong at once.
func plan(ctx context.Context, places *locator, args action.Args) ([]*draft, error) {
	var drafts []*draft
	var faults []string
	for i, comment := range args.JSON("comments").Items("") {
		name := fmt.Sprintf("comment %d", i+1)
		at, text, err := places.place(ctx, comment, comment.Str("body"))
		switch {
		case err != nil && (core.ErrorCode(err) != core.Invalid || workflow.Status(err) != 0):
			return nil, err
		case err != nil:
			faults = append(faults, name+": "+err.Error())
		case strings.TrimSpace(text) == "":
			faults = append(faults, name+": It needs a body or a suggestion.")
		}
		drafts = append(drafts, &draft{name: name, text: text, at: at})
	}
	if len(faults) > 0 {
		return nil, core.Errorf(core.Invalid,
			"Nothing was posted. Mend these and submit the whole review again.\n%s", strings.Join(faults, "\n"))
	}
	if summary := args.Str("summary"); strings.TrimSpace(summary) != "" {
		drafts = append(drafts, &draft{name: "the summary", text: summary, closing: true})
	}
	return drafts, nil
}

// markSaved finds the drafts that an interrupted attempt left, so that repeating
// the call duplicates nothing. It returns the IDs of the user's other drafts.
func markSaved(drafts []*draft, pending action.JSON) (others []string) {
	for _, note := range pending.Items("") {
		if i := slices.IndexFunc(drafts, func(d *draft) bool { return !d.saved && d.is(note) }); i >= 0 {
			drafts[i].saved = true
		} else {
			others = append(others, note.Str("id"))
		}
	}
	return others
}

// withQuickActions returns those of the IDs whose pending comment GitLab may run as a command.
func withQuickActions(pending action.JSON, ids []string) (found []string) {
	effects := []action.Effect{{Harm: action.QuickActions}}
	for _, note := range pending.Items("") {
		commands := policy.QuickActions(effects, action.Args{"note": note.Str("note")})
		if commands != nil && slices.Contains(ids, note.Str("id")) {
			found = append(found, note.Str("id"))
		}
	}
	return found
}

// save stores the drafts side by side. GitLab shows comments in the order in which
// they were saved, so those on one place go in turn, and the summary goes last.
func save(ctx context.Context, env action.Env, key action.Args, drafts []*draft) error {
	var queues [][]*draft
	var closing []*draft
	for _, d := range drafts {
		switch i := slices.IndexFunc(queues, func(queue []*draft) bool { return queue[0].place() == d.place() }); {
		case d.saved:
		case d.closing:
			closing = append(closing, d)
		case i >= 0:
			queues[i] = append(queues[i], d)
		default:
			queues = append(queues, []*draft{d})
		}
	}
	type failure struct {
		name string
		err  error
	}
	var done atomic.Int64
	var failed atomic.Pointer[failure]
	saveInTurn := func(queue []*draft) {
		for _, d := range queue {
			if failed.Load() != nil {
				return
			}
			note := action.Args{"note": d.text}
			if d.at != nil {
				note["position"] = action.Marshal(d.at)
			}
			if _, err := env.Call(ctx, createDraft, key.With(note)); err != nil {
				failed.CompareAndSwap(nil, &failure{d.name, err})
				return
			}
			d.saved = true
			env.Progress(done.Add(1), int64(len(drafts)), "Saved "+d.name)
		}
	}
	workflow.Each(queues, draftsAtOnce, saveInTurn)
	saveInTurn(closing)
	if first := failed.Load(); first != nil {
		return interrupted(first.err, "saving "+first.name, drafts)
	}
	return nil
}

// place is the same for comments that GitLab shows one below the other.
func (d *draft) place() string {
	if d.at == nil {
		return ""
	}
	return fmt.Sprint(d.at.OldLine, d.at.NewLine, " ", d.at.NewPath)
}

func (d *draft) is(note action.JSON) bool {
	var at position
	if d.at != nil {
		at = *d.at
	}
	return strings.TrimSpace(note.Str("note")) == strings.TrimSpace(d.text) && !note.Has("discussion_id") &&
		note.Str("position.head_sha") == at.HeadSHA && note.Str("position.new_path") == at.NewPath &&
		note.Int("position.new_line") == at.NewLine && note.Int("position.old_line") == at.OldLine
}

func interrupted(err error, step string, drafts []*draft) error {
	var saved []string
	for _, d := range drafts {
		if d.saved {
			saved = append(saved, d.name)
		}
	}
	return workflow.Explain(err, "The review stopped while %s. Nothing is published or approved. "+
		"Saved as drafts that only you see: %s. Submitting it again uses those drafts and duplicates nothing.",
		step, some(saved))
}
