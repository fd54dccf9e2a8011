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
	d, _ := DeclaredBy(from.Action)
	d.Effects, d.Anchors = slices.Clone(d.Effects), slices.Clone(d.Anchors)
	for _, theirs := range from.Params {
		i := slices.IndexFunc(to.Params, func(p action.Param) bool {
			return p.In != "path" && wireName(p) == wireName(theirs)
		})
		if i < 0 || theirs.In == "path" || to.Params[i].Name == theirs.Name {
			continue
		}
		ours := to.Params[i].Name
		for at, effect := range from.Action.Effects {
			if effect.Param == theirs.Name {
				d.Effects[at].Param = ours
			} else if fits(effect.Param, theirs.Name) {
				effect.Param = ours
				d.Effects = append(d.Effects, effect)
			}
		}
		if at := slices.Index(d.Anchors, theirs.Name); at >= 0 {
			d.Anchors[at] = ours
		}
	}
	return d
}

// fits reports whether a parameter's name is one that Effect.Param stands for.
func fits(pattern, name string) bool {
	ending, isPattern := strings.CutPrefix(pattern, "*")
	return name == pattern || isPattern && strings.HasSuffix(name, ending)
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
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			found = append(found, named(pattern, item)...)
		}
	case map[string]any:
		for name, member := range value {
			if fits(pattern, name) {
				param.Walk(name, member, func(_, text string) { found = append(found, namedValue{name, text}) })
			} else {
				found = append(found, named(pattern, member)...)
			}
		}
		slices.SortStableFunc(found, func(a, b namedValue) int { return strings.Compare(a.name, b.name) })
	}
	return found
}
