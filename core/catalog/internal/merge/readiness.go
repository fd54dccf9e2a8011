package merge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/heads"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/review"
)

type finding struct {
	// Check is GitLab's detailed_merge_status for it, where there is one.
	Check  string `json:"check"`
	Reason string `json:"reason"`
}

// Verdict says whether a merge request can merge, and why not.
type Verdict struct {
	Ready      bool        `json:"ready"`
	Status     string      `json:"detailed_merge_status,omitempty"`
	AutoMerge  bool        `json:"merge_when_pipeline_succeeds,omitempty"`
	Pipeline   action.JSON `json:"head_pipeline,omitempty"`
	ApprovedBy []string    `json:"approved_by,omitempty"`
	Blockers   []finding   `json:"blockers,omitempty"`
	Warnings   []finding   `json:"warnings,omitempty"`
}

// Readiness lists every blocker of a merge request.
func Readiness(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	state, err := ReadState(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	mr, verdict := state.MergeRequest, state.Verdict()
	report := struct {
		Reference string `json:"reference,omitempty"`
		Title     string `json:"title"`
		SHA       string `json:"sha,omitempty"`
		Verdict
	}{mr.Str("references.full"), mr.Str("title"), mr.Str("sha"), verdict}
	return action.Output{
		Value: action.Marshal(report), Notices: append(state.Notices, heads.Show(env, mr)...), Next: verdict.Next(),
	}, nil
}

// Verdict judges the state. GitLab's REST API names only the first blocker, so
// the rest come from the project's rules, approvals, threads and GraphQL's checks.
func (s *State) Verdict() Verdict {
	mr := s.MergeRequest
	r := Verdict{Status: mr.Str("detailed_merge_status")}
	if mr.Str("state") != "opened" {
		r.Blockers = []finding{{"not_open", stateWords(mr)}}
		return r
	}
	r.checkBranch(mr, s.project, s.conflicts)
	r.checkPipeline(mr, s.project)
	r.checkThreads(mr, s.Threads)
	r.checkPeople(s.approvals, s.reviewers, s.paid)
	for _, block := range s.blocks.Items("") {
		if other := block.Get("blocking_merge_request"); other.Has("state") && other.Str("state") != "merged" {
			r.add(true, "merge_request_blocked", other.Str("references.full")+" has to merge first.")
		}
	}
	r.addFailed(s.checks)
	r.conclude(mr)
	return r
}

// Next returns the actions that deal with what was found.
func (r *Verdict) Next() []string {
	next := []string{}
	denied := slices.ContainsFunc(r.Warnings, func(f finding) bool { return f.Check == "permission" })
	if r.Ready && !r.AutoMerge && !denied {
		next = append(next, "merge_request.merge")
	}
	for _, f := range slices.Concat(r.Blockers, r.Warnings) {
		id := remedy(f.Check)
		if f.Check == "ci_must_pass" && r.Pipeline == "" {
			id = "merge_request.create_pipeline"
		}
		if id != "" && !slices.Contains(next, id) {
			next = append(next, id)
		}
	}
	return next
}

// add records a finding. GitLab's own verdict overrules ours on whether it blocks.
func (r *Verdict) add(blocks bool, check, reason string) {
	if check == r.Status || blocks && r.Status != "mergeable" {
		r.Blockers = append(r.Blockers, finding{check, reason})
	} else {
		r.Warnings = append(r.Warnings, finding{check, reason})
	}
}

func (r *Verdict) checkBranch(mr, project action.JSON, conflicts []string) {
	if mr.Bool("draft") || mr.Bool("work_in_progress") {
		r.add(true, "draft_status", statusWords("draft_status"))
	}
	if len(conflicts) > 0 {
		const most = 10
		r.add(true, "conflict", fmt.Sprintf("Files that conflict with the target branch: %d, %q. %s",
			len(conflicts), conflicts[:min(len(conflicts), most)], seeConflicts))
	} else if hasConflicts(mr) {
		r.add(true, "conflict", statusWords("conflict"))
	}
	method := project.Str("merge_method")
	if behind := mr.Int("diverged_commits_count"); behind > 0 && (method == "ff" || method == "rebase_merge") {
		r.add(true, "need_rebase",
			fmt.Sprintf("Commits behind the target branch: %d. Run merge_request.rebase.", behind))
	}
}

func (r *Verdict) checkPipeline(mr, project action.JSON) {
	required, pipeline := project.Bool("only_allow_merge_if_pipeline_succeeds"), mr.Get("head_pipeline")
	if pipeline.IsObject() {
		r.Pipeline = action.JSON("{}").With("id", pipeline.Get("id")).With("status", pipeline.Get("status"))
	}
	switch status := pipeline.Str("status"); status {
	case "success":
	case "":
		if pipeline == "" && project.Str("builds_access_level") != "disabled" { // Without one it is null.
			r.add(false, "hidden_pipeline", "Your role may not see its pipeline, which may have failed.")
		} else if required {
			r.add(true, "ci_must_pass",
				"It has no pipeline and needs a successful one. Start one with merge_request.create_pipeline.")
		}
	case "failed":
		r.add(required, "ci_must_pass", "Its pipeline failed. pipeline.diagnose says why.")
	case "skipped":
		allowed := project.Bool("allow_merge_on_skipped_pipeline")
		r.add(required && !allowed, "ci_must_pass", "Its pipeline was skipped.")
	case "canceled", "canceling":
		r.add(required, "ci_must_pass", "Its pipeline was canceled. Run it again with pipeline.retry.")
	case "manual":
		r.add(required, "ci_must_pass", "Its pipeline waits for someone to start a manual job.")
	default:
		r.add(required, "ci_still_running", statusWords("ci_still_running"))
	}
}

func (r *Verdict) checkThreads(mr action.JSON, threads action.Output) {
	blocks := mr.Get("blocking_discussions_resolved") == "false"
	if open := len(review.Unresolved(threads.Value)); open > 0 {
		count := fmt.Sprint(open)
		if threads.Page.Next() != nil {
			count += " or more"
		}
		r.add(blocks, "discussions_not_resolved",
			"Unresolved threads: "+count+". See mr_review.discussion_list with unresolved=true.")
	} else if blocks {
		r.add(true, "discussions_not_resolved", statusWords("discussions_not_resolved"))
	}
}

func (r *Verdict) checkPeople(approvals, reviewers action.JSON, paid bool) {
	for _, approval := range approvals.Items("approved_by") {
		r.ApprovedBy = append(r.ApprovedBy, approval.Str("user.username"))
	}
	if left := approvals.Int("approvals_left"); left > 0 {
		var rules []string
		for _, rule := range approvals.Items("approval_rules_left") {
			rules = append(rules, rule.Str("name"))
		}
		reason := fmt.Sprintf("Approvals still needed: %d", left)
		if len(rules) > 0 {
			reason += " (" + strings.Join(rules, ", ") + ")"
		}
		r.add(true, "not_approved", reason+".")
	}
	for _, reviewer := range reviewers.Items("") {
		if reviewer.Str("state") == "requested_changes" {
			r.add(paid, "requested_changes", "@"+reviewer.Str("user.username")+" has requested changes.")
		}
	}
}

// addFailed adds the failed checks that nothing else has found.
func (r *Verdict) addFailed(checks action.JSON) {
	for _, check := range checks.Items("") {
		name := strings.ToLower(check.Str("identifier"))
		found := slices.ContainsFunc(slices.Concat(r.Blockers, r.Warnings), func(f finding) bool {
			return f.Check == name || f.Check == "ci_still_running" && name == "ci_must_pass"
		})
		if check.Str("status") == "FAILED" && !found {
			r.add(true, name, statusWords(name))
		}
	}
}

func (r *Verdict) conclude(mr action.JSON) {
	status := r.Status
	if status == "" && mr.Str("merge_status") != "can_be_merged" && len(r.Blockers) == 0 {
		status = "unchecked" // GitLab before 15.6 has only merge_status
	}
	listed := slices.ContainsFunc(r.Blockers, func(f finding) bool { return f.Check == status })
	if status != "" && status != "mergeable" && !listed {
		r.Blockers = slices.Insert(r.Blockers, 0, finding{status, statusWords(status)})
	}
	if mr.Get("user.can_merge") == "false" {
		r.add(false, "permission", mayNotMerge)
	}
	r.Ready, r.AutoMerge = len(r.Blockers) == 0, mr.Bool("merge_when_pipeline_succeeds")
}
