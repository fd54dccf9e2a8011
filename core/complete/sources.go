package complete

import (
	"net/url"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// argument says where the values of an argument or variable come from.
type argument struct {
	sources []source
	// inNamespace is set where the sources span the instance, and so need no
	// project. It replaces them for each path if only some are allowed.
	inNamespace func(path string) []source
	// numbered values may be typed as references, such as #12 or !8.
	numbered bool
	// inTemplates says that a resource template's variable is completed too.
	inTemplates bool
}

// source is an action that gives values.
type source struct {
	action string
	args   action.Args
	// field holds the value in each item.
	field string
	// single says that the action answers with one object, and not a list.
	single bool
	// searchFrom is the length from which GitLab is asked to search, or 0 for
	// never. Most of its searches match a shorter text only whole.
	searchFrom int
	// idDigits is set where the values are identifiers, to the characters that they are made of.
	idDigits string
	// getAction reads the one item that is typed out, in the parameter of the
	// argument's name, as it may be older than the list's first page.
	getAction string
}

const (
	decimal     = "0123456789"
	hexadecimal = decimal + "abcdef"
)

var (
	projects = source{action: "project.list", field: "path_with_namespace", searchFrom: 3, args: action.Args{
		"membership": true, "simple": true, "search_namespaces": true, "order_by": "last_activity_at",
	}}
	groups = source{action: "group.list", field: "full_path", searchFrom: 3}
	users  = source{action: "user.list", field: "username", searchFrom: 3, args: action.Args{"active": true}}

	branches = source{action: "branch.list", field: "name", searchFrom: 1}
	tags     = source{action: "tag.list", field: "name", searchFrom: 1}
	commits  = source{
		action: "repository.commit_list", getAction: "repository.commit_get", field: "id", idDigits: hexadecimal,
	}

	labels          = source{action: "project.label_list", field: "name", searchFrom: 3}
	milestoneIDs    = source{action: "project.milestone_list", field: "id", idDigits: decimal, searchFrom: 3}
	milestoneTitles = source{
		action: "project.milestone_list", field: "title", searchFrom: 3, args: action.Args{"state": "active"},
	}

	mergeRequests = source{
		action: "merge_request.list", getAction: "merge_request.get", field: "iid", idDigits: decimal,
		searchFrom: 3, args: action.Args{"order_by": "updated_at"},
	}
	issues = source{
		action: "issue.list", getAction: "issue.get", field: "iid", idDigits: decimal,
		searchFrom: 3, args: action.Args{"order_by": "updated_at"},
	}

	pipelines = source{action: "pipeline.list", getAction: "pipeline.get", field: "id", idDigits: decimal}
	jobs      = source{action: "job.list_project", getAction: "job.get", field: "id", idDigits: decimal}
)

var arguments = map[string]argument{
	"project_id":        {sources: []source{projects}, inNamespace: projectsIn, inTemplates: true},
	"group_id":          {sources: []source{groups}, inNamespace: groupsIn, inTemplates: true},
	"username":          {sources: []source{users}, inNamespace: membersOf},
	"branch":            {sources: []source{branches}},
	"source_branch":     {sources: []source{branches}},
	"target_branch":     {sources: []source{branches}},
	"from":              {sources: []source{branches, tags}},
	"to":                {sources: []source{branches, tags}},
	"ref":               {sources: []source{branches, tags}},
	"tag":               {sources: []source{tags}},
	"sha":               {sources: []source{commits}, inTemplates: true},
	"label":             {sources: []source{labels}},
	"milestone":         {sources: []source{milestoneTitles}},
	"milestone_id":      {sources: []source{milestoneIDs}, numbered: true},
	"merge_request_iid": {sources: []source{mergeRequests}, numbered: true, inTemplates: true},
	"issue_iid":         {sources: []source{issues}, numbered: true, inTemplates: true},
	"pipeline_id":       {sources: []source{pipelines}, numbered: true, inTemplates: true},
	"job_id":            {sources: []source{jobs}, numbered: true, inTemplates: true},
}

// An allowed path may be a group's or a project's, so it is tried as both.

func projectsIn(path string) []source {
	return []source{
		{action: "group.projects", field: "path_with_namespace", args: action.Args{
			"group_id": path, "include_subgroups": true, "with_shared": false,
			"simple": true, "order_by": "last_activity_at",
		}},
		{action: "project.get", field: "path_with_namespace", args: action.Args{"project_id": path}, single: true},
	}
}

func groupsIn(path string) []source {
	return []source{
		{action: "group.get", field: "full_path", args: action.Args{"group_id": path}, single: true},
		{action: "group.subgroups", field: "full_path", args: action.Args{"group_id": path}},
	}
}

func membersOf(path string) []source {
	return []source{
		{action: "group.members", field: "username", args: action.Args{"group_id": path}},
		{action: "project.members", field: "username", args: action.Args{"project_id": path}},
	}
}

func (a argument) spansInstance() bool { return a.inNamespace != nil }

// sourcesWithin returns the sources to ask when only some namespaces, if any are given, are allowed.
func (a argument) sourcesWithin(allowed []string) []source {
	if !a.spansInstance() || len(allowed) == 0 {
		return a.sources
	}
	var sources []source
	for _, path := range allowed {
		sources = append(sources, a.inNamespace(path)...)
	}
	return sources
}

// clean removes from typed text what is no part of a value.
func (a argument) clean(typed string) string {
	if a.spansInstance() {
		if decoded, err := url.PathUnescape(typed); err == nil {
			typed = decoded
		}
		typed = strings.TrimPrefix(typed, "@")
	}
	if a.numbered {
		typed = strings.TrimLeft(typed, " #!%")
	}
	return strings.TrimSpace(typed)
}
