package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/heads"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	listDrafts     = "mr_review.draft_note_list"
	createDraft    = "mr_review.draft_note_create"
	publishDrafts  = "mr_review.draft_note_publish_all"
	approve        = "merge_request.approve"
	reviewersRoute = issuable.MergeRequestRoute + "/reviewers"

	maxComments = 100
	// reviewerStateSince is the release from which a review can request changes.
	reviewerStateSince = "19.2"
)

// SubmitSteps is what Submit may call besides reading the merge request.
var SubmitSteps = append(
	[]string{DiffsRoute, listDrafts, createDraft, publishDrafts, approve, reviewersRoute, workflow.UserRoute},
	heads.CheckRoutes...)

// SubmitParams are the parameters of Submit, besides those that name the merge request.
var SubmitParams = []action.Param{
	{Name: "comments", Type: action.Array, Doc: "Inline comments, at most 100", Items: &action.Param{
		Type: action.Object,
		Fields: append(
			[]action.Param{{Name: "body", Type: action.String, Doc: "The comment, in Markdown"}}, PlaceParams...),
	}},
	{Name: "summary", Type: action.String, InExample: true, Doc: "Overall comment that closes the review"},
	{Name: "approve", Type: action.Boolean, Doc: "Also approve the merge request"},
	{Name: "request_changes", Type: action.Boolean, Doc: "Also request changes, which withdraws my approval"},
	{Name: "sha", Type: action.String, Doc: "Head commit that was reviewed. Nothing is posted if it has moved"},
	{Name: "include_drafts", Type: action.Boolean, Doc: "Also publish my other pending comments on it"},
}

type receipt struct {
	Reference string `json:"reference,omitempty"`
	Published int    `json:"published"`
	Approved  bool   `json:"approved"`
	// ChangesRequested is nil unless the call asked for it.
	ChangesRequested *bool  `json:"changes_requested,omitempty"`
	SHA              string `json:"sha,omitempty"`
	WebURL           string `json:"web_url,omitempty"`
}

// submission is one call of Submit.
type submission struct {
	env       action.Env
	args, key action.Args
	// publishes is false for a review that only approves.
	publishes bool
	// published stays false in a rehearsal.
	published bool
	result    receipt
	notices   []string
}

// Submit saves every comment as a draft and publishes them together, so people
// see the whole review or none of it, and get one notification.
func Submit(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	s := &submission{env: env, args: args, key: issuable.Key(args)}
	if err := s.check(ctx); err != nil {
		return action.Output{}, err
	}
	places, pending, err := s.read(ctx)
	if err == nil && s.publishes {
		err = s.publish(ctx, places, pending)
	}
	if err == nil {
		err = s.conclude(ctx)
	}
	if err != nil {
		return action.Output{}, err
	}
	out := action.Output{Value: action.Marshal(s.result), Notices: s.notices}
	if !s.result.Approved {
		out.Next = []string{"mr_review.discussion_list"}
	}
	return out, nil
}

func (s *submission) check(ctx context.Context) error {
	count, requestsChanges := len(s.args.JSON("comments").Items("")), s.args.Bool("request_changes")
	s.publishes = count > 0 || strings.TrimSpace(s.args.Str("summary")) != "" ||
		s.args.Bool("include_drafts") || requestsChanges
	switch {
	case count > maxComments:
		return core.Errorf(core.Invalid,
			"A review takes at most %d comments. Split these %d over several.", maxComments, count)
	case !s.publishes && !s.args.Bool("approve"):
		return core.Errorf(core.Invalid, "The review is empty: give comments, summary, approve or request_changes.")
	case requestsChanges && s.args.Bool("approve"):
		return core.Errorf(core.Invalid, "A review either approves or requests changes. Give only one of them.")
	case requestsChanges && !s.env.AtLeast(ctx, reviewerStateSince):
		return core.Errorf(core.Invalid, "Nothing was posted: request_changes needs GitLab %s. Submit without it. "+
			"From 17.0 a reviewer can then send the quick action \"/submit_review requested_changes\" "+
			"with mr_review.note_create.", reviewerStateSince)
	}
	return nil
}

// read fetches at once what the review rests on, and checks the head.
func (s *submission) read(ctx context.Context) (places *locator, pending action.JSON, err error) {
	places = newLocator(s.env, s.args, "")
	inline := slices.ContainsFunc(s.args.JSON("comments").Items(""), func(comment action.JSON) bool {
		return comment.Str("file_path") != ""
	})
	var mr action.JSON
	var drafts workflow.Read
	var diffErr error
	atOnce(func() { mr, err = mergeRequest(ctx, s.env, s.args) }, func() {
		if inline {
			diffErr = places.readPage(ctx)
		}
	}, func() {
		if s.publishes {
			drafts.Output, drafts.Err = s.env.Call(ctx, listDrafts, s.key)
		}
	})
	if err := cmp.Or(err, diffErr, drafts.Err); err != nil {
		return nil, "", err
	}
	places.refs = mr.Get("diff_refs")
	s.result = receipt{Reference: mr.Str("references.full"), SHA: mr.Str("sha"), WebURL: mr.Str("web_url")}
	switch given := strings.ToLower(strings.TrimSpace(s.args.Str("sha"))); {
	case !strings.HasPrefix(s.result.SHA, given):
		err = core.Errorf(core.Conflict, "Nothing was posted: the head is now %s. "+
			"mr_review.changes_get with since=%s shows what is new.", s.result.SHA, given)
	case given == "" && (inline || s.args.Bool("approve")): // Line numbers too are those of the head that was seen.
		err = heads.Check(ctx, s.env, mr)
	}
	return places, drafts.Value, err
}

func (s *submission) publish(ctx context.Context, places *locator, pending action.JSON) error {
	drafts, err := plan(ctx, places, s.args)
	if err != nil {
		return err
	}
	others := markSaved(drafts, pending)
	if len(others) > 0 && !s.args.Bool("include_drafts") {
		return core.Errorf(core.Conflict, "Nothing was posted: your other pending comments (note_id %s) would be "+
			"published with this review. Pass include_drafts=true, or discard them with mr_review.draft_note_delete.",
			some(others))
	}
	if commanding := withQuickActions(pending, others); commanding != nil {
		return core.Errorf(core.Conflict, "Nothing was posted: your other pending comments (note_id %s) hold quick "+
			"actions, which GitLab runs on publishing. Publish them first with %s, or discard them.",
			some(commanding), publishDrafts)
	}
	if err := save(ctx, s.env, s.key, drafts); err != nil {
		return err
	}
	request := s.key
	if s.args.Bool("request_changes") {
		request = request.With(action.Args{"reviewer_state": "requested_changes"})
	}
	out, err := s.env.Call(ctx, publishDrafts, request)
	switch {
	case core.ErrorCode(err) == core.OutcomeUnknown:
		return workflow.Explain(err, "All comments were saved as drafts and may be published. No approval was sent. "+
			"Do not submit again: read mr_review.discussion_list, and only if they are missing there run %s.",
			publishDrafts)
	case err != nil:
		return interrupted(err, "publishing", drafts)
	}
	s.published, s.result.Published = !out.Planned, len(drafts)+len(others)
	return nil
}

// verify looks for what GitLab does not report: a draft that it could not
// publish, and a request for changes that it did not record.
func (s *submission) verify(ctx context.Context) {
	left := &workflow.Read{Target: listDrafts, Args: s.key}
	reviewers := &workflow.Read{Target: reviewersRoute, Args: s.key.With(action.Args{"per_page": 100})}
	me := &workflow.Read{Target: workflow.UserRoute}
	if s.args.Bool("request_changes") {
		workflow.Together(ctx, s.env, left, reviewers, me)
		recorded := slices.ContainsFunc(reviewers.Value.Items(""), func(reviewer action.JSON) bool {
			return reviewer.Str("user.id") == me.Value.Str("id") && reviewer.Str("state") == "requested_changes"
		})
		if s.result.ChangesRequested = &recorded; !recorded {
			s.notices = append(s.notices, "The review is published, but merge_request.reviewers does not show you as "+
				"requesting changes. That takes a reviewer who may update the merge request.")
		}
	} else {
		workflow.Together(ctx, s.env, left)
	}
	if kept := len(left.Value.Items("")); kept > 0 {
		s.result.Published = max(s.result.Published-kept, 0)
		s.notices = append(s.notices,
			fmt.Sprintf("Comments that GitLab did not publish: %d. %s shows them.", kept, listDrafts))
	}
}

// conclude approves if asked to, and meanwhile checks what was published.
func (s *submission) conclude(ctx context.Context) (err error) {
	approval := s.key.With(action.Args{"sha": s.result.SHA})
	atOnce(func() {
		if s.published {
			s.verify(ctx)
		}
	}, func() {
		if s.args.Bool("approve") {
			_, err = s.env.Call(ctx, approve, approval)
		}
	})
	if err != nil && s.publishes {
		return workflow.Explain(err, "That concerns only the approval. "+
			"All comments (%d) are published, so do not submit them again.", s.result.Published)
	}
	s.result.Approved = s.args.Bool("approve") && err == nil
	return err
}
