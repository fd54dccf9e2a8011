package lookup

import (
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/reference"
)

// Project finds the project of a git remote. Its errors never quote the remote,
// which may hold a password.
func Project(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	remote := args.Str("remote_url")
	for _, word := range strings.Fields(remote) { // a line of git remote -v or .git/config
		if strings.ContainsAny(word, ":/") {
			remote = strings.Trim(word, `"'<>`)
			break
		}
	}
	path, otherHost := reference.Remote(remote, env.BaseURL())
	if otherHost != "" {
		return action.Output{}, core.Errorf(core.Invalid, "That remote is on %q, and this server works with %s. "+
			"If it is another name for the same GitLab, pass only the path, such as group/project.",
			otherHost, env.BaseURL())
	}
	if !strings.Contains(path, "/") {
		return action.Output{}, core.Errorf(core.Invalid, "remote_url names no project. "+
			`Pass what "git remote get-url origin" prints, such as git@host:group/project.git.`)
	}
	return env.Call(ctx, "project.get", action.Args{"project_id": path})
}
