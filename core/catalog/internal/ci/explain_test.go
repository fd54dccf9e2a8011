package ci_test

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// app/finders/ci/pipelines_finder.rb lists the newest first and of every source,
// and on new versions adds the pipelines of the branch's merge requests.
func TestDiagnoseNamesTheLastGreenAndTheFirstRedCommit(t *testing.T) {
	g := nested(t)
	byQuery(g, "GET /projects/1/pipelines", "ref", map[string]string{"main": array(
		listed(10, "failed", "abc", "push"),
		listed(9, "success", "b", "schedule"),
		`{"id":8,"status":"success","ref":"refs/merge-requests/3/head","sha":"b","source":"push"}`,
		listed(7, "failed", "b", "web"),
		listed(6, "canceled", "c", "push"),
		listed(5, "success", "d", "push"),
		listed(4, "failed", "e", "push"),
	)})
	history := g.Call("pipeline.diagnose", ofTen, "repository.compare", "!same commit passed").Get("history")
	coretest.Fields(t, history, "last_green.sha", "d", "first_red.sha", "b", "first_red.pipeline_id", "7",
		"red_in_a_row", "2", "passed_since.sha", "")

	g.On("GET /projects/1/pipelines", 200,
		array(listed(12, "success", "abc", "web"), listed(10, "failed", "abc", "push")))
	history = g.Call("pipeline.diagnose", ofTen, "same commit passed", "!repository.compare").Get("history")
	coretest.Fields(t, history, "same_commit_passed.pipeline_id", "12", "first_red.sha", "")

	g.On("GET /projects/1/pipelines", 200, array(listed(12, "success", "new", "push")))
	coretest.Fields(t, g.Call("pipeline.diagnose", ofTen, "A later commit has passed"),
		"history.passed_since.sha", "new")
}

func TestDiagnoseTellsWhatRetriesGave(t *testing.T) {
	retried := func(job string) string { return string(action.JSON(job).With("retried", true)) }
	g := newGitLab(t)
	pipeline(g, "1", 10, "failed", strings.Join([]string{
		failed(6, "unit"), `{"id":5,"name":"e2e","status":"success"}`, `{"id":4,"name":"docs","status":"canceled"}`,
		retried(failed(3, "docs")), retried(failed(2, "e2e")), retried(failed(1, "unit")),
	}, ","), "")
	coretest.Fields(t, g.Call("pipeline.diagnose", ofTen, "passed on a retry: 1"),
		"failed_jobs.#", "1", "failed_jobs.0.job_id", "6", "failed_jobs.0.failed_attempts", "2",
		"passed_on_retry.#", "1", "passed_on_retry.0.name", "e2e", "passed_on_retry.0.job_id", "2")
}

// In lib/api/ci/runners.rb the project's list filters by tag_list, lacks
// run_untagged and access_level, and is for Maintainers.
func TestDiagnoseExplainsPendingJobs(t *testing.T) {
	g := newGitLab(t)
	pipeline(g, "1", 10, "running", `{"id":4,"name":"deploy","status":"waiting_for_resource"}`,
		`{"id":9,"name":"child","status":"running","downstream_pipeline":{"id":11,"project_id":1,"status":"pending"}}`)
	pipeline(g, "1", 11, "pending", `
		{"id":1,"name":"train","status":"pending","tag_list":["gpu"],"queued_duration":912.4},
		{"id":2,"name":"mac","status":"pending","tag_list":["macos"]},
		{"id":3,"name":"lint","status":"pending","tag_list":[]}`, "")
	byQuery(g, "GET /projects/1/runners", "tag_list[]", map[string]string{
		"gpu": `[{"id":1,"status":"offline"},{"id":2,"status":"online","paused":true}]`,
		"":    `[{"id":3,"status":"online"},{"id":4,"status":"online"}]`,
	})
	g.On("GET /runners/3", 200, `{"run_untagged":false}`).On("GET /runners/4", 200, `{"run_untagged":true}`)
	jobs := g.Call("pipeline.diagnose", ofTen, "Jobs that wait to start: 4", "resource group", "!failed_jobs").
		Items("pending_jobs")
	coretest.Fields(t, jobs[1], "via", "child", "tags.0", "gpu", "waited_seconds", "912",
		"runners.0.state", "offline", "runners.1.state", "paused")
	coretest.Has(t, jobs[1], "No runner can take it now")
	coretest.Has(t, jobs[2], "no runner with all of this job's tags")
	coretest.Fields(t, jobs[3], "runners.0.id", "4", "runners.1.state", "takes no untagged jobs")
	coretest.Has(t, jobs[3], "1 of 2")

	g.On("GET /projects/1/runners", 403, forbidden)
	g.Call("pipeline.diagnose", ofTen, "gpu", "912", "Maintainer")
}
