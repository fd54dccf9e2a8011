package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/organization"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/restrict"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// deleteNow are the parameters that skip the waiting period of a project or group.
var deleteNow = params{
	{Name: "permanently_remove", Doc: "Delete at once what is already marked for deletion. Needs full_path, and GitLab.com refuses it"},
	{Name: "full_path", Doc: "Its current full path, as a safeguard for permanently_remove"},
}

// importDestination names the namespace of an import, which had one parameter before 18.7.
var importDestination = params{
	{Name: "namespace_id", Older: &action.Older{Wire: "namespace"}},
	{Name: "namespace_path", Older: &action.Older{Wire: "namespace"}},
}

var projectActions = []action.Action{
	{ID: "project.list", Tool: "gitlab_project_list", Route: "GET /projects",
		Summary: "List or search projects (repositories) by name, topic or activity. Set membership for my projects only", View: projectView,
		Next: list{"project.get"}, Run: organization.ListProjects},
	{ID: "project.get", Tool: "gitlab_project_get", Route: "GET /projects/{project_id}",
		Summary: "Show a project (repository): description, default branch, visibility, clone URLs, merge settings and my access level", View: projectView,
		Next: list{"repository.tree", "merge_request.list", "issue.list"}},
	{ID: "project.create", Tool: "gitlab_project_create", Route: "POST /projects",
		Summary: "Create a new project (repository), in a group with namespace_id or else under my own name", View: projectView,
		Params: params{{Name: "name", Required: true}, privateByDefault}, Next: list{"project.list", "project.member_add"}, Anchors: list{"namespace_id"}, Run: restrict.Project.Send, Effects: createsProject},
	{ID: "project.create_for_user", Tool: "gitlab_project_create_for_user", Route: "POST /projects/user/{user_id}",
		Summary: "Create a project in another user's personal namespace (administrators only)", View: projectView, Next: list{"project.list_user_projects"},
		Run: restrict.Project.Send, Effects: createsProject, Params: params{privateByDefault}},
	{ID: "project.update", Tool: "gitlab_project_update", Route: "PUT /projects/{project_id}",
		Summary: "Change a project's settings: rename it, or set its description, visibility, default branch, topics, merge method, features or CI options",
		View:    projectView, Next: list{"project.get"}, Run: restrict.Project.Send, Effects: changesProject},
	{ID: "project.delete", Tool: "gitlab_project_delete", Route: "DELETE /projects/{project_id}",
		Summary: "Delete a project, and say whether it is gone or only marked for deletion and can still be restored", View: wholeView, Params: deleteNow,
		Run: organization.DeleteProject, Uses: list{workflow.ProjectRoute}, Next: list{"project.get", "project.restore"},
		Effects: effects{deletes("the project, with its repository, issues and merge requests"), skipsWaiting}},
	{ID: "project.restore", Tool: "gitlab_project_restore", Route: "POST /projects/{project_id}/restore",
		Summary: "Restore (undelete) a project that is marked for deletion", View: projectView, Next: list{"project.get"}, Effects: routine},
	{ID: "project.archive", Tool: "gitlab_project_archive", Route: "POST /projects/{project_id}/archive",
		Summary: "Archive a project, making it read-only", View: projectView, Next: list{"project.get", "project.unarchive"}, Effects: archives},
	{ID: "project.unarchive", Tool: "gitlab_project_unarchive", Route: "POST /projects/{project_id}/unarchive",
		Summary: "Unarchive a project so that it can be changed again", View: projectView, Next: list{"project.get"}, Effects: routine},
	{ID: "project.transfer", Tool: "gitlab_project_transfer", Route: "PUT /projects/{project_id}/transfer",
		Summary: "Move a project to another group or user namespace, which changes its URL", View: projectView, Next: list{"project.get"},
		Effects: movesProject, Run: organization.TransferProject},
	{ID: "project.transfer_locations", Tool: "gitlab_project_transfer_locations", Route: "GET /projects/{project_id}/transfer_locations",
		Summary: "List the groups that a project could be moved to", View: groupView},
	{ID: "project.fork", Tool: "gitlab_project_fork", Route: "POST /projects/{project_id}/fork",
		Summary: "Fork a project into my namespace or a group", View: projectView, Next: list{"project.list_forks", "project.import_status"},
		Anchors: list{"namespace", "namespace_id", "namespace_path"}, Effects: forksProject,
		Run: organization.Fork, MayUse: list{workflow.ProjectRoute}},
	{ID: "project.list_forks", Tool: "gitlab_project_list_forks", Route: "GET /projects/{project_id}/forks",
		Summary: "List the forks of a project", View: projectView},
	{ID: "project.create_fork_relation", Tool: "gitlab_project_create_fork_relation", Route: "POST /projects/{project_id}/fork/{forked_from_id}",
		Summary: "Mark an existing project as a fork of another project", View: projectView, Effects: routine},
	{ID: "project.delete_fork_relation", Tool: "gitlab_project_delete_fork_relation", Route: "DELETE /projects/{project_id}/fork",
		Summary: "Detach a fork from its upstream project"},
	{ID: "project.star", Tool: "gitlab_project_star", Route: "POST /projects/{project_id}/star",
		Summary: "Star a project, adding it to my favorites", View: projectView, Effects: routine},
	{ID: "project.unstar", Tool: "gitlab_project_unstar", Route: "POST /projects/{project_id}/unstar",
		Summary: "Remove my star from a project", View: projectView, Effects: routine},
	{ID: "project.list_starrers", Tool: "gitlab_project_list_starrers", Route: "GET /projects/{project_id}/starrers",
		Summary: "List the people who starred a project (stargazers)", View: starrerView},
	{ID: "project.list_user_projects", Tool: "gitlab_project_list_user_projects", Route: "GET /users/{user_id}/projects",
		Summary: "List the projects in a user's personal namespace", View: projectView,
		Params: params{{Name: "user_id", RefersTo: action.Username}}},
	{ID: "project.list_user_contributed", Tool: "gitlab_project_list_user_contributed", Route: "GET /users/{user_id}/contributed_projects",
		Summary: "List the projects that a user contributed to in the past year", View: projectView,
		Params: params{{Name: "user_id", RefersTo: action.Username}}},
	{ID: "project.list_user_starred", Tool: "gitlab_project_list_user_starred", Route: "GET /users/{user_id}/starred_projects",
		Summary: "List the projects that a user has starred", View: projectView,
		Params: params{{Name: "user_id", RefersTo: action.Username}}},

	{ID: "project.languages", Tool: "gitlab_project_languages", Route: "GET /projects/{project_id}/languages",
		Summary: "Show the programming languages of a project's repository, in percent", View: wholeView},
	{ID: "project.statistics_get", Tool: "gitlab_get_project_statistics", Route: "GET /projects/{project_id}/statistics",
		Summary: "Show how often a project was cloned or fetched each day in the last 30 days", View: wholeView},
	{ID: "project.repository_storage_get", Tool: "gitlab_project_repository_storage_get", Route: "GET /projects/{project_id}/storage",
		Summary: "Show the storage shard and disk path of a project's repository (administrators only)"},
	{ID: "project.start_housekeeping", Tool: "gitlab_project_start_housekeeping", Route: "POST /projects/{project_id}/housekeeping",
		Summary: "Run housekeeping (git garbage collection) on a project's repository",
		Effects: effects{deletes("commits that no branch or tag reaches, beyond recovery").If("task", "prune")}},
	{ID: "project.download_avatar", Tool: "gitlab_project_download_avatar", Route: "GET /projects/{project_id}/avatar",
		Summary: "Show or save a project's avatar (logo)", Download: true},
	{ID: "project.upload_avatar", Tool: "gitlab_project_upload_avatar", Route: "PUT /projects/{project_id}",
		Summary: "Set a project's avatar (logo) from an image file", View: avatarView, Upload: "avatar", Bare: true, Effects: routine},

	{ID: "project.upload", Tool: "gitlab_project_upload", Route: "POST /projects/{project_id}/uploads",
		Summary: "Upload a file or screenshot to a project and get the Markdown link that attaches it to an issue, merge request or comment", View: uploadView,
		Upload: "file", Next: list{"project.upload_list"}, Effects: routine},
	{ID: "project.upload_list", Tool: "gitlab_project_upload_list", Route: "GET /projects/{project_id}/uploads",
		Summary: "List the files attached to a project's issues, merge requests and comments", View: uploadView},
	{ID: "project.upload_delete", Tool: "gitlab_project_upload_delete", Route: "DELETE /projects/{project_id}/uploads/{upload_id}",
		Summary: "Delete an uploaded attachment from a project by its ID"},
	{ID: "project.upload_delete_by_secret", Tool: "gitlab_project_upload_delete_by_secret", Route: "DELETE /projects/{project_id}/uploads/{secret}/{filename}",
		Summary: "Delete an uploaded attachment from a project by the secret and file name in its link"},

	{ID: "project.export_schedule", Tool: "gitlab_schedule_project_export", Route: "POST /projects/{project_id}/export",
		Summary: "Start exporting a project to an archive, as a backup or to move it to another instance", Next: list{"project.export_status"},
		Effects: effects{sends("the whole project to that URL").If("*url")}},
	{ID: "project.export_status", Tool: "gitlab_get_project_export_status", Route: "GET /projects/{project_id}/export",
		Summary: "Check whether a project's export archive is ready", View: projectTransferView, Next: list{"project.export_download"}},
	{ID: "project.export_download", Tool: "gitlab_download_project_export", Route: "GET /projects/{project_id}/export/download",
		Summary: "Download the finished export archive of a project", Download: true},
	{ID: "project.import_from_file", Tool: "gitlab_import_project_from_file", Route: "POST /projects/import",
		Summary: "Create a project by importing a GitLab export archive", View: projectTransferView, Upload: "file", Next: list{"project.import_status"},
		Anchors: list{"namespace", "namespace_id", "namespace_path"}, Effects: importsProject, Params: importDestination},
	{ID: "project.import_status", Tool: "gitlab_get_project_import_status", Route: "GET /projects/{project_id}/import",
		Summary: "Check the progress and errors of a project's import or fork", View: projectTransferView},
	{ID: "project.import_from_url", Tool: "gitlab_project_import_from_url", Route: "POST /projects/remote-import",
		Summary: "Create a project from a GitLab export archive at a URL", View: projectTransferView, Next: list{"project.import_status"},
		Effects: importsProject, Params: importDestination},
	{ID: "project.import_from_s3", Tool: "gitlab_project_import_from_s3", Route: "POST /projects/remote-import-s3",
		Summary: "Create a project from a GitLab export archive in an AWS S3 bucket", View: projectTransferView, Next: list{"project.import_status"},
		Effects: importsProject, Params: importDestination},
	{ID: "project.import_git", Tool: "gitlab_project_import_git", Route: "POST /projects/{project_id}/import/git",
		Summary: "Fill an existing empty project from the Git repository at a URL", View: projectTransferView, Next: list{"project.import_status"},
		Effects: effects{exposes("the other repository to all who can see this project")}},
	{ID: "project.relation_import", Tool: "gitlab_project_relation_import", Route: "POST /projects/import-relation",
		Summary: "Import only the issues, merge requests, pipelines or milestones of an export archive into an existing project", Upload: "file",
		Next: list{"project.relation_import_status"}, Effects: routine},
	{ID: "project.relation_import_status", Tool: "gitlab_project_relation_import_status", Route: "GET /projects/{project_id}/relation-imports",
		Summary: "Check the progress of a project's single-relation imports"},
	{ID: "project.relations_schedule", Tool: "gitlab_project_relations_schedule", Route: "POST /projects/{project_id}/export_relations",
		Summary: "Start exporting a project's issues, labels, milestones and other relations as separate files", Next: list{"project.relations_list_status"},
		Effects: routine},
	{ID: "project.relations_list_status", Tool: "gitlab_project_relations_list_status", Route: "GET /projects/{project_id}/export_relations/status",
		Summary: "Check the progress of a project's relations export", Next: list{"project.relations_download"}},
	{ID: "project.relations_download", Tool: "gitlab_project_relations_download", Route: "GET /projects/{project_id}/export_relations/download",
		Summary: "Download one exported relation of a project as gzipped NDJSON", Download: true},
}

var (
	projectView = &action.View{
		List: "id name path_with_namespace description visibility default_branch archived? marked_for_deletion_on star_count? last_activity_at web_url",
		Detail: "topics created_at namespace.id namespace.kind owner.username forked_from_project.path_with_namespace forks_count? open_issues_count empty_repo? mirror? " +
			"ssh_url_to_repo http_url_to_repo merge_method squash_option only_allow_merge_if_pipeline_succeeds? only_allow_merge_if_all_discussions_are_resolved? " +
			"ci_config_path import_error license.name statistics shared_with_groups.group_full_path shared_with_groups.group_access_level " +
			"permissions.project_access.access_level permissions.group_access.access_level",
	}
	starrerView         = &action.View{List: "user.id user.username user.name starred_since"}
	uploadView          = &action.View{List: "id filename size created_at uploaded_by.username markdown url"}
	projectTransferView = &action.View{
		List:   "id name path_with_namespace export_status import_status import_type import_error",
		Detail: "failed_relations.relation_name failed_relations.exception_message stats",
	}
)
