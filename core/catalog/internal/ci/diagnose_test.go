package ci_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// pipeline gives a pipeline its jobs and trigger jobs.
func pipeline(g *coretest.GitLab, project string, id int, status, jobs, bridges string) {
	route := fmt.Sprintf("GET /projects/%s/pipelines/%d", project, id)
	g.On(route, 200, fmt.Sprintf(`{"id":%d,"status":%q,"ref":"main","sha":"abc"}`, id, status))
	g.On(route+"/jobs", 200, "["+jobs+"]").On(route+"/bridges", 200, "["+bridges+"]")
	g.On(route+"/test_report_summary", 200, `{"total":{"failed":0,"error":0}}`)
}

func bridge(name, status string, project, id int) string {
	return fmt.Sprintf(`{"id":%d,"name":%q,"status":%q,"downstream_pipeline":{"id":%d,"project_id":%d,"status":"failed"}}`, 900+id, name, status, id, project)
}

func failed(id int, name string) string {
	return fmt.Sprintf(`{"id":%d,"name":%q,"stage":"test","status":"failed","failure_reason":"script_failure"}`, id, name)
}

var longLog = "$ make test\n" + strings.Repeat("ok\n", 500) + "--- FAIL: TestDiscount\n    got 95, want 90\n" + strings.Repeat("ok\n", 500) + "ERROR: Job failed: exit code 1\n"

func nested(t *testing.T) *coretest.GitLab {
	g := coretest.NewGitLab(t).InProject("1")
	pipeline(g, "1", 10, "failed", `{"id":5,"name":"lint","status":"failed","allow_failure":true}`, bridge("child", "failed", 1, 11))
	pipeline(g, "1", 11, "failed", "", bridge("payments", "failed", 2, 12))
	pipeline(g, "2", 12, "failed", failed(7, "unit 1/2"), "")
	g.On("GET /projects/2/jobs/7/trace", 200, longLog)
	g.On("GET /projects/2/pipelines/12/test_report_summary", 200, `{"total":{"failed":1}}`)
	g.On("GET /projects/2/pipelines/12/test_report", 200, `{"test_suites":[
		{"name":"un","test_cases":[{"status":"failed","name":"Foreign"}]},
		{"name":"unit","test_cases":[{"status":"success","name":"TestSum"},{"status":"failed","classname":"cart","name":"TestDiscount","system_output":"got\n 95"}]}]}`)
	return g
}

func TestDiagnoseFollowsPipelinesAcrossProjects(t *testing.T) {
	g := nested(t)
	g.On("GET /projects/1/merge_requests/8", 200, `{"head_pipeline":{"id":10,"project_id":1,"status":"failed"}}`)
	g.On("GET /projects/1/pipelines/latest", 200, `{"id":10,"status":"failed"}`)
	for _, args := range []string{`{"pipeline_id":10}`, `{"merge_request_iid":8}`, `{"ref":"main"}`, `{}`} {
		result := g.Result("pipeline.diagnose", args)
		coretest.Fields(t, result.Value, "failed_jobs.#", "1", "failed_jobs.0.job_id", "7", "failed_jobs.0.project_id", "2",
			"failed_jobs.0.via", "child > payments", "failed_jobs.0.failure_reason", "script_failure",
			"failed_jobs.0.failed_tests.#", "1", "failed_jobs.0.failed_tests.0.name", "cart TestDiscount",
			"failed_jobs.0.failed_tests.0.output", "got 95", "allowed_failures.0.name", "lint")
		if coretest.Has(t, result.Text, "502: --- FAIL: TestDiscount", "got 95, want 90"); len(result.Text) > 2000 {
			t.Errorf("%d bytes", len(result.Text))
		}
	}
}

func TestDiagnoseObeysTheOperator(t *testing.T) {
	g := nested(t)
	g.Options.Exclude = []string{"job.trace", "pipeline.test_report"}
	coretest.Has(t, g.Call("pipeline.diagnose", `{"pipeline_id":10}`), "unit 1/2", "excluded", "!TestDiscount")

	g = nested(t)
	g.Options.AllowedNamespaces = []string{"acme"}
	g.On("GET /projects/1", 200, `{"id":1,"path_with_namespace":"acme/shop"}`).On("GET /projects/2", 200, `{"id":2,"path_with_namespace":"other/pay"}`)
	coretest.Has(t, g.Call("pipeline.diagnose", `{"pipeline_id":10}`), `"payments"`, "AllowedNamespaces", "!unit 1/2")
}

func TestDiagnoseWithoutAFailedJob(t *testing.T) {
	for name, c := range map[string]struct {
		status, bridges string
		routes, want    []string
	}{
		"passed":  {status: "success", want: []string{"The pipeline passed."}},
		"running": {status: "running", want: []string{"pipeline.wait"}},
		"invalid YAML": {
			routes: []string{"pipelines/10", `{"id":10,"status":"failed","yaml_errors":"jobs:test config contains unknown keys: scrpt"}`},
			want:   []string{"configuration is invalid", "scrpt"},
		},
		"no jobs":          {status: "failed", routes: []string{"ci/lint", `{"errors":["no visible job"]}`}, want: []string{"has no jobs", "no visible job"}},
		"no downstream":    {status: "failed", bridges: `{"id":3,"name":"go","status":"failed","failure_reason":"invalid_bridge_trigger","downstream_pipeline":null}`, want: []string{"invalid_bridge_trigger", "created no pipeline"}},
		"hidden child":     {status: "failed", bridges: bridge("go", "failed", 3, 11), want: []string{"pipeline 11 in 3 could not be read"}},
		"invalid child":    {status: "failed", bridges: bridge("go", "failed", 1, 11), routes: []string{"pipelines/11/jobs", "[]", "pipelines/11/bridges", "[]", "pipelines/11", `{"yaml_errors":"bad include"}`}, want: []string{"bad include"}},
		"child not waited": {status: "success", bridges: bridge("go", "success", 1, 11), routes: []string{"pipelines/11/jobs", "[" + failed(7, "e2e") + "]", "pipelines/11/bridges", "[]"}, want: []string{"passed", `"allowed_failures":[{"name":"e2e"`, "!failed_jobs"}},
	} {
		t.Run(name, func(t *testing.T) {
			g := coretest.NewGitLab(t).InProject("1")
			pipeline(g, "1", 10, c.status, "", c.bridges)
			for route := range slices.Chunk(c.routes, 2) {
				g.On("GET /projects/1/"+route[0], 200, route[1])
			}
			coretest.Has(t, g.Call("pipeline.diagnose", `{"pipeline_id":10}`), c.want...)
		})
	}
}

func TestDiagnoseWithoutAPipeline(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.On("GET /projects/1/pipelines/latest", 403, `{"message":"403 Forbidden"}`).On("GET /projects/1/pipelines", 200, "[]")
	g.On("GET /projects/1/merge_requests/8", 200, `{"source_branch":"fix","head_pipeline":null}`)
	g.Handle("GET /projects/1/ci/lint", func(r *core.Request) (*core.Response, error) {
		return coretest.Respond(200, `{"errors":["empty on `+r.Query.Get("dry_run_ref")+`"]}`), nil
	})
	for _, args := range []string{`{"ref":"fix"}`, `{"merge_request_iid":8}`} {
		coretest.Has(t, g.Call("pipeline.diagnose", args), "No pipeline has run", "empty on fix")
	}
	g.Fail("pipeline.diagnose", `{"project_id":"9","ref":"fix"}`, core.NotFound)
	g.Fail("pipeline.diagnose", `{"merge_request_iid":8,"ref":"fix"}`, core.Invalid)
}

func TestDiagnoseIsBounded(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	var jobs []string
	var now, most atomic.Int32
	for id := range 90 {
		jobs = append(jobs, failed(id+1, strings.Repeat("long name ", 30)))
	}
	// Every pipeline triggers itself three times.
	loop := bridge("again", "failed", 1, 10)
	pipeline(g, "1", 10, "failed", strings.Join(jobs, ","), loop+","+loop+","+loop)
	g.DoFunc = func(context.Context, *core.Request) (*core.Response, error) {
		if n := now.Add(1); n > most.Load() {
			most.Store(n)
		}
		defer now.Add(-1)
		time.Sleep(time.Millisecond)
		var log strings.Builder
		for i := range 200 {
			fmt.Fprintf(&log, "a.c:%d:1: error: %s\n", i, strings.Repeat(`"<x>" `, 60))
		}
		return coretest.Respond(200, log.String()), nil
	}
	result := g.Result("pipeline.diagnose", `{"pipeline_id":10}`)
	if size := max(len(result.Value), len(result.Text)); size > 8000 || len(g.Requests()) > 60 || most.Load() > 3 {
		t.Errorf("%d bytes, %d requests, %d logs at once", size, len(g.Requests()), most.Load())
	}
	coretest.Has(t, result.Value, "jobs_not_shown", "a.c:0:1: error")
}
