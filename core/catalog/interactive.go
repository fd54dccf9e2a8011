package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/guided"
)

var interactiveActions = []action.Action{
	{ID: "interactive.issue_create", Tool: "gitlab_interactive_issue_create", Kind: write, Params: inProject, View: issueView,
		Summary: "Guided form that asks the user for the details of a new issue and has them confirm it", Uses: list{"issue.create"}, Next: list{"issue.list"},
		Run:        guided.Flow("issue", "issue.create", mustAsk("title", "Title"), askDescription, askLabels, askWhether("confidential", "Visible to project members only")),
		Standalone: true, Effects: routine},
	{ID: "interactive.mr_create", Tool: "gitlab_interactive_mr_create", Kind: write, Params: inProject, View: mergeRequestView,
		Summary: "Guided form that asks the user for the details of a new merge request and has them confirm it", Uses: list{"merge_request.create"}, Next: list{"merge_request.list"},
		Run: guided.Flow("merge request", "merge_request.create",
			mustAsk("source_branch", "Branch with the changes"), mustAsk("target_branch", "Branch to merge into"), mustAsk("title", "Title"), askDescription, askLabels,
			askWhether("remove_source_branch", "Delete the source branch after merging"), askWhether("squash", "Squash the commits when merging")),
		Standalone: true, Effects: routine},
	{ID: "interactive.project_create", Tool: "gitlab_interactive_project_create", Kind: write, View: projectView,
		Summary: "Guided form that asks the user for the details of a new project and has them confirm it", Uses: list{"project.create"}, Next: list{"project.list"},
		Run: guided.Flow("project", "project.create", mustAsk("name", "Name"), askDescription,
			action.Param{Name: "visibility", Type: action.String, Required: true, Enum: list{"private", "internal", "public"}, Default: "private", Doc: "Who can see it"},
			askWhether("initialize_with_readme", "Start with a README"), mayAsk("default_branch", "Name of the default branch")),
		Standalone: true, Effects: routine},
	{ID: "interactive.release_create", Tool: "gitlab_interactive_release_create", Kind: write, Params: inProject, View: releaseView,
		Summary: "Guided form that asks the user for the details of a new release and has them confirm it", Uses: list{"release.create"}, Next: list{"release.list"},
		Run:        guided.Flow("release", "release.create", mustAsk("tag_name", "Existing tag to release"), mayAsk("name", "Title"), askDescription),
		Standalone: true, Effects: routine},
}

var (
	inProject      = params{{Name: "project_id", Type: action.String, Required: true}}
	askDescription = mayAsk("description", "Description, in Markdown")
	askLabels      = mayAsk("labels", "Labels, separated by commas")
)

func mayAsk(name, label string) action.Param {
	return action.Param{Name: name, Type: action.String, Doc: label}
}

func mustAsk(name, label string) action.Param {
	return action.Param{Name: name, Type: action.String, Doc: label, Required: true}
}

func askWhether(name, label string) action.Param {
	return action.Param{Name: name, Type: action.Boolean, Doc: label}
}
