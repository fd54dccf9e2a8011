package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/groupjobs"
)

// groupJobs measures scan and each: whole jobs on the demo's group globex, and then long lists.
func (b *bench) groupJobs() {
	const mostTokens = 2000
	columns := []string{"Job on a group of 60 projects", "Calls:", "Seconds:", "Tokens both ways:", "Target"}
	gitlab := distant(globex())
	for _, job := range groupjobs.All {
		v := newVisit(b.ours.with("--tier=ultimate"), gitlab)
		milliseconds := v.doGroupJob(job)
		v.end()
		printRow(columns, job.Title, strconv.Itoa(v.spent.calls), figure(milliseconds/1000), figure(v.spent.tokens()),
			verdict(v.spent.tokens() <= mostTokens, fmt.Sprint("at most ", mostTokens)))
	}
	b.longScans()
}

// globex is the demo with that group already built, and with its vulnerabilities.
func globex() http.Handler {
	mux, demo := http.NewServeMux(), company()
	demo.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/api/v4/groups/globex/issues", nil))
	mux.Handle("/", demo)
	mux.HandleFunc("POST /api/graphql", func(w http.ResponseWriter, r *http.Request) {
		variables := action.JSON(must(io.ReadAll(r.Body))).Get("variables")
		fixed([]byte(groupjobs.VulnerabilityPage(variables)))(w, r)
	})
	return mux
}

// doGroupJob ends the run unless the job is finished. test/group checks that its answer is right.
func (v *visit) doGroupJob(job groupjobs.Job) (milliseconds float64) {
	var answer action.JSON
	for params := job.Params; params != ""; params = job.Confirmed(answer) {
		call := execute(job.Action, string(params))
		result, took := v.call(call, "")
		answer, milliseconds = result.Get("structuredContent"), milliseconds+took
		v.spent = cost{v.spent.calls + 1, v.spent.written + tokens(call), v.spent.read + resultTokens(result)}
	}
	if answer.Int("scan.matched")+answer.Int("each.done") == 0 || answer.Int("each.failed") > 0 ||
		strings.Contains(string(answer.Get("notices")), "Not complete") {
		check(fmt.Errorf("%s is not finished: %.1000s", job.Title, answer))
	}
	return milliseconds
}
