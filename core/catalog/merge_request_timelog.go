package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/merge"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/timelog"
)

var mergeRequestTimelogActions = []action.Action{
	{ID: "merge_request.timelog_list", Tool: "gitlab_mr_timelog_list", Route: "QUERY MergeRequestTimelogs", Pick: "project.mergeRequest.timelogs",
		Summary: "List who logged how many hours on a merge request, and on which days", View: timelogView, Run: timelog.List,
		Params: timelog.BranchParams(), MayUse: merge.BranchReads, Next: list{"merge_request.spent_time_add"}},
}
