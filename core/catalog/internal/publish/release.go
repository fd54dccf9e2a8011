package publish

import (
	"context"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// The routes by which a release is checked.
const (
	CommitRoute   = "GET /projects/{project_id}/repository/commits/{sha}"
	ReleasesRoute = "GET /projects/{project_id}/releases"
)

// Release makes a release, and says so if an existing tag overruled ref.
func Release(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	released := out.Value.Str("commit.id")
	if err != nil || released == "" || !args.Has("ref") {
		return out, err
	}
	// The release is made, so a failure to check it fails nothing.
	head, _ := env.Call(ctx, CommitRoute, args.Only("project_id").With(action.Args{"sha": args["ref"]}))
	if wanted := head.Value.Str("id"); wanted != "" && wanted != released {
		out.Notices = append(out.Notices, fmt.Sprintf(
			"The release is of commit %.8s, and ref is at %.8s. GitLab uses ref only for a tag that is new.",
			released, wanted))
	}
	return out, nil
}

// Latest shows the newest release that is out. GitLab's latest is the one with
// the last date, even if that is still to come.
func Latest(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err != nil || !out.Value.Bool("upcoming_release") {
		return out, err
	}
	releases, err := env.Call(ctx, ReleasesRoute, args.Only("project_id").With(action.Args{"per_page": 100}))
	if err != nil {
		return action.Output{}, err
	}
	for _, release := range releases.Value.Items("") {
		if !release.Bool("upcoming_release") {
			notice := "A later release is planned, and release.list shows it."
			return action.Output{Value: release, Notices: []string{notice}}, nil
		}
	}
	out.Notices = append(out.Notices, "This release is only planned. None that is out was found.")
	return out, nil
}
