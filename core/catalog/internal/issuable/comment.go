package issuable

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Comment posts a comment. For text that holds only quick actions, GitLab
// saves none and answers with what it ran.
func Comment(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err == nil && out.Status == 202 {
		out.Notices = append(out.Notices, "GitLab ran the quick actions and saved no comment. Do not send it again.")
	}
	return out, err
}
