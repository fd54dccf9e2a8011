// Package each reads which targets a call is for.
package each

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// The most targets of one call.
const (
	MostWrites = 500
	MostReads  = 1000
)

// Target is one of the things that a call is for.
type Target struct {
	// Name is what the report calls it.
	Name string
	// Args go on top of the call's own.
	Args action.Args
}

// Choice is a checked "each": a list of targets, or one selector of them.
type Choice struct {
	Targets []Target
	// ProjectsIn is the group whose projects are the targets.
	ProjectsIn string
	// From is the list whose items are the targets.
	From *Source
}

// Source is a call whose answer selects targets.
type Source struct {
	Action string
	// Args include its own scan and each.
	Args action.Args
}

// Selects reports whether GitLab has to be asked for the targets.
func (c Choice) Selects() bool { return c.ProjectsIn != "" || c.From != nil }

// Forms is for an error about the shape of an "each".
const Forms = `Give one of {"PARAMETER": [values]}, {"params": [sets of parameters]}, {"projects_in": "group"} ` +
	`or {"from": {"action", "params", "scan"}}`

// IsBlank reports whether a value is what a model fills an unused parameter with.
func IsBlank(value action.JSON) bool {
	for _, member := range value.Members() {
		if !IsBlank(member) {
			return false
		}
	}
	if value.IsObject() || value.IsArray() {
		return !slices.ContainsFunc(value.Items(""), func(item action.JSON) bool { return !IsBlank(item) })
	}
	return value == "0" || value == "false" || strings.TrimSpace(value.Str("")) == ""
}

// WithoutBlanks drops the forms that a caller filled with blanks. A list that
// is all there is stays, blank or not: without it the call would go elsewhere.
func WithoutBlanks(given action.Args) action.Args {
	filled, lists := action.Args{}, action.Args{}
	for name, value := range given {
		switch text := given.JSON(name); {
		case !IsBlank(text):
			filled[name] = value
		case text.IsArray() && (name != "params" || len(given) == 1):
			lists[name] = value
		}
	}
	if len(filled) > 0 {
		return filled
	}
	return lists
}

// Parse reads an "each" that has no blank members.
func Parse(given action.Args) (Choice, error) {
	if len(given) != 1 {
		return Choice{}, fmt.Errorf("it has %d members. %s", len(given), Forms)
	}
	name := slices.Collect(maps.Keys(given))[0]
	value := given.JSON(name)
	if inner := action.JSON(strings.TrimSpace(value.Str(""))); inner.Decode(new([]any)) == nil {
		value = inner // a list that came as text
	}
	switch {
	case name == "projects_in" && value.Str("") != "":
		return Choice{ProjectsIn: value.Str("")}, nil
	case name == "projects_in" && len(value.Items("")) == 1:
		return Choice{ProjectsIn: value.Str("0")}, nil
	case name == "projects_in":
		return Choice{}, errors.New("projects_in wants one group")
	case name == "from":
		return parseSource(value)
	case !value.IsArray():
		return Choice{}, fmt.Errorf("%.40s wants a list. %s", name, Forms)
	}
	items := value.Items("")
	if len(items) > MostReads {
		return Choice{}, fmt.Errorf("it takes at most %d targets, or %d for a write", MostReads, MostWrites)
	}
	var choice Choice
	for i, item := range items {
		if name != "params" {
			item = action.JSON("{}").With(name, item)
		}
		args, err := action.ParseArgs(string(item))
		if err != nil {
			return Choice{}, fmt.Errorf("params, number %d: %w", i+1, err)
		}
		// A blank would leave the choice to a default, which nobody listed.
		if len(args) == 0 || name != "params" && strings.TrimSpace(args.Str(name)+nonScalar(args.JSON(name))) == "" {
			return Choice{}, fmt.Errorf("%.40s, number %d is blank", name, i+1)
		}
		choice.Targets = append(choice.Targets, Target{nameOf(item), args})
	}
	numberNamesakes(choice.Targets)
	return choice, nil
}

func nonScalar(value action.JSON) string {
	if value.IsArray() || value.IsObject() {
		return string(value)
	}
	return ""
}

func parseSource(value action.JSON) (Choice, error) {
	from, err := action.ParseArgs(string(value))
	if err != nil || from.Str("action") == "" {
		return Choice{}, errors.New(`from wants {"action", "params", "scan"}, a call that lists the targets`)
	}
	args, err := action.ParseArgs(string(from.JSON("params")))
	if err != nil {
		return Choice{}, fmt.Errorf("from: %w", err)
	}
	beside := from.With(action.Args{"action": nil, "params": nil})
	return Choice{From: &Source{from.Str("action"), args.With(beside)}}, nil
}

// nameOf names a target by its one value, or by its first few short ones.
func nameOf(args action.JSON) string {
	const longestValue, mostValues = 120, 3
	var values, pairs []string
	for name, value := range args.Members() {
		text := value.Str("") + nonScalar(value)
		if text != "" && len(text) <= longestValue && !strings.Contains(text, "\n") && !param.HoldsSecret(name) {
			values, pairs = append(values, text), append(pairs, name+"="+text)
		}
	}
	if len(values) == 1 {
		return values[0]
	}
	return strings.Join(pairs[:min(len(pairs), mostValues)], " ")
}

// numberNamesakes adds its place in the list to each name that does not tell a target apart.
func numberNamesakes(targets []Target) {
	uses := map[string]int{"": 1}
	for _, target := range targets {
		uses[target.Name]++
	}
	for i, target := range targets {
		if uses[target.Name] > 1 {
			targets[i].Name = strings.TrimSpace(fmt.Sprintf("%s (number %d)", target.Name, i+1))
		}
	}
}

// List returns the shortest "each" that lists exactly these targets.
func List(targets []Target) action.Args {
	var sets, values []any
	names := map[string]bool{}
	for _, target := range targets {
		sets = append(sets, target.Args)
		for name, value := range target.Args {
			names[name], values = true, append(values, value)
		}
	}
	if only := slices.Collect(maps.Keys(names)); len(only) == 1 && len(values) == len(targets) && only[0] != "params" {
		return action.Args{only[0]: values}
	}
	return action.Args{"params": sets}
}
