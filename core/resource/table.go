package resource

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

// definition is all that there is to one resource.
type definition struct {
	// uri is a template of RFC 6570, whose variables are arguments of the action.
	uri                string
	name, title, about string
	// action is empty for a guide, whose text is the file at the path of its uri.
	action string
	// args are sent besides the variables.
	args action.Args
	// unless names an argument with which the action reads something else.
	unless string
	// fields are those of the object, or of each item of a list.
	fields            []field
	isList, watchable bool
}

const (
	project      = scheme + "project/{project_id}"
	group        = scheme + "group/{group_id}"
	mergeRequest = project + "/mr/{merge_request_iid}"

	accessLevels = "with access level (10 guest, 20 reporter, 30 developer, 40 maintainer, 50 owner), " +
		"inherited ones included."
)

var table = []definition{{
	uri:    scheme + "user/current",
	name:   "current_user",
	title:  "Current User",
	about:  "Who the token signs in as: username, name, email, state, administrator flag and web URL.",
	action: "user.current",
	fields: userFields,
}, {
	uri:    scheme + "groups",
	name:   "groups",
	title:  "Groups",
	about:  "Up to 100 groups that the user can reach, with full path, description and visibility.",
	action: "group.list",
	fields: groupFields,
	isList: true,
}, {
	uri:   project,
	name:  "project",
	title: "Project",
	about: "A project by ID or URL-encoded path (acme%2Fshop): " +
		"name, visibility, description and default branch.",
	action:    "project.get",
	fields:    projectFields,
	watchable: true,
}, {
	uri:    project + "/members",
	name:   "project_members",
	title:  "Project Members",
	about:  "Up to 100 members of a project " + accessLevels,
	action: "project.members",
	fields: memberFields,
	isList: true,
}, {
	uri:    project + "/labels",
	name:   "project_labels",
	title:  "Project Labels",
	about:  "Up to 100 labels of a project, with how many open issues and merge requests have each.",
	action: "project.label_list",
	args:   action.Args{"with_counts": true},
	fields: countedLabelFields,
	isList: true,
}, {
	uri:    project + "/milestones",
	name:   "project_milestones",
	title:  "Project Milestones",
	about:  "Up to 100 milestones of a project, active and closed, with their due dates.",
	action: "project.milestone_list",
	// The IID of a group's milestone would name another one in a project's URI.
	args:   action.Args{"include_ancestors": false},
	fields: milestoneFields,
	isList: true,
}, {
	uri:    project + "/branches",
	name:   "project_branches",
	title:  "Project Branches",
	about:  "Up to 100 branches, and whether each is protected, merged or the default.",
	action: "branch.list",
	fields: branchFields,
	isList: true,
}, {
	uri:   project + "/branch/{branch}",
	name:  "branch",
	title: "Branch",
	about: "A branch by name (feature%2Flogin): " +
		"its head commit, and whether it is protected, merged or the default.",
	action:    "branch.get",
	fields:    branchWithHeadFields,
	watchable: true,
}, {
	uri:    project + "/issues",
	name:   "project_issues",
	title:  "Open Issues",
	about:  "Up to 100 open issues of a project, with labels, assignees and author.",
	action: "issue.list",
	args:   action.Args{"state": "opened"},
	fields: issueFields,
	isList: true,
}, {
	uri:    project + "/releases",
	name:   "project_releases",
	title:  "Project Releases",
	about:  "Up to 100 releases of a project, with tag, notes, author and dates.",
	action: "release.list",
	fields: releaseFields,
	isList: true,
}, {
	uri:       project + "/release/{tag_name}",
	name:      "release",
	title:     "Release",
	about:     "A release by its tag: name, notes, author and dates.",
	action:    "release.get",
	fields:    releaseFields,
	watchable: true,
}, {
	uri:    project + "/tags",
	name:   "project_tags",
	title:  "Project Tags",
	about:  "Up to 100 Git tags, with message, target commit, protection and date.",
	action: "tag.list",
	fields: tagFields,
	isList: true,
}, {
	uri:       project + "/tag/{tag_name}",
	name:      "tag",
	title:     "Tag",
	about:     "A Git tag by name: target commit, message and protection.",
	action:    "tag.get",
	fields:    tagFields,
	watchable: true,
}, {
	uri:    project + "/commit/{sha}",
	name:   "commit",
	title:  "Commit",
	about:  "A commit by SHA: message, author, committer, parents and counts of changed lines.",
	action: "repository.commit_get",
	fields: commitFields,
}, {
	uri:   project + "/file/{ref}/{+path}",
	name:  "file_blob",
	title: "Repository File",
	about: "A file at a branch, tag or SHA. Slashes stay in the path and are encoded in the ref. " +
		"Over 1 MiB it is only metadata with truncated=true, and a binary file has empty content.",
	action:    fileAction,
	fields:    fileFields,
	watchable: true,
}, {
	uri:   project + "/wiki/{slug}",
	name:  "wiki_page",
	title: "Wiki Page",
	about: "A wiki page with its format and raw content. " +
		"The slug is case-sensitive and has hyphens for spaces.",
	action:    "wiki.get",
	unless:    "version",
	fields:    members("title", "slug", "format", "content"),
	watchable: true,
}, {
	uri:   project + "/label/{label_id}",
	name:  "label",
	title: "Project Label",
	about: "A project label by ID or name: color and description. " +
		"For usage, run project.label_list with with_counts.",
	action:    "project.label_get",
	fields:    labelFields,
	watchable: true,
}, {
	uri:       project + "/milestone/{milestone_iid}",
	name:      "milestone",
	title:     "Project Milestone",
	about:     "A project milestone by IID: title, description, state and due date.",
	action:    "project.milestone_get",
	fields:    milestoneFields,
	watchable: true,
}, {
	uri:       project + "/board/{board_id}",
	name:      "board",
	title:     "Issue Board",
	about:     "The ID and name of an issue board.",
	action:    "project.board_get",
	fields:    members("id", "name"),
	watchable: true,
}, {
	uri:       project + "/deployment/{deployment_id}",
	name:      "deployment",
	title:     "Deployment",
	about:     "A deployment by ID: ref, SHA, status and environment.",
	action:    "environment.deployment_get",
	fields:    deploymentFields,
	watchable: true,
}, {
	uri:       project + "/environment/{environment_id}",
	name:      "environment",
	title:     "Environment",
	about:     "An environment by ID: name, slug, state and tier.",
	action:    "environment.get",
	fields:    members("id", "name", "slug", "state", "tier"),
	watchable: true,
}, {
	uri:       project + "/job/{job_id}",
	name:      "job",
	title:     "Job",
	about:     "A CI/CD job by ID: name, stage, status, ref and duration.",
	action:    "job.get",
	fields:    jobFields,
	watchable: true,
}, {
	uri:       project + "/feature_flag/{name}",
	name:      "feature_flag",
	title:     "Feature Flag",
	about:     "A feature flag by name: description, version and whether it is active.",
	action:    "feature_flags.feature_flag_get",
	fields:    members("name", "description", "active", "version"),
	watchable: true,
}, {
	uri:       project + "/deploy_key/{deploy_key_id}",
	name:      "deploy_key",
	title:     "Deploy Key",
	about:     "A deploy key by ID: title, public key and fingerprint.",
	action:    "access.deploy_key_get",
	fields:    members("id", "title", "key", "fingerprint", "fingerprint_sha256"),
	watchable: true,
}, {
	uri:       project + "/snippet/{snippet_id}",
	name:      "project_snippet",
	title:     "Project Snippet",
	about:     "A project snippet by ID: title, file name, description and visibility.",
	action:    "snippet.project_get",
	fields:    snippetFields,
	watchable: true,
}, {
	uri:       project + "/issue/{issue_iid}",
	name:      "issue",
	title:     "Issue",
	about:     "An issue by IID (#N): title, state, labels, assignees and author.",
	action:    "issue.get",
	fields:    issueFields,
	watchable: true,
}, {
	uri:       mergeRequest,
	name:      "merge_request",
	title:     "Merge Request",
	about:     "A merge request by IID (!N): title, state, branches, author and merge status.",
	action:    "merge_request.get",
	fields:    mergeRequestFields,
	watchable: true,
}, {
	uri:       mergeRequest + "/notes",
	name:      "merge_request_notes",
	title:     "Merge Request Notes",
	about:     "Up to 100 comments and system notes of a merge request, and whether each is resolved.",
	action:    "mr_review.note_list",
	fields:    noteFields,
	isList:    true,
	watchable: true,
}, {
	uri:       mergeRequest + "/discussions",
	name:      "merge_request_discussions",
	title:     "Merge Request Discussions",
	about:     "Up to 100 discussion threads of a merge request, each with its notes.",
	action:    "mr_review.discussion_list",
	fields:    discussionFields,
	isList:    true,
	watchable: true,
}, {
	uri:   project + "/pipelines/latest",
	name:  "latest_pipeline",
	title: "Latest Pipeline",
	about: "The latest pipeline of the default branch. " +
		"If the head commit has none, the branch's newest, with fallback_note and head_sha.",
	action:    "pipeline.latest",
	unless:    "ref",
	fields:    latestPipelineFields,
	watchable: true,
}, {
	uri:       project + "/pipeline/{pipeline_id}",
	name:      "pipeline",
	title:     "Pipeline",
	about:     "A pipeline by ID: status, ref, SHA and source.",
	action:    "pipeline.get",
	fields:    pipelineFields,
	watchable: true,
}, {
	uri:       project + "/pipeline/{pipeline_id}/jobs",
	name:      "pipeline_jobs",
	title:     "Pipeline Jobs",
	about:     "Up to 100 jobs of a pipeline, with stage, status, duration and failure reason.",
	action:    "job.list",
	fields:    jobFields,
	isList:    true,
	watchable: true,
}, {
	uri:       group,
	name:      "group",
	title:     "Group",
	about:     "A group by ID or URL-encoded path: name, full path, description and visibility.",
	action:    "group.get",
	fields:    groupFields,
	watchable: true,
}, {
	uri:    group + "/members",
	name:   "group_members",
	title:  "Group Members",
	about:  "Up to 100 members of a group " + accessLevels,
	action: "group.members",
	fields: memberFields,
	isList: true,
}, {
	uri:   group + "/projects",
	name:  "group_projects",
	title: "Group Projects",
	about: "Up to 100 projects of a group and its subgroups, " +
		"with path, visibility, description and default branch.",
	action: "group.projects",
	fields: projectFields,
	isList: true,
}, {
	uri:   group + "/label/{label_id}",
	name:  "group_label",
	title: "Group Label",
	about: "A group label by ID or name: color and description. " +
		"For usage, run group.group_label_list with with_counts.",
	action:    "group.group_label_get",
	fields:    labelFields,
	watchable: true,
}, {
	uri:       group + "/milestone/{milestone_iid}",
	name:      "group_milestone",
	title:     "Group Milestone",
	about:     "A group milestone by IID: title, description, state and due date.",
	action:    "group.group_milestone_get",
	fields:    milestoneFields,
	watchable: true,
}, {
	uri:       scheme + "snippet/{snippet_id}",
	name:      "snippet",
	title:     "Personal Snippet",
	about:     "A personal snippet by ID: title, file name, description and visibility.",
	action:    "snippet.get",
	fields:    snippetFields,
	watchable: true,
}, {
	uri:   scheme + "guides/git-workflow",
	name:  "git_workflow",
	title: "Git Workflow Guide",
	about: "How to tell which branching strategy a project follows (feature branches, " +
		"trunk-based, GitLab Flow) and work within it.",
}, {
	uri:   scheme + "guides/merge-request-hygiene",
	name:  "merge_request_hygiene",
	title: "Merge Request Hygiene Guide",
	about: "How to open, keep up and merge a merge request that is easy to review.",
}, {
	uri:   scheme + "guides/conventional-commits",
	name:  "conventional_commits",
	title: "Conventional Commits Guide",
	about: "The conventional format of commit messages, " +
		"with examples, and how it meets squashing and changelogs.",
}, {
	uri:   scheme + "guides/code-review",
	name:  "code_review",
	title: "Code Review Guide",
	about: "A checklist for reviewing a merge request, and the calls that read it and post the review.",
}, {
	uri:   scheme + "guides/pipeline-troubleshooting",
	name:  "pipeline_troubleshooting",
	title: "Pipeline Troubleshooting Guide",
	about: "Why a CI/CD pipeline fails, hangs or never starts, and how to find and fix the cause.",
}}
