package graphql

import (
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// GitLab refuses a whole document for one argument or field that its version
// lacks, and does not date most of them. So a stock operation is sent with only
// the arguments that the call gives, and without the fields that GitLab has named.

// fit returns a stock document without the variables that are not given, and
// without the selections at the lacking paths.
func fit(text string, variables action.JSON, lacking [][]string) (string, error) {
	source, err := parser.ParseQuery(&ast.Source{Input: text})
	if err != nil {
		return "", err
	}
	operation := source.Operations[0]
	f := fitter{lacking: lacking, unset: map[string]bool{}}
	for _, variable := range operation.VariableDefinitions {
		isOptional := !variable.Type.NonNull && variable.DefaultValue == nil
		f.unset[variable.Variable] = isOptional && variables.Get(variable.Variable) == ""
	}
	operation.SelectionSet = f.selections(operation.SelectionSet, string(operation.Operation)+" "+operation.Name)
	for _, fragment := range source.Fragments {
		fragment.SelectionSet = f.selections(fragment.SelectionSet, "fragment "+fragment.Name)
	}

	// GitLab also refuses a fragment or a variable that is declared and not used.
	fitted := &ast.QueryDocument{Operations: ast.OperationList{operation}}
	if err := addFragments(fitted, operation.SelectionSet, source.Fragments); err != nil {
		return "", err
	}
	used := map[string]bool{}
	noteVariables(used, operation.SelectionSet)
	for _, fragment := range fitted.Fragments {
		noteVariables(used, fragment.SelectionSet)
	}
	operation.VariableDefinitions = slices.DeleteFunc(operation.VariableDefinitions,
		func(variable *ast.VariableDefinition) bool { return !used[variable.Variable] })

	var out strings.Builder
	formatter.NewFormatter(&out).FormatQueryDocument(fitted)
	return strings.Join(strings.Fields(out.String()), " "), nil
}

type fitter struct {
	lacking [][]string
	unset   map[string]bool
}

// selections fits those at a path, which is written as in GitLab's errors.
func (f fitter) selections(set ast.SelectionSet, path ...string) ast.SelectionSet {
	var kept ast.SelectionSet
	for _, selection := range set {
		at := slices.Clip(path)
		switch s := selection.(type) {
		case *ast.Field:
			at = append(at, s.Alias)
			s.Arguments = slices.DeleteFunc(s.Arguments, func(a *ast.Argument) bool { return !f.keepGiven(a.Value) })
			s.SelectionSet = f.selections(s.SelectionSet, at...)
		case *ast.InlineFragment:
			at = append(at, "... on "+s.TypeCondition)
			s.SelectionSet = f.selections(s.SelectionSet, at...)
		}
		if !slices.ContainsFunc(f.lacking, func(lacking []string) bool { return slices.Equal(lacking, at) }) {
			kept = append(kept, selection)
		}
	}
	if len(kept) == 0 && len(set) > 0 {
		return ast.SelectionSet{&ast.Field{Name: "__typename"}} // A selection cannot be empty.
	}
	return kept
}

// keepGiven takes the unset variables out of a value, and reports whether the value itself is given.
func (f fitter) keepGiven(value *ast.Value) bool {
	value.Children = slices.DeleteFunc(value.Children, func(c *ast.ChildValue) bool { return !f.keepGiven(c.Value) })
	return value.Kind != ast.Variable || !f.unset[value.Raw]
}

func noteVariables(used map[string]bool, set ast.SelectionSet) {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			for _, argument := range s.Arguments {
				noteValue(used, argument.Value)
			}
			noteVariables(used, s.SelectionSet)
		case *ast.InlineFragment:
			noteVariables(used, s.SelectionSet)
		}
	}
}

func noteValue(used map[string]bool, value *ast.Value) {
	if value.Kind == ast.Variable {
		used[value.Raw] = true
	}
	for _, child := range value.Children {
		noteValue(used, child.Value)
	}
}

// lackingCodes mark the errors of GitLab's validation that are about one
// selection: it has no such field or type, or a field of that name with another shape.
var lackingCodes = []string{"undefinedField", "undefinedType", "selectionMismatch"}

// lackingPaths returns the selections for which GitLab refused a document
// before running it. It is nil if the document would fail without them too.
func lackingPaths(answer action.JSON) [][]string {
	if answer.Get("data") != "" {
		return nil
	}
	var paths [][]string
	for _, problem := range answer.Items("errors") {
		var path []string
		for _, step := range problem.Items("path") {
			path = append(path, step.Str(""))
		}
		isWholeOperation := len(path) < 2 || len(path) == 2 && !strings.HasPrefix(path[0], "fragment ")
		if isWholeOperation || !slices.Contains(lackingCodes, problem.Str("extensions.code")) {
			return nil
		}
		paths = append(paths, path)
	}
	return paths
}
