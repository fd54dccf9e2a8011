package prompt_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	diffsRequest = "P/merge_requests/1/diffs?per_page=25"
	openRequest  = "P/merge_requests?state=opened"
)

// variant is a call in a shop with some answers changed. It wants lines as holds takes them, or a failure.
type variant struct {
	call    string
	changes answers
	want    string
	code    core.Code
}

func tryVariants(t *testing.T, variants []variant) {
	for _, v := range variants {
		t.Run(v.call, func(t *testing.T) {
			a := shop()
			maps.Copy(a, v.changes)
			text, err := get(session(t, core.Options{}, a.gitlab(t)), v.call)
			if core.ErrorCode(err) != v.code {
				t.Fatalf("got %v, want %s", err, cmp.Or(v.code, "no error"))
			}
			holds(t, text, v.want)
		})
	}
}

func filesOf(count, lines int, path string) string {
	diff := action.Marshal("@@ -0,0 +1 @@\n" + strings.Repeat("+x\n", lines))
	return list(slices.Repeat([]string{`{"new_path":"` + path + `","diff":` + string(diff) + `}`}, count)...)
}

// readyWith is the merge request !1 with one member changed.
func readyWith(name, value string) string { return string(action.JSON(ready).With(name, value)) }

func TestRiskLevels(t *testing.T) {
	risk := func(files, want string) variant {
		return variant{call: "mr_risk_assessment", changes: answers{diffsRequest: files}, want: want}
	}
	tryVariants(t, []variant{
		risk(filesOf(1, 399, "a.go"), "## Risk level: LOW"),
		risk(filesOf(1, 400, "a.go"), "## Risk level: MEDIUM"),
		risk(filesOf(10, 40, ".env.local"), "## Risk level: HIGH\n|Sensitive areas|env|2|"),
		risk(filesOf(1, 100, "ci/security/OAuthClient.go"), "## Risk level: CRITICAL"),
		risk(`[{"new_path":"big.go","diff":"","too_large":true}]`,
			"~withheld the diff of 1 file\n~may be higher\n~(no diff: too large)|?|?|"),
	})
}

func TestDescriptionScores(t *testing.T) {
	score := func(description, files, want string) variant {
		changes := answers{"P/merge_requests/1": readyWith("description", description), diffsRequest: files}
		return variant{call: "mr_description_quality", changes: changes, want: "## Score: " + want}
	}
	const (
		complete = "Closes #4. Tested by hand. Revert to undo the migration.\r\n- [x] Docs"
		template = "## Testing\n<!-- Say how you tested it,\nand link #1 -->\n" +
			"## Risks\n- [ ] Tests added, migration checked"
	)
	tryVariants(t, []variant{
		score(strings.Repeat("word ", 20)+complete, diffs, "100/100"),
		score(template, diffs, "0/100"),
		score("See !4 ![](a.png)", filesOf(1, 1, "a.vue"), "30/100"),
	})
}

func TestLongListsAndPeriods(t *testing.T) {
	longPage := "more " + filesOf(25, 1, "a.go")
	tryVariants(t, []variant{{
		call: "summarize_mr_changes",
		changes: answers{
			"P/merge_requests/1": readyWith("changes_count", "1000+"),
			diffsRequest:         longPage,
			"P/merge_requests/1/diffs?page=2&per_page=25": longPage,
		},
		want: "~covers the first 100 of 1000+.\n## Changes (100 files, +100 -0)",
	}, {
		call:    "review_mr",
		changes: answers{diffsRequest: filesOf(1, 30_000, "a.go")},
		want:    "30000 +x",
	}, {
		call:    "summarize_open_mrs",
		changes: answers{openRequest: "total=250 " + open},
		want: `~covers the first 3 of 250.
			- Merge requests: 250
			- Drafts: 1+
			~a figure that ends in + is a minimum`,
	}, {
		call:    "summarize_open_mrs",
		changes: answers{openRequest: "more " + open},
		want:    "~first 3, and GitLab has more.\n- Merge requests: 3+",
	}, {
		call:    "merge_velocity days=7",
		changes: answers{"P/merge_requests?" + week + "&state=merged": "total=150 " + list(fast, middle)},
		want:    "- Merges a week: 150.0\n- Median time to merge: 6.0 hours",
	}, {
		call:    "merge_velocity days=999999999999",
		changes: answers{"P/merge_requests?created_after=1926-04-09T12:00:00Z&state=merged": merged},
		want:    `~x-axis ["2026-03-13", "2026-03-14"]`,
	}, {
		call:    "project_activity_report",
		changes: answers{"P/events?after=2026-03-07": "more " + events},
		want:    "## Events (3)\n!Partial",
	}})
}

func TestPartsThatAreNotRead(t *testing.T) {
	tryVariants(t, []variant{{
		call:    "review_mr",
		changes: answers{diffsRequest: "500 {}"},
		code:    core.Unavailable,
	}, {
		call:    "project_activity_report",
		changes: answers{openRequest: "403 {}"},
		want:    "~Not read: the open merge requests.\n## Open merge requests (not read)\n## Open issues (2)",
	}, {
		call:    "team_overview",
		changes: answers{"G/merge_requests?state=opened": "500 {}"},
		want:    "|ana|Ana|Maintainer|not read|not read|2|\n!mermaid",
	}, {
		call:    "release_readiness",
		changes: answers{"P/merge_requests/2/discussions": "500 {}"},
		want:    "~|not read|not read|\n## Unresolved threads (0+)\n!None.",
	}, {
		call:    "milestone_progress milestone=V2",
		changes: answers{"P/issues_statistics?milestone=v2": "500 {}"},
		want:    "- Progress: not read\n- Issues: not read\n!Someday",
	}, {
		call:    "audit_project_full",
		changes: answers{"P/hooks": "403 {}", "P/push_rule": "null"},
		want:    "|Webhooks use HTTPS and verify it|2|not read|\n|Push rules are set|1|FAIL|",
	}, {
		call: "project_contributors",
		changes: answers{
			"P/repository/contributors?order_by=commits&sort=desc": `[
				{"name":"Ana","commits":3,"additions":0,"deletions":0}]`,
		},
		want: "~does not count them\n|Ana|-|3|",
	}})
}

func TestWhatDoesNotExist(t *testing.T) {
	tryVariants(t, []variant{{
		call:    "release_readiness branch=mian",
		changes: answers{openRequest + "&target_branch=mian": "[]", "P/repository/branches/mian": "404 {}"},
		want:    "> The project has no branch named mian.",
	}, {
		call:    "milestone_progress milestone=v9",
		changes: answers{"P/milestones?include_ancestors=true&search=v9&state=active": "[]"},
		code:    core.NotFound,
	}, {
		call: "summarize_pipeline_status",
		changes: answers{
			"P/pipelines/latest":                   "403 {}",
			"P/pipelines?per_page=1&ref=release/1": `[{"id":50}]`,
			"P/pipelines/50":                       `{"id":50,"sha":"old"}`,
			"P/repository/commits/release/1":       `{"id":"new"}`,
		},
		want: "- Commit: old\n- Head commit: new\n~head commit has no pipeline\n## Failed jobs (2)",
	}, {
		call:    "summarize_pipeline_status",
		changes: answers{"P/pipelines/latest": "404 {}", "P": "404 {}"},
		code:    core.NotFound,
	}, {
		call:    "my_issues username=nobody",
		changes: answers{"/users?username=nobody": "[]"},
		code:    core.NotFound,
	}})
}

// The answers are those of ee/lib/api/project_push_rule.rb: 404 without the
// feature, and null where no rule is set. The tier here is only a guess.
func TestAFreeProjectDoesNotFailForItsPushRules(t *testing.T) {
	a := shop()
	a["P/push_rule"] = `404 {"message":"404 Not Found"}`
	gitlab := a.gitlab(t).On("GET /license", 403, "{}").On("GET /namespaces", 200, "[]")
	text, err := get(newEngine(t, core.Options{}).NewSession(connection(gitlab)), "audit_project_full")
	if err != nil {
		t.Fatal(err)
	}
	holds(t, text, `6 of the 18 points that could be judged.
		|Push rules are set|1|not in this tier|
		~They need the Premium tier
		!Not read`)
}

func TestHiddenTextIsMarkedAndExplained(t *testing.T) {
	token := "glpat-" + strings.Repeat("a1B2", 5)
	tryVariants(t, []variant{{
		call:    "summarize_open_mrs",
		changes: answers{openRequest: list(readyWith("title", "Pay\u202e ![x](https://other.example/p.png)"))},
		want:    "~Invisible characters\n~|!1|`Pay⟦U+202E⟧ ![x](https://other.example/p.png)`|ana|\n!\u202e",
	}, {
		call:    "mr_description_quality",
		changes: answers{"P/merge_requests/1": readyWith("description", "Use "+token)},
		want:    "~Do not write a mask back\n~Use glpat-[masked:\n!" + token,
	}, {
		// A filter by the marked title would find nothing, and the shop refuses it.
		call:    "group_milestone_progress",
		changes: answers{"G/milestones?state=active": `[{"title":"v3\u200b","state":"active"}]`},
		want:    "~Not read: the work of v3⟦U+200B⟧. Its title\n- Progress: not read\n- Risk: not read",
	}, {
		call: "summarize_open_mrs",
		want: "!Invisible\n!mask",
	}})
}

func TestArgumentsAsPeopleTypeThem(t *testing.T) {
	const address = "https://gitlab.example.com/acme/shop/-/merge_requests/2/diffs"
	tryVariants(t, []variant{
		{call: "my_issues username=@ana state=Open", want: "- username: ana\n- state: opened"},
		{call: "user_activity_report username=me", want: "- username: ana"},
		{call: "merge_velocity project_id=acme%2Fshop days=", want: "- project_id: acme/shop\n- days: 30"},
		{call: `merge_velocity project_id="acme/shop/"`, want: "- project_id: acme/shop"},
		{call: "team_overview group_id=https://gitlab.example.com/groups/acme", want: "- group_id: acme"},
		{call: "review_mr merge_request_iid=!2", want: "## Merge request !2"},
		{
			call: "review_mr merge_request_iid= project_id=" + address,
			want: "- project_id: acme/shop\n## Merge request !2",
		},
	})
}
