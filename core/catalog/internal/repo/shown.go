package repo

import (
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// The session remembers the last few versions of a file that it has shown, so
// that the whole of one cannot be written over another that nobody here has seen.

const shownBytes = 4 * len("0123456789ab ")

func shownKey(project, path string) string {
	return "file shown " + strings.ToLower(project) + " " + path
}

func abbreviate(blobID string) string { return blobID[:min(len(blobID), 12)] + " " }

func rememberShown(env action.Env, project, path, blobID string) {
	if blobID == "" {
		return
	}
	key, id := shownKey(project, path), abbreviate(blobID)
	ids := id + strings.ReplaceAll(env.Recall(key), id, "")
	env.Remember(key, ids[:min(len(ids), shownBytes)])
}

// forgetShown is for a file that the session has written, whose new ID GitLab does not tell.
func forgetShown(env action.Env, project, path string) {
	if key := shownKey(project, path); env.Recall(key) != "" {
		env.Remember(key, "")
	}
}

// isUnseen reports whether the session has shown the file, but not this version.
func isUnseen(env action.Env, project, path, blobID string) bool {
	ids := env.Recall(shownKey(project, path))
	return ids != "" && blobID != "" && !strings.Contains(ids, abbreviate(blobID))
}
