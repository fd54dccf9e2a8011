package prompt_test

import (
	"fmt"
	"maps"
)

// The wanted figures are worked out from these objects and from now.
const (
	ana = `{"id":7,"username":"ana","name":"Ana","state":"active","access_level":40}`
	ben = `{"id":8,"username":"ben","name":"Ben","state":"active","access_level":30}`
	cy  = `{"id":9,"username":"cy","name":"Cy","state":"blocked","access_level":30}`
	dee = `{"id":10,"username":"dee","name":"Dee","state":"active","access_level":20}`

	// ready has been idle for exactly 7 days, and clash for a minute more.
	ready = `{"id":1,"iid":1,"title":"Ready","state":"opened","author":` + ana + `,"reviewers":[` + ben + `],
		"source_branch":"a","target_branch":"main","diff_refs":{},
		"detailed_merge_status":"mergeable","created_at":"2026-03-05T11:00:00Z","updated_at":"2026-03-08T12:00:00Z",
		"references":{"full":"acme/shop!1"},"user_notes_count":0}`
	clash = `{"id":2,"iid":2,"title":"Clash","state":"opened","author":` + ana + `,"reviewers":[` + ben + `],
		"source_branch":"b","target_branch":"main","has_conflicts":true,"diff_refs":{},
		"detailed_merge_status":"not_approved","created_at":"2026-02-13T12:00:00Z",
		"updated_at":"2026-03-08T11:59:00Z","references":{"full":"acme/shop!2"},"user_notes_count":4}`
	draft = `{"id":3,"iid":3,"title":"Sketch","state":"opened","draft":true,"author":` + dee + `,
		"reviewers":[` + ben + `,` + ana + `],"source_branch":"c","target_branch":"main",
		"detailed_merge_status":"draft_status","created_at":"2026-03-15T01:00:00Z",
		"updated_at":"2026-03-15T01:00:00Z","references":{"full":"acme/app!3"},"user_notes_count":0}`
	open = `[` + ready + `,` + clash + `,` + draft + `]`
	// These took 2, 10 and 96 hours.
	fast = `{"id":4,"iid":4,"title":"Fast","state":"merged","author":` + ana + `,
		"created_at":"2026-03-14T08:00:00Z","merged_at":"2026-03-14T10:00:00Z","references":{"full":"acme/shop!4"},
		"merge_commit_sha":"c3","labels":["bug"]}`
	middle = `{"id":5,"iid":5,"title":"Middle","state":"merged","author":` + ben + `,
		"created_at":"2026-03-14T02:00:00+02:00","merged_at":"2026-03-14T10:00:00Z",
		"references":{"full":"acme/app!5"},"sha":"zz"}`
	slow = `{"id":6,"iid":6,"title":"Slow","state":"merged","author":` + ana + `,
		"created_at":"2026-03-09T00:00:00Z","merged_at":"2026-03-13T00:00:00Z","references":{"full":"acme/shop!6"}}`
	merged = `[` + fast + `,` + middle + `,` + slow + `]`

	late = `{"id":11,"iid":11,"title":"Late","state":"opened","due_date":"2026-03-14",
		"updated_at":"2026-02-01T12:00:00Z","references":{"full":"acme/shop#11"}}`
	today = `{"id":12,"iid":12,"title":"Today","state":"opened","due_date":"2026-03-15",
		"updated_at":"2026-03-15T00:00:00Z","references":{"full":"acme/app#12"}}`
	done = `{"id":13,"iid":13,"title":"Done","state":"closed","due_date":"2026-01-01",
		"references":{"full":"acme/app#13"}}`
	issues = `[` + late + `,` + today + `]`

	// The last event is an hour before a week's period, on its first day.
	events = `[{"action_name":"pushed to","author_username":"ana","project_id":5,
		"created_at":"2026-03-15T09:30:00Z","push_data":{"ref":"a","commit_title":"Tidy"}},
		{"action_name":"commented on","author_username":"ben","project_id":5,"created_at":"2026-03-14T13:00:00Z",
		"target_type":"DiffNote","target_iid":900,"target_title":"Clash","note":{"noteable_type":"MergeRequest",
		"noteable_iid":2}},
		{"action_name":"pushed to","author_username":"ana","created_at":"2026-03-14T11:00:00Z"},
		{"action_name":"accepted","author_username":"ana","created_at":"2026-03-08T11:00:00Z"}]`
	threads = `[{"notes":[{"resolvable":true,"resolved":true}]},{"notes":[{"system":true,"resolvable":false}]},
		{"notes":[{"resolvable":true,"resolved":false,"body":"Why?","author":` + ben + `,
		"position":{"new_path":"a.go"}},
		{"resolvable":true,"resolved":false,"author":` + ana + `,"created_at":"2026-03-12T11:00:00Z"}]}]`
	diffs = `[{"new_path":"README.md","diff":"@@ -1 +1 @@\n-a\n+b\n"},
		{"new_path":"src/author.go","old_path":"src/writer.go","renamed_file":true,
		"diff":"@@ -1,2 +1,2 @@\n keep\n--- dashes\n+++ pluses\n"},
		{"new_path":"db/migrate/1.sql","new_file":true,"generated_file":true,"diff":"@@ -0,0 +1,2 @@\n+one\n+two\n"},
		{"new_path":"src/AuthTest.java","deleted_file":true,"diff":"@@ -1 +0,0 @@\n-gone\n"}]`
	comparison = `{"diffs":` + diffs + `,"commits":[
		{"id":"c1","short_id":"c1","title":"wip","message":"wip UTF-8\n\nSigned-off-by: Ana B C D <a@example.com>",
		"author_name":"Ana","committed_date":"2026-03-14T06:00:00Z","parent_ids":["c0"]},
		{"id":"c2","short_id":"c2","title":"feat(api)!: drop v1",
		"message":"feat(api)!: drop v1\n\nNobody has called it since May.\nSee SHOP-12","author_name":"Ben",
		"committed_date":"2026-03-14T07:00:00Z","parent_ids":["c1"]},
		{"id":"c3","short_id":"c3","title":"Merge","author_name":"Ana","committed_date":"2026-03-14T10:00:00Z",
		"parent_ids":["c0","c2"]}]}`
	labels = `[{"name":"bug","color":"#f00","description":"Broken","open_issues_count":2,"closed_issues_count":1,
		"open_merge_requests_count":0},
		{"name":"idle","color":"#000"},
		{"name":"ui","description":" ","open_issues_count":1,"closed_issues_count":5,"open_merge_requests_count":3}]`
	// Of v2's 20 days, 14.5 are gone.
	milestones = `[{"title":"v2","state":"active","start_date":"2026-03-01","due_date":"2026-03-20"},
		{"title":"v1","state":"active","due_date":"2026-03-10"},{"title":"Someday","state":"active"}]`

	project = `{"path_with_namespace":"acme/shop","default_branch":"release/1","description":"",
		"only_allow_merge_if_pipeline_succeeds":true,"runners_token":"hidden-1"}`
	jobs = `[{"id":1,"name":"unit","stage":"test","status":"failed","failure_reason":"script_failure",
			"allow_failure":false},
		{"name":"build","stage":"build","status":"success"},
		{"name":"ship","stage":"deploy","status":"skipped"}]`
	triggerJobs = `[{"id":4,"name":"child","stage":"test","status":"failed","allow_failure":true,
		"downstream_pipeline":{"id":51}}]`
	branches = `[{"name":"main","default":true,"merged":true},
		{"name":"old","merged":false,"commit":{"committed_date":"2026-02-12T12:00:00Z"}},
		{"name":"new","merged":false,"commit":{"committed_date":"2026-02-14T12:00:00Z"}},
		{"name":"in","merged":true,"commit":{"committed_date":"2025-03-15T12:00:00Z"}}]`
	protections = `[{"name":"rel*","allow_force_push":true,
		"push_access_levels":[{"access_level_description":"Maintainers"}]}]`
	hooks = `[{"url":"http://bot:hidden-2@chat.example.com/T1/hidden-3?key=hidden-4","token":"hidden-5",
		"push_events":true,"note_events":false,"enable_ssl_verification":true}]`
	pushRules    = `{"id":1,"prevent_secrets":true,"member_check":false,"max_file_size":0,"branch_name_regex":""}`
	contributors = `[{"name":"Ben","commits":3,"additions":5,"deletions":1},
		{"name":"Ana","commits":3,"additions":90,"deletions":7},
		{"name":"Cy","commits":1,"additions":1,"deletions":0}]`
	releases = `[{"tag_name":"soon","released_at":"2026-04-01T00:00:00Z"},
		{"tag_name":"v4","released_at":"2026-03-10T12:00:00Z"},
		{"tag_name":"v3","released_at":"2026-03-07T12:00:00Z"},
		{"tag_name":"v2","released_at":"2026-02-28T12:00:00Z"},
		{"tag_name":"v1","released_at":"2026-02-08T12:00:00Z"},
		{"tag_name":"v0","released_at":"2025-12-01T12:00:00Z"}]`

	week = "created_after=2026-03-08T12:00:00Z"
)

func issueCounts(closed, opened int) string {
	return fmt.Sprintf(`{"statistics":{"counts":{"all":%d,"closed":%d,"opened":%d}}}`, closed+opened, closed, opened)
}

// shop is a GitLab that answers only the requests that the prompts should send.
func shop() answers {
	const (
		stale       = "order_by=updated_at&sort=asc&state=opened&updated_before=2026-03-01T12:00:00Z"
		nearCommits = "created_before=2026-03-15T10:00:00Z&state=merged&updated_after=2026-03-13T06:00:00Z"
	)
	a := answers{
		"/metadata":                    `{"version":"19.2.0"}`,
		"/personal_access_tokens/self": `{"scopes":["read_api"]}`,
		"/user":                        ana,
		"/users?username=ana":          list(ana),

		"P":                          project,
		"P/members/all":              list(ana, ben, cy),
		"G/members":                  list(ana, ben, cy, dee),
		"P/protected_branches":       protections,
		"P/hooks":                    hooks,
		"P/push_rule":                pushRules,
		"P/templates/issues":         `[{"name":"Bug"}]`,
		"P/templates/merge_requests": "[]",
		"P/labels?with_counts=true":  labels,

		"P/merge_requests/1":                   ready,
		"P/merge_requests/1/diffs?per_page=25": diffs,
		"P/merge_requests/2":                   clash,
		"P/merge_requests/2/diffs?per_page=25": diffs,
		"P/merge_requests/2/discussions":       threads,

		"P/pipelines/latest":          `{"id":50,"status":"failed","ref":"main","sha":"abc"}`,
		"P/pipelines/50/jobs":         jobs,
		"P/pipelines/50/trigger_jobs": triggerJobs,

		"P/repository/branches":                                branches,
		"P/repository/contributors?order_by=commits&sort=desc": contributors,
		"P/releases?order_by=released_at&sort=desc":            releases,

		"P/repository/compare?from=v1&to=HEAD": comparison,
		"P/repository/compare?from=v1&to=v2":   comparison,
		"P/repository/compare?from=v2&to=v1":   `{"commits":[{"short_id":"h1","title":"Hotfix"}]}`,

		"P/merge_requests?state=opened":                                    open,
		"P/merge_requests?state=opened&target_branch=main":                 open,
		"P/merge_requests?order_by=updated_at&per_page=20&state=opened":    open,
		"P/merge_requests?assignee_id=None&state=opened":                   list(draft),
		"P/merge_requests?" + stale:                                        "[]",
		"P/merge_requests?" + nearCommits:                                  merged,
		"P/merge_requests?" + week + "&state=merged":                       merged,
		"P/merge_requests?created_after=2026-02-13T12:00:00Z&state=merged": merged,
		"G/merge_requests?state=opened":                                    open,
		"G/merge_requests?state=merged&target_branch=main":                 merged,
		"G/merge_requests?" + week + "&state=merged":                       merged,

		"P/issues?state=opened":                  issues,
		"P/issues?assignee_id=None&state=opened": issues,
		"P/issues?" + stale:                      list(late),
		"G/issues?state=opened":                  "total=240 " + issues,
		"P/events?after=2026-03-07":              events,
	}
	maps.Copy(a, anasWork())
	maps.Copy(a, milestonesWork())
	return a
}

func anasWork() answers {
	a := answers{
		"/users/7/events?after=2026-03-07": events,
		"/users/7/events?after=2026-03-13": events,
		"/users/7/events?after=2026-02-12": events,

		"P/merge_requests?author_username=ana&scope=all&state=all":     list(ready, clash, fast, slow),
		"P/merge_requests?assignee_username[]=ana&scope=all&state=all": "[]",
		"P/merge_requests?reviewer_username=ana&scope=all&state=all":   list(draft, middle),

		"P/issues?author_username=ana&scope=all&state=all":        list(late, today, done),
		"P/issues?author_username=ana&scope=all&state=opened":     "[]",
		"P/issues?assignee_username[]=ana&scope=all&state=all":    list(done),
		"P/issues?assignee_username[]=ana&scope=all&state=opened": issues,
		"/issues?assignee_username[]=ana&scope=all&state=opened":  issues,
		"/issues?assignee_username[]=ana&scope=all&state=all":     list(late, today, done),
	}
	const updatedThisWeek = "updated_after=2026-03-08T12:00:00Z"
	a["/merge_requests?reviewer_username=ana&scope=all&state=all&"+updatedThisWeek] = list(draft, middle)
	for _, in := range []string{"P", ""} {
		a[in+"/merge_requests?author_username=ana&scope=all&state=opened"] = list(ready, clash)
		a[in+"/merge_requests?assignee_username[]=ana&scope=all&state=opened"] = list(clash, draft)
		a[in+"/merge_requests?reviewer_username=ana&scope=all&state=opened"] = list(draft)
		a[in+"/merge_requests?author_username=ana&"+week+"&scope=all&state=merged"] = list(fast, slow)
	}
	return a
}

func milestonesWork() answers {
	a := answers{
		"P/milestones?include_ancestors=false":                       milestones,
		"P/milestones?include_ancestors=false&state=active":          milestones,
		"P/milestones?include_ancestors=true&state=active":           milestones,
		"P/milestones?include_ancestors=true&search=V2&state=active": milestones,
		"G/milestones?state=active":                                  milestones,
	}
	for _, in := range []string{"P", "G"} {
		a[in+"/issues_statistics?milestone=v2"] = issueCounts(3, 4)
		a[in+"/issues_statistics?milestone=v1"] = issueCounts(199, 1)
		a[in+"/issues_statistics?milestone=Someday"] = issueCounts(0, 2)
		a[in+"/merge_requests?milestone=v2&state=all&view=simple"] = list(fast, ready, clash, `{"state":"closed"}`)
		a[in+"/merge_requests?milestone=v1&state=all&view=simple"] = "[]"
		a[in+"/merge_requests?milestone=Someday&state=all&view=simple"] = "[]"
	}
	return a
}
