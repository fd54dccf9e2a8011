// Package security holds the code of the security actions.
package security

import (
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// BulkUpdate joins group_ids and project_ids into the one list of global IDs
// that GitLab takes.
func BulkUpdate(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	var items []string
	for _, target := range [][2]string{{"group_ids", "Group"}, {"project_ids", "Project"}} {
		for _, id := range args.JSON(target[0]).Items("") {
			prefix := "gid://gitlab/" + target[1] + "/"
			items = append(items, prefix+strings.TrimPrefix(id.Str(""), prefix))
		}
	}
	out, err := env.Send(ctx, args.With(action.Args{"items": items}))
	out.Notices = append(out.Notices, "GitLab applies the change in the background.")
	return out, err
}
