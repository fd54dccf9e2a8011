package lookup

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// forbidden is the status of a valid token that may not read something.
const forbidden = 403

// The routes of Status, which does without either, so that no token is denied it.
const (
	MetadataRoute = "GET /metadata"
)

// Status describes the instance and the session, with whatever can be read.
func Status(ctx context.Context, env action.Env, _ action.Args) (action.Output, error) {
	metadata, user := &workflow.Read{Target: MetadataRoute}, &workflow.Read{Target: workflow.UserRoute}
	workflow.Together(ctx, env, metadata, user)
	if metadata.Err != nil && user.Err != nil && workflow.Status(user.Err) != forbidden {
		return action.Output{}, user.Err
	}
	out := action.Output{Value: action.JSON("{}").With("status", "ok")}
	if metadata.Err == nil {
		out.Value = out.Value.With("gitlab_version", metadata.Value.Get("version"))
		out.Value = out.Value.With("enterprise", metadata.Value.Get("enterprise"))
	} else {
		out.Notices = append(out.Notices, "The version could not be read: "+metadata.Err.Error())
	}
	if user.Err == nil {
		out.Value = out.Value.With("username", user.Value.Get("username")).With("user_id", user.Value.Get("id"))
		out.Value = out.Value.With("is_admin", user.Value.Bool("is_admin"))
	} else {
		out.Notices = append(out.Notices, "The user could not be read: "+user.Err.Error())
	}
	if len(out.Notices) > 0 {
		out.Value = out.Value.With("status", "partial")
	}
	for name, value := range env.About(ctx).Members() {
		out.Value = out.Value.With(name, value)
	}
	return out, nil
}
