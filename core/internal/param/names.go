package param

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/spelling"
)

// synonyms are names that clearly mean one thing. An unknown name goes to the
// first of its row that the action has.
var synonyms = [][]string{
	{"project_id", "project_path", "project_full_path", "full_path", "namespace_path", "project", "repo", "repository"},
	{"group_id", "group_path", "full_path", "namespace_path", "group"},
	{"merge_request_iid", "mr_iid", "mr", "merge_request", "pr_number", "pull_number"},
	{"issue_iid", "work_item_iid", "issue", "issue_number"},
	{"query", "search", "q"},
	{"branch_name", "branch", "ref", "ref_name"},
	{"tag_name", "tag"},
	{"sha", "commit_sha", "commit_id", "commit"},
	{"file_path", "path", "file"},
	{"body", "note", "comment"},
	{"content", "body", "text"},
	{"description", "body"},
	{"commit_message", "message"},
	{"labels", "label"},
	{"assignee_ids", "assignee_username", "assignees", "assignee", "assignee_usernames"},
	{"reviewer_ids", "reviewer_username", "reviewers", "reviewer", "reviewer_usernames"},
	{"author_username", "author"},
	{"milestone", "milestone_id", "milestone_title"},
	{"user_id", "username", "user"},
	{"state_event", "state"},
	{"state", "status", "states"},
	{"access_level", "group_access", "role"},
	{"namespace_id", "namespace"},
	{"remove_source_branch", "should_remove_source_branch"},
	{"variables", "job_variables_attributes"},
	{"id", "todo_id"},
	{"id", "vulnerability_id"},
	{"per_page", "limit", "first"},
	{"cursor", "after"},
}

// rename returns the arguments under the names of params, and for each that
// was renamed the name that it was given under.
func rename(params []action.Param, given map[string]any) (args action.Args, givenAs map[string]string, err error) {
	args = action.Args{}
	var others, unknown []string
	for name, value := range given {
		if value == nil {
			continue
		}
		if p := find(params, name); p != nil && !p.Hidden {
			args[name] = value
		} else {
			others = append(others, name)
		}
	}
	if others == nil {
		return args, nil, nil
	}
	params, givenAs = Visible(params), map[string]string{}
	slices.Sort(others)
	for _, name := range others {
		value := given[name]
		meant := meaning(params, snakeCase(strings.TrimSuffix(name, "[]")), args)
		outer, inner, nested := strings.Cut(strings.NewReplacer("[", ".", "]", "").Replace(name), ".")
		switch holder := find(params, outer); {
		case meant != "" && (!args.Has(meant) || args[meant] == ""):
			args[meant], givenAs[meant] = value, name
		case meant != "":
			if value != "" && args.Str(meant) != action.Args(given).Str(name) {
				return nil, nil, fmt.Errorf("%s and %s mean the same and differ: give only %s", name, meant, meant)
			}
		case nested && holder != nil && holder.Type == action.Object:
			members, _ := args[outer].(map[string]any)
			args[outer] = map[string]any(action.Args(members).With(action.Args{inner: value}))
		default:
			unknown = append(unknown, name)
		}
	}
	if len(unknown) > 0 {
		return nil, nil, unknownNames(params, unknown)
	}
	return args, givenAs, nil
}

// meaning returns the parameter that an unknown name stands for, or "".
func meaning(params []action.Param, name string, taken action.Args) string {
	var candidates []string
	for _, p := range params {
		if p.Name == name {
			return name
		}
		if isShortOrWireName(name, p) {
			candidates = append(candidates, p.Name)
		}
	}
	if i := slices.IndexFunc(candidates, func(c string) bool { return !taken.Has(c) }); i >= 0 {
		return candidates[i]
	}
	for _, row := range synonyms {
		if slices.Contains(row, name) {
			candidates = append(candidates, row...)
		}
	}
	if i := slices.IndexFunc(candidates, func(c string) bool { return find(params, c) != nil }); i >= 0 {
		return candidates[i]
	}
	return ""
}

// isShortOrWireName reports whether name is GitLab's for a parameter, or ours without its first words.
func isShortOrWireName(name string, p action.Param) bool {
	if p.Wire == name || snakeCase(p.Wire) == name {
		return true
	}
	switch name {
	case "iid":
		return strings.HasSuffix(p.Name, "_iid") && !strings.HasPrefix(p.Name, "target_")
	case "name":
		return p.Name == "branch_name" || p.Name == "tag_name"
	case "id":
		return p.Required && strings.HasSuffix(p.Name, "_id")
	}
	return false
}

func snakeCase(name string) string {
	var out strings.Builder
	afterLower := false
	for _, r := range strings.ReplaceAll(strings.TrimSpace(name), "-", "_") {
		if unicode.IsUpper(r) && afterLower {
			out.WriteByte('_')
		}
		afterLower = unicode.IsLower(r)
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

func names(params []action.Param) []string {
	var all []string
	for _, p := range Visible(params) {
		all = append(all, p.Name)
	}
	return all
}

func unknownNames(params []action.Param, unknown []string) error {
	valid := names(params)
	const mostNamed = 10
	unknown = unknown[:min(len(unknown), mostNamed)]
	for i, name := range unknown {
		unknown[i] = fmt.Sprintf("%.60q", name)
		if near := suggestion(snakeCase(name), valid); near != "" {
			unknown[i] += " (did you mean " + near + "?)"
		}
	}
	return fmt.Errorf("unknown parameter %s. %s", strings.Join(unknown, ", "), validNames(params))
}

// suggestion returns the name that was mistyped or cut short, or "". One that is
// merely alike, as created_after is to merged_after, would give a wrong result.
func suggestion(name string, valid []string) string {
	var completions []string
	for _, candidate := range valid {
		// An ID and an IID are one letter and a whole object apart.
		confusesIDs := strings.ReplaceAll(name, "iid", "id") == strings.ReplaceAll(candidate, "iid", "id")
		if spelling.IsTypo(name, candidate) && !confusesIDs {
			return candidate
		}
		if strings.HasPrefix(candidate, name) {
			completions = append(completions, candidate)
		}
	}
	if len(completions) == 1 {
		return completions[0]
	}
	return ""
}

func validNames(params []action.Param) string {
	const most = 80
	valid := names(params)
	if len(valid) > most {
		valid = append(valid[:most], "and more")
	}
	return "Valid parameters: " + strings.Join(valid, ", ")
}
