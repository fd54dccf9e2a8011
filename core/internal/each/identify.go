package each

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

// Mapping turns the items of one action's list into targets of another action.
type Mapping struct {
	From, To *param.Spec
	// Given are the call's own arguments, which no item replaces.
	Given action.Args
	// Scoped is set if any of the items HasScope. A variable's key then does not name it alone.
	Scoped bool
}

const scope = "environment_scope"

// HasScope reports whether an item is a variable for some environments only.
func HasScope(item action.JSON) bool { return item.Has("key") && cmp.Or(item.Str(scope), "*") != "*" }

// Target returns the arguments that name an item. Listed are those of the call
// that listed it, which say where it is if the item does not.
func (m Mapping) Target(item action.JSON, listed action.Args) (Target, error) {
	home := m.To.Home("")
	args := action.JSON("{}")
	if place := m.place(item, listed); home != "" && place != "" && !m.Given.Has(home) {
		args = args.With(home, place)
	}
	for _, p := range m.To.Params {
		if p.Name == home || m.Given.Has(p.Name) || !m.identifies(p) {
			continue
		}
		// A reference says where the item is, and of what sort.
		if reference := fullReference(item); reference != "" && strings.HasSuffix(p.Name, "iid") && !m.Given.Has(home) {
			return Target{reference, action.Args{p.Name: reference}}, nil
		}
		value := cmp.Or(item.Str(p.Name), m.ownIdentifier(p, item), listed.Str(p.Name))
		if value == "" && p.Required {
			return Target{}, fmt.Errorf("the selected items give no %s for %s. "+
				"Give it as a parameter, or list the targets in each.params", p.Name, m.To.Action.ID)
		}
		if value != "" {
			args = args.With(p.Name, value)
		}
	}
	if args == "{}" {
		return Target{}, fmt.Errorf("the selected items name nothing that %s still needs", m.To.Action.ID)
	}
	parsed, err := action.ParseArgs(string(args))
	return Target{nameOf(args), parsed}, err
}

// identifies reports whether a parameter says which object is meant, and not what to write.
func (m Mapping) identifies(p action.Param) bool {
	if p.Hidden {
		return false
	}
	variables := m.To.Route().Variables()
	if p.Name == scope {
		return m.Scoped && slices.Contains(variables, "key")
	}
	isNumber := strings.HasSuffix(p.Name, "iid") || strings.HasSuffix(p.Name, "_id")
	return slices.Contains(variables, p.Name) || p.Required && isNumber
}

func fullReference(item action.JSON) string {
	if reference := cmp.Or(item.Str("references.full"), item.Str("reference")); strings.IndexAny(reference, "#!&") > 0 {
		return reference
	}
	return ""
}

// place returns the project or group of an item, whichever the target action takes.
func (m Mapping) place(item action.JSON, listed action.Args) string {
	wanted := m.To.Refs[m.To.Home("")].Target
	listedIn := ""
	if from := m.From.Home(""); m.From.Refs[from].Target == wanted || wanted == param.Namespace {
		listedIn = listed.Str(from)
	}
	if wanted == param.Group {
		return cmp.Or(item.Str("full_path"), item.Str("group_id"), listedIn)
	}
	referenced := ""
	if reference := fullReference(item); reference != "" {
		referenced = reference[:strings.IndexAny(reference, "#!&")]
	}
	return cmp.Or(item.Str("path_with_namespace"), referenced, item.Str("project.fullPath"),
		item.Str("project_id"), item.Str("pipeline.project_id"), listedIn)
}

// ownIdentifier returns an item's id, iid or name for a parameter, but only if
// the items are of the sort that the parameter names. A pipeline's id must
// never be taken for a job's.
func (m Mapping) ownIdentifier(p action.Param, item action.JSON) string {
	noun, field := p.Name, ""
	if at := strings.LastIndex(p.Name, "_"); at > 0 {
		noun, field = p.Name[:at], p.Name[at+1:]
	}
	listed := collection(m.From.Route(), "")
	sameSort := listed != "" && listed == collection(m.To.Route(), p.Name) || listed == noun+"s" ||
		m.From.Route().IsGraphQL() && strings.HasPrefix(m.From.Action.ID, noun+".list")
	switch {
	case !sameSort:
		return ""
	case field == "id" || field == "iid" || field == "name" || field == "path":
		return item.Str(field)
	case strings.HasSuffix(p.Name, "sha"):
		return item.Str("id")
	}
	return ""
}

// collection returns the segment of a REST route before a variable, or its last one for "".
func collection(r route.Route, variable string) string {
	path := r.Path
	if variable != "" {
		var found bool
		if path, _, found = strings.Cut(path, "/{"+variable+"}"); !found {
			return ""
		}
	}
	if r.IsGraphQL() {
		return ""
	}
	return path[strings.LastIndex(path, "/")+1:]
}
