package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/merge"
)

var mergeTrainActions = []action.Action{
	{ID: "merge_train.add", Tool: "gitlab_add_merge_request_to_merge_train", Tier: premium, Route: "POST /projects/{project_id}/merge_trains/merge_requests/{merge_request_iid}",
		Summary: "Add a merge request to the merge train (merge queue) of its target branch", View: mergeTrainCarView, Next: list{"merge_train.get"},
		Run: merge.AddToTrain, MayUse: merge.HeadReads, Params: params{reviewedHead},
		Effects: effects{sends("the merge request's commits into its target branch once the train passes, which cannot be undone")}},
	{ID: "merge_train.get", Tool: "gitlab_get_merge_request_on_merge_train", Tier: premium, Route: "GET /projects/{project_id}/merge_trains/merge_requests/{merge_request_iid}",
		Summary: "Show the status of one merge request on a merge train", View: mergeTrainCarView},
	{ID: "merge_train.list_branch", Tool: "gitlab_list_merge_request_in_merge_train", Tier: premium, Route: "GET /projects/{project_id}/merge_trains/{target_branch}",
		Summary: "List the merge requests queued on the merge train of one target branch", View: mergeTrainCarView},
	{ID: "merge_train.list_project", Tool: "gitlab_list_project_merge_trains", Tier: premium, Route: "GET /projects/{project_id}/merge_trains",
		Summary: "List the active or finished merge train entries of a project, for every branch", View: mergeTrainCarView},
}

var (
	mergeTrainCarView = &action.View{
		List:   "id status target_branch merge_request.iid merge_request.title user.username pipeline.id pipeline.status created_at merged_at",
		Detail: "duration merge_request.web_url pipeline.web_url",
	}
)
