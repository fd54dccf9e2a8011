package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
)

// check returns what is wrong with a request's parameters. The validator stops
// at the first fault, so it is given one value at a time, and an exception for
// one parameter cannot hide the fault of another.
func check(schema *openapi.Schema, object map[string]any) []string {
	return checkMembers("", schema, object)
}

func checkMembers(at string, schema *openapi.Schema, object map[string]any) []string {
	var faults []string
	for _, name := range schema.Required {
		if _, given := object[name]; !given {
			faults = append(faults, fault(at, "property %q is missing", name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if member := schema.Properties[name]; member == nil {
			faults = append(faults, fault(at, "property %q is unsupported", name))
		} else {
			faults = append(faults, checkValue(at+"."+name, member, object[name])...)
		}
	}
	return faults
}

func checkValue(at string, schema *openapi.Schema, value any) []string {
	if object, ok := value.(map[string]any); ok && len(schema.Properties) > 0 {
		return checkMembers(at, schema, object)
	}
	if list, ok := value.([]any); ok && schema.Items != nil {
		var faults []string
		for i, item := range list {
			faults = append(faults, checkValue(fmt.Sprint(at, ".", i), schema.Items, item)...)
		}
		return faults
	}
	if value == nil && schema.Nullable {
		return nil
	}
	resolved, err := jsonSchema(schema).Resolve(nil)
	if err == nil {
		err = resolved.Validate(value)
	}
	if err != nil {
		return []string{fault(at, "%s", strings.TrimPrefix(err.Error(), "validating root: "))}
	}
	return nil
}

// jsonSchema closes each object that lists its members. It drops formats, since
// GitLab reads a date and a time alike.
func jsonSchema(schema *openapi.Schema) *jsonschema.Schema {
	converted := &jsonschema.Schema{
		Type: schema.Type, Enum: schema.Enum, Required: schema.Required,
		Minimum: schema.Minimum, Maximum: schema.Maximum,
	}
	for _, choice := range schema.OneOf {
		converted.AnyOf = append(converted.AnyOf, jsonSchema(choice))
	}
	if schema.Items != nil {
		converted.Items = jsonSchema(schema.Items)
	}
	if len(schema.Properties) > 0 {
		converted.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
		converted.Properties = map[string]*jsonschema.Schema{}
		for name, member := range schema.Properties {
			converted.Properties[name] = jsonSchema(member)
		}
	}
	return converted
}

func fault(at, format string, args ...any) string {
	if at == "" {
		return fmt.Sprintf(format, args...)
	}
	return at[1:] + ": " + fmt.Sprintf(format, args...)
}
