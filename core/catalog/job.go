package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/ci"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/joblog"
)

var jobActions = []action.Action{
	{ID: "job.artifacts", Tool: "gitlab_job_artifacts", Route: "GET /projects/{project_id}/jobs/{job_id}/artifacts",
		Summary: "Download all artifacts of one job as a zip archive", Download: true},
	{ID: "job.cancel", Tool: "gitlab_job_cancel", Route: "POST /projects/{project_id}/jobs/{job_id}/cancel",
		Summary: "Cancel one running or pending CI job", View: jobView, Next: list{"job.get"},
		Run: ci.Cancel, Effects: routine},
	{ID: "job.delete_artifacts", Tool: "gitlab_job_delete_artifacts", Route: "DELETE /projects/{project_id}/jobs/{job_id}/artifacts",
		Summary: "Delete the artifacts of one job and keep its log"},
	{ID: "job.delete_project_artifacts", Tool: "gitlab_job_delete_project_artifacts", Route: "DELETE /projects/{project_id}/artifacts",
		Summary: "Free storage by deleting all deletable job artifacts of a project"},
	{ID: "job.download_artifacts", Tool: "gitlab_job_download_artifacts", Route: "GET /projects/{project_id}/jobs/artifacts/{ref_name}/download",
		Summary: "Download the artifacts zip of a named job from the latest successful pipeline of a branch", Download: true},
	{ID: "job.download_single_artifact", Tool: "gitlab_job_download_single_artifact", Route: "GET /projects/{project_id}/jobs/{job_id}/artifacts/{+artifact_path}",
		Summary: "Read or download one file from a job's artifacts, such as a report", Download: true},
	{ID: "job.download_single_artifact_by_ref", Tool: "gitlab_job_download_single_artifact_by_ref", Route: "GET /projects/{project_id}/jobs/artifacts/{ref_name}/raw/{+artifact_path}",
		Summary: "Read or download one artifact file of a named job from the latest successful pipeline of a branch", Download: true},
	{ID: "job.erase", Tool: "gitlab_job_erase", Route: "POST /projects/{project_id}/jobs/{job_id}/erase",
		Summary: "Erase both the log and the artifacts of a job", View: jobView,
		Effects: effects{deletes("the job's log and artifacts")}},
	{ID: "job.get", Tool: "gitlab_job_get", Route: "GET /projects/{project_id}/jobs/{job_id}",
		Summary: "Show one CI job with its status, failure reason, runner and artifacts", View: jobView, Next: list{"job.trace"}},
	{ID: "job.keep_artifacts", Tool: "gitlab_job_keep_artifacts", Route: "POST /projects/{project_id}/jobs/{job_id}/artifacts/keep",
		Summary: "Keep a job's artifacts so that they do not expire", View: jobView, Effects: routine},
	{ID: "job.list", Tool: "gitlab_job_list", Route: "GET /projects/{project_id}/pipelines/{pipeline_id}/jobs",
		Summary: "List the jobs of a pipeline with their stage and status, or only the failed ones", View: jobView, Next: list{"job.trace", "job.list_bridges"}},
	{ID: "job.list_bridges", Tool: "gitlab_job_list_bridges", Route: "GET /projects/{project_id}/pipelines/{pipeline_id}/trigger_jobs",
		Summary: "List the trigger jobs of a pipeline with their child and downstream pipelines", View: bridgeView, Next: list{"pipeline.diagnose"},
		OlderRoute: ci.BridgesRoute, Run: ci.TriggerJobs, MayUse: list{ci.BridgesRoute}},
	{ID: "job.list_project", Tool: "gitlab_job_list_project", Route: "GET /projects/{project_id}/jobs",
		Summary: "List the recent CI jobs of a whole project, across pipelines", View: placedJobView, Next: list{"job.trace"}},
	{ID: "job.play", Tool: "gitlab_job_play", Route: "POST /projects/{project_id}/jobs/{job_id}/play",
		Summary: "Start a manual job, such as a deploy, with optional variables", View: jobView, Next: list{"job.get", "job.wait"}, Effects: routine},
	{ID: "job.retry", Tool: "gitlab_job_retry", Route: "POST /projects/{project_id}/jobs/{job_id}/retry",
		Summary: "Retry one failed or finished CI job, which reruns it under a new ID", View: jobView, Next: list{"job.list_project", "job.wait"}, Effects: routine},
	{ID: "job.token_scope_add_group", Tool: "gitlab_add_group_job_token_allowlist", Route: "POST /projects/{project_id}/job_token_scope/groups_allowlist",
		Summary: "Allow the CI job tokens of a whole group to access this project", Next: list{"job.token_scope_list_groups"},
		Effects: effects{grants("the CI jobs of every project in that group access to this project")}},
	{ID: "job.token_scope_add_project", Tool: "gitlab_add_project_job_token_allowlist", Route: "POST /projects/{project_id}/job_token_scope/allowlist",
		Summary: "Allow the CI job token of another project to access this project", Next: list{"job.token_scope_list_inbound"},
		Effects: effects{grants("the CI jobs of that project access to this one")}},
	{ID: "job.token_scope_get", Tool: "gitlab_get_job_token_access_settings", Route: "GET /projects/{project_id}/job_token_scope",
		Summary: "Show whether CI_JOB_TOKEN access to a project is limited to its allowlist", View: wholeView},
	{ID: "job.token_scope_list_groups", Tool: "gitlab_list_job_token_group_allowlist", Route: "GET /projects/{project_id}/job_token_scope/groups_allowlist",
		Summary: "List the groups on a project's CI job token allowlist", View: groupView},
	{ID: "job.token_scope_list_inbound", Tool: "gitlab_list_job_token_inbound_allowlist", Route: "GET /projects/{project_id}/job_token_scope/allowlist",
		Summary: "List the projects on a project's CI job token allowlist", View: projectView},
	{ID: "job.token_scope_patch", Tool: "gitlab_patch_job_token_access_settings", Route: "PATCH /projects/{project_id}/job_token_scope",
		Summary: "Turn a project's CI job token allowlist on or off", Next: list{"job.token_scope_get"},
		Effects: effects{grants("the CI jobs of any project access to this one").If("enabled", "false")}},
	{ID: "job.token_scope_remove_group", Tool: "gitlab_remove_group_job_token_allowlist", Route: "DELETE /projects/{project_id}/job_token_scope/groups_allowlist/{target_group_id}",
		Summary: "Remove a group from a project's CI job token allowlist"},
	{ID: "job.token_scope_remove_project", Tool: "gitlab_remove_project_job_token_allowlist", Route: "DELETE /projects/{project_id}/job_token_scope/allowlist/{target_project_id}",
		Summary: "Remove a project from a project's CI job token allowlist"},
	{ID: "job.trace", Tool: "gitlab_job_trace", Route: "GET /projects/{project_id}/jobs/{job_id}/trace",
		Summary: "Read the log output of a CI job: its end, a range of lines, or the lines that match a search", View: wholeView,
		Params: joblog.TraceParams, Run: joblog.Trace},
	{ID: "job.wait", Tool: "gitlab_job_wait", Route: "GET /projects/{project_id}/jobs/{job_id}",
		Summary: "Wait until one CI job finishes and report how it ended", View: jobView, Next: list{"job.trace"},
		Params: ci.JobWaitParams, Run: ci.WaitForJob},
	{ID: "job.artifact_tree", Tool: "gitlab_job_artifact_tree", Route: "GET /projects/{project_id}/jobs/{job_id}/artifacts/tree",
		Summary: "List (browse) the files inside a job's artifacts without downloading the archive", Params: params{{Name: "job_token", Hidden: true}},
		Next: list{"job.download_single_artifact"}},
}

var (
	jobView = &action.View{
		List: "id name stage status failure_reason allow_failure? duration",
		Detail: "timed_out waited_seconds ref pipeline.id commit.short_id commit.title user.username created_at started_at finished_at " +
			"queued_duration coverage tag_list runner.id runner.description artifacts.file_type artifacts.size artifacts_expire_at erased_at web_url",
		Receipt: "id name stage status pipeline.id artifacts_expire_at erased_at web_url",
	}
	// placedJobView is for lists that span pipelines. Only a runner's jobs have their project's path.
	placedJobView = &action.View{List: jobView.List + " ref pipeline.id pipeline.project_id created_at"}
	runnerJobView = &action.View{List: jobView.List + " ref pipeline.id project.path_with_namespace created_at"}
	bridgeView    = &action.View{
		List: jobView.List + " downstream_pipeline.id downstream_pipeline.project_id downstream_pipeline.status downstream_pipeline.web_url",
	}
)
