package policy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// Declared is what an action says of itself that policy goes by, or what it
// takes from another action with its route.
type Declared struct {
	Effects     []action.Effect
	Anchors     []string
	Placeless   bool
	PlainValues bool
}

// DeclaredBy returns an action's own declarations, and whether it has any.
func DeclaredBy(a *action.Action) (Declared, bool) {
	d := Declared{Effects: a.Effects, Anchors: a.Anchors, Placeless: a.Placeless, PlainValues: a.PlainValues}
	return d, d.Effects != nil || d.Anchors != nil || d.Placeless || d.PlainValues
}

// Inherit returns the declarations of one action for another with its route,
// which may have other names for the parameters.
func Inherit(from, to *param.Spec) Declared {
	rename := func(name string) string {
		if theirs := from.Find(name); theirs != nil && theirs.In != "path" {
			for _, ours := range to.Params {
				if ours.In != "path" && wireName(ours) == wireName(*theirs) {
					return ours.Name
				}
			}
		}
		return name
	}
	d, _ := DeclaredBy(from.Action)
	d.Effects, d.Anchors = slices.Clone(d.Effects), slices.Clone(d.Anchors)
	for i := range d.Effects {
		d.Effects[i].Param = rename(d.Effects[i].Param)
	}
	for i, name := range d.Anchors {
		d.Anchors[i] = rename(name)
	}
	return d
}

func wireName(p action.Param) string {
	if p.Wire != "" {
		return p.Wire
	}
	return p.Name
}

// Harms words the effects that a call with these arguments has.
func Harms(effects []action.Effect, args action.Args) []string {
	var harms []string
	for _, effect := range effects {
		if effect.Always() {
			harms = append(harms, effect.String())
		} else if cause := trigger(effect, args); cause != "" {
			harms = append(harms, fmt.Sprintf("%s (%s)", effect, cause))
		}
	}
	return harms
}

// trigger names the argument that gives a call the effect, or returns "".
func trigger(effect action.Effect, args action.Args) string {
	if effect.Param == "" {
		return ""
	}
	values := named(effect.Param, map[string]any(args))
	if len(values) == 0 && effect.OrAbsent {
		return "without " + effect.Param
	}
	for _, v := range values {
		switch number, _ := strconv.Atoi(v.text); {
		case effect.AtLeast != 0:
			if number >= effect.AtLeast {
				return v.name + ": " + v.text
			}
		case effect.Values == nil:
			return v.name // the value may be a secret
		case slices.ContainsFunc(effect.Values, func(value string) bool { return strings.EqualFold(value, v.text) }):
			return v.name + ": " + v.text
		}
	}
	return ""
}

type namedValue struct{ name, text string }

// named returns the scalars at or below each member whose name fits the pattern.
func named(pattern string, value any) (found []namedValue) {
	ending, isPattern := strings.CutPrefix(pattern, "*")
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			found = append(found, named(pattern, item)...)
		}
	case map[string]any:
		for name, member := range value {
			if name == pattern || isPattern && strings.HasSuffix(name, ending) {
				param.Walk(name, member, func(_, text string) { found = append(found, namedValue{name, text}) })
			} else {
				found = append(found, named(pattern, member)...)
			}
		}
		slices.SortStableFunc(found, func(a, b namedValue) int { return strings.Compare(a.name, b.name) })
	}
	return found
}
