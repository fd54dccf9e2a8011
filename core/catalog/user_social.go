package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var userSocialActions = []action.Action{
	{ID: "user.follow", Tool: "gitlab_user_follow", Route: "POST /users/{user_id}/follow",
		Summary: "Follow a user, to see their activity", View: userView, Effects: routine},
	{ID: "user.unfollow", Tool: "gitlab_user_unfollow", Route: "POST /users/{user_id}/unfollow",
		Summary: "Stop following a user", View: userView, Effects: routine},
	{ID: "user.followers", Tool: "gitlab_user_followers", Route: "GET /users/{user_id}/followers",
		Summary: "List the followers of a user", View: userView},
	{ID: "user.following", Tool: "gitlab_user_following", Route: "GET /users/{user_id}/following",
		Summary: "List the people whom a user follows", View: userView},
}
