package resource

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// field is one member of a resource's JSON. One that GitLab does not send is left out.
type field struct {
	name string
	// from is the value's path in GitLab's object.
	from string
	// fallback stands in for a value that GitLab does not send.
	fallback action.JSON
	// each, for a list of objects, are the fields of each of them.
	each []field
}

// members are fields that keep GitLab's names.
func members(names ...string) []field {
	fields := make([]field, len(names))
	for i, name := range names {
		fields[i] = field{name: name, from: name}
	}
	return fields
}

// renamed is a field that comes from elsewhere in GitLab's object.
func renamed(name, from string) []field { return []field{{name: name, from: from}} }

// flag is a boolean that GitLab leaves out where it does not apply.
func flag(name string) []field { return []field{{name: name, from: name, fallback: "false"}} }

// nested is a list of objects, of which some fields are shown.
func nested(name string, each []field) []field { return []field{{name: name, from: name, each: each}} }

var (
	author = renamed("author", "author.username")

	userFields = slices.Concat(
		members("id", "username", "name", "email", "state"), flag("is_admin"), members("web_url"))
	memberFields  = members("id", "username", "name", "state", "access_level", "web_url")
	groupFields   = members("id", "name", "path", "full_path", "description", "visibility", "web_url")
	projectFields = members(
		"id", "name", "path_with_namespace", "visibility", "web_url", "description", "default_branch")
	snippetFields = members("id", "title", "file_name", "description", "visibility", "web_url")

	labelFields        = members("id", "name", "color", "description")
	countedLabelFields = slices.Concat(labelFields, members("open_issues_count", "open_merge_requests_count"))
	milestoneFields    = members("id", "iid", "title", "description", "state", "due_date", "web_url")

	issueFields = slices.Concat(
		members("id", "iid", "title", "state", "labels"),
		renamed("assignees", "assignees.#.username"),
		author,
		members("web_url", "created_at"),
	)
	mergeRequestFields = slices.Concat(
		members("id", "iid", "title", "state", "source_branch", "target_branch"),
		author,
		members("merge_status", "detailed_merge_status", "web_url"),
	)
	noteFields = slices.Concat(
		members("id"),
		author,
		members("body", "system", "resolvable"),
		flag("resolved"),
		members("created_at", "updated_at"),
	)
	discussionFields = slices.Concat(members("id", "individual_note"), nested("notes", noteFields))

	branchFields         = members("name", "protected", "merged", "default", "web_url")
	branchWithHeadFields = slices.Concat(branchFields, renamed("commit_id", "commit.id"))

	tagFields = slices.Concat(
		members("name", "message"), renamed("target", "commit.id"), members("protected", "created_at"))
	releaseFields = slices.Concat(
		members("tag_name", "name", "description"), author, members("created_at", "released_at"))
	commitFields = members(
		"id", "short_id", "title", "message", "author_name", "author_email", "authored_date",
		"committer_name", "committer_email", "committed_date", "parent_ids", "web_url", "stats")
	fileFields = members(
		"file_name", "file_path", "size", "ref", "blob_id", "last_commit_id", "truncated", "binary", "content")

	pipelineFields       = members("id", "iid", "status", "ref", "sha", "source", "web_url")
	latestPipelineFields = slices.Concat(pipelineFields, members("fallback_note", "head_sha"))
	jobFields            = members("id", "name", "stage", "status", "ref", "duration", "failure_reason", "web_url")
	deploymentFields     = slices.Concat(
		members("id", "iid", "ref", "sha", "status"), renamed("environment", "environment.name"))
)

// pick returns some fields of an object, in their order.
func pick(object action.JSON, fields []field) action.JSON {
	var picked []string
	for _, f := range fields {
		value := cmp.Or(object.Get(f.from), f.fallback)
		if f.each != nil && value.IsArray() {
			value = pickFromEach(value, f.each)
		}
		if value != "" {
			picked = append(picked, strconv.Quote(f.name)+":"+string(value))
		}
	}
	return action.JSON("{" + strings.Join(picked, ",") + "}")
}

func pickFromEach(list action.JSON, fields []field) action.JSON {
	var picked []string
	for _, item := range list.Items("") {
		picked = append(picked, string(pick(item, fields)))
	}
	return action.JSON("[" + strings.Join(picked, ",") + "]")
}
