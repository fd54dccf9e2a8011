package prompt

import (
	"cmp"
	"slices"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

var historyPrompts = []definition{{
	name:  "generate_release_notes",
	title: "Release notes",
	description: "Draft release notes from the commits and files between two refs " +
		"and the merge requests merged around those dates (up to 100), with labels, contributors and statistics.",
	arguments: []argument{projectArg, fromArg, toArg.withDefault("HEAD")},
	reads:     []string{"repository.compare", "merge_request.list"},
	build:     draftReleaseNotes,
	task: "Write release notes for users, under breaking changes, features, fixes and other. " +
		"Cite merge requests, use one that is not in the range only if a commit matches it, " +
		"and credit the contributors.",
}, {
	name:  "compare_branches",
	title: "Compare two refs",
	description: "Compare two branches, tags or commits: how far they have diverged, " +
		"and the commits and files that differ (up to 300 of each are listed).",
	arguments: []argument{projectArg, fromArg, toArg},
	reads:     []string{"repository.compare"},
	build:     compareRefs,
	task: "Summarize how the two refs differ and how far they have diverged. " +
		"Say whether a merge or backport looks routine or needs a deeper review, and of which files.",
}, {
	name:  "audit_commit_hygiene",
	title: "Commit hygiene",
	description: "Audit the commit messages between two refs (up to 300 are listed): " +
		"Conventional Commits, merge commits, breaking changes, bodies and linked work.",
	arguments: []argument{projectArg, fromArg, toArg.withDefault("HEAD")},
	reads:     []string{"repository.compare"},
	build:     auditCommits,
	task: "Judge whether this history is fit for a release and a changelog. " +
		"Rewrite the worst subjects as examples, call out breaking changes, and suggest conventions for later commits.",
}, {
	name:  "release_cadence",
	title: "Release cadence",
	description: "Measure how often a project releases: " +
		"the time between the releases of a period (up to 100), their average and their history.",
	arguments: []argument{projectArg, daysArg.withDefault("90")},
	reads:     []string{"release.list"},
	build:     reportCadence,
	task: "Describe the cadence: how regular it is, whether it is speeding up or slowing down, " +
		"and whether a release is due.",
}, {
	name:        "project_contributors",
	title:       "Contributors",
	description: "Rank a repository's contributors (up to 100) by commits, additions and deletions.",
	arguments:   []argument{projectArg},
	reads:       []string{"repository.contributors"},
	build:       rankContributors,
	task: "Describe how the work is spread and whether the project leans on a few people. " +
		"One person may appear under several addresses, and commit counts do not measure worth.",
}}

var commitColumns = []column{columnAt("Commit", "short_id"), colTitle, colAuthor}

func (r *report) comparison() *reading {
	return r.get("the comparison", "repository.compare", r.args.Only("from", "to"))
}

// commitsOf returns a comparison's commits, the newest first.
func commitsOf(comparison *reading) *reading {
	commits := comparison.Value.Items("commits")
	slices.Reverse(commits)
	slices.SortStableFunc(commits, func(a, b action.JSON) int { return committedAt(b).Compare(committedAt(a)) })
	return &reading{items: commits, err: comparison.err}
}

func committedAt(commit action.JSON) time.Time {
	return cmp.Or(commit.Time("committed_date"), commit.Time("created_at"))
}

func withoutMerges(commits []action.JSON) []action.JSON {
	return filtered(commits, func(commit action.JSON) bool { return len(commit.Items("parent_ids")) <= 1 })
}

func draftReleaseNotes(r *report) error {
	comparison := r.comparison()
	if err := r.need(comparison); err != nil {
		return err
	}
	commits := commitsOf(comparison)
	inRange := columnOf("In the range", func(mr action.JSON) string { return yesOrNo(isAmong(commits.items, mr)) })
	r.section("Merge requests merged around these commits", r.fetchMergedAround(commits.items),
		colMR, colTitle, colAuthor, colLabels, colMerged, inRange)
	r.section("Commits", commits, commitColumns...)

	authors := tally(withoutMerges(commits.items), textAt("author_name"))
	r.heading("Contributors (%d)", len(authors))
	r.shareTable("Name", "Commits, without merges", authors)
	r.fileTable("Changes", r.comparedFiles(comparison.Value))
	return nil
}

// fetchMergedAround reads the merge requests that may have brought some commits, which come newest first.
func (r *report) fetchMergedAround(commits []action.JSON) *reading {
	if len(commits) == 0 {
		return &reading{}
	}
	// A fast-forward merge comes after its commits, so the dates get some slack.
	start := committedAt(commits[len(commits)-1]).Add(-day)
	end := committedAt(commits[0]).Add(day)
	mrs := r.list("the merged merge requests", "merge_request.list",
		filter{"state": "merged", "updated_after": timestamp(start), "created_before": timestamp(end)})
	r.fetch()
	return mrs.where(func(mr action.JSON) bool {
		mergedAt := mr.Time("merged_at")
		mergedInTime := !mergedAt.Before(start) && !mergedAt.After(end)
		return mergedInTime || isAmong(commits, mr)
	})
}

// isAmong reports whether one of the commits is that with which a merge request landed.
func isAmong(commits []action.JSON, mr action.JSON) bool {
	landed := cmp.Or(mr.Str("merge_commit_sha"), mr.Str("squash_commit_sha"), mr.Str("sha"))
	return slices.ContainsFunc(commits, func(commit action.JSON) bool { return commit.Str("id") == landed })
}

func compareRefs(r *report) error {
	from, to := r.args.Str("from"), r.args.Str("to")
	ahead := r.comparison()
	behind := r.get("the reverse comparison", "repository.compare", filter{"from": to, "to": from})
	if err := r.need(ahead); err != nil {
		return err
	}
	r.section("Commits only in "+to, commitsOf(ahead), commitColumns...)
	r.section("Commits only in "+from, commitsOf(behind), commitColumns...)
	r.fileTable("Changes in "+to+" since the common ancestor", r.comparedFiles(ahead.Value))
	return nil
}

func reportCadence(r *report) error {
	releases := r.list("the releases", "release.list", filter{"order_by": "released_at", "sort": "desc"})
	if err := r.need(releases); err != nil {
		return err
	}
	isOut := func(release action.JSON) bool { return !release.Time("released_at").After(r.now) }
	latest := "none"
	if past := releases.where(isOut).items; len(past) > 0 {
		age := r.now.Sub(past[0].Time("released_at"))
		latest = past[0].Str("tag_name") + ", " + span(age) + " ago"
	}

	releases.dropBefore(r.periodStart(), "released_at")
	inPeriod := releases.where(isOut)
	var intervals []time.Duration
	var rows []row
	for i, release := range inPeriod.items {
		releasedAt, sincePrevious := release.Time("released_at"), ""
		if i+1 < len(inPeriod.items) {
			interval := releasedAt.Sub(inPeriod.items[i+1].Time("released_at"))
			intervals = append(intervals, interval)
			sincePrevious = span(interval)
		}
		rows = append(rows, row{release.Str("tag_name"), release.Str("name"), date(releasedAt), sincePrevious})
	}
	mean, median := meanAndMedian(intervals)
	r.facts([]fact{
		{"Releases in the period", inPeriod.count()},
		{"Mean time between releases", cmp.Or(mean, "unknown, as that takes two releases")},
		{"Median time between releases", median},
		{"Latest release", latest},
	})
	r.heading("History")
	r.grid(row{"Tag", "Name", "Released", "Since the one before"}, rows)
	return nil
}

func rankContributors(r *report) error {
	people := r.list("the contributors", "repository.contributors", filter{"order_by": "commits", "sort": "desc"})
	if err := r.need(people); err != nil {
		return err
	}
	slices.SortStableFunc(people.items, func(a, b action.JSON) int {
		return cmp.Or(
			b.Int("commits")-a.Int("commits"),
			b.Int("additions")-a.Int("additions"),
			b.Int("deletions")-a.Int("deletions"),
		)
	})
	var shares []share
	commits, lines := 0, 0
	for _, person := range people.items {
		shares = append(shares, share{person.Str("name"), person.Int("commits")})
		commits += person.Int("commits")
		lines += person.Int("additions") + person.Int("deletions")
	}
	columns := []column{colName, columnAt("Email", "email"), columnAt("Commits", "commits")}
	if commits > 0 && lines == 0 {
		r.caveat("Not read: additions and deletions. " +
			"GitLab reports 0 for everyone, which means that it does not count them.")
	} else {
		columns = append(columns, columnAt("Additions", "additions"), columnAt("Deletions", "deletions"))
	}
	r.facts([]fact{{"Commits", people.figure(commits)}})
	r.section("Contributors", people, columns...)
	r.pie("Commits by contributor", shares)
	return nil
}
