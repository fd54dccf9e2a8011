package policy

import (
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

// Inside reports whether a full path is one of allowed, or lies below one.
func Inside(path string, allowed []string) bool {
	path = strings.ToLower(path) + "/"
	for _, root := range allowed {
		if strings.HasPrefix(path, strings.ToLower(root)+"/") {
			return true
		}
	}
	return false
}

// foreignID matches parameters that reach into another project or group by a
// number of something else, whose home cannot be told.
var foreignID = lazy.Regexp(
	`^(blocking_merge_request_id|epic_id|child_epic_id|move_(after|before)_id)$|^(namespace|group|project)s$`)

// Anchors returns the parameters that tie an action to a namespace: a call
// must give one. It is nil for an action that needs none, and confinable is
// false for one that reaches anywhere whatever it is given.
func Anchors(spec *param.Spec, declared Declared) (anchors []string, confinable bool) {
	isNamespace := func(name string) bool { return spec.Refs[name].Target.IsNamespace() }
	if declared.Placeless {
		return nil, true
	}
	if declared.Anchors != nil {
		for _, name := range declared.Anchors {
			if isNamespace(name) {
				anchors = append(anchors, name)
			}
		}
		return anchors, len(anchors) > 0
	}
	for _, r := range spec.Routes {
		if name := r.Root(); isNamespace(name) {
			anchors = append(anchors, name)
		}
	}
	a := spec.Action
	if home := spec.Home(""); home != "" && (a.Route == "" || spec.Route().IsGraphQL()) {
		anchors = append(anchors, home)
	}
	// An action without a route of its own is judged by each call that it makes.
	composed := a.Route == "" && len(a.Uses) > 0 && !slices.ContainsFunc(slices.Concat(a.Uses, a.MayUse), route.Is)
	loose := slices.ContainsFunc(spec.Params, func(p action.Param) bool { return p.Required && Untraceable(spec, p) })
	return anchors, (anchors != nil || composed) && !loose
}

// ChoosesInstanceRoute reports whether the arguments choose, among an action's
// routes, one that starts at no project or group.
func ChoosesInstanceRoute(spec *param.Spec, args action.Args) bool {
	return spec.Action.Or != nil && spec.Choose(args).Root() == ""
}

// Untraceable reports whether a parameter can name an object in any namespace
// without naming the namespace.
func Untraceable(spec *param.Spec, p action.Param) bool {
	if _, isRef := spec.Refs[p.Name]; isRef || p.Hidden {
		return false
	}
	model := p.GlobalID
	if p.Items != nil {
		model += p.Items.GlobalID
	}
	// GitLab resolves these models only within the namespace at hand.
	local := slices.Contains([]string{"", "Label", "WorkItems::Type", "Iteration", "User", "Milestone"}, model)
	return !local || p.Type != action.Boolean && foreignID().MatchString(p.Name)
}

// Named is a project or group that a call names, by path or number.
type Named struct {
	Param, Value string
	Target       param.Target
}

// Namespaces returns every project and group named in args, at any depth.
func Namespaces(spec *param.Spec, args action.Args) []Named {
	var named []Named
	for _, p := range spec.Params {
		param.Walk(p.Name, args[p.Name], func(name, text string) {
			target := param.TargetOf(spec.Action, name)
			if name == p.Name {
				target = spec.Refs[name].Target
			}
			if target.IsNamespace() {
				named = append(named, Named{name, text, target})
			}
		})
	}
	return named
}
