package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/organization"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/restrict"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

var groupActions = []action.Action{
	{ID: "group.list", Tool: "gitlab_group_list", Route: "GET /groups",
		Summary: "List my groups (organizations, teams), or all visible groups with all_available", View: groupView, Next: list{"group.get", "group.projects"},
		Params: params{{Name: "archived", Older: &action.Older{Keep: isAsArchived}}}},
	{ID: "group.search", Tool: "gitlab_group_search", Route: "GET /groups",
		Summary: "Find my groups by name or path, or any visible group with all_available", View: groupView,
		Params: params{{Name: "query", Wire: "search", Required: true, Doc: "Part of a group's name or path"}}, Next: list{"group.get"}},
	{ID: "group.get", Tool: "gitlab_group_get", Route: "GET /groups/{group_id}",
		Summary: "Show a group's description, visibility and settings", View: groupView, Params: params{{Name: "with_projects", Default: "false"}},
		Next: list{"group.projects", "group.subgroups", "group.members"}},
	{ID: "group.create", Tool: "gitlab_group_create", Route: "POST /groups",
		Summary: "Create a group, or a subgroup with parent_id", View: groupView,
		Params: params{{Name: "parent_id", RefersTo: action.GroupID}, {Name: "path", Optional: true, Doc: "The group's part of the URL. Made from name when absent"}, privateByDefault}, Run: restrict.Group.Around(organization.CreateGroup),
		Next:    list{"group.search", "group.group_member_add"},
		Anchors: list{"parent_id"}, Effects: createsGroup},
	{ID: "group.update", Tool: "gitlab_group_update", Route: "PUT /groups/{group_id}",
		Summary: "Rename a group or change its description, visibility or other settings", View: groupView, Next: list{"group.get"}, Run: restrict.Group.Send, Effects: changesGroup},
	{ID: "group.delete", Tool: "gitlab_group_delete", Route: "DELETE /groups/{group_id}",
		Summary: "Delete a group with all its subgroups and projects, and say whether it is gone or only marked for deletion", View: wholeView,
		Params: deleteNow, Run: organization.DeleteGroup, Uses: list{workflow.GroupRoute}, Next: list{"group.get", "group.restore"},
		Effects: effects{deletes("the group, with all its subgroups and projects"), skipsWaiting}},
	{ID: "group.restore", Tool: "gitlab_group_restore", Route: "POST /groups/{group_id}/restore",
		Summary: "Restore (undelete) a group that is marked for deletion", View: groupView, Next: list{"group.get"}, Effects: routine},
	{ID: "group.archive", Tool: "gitlab_group_archive", Route: "POST /groups/{group_id}/archive",
		Summary: "Archive a group, making it and its projects read-only", View: groupView, Effects: archives},
	{ID: "group.unarchive", Tool: "gitlab_group_unarchive", Route: "POST /groups/{group_id}/unarchive",
		Summary: "Unarchive a group so that it can be changed again", View: groupView, Effects: routine},
	{ID: "group.subgroups", Tool: "gitlab_subgroups_list", Route: "GET /groups/{group_id}/descendant_groups",
		Summary: "List the subgroups of a group, at every depth", View: groupView, Next: list{"group.projects"}, Params: everySubgroup},
	{ID: "group.subgroups_direct", Tool: "gitlab_group_subgroups_direct", Route: "GET /groups/{group_id}/subgroups",
		Summary: "List only the immediate child groups of a group", View: groupView, Params: everySubgroup},
	{ID: "group.transfer", Tool: "gitlab_group_transfer", Route: "POST /groups/{group_id}/transfer",
		Summary: "Move a group under another parent group, or make it a top-level group", View: groupView,
		Params:  params{{Name: "parent_id", RefersTo: action.GroupID, Wire: "group_id", Type: action.Integer, Doc: "ID of the new parent group. Leave out to make it a top-level group"}},
		Next:    list{"group.get"},
		Anchors: list{"parent_id"},
		Effects: effects{sends("the group and all its projects to another parent, which changes their addresses and who has access")},
		Run:     organization.TransferGroup},
	{ID: "group.transfer_locations", Tool: "gitlab_group_transfer_locations", Route: "GET /groups/{group_id}/transfer_locations",
		Summary: "List the groups that a group could be moved under", View: groupView},
	{ID: "group.transfer_to_organization", Tool: "gitlab_group_transfer_to_organization", Kind: destructive, Route: "POST /groups/{group_id}/transfer_to_organization",
		Summary: "Move a top-level group to another GitLab organization", View: groupView, Next: list{"group.get"}},
	{ID: "group.upload_avatar", Tool: "gitlab_group_upload_avatar", Route: "PUT /groups/{group_id}",
		Summary: "Set a group's avatar (logo) from an image file", View: avatarView, Upload: "avatar", Bare: true, Effects: routine},

	{ID: "group.projects", Tool: "gitlab_group_projects", Route: "GET /groups/{group_id}/projects",
		Summary: "List the projects (repositories) in a group and all its subgroups", View: projectView, Next: list{"project.get"},
		Params: params{{Name: "include_subgroups", Default: "true"}, {Name: "active", Older: &action.Older{Keep: isAsActive}}}},
	{ID: "group.shared_projects", Tool: "gitlab_group_shared_projects_list", Route: "GET /groups/{group_id}/projects/shared",
		Summary: "List the projects elsewhere that are shared with a group", View: projectView},
	{ID: "group.transfer_project", Tool: "gitlab_group_transfer_project", Route: "POST /groups/{group_id}/projects/{project_id}",
		Summary: "Move a project into a group (administrators only)", View: groupView, Next: list{"project.get"}, Effects: movesProject},
	{ID: "group.issues", Tool: "gitlab_issue_list_group", AliasOf: "issue.list_group",
		Summary: "List the issues of all projects in a group"},
	{ID: "group.release_list", Tool: "gitlab_group_release_list", Route: "GET /groups/{group_id}/releases",
		Summary: "List the releases of all projects in a group", View: groupReleaseView},

	{ID: "group.analytics_issues_count", Tool: "gitlab_get_recently_created_issues_count", Tier: premium, Route: "GET /analytics/group_activity/issues_count",
		Summary: "Count the issues created in a group in the last 90 days", View: wholeView},
	{ID: "group.analytics_mr_count", Tool: "gitlab_get_recently_created_mr_count", Tier: premium, Route: "GET /analytics/group_activity/merge_requests_count",
		Summary: "Count the merge requests created in a group in the last 90 days", View: wholeView},
	{ID: "group.analytics_members_count", Tool: "gitlab_get_recently_added_members_count", Tier: premium, Route: "GET /analytics/group_activity/new_members_count",
		Summary: "Count the members added to a group in the last 90 days", View: wholeView},

	{ID: "group.group_upload_list", Tool: "gitlab_list_group_markdown_uploads", Route: "GET /groups/{group_id}/uploads",
		Summary: "List the files attached to a group's epics and wiki pages", View: uploadView},
	{ID: "group.group_upload_delete_by_id", Tool: "gitlab_delete_group_markdown_upload_by_id", Route: "DELETE /groups/{group_id}/uploads/{upload_id}",
		Summary: "Delete an uploaded attachment from a group by its ID"},
	{ID: "group.group_upload_delete_by_secret", Tool: "gitlab_delete_group_markdown_upload_by_secret", Route: "DELETE /groups/{group_id}/uploads/{secret}/{filename}",
		Summary: "Delete an uploaded attachment from a group by the secret and file name in its link"},
	{ID: "group.group_export_schedule", Tool: "gitlab_schedule_group_export", Route: "POST /groups/{group_id}/export",
		Summary: "Start exporting a group's structure, without its projects, to an archive", Next: list{"group.group_export_download"}, Effects: routine},
	{ID: "group.group_export_download", Tool: "gitlab_download_group_export", Route: "GET /groups/{group_id}/export/download",
		Summary: "Download the finished export archive of a group", Download: true},
	{ID: "group.group_import_file", Tool: "gitlab_import_group_from_file", Route: "POST /groups/import",
		Summary: "Create a group by importing a group export archive", Upload: "file", Params: params{{Name: "parent_id", RefersTo: action.GroupID}, {Name: "file_path", Wire: "file"}},
		Next:    list{"group.search"},
		Anchors: list{"parent_id"},
		Effects: effects{exposes("the imported group as widely as its parent, and to the archive's members")}},
	{ID: "group.group_relations_schedule", Tool: "gitlab_schedule_group_relations_export", Route: "POST /groups/{group_id}/export_relations",
		Summary: "Start exporting a group's labels, milestones, boards and other relations as separate files", Next: list{"group.group_relations_list_status"},
		Effects: routine},
	{ID: "group.group_relations_list_status", Tool: "gitlab_list_group_relations_export_status", Route: "GET /groups/{group_id}/export_relations/status",
		Summary: "Check the progress of a group's relations export"},
	{ID: "group.group_relations_download", Tool: "gitlab_group_relations_download", Route: "GET /groups/{group_id}/export_relations/download",
		Summary: "Download one exported relation of a group as gzipped NDJSON", Download: true},
	{ID: "group.placeholder_list", Tool: "gitlab_group_placeholder_list", Route: "GET /groups/{group_id}/placeholder_reassignments",
		Summary: "Get the CSV of placeholder users that an import left in a group", Download: true, Next: list{"group.placeholder_reassign"}},
	{ID: "group.placeholder_reassign", Tool: "gitlab_group_placeholder_reassign", Kind: destructive, Route: "POST /groups/{group_id}/placeholder_reassignments",
		Summary: "Reassign the contributions of imported placeholder users to real users from a CSV, for good", Upload: "file"},
}

// everySubgroup lists a group's subgroups whether or not the user belongs to them.
// Given top_level_only, GitLab forgets the group and lists the instance's top level.
var everySubgroup = params{{Name: "all_available", Default: "true"}, {Name: "top_level_only", Hidden: true}}

func isAsArchived(item, wanted action.JSON) bool { return item.Bool("archived") == wanted.Bool("") }

func isAsActive(project, wanted action.JSON) bool {
	isLeaving := project.Has("marked_for_deletion_on") || project.Has("marked_for_deletion_at")
	return (!project.Bool("archived") && !isLeaving) == wanted.Bool("")
}

var (
	groupView = &action.View{
		List:   "id name full_path description visibility parent_id archived? marked_for_deletion_on web_url",
		Detail: "created_at default_branch project_creation_level subgroup_creation_level require_two_factor_authentication? require_two_factor_authentication_from_ancestor? request_access_enabled statistics shared_with_groups.group_full_path shared_with_groups.group_access_level",
	}
	avatarView = &action.View{List: "id name avatar_url web_url"}
)
