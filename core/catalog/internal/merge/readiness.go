package merge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// ReadinessReads is what Readiness reads besides the merge request.
var ReadinessReads = []string{workflow.ProjectRoute, "merge_request.approval_config", "merge_request.reviewers", "mr_review.discussion_list", "merge_request.dependencies_list"}

type finding struct {
	// Check is GitLab's detailed_merge_status for it, where there is one.
	Check  string `json:"check"`
	Reason string `json:"reason"`
}

type report struct {
	Reference  string      `json:"reference,omitempty"`
	Title      string      `json:"title"`
	Ready      bool        `json:"ready"`
	Status     string      `json:"detailed_merge_status,omitempty"`
	SHA        string      `json:"sha,omitempty"`
	AutoMerge  bool        `json:"merge_when_pipeline_succeeds,omitempty"`
	Pipeline   action.JSON `json:"head_pipeline,omitempty"`
	ApprovedBy []string    `json:"approved_by,omitempty"`
	Blockers   []finding   `json:"blockers,omitempty"`
	Warnings   []finding   `json:"warnings,omitempty"`
}

// Readiness lists every blocker of a merge request. GitLab names only the
// first, so the rest come from the project's rules, approvals and threads.
func Readiness(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	key := issuable.Key(args)
	out, err := env.Call(ctx, "merge_request.get", key.With(action.Args{"include_diverged_commits_count": true}))
	if err != nil {
		return out, err
	}
	mr := out.Value
	r := report{Reference: mr.Str("references.full"), Title: mr.Str("title"), Status: mr.Str("detailed_merge_status"), SHA: mr.Str("sha")}
	if mr.Str("state") != "opened" {
		r.Blockers = []finding{{"not_open", stateWords(mr)}}
		return action.Output{Value: action.Marshal(r)}, nil
	}

	project := &workflow.Read{Target: workflow.ProjectRoute, Args: key.Only("project_id")}
	approvals := &workflow.Read{Target: "merge_request.approval_config", Args: key}
	reviewers := &workflow.Read{Target: "merge_request.reviewers", Args: key}
	threads := &workflow.Read{Target: "mr_review.discussion_list", Args: key.With(action.Args{"unresolved": true})}
	blocks := &workflow.Read{Target: "merge_request.dependencies_list", Args: key}
	reads := []*workflow.Read{project, approvals, reviewers, threads}
	paid := env.Tier(ctx) >= action.Premium
	if paid {
		reads = append(reads, blocks)
	}
	workflow.Together(ctx, env, reads...)
	var notices []string
	for _, read := range reads {
		if read.Err != nil {
			notices = append(notices, fmt.Sprintf("Blockers may be missing, because %s could not be read: %v", read.Target, read.Err))
		}
	}

	r.checkBranch(mr, project.Value)
	r.checkPipeline(mr, project.Value)
	r.checkThreads(mr, threads.Output)
	r.checkPeople(approvals.Value, reviewers.Value, paid)
	for _, block := range blocks.Value.Items("") {
		if other := block.Get("blocking_merge_request"); other.Has("state") && other.Str("state") != "merged" {
			r.add(true, "merge_request_blocked", other.Str("references.full")+" has to merge first.")
		}
	}
	r.conclude(mr)
	return action.Output{Value: action.Marshal(r), Notices: notices}, nil
}

// add records a finding. GitLab's own verdict overrules ours on whether it blocks.
func (r *report) add(blocks bool, check, reason string) {
	if check == r.Status || blocks && r.Status != "mergeable" {
		r.Blockers = append(r.Blockers, finding{check, reason})
	} else {
		r.Warnings = append(r.Warnings, finding{check, reason})
	}
}

func (r *report) checkBranch(mr, project action.JSON) {
	if mr.Bool("draft") || mr.Bool("work_in_progress") {
		r.add(true, "draft_status", statusWords("draft_status"))
	}
	if mr.Bool("has_conflicts") {
		r.add(true, "conflict", statusWords("conflict"))
	}
	method := project.Str("merge_method")
	if behind := mr.Int("diverged_commits_count"); behind > 0 && (method == "ff" || method == "rebase_merge") {
		r.add(true, "need_rebase", fmt.Sprintf("Commits behind the target branch: %d. Run merge_request.rebase.", behind))
	}
}

func (r *report) checkPipeline(mr, project action.JSON) {
	required, pipeline := project.Bool("only_allow_merge_if_pipeline_succeeds"), mr.Get("head_pipeline")
	if pipeline.IsObject() {
		r.Pipeline = action.JSON("{}").With("id", pipeline.Get("id")).With("status", pipeline.Get("status"))
	}
	switch status := pipeline.Str("status"); status {
	case "success":
	case "":
		if required {
			r.add(true, "ci_must_pass", "It has no pipeline and needs a successful one. Start one with merge_request.create_pipeline.")
		}
	case "failed":
		r.add(required, "ci_must_pass", "Its pipeline failed. pipeline.diagnose says why.")
	case "skipped":
		r.add(required && !project.Bool("allow_merge_on_skipped_pipeline"), "ci_must_pass", "Its pipeline was skipped.")
	case "canceled", "canceling":
		r.add(required, "ci_must_pass", "Its pipeline was canceled. Run it again with pipeline.retry.")
	case "manual":
		r.add(required, "ci_must_pass", "Its pipeline waits for someone to start a manual job.")
	default:
		r.add(required, "ci_still_running", statusWords("ci_still_running"))
	}
}

func (r *report) checkThreads(mr action.JSON, threads action.Output) {
	blocks := mr.Get("blocking_discussions_resolved") == "false"
	if open := len(threads.Value.Items("")); open > 0 {
		count := fmt.Sprint(open)
		if threads.Page.Next() != nil {
			count += " or more"
		}
		r.add(blocks, "discussions_not_resolved", "Unresolved threads: "+count+". See mr_review.discussion_list with unresolved=true.")
	} else if blocks {
		r.add(true, "discussions_not_resolved", statusWords("discussions_not_resolved"))
	}
}

func (r *report) checkPeople(approvals, reviewers action.JSON, paid bool) {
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

func (r *report) conclude(mr action.JSON) {
	status := r.Status
	if status == "" && mr.Str("merge_status") != "can_be_merged" && len(r.Blockers) == 0 {
		status = "unchecked" // GitLab before 15.6 has only merge_status
	}
	if status != "" && status != "mergeable" && !slices.ContainsFunc(r.Blockers, func(f finding) bool { return f.Check == status }) {
		r.Blockers = slices.Insert(r.Blockers, 0, finding{status, statusWords(status)})
	}
	if mr.Get("user.can_merge") == "false" {
		r.add(false, "permission", mayNotMerge)
	}
	r.Ready, r.AutoMerge = len(r.Blockers) == 0, mr.Bool("merge_when_pipeline_succeeds")
}
