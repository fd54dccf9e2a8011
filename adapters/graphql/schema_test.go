package graphql_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/graphqlspec"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

var loadSpec = sync.OnceValues(func() (*graphqlspec.Spec, error) {
	dir, err := specs.Find()
	if err != nil {
		return nil, err
	}
	return graphqlspec.Load("../..", dir)
})

func gitlabSchema(t *testing.T) *ast.Schema {
	t.Helper()
	specs.Dir(t)
	spec, err := loadSpec()
	if err != nil {
		t.Fatal(err)
	}
	return spec.Schema
}

var globalIDExample = regexp.MustCompile(`gid://gitlab/[\w:]+/`)

// globalIDPrefix is "" for a type that is not a typed global ID.
func globalIDPrefix(definition *ast.Definition) string {
	if definition.Name == "GlobalID" { // The operations select it only as the ID of a status.
		return "gid://gitlab/WorkItems::Statuses::Status/"
	}
	return strings.Replace(globalIDExample.FindString(definition.Description), "Noteable", "WorkItem", 1)
}

// checkValue is as strict as GitLab where gqlparser's own check is lenient: on
// the letter case of enums, the type of scalars and the model of global IDs.
func checkValue(schema *ast.Schema, typ *ast.Type, value any) error {
	if value == nil {
		return nil
	}
	definition := schema.Types[typ.Name()]
	text, ok := value.(string)
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if err := checkValue(schema, typ.Elem, item); err != nil {
				return err
			}
		}
		return nil
	case map[string]any:
		for _, field := range definition.Fields {
			if err := checkValue(schema, field.Type, value[field.Name]); err != nil {
				return fmt.Errorf("%s: %w", field.Name, err)
			}
		}
		return nil
	case json.Number:
		ok = definition.Name == "Int"
	case bool:
		ok = definition.Name == "Boolean"
	default:
		allowed := definition.Kind != ast.Enum || definition.EnumValues.ForName(text) != nil
		ok = ok && allowed && strings.HasPrefix(text, globalIDPrefix(definition))
	}
	if !ok {
		return fmt.Errorf("%#v is no %s", value, definition.Name)
	}
	return nil
}

// fieldsOn returns the fields that a selection asks of a type, or for "" of any type.
func fieldsOn(typeName string, selections ast.SelectionSet) []*ast.Field {
	var fields []*ast.Field
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			fields = append(fields, selection)
		case *ast.FragmentSpread:
			fields = append(fields, fieldsOn(typeName, selection.Definition.SelectionSet)...)
		case *ast.InlineFragment:
			if typeName == "" || selection.TypeCondition == typeName {
				fields = append(fields, fieldsOn(typeName, selection.SelectionSet)...)
			}
		}
	}
	return fields
}

// invent makes an answer of the shape that a selection asks for. Lists have two
// items, with the IDs 7 and 8, and a list of an interface has each of its types.
func invent(schema *ast.Schema, typ *ast.Type, name string, selections ast.SelectionSet, id int) any {
	definition := schema.Types[typ.Name()]
	switch {
	case name == "errors":
		return []any{}
	case typ.Elem != nil && definition.IsAbstractType():
		var items []any
		for _, possible := range schema.GetPossibleTypes(definition) {
			items = append(items, invent(schema, ast.NamedType(possible.Name, nil), name, selections, id))
		}
		return items
	case typ.Elem != nil:
		return []any{invent(schema, typ.Elem, name, selections, 7), invent(schema, typ.Elem, name, selections, 8)}
	case len(selections) > 0:
		typeName := definition.Name
		if definition.IsAbstractType() {
			typeName = ""
		}
		merged, object := map[string]ast.SelectionSet{}, map[string]any{}
		for _, field := range fieldsOn(typeName, selections) {
			merged[field.Name] = append(merged[field.Name], field.SelectionSet...)
			object[field.Name] = invent(schema, field.Definition.Type, field.Name, merged[field.Name], id)
		}
		return object
	case definition.Kind == ast.Enum:
		return definition.EnumValues[0].Name
	case definition.Name == "Boolean":
		return name != "hasNextPage"
	case definition.Name == "Int" || definition.Name == "Float":
		return 7
	case name == "id" && definition.Name == "ID":
		return fmt.Sprint("gid://gitlab/Label/", id)
	case name == "id":
		return fmt.Sprint(globalIDPrefix(definition), id)
	case name == "name":
		return "Epic"
	default:
		return "7"
	}
}

// complexity follows GitLab's scoring at 100 items a page, and rounds up: it
// adds up all branches of an interface, and takes each argument for a costly one.
func complexity(selections ast.SelectionSet) int {
	total := 0
	for _, field := range fieldsOn("", selections) {
		score := 1 + complexity(field.SelectionSet)
		if field.Arguments.ForName("search") != nil {
			score += 6
		}
		switch field.Name {
		case "parent", "children", "linkedItems":
			score += 4
		case "discussions":
			score = (score + 2) * 6
		default:
			if field.Arguments.ForName("after") != nil {
				score *= 2
			}
		}
		total += score
	}
	return total
}
