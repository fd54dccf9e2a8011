package resource

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

// row defines one resource.
type row struct {
	// uri is without the scheme. Its variables are the action's parameters.
	uri                string
	name, title, about string
	// action is empty for a guide, whose text is the file named as its uri.
	action string
	args   action.Args
	// fields are the members to show, as inside a multipath of gjson, where
	// [x,!false].0 is x or else false.
	fields      string
	list, watch bool
	// unless names an argument with which the action reads something else.
	unless string
}

const (
	project = "project/{project_id}"
	group   = "group/{group_id}"
	request = project + "/mr/{merge_request_iid}"

	author          = `"author":author.username`
	projectFields   = "id,name,path_with_namespace,visibility,web_url,description,default_branch"
	groupFields     = "id,name,path,full_path,description,visibility,web_url"
	memberFields    = "id,username,name,state,access_level,web_url"
	labelFields     = "id,name,color,description"
	milestoneFields = "id,iid,title,description,state,due_date,web_url"
	branchFields    = "name,protected,merged,default,web_url"
	issueFields     = `id,iid,title,state,labels,"assignees":assignees.#.username,` + author + ",web_url,created_at"
	releaseFields   = "tag_name,name,description," + author + ",created_at,released_at"
	tagFields       = `name,message,"target":commit.id,protected,created_at`
	snippetFields   = "id,title,file_name,description,visibility,web_url"
	pipelineFields  = "id,iid,status,ref,sha,source,web_url"
	jobFields       = "id,name,stage,status,ref,duration,failure_reason,web_url"
	noteFields      = "id," + author + `,body,system,resolvable,"resolved":[resolved,!false].0,created_at,updated_at`

	accessLevels = "with access level (10 guest, 20 reporter, 30 developer, 40 maintainer, 50 owner), inherited ones included."
)

var table = []row{
	{uri: "user/current", name: "current_user", title: "Current User", action: "user.current", fields: `id,username,name,email,state,"is_admin":[is_admin,!false].0,web_url`,
		about: "Who the token signs in as: username, name, email, state, administrator flag and web URL."},
	{uri: "groups", name: "groups", title: "Groups", action: "group.list", fields: groupFields, list: true,
		about: "Up to 100 groups that the user can reach, with full path, description and visibility."},

	{uri: project, name: "project", title: "Project", action: "project.get", fields: projectFields, watch: true,
		about: "A project by ID or URL-encoded path (acme%2Fshop): name, visibility, description and default branch."},
	{uri: project + "/members", name: "project_members", title: "Project Members", action: "project.members", fields: memberFields, list: true,
		about: "Up to 100 members of a project " + accessLevels},
	{uri: project + "/labels", name: "project_labels", title: "Project Labels", action: "project.label_list", args: action.Args{"with_counts": true},
		fields: labelFields + ",open_issues_count,open_merge_requests_count", list: true,
		about: "Up to 100 labels of a project, with how many open issues and merge requests have each."},
	{uri: project + "/milestones", name: "project_milestones", title: "Project Milestones", action: "project.milestone_list", args: action.Args{"include_ancestors": false}, fields: milestoneFields, list: true,
		about: "Up to 100 milestones of a project, active and closed, with their due dates."},
	{uri: project + "/branches", name: "project_branches", title: "Project Branches", action: "branch.list", fields: branchFields, list: true,
		about: "Up to 100 branches, and whether each is protected, merged or the default."},
	{uri: project + "/branch/{branch}", name: "branch", title: "Branch", action: "branch.get", fields: branchFields + `,"commit_id":commit.id`, watch: true,
		about: "A branch by name (feature%2Flogin): its head commit, and whether it is protected, merged or the default."},
	{uri: project + "/issues", name: "project_issues", title: "Open Issues", action: "issue.list", args: action.Args{"state": "opened"}, fields: issueFields, list: true,
		about: "Up to 100 open issues of a project, with labels, assignees and author."},
	{uri: project + "/releases", name: "project_releases", title: "Project Releases", action: "release.list", fields: releaseFields, list: true,
		about: "Up to 100 releases of a project, with tag, notes, author and dates."},
	{uri: project + "/release/{tag_name}", name: "release", title: "Release", action: "release.get", fields: releaseFields, watch: true,
		about: "A release by its tag: name, notes, author and dates."},
	{uri: project + "/tags", name: "project_tags", title: "Project Tags", action: "tag.list", fields: tagFields, list: true,
		about: "Up to 100 Git tags, with message, target commit, protection and date."},
	{uri: project + "/tag/{tag_name}", name: "tag", title: "Tag", action: "tag.get", fields: tagFields, watch: true,
		about: "A Git tag by name: target commit, message and protection."},
	{uri: project + "/commit/{sha}", name: "commit", title: "Commit", action: "repository.commit_get",
		fields: "id,short_id,title,message,author_name,author_email,authored_date,committer_name,committer_email,committed_date,parent_ids,web_url,stats",
		about:  "A commit by SHA: message, author, committer, parents and counts of changed lines."},
	{uri: project + "/file/{ref}/" + rest, name: "file_blob", title: "Repository File", action: fileAction, watch: true,
		fields: "file_name,file_path,size,ref,blob_id,last_commit_id,truncated,binary,content",
		about:  "A file at a branch, tag or SHA. Slashes stay in the path and are encoded in the ref. Over 1 MiB it is only metadata with truncated=true, and a binary file has empty content."},
	{uri: project + "/wiki/{slug}", name: "wiki_page", title: "Wiki Page", action: "wiki.get", fields: "title,slug,format,content", watch: true, unless: "version",
		about: "A wiki page with its format and raw content. The slug is case-sensitive and has hyphens for spaces."},
	{uri: project + "/label/{label_id}", name: "label", title: "Project Label", action: "project.label_get", fields: labelFields, watch: true,
		about: "A project label by ID or name: color and description. For usage, run project.label_list with with_counts."},
	{uri: project + "/milestone/{milestone_iid}", name: "milestone", title: "Project Milestone", action: "project.milestone_get", fields: milestoneFields, watch: true,
		about: "A project milestone by IID: title, description, state and due date."},
	{uri: project + "/board/{board_id}", name: "board", title: "Issue Board", action: "project.board_get", fields: "id,name", watch: true,
		about: "The ID and name of an issue board."},
	{uri: project + "/deployment/{deployment_id}", name: "deployment", title: "Deployment", action: "environment.deployment_get", watch: true,
		fields: `id,iid,ref,sha,status,"environment":environment.name`,
		about:  "A deployment by ID: ref, SHA, status and environment."},
	{uri: project + "/environment/{environment_id}", name: "environment", title: "Environment", action: "environment.get", fields: "id,name,slug,state,tier", watch: true,
		about: "An environment by ID: name, slug, state and tier."},
	{uri: project + "/job/{job_id}", name: "job", title: "Job", action: "job.get", fields: jobFields, watch: true,
		about: "A CI/CD job by ID: name, stage, status, ref and duration."},
	{uri: project + "/feature_flag/{name}", name: "feature_flag", title: "Feature Flag", action: "feature_flags.feature_flag_get", fields: "name,description,active,version", watch: true,
		about: "A feature flag by name: description, version and whether it is active."},
	{uri: project + "/deploy_key/{deploy_key_id}", name: "deploy_key", title: "Deploy Key", action: "access.deploy_key_get", fields: "id,title,key,fingerprint,fingerprint_sha256", watch: true,
		about: "A deploy key by ID: title, public key and fingerprint."},
	{uri: project + "/snippet/{snippet_id}", name: "project_snippet", title: "Project Snippet", action: "snippet.project_get", fields: snippetFields, watch: true,
		about: "A project snippet by ID: title, file name, description and visibility."},

	{uri: project + "/issue/{issue_iid}", name: "issue", title: "Issue", action: "issue.get", fields: issueFields, watch: true,
		about: "An issue by IID (#N): title, state, labels, assignees and author."},
	{uri: request, name: "merge_request", title: "Merge Request", action: "merge_request.get", watch: true,
		fields: "id,iid,title,state,source_branch,target_branch," + author + ",merge_status,detailed_merge_status,web_url",
		about:  "A merge request by IID (!N): title, state, branches, author and merge status."},
	{uri: request + "/notes", name: "merge_request_notes", title: "Merge Request Notes", action: "mr_review.note_list", fields: noteFields, list: true, watch: true,
		about: "Up to 100 comments and system notes of a merge request, and whether each is resolved."},
	{uri: request + "/discussions", name: "merge_request_discussions", title: "Merge Request Discussions", action: "mr_review.discussion_list", list: true, watch: true,
		fields: `id,individual_note,"notes":notes.#.{` + noteFields + "}",
		about:  "Up to 100 discussion threads of a merge request, each with its notes."},

	{uri: project + "/pipelines/latest", name: "latest_pipeline", title: "Latest Pipeline", action: "pipeline.latest", watch: true, unless: "ref",
		fields: pipelineFields + ",fallback_note,head_sha",
		about:  "The latest pipeline of the default branch. If the head commit has none, the branch's newest, with fallback_note and head_sha."},
	{uri: project + "/pipeline/{pipeline_id}", name: "pipeline", title: "Pipeline", action: "pipeline.get", fields: pipelineFields, watch: true,
		about: "A pipeline by ID: status, ref, SHA and source."},
	{uri: project + "/pipeline/{pipeline_id}/jobs", name: "pipeline_jobs", title: "Pipeline Jobs", action: "job.list", fields: jobFields, list: true, watch: true,
		about: "Up to 100 jobs of a pipeline, with stage, status, duration and failure reason."},

	{uri: group, name: "group", title: "Group", action: "group.get", fields: groupFields, watch: true,
		about: "A group by ID or URL-encoded path: name, full path, description and visibility."},
	{uri: group + "/members", name: "group_members", title: "Group Members", action: "group.members", fields: memberFields, list: true,
		about: "Up to 100 members of a group " + accessLevels},
	{uri: group + "/projects", name: "group_projects", title: "Group Projects", action: "group.projects", fields: projectFields, list: true,
		about: "Up to 100 projects of a group, with path, visibility, description and default branch."},
	{uri: group + "/label/{label_id}", name: "group_label", title: "Group Label", action: "group.group_label_get", fields: labelFields, watch: true,
		about: "A group label by ID or name: color and description. For usage, run group.group_label_list with with_counts."},
	{uri: group + "/milestone/{milestone_iid}", name: "group_milestone", title: "Group Milestone", action: "group.group_milestone_get", fields: milestoneFields, watch: true,
		about: "A group milestone by IID: title, description, state and due date."},
	{uri: "snippet/{snippet_id}", name: "snippet", title: "Personal Snippet", action: "snippet.get", fields: snippetFields, watch: true,
		about: "A personal snippet by ID: title, file name, description and visibility."},

	{uri: "guides/git-workflow", name: "git_workflow", title: "Git Workflow Guide",
		about: "How to tell which branching strategy a project follows (feature branches, trunk-based, GitLab Flow) and work within it."},
	{uri: "guides/merge-request-hygiene", name: "merge_request_hygiene", title: "Merge Request Hygiene Guide",
		about: "How to open, keep up and merge a merge request that is easy to review."},
	{uri: "guides/conventional-commits", name: "conventional_commits", title: "Conventional Commits Guide",
		about: "The conventional format of commit messages, with examples, and how it meets squashing and changelogs."},
	{uri: "guides/code-review", name: "code_review", title: "Code Review Guide",
		about: "A checklist for reviewing a merge request, and the calls that read it and post the review."},
	{uri: "guides/pipeline-troubleshooting", name: "pipeline_troubleshooting", title: "Pipeline Troubleshooting Guide",
		about: "Why a CI/CD pipeline fails, hangs or never starts, and how to find and fix the cause."},
}
