package repo

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	mergedList     = "merge_request.list"
	mergedByCommit = "repository.commit_merge_requests"

	maxMergedPages   = 5
	maxCommitLookups = 100
	commitsAtOnce    = 8
	// clockSlack allows for a commit that was made on a computer whose clock runs ahead.
	clockSlack = 24 * time.Hour
)

// mergedIn returns the merge requests whose merge made one of the commits, in
// the commits' order. Dates only narrow the list in which they are looked for.
func mergedIn(
	ctx context.Context, env action.Env, project string, commits []action.JSON,
) (merged []action.JSON, notices []string, err error) {
	if len(commits) == 0 {
		return nil, nil, nil
	}
	position, oldest := map[string]int{}, commits[0].Time("committed_date")
	for i, commit := range commits {
		position[commit.Str("id")] = i
		if made := commit.Time("committed_date"); made.Before(oldest) {
			oldest = made
		}
	}
	found, explained := map[string]action.JSON{}, map[string]bool{}
	collect := func(list action.JSON) {
		for _, request := range list.Items("") {
			if _, inRange := position[landedAs(request)]; inRange && request.Str("state") == "merged" {
				found[request.Str("iid")] = request
				explained[landedAs(request)], explained[request.Str("squash_commit_sha")] = true, true
			}
		}
	}
	recent, err := workflow.Pages(ctx, env, mergedList, action.Args{
		"project_id": project, "state": "merged", "per_page": 100,
		"updated_after": oldest.Add(-clockSlack).UTC().Format(time.RFC3339),
	}, maxMergedPages)
	if err != nil {
		return nil, nil, err
	}
	collect(recent.Value)

	if recent.Page != nil { // So much has been merged since that the commits are the shorter way.
		open := slices.DeleteFunc(slices.Clone(commits), func(c action.JSON) bool { return explained[c.Str("id")] })
		slices.SortStableFunc(open, func(a, b action.JSON) int { return b.Int("parent_ids.#") - a.Int("parent_ids.#") })
		if len(open) > maxCommitLookups {
			notices = append(notices, fmt.Sprintf("Merge requests may be missing: %d commits were not looked up. "+
				"Compare a shorter range.", len(open)-maxCommitLookups))
			open = open[:maxCommitLookups]
		}
		for _, read := range workflow.Map(open, commitsAtOnce, func(commit action.JSON) (read workflow.Read) {
			key := action.Args{"project_id": project, "sha": commit.Str("id")}
			read.Output, read.Err = env.Call(ctx, mergedByCommit, key)
			return read
		}) {
			if read.Err != nil {
				return nil, nil, read.Err
			}
			collect(read.Value)
		}
	}
	if len(found) == 0 {
		notices = append(notices, "No merge request's merge is among these commits.")
	}
	return slices.SortedFunc(maps.Values(found), func(a, b action.JSON) int {
		return cmp.Or(position[landedAs(a)]-position[landedAs(b)], a.Int("iid")-b.Int("iid"))
	}), notices, nil
}

// landedAs is the commit that a merge put at the tip of the target branch. A
// fast-forward makes none of its own.
func landedAs(request action.JSON) string {
	return cmp.Or(request.Str("merge_commit_sha"), request.Str("squash_commit_sha"), request.Str("sha"))
}
