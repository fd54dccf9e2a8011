package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
)

// numbered are the path variables that are always numbers, although the
// documents leave some of them untyped or call them strings.
var numbered = regexp.MustCompile(`_iid$|^(approval_rule|badge|board|deployment|epic_issue|event|eventable|export|` +
	`freeze_period|hook|hook_log|issue|issue_link|key|milestone|mirror|note|pat|prat|secure_file|snippet|` +
	`ssh_certificates|vulnerability)_id$`)

// routeParams lists an operation's path variables in order, and then the rest.
func routeParams(op *openapi.Operation) []action.Param {
	list := []action.Param{}
	for _, name := range op.VariableNames() {
		param := convert(op.Variables.Properties[name])
		if numbered.MatchString(name) {
			param.Type = action.Integer
		} else if param.Type != action.Integer {
			param.Type = action.String
		}
		list = append(list, action.Param{Name: name, Type: param.Type, Enum: param.Enum, Required: true, In: "path"})
	}
	for _, param := range fields(op.Query) {
		if op.HasBody() {
			param.In = "query"
		}
		list = append(list, param)
	}
	return append(list, fields(op.Body)...)
}

// fields lists an object's properties, the required ones first. It leaves out
// credentials for the request itself, and files, which Action.Upload covers.
func fields(object *openapi.Schema) []action.Param {
	var required, optional []action.Param
	for _, name := range object.Names() {
		schema := object.Properties[name]
		if name == "sudo" || name == "job_token" || strings.HasPrefix(name, "file.") || isFile(schema) {
			continue
		}
		param := convert(schema)
		param.Name, param.Required = name, object.Requires(name)
		if param.Required {
			required = append(required, param)
		} else {
			optional = append(optional, param)
		}
	}
	return append(required, optional...)
}

func isFile(schema *openapi.Schema) bool {
	return schema.Format == "binary" || slices.ContainsFunc(schema.OneOf, isFile)
}

// convert narrows a schema to one type that every client accepts.
func convert(schema *openapi.Schema) action.Param {
	if len(schema.OneOf) > 0 {
		return convert(widest(schema.OneOf))
	}
	param := action.Param{Type: action.Type(schema.Type), Fields: fields(schema)}
	switch param.Type {
	case action.Array:
		items := convert(schema.Items)
		param.Items = &items
	case action.String, "":
		param.Type = action.String
		for _, value := range schema.Enum {
			// A Ruby symbol is written with its colon, which GitLab does not take.
			text := strings.TrimPrefix(action.Marshal(value).Str(""), ":")
			if text != "" && !slices.Contains(param.Enum, text) {
				param.Enum = append(param.Enum, text)
			}
		}
	}
	return param
}

// widest returns the choice that the others can be written as: a number as a
// string, and one string as a list.
func widest(choices []*openapi.Schema) *openapi.Schema {
	rank := func(schema *openapi.Schema) int {
		if schema.Type == "array" && schema.Items.Type == "string" {
			return 3
		}
		return slices.Index([]string{"string", "array", "object"}, schema.Type)
	}
	return slices.MaxFunc(choices, func(a, b *openapi.Schema) int { return rank(a) - rank(b) })
}
