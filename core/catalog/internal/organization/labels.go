package organization

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// The routes by which OnLabel finds a label.
const (
	ProjectLabelsRoute = "GET /projects/{project_id}/labels"
	GroupLabelsRoute   = "GET /groups/{group_id}/labels"
)

// maxLabelPages bounds the search for one label among those whose names contain its own.
const maxLabelPages = 5

// OnLabel sends the action's route for the label that label_id names. GitLab
// first tries a name as an ID, for which "3 - Review" is 3, and so can act on
// another label. Such a name is therefore replaced by its own ID.
func OnLabel(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	name := args.Str("label_id")
	if name == "" || param.IsNumber(name) || !param.IsNumber(name[:1]) {
		return env.Send(ctx, args)
	}
	route, owner := ProjectLabelsRoute, "project_id"
	if args.Has("group_id") {
		route, owner = GroupLabelsRoute, "group_id"
	}
	search := args.Only(owner).With(action.Args{"search": name, "per_page": 100})
	labels, err := workflow.Pages(ctx, env, route, search, maxLabelPages)
	if err != nil {
		return action.Output{}, err
	}
	id := ""
	for _, label := range labels.Value.Items("") {
		// A project's own label goes before a group's of the same name.
		if label.Str("name") == name && (id == "" || label.Bool("is_project_label")) {
			id = label.Str("id")
		}
	}
	if id == "" {
		return action.Output{}, core.Errorf(core.NotFound, "%s has no label named %.80q.", args.Str(owner), name)
	}
	return env.Send(ctx, args.With(action.Args{"label_id": id}))
}
