package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	listDrafts    = "mr_review.draft_note_list"
	createDraft   = "mr_review.draft_note_create"
	publishDrafts = "mr_review.draft_note_publish_all"
	approve       = "merge_request.approve"
	maxComments   = 100
)

// SubmitSteps is what Submit may call besides reading the merge request.
var SubmitSteps = []string{DiffsRoute, listDrafts, createDraft, publishDrafts, approve}

// SubmitParams are the parameters of Submit.
var SubmitParams = []action.Param{
	{Name: "project_id", Type: action.String, Required: true},
	{Name: "merge_request_iid", Type: action.Integer, Required: true},
	{Name: "comments", Type: action.Array, Doc: "Inline comments, at most 100", Items: &action.Param{Type: action.Object,
		Fields: append([]action.Param{{Name: "body", Type: action.String, Doc: "The comment, in Markdown"}}, PlaceParams...)}},
	{Name: "summary", Type: action.String, InExample: true, Doc: "Overall comment that closes the review"},
	{Name: "approve", Type: action.Boolean, Doc: "Also approve the merge request"},
	{Name: "sha", Type: action.String, Doc: "Head commit that was reviewed. Nothing is posted if it has moved"},
	{Name: "include_drafts", Type: action.Boolean, Doc: "Also publish my other pending comments on it"},
}

// draft is one comment of a review.
type draft struct {
	name string
	text string
	at   *position
	// saved says that GitLab holds it as a pending comment.
	saved bool
}

type receipt struct {
	Reference string `json:"reference,omitempty"`
	Published int    `json:"published"`
	Approved  bool   `json:"approved"`
	SHA       string `json:"sha,omitempty"`
	WebURL    string `json:"web_url,omitempty"`
}

// Submit saves every comment as a draft and publishes them together, so people
// see the whole review or none of it, and get one notification.
func Submit(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	count := len(args.JSON("comments").Items(""))
	publishes := count > 0 || strings.TrimSpace(args.Str("summary")) != "" || args.Bool("include_drafts")
	if count > maxComments {
		return action.Output{}, core.Errorf(core.Invalid, "A review takes at most %d comments. Split these %d over several.", maxComments, count)
	}
	if !publishes && !args.Bool("approve") {
		return action.Output{}, core.Errorf(core.Invalid, "The review is empty: give comments, summary or approve.")
	}
	mr, err := mergeRequest(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	result := receipt{Reference: mr.Str("references.full"), SHA: mr.Str("sha"), WebURL: mr.Str("web_url")}
	if !strings.HasPrefix(result.SHA, args.Str("sha")) {
		return action.Output{}, core.Errorf(core.Conflict, "Nothing was posted: the head is now %s. Read mr_review.changes_get again.", result.SHA)
	}
	if publishes {
		drafts, err := plan(ctx, newLocator(env, args, mr), args)
		if err != nil {
			return action.Output{}, err
		}
		if result.Published, err = publish(ctx, env, args, drafts); err != nil {
			return action.Output{}, err
		}
	}
	if args.Bool("approve") {
		if _, err := env.Call(ctx, approve, issuable.Key(args).With(action.Args{"sha": result.SHA})); err != nil {
			if publishes {
				err = workflow.Explain(err, "That concerns only the approval. All comments (%d) are published, so do not submit them again.", result.Published)
			}
			return action.Output{}, err
		}
		result.Approved = true
	}
	return action.Output{Value: action.Marshal(result)}, nil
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
		return nil, core.Errorf(core.Invalid, "Nothing was posted. Mend these and submit the whole review again.\n%s", strings.Join(faults, "\n"))
	}
	if summary := args.Str("summary"); strings.TrimSpace(summary) != "" {
		drafts = append(drafts, &draft{name: "the summary", text: summary})
	}
	return drafts, nil
}

// publish returns how many comments went out. Drafts left by an interrupted
// attempt are used again, so repeating the call duplicates nothing.
func publish(ctx context.Context, env action.Env, args action.Args, drafts []*draft) (int, error) {
	key := issuable.Key(args)
	pending, err := env.Call(ctx, listDrafts, key)
	if err != nil {
		return 0, err
	}
	var others []string
	for _, note := range pending.Value.Items("") {
		if i := slices.IndexFunc(drafts, func(d *draft) bool { return !d.saved && d.is(note) }); i >= 0 {
			drafts[i].saved = true
		} else {
			others = append(others, note.Str("id"))
		}
	}
	if len(others) > 0 && !args.Bool("include_drafts") {
		return 0, core.Errorf(core.Conflict, "Nothing was posted: your other pending comments (note_id %s) would be published with this review. "+
			"Pass include_drafts=true, or discard them with mr_review.draft_note_delete.", some(others))
	}
	for i, d := range drafts {
		env.Progress(int64(i), int64(len(drafts)), "Saving "+d.name)
		if d.saved {
			continue
		}
		note := action.Args{"note": d.text}
		if d.at != nil {
			note["position"] = action.Marshal(d.at)
		}
		if _, err := env.Call(ctx, createDraft, key.With(note)); err != nil {
			return 0, interrupted(err, "saving "+d.name, drafts)
		}
		d.saved = true
	}
	if _, err := env.Call(ctx, publishDrafts, key); core.ErrorCode(err) == core.OutcomeUnknown {
		return 0, workflow.Explain(err, "All comments were saved as drafts and may be published. No approval was sent. Do not submit again: "+
			"read mr_review.discussion_list, and only if they are missing there run %s.", publishDrafts)
	} else if err != nil {
		return 0, interrupted(err, "publishing", drafts)
	}
	return len(drafts) + len(others), nil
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
	return workflow.Explain(err, "The review stopped while %s. Nothing is published or approved. Saved as drafts that only you see: %s. "+
		"Submitting it again uses those drafts and duplicates nothing.", step, some(saved))
}
