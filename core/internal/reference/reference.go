// Package reference reads what people paste to name a thing in GitLab: a web
// URL, a git remote, or a reference such as acme/shop!8 or #5.
package reference

import (
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

// Reference is a thing in GitLab.
type Reference struct {
	// Namespace is the full path of its project or group, when given. With
	// Numbered it is the ID instead.
	Namespace string
	Numbered  bool
	// Action is the ID of the action that shows it.
	Action string
	// IDs say which thing it is.
	IDs []Part
	// Filters narrow or sort a list.
	Filters []Part
	// Note is the ID of the comment that it points to, or "".
	Note string
	// Tree is set while only GitLab can tell where its ref ends. See At.
	Tree *Tree
	// Unused names the pieces of the address that no action can use.
	Unused []string
	// Address is the URL without its credentials, or "".
	Address string
}

// Part is a value in an address.
type Part struct {
	// Names are the parameters that can take it, the best first.
	Names []string
	// Values holds one value, unless the part is a filter.
	Values []string
	// Source is the filter as it is written, or "" for one that the page implies.
	Source string
}

// otherNames lists the parameters that can take a variable of a page's pattern.
// Any other variable is named after its parameter.
var otherNames = map[string][]string{
	"issue":      {"issue_iid", "work_item_iid", "iid"},
	"work_item":  {"issue_iid", "work_item_iid", "epic_iid", "iid"},
	"epic":       {"epic_iid", "work_item_iid", "iid"},
	"sha":        {"sha", "commit_sha", "ref", "ref_name"},
	"tag":        {"tag_name", "ref", "ref_name"},
	"ref":        {"ref", "ref_name"},
	"branch":     {"ref", "ref_name", "branch_name", "branch"},
	"path":       {"file_path", "path"},
	"finding":    {"vulnerability_id", "id"},
	"start_line": {"start_line", "range.start"},
	"end_line":   {"end_line", "range.end"},
}

// RefNames returns the parameters that take the first half of a Tree.
func RefNames() []string { return otherNames["branch"] }

// PathNames returns the parameters that take the second half.
func PathNames() []string { return otherNames["path"] }

func (r *Reference) set(variable, value string) {
	if value == "" {
		return
	}
	names, ok := otherNames[variable]
	if !ok {
		names = []string{variable}
	}
	r.IDs = append(r.IDs, Part{Names: names, Values: []string{value}})
}

// signs gives the page for each sign of a short reference.
var signs = map[string]string{"#": "issues", "!": "merge_requests", "&": "epics", "%": "milestones", "$": "snippets"}

var shortForm = lazy.Regexp(`^([\w.][\w./-]*)?([#!&%$])(\d+)$`)

// Short reads a reference such as acme/shop!8 or #5.
func Short(text string) (Reference, bool) {
	if len(text) > maxAddress {
		return Reference{}, false
	}
	match := shortForm().FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return Reference{}, false
	}
	found := Reference{Namespace: match[1]}
	found.readPage(signs[match[2]]+"/"+match[3], inProject, nil)
	return found, true
}
