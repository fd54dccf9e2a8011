package merge

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/conflict"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/review"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	// GetAction reads a merge request for a job that shows it.
	GetAction     = "merge_request.get"
	threadsAction = "mr_review.discussion_list"
	blocksAction  = "merge_request.dependencies_list"
	peopleAction  = "merge_request.reviewers"
	checksQuery   = "QUERY MergeChecks"
)

// StateReads is what ReadState may read besides GetAction.
var StateReads = slices.Concat(
	[]string{workflow.ProjectRoute, ApprovalsAction, peopleAction, threadsAction, blocksAction, checksQuery},
	conflict.Reads)

// State is a merge request with all that decides whether it can merge.
type State struct {
	MergeRequest action.JSON
	Threads      action.Output
	// Notices name what could not be read.
	Notices []string

	project, approvals, reviewers, blocks, checks action.JSON
	conflicts                                     []string
	paid                                          bool
}

// ReadState reads everything at once, and with it any further reads of the caller.
// Only conflicts take longer, as they depend on the merge request.
func ReadState(ctx context.Context, env action.Env, args action.Args, further ...*workflow.Read) (*State, error) {
	key := issuable.Key(args)
	whole := key.With(action.Args{"per_page": 100})
	mr := &workflow.Read{Target: GetAction, Args: key.With(action.Args{"include_diverged_commits_count": true})}
	project := &workflow.Read{Target: workflow.ProjectRoute, Args: key.Only("project_id")}
	approvals := &workflow.Read{Target: ApprovalsAction, Args: key}
	reviewers := &workflow.Read{Target: peopleAction, Args: whole}
	threads := &workflow.Read{Target: threadsAction}
	blocks := &workflow.Read{Target: blocksAction, Args: whole}
	checks := &workflow.Read{Target: checksQuery, Args: key}
	s := &State{}
	steps := []func(){
		func() { workflow.Together(ctx, env, append(further, project, approvals, reviewers)...) },
		func() { threads.Output, threads.Err = review.AllThreads(ctx, env, threadsAction, key) },
		func() {
			// Nearly all that only checksQuery shows is paid, so a caller with more to read does without on Free.
			if s.paid = env.Tier(ctx) >= action.Premium; s.paid {
				workflow.Together(ctx, env, blocks, checks)
			} else if further == nil {
				workflow.Together(ctx, env, checks)
			}
		},
		func() {
			if workflow.Together(ctx, env, mr); hasConflicts(mr.Value) {
				// Without the files, the blocker is still reported.
				found, _ := conflict.Find(ctx, env, key, mr.Value)
				s.conflicts = found.Paths()
			}
		},
	}
	workflow.Each(steps, len(steps), func(step func()) { step() })
	if mr.Err != nil {
		return nil, mr.Err
	}
	if IsNotHere(blocks.Err) {
		blocks.Err = nil
	}
	// Only the Enterprise Edition counts approvals, and only it holds a merge for requested changes.
	s.paid = s.paid && approvals.Value.Has("approvals_left")
	if mr.Value.Str("state") == "opened" {
		s.Notices = Unread("Blockers may be missing", project, approvals, reviewers, threads, blocks)
	} else if further != nil {
		s.Notices = Unread("Something is missing", threads)
	}
	s.MergeRequest, s.Threads, s.project = mr.Value, threads.Output, project.Value
	s.approvals, s.reviewers, s.blocks = approvals.Value, reviewers.Value, blocks.Value
	// GitLab calls this field an experiment, so its failure is no news.
	s.checks = checks.Value.Get("project.mergeRequest.mergeabilityChecks")
	return s, nil
}

// hasConflicts looks past GitLab's flag, which is also set when there is nothing to merge.
func hasConflicts(mr action.JSON) bool {
	return mr.Bool("has_conflicts") && mr.Str("state") == "opened" &&
		mr.Str("detailed_merge_status") != "commits_status"
}

// IsNotHere reports whether a read failed as it does where the tier or version lacks it.
func IsNotHere(err error) bool { return workflow.Status(err) == 403 || workflow.Status(err) == 404 }

// Unread returns a notice for each read that failed, which starts with what follows from that.
func Unread(consequence string, reads ...*workflow.Read) (notices []string) {
	for _, read := range reads {
		if read.Err != nil {
			notices = append(notices,
				fmt.Sprintf("%s, because %s could not be read: %s", consequence, read.Target, workflow.Cause(read.Err)))
		}
	}
	return notices
}
