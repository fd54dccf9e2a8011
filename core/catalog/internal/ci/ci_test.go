package ci_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func TestLatestFallsBackToTheNewestPipeline(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.On("GET /projects/1/pipelines/latest", 200, `{"id":4,"sha":"new"}`)
	coretest.Fields(t, g.Call("pipeline.latest", `{}`), "id", "4", "fallback_note", "")

	g.On("GET /projects/1/pipelines/latest", 403, `{"message":"403 Forbidden"}`).On("GET /projects/1", 200, `{"default_branch":"trunk"}`)
	g.Handle("GET /projects/1/pipelines", func(r *core.Request) (*core.Response, error) {
		if r.Query.Get("ref") != "trunk" {
			return coretest.Respond(200, `[]`), nil
		}
		return coretest.Respond(200, `[{"id":3,"sha":"old"}]`), nil
	})
	coretest.Has(t, g.Call("pipeline.latest", `{}`), `"id":3`, "fallback_note", "!head_sha")
	g.On("GET /projects/1/repository/commits/trunk", 200, `{"id":"new"}`)
	coretest.Fields(t, g.Call("pipeline.latest", `{}`), "id", "3", "sha", "old", "head_sha", "new")
	g.Fail("pipeline.latest", `{"ref":"idle"}`, core.NotFound, `"idle"`)
}

// statuses answers with each status in turn, and then keeps to the last.
func statuses(g *coretest.GitLab, route string, turns ...string) {
	g.Handle(route, func(*core.Request) (*core.Response, error) {
		status := turns[0]
		turns = turns[min(1, len(turns)-1):]
		if status == "down" {
			return coretest.Respond(502, ""), nil
		}
		return coretest.Respond(200, `{"id":4,"status":"`+status+`"}`), nil
	})
}

func TestWait(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	var polls []string
	g.Progress = coretest.Progress(func(done, _ int64, message string) { polls = append(polls, fmt.Sprint(done, " ", message)) })
	statuses(g, "GET /projects/1/pipelines/4", "pending", "down", "running", "failed")
	coretest.Fields(t, g.Call("pipeline.wait", `{"pipeline_id":4,"interval_seconds":10}`), "status", "failed", "waited_seconds", "30", "timed_out", "")
	if want := []string{"1 pending", "2 pending", "3 running", "4 failed"}; !slices.Equal(polls, want) {
		t.Errorf("progress = %q", polls)
	}

	statuses(g, "GET /projects/1/jobs/4", "running")
	result := g.Result("job.wait", `{"job_id":4,"interval_seconds":60}`)
	coretest.Fields(t, result.Value, "status", "running", "waited_seconds", "50", "timed_out", "true")
	coretest.Has(t, result.Text, "same call again")

	statuses(g, "GET /projects/1/jobs/4", "manual")
	coretest.Has(t, g.Call("job.wait", `{"job_id":4}`), "job.play", `"waited_seconds":0`)
	g.Fail("job.wait", `{"job_id":5}`, core.NotFound)
	g.Fail("job.wait", `{"job_id":4,"interval_seconds":1}`, core.Invalid, "5 to 60")
	g.Fail("job.wait", `{"job_id":4,"timeout_seconds":3601}`, core.Invalid, "3600")
}

func TestCancelSaysWhenItCameTooLate(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	statuses(g, "POST /projects/1/pipelines/4/cancel", "success", "canceled")
	coretest.Has(t, g.Result("pipeline.cancel", `{"pipeline_id":4}`).Text, "already finished with status success")
	coretest.Has(t, g.Result("pipeline.cancel", `{"pipeline_id":4}`).Text, "!already")
}

func TestScheduleRunSucceedsEvenIfTheReadBackFails(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.On("POST /projects/1/pipeline_schedules/3/play", 201, `{"message":"201 Created"}`)
	coretest.Has(t, g.Call("pipeline.schedule_run", `{"schedule_id":3}`), `"id":3`, "queued")
	g.On("GET /projects/1/pipeline_schedules/3", 200, `{"id":3,"description":"Nightly"}`)
	coretest.Has(t, g.Call("pipeline.schedule_run", `{"schedule_id":3}`), "Nightly")
}

func TestTestReportListsTheFailures(t *testing.T) {
	g := nested(t)
	coretest.Has(t, g.Result("pipeline.test_report", `{"project_id":2,"pipeline_id":12}`).Text, "TestDiscount", "!TestSum")
	coretest.Has(t, g.Result("pipeline.test_report", `{"project_id":2,"pipeline_id":12,"all_cases":true}`).Text, "TestDiscount", "TestSum")
}

func TestScopeSelectsAVariableAndDoesNotMoveIt(t *testing.T) {
	for _, c := range []struct{ prefix, owner, route string }{
		{"ci_variable.", `"project_id":1`, " /projects/1/variables"},
		{"ci_variable.group_", `"group_id":1`, " /groups/1/variables"},
	} {
		g := coretest.NewGitLab(t).InProject("1")
		g.Options.SkipConfirmation = true
		g.On("PUT"+c.route+"/DB", 200, `{"key":"DB"}`).On("DELETE"+c.route+"/DB", 204, "")
		args := "{" + c.owner + `,"key":"DB","environment_scope":"staging"`
		g.Call(c.prefix+"update", args+`,"value":"x"}`)
		g.Call(c.prefix+"update", args+`,"new_environment_scope":"qa"}`)
		g.Call(c.prefix+"delete", args+"}")
		writes := g.Writes()
		coretest.Fields(t, writes[0].Body, "filter.environment_scope", "staging", "environment_scope", "", "value", "x")
		coretest.Fields(t, writes[1].Body, "filter.environment_scope", "staging", "environment_scope", "qa")
		if query := writes[2].Query.Encode(); query != "filter%5Benvironment_scope%5D=staging" {
			t.Errorf("query = %s", query)
		}

		g.On("GET"+c.route+"/DB", 409, `{"message":"There are multiple variables with provided parameters."}`)
		g.On("GET"+c.route, 200, `[{"key":"DB","environment_scope":"*"},{"key":"X","environment_scope":"dev"},{"key":"DB","environment_scope":"staging"}]`)
		g.Fail(c.prefix+"get", "{"+c.owner+`,"key":"DB"}`, core.Conflict, `environment_scope: "*", "staging".`)
	}
}
