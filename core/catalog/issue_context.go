package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/catchup"
)

var issueContextActions = []action.Action{
	{ID: "issue.context", Tool: "gitlab_issue_context",
		Summary: "Catch up on an issue in one call: its description, discussion, linked issues, merge requests and attachments", View: wholeView,
		Params: params{{Name: "project_id", Type: action.String, Required: true}, {Name: "issue_iid", Type: action.Integer, Required: true}},
		Run:    catchup.Issue, Uses: list{catchup.IssueAction}, MayUse: catchup.IssueReads},
}
