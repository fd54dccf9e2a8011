package core

import (
	"context"
	"net/url"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// milestoneRoots are the collections that can hold a target's milestones.
var milestoneRoots = map[param.Target][]string{
	param.Project:   {"/projects/"},
	param.Group:     {"/groups/"},
	param.Namespace: {"/projects/", "/groups/"},
}

// milestoneRoute returns the list in which a milestone_iid is found, or "".
func milestoneRoute(spec *param.Spec) string {
	if list, _, found := strings.Cut(spec.Route().Path, "/{"+param.MilestoneID+"}"); found {
		return "GET " + list
	}
	return ""
}

func (r *resolver) milestoneByTitle(
	ctx context.Context, spec *param.Spec, args action.Args, title string,
) (string, error) {
	query := url.Values{"search": {title}, "include_ancestors": {"true"}, "per_page": {"100"}}
	return r.milestone(ctx, spec, args, "title", title, query)
}

// milestone returns the ID of the milestone whose field has the given value.
func (r *resolver) milestone(
	ctx context.Context, spec *param.Spec, args action.Args, field, value string, query url.Values,
) (string, error) {
	home := spec.Home("")
	if !args.Has(home) {
		return "", Errorf(Invalid,
			"a milestone can be found by its %s only within a project or group. Give its ID.", field)
	}
	var milestones action.JSON
	var err error
	for _, root := range milestoneRoots[spec.Refs[home].Target] {
		milestones, err = r.lookUp(ctx, root+url.PathEscape(args.Str(home))+"/milestones", query)
		if ErrorCode(err) != NotFound {
			break
		}
	}
	if err != nil {
		return "", err
	}
	inOtherCase := ""
	for _, milestone := range milestones.Items("") {
		if milestone.Str(field) == value {
			return milestone.Str("id"), nil
		}
		if inOtherCase == "" && strings.EqualFold(milestone.Str(field), value) {
			inOtherCase = milestone.Str("id")
		}
	}
	if inOtherCase != "" {
		return inOtherCase, nil
	}
	return "", Errorf(NotFound, "%s has no milestone with the %s %.80q. "+
		"project.milestone_list and group.group_milestone_list show them.", args.Str(home), field, value)
}
