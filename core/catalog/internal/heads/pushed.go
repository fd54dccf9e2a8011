package heads

import (
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// BranchRoute is what PushedUnnamed may read. List it in MayUse.
const BranchRoute = "GET /projects/{project_id}/repository/branches/{branch}"

const versionsRoute = "GET /projects/{project_id}/merge_requests/{merge_request_iid}/versions"

// Pushed records a commit that the session has made on a branch, as GitLab
// answered with it. An empty answer, such as a planned write's, is ignored.
func Pushed(env action.Env, branch string, commit action.JSON) {
	id := commit.Str("id")
	if id == "" {
		return
	}
	env.Remember(parentKey(id), commit.Str("parent_ids.0"))
	if project := commit.Str("project_id"); project != "" && env.Recall(firstPushKey(project, branch)) == "" {
		env.Remember(firstPushKey(project, branch), id)
		env.Remember(anyKey, "yes")
	}
}

// PushedUnnamed is Pushed for a write that succeeded and whose answer names no
// commit, as on the routes for one file. Its args hold project_id, branch and
// commit_message. It costs a read only if a merge request from such a branch
// was shown. Should that fail, a later merge merely asks for another look.
func PushedUnnamed(ctx context.Context, env action.Env, args action.Args) {
	branch := args.Str("branch")
	if env.Recall(watchedKey(branch)) == "" {
		return
	}
	out, err := env.Call(ctx, BranchRoute, args.Only("project_id", "branch"))
	tip := out.Value.Get("commit")
	if err == nil && strings.TrimSpace(tip.Str("message")) == strings.TrimSpace(args.Str("commit_message")) {
		Pushed(env, branch, tip)
	}
}

func rebaseKey(mr action.JSON) string { return "rebasing " + shownKey(mr) }

// Rebased records that the session's rebase turned one head into another.
func Rebased(env action.Env, old, rebased string) { env.Remember(parentKey(rebased), old) }

// Rebasing records that the session has queued a rebase of mr, whose end it did not see.
func Rebasing(env action.Env, mr action.JSON) {
	env.Remember(rebaseKey(mr), mr.Str("sha"))
}

// beforeOwnRebase returns the head of which the session queued a rebase, if
// commit is the push that came next and holds the same patch.
func beforeOwnRebase(ctx context.Context, env action.Env, mr action.JSON, commit string) (string, error) {
	old := env.Recall(rebaseKey(mr))
	if old == "" {
		return "", nil
	}
	key := action.Args{"project_id": mr.Str("project_id"), "merge_request_iid": mr.Str("iid")}
	out, err := env.Call(ctx, versionsRoute, key)
	versions := out.Value.Items("") // newest first
	for i := 1; i < len(versions); i++ {
		newer, older := versions[i-1], versions[i]
		samePatch := newer.Has("patch_id_sha") && newer.Str("patch_id_sha") == older.Str("patch_id_sha")
		if samePatch && newer.Str("head_commit_sha") == commit && older.Str("head_commit_sha") == old {
			return old, nil
		}
	}
	return "", err
}
