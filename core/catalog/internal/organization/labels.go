package organization

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// The routes by which a label is found.
const (
	ProjectLabelsRoute = "GET /projects/{project_id}/labels"
	ProjectLabelRoute  = ProjectLabelsRoute + "/{label_id}"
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
	label, err := labelByName(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	return env.Send(ctx, args.With(action.Args{"label_id": label.Str("id")}))
}

// OnOwnLabel changes or deletes a project's label. By the same route GitLab
// would do it to a label of the project's group, and so in all its projects.
func OnOwnLabel(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	label, err := projectLabel(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	// A priority belongs to the project, whoever owns the label.
	onlyPriority := args.Has("priority") && len(args.Only("new_name", "color", "description", "archived")) == 0
	if label.Get("is_project_label") == "false" && !onlyPriority {
		return action.Output{}, core.Errorf(core.Invalid, "%.80q is a group's label, which all its projects share. "+
			"group.group_label_update and group.group_label_delete act on it there.", args.Str("label_id"))
	}
	return env.Send(ctx, args.With(action.Args{"label_id": label.Str("id")}))
}

func projectLabel(ctx context.Context, env action.Env, args action.Args) (action.JSON, error) {
	if !param.IsNumber(args.Str("label_id")) {
		return labelByName(ctx, env, args)
	}
	label, err := env.Call(ctx, ProjectLabelRoute, args.Only("project_id", "label_id"))
	return label.Value, err
}

func labelByName(ctx context.Context, env action.Env, args action.Args) (found action.JSON, err error) {
	name, route, owner := args.Str("label_id"), ProjectLabelsRoute, "project_id"
	if args.Has("group_id") {
		route, owner = GroupLabelsRoute, "group_id"
	}
	search := args.Only(owner).With(action.Args{"search": name, "per_page": 100})
	labels, err := workflow.Pages(ctx, env, route, search, maxLabelPages)
	if err != nil {
		return "", err
	}
	for _, label := range labels.Value.Items("") {
		// A project's own label goes before a group's of the same name.
		if label.Str("name") == name && (found == "" || label.Bool("is_project_label")) {
			found = label
		}
	}
	if found == "" {
		return "", core.Errorf(core.NotFound, "%s has no label named %.80q.", args.Str(owner), name)
	}
	return found, nil
}
