package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/threeway"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	versionsRoute = issuable.MergeRequestRoute + "/versions"
	threadsRoute  = issuable.MergeRequestRoute + "/discussions"

	myLastReview    = "my_last_review"
	maxVersionPages = 10
)

// SinceReads is what Changes may read for the parameter since.
var SinceReads = []string{
	versionsRoute, threadsRoute, workflow.UserRoute,
	threeway.CompareRoute, threeway.MergeBaseRoute, threeway.ReadAction,
}

var abbreviatedSHA = lazy.Regexp(`^[0-9a-f]{7,64}$`)

// baseline is an earlier state of a merge request. Without a head there is none.
type baseline struct {
	// base is "" for a commit that was never the head.
	base, head string
	notice     string
	// comparison is what the merge request showed in this state.
	comparison action.JSON
}

func atVersion(version action.JSON, what string) baseline {
	head := version.Str("head_commit_sha")
	notice := fmt.Sprintf("Only what changed since %s, at %.12s.", what, head)
	return baseline{base: version.Str("base_commit_sha"), head: head, notice: notice}
}

// findBaseline returns the state that the parameter since names.
func findBaseline(ctx context.Context, env action.Env, args action.Args) (baseline, error) {
	key, since := issuable.Key(args), strings.ToLower(strings.TrimSpace(args.Str("since")))
	byReview := strings.NewReplacer(" ", "_", "-", "_").Replace(since) == myLastReview
	var versions, threads, me workflow.Read
	steps := []func(){func() {
		all := key.With(action.Args{"per_page": 100})
		versions.Output, versions.Err = workflow.Pages(ctx, env, versionsRoute, all, maxVersionPages)
	}}
	if byReview {
		steps = append(steps,
			func() { threads.Output, threads.Err = AllThreads(ctx, env, threadsRoute, key) },
			func() { me.Output, me.Err = env.Call(ctx, workflow.UserRoute, nil) })
	}
	atOnce(steps...)
	if err := cmp.Or(versions.Err, threads.Err, me.Err); err != nil {
		return baseline{}, err
	}
	if byReview {
		return lastReviewed(versions.Value.Items(""), threads.Value.Items(""), me.Value.Str("id")), nil
	}
	return named(versions.Value.Items(""), since)
}

func atOnce(steps ...func()) { workflow.Each(steps, len(steps), func(step func()) { step() }) }

// named finds a version, of which the newest comes first, by its ID, its head
// or its number on GitLab's page. Any other SHA is a commit.
func named(versions []action.JSON, since string) (baseline, error) {
	number := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(since, "version"), "v"))
	isSHA := abbreviatedSHA().MatchString(since)
	for _, version := range versions {
		if version.Str("id") == number || isSHA && strings.HasPrefix(version.Str("head_commit_sha"), since) {
			return atVersion(version, "the version with the id "+version.Str("id")), nil
		}
	}
	if n, _ := strconv.Atoi(number); n >= 1 && n <= len(versions) {
		return atVersion(versions[len(versions)-n], "version "+number), nil
	}
	if isSHA {
		return baseline{head: since, notice: fmt.Sprintf("Only what changed since the commit %.12s.", since)}, nil
	}
	return baseline{}, core.Errorf(core.Invalid, "since takes %s, a commit's SHA, a version's number from 1 to %d, "+
		"or an id from mr_review.diff_versions_list, and not %.60q.", myLastReview, len(versions), since)
}

// verdicts start the notes that GitLab writes when someone ends a review.
var verdicts = []string{"approved this merge request", "requested changes", "left review comments"}

// lastReviewed returns the version that the user last judged or started a thread
// on. A plain comment counts only if there is neither, and a reply never does:
// neither shows that they read the changes.
func lastReviewed(versions, threads []action.JSON, user string) baseline {
	var reviewed, commented time.Time
	for _, thread := range threads {
		note := thread.Get("notes.0")
		if note.Str("author.id") != user {
			continue
		}
		at, system := note.Time("created_at"), note.Bool("system")
		isVerdict := slices.ContainsFunc(verdicts, func(verdict string) bool {
			return strings.HasPrefix(note.Str("body"), verdict)
		})
		if (system && isVerdict || !system && note.Has("position")) && at.After(reviewed) {
			reviewed = at
		}
		if !system && at.After(commented) {
			commented = at
		}
	}
	at, what := reviewed, "your review of "
	if at.IsZero() {
		at, what = commented, "your comment of "
	}
	if at.IsZero() || len(versions) == 0 {
		return baseline{notice: "You have not reviewed this merge request, so these are all its changes."}
	}
	current := slices.IndexFunc(versions, func(version action.JSON) bool {
		return version.Time("created_at").Before(at)
	})
	if current < 0 {
		current = len(versions) - 1
	}
	return atVersion(versions[current], what+at.UTC().Format(time.RFC3339))
}
