package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var storageMoveActions = []action.Action{
	{ID: "storage_move.retrieve_all_project", Tool: "gitlab_retrieve_all_project_storage_moves", Route: "GET /project_repository_storage_moves",
		Summary: "List the moves of all project repositories between Gitaly storage shards (administrators only)", View: storageMoveView},
	{ID: "storage_move.retrieve_project", Tool: "gitlab_retrieve_project_storage_moves", Route: "GET /projects/{project_id}/repository_storage_moves",
		Summary: "List the storage moves of one project's repository (administrators only)", View: storageMoveView},
	{ID: "storage_move.get_project", Tool: "gitlab_get_project_storage_move", Route: "GET /project_repository_storage_moves/{id}",
		Summary: "Show a project repository storage move by its ID alone (administrators only)", View: storageMoveView},
	{ID: "storage_move.get_project_for_project", Tool: "gitlab_get_project_storage_move_for_project", Route: "GET /projects/{project_id}/repository_storage_moves/{id}",
		Summary: "Show one storage move of a given project's repository (administrators only)", View: storageMoveView},
	{ID: "storage_move.schedule_project", Tool: "gitlab_schedule_project_storage_move", Route: "POST /projects/{project_id}/repository_storage_moves",
		Summary: "Move one project's repository to another Gitaly storage shard (administrators only)", View: storageMoveView,
		Next:    list{"storage_move.retrieve_project"},
		Effects: effects{sends("the repository to another storage shard, and keeps it read-only meanwhile")}},
	{ID: "storage_move.schedule_all_project", Tool: "gitlab_schedule_all_project_storage_moves", Route: "POST /project_repository_storage_moves",
		Summary: "Move every project repository off a Gitaly storage shard (administrators only)", Next: list{"storage_move.retrieve_all_project"},
		Effects: effects{sends("every such repository to another storage shard, and keeps each read-only meanwhile")}},

	{ID: "storage_move.retrieve_all_group", Tool: "gitlab_retrieve_all_group_storage_moves", Tier: premium, Route: "GET /group_repository_storage_moves",
		Summary: "List the moves of all group wikis between Gitaly storage shards (administrators only)", View: storageMoveView},
	{ID: "storage_move.retrieve_group", Tool: "gitlab_retrieve_group_storage_moves", Tier: premium, Route: "GET /groups/{group_id}/repository_storage_moves",
		Summary: "List the storage moves of one group's wiki repository (administrators only)", View: storageMoveView},
	{ID: "storage_move.get_group", Tool: "gitlab_get_group_storage_move", Tier: premium, Route: "GET /group_repository_storage_moves/{id}",
		Summary: "Show a group wiki storage move by its ID alone (administrators only)", View: storageMoveView},
	{ID: "storage_move.get_group_for_group", Tool: "gitlab_get_group_storage_move_for_group", Tier: premium, Route: "GET /groups/{group_id}/repository_storage_moves/{id}",
		Summary: "Show one storage move of a given group's wiki repository (administrators only)", View: storageMoveView},
	{ID: "storage_move.schedule_group", Tool: "gitlab_schedule_group_storage_move", Tier: premium, Route: "POST /groups/{group_id}/repository_storage_moves",
		Summary: "Move one group's wiki repository to another Gitaly storage shard (administrators only)", View: storageMoveView,
		Next:    list{"storage_move.retrieve_group"},
		Effects: effects{sends("the repository to another storage shard, and keeps it read-only meanwhile")}},
	{ID: "storage_move.schedule_all_group", Tool: "gitlab_schedule_all_group_storage_moves", Tier: premium, Route: "POST /group_repository_storage_moves",
		Summary: "Move every group wiki repository off a Gitaly storage shard (administrators only)", Next: list{"storage_move.retrieve_all_group"},
		Effects: effects{sends("every such repository to another storage shard, and keeps each read-only meanwhile")}},

	{ID: "storage_move.retrieve_all_snippet", Tool: "gitlab_retrieve_all_snippet_storage_moves", Route: "GET /snippet_repository_storage_moves",
		Summary: "List the moves of all snippets between Gitaly storage shards (administrators only)", View: storageMoveView},
	{ID: "storage_move.retrieve_snippet", Tool: "gitlab_retrieve_snippet_storage_moves", Route: "GET /snippets/{snippet_id}/repository_storage_moves",
		Summary: "List the storage moves of one snippet's repository (administrators only)", View: storageMoveView},
	{ID: "storage_move.get_snippet", Tool: "gitlab_get_snippet_storage_move", Route: "GET /snippet_repository_storage_moves/{id}",
		Summary: "Show a snippet storage move by its ID alone (administrators only)", View: storageMoveView},
	{ID: "storage_move.get_snippet_for_snippet", Tool: "gitlab_get_snippet_storage_move_for_snippet", Route: "GET /snippets/{snippet_id}/repository_storage_moves/{id}",
		Summary: "Show one storage move of a given snippet's repository (administrators only)", View: storageMoveView},
	{ID: "storage_move.schedule_snippet", Tool: "gitlab_schedule_snippet_storage_move", Route: "POST /snippets/{snippet_id}/repository_storage_moves",
		Summary: "Move one snippet's repository to another Gitaly storage shard (administrators only)", View: storageMoveView,
		Next:    list{"storage_move.retrieve_snippet"},
		Effects: effects{sends("the repository to another storage shard, and keeps it read-only meanwhile")}},
	{ID: "storage_move.schedule_all_snippet", Tool: "gitlab_schedule_all_snippet_storage_moves", Route: "POST /snippet_repository_storage_moves",
		Summary: "Move every snippet repository off a Gitaly storage shard (administrators only)", Next: list{"storage_move.retrieve_all_snippet"},
		Effects: effects{sends("every such repository to another storage shard, and keeps each read-only meanwhile")}},
}

var (
	storageMoveView = &action.View{List: "id state source_storage_name destination_storage_name error_message created_at " +
		"project.id project.path_with_namespace group.id group.name snippet.id snippet.title"}
)
