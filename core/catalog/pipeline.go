package catalog

import (
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/ci"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/repo"
)

var pipelineActions = []action.Action{
	{ID: "pipeline.cancel", Tool: "gitlab_pipeline_cancel", Route: "POST /projects/{project_id}/pipelines/{pipeline_id}/cancel",
		Summary: "Cancel a running pipeline and stop all its jobs", View: pipelineView, Next: list{"pipeline.get"},
		Run: ci.Cancel, Effects: routine},
	{ID: "pipeline.create", Tool: "gitlab_pipeline_create", Route: "POST /projects/{project_id}/pipeline",
		Summary: "Run a new CI pipeline on a branch or tag, with variables or inputs", View: pipelineView, Next: list{"pipeline.list", "pipeline.wait"}, Effects: routine},
	{ID: "pipeline.delete", Tool: "gitlab_pipeline_delete", Route: "DELETE /projects/{project_id}/pipelines/{pipeline_id}",
		Summary: "Delete a pipeline with its jobs, logs and artifacts"},
	{ID: "pipeline.diagnose", Tool: "gitlab_pipeline_diagnose", Params: ci.DiagnoseParams,
		Summary: "Explain why a pipeline or build failed or is stuck pending: failed jobs, tests and error log lines, also in child pipelines", View: wholeView,
		Run: ci.Diagnose, Uses: ci.DiagnoseUses, MayUse: ci.DiagnoseMayUse, Next: list{"job.trace", "job.retry"}},
	{ID: "pipeline.get", Tool: "gitlab_pipeline_get", Route: "GET /projects/{project_id}/pipelines/{pipeline_id}",
		Summary: "Show one pipeline with its status, duration and coverage", View: pipelineView, Next: list{"job.list", "pipeline.diagnose"}},
	{ID: "pipeline.latest", Tool: "gitlab_pipeline_latest", Route: "GET /projects/{project_id}/pipelines/latest",
		Summary: "Show the latest pipeline of a branch, to see whether the build is green", View: pipelineView, Next: list{"job.list", "pipeline.diagnose"},
		Run: ci.Latest, MayUse: ci.LocateMayUse},
	{ID: "pipeline.list", Tool: "gitlab_pipeline_list", Route: "GET /projects/{project_id}/pipelines",
		Summary: "List the CI pipelines of a project, by status, branch, user or date", View: pipelineView, Next: list{"pipeline.get", "pipeline.diagnose"},
		Run: repo.ByWholeSHA, MayUse: list{repo.CommitRoute},
		Params: params{{Name: "ids", Since: "19.7", Older: keepListed("id")}, {Name: "iids", Since: "19.7", Older: keepListed("iid")}}},
	{ID: "pipeline.resource_group_edit", Tool: "gitlab_edit_resource_group", Route: "PUT /projects/{project_id}/resource_groups/{key}",
		Summary: "Change the order in which a resource group lets queued jobs run",
		Params:  params{{Name: "process_mode", Required: true}}, Effects: routine},
	{ID: "pipeline.resource_group_get", Tool: "gitlab_get_resource_group", Route: "GET /projects/{project_id}/resource_groups/{key}",
		Summary: "Show one resource group, the lock that runs deploy jobs one at a time"},
	{ID: "pipeline.resource_group_list", Tool: "gitlab_list_resource_groups", Route: "GET /projects/{project_id}/resource_groups",
		Summary: "List the resource groups that limit job concurrency in a project"},
	{ID: "pipeline.resource_group_upcoming_jobs", Tool: "gitlab_list_resource_group_upcoming_jobs", Route: "GET /projects/{project_id}/resource_groups/{key}/upcoming_jobs",
		Summary: "List the jobs that are queued for a resource group", View: placedJobView},
	{ID: "pipeline.retry", Tool: "gitlab_pipeline_retry", Route: "POST /projects/{project_id}/pipelines/{pipeline_id}/retry",
		Summary: "Retry a pipeline: rerun its failed and canceled jobs", View: pipelineView, Next: list{"pipeline.get", "pipeline.wait"},
		Run: ci.Retry, Effects: routine},
	{ID: "pipeline.schedule_create", Tool: "gitlab_pipeline_schedule_create", Route: "POST /projects/{project_id}/pipeline_schedules",
		Summary: "Schedule a recurring pipeline with a cron expression, such as a nightly build", View: scheduleView,
		Next: list{"pipeline.schedule_list", "pipeline.schedule_create_variable"}, Effects: routine},
	{ID: "pipeline.schedule_create_variable", Tool: "gitlab_pipeline_schedule_create_variable", Route: "POST /projects/{project_id}/pipeline_schedules/{schedule_id}/variables",
		Summary: "Add a variable to a pipeline schedule", ForbiddenHint: ownersVariables, View: ciVariableView, Next: list{"pipeline.schedule_get"}, Effects: routine},
	{ID: "pipeline.schedule_delete", Tool: "gitlab_pipeline_schedule_delete", Route: "DELETE /projects/{project_id}/pipeline_schedules/{schedule_id}",
		Summary: "Delete a pipeline schedule"},
	{ID: "pipeline.schedule_delete_variable", Tool: "gitlab_pipeline_schedule_delete_variable", Route: "DELETE /projects/{project_id}/pipeline_schedules/{schedule_id}/variables/{key}",
		Summary: "Remove a variable from a pipeline schedule", ForbiddenHint: ownersVariables, View: ciVariableView},
	{ID: "pipeline.schedule_edit_variable", Tool: "gitlab_pipeline_schedule_edit_variable", Route: "PUT /projects/{project_id}/pipeline_schedules/{schedule_id}/variables/{key}",
		Summary: "Change the value of a pipeline schedule's variable", ForbiddenHint: ownersVariables, View: ciVariableView,
		Params: params{{Name: "value", Required: true}}, Effects: routine},
	{ID: "pipeline.schedule_get", Tool: "gitlab_pipeline_schedule_get", Route: "GET /projects/{project_id}/pipeline_schedules/{schedule_id}",
		Summary: "Show one pipeline schedule with its next run, variables and last pipeline", View: scheduleView, Run: ci.Schedule},
	{ID: "pipeline.schedule_list", Tool: "gitlab_pipeline_schedule_list", Route: "GET /projects/{project_id}/pipeline_schedules",
		Summary: "List the scheduled pipelines of a project with their cron times", View: scheduleView, Next: list{"pipeline.schedule_get", "pipeline.schedule_run"}},
	{ID: "pipeline.schedule_list_triggered_pipelines", Tool: "gitlab_pipeline_schedule_list_triggered_pipelines", Route: "GET /projects/{project_id}/pipeline_schedules/{schedule_id}/pipelines",
		Summary: "List the past runs of a pipeline schedule", View: pipelineView,
		Params: params{newestFirst}},
	{ID: "pipeline.schedule_run", Tool: "gitlab_pipeline_schedule_run", Route: "POST /projects/{project_id}/pipeline_schedules/{schedule_id}/play",
		Summary: "Run a scheduled pipeline now, without waiting for its time", View: scheduleView, Next: list{"pipeline.schedule_list_triggered_pipelines"},
		Run: ci.RunSchedule, Uses: list{"pipeline.schedule_get"}, Effects: routine},
	{ID: "pipeline.schedule_take_ownership", Tool: "gitlab_pipeline_schedule_take_ownership", Route: "POST /projects/{project_id}/pipeline_schedules/{schedule_id}/take_ownership",
		Summary: "Take ownership of a pipeline schedule, so that it runs as you", View: scheduleView,
		Effects: effects{grants("the schedule your permissions in place of its owner's, who can no longer edit it")}},
	{ID: "pipeline.schedule_update", Tool: "gitlab_pipeline_schedule_update", Route: "PUT /projects/{project_id}/pipeline_schedules/{schedule_id}",
		Summary: "Pause, resume or change the cron time or branch of a pipeline schedule", ForbiddenHint: ownersSchedule, View: scheduleView,
		Params:  params{{Name: "inputs", Items: &action.Param{Fields: params{{Name: "value", Optional: true}}}}},
		Effects: effects{deletes("an input of the schedule").If("destroy", "true")}},
	{ID: "pipeline.test_report", Tool: "gitlab_pipeline_test_report", Route: "GET /projects/{project_id}/pipelines/{pipeline_id}/test_report",
		Summary: "Show the failed unit tests of a pipeline with their output, from its JUnit report", View: testReportView, Next: list{"pipeline.diagnose"},
		Params: params{{Name: "all_cases", Type: action.Boolean, Local: true, Doc: "Also list the passed and skipped tests"}}, Run: ci.TestReport},
	{ID: "pipeline.test_report_summary", Tool: "gitlab_pipeline_test_report_summary", Route: "GET /projects/{project_id}/pipelines/{pipeline_id}/test_report_summary",
		Summary: "Count the passed, failed and skipped tests of a pipeline, by suite", View: wholeView, Next: list{"pipeline.test_report"}},
	{ID: "pipeline.trigger_create", Tool: "gitlab_pipeline_trigger_create", Route: "POST /projects/{project_id}/triggers",
		Summary: "Create a trigger token with which other systems start pipelines", Reveals: "token", View: triggerView, Next: list{"pipeline.trigger_list"},
		Effects: effects{grants("whoever holds the new token the right to run pipelines as you")}},
	{ID: "pipeline.trigger_delete", Tool: "gitlab_pipeline_trigger_delete", Route: "DELETE /projects/{project_id}/triggers/{trigger_id}",
		Summary: "Revoke a pipeline trigger token"},
	{ID: "pipeline.trigger_get", Tool: "gitlab_pipeline_trigger_get", Route: "GET /projects/{project_id}/triggers/{trigger_id}",
		Summary: "Show one pipeline trigger token with its owner and last use", View: triggerView},
	{ID: "pipeline.trigger_list", Tool: "gitlab_pipeline_trigger_list", Route: "GET /projects/{project_id}/triggers",
		Summary: "List the pipeline trigger tokens of a project", View: triggerView},
	{ID: "pipeline.trigger_run", Tool: "gitlab_pipeline_trigger_run", Route: "POST /projects/{project_id}/trigger/pipeline",
		Summary: "Start a pipeline with a trigger token, as an outside system would", View: pipelineView, Next: list{"pipeline.list", "pipeline.wait"},
		Run: ci.Trigger, Effects: routine},
	{ID: "pipeline.trigger_update", Tool: "gitlab_pipeline_trigger_update", Route: "PUT /projects/{project_id}/triggers/{trigger_id}",
		Summary: "Change the description of a pipeline trigger token", View: triggerView, Effects: routine},
	{ID: "pipeline.update_metadata", Tool: "gitlab_pipeline_update_metadata", Route: "PUT /projects/{project_id}/pipelines/{pipeline_id}/metadata",
		Summary: "Rename a pipeline", View: pipelineView, Effects: routine},
	{ID: "pipeline.variables", Tool: "gitlab_pipeline_variables", Route: "GET /projects/{project_id}/pipelines/{pipeline_id}/variables",
		Summary: "List the variables that one pipeline was started with", View: ciVariableView},
	{ID: "pipeline.wait", Tool: "gitlab_pipeline_wait", Route: "GET /projects/{project_id}/pipelines/{pipeline_id}",
		Summary: "Wait until a pipeline, or that of a branch or merge request, finishes and report how it ended", View: pipelineView, Next: list{"pipeline.diagnose"},
		Params: ci.PipelineWaitParams, Run: ci.WaitForPipeline, MayUse: ci.LocateMayUse},
	{ID: "pipeline.resource_group_current_job", Tool: "gitlab_resource_group_current_job", Route: "GET /projects/{project_id}/resource_groups/{key}/current_job",
		Summary: "Show the job that now holds a resource group and keeps others waiting", View: jobView},
	{ID: "pipeline.schedule_get_variable", Tool: "gitlab_pipeline_schedule_get_variable", Route: "GET /projects/{project_id}/pipeline_schedules/{schedule_id}/variables/{key}",
		Summary: "Show one variable of a pipeline schedule", View: ciVariableView},
}

const (
	ownersSchedule  = "Only a schedule's owner may change it, whatever the role. See pipeline.schedule_take_ownership."
	ownersVariables = ownersSchedule + " Variables also need the project's ci_pipeline_variables_minimum_override_role."
)

// newestFirst is for the lists that GitLab would begin with the oldest item.
var newestFirst = action.Param{Name: "sort", Default: "desc"}

// keepListed filters by a list of values for a field, where GitLab cannot.
func keepListed(field string) *action.Older {
	return &action.Older{Keep: func(item, values action.JSON) bool { return slices.Contains(values.Items(""), item.Get(field)) }}
}

var (
	pipelineView = &action.View{
		List: "id name status ref sha source project_id created_at updated_at",
		Detail: "fallback_note head_sha merge_request_iid timed_out waited_seconds iid user.username started_at finished_at duration " +
			"queued_duration coverage yaml_errors web_url",
		Receipt: "id name status ref sha yaml_errors web_url",
	}
	testReportView = &action.View{
		List: "total_count success_count failed_count error_count skipped_count total_time test_suites.name test_suites.suite_error " +
			"test_suites.test_cases.status test_suites.test_cases.classname test_suites.test_cases.name test_suites.test_cases.system_output",
	}
	scheduleView = &action.View{
		List:   "id description ref cron cron_timezone active next_run_at owner.username",
		Detail: "last_pipeline.id last_pipeline.status variables inputs",
	}
	triggerView = &action.View{List: "id description token owner.username last_used expires_at"}
)
