package ci_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// newGitLab is an instance of 19.7 on which calls are about project 1.
func newGitLab(t *testing.T) *coretest.GitLab { return running(t, "19.7.0") }

func running(t *testing.T, version string) *coretest.GitLab {
	g := coretest.NewGitLab(t).InProject("1")
	g.On("GET /metadata", 200, `{"version":"`+version+`","enterprise":true}`)
	return g
}

// pipeline gives a pipeline its jobs and trigger jobs. As in lib/api/ci/pipelines.rb,
// jobs are filtered by scope, and retried ones come only with include_retried.
func pipeline(g *coretest.GitLab, project string, id int, status, jobs, bridges string) {
	route := fmt.Sprintf("GET /projects/%s/pipelines/%d", project, id)
	g.On(route, 200, listed(id, status, "abc", "push"))
	g.On(route+"/trigger_jobs", 200, "["+bridges+"]").On(route+"/test_report_summary", 200, `{"total":{"failed":0}}`)
	g.Handle(route+"/jobs", func(r *core.Request) (*core.Response, error) {
		scope, shown := r.Query["scope[]"], []action.JSON{}
		for _, job := range action.JSON("[" + jobs + "]").Items("") {
			inScope := scope == nil || slices.Contains(scope, job.Str("status"))
			if inScope && (!job.Bool("retried") || r.Query.Get("include_retried") == "true") {
				shown = append(shown, job.With("retried", nil))
			}
		}
		return coretest.Respond(200, string(action.Marshal(shown))), nil
	})
}

// listed is a pipeline of the branch main.
func listed(id int, status, sha, source string) string {
	return fmt.Sprintf(`{"id":%d,"status":%q,"ref":"main","sha":%q,"source":%q}`, id, status, sha, source)
}

func array(items ...string) string { return "[" + strings.Join(items, ",") + "]" }

func bridge(name, status string, project, id int) string {
	downstream := fmt.Sprintf(`{"id":%d,"project_id":%d,"status":"failed"}`, id, project)
	return fmt.Sprintf(`{"id":%d,"name":%q,"status":%q,"downstream_pipeline":%s}`, 900+id, name, status, downstream)
}

func failed(id int, name string) string {
	return fmt.Sprintf(`{"id":%d,"name":%q,"stage":"test","status":"failed","failure_reason":"script_failure"}`,
		id, name)
}

// byQuery answers a route by the value of one parameter, and with an empty list otherwise.
func byQuery(g *coretest.GitLab, route, name string, answers map[string]string) {
	g.Handle(route, func(r *core.Request) (*core.Response, error) {
		if answer, ok := answers[r.Query.Get(name)]; ok {
			return coretest.Respond(200, answer), nil
		}
		return coretest.Respond(200, "[]"), nil
	})
}

const forbidden = `{"message":"403 Forbidden"}`

var longLog = "$ make test\n" + strings.Repeat("ok\n", 500) + "--- FAIL: TestDiscount\n    got 95, want 90\n" +
	strings.Repeat("ok\n", 500) + "ERROR: Job failed: exit code 1\n"

// nested fails two pipelines down, in another project.
func nested(t *testing.T) *coretest.GitLab {
	g := newGitLab(t)
	const lint = `{"id":5,"name":"lint","status":"failed","allow_failure":true}`
	pipeline(g, "1", 10, "failed", lint, bridge("child", "failed", 1, 11))
	pipeline(g, "1", 11, "failed", "", bridge("payments", "failed", 2, 12))
	pipeline(g, "2", 12, "failed", failed(7, "unit 1/2"), "")
	g.On("GET /projects/1/pipelines", 200, "[]").On("GET /projects/2/jobs/7/trace", 200, longLog)
	g.On("GET /projects/2/pipelines/12/test_report_summary", 200, `{"total":{"failed":1}}`)
	g.On("GET /projects/2/pipelines/12/test_report", 200, `{"test_suites":[
		{"name":"un","test_cases":[{"status":"failed","name":"Foreign"}]},
		{"name":"unit","test_cases":[{"status":"success","name":"TestSum"},
			{"status":"failed","classname":"cart","name":"TestDiscount","system_output":"got\n 95"}]}]}`)
	return g
}
