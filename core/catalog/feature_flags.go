package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var featureFlagsActions = []action.Action{
	{ID: "feature_flags.feature_flag_create", Tool: "gitlab_feature_flag_create", Route: "POST /projects/{project_id}/feature_flags",
		Summary: "Create a feature flag in a project, with its rollout strategies", View: featureFlagView, Next: list{"feature_flags.feature_flag_get"},
		Effects: routine},
	{ID: "feature_flags.feature_flag_delete", Tool: "gitlab_feature_flag_delete", Route: "DELETE /projects/{project_id}/feature_flags/{name}",
		Summary: "Delete a project's feature flag", View: featureFlagView},
	{ID: "feature_flags.feature_flag_get", Tool: "gitlab_feature_flag_get", Route: "GET /projects/{project_id}/feature_flags/{name}",
		Summary: "Show one feature flag of a project with its strategies and environments", View: featureFlagView},
	{ID: "feature_flags.feature_flag_list", Tool: "gitlab_feature_flag_list", Route: "GET /projects/{project_id}/feature_flags",
		Summary: "List the feature flags of a project and whether each is on", View: featureFlagView},
	{ID: "feature_flags.feature_flag_update", Tool: "gitlab_feature_flag_update", Route: "PUT /projects/{project_id}/feature_flags/{name}",
		Summary: "Toggle a project's feature flag on or off, rename it or change its rollout", View: featureFlagView, Next: list{"feature_flags.feature_flag_get"},
		Effects: effects{deletes("a strategy or an environment of the flag").If("_destroy", "true")}},
	{ID: "feature_flags.ff_user_list_create", Tool: "gitlab_ff_user_list_create", Route: "POST /projects/{project_id}/feature_flags_user_lists",
		Summary: "Create a list of users that feature flags can target", Next: list{"feature_flags.ff_user_list_list"}, Effects: routine},
	{ID: "feature_flags.ff_user_list_delete", Tool: "gitlab_ff_user_list_delete", Route: "DELETE /projects/{project_id}/feature_flags_user_lists/{user_list_iid}",
		Summary: "Delete a feature flag user list"},
	{ID: "feature_flags.ff_user_list_get", Tool: "gitlab_ff_user_list_get", Route: "GET /projects/{project_id}/feature_flags_user_lists/{user_list_iid}",
		Summary: "Show the members of one feature flag user list"},
	{ID: "feature_flags.ff_user_list_list", Tool: "gitlab_ff_user_list_list", Route: "GET /projects/{project_id}/feature_flags_user_lists",
		Summary: "List the user lists that a project's feature flags can target"},
	{ID: "feature_flags.ff_user_list_update", Tool: "gitlab_ff_user_list_update", Route: "PUT /projects/{project_id}/feature_flags_user_lists/{user_list_iid}",
		Summary: "Rename a feature flag user list or replace its members",
		Effects: effects{overwrites("the whole list of users").If("user_xids")}},
}

var (
	featureFlagView = &action.View{List: "name active description strategies", Detail: "version created_at updated_at"}
)
