package param

import (
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Target is the sort of thing that a parameter names.
type Target string

// The targets. A Namespace is a project, a group or a user's own space.
const (
	Project   Target = "project"
	Group     Target = "group"
	Namespace Target = "namespace"
	User      Target = "user"
	Milestone Target = "milestone"
)

// IsNamespace reports whether the target has a full path.
func (t Target) IsNamespace() bool { return t == Project || t == Group || t == Namespace }

// Form is how GitLab wants a thing named.
type Form int

// The forms. A user's path is their username.
const (
	AnyForm Form = iota
	ByNumber
	ByPath
)

// Ref describes a parameter that names a thing. Callers may use a name or a
// number, and the engine looks up the form that GitLab wants.
type Ref struct {
	Target Target
	Form   Form
}

// targets maps the last words of a parameter's name, without a plural s, to
// what it names.
var targets = []struct {
	ending string
	target Target
}{
	{"project_id", Project}, {"project_path", Project}, {"project_full_path", Project},
	{"forked_from_id", Project}, {"start_project", Project},
	{"group_id", Group}, {"group_path", Group}, {"group_with_project_templates_id", Group},
	{"namespace", Namespace}, {"namespace_id", Namespace}, {"namespace_path", Namespace}, {"full_path", Namespace},
	{"user_id", User}, {"assignee_id", User}, {"reviewer_id", User}, {"author_id", User},
	{"add_assignee", User}, {"remove_assignee", User}, {"add_reviewer", User}, {"remove_reviewer", User},
	{"author_username", User}, {"assignee_username", User}, {"reviewer_username", User},
	{"merge_user_username", User}, {"approved_by_username", User},
	{"milestone_id", Milestone},
}

// lookalikes are named like a reference and are not one.
var lookalikes = []string{"kubernetes_namespace", "extern_user_id", "enforce_namespace", "shared_runners_namespace"}

// TargetOf returns what a parameter of an action names, or "".
func TargetOf(a *action.Action, name string) Target {
	name = strings.TrimSuffix(name, "s")
	// A write may take a username to give to an account, or one of another service.
	if name == "username" && a.Kind == action.Read {
		return User
	}
	if slices.Contains(lookalikes, name) {
		return ""
	}
	for _, known := range targets {
		if start, ok := strings.CutSuffix(name, known.ending); ok && (start == "" || strings.HasSuffix(start, "_")) {
			return known.target
		}
	}
	return ""
}

// findRefs fills Refs, and retypes those parameters to take names too.
func (s *Spec) findRefs() {
	for i := range s.Params {
		p := &s.Params[i]
		ref, value := Ref{Target: TargetOf(s.Action, p.Name)}, p
		if p.Items != nil {
			value = p.Items
		}
		switch p.RefersTo {
		case action.GroupID:
			ref.Target = Group
		case action.Username:
			ref.Target = User
		}
		takesName := value.Enum == nil && (value.Type == action.String || value.Type == action.Integer)
		if ref.Target == "" || p.Hidden || !takesName {
			continue
		}
		switch inPath := p.In == "path"; {
		case strings.HasSuffix(p.Name, "path"), strings.HasSuffix(p.Wire, "Path"),
			strings.Contains(p.Name, "username"), p.RefersTo == action.Username:
			ref.Form = ByPath
		case inPath && (p.Wire == "id" || p.Wire == "") && ref.Target.IsNamespace() && value.Type != action.Integer:
			// GitLab finds the project or group at the root of most routes either way.
		case value.Type == action.Integer || value.GlobalID != "" || !ref.Target.IsNamespace():
			ref.Form = ByNumber
		}
		value.Type = action.String
		s.Refs[p.Name] = ref
	}
}

// IsID reports whether text is a numeric or a global ID, and so not a name.
func IsID(text string) bool { return IsNumber(text) || strings.HasPrefix(text, "gid://") }

// IsNumber reports whether text is a numeric ID.
func IsNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
