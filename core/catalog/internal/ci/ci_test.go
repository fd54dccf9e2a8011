package ci_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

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
	g.Call("pipeline.test_report", `{"project_id":2,"pipeline_id":12}`, "TestDiscount", "!TestSum")
	g.Call("pipeline.test_report", `{"project_id":2,"pipeline_id":12,"all_cases":true}`, "TestDiscount", "TestSum")
}

// lib/api/ci/pipeline_schedules.rb takes an input of any of these types.
func TestInputsKeepTheirTypes(t *testing.T) {
	const inputs = `[{"name":"a","value":["x","y"]},{"name":"b","value":false},{"name":"c","value":3},` +
		`{"name":"d","value":"true"}]`
	const pipeline = `{"ref":"main","inputs":{"a":["x,y"],"b":false,"c":3,"d":"true"}}`
	g := newGitLab(t)
	g.On("PUT /projects/1/pipeline_schedules/3", 200, `{"id":3}`).On("POST /projects/1/pipeline", 201, `{"id":4}`)
	g.Call("pipeline.schedule_update", `{"schedule_id":3,"inputs":`+inputs+"}")
	g.Call("pipeline.create", pipeline)
	g.Wrote(`{"inputs":`+inputs+"}", pipeline)
}

// lib/api/ci/triggers.rb refuses variables that are not text.
func TestTriggerVariablesAreText(t *testing.T) {
	g := newGitLab(t)
	g.On("POST /projects/1/trigger/pipeline", 201, `{"id":4}`)
	g.Call("pipeline.trigger_run", `{"ref":"main","token":"t","variables":{"N":3,"DRY":true},"inputs":{"n":3}}`)
	g.Wrote(`{"ref":"main","token":"t","variables":{"N":"3","DRY":"true"},"inputs":{"n":3}}`)
}

func TestPipelinesByIIDOnAVersionThatCannotFilter(t *testing.T) {
	g := running(t, "18.9.0")
	g.On("GET /projects/1/pipelines", 200, `[{"id":40,"iid":4},{"id":30,"iid":3}]`)
	coretest.Has(t, g.Call("pipeline.list", `{"iids":[3]}`), `"id":30`, `!"id":40`)
}

func TestScopeSelectsAVariableAndDoesNotMoveIt(t *testing.T) {
	for _, c := range []struct{ prefix, owner, route string }{
		{"ci_variable.", `"project_id":1`, " /projects/1/variables"},
		{"ci_variable.group_", `"group_id":1`, " /groups/1/variables"},
	} {
		g := coretest.NewGitLab(t).InProject("1")
		g.Options.SkipConfirmation = true
		g.On("GET /groups/1/audit_events", 200, `[]`)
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
		g.On("GET"+c.route, 200, `[{"key":"DB","environment_scope":"*"},{"key":"X","environment_scope":"dev"},
			{"key":"DB","environment_scope":"staging"}]`)
		g.Fail(c.prefix+"get", "{"+c.owner+`,"key":"DB"}`, core.Conflict, `environment_scope: "*", "staging".`)
	}
}

// spec/requests/api/ci/pipelines_spec.rb and jobs_spec.rb have 201 for both.
func TestARetryOrCancelThatDidNothingSaysSo(t *testing.T) {
	g := newGitLab(t)
	g.On("POST /projects/1/pipelines/4/retry", 201, `{"id":4,"status":"success"}`)
	g.Call("pipeline.retry", `{"pipeline_id":4}`, "no job to retry", "pipeline.create")
	g.On("POST /projects/1/pipelines/4/retry", 201, `{"id":4,"status":"running"}`)
	g.Call("pipeline.retry", `{"pipeline_id":4}`, "!no job to retry")

	g.On("POST /projects/1/jobs/5/cancel", 201, `{"id":5,"status":"running"}`)
	g.Call("job.cancel", `{"job_id":5,"force":true}`, "NOT canceled")
	g.On("POST /projects/1/jobs/5/cancel", 201, `{"id":5,"status":"canceled"}`)
	g.Call("job.cancel", `{"job_id":5,"force":true}`, "!NOT canceled")
}

// lib/api/entities/merge_request.rb leaves head_pipeline out for a role that may not read pipelines,
// and basic_project_details.rb leaves default_branch out for one that may not read code.
func TestWhatARoleMayNotSeeIsNotCalledMissing(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.On("GET /projects/1/merge_requests/8", 200, `{"iid":8,"state":"opened","source_branch":"fix"}`)
	g.Fail("pipeline.diagnose", `{"merge_request_iid":8}`, core.Forbidden, "may not see")
	g.On("GET /projects/1", 200, `{"id":1,"empty_repo":false}`)
	g.Fail("pipeline.latest", `{}`, core.Forbidden, "Give ref")
}

// spec/requests/api/releases_spec.rb and environments_spec.rb have 403 where the role is not at fault.
func TestA403ThatIsNotAboutTheRole(t *testing.T) {
	g := newGitLab(t)
	g.Confirm = true
	g.On("PUT /projects/1/releases/v1", 403, `{"message":"403 Forbidden"}`)
	g.Fail("release.update", `{"tag_name":"v1","name":"One"}`, core.Forbidden, "no release")
	g.On("DELETE /projects/1/environments/3", 403, `{"message":"403 Forbidden"}`)
	g.Fail("environment.delete", `{"environment_id":3}`, core.Forbidden, "not stopped")
}

// spec/requests/api/ci/pipeline_schedules_spec.rb refuses even a project's Owner another's schedule,
// and spec/requests/api/deployments_spec.rb a Maintainer the deployment of a job.
func TestA403ThatNoRoleWouldLift(t *testing.T) {
	g := newGitLab(t)
	g.On("PUT /projects/1/pipeline_schedules/3", 403, forbidden).On("PUT /projects/1/deployments/3", 403, forbidden)
	g.Fail("pipeline.schedule_update", `{"schedule_id":3,"active":false}`, core.Forbidden, "schedule_take_ownership")
	g.Fail("environment.deployment_update", `{"deployment_id":3,"status":"success"}`, core.Forbidden, "CI job made")
	g.On("POST /projects/1/pipeline_schedules/3/variables", 403, forbidden)
	g.Fail("pipeline.schedule_create_variable", `{"schedule_id":3,"key":"A","value":"b"}`, core.Forbidden,
		"minimum_override_role")
}

// spec/requests/api/ci/pipeline_schedules_spec.rb has no such key for other readers.
func TestASchedulesHiddenVariablesAreNotTakenForNone(t *testing.T) {
	g := newGitLab(t)
	g.On("GET /projects/1/pipeline_schedules/3", 200, `{"id":3}`)
	g.Call("pipeline.schedule_get", `{"schedule_id":3}`, "may have variables")
	g.On("GET /projects/1/pipeline_schedules/3", 200, `{"id":3,"variables":[]}`)
	g.Call("pipeline.schedule_get", `{"schedule_id":3}`, "!may have variables")
}

// lib/api/entities/ci/job_basic.rb names the project only through ci/pipeline_basic.rb.
func TestAProjectsJobsNameTheirProject(t *testing.T) {
	g := newGitLab(t)
	g.On("GET /projects/1/jobs", 200,
		`[{"id":3,"pipeline":{"id":2,"project_id":4711},"project":{"ci_job_token_scope_enabled":false}}]`)
	g.Call("job.list_project", `{}`, "4711")
}
