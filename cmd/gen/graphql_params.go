package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/graphqlspec"
)

var (
	wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	// Only the example in a scalar's description tells which model it names.
	globalIDExample = regexp.MustCompile(`gid://gitlab/([\w:]+)/`)

	pagingNames = map[string]string{"first": "per_page", "after": "cursor"}
	scalarTypes = map[string]action.Type{
		"Int": action.Integer, "Float": action.Number, "Boolean": action.Boolean, "JSON": action.Object,
	}
)

func graphQLFacts(spec *graphqlspec.Spec) string {
	var lines []string
	for _, operation := range spec.Operations {
		params := action.Marshal(operationParams(spec.Schema, operation))
		lines = append(lines, fmt.Sprintf("%s\t%s\n", graphqlspec.Route(operation), params))
	}
	slices.Sort(lines)
	return "# " + generatedMark + "\n" + strings.Join(lines, "")
}

// operationParams has a parameter for each variable, except that the fields of
// a mutation's input and of a work item's widget stand at the top level.
func operationParams(schema *ast.Schema, operation *ast.OperationDefinition) []action.Param {
	params := []action.Param{}
	for _, variable := range operation.VariableDefinitions {
		name := variable.Variable
		param := namedParam(schema, name, variable.Type, variable.DefaultValue)
		if name != "input" && !strings.HasSuffix(name, "Widget") {
			params = append(params, param)
			continue
		}
		for _, field := range param.Fields {
			if field.Wire == "" {
				field.Wire = field.Name
			}
			field.Wire = name + "." + field.Wire
			field.Required = field.Required && param.Required
			params = append(params, field)
		}
	}
	return params
}

func namedParam(schema *ast.Schema, wire string, typ *ast.Type, defaultValue *ast.Value) action.Param {
	param := typedParam(schema, typ)
	param.Required = typ.NonNull && defaultValue == nil
	if param.Name = pagingNames[wire]; param.Name == "" {
		param.Name = strings.ToLower(wordStart.ReplaceAllString(wire, "${1}_$2"))
	}
	if param.Name != wire {
		param.Wire = wire
	}
	return param
}

func typedParam(schema *ast.Schema, typ *ast.Type) action.Param {
	if typ.Elem != nil {
		return action.Param{Type: action.Array, Items: new(typedParam(schema, typ.Elem))}
	}
	definition := schema.Types[typ.NamedType]
	param := action.Param{Type: action.String}
	switch definition.Kind {
	case ast.InputObject:
		param.Type = action.Object
		for _, field := range definition.Fields {
			// An Upload would need a multipart request.
			if field.Name != "clientMutationId" && field.Type.Name() != "Upload" && !deprecated(field.Directives) {
				param.Fields = append(param.Fields, namedParam(schema, field.Name, field.Type, field.DefaultValue))
			}
		}
	case ast.Enum:
		for _, value := range definition.EnumValues {
			if !deprecated(value.Directives) {
				param.Enum = append(param.Enum, value.Name)
			}
		}
	default:
		if scalar, ok := scalarTypes[definition.Name]; ok {
			param.Type = scalar
		} else if example := globalIDExample.FindStringSubmatch(definition.Description); example != nil {
			param.GlobalID = example[1]
		}
	}
	return param
}

// deprecated is false for experiments, which GitLab marks with the same directive.
func deprecated(directives ast.DirectiveList) bool {
	directive := directives.ForName("deprecated")
	if directive == nil {
		return false
	}
	reason := directive.Arguments.ForName("reason")
	return reason == nil || !strings.Contains(reason.Value.Raw, "Experiment")
}
