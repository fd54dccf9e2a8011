package repo

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// The session remembers the last few versions of a file that it has shown, so
// that the whole of one cannot be written over another that nobody here has seen.

const shownBytes = 4 * len("0123456789ab ")

func shownKey(project, path string) string {
	return "file shown " + strings.ToLower(project) + " " + path
}

// spellingKey is set once a path has been shown in a project that was named by number, or by path.
func spellingKey(byNumber bool, path string) string {
	return fmt.Sprint("file shown by number ", byNumber, " ", path)
}

func abbreviate(blobID string) string { return blobID[:min(len(blobID), 12)] + " " }

func rememberShown(env action.Env, project, path, blobID string) {
	if blobID == "" {
		return
	}
	key, id := shownKey(project, path), abbreviate(blobID)
	ids := id + strings.ReplaceAll(env.Recall(key), id, "")
	env.Remember(key, ids[:min(len(ids), shownBytes)])
	env.Remember(spellingKey(param.IsNumber(project), path), "yes")
}

// forgetShown is for a file that the session has written, whose new ID GitLab does not tell.
func forgetShown(env action.Env, project, path string) {
	for _, key := range []string{shownKey(project, path), spellingKey(!param.IsNumber(project), path)} {
		if env.Recall(key) != "" {
			env.Remember(key, "")
		}
	}
}

// isUnseen reports whether the session has shown the file, but not this version.
func isUnseen(ctx context.Context, env action.Env, project, path, blobID string) bool {
	ids := env.Recall(shownKey(project, path))
	if blobID == "" || strings.Contains(ids, abbreviate(blobID)) {
		return false
	}
	if env.Recall(spellingKey(!param.IsNumber(project), path)) != "" {
		ids += env.Recall(shownKey(otherName(ctx, env, project), path))
	}
	return ids != "" && !strings.Contains(ids, abbreviate(blobID))
}

// otherName returns a project's path for its number, and its number for its
// path. It is empty if the token may not read the project.
func otherName(ctx context.Context, env action.Env, project string) string {
	found, _ := env.Call(ctx, workflow.ProjectRoute, action.Args{"project_id": project})
	if param.IsNumber(project) {
		return found.Value.Str("path_with_namespace")
	}
	return found.Value.Str("id")
}
