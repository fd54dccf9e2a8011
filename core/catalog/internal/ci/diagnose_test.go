package ci_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const ofTen = `{"pipeline_id":10}`

func TestDiagnoseFollowsPipelinesAcrossProjects(t *testing.T) {
	g := nested(t)
	g.On("GET /projects/1/merge_requests/8", 200, `{"head_pipeline":{"id":10,"project_id":1,"status":"failed"}}`)
	g.On("GET /projects/1/pipelines/latest", 200, `{"id":10,"status":"failed"}`)
	for _, args := range []string{ofTen, `{"merge_request_iid":8}`, `{"ref":"main"}`, `{}`} {
		result := g.Result("pipeline.diagnose", args)
		coretest.Fields(t, result.Value, "failed_jobs.#", "1", "allowed_failures.0.name", "lint")
		coretest.Fields(t, result.Value.Get("failed_jobs.0"), "job_id", "7", "project_id", "2",
			"via", "child > payments", "failure_reason", "script_failure", "failed_tests.#", "1",
			"failed_tests.0.name", "cart TestDiscount", "failed_tests.0.output", "got 95")
		if coretest.Has(t, result.Text, "502: --- FAIL: TestDiscount", "got 95, want 90"); len(result.Text) > 2000 {
			t.Errorf("%d bytes", len(result.Text))
		}
	}
}

// Each request takes a second of the bubble's time, so the seconds are the requests in a row.
func TestDiagnoseThroughAChildTakesFourRequestsInARow(t *testing.T) {
	for _, args := range []string{ofTen, `{"merge_request_iid":8}`, `{"ref":"fix"}`, `{}`} {
		for failedTests, most := range []time.Duration{4 * time.Second, 5 * time.Second} {
			synctest.Test(t, func(t *testing.T) {
				far := withMergeRequest(t, "merge", "merged")
				pipeline(far, "1", 10, "failed", "", bridge("child", "failed", 1, 11))
				pipeline(far, "1", 11, "failed", failed(7, "unit"), "")
				far.On("GET /projects/1/jobs/7/trace", 200, longLog)
				far.On("GET /projects/1/pipelines/11/test_report_summary", 200,
					fmt.Sprintf(`{"total":{"failed":%d}}`, failedTests))
				if args == "{}" {
					far.On("GET /projects/1/pipelines/latest", 200, listed(10, "failed", "abc", "push"))
				}
				g := coretest.NewGitLab(t).InProject("1")
				g.DoFunc = func(ctx context.Context, r *core.Request) (*core.Response, error) {
					time.Sleep(time.Second)
					return far.Do(ctx, r)
				}
				start := time.Now()
				g.Call("pipeline.diagnose", args, "TestDiscount")
				if took := time.Since(start); took > most {
					t.Errorf("%s with %d failed tests: %v", args, failedTests, took)
				}
			})
		}
	}
}

func TestDiagnoseObeysTheOperator(t *testing.T) {
	g := nested(t)
	g.Options.Exclude = []string{"job.trace", "pipeline.test_report"}
	coretest.Has(t, g.Call("pipeline.diagnose", ofTen), "unit 1/2", "excluded", "!TestDiscount")

	g = nested(t)
	g.Options.AllowedNamespaces = []string{"acme"}
	g.On("GET /projects/1", 200, `{"id":1,"path_with_namespace":"acme/shop"}`)
	g.On("GET /projects/2", 200, `{"id":2,"path_with_namespace":"other/pay"}`)
	coretest.Has(t, g.Call("pipeline.diagnose", ofTen), `"payments"`, "AllowedNamespaces", "!unit 1/2")
}

func TestDiagnoseWithoutAFailedJob(t *testing.T) {
	for name, c := range map[string]struct {
		status, bridges string
		routes, want    []string
	}{
		"passed":  {status: "success", want: []string{"The pipeline passed.", "!job.retry"}},
		"running": {status: "running", want: []string{"pipeline.wait", "!job.retry"}},
		"invalid YAML": {
			routes: []string{"pipelines/10", `{"id":10,"status":"failed","yaml_errors":"unknown keys: scrpt"}`},
			want:   []string{"configuration is invalid", "scrpt", "template.lint"},
		},
		"no jobs": {
			status: "failed", routes: []string{"ci/lint", `{"errors":["no visible job"]}`},
			want: []string{"has no jobs", "no visible job"},
		},
		"no downstream": {
			status:  "failed",
			bridges: `{"id":3,"name":"go","status":"failed","failure_reason":"invalid_bridge_trigger"}`,
			want:    []string{"invalid_bridge_trigger", "created no pipeline"},
		},
		"hidden child": {
			status: "failed", bridges: bridge("go", "failed", 3, 11),
			want: []string{"pipeline 11 in 3 could not be read"},
		},
		"invalid child": {
			status: "failed", bridges: bridge("go", "failed", 1, 11),
			routes: []string{
				"pipelines/11/jobs", "[]", "pipelines/11/bridges", "[]",
				"pipelines/11", `{"yaml_errors":"bad include"}`,
			},
			want: []string{"bad include"},
		},
		"child not waited for": {
			status: "success", bridges: bridge("go", "success", 1, 11),
			routes: []string{"pipelines/11/jobs", array(failed(7, "e2e")), "pipelines/11/bridges", "[]"},
			want:   []string{"passed", `"allowed_failures":[{"name":"e2e"`, "!failed_jobs"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGitLab(t)
			pipeline(g, "1", 10, c.status, "", c.bridges)
			for route := range slices.Chunk(c.routes, 2) {
				g.On("GET /projects/1/"+route[0], 200, route[1])
			}
			result := g.Result("pipeline.diagnose", ofTen)
			coretest.Has(t, string(result.Value)+result.Text, c.want...)
		})
	}
}

func TestDiagnoseIsBounded(t *testing.T) {
	for _, failures := range []int{1, 90} {
		g := newGitLab(t)
		var jobs, tests []string
		for id := range failures {
			jobs = append(jobs, failed(id+1, strings.Repeat("long name ", 30)))
		}
		for range 50 {
			tests = append(tests, fmt.Sprintf(`{"status":"failed","name":%q,"system_output":%[1]q}`, longLog))
		}
		// With many failures, every pipeline also triggers itself three times.
		loops := slices.Repeat([]string{bridge("again", "failed", 1, 10)}, min(3, failures-1))
		pipeline(g, "1", 10, "failed", strings.Join(jobs, ","), strings.Join(loops, ","))
		g.On("GET /projects/1/pipelines/10/test_report_summary", 200, `{"total":{"failed":50}}`)
		g.On("GET /projects/1/pipelines/10/test_report", 200, fmt.Sprintf(
			`{"test_suites":[{"name":%q,"test_cases":%s}]}`, strings.Repeat("long name ", 30), array(tests...)))
		g.On("GET /projects/1/pipelines", 200, array(listed(9, "success", "old", "push")))
		var logs atomic.Int32
		g.DoFunc = func(_ context.Context, r *core.Request) (*core.Response, error) {
			if !strings.HasSuffix(r.Path, "/trace") {
				return coretest.Respond(404, "{}"), nil
			}
			logs.Add(1)
			var log strings.Builder
			for i := range 200 {
				fmt.Fprintf(&log, "a.c:%d:1: error: %s\n", i, strings.Repeat(`"<x>" `, 60))
			}
			return coretest.Respond(200, log.String()), nil
		}
		result := g.Result("pipeline.diagnose", ofTen)
		if size := max(len(result.Value), len(result.Text)); size > 8000 || len(g.Requests()) > 80 || logs.Load() > 4 {
			t.Errorf("%d bytes, %d requests, %d logs", size, len(g.Requests()), logs.Load())
		}
		coretest.Has(t, result.Value, "a.c:0:1: error", "more_failed_tests")
		if (result.Value.Int("jobs_not_shown") > 0) != (failures > 1) {
			t.Errorf("jobs_not_shown is wrong in %s", result.Value)
		}
	}
}

func TestDiagnoseCutsNoToken(t *testing.T) {
	const secret = "Zq8vK2mW9xT4bN7cR1dY"
	for padding := 170; padding < 240; padding += 7 {
		text := "error: " + strings.Repeat("x", padding) + " glpat-" + secret
		g := nested(t)
		g.On("GET /projects/2/jobs/7/trace", 200, strings.Replace(text, "glpat-", "glpat-\x1b[1m", 1))
		g.On("GET /projects/2/pipelines/12/test_report", 200,
			`{"test_suites":[{"name":"unit","test_cases":[{"status":"failed","system_output":"`+text+`"}]}]}`)
		g.Call("pipeline.diagnose", ofTen, "error: xxx", "!"+secret[:3])
	}
}
