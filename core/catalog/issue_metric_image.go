package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var issueMetricImageActions = []action.Action{
	{ID: "issue.metric_image_list", Tool: "gitlab_issue_metric_image_list", Tier: premium, Route: "GET /projects/{project_id}/issues/{issue_iid}/metric_images",
		Summary: "List the metric charts attached to an incident"},
	{ID: "issue.metric_image_upload", Tool: "gitlab_issue_metric_image_upload", Tier: premium, Route: "POST /projects/{project_id}/issues/{issue_iid}/metric_images",
		Summary: "Attach an image of a metric chart to an incident", Upload: "file", Next: list{"issue.metric_image_list"}, Effects: routine},
	{ID: "issue.metric_image_update", Tool: "gitlab_issue_metric_image_update", Tier: premium, Route: "PUT /projects/{project_id}/issues/{issue_iid}/metric_images/{image_id}",
		Summary: "Change the link or caption of an incident's metric image", Effects: routine},
	{ID: "issue.metric_image_delete", Tool: "gitlab_issue_metric_image_delete", Tier: premium, Route: "DELETE /projects/{project_id}/issues/{issue_iid}/metric_images/{image_id}",
		Summary: "Remove a metric image from an incident"},
}
