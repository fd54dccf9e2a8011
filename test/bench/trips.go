package main

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// tripJob is a job that takes one call.
type tripJob struct {
	title, call, want string
	// chain is the longest run of requests of which each needs the one before.
	chain []string
	// target is the most requests in a row that the job may take, if not the chain's length.
	target int
	// before are calls that another session makes first, and shown those of the same one.
	before, shown []string
	// gitlab is company if nil.
	gitlab func() http.Handler
}

func inShop(action, params string) string {
	return execute(action, `{"project_id":"acme/shop",`+params+`}`)
}

func chain(steps ...string) []string { return steps }

var tripJobs = []tripJob{{
	title: "Diagnose a pipeline", want: "want 1699", gitlab: withoutTestReports,
	call:  inShop("pipeline.diagnose", `"pipeline_id":`+childPipeline),
	chain: chain("its jobs", "the log"),
}, {
	title: "Diagnose a merge request, through a child pipeline", want: "want 1699", gitlab: withoutTestReports,
	call:  inShop("pipeline.diagnose", `"merge_request_iid":8`),
	chain: chain("its pipeline", "the trigger jobs", "the child's jobs", "the log"),
}, {
	title: "The same, with a test report", want: "example.com/shop/cart",
	call:  inShop("pipeline.diagnose", `"merge_request_iid":8`),
	chain: chain("its pipeline", "the trigger jobs", "the child's jobs and test counts", "the log and the report"),

	target: 5,
}, {
	title: "Create an issue with three usernames and a milestone", want: "chloe",
	call:  inShop("issue.create", `"title":"Round prices","assignees":["ana","ben","chloe"],"milestone":"v1.3"`),
	chain: chain("the IDs", "the write"),
}, {
	title: "Review with ten comments, and approve", want: `"published":11`,
	call:  inShop("mr_review.submit", `"merge_request_iid":8,"summary":"Nearly.","approve":true,`+tenComments()),
	chain: chain("the diff", "the drafts", "the summary, to come last", "publishing", "the approval"),

	target: 7,
}, {
	title: "Edit a file", want: `"additions":1`,
	call:  ourOneLine,
	chain: chain("the file", "the commit"),
}, {
	title: "Edit an issue's description", want: "acme/shop#4",
	call:  inShop("issue.update", `"issue_iid":4,"edits":[{"old_text":"[ ] Choose","new_text":"[x] Choose"}]`),
	chain: chain("the issue", "the write"),
}, {
	title: "Open a merge request to the default branch", want: "stable/1.2",
	call:   inShop("merge_request.create", `"source_branch":"stable/1.2","title":"Bring back 1.2"`),
	before: []string{pushTo("stable/1.2", "about to buy", "going to buy")},
	chain:  chain("the project", "the write"),
}, {
	title: "Is it ready to merge?", want: "blockers",
	call:  inShop("merge_request.readiness", `"merge_request_iid":8`),
	chain: chain("all at once"),
}, {
	title: "The same, with conflicts", want: "config/shop.yml",
	call:  inShop("merge_request.readiness", `"merge_request_iid":4`),
	chain: chain("the merge request", "what each side changed", "the files"),
}, {
	title: "Merge what the session has shown", want: "merged",
	call:  inShop("merge_request.merge", `"merge_request_iid":7,"confirm":true`),
	shown: []string{inShop("merge_request.get", `"merge_request_iid":7`)},
	chain: chain("the merge"),
}, {
	title: "What waits for me", want: "Accept discount codes",
	call:  execute("user.inbox", "{}"),
	chain: chain("all at once"),
}, {
	title: "Catch up on an issue", want: "start with percentages",
	call:  inShop("issue.context", `"issue_iid":5`),
	chain: chain("all at once"),
}, {
	title: "Catch up on a merge request", want: "Dividing first",
	call:  inShop("merge_request.context", `"merge_request_iid":8`),
	chain: chain("all at once"),
}, {
	title: "Read its changes", want: "Discount_codes",
	call:  inShop("mr_review.changes_get", `"merge_request_iid":8`),
	chain: chain("its head, first, so that no later push counts as read", "the diffs"),
}, {
	title: "What changed since my review, across a rebase", want: "Only what changed since your review",
	call:  inShop("mr_review.changes_get", `"merge_request_iid":8,"since":"my_last_review"`),
	chain: chain("its versions and my review", "which files differ", "their texts"),
	before: []string{
		inShop("merge_request.approve", `"merge_request_iid":8`),
		pushTo("main", "the number of pieces", "how many pieces it has"),
		inShop("merge_request.rebase", `"merge_request_iid":8,"confirm":true`),
		pushTo("feat/discount-codes", "about to buy", "going to buy"),
	},
}, {
	title: "Show the conflicts", want: "session_seconds",
	call:  inShop("merge_request.conflicts", `"merge_request_iid":4`),
	chain: chain("the merge request", "what each side changed", "the files"),
}, {
	title: "Backport to two branches", want: "backport-5-to-spike/wishlist",
	call:  inShop("merge_request.backport", `"merge_request_iid":5,"target_branches":["stable/1.2","spike/wishlist"]`),
	chain: chain("the merge commit", "a trial, so that a conflict leaves nothing", "the branch", "the pick", "opening"),
}, {
	title: "Merge requests between two tags", want: "Explain how to run the tests",
	call:  inShop("repository.compare", `"from":"v1.0.0","to":"v1.2.0","merge_requests":true,"files_only":true`),
	chain: chain("the commits", "their merge requests"),
}, {
	title: "What is not deployed yet", want: "Free shipping",
	call:  inShop("repository.compare", `"from":"production","to":"main","merge_requests":true,"files_only":true`),
	chain: chain("the last deployment", "the commits", "their merge requests"),
}, {
	title: "Who wrote these lines", want: "multiply the price",
	call:  inShop("repository.file_blame", `"file_path":"cart/cart.go","start_line":30,"end_line":36`),
	chain: chain("the blame"),
}}

func tenComments() string {
	var comments []string
	for line := 1; line <= 10; line++ {
		comments = append(comments, fmt.Sprintf(`{"file_path":"cart/discount.go","line":%d,"body":"Why?"}`, line))
	}
	return `"comments":[` + strings.Join(comments, ",") + "]"
}

func pushTo(branch, oldText, newText string) string {
	return inShop("repository.file_edit", fmt.Sprintf(`"branch":%q,"commit_message":"Reword","confirm":true,`+
		`"edits":[{"file_path":"cart/cart.go","old_text":%q,"new_text":%q}]`, branch, oldText, newText))
}

// warmUp makes a session learn what it asks only once: the version, the tier, the user and the token's rights.
// It reads nothing of acme/shop, so that no answer of a job is remembered.
var warmUp = []string{
	execute("merge_request.list", `{"project_id":"acme/mobile","draft":false}`),
	execute("merge_request.readiness", `{"project_id":"acme/mobile","merge_request_iid":1}`),
	execute("user.inbox", `{"per_page":1}`),
	execute("issue.update", `{"project_id":"acme/mobile","issue_iid":1,"add_assignees":"me"}`),
}

// roundTrips prints how many requests in a row each job takes.
func (b *bench) roundTrips() {
	columns := []string{
		"Job", "Tokens both ways:", "Requests:", "In a row:", "As a first call:", "Least:", "What must wait its turn",
	}
	for _, job := range tripJobs {
		first, _ := b.countTrips(job, nil)
		later, spent := b.countTrips(job, slices.Concat(warmUp, job.shown))
		inARow := strconv.Itoa(len(later))
		if job.target != 0 {
			inARow += fmt.Sprintf(" (at most %d)", job.target)
		}
		printRow(columns, job.title, figure(spent.tokens()), strconv.Itoa(later.requests()),
			verdict(len(later) <= max(job.target, len(job.chain)), inARow), strconv.Itoa(len(first)),
			strconv.Itoa(len(job.chain)), strings.Join(job.chain, " → "))
	}
}

func (b *bench) countTrips(job tripJob, earlier []string) (trips, cost) {
	gitlab := company
	if job.gitlab != nil {
		gitlab = job.gitlab
	}
	v := newVisit(b.ours, gitlab())
	defer v.end()
	other, _ := connect(b.ours, v.site.URL)
	defer other.stop()
	for _, params := range job.before {
		other.call(params, "")
	}
	for _, params := range earlier {
		v.call(params, "")
	}
	made := v.roundTrips(func() { v.ask(job.call, job.want) })
	for i, together := range made {
		b.explain("%s, trip %d: %s", job.title, i+1, strings.Join(together, "\n\t"))
	}
	return made, v.spent
}
