// Package heads remembers which head of a merge request a session has shown,
// and which commits it has made itself, so that nothing unseen is merged or
// approved. It goes by GitLab's own IDs, and not by how a call names a project.
package heads

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// CheckRoutes is what Check may read. List them in MayUse.
var CheckRoutes = []string{commitRoute, commitDiffRoute, versionsRoute}

// maxOwnCommits bounds the walk from a head back to the one that was shown.
const maxOwnCommits = 256

// The keys of the session's memory.
const anyKey = "heads"

func shownKey(mr action.JSON) string {
	return "head shown " + mr.Str("project_id") + "!" + mr.Str("iid")
}
func watchedKey(branch string) string            { return "head watched " + branch }
func firstPushKey(project, branch string) string { return "head pushed " + project + " " + branch }
func parentKey(commit string) string             { return "head parent " + commit }

// Show records that the answer of a read names the head of mr. It returns a
// notice if others have pushed since the head that was shown before.
func Show(env action.Env, mr action.JSON) (notices []string) {
	head := mr.Str("sha")
	// A subscription reads as a resource does, and nobody sees that. So such a read never moves the head on.
	if head == "" || env.Nested() || !env.Shown() && Known(env, mr) {
		return nil
	}
	before := env.Recall(shownKey(mr))
	env.Remember(shownKey(mr), head)
	env.Remember(watchedKey(mr.Str("source_branch")), "yes")
	env.Remember(anyKey, "yes")
	madeHere := func(commit string) (string, error) { return env.Recall(parentKey(commit)), nil }
	if reached, _ := leadsBack(mr, before, madeHere); before == "" || reached {
		return nil
	}
	return []string{fmt.Sprintf("The head has moved since you saw %.12s. %s", before, howToCatchUp(before))}
}

// Any reports whether Check could refuse anything, and so is worth a read.
func Any(env action.Env) bool { return env.Recall(anyKey) != "" }

// Known reports whether the session has shown mr or pushed to its branch.
func Known(env action.Env, mr action.JSON) bool { return lastSeen(env, mr) != "" }

func lastSeen(env action.Env, mr action.JSON) string {
	firstPush := firstPushKey(mr.Str("source_project_id"), mr.Str("source_branch"))
	return cmp.Or(env.Recall(shownKey(mr)), env.Recall(firstPush))
}

// Check fails if mr has gained commits that the session has neither shown nor
// made. One that the session knows nothing of passes.
func Check(ctx context.Context, env action.Env, mr action.JSON) error {
	seen := lastSeen(env, mr)
	if seen == "" {
		return nil
	}
	reached, err := leadsBack(mr, seen, func(commit string) (string, error) { return origin(ctx, env, mr, commit) })
	if err != nil || reached {
		return err
	}
	return core.Errorf(core.Conflict, "Not done: commits have arrived that you have not seen. The head was %s "+
		"and is now %s. %s To go ahead without reading them, pass the new head as sha.",
		seen, mr.Str("sha"), howToCatchUp(seen))
}

func howToCatchUp(seen string) string {
	return fmt.Sprintf("mr_review.changes_get with since=%.12s shows what is new.", seen)
}

// leadsBack reports whether only the session's own commits lie between the head
// of mr and either seen or the target branch. From gives "" for any other commit.
func leadsBack(mr action.JSON, seen string, from func(commit string) (string, error)) (bool, error) {
	commit := mr.Str("sha")
	for range maxOwnCommits {
		if commit == seen {
			return true, nil
		}
		var err error
		if commit, err = from(commit); commit == "" {
			return false, err
		}
		if commit == mr.Str("diff_refs.base_sha") {
			return true, nil
		}
	}
	return false, nil
}

// origin returns the commit from which the session made this one, or "".
func origin(ctx context.Context, env action.Env, mr action.JSON, commit string) (string, error) {
	if parent := env.Recall(parentKey(commit)); parent != "" {
		return parent, nil
	}
	if old, err := beforeOwnRebase(ctx, env, mr, commit); old != "" || err != nil {
		return old, err
	}
	return beforeOwnSuggestion(ctx, env, mr, commit)
}
