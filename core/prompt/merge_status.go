package prompt

import (
	"cmp"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// The statuses of an open merge request that name no blocker.
const (
	statusReady     = "ready"
	statusDraft     = "draft"
	statusUnchecked = "not checked yet"
)

// mergeStatus is a merge request's state, or for an open one what holds it back.
func mergeStatus(mr action.JSON) string {
	if !isOpen(mr) {
		return mr.Str("state")
	}
	var reasons []string
	if isDraft(mr) {
		reasons = append(reasons, statusDraft)
	}
	if hasConflicts(mr) {
		reasons = append(reasons, "conflicts")
	}
	switch status := mr.Str("detailed_merge_status"); status {
	case "mergeable", "draft_status", "conflict":
	case "", "unchecked", "checking", "preparing", "approvals_syncing":
		if len(reasons) == 0 {
			return statusUnchecked
		}
	case "broken_status":
		if !hasConflicts(mr) {
			reasons = append(reasons, "cannot be merged")
		}
	case "ci_must_pass":
		reasons = append(reasons, "needs a passing pipeline")
	case "ci_still_running":
		reasons = append(reasons, "pipeline still running")
	default:
		reasons = append(reasons, strings.ReplaceAll(status, "_", " "))
	}
	return cmp.Or(listed(reasons...), statusReady)
}

func isDraft(mr action.JSON) bool {
	return isOpen(mr) && (mr.Bool("draft") || mr.Bool("work_in_progress"))
}

func hasConflicts(mr action.JSON) bool {
	return isOpen(mr) && (mr.Bool("has_conflicts") || mr.Str("detailed_merge_status") == "conflict")
}

func isReady(mr action.JSON) bool { return mergeStatus(mr) == statusReady }

func isUnchecked(mr action.JSON) bool { return mergeStatus(mr) == statusUnchecked }

// isBlocked leaves out a draft with nothing else against it, which waits by choice.
func isBlocked(mr action.JSON) bool {
	status := mergeStatus(mr)
	return isOpen(mr) && status != statusReady && status != statusUnchecked && status != statusDraft
}

func isMerged(mr action.JSON) bool { return mr.Has("merged_at") }

func timeToMerge(mr action.JSON) time.Duration {
	return max(mr.Time("merged_at").Sub(mr.Time("created_at")), 0)
}

func branchesOf(mr action.JSON) string {
	return mr.Str("source_branch") + " -> " + mr.Str("target_branch")
}

// readiness sums up the open ones among some merge requests.
func (r *report) readiness(mrs *reading) {
	facts := []fact{
		{"Merge requests", mrs.count()},
		{"Ready to merge", mrs.where(isReady).count()},
		{"Drafts", mrs.where(isDraft).count()},
		{"Blocked", mrs.where(isBlocked).count()},
		{"With conflicts", mrs.where(hasConflicts).count()},
	}
	if unchecked := mrs.where(isUnchecked); len(unchecked.items) > 0 {
		facts = append(facts, fact{"Not checked by GitLab yet", unchecked.count()})
	}
	r.facts(facts)
}
