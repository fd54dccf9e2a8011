// Package organization holds the code behind the few actions on projects,
// groups, access and the instance that one plain request cannot serve.
package organization

import (
	"cmp"
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// DeleteProject deletes a project and reports what became of it.
func DeleteProject(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return deleteAndCheck(ctx, env, args, workflow.ProjectRoute, "project_id")
}

// DeleteGroup deletes a group and reports what became of it.
func DeleteGroup(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return deleteAndCheck(ctx, env, args, workflow.GroupRoute, "group_id")
}

type deletion struct {
	Status   string      `json:"status"`
	ID       action.JSON `json:"id,omitempty"`
	FullPath string      `json:"full_path,omitempty"`
	MarkedOn string      `json:"marked_for_deletion_on,omitempty"`
}

// deleteAndCheck looks again after deleting, because GitLab answers 202 both
// when it deletes and when it only starts a waiting period. Marking renames
// the path, so the second look goes by the ID that the first one found.
func deleteAndCheck(
	ctx context.Context, env action.Env, args action.Args, route, idParam string,
) (action.Output, error) {
	before, err := env.Call(ctx, route, args.Only(idParam))
	if err != nil && core.ErrorCode(err) != core.Forbidden { // a token may be allowed to delete and not to read
		return action.Output{}, err
	}
	out, err := env.Send(ctx, args)
	if err != nil {
		return out, err
	}
	after, err := env.Call(ctx, route, action.Args{idParam: cmp.Or(before.Value.Str("id"), args.Str(idParam))})
	latest := cmp.Or(after.Value, before.Value)
	path := cmp.Or(latest.Str("path_with_namespace"), latest.Str("full_path"))
	result := deletion{ID: latest.Get("id"), FullPath: path}
	markedOn := cmp.Or(after.Value.Str("marked_for_deletion_on"), after.Value.Str("marked_for_deletion_at"))
	switch {
	case core.ErrorCode(err) == core.NotFound:
		result.Status = "deleted"
	case err != nil:
		result.Status = "accepted"
		out.Notices = append(out.Notices,
			"GitLab accepted the deletion. Whether it is final or can still be restored could not be checked.")
	case markedOn != "" && !args.Bool("permanently_remove"):
		result.Status, result.MarkedOn = "marked_for_deletion", markedOn
		out.Notices = append(out.Notices,
			"Not deleted yet: it can be restored by its ID until the instance's waiting period ends.")
	case args.Bool("permanently_remove"):
		result.Status = "deleting"
		out.Notices = append(out.Notices, "GitLab is deleting it for good in the background.")
	default:
		result.Status = "deleting"
		out.Notices = append(out.Notices, "GitLab is deleting it for good in the background, "+
			"unless a group above it is marked for deletion: it then stays until that group goes.")
	}
	out.Value = action.Marshal(result)
	return out, nil
}
