# The collections, by their name in a path.
#   in        kinds that own such entities, and where a POST creates them
#   across    kinds that list them from anywhere below
#   keys      fields that a path segment can name
#   id, iid   the first ID, and whether entities are also numbered by owner
#   closed    the API does not create, change or delete them
#   required  parameters that a POST needs
#   unique    fields that together differ between siblings, and the answer if "taken"
#   missing   the name in a 404
#   web       the web address between the owner's and the first key
#   fields    writable fields with their defaults
#   fixed     other fields, where $now, $user and $project are filled in
#   filters   list parameters and the field that each tests: the same name when
#             empty, a lower bound after >, an upper bound after <
root:
  fixed:
    token: {id: 1, name: demo, user_id: 1, scopes: [api], active: true, revoked: false, expires_at: null}
users:
  {in: [root], keys: [username, id], id: 1, closed: true, missing: User, web: /,
   fields: {username: , name: }, fixed: {state: active}, filters: {username: }}
groups:
  {in: [root], keys: [id, full_path], id: 10, missing: Group, required: [name, path], unique: [path],
   fields: {name: , path: , description: "", visibility: private}, fixed: {parent_id: , created_at: $now}}
projects:
  across: [root, groups, users]
  keys: [id, path_with_namespace]
  id: 101
  missing: Project
  required: [name]
  unique: [path]
  order: created_at desc
  fields:
    {name: , path: , description: , visibility: private, default_branch: , topics: [], merge_method: merge, squash_option: default_off,
     issues_enabled: true, merge_requests_enabled: true, wiki_enabled: true, jobs_enabled: true, snippets_enabled: true,
     only_allow_merge_if_pipeline_succeeds: false, only_allow_merge_if_all_discussions_are_resolved: false,
     remove_source_branch_after_merge: true}
  fixed: {archived: false, star_count: 0, forks_count: 0, created_at: $now, updated_at: $now, last_activity_at: $now, runners_token: demo-runners-token}
  filters: {visibility: , archived: , topic: topics, last_activity_after: ">last_activity_at", last_activity_before: <last_activity_at}
members:
  {in: [groups, projects], keys: [id], required: [access_level], unique: [id], taken: {status: 409, message: Member already exists},
   fields: {access_level: , expires_at: }, fixed: {created_at: $now}, filters: {user_ids: id}}
labels:
  {in: [groups, projects], keys: [id, name], id: 201, missing: Label, required: [name, color], order: name asc,
   unique: [name], taken: {status: 409, message: Label already exists},
   fields: {name: , color: "#6699cc", description: , priority: }, fixed: {text_color: "#FFFFFF", subscribed: false, is_project_label: true}}
milestones:
  {in: [groups, projects], keys: [id], id: 301, iid: true, missing: Milestone, required: [title], unique: [title], order: id desc,
   fields: {title: , description: , due_date: , start_date: }, fixed: {state: active, created_at: $now, updated_at: $now},
   filters: {state: , title: , iids: iid}}
issues:
  in: [projects]
  across: [root, groups]
  keys: [iid]
  id: 4001
  iid: true
  required: [title]
  web: /-/issues/
  order: created_at desc
  fields: {title: , description: , start_date: , due_date: , confidential: false, issue_type: issue, discussion_locked: }
  fixed: &issuable
    {project_id: $project, state: opened, author: $user, assignees: [], labels: [], milestone: , upvotes: 0, downvotes: 0,
     created_at: $now, updated_at: $now, closed_at: , closed_by: }
  filters: &issuable-filters
    <<: &dates {created_after: ">created_at", created_before: <created_at, updated_after: ">updated_at", updated_before: <updated_at}
    state:
    labels:
    confidential:
    iids: iid
    milestone: milestone.title
    milestone_id: milestone.id
    author_id: author.id
    closed_by_id: closed_by.id
    author_username: author.username
    assignee_id: assignees.id
    assignee_username: assignees.username
merge_requests:
  in: [projects]
  across: [root, groups]
  keys: [iid]
  id: 5001
  iid: true
  required: [source_branch, target_branch, title]
  web: /-/merge_requests/
  order: created_at desc
  fields: {title: , description: , target_branch: , squash: false, discussion_locked: }
  fixed:
    {<<: *issuable, source_project_id: $project, target_project_id: $project, reviewers: [], merged_at: , merged_by: , merge_user: ,
     merge_commit_sha: , squash_commit_sha: , merge_when_pipeline_succeeds: false, force_remove_source_branch: false}
  filters:
    {<<: *issuable-filters, source_branch: , target_branch: , draft: , wip: draft, reviewer_id: reviewers.id,
     reviewer_username: reviewers.username, merge_user_id: merge_user.id, merge_user_username: merge_user.username,
     merged_after: ">merged_at", merged_before: <merged_at}
versions: {in: [merge_requests], keys: [id], id: 601, closed: true, order: id desc, fixed: {state: collected, created_at: $now}}
approvals: {fixed: {user: $user, approved_at: $now}}
discussions: {in: [issues, merge_requests], keys: [id], id: 1, missing: Discussion, required: [body]}
notes:
  {in: [discussions], across: [issues, merge_requests], keys: [id], id: 7001, required: [body], order: created_at desc,
   fields: {body: , internal: false},
   fixed: {type: , author: $user, project_id: $project, system: false, resolvable: false, created_at: $now, updated_at: $now}}
draft_notes:
  {in: [merge_requests], keys: [id], id: 801, required: [note], fields: {note: , position: , resolve_discussion: false}, fixed: {discussion_id: }}
award_emoji:
  {in: [issues, merge_requests, notes], keys: [id], id: 901, required: [name], fields: {name: }, fixed: {user: $user, created_at: $now}}
todos:
  {in: [root], keys: [id], id: 1101, closed: true, order: id desc, fixed: {state: pending, author: $user, created_at: $now},
   filters: {state: , action: action_name, type: target_type, author_id: author.id, project_id: project.id}}
events:
  {in: [projects], keys: [id], id: 20001, closed: true, order: created_at desc,
   fixed: {project_id: $project, author: $user, created_at: $now, target_type: , target_id: , target_iid: , target_title: },
   filters: {after: ">created_at", before: <created_at, action: action_name, target_type: }}
commits:
  {in: [projects], keys: [id], closed: true, web: /-/commit/, order: created_at desc,
   fixed: {project_id: $project, created_at: $now, authored_date: $now, committed_date: $now},
   filters: {since: ">created_at", until: <created_at, author: author_name}}
branches:
  {in: [projects], keys: [name], missing: Branch, required: [branch, ref], web: /-/tree/, order: name asc,
   unique: [name], taken: {status: 400, message: Branch already exists},
   fixed: {can_push: true, developers_can_push: false, developers_can_merge: false}}
protected_branches:
  {in: [projects], keys: [name], id: 1201, required: [name], unique: [name], taken: {status: 409, message: Protected branch already exists},
   fields: {name: , allow_force_push: false}}
tags:
  {in: [projects], keys: [name], missing: Tag, required: [tag_name, ref], order: created_at desc,
   unique: [name], taken: {status: 400, message: Tag already exists}, fields: {message: ""}, fixed: {protected: false, created_at: $now}}
releases:
  {in: [projects], across: [groups], keys: [tag_name], required: [tag_name], order: released_at desc,
   unique: [tag_name], taken: {status: 409, message: Release already exists}, fields: {tag_name: , name: , description: , released_at: },
   fixed: {author: $user, created_at: $now, upcoming_release: false, assets: {count: 0, sources: [], links: []}}}
pipelines:
  {in: [projects], keys: [id], id: 1001, iid: true, closed: true, web: /-/pipelines/, order: id desc,
   fixed: {project_id: $project, status: created, user: $user, yaml_errors: , created_at: $now, updated_at: $now, started_at: , finished_at: , duration: },
   filters: {<<: *dates, status: , ref: , sha: , source: , username: user.username}}
jobs:
  {across: [projects], keys: [id], id: 9001, closed: true, web: /-/jobs/, order: id desc,
   fixed: {status: created, user: $user, created_at: $now, started_at: , finished_at: , duration: }, filters: {scope: status}}
variables:
  {in: [groups, projects], keys: [key], missing: Variable, required: [key, value], unique: [key, environment_scope],
   fields: {key: , value: , variable_type: env_var, environment_scope: "*", protected: false, masked: false, raw: false, description: }}
wikis:
  {in: [projects], keys: [slug], missing: Wiki Page, required: [title, content], unique: [slug],
   fields: {content: , format: markdown}, fixed: {encoding: UTF-8}}
snippets:
  {in: [root, projects], keys: [id], id: 1, missing: Snippet, required: [title], web: /-/snippets/, order: id desc,
   fields: {title: , description: , file_name: , content: , visibility: private},
   fixed: {project_id: $project, author: $user, created_at: $now, updated_at: $now}}
boards: {in: [groups, projects], keys: [id], id: 1, missing: Board, required: [name], fields: {name: }, fixed: {lists: []}}
environments:
  {in: [projects], keys: [id], id: 1, required: [name], unique: [name], fields: {name: , slug: , external_url: , tier: other, description: },
   fixed: {state: available, created_at: $now, updated_at: $now}, filters: {name: , states: state}}
deployments:
  {in: [projects], keys: [id], id: 1, iid: true, required: [environment, ref, status], fields: {ref: , status: },
   fixed: {user: $user, created_at: $now, updated_at: $now}, filters: {<<: *dates, status: , environment: environment.name}}
feature_flags:
  {in: [projects], keys: [name], required: [name], unique: [name], order: name asc,
   fields: {name: , description: , active: true, version: new_version_flag, strategies: []}, fixed: {created_at: $now, updated_at: $now}}
deploy_keys:
  {in: [projects], keys: [id], id: 1, missing: Deploy Key, required: [title, key],
   fields: {title: , key: , fingerprint: , can_push: false, expires_at: }, fixed: {created_at: $now}}
hooks:
  {in: [projects], keys: [id], id: 1, required: [url],
   fields: {url: , name: , push_events: true, issues_events: false, merge_requests_events: false, pipeline_events: false,
            tag_push_events: false, note_events: false, job_events: false, enable_ssl_verification: true},
   fixed: {project_id: $project, alert_status: executable, created_at: $now}}
timelogs:
  {keys: [id], id: 1201, closed: true, fixed: {user: $user}}
