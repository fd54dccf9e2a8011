package walk

import (
	"encoding/base64"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// The things that sample arguments name and that GitLab's answers describe.
const (
	Group   = "acme"
	Project = "acme/shop"
	File    = "main.go"
	SHA     = "6104942438c14ec7bd21c6cd5bd995272b3faff6"

	fileText = "package main\n\nfunc sample() {}\n"
)

// Required returns the fewest arguments that the entry accepts.
func Required(entry *core.Entry) action.Args {
	args := fill(entry.Params(), false)
	wanted := matching(needs, entry.ID)
	if len(entry.AnyOf) > 0 {
		wanted = append(wanted, entry.AnyOf[0]...)
	}
	for _, param := range entry.Params() {
		if slices.Contains(wanted, param.Name) || param.Name == "content_base64" {
			args[param.Name] = sample(param, false)
		}
	}
	return adjust(entry, args)
}

// All returns a value for every parameter, but for those that only shape the
// result and those that another parameter rules out.
func All(entry *core.Entry) action.Args {
	args := fill(entry.Params(), true)
	if args.Has("content_base64") {
		delete(args, "file_path")
	}
	for _, name := range matching(omitted, entry.ID) {
		delete(args, name)
	}
	return adjust(entry, args)
}

// needs are the parameters that an action's code asks for beyond its schema.
var needs = map[string]string{
	"wiki.update":              "content",
	"group.wiki_edit":          "content",
	"mr_review.submit":         "summary include_drafts",
	"project.integration_set*": "config",
}

// omitted are the parameters that All leaves out, by a pattern of IDs.
var omitted = map[string]string{
	"*":                         "fields continue_from cursor output_path overwrite",
	"issue.*":                   "edits add_assignees remove_assignees add_reviewers remove_reviewers",
	"merge_request.*":           "edits add_assignees remove_assignees add_reviewers remove_reviewers",
	"*wiki*":                    "edits",
	"issue.work_item_*":         "parent_id clear",
	"group.epic_*":              "parent_id clear adjacent_id edits",
	"*member_add":               "username",
	"*milestone_list":           "iids",
	"job.trace":                 "tail_lines",
	"mr_review.changes_get":     "offset",
	"mr_review.submit":          "approve",
	"mr_review.*_create":        "position",
	"package.publish_directory": "include_pattern",
}

// special are the values that fit only some actions.
var special = map[string]action.Args{
	"mr_review.changes_get":         {"since": SHA[1:]},
	"group.epic_*":                  {"discussion_id": "5", "status": "Epic"},
	"issue.work_item_update":        {"status": "Epic"},
	"server.api_get":                {"path": "/projects"},
	"server.graphql_query":          {"query": "{ currentUser { username } }"},
	"*.upload_download":             {"link": "/uploads/" + SHA[:32] + "/" + File},
	"project.integration_set":       mockCI,
	"project.integration_set_group": mockCI,
}

var mockCI = action.Args{"slug": "mock-ci", "config": map[string]any{"mock_service_url": "https://example.com"}}

func matching(table map[string]string, id string) []string {
	var names []string
	for pattern, list := range table {
		if ok, _ := path.Match(pattern, id); ok {
			names = append(names, strings.Fields(list)...)
		}
	}
	return names
}

func adjust(entry *core.Entry, args action.Args) action.Args {
	for _, pattern := range slices.Sorted(maps.Keys(special)) {
		if ok, _ := path.Match(pattern, entry.ID); ok {
			args = args.With(special[pattern].Only(slices.Collect(maps.Keys(args))...))
		}
	}
	return args
}

func fill(params []action.Param, all bool) action.Args {
	args := action.Args{}
	for _, param := range params {
		if all || param.Required {
			args[param.Name] = sample(param, all)
		}
	}
	return args
}

func sample(param action.Param, all bool) any {
	switch {
	case len(param.Enum) > 0:
		return param.Enum[0]
	case param.Type == action.Boolean:
		return true
	case param.Type == action.Object:
		// A file in a commit needs content, which its schema cannot say.
		return map[string]any(fill(param.Fields, all).With(fill(param.Fields, true).Only("content")))
	case param.Type == action.Array:
		item := *param.Items
		item.Name = strings.TrimSuffix(param.Name, "s")
		return []any{sample(item, all)}
	case param.Type == action.Integer, param.Type == action.Number:
		return first(numbers, param.Name)
	}
	return first(texts, param.Name)
}

// byName gives a value to the parameters whose name fits one of the patterns.
type byName struct {
	patterns string
	value    any
}

func first(table []byName, name string) any {
	for _, row := range table {
		for pattern := range strings.FieldsSeq(row.patterns) {
			if ok, _ := path.Match(pattern, name); ok {
				return row.value
			}
		}
	}
	return nil
}

var numbers = []byName{
	{"*access_level* group_access ldap_access", 40},
	{"*_id *_iid id iid", 5},
	{"*_seconds per_page", 20},
	{"maximum_timeout", 600},
	{"*_key_restriction", 0},
	{"*", 1},
}

var texts = []byName{
	{"project_id project_path project_full_path child_project_path", Project},
	{"group_id group_path namespace_path full_path namespace", Group},
	{"*access_level* group_access", "40"},
	{"*sha commit_id last_commit_id discussion_id commit", SHA},
	{"*_id *_iid id iid", "5"},
	{"date *_date *_on expires_at expires_after expires_before", "2026-03-15"},
	{"*_at *_after *_before before after from since until", "2026-03-15T08:00:00Z"},
	{"charset", "utf-8"},
	{"remote_url", "https://gitlab.com/" + Project + ".git"},
	{"*url", "https://example.com/sample"},
	{"*email", "ana@example.com"},
	{"*username", "ana"},
	{"*file_path file_name filename new_path old_path", File},
	{"content_base64", base64.StdEncoding.EncodeToString([]byte(fileText))},
	{"new_text", "changed"},
	{"submodule_path", File},
	{"*color", "#FF8800"},
	{"*", "sample"},
}
