package openapi

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// Schema is the part of an OpenAPI schema that constrains a value. It
// marshals to JSON as OpenAPI does.
type Schema struct {
	Ref        string             `json:"-" yaml:"$ref"`
	Type       string             `json:"type,omitempty"`
	Format     string             `json:"format,omitempty"`
	Nullable   bool               `json:"nullable,omitempty"`
	Enum       []any              `json:"enum,omitempty"`
	Minimum    *float64           `json:"minimum,omitempty"`
	Maximum    *float64           `json:"maximum,omitempty"`
	OneOf      []*Schema          `json:"anyOf,omitempty" yaml:"oneOf"` // GitLab's choices overlap
	Items      *Schema            `json:"items,omitempty"`
	Properties map[string]*Schema `json:"properties,omitempty"`
	Required   []string           `json:"required,omitempty"`
}

// NewObject returns an object without properties.
func NewObject() *Schema { return &Schema{Type: "object"} }

// Requires reports whether an object must have the property.
func (s *Schema) Requires(name string) bool { return slices.Contains(s.Required, name) }

// Names returns an object's properties in alphabetical order.
func (s *Schema) Names() []string { return sortedKeys(s.Properties) }

// Parent returns the object that holds a bracketed name, such as "not[labels]"
// or "variables[][key]", and the name's last part. It creates what is missing.
func (s *Schema) Parent(name string) (*Schema, string) {
	head, rest, nested := strings.Cut(name, "[")
	if !nested {
		return s, name
	}
	child := s.Properties[head]
	if child == nil {
		child = NewObject()
		s.Set(head, child, false)
	}
	if strings.HasPrefix(rest, "][") {
		child.Type, rest = "array", rest[2:]
	}
	if child.Type == "array" {
		if child.Items == nil {
			child.Items = NewObject()
		}
		child = child.Items
	}
	child.Type, child.OneOf = "object", nil
	return child.Parent(strings.Replace(rest, "]", "", 1))
}

// Set adds or replaces a property, whose name may be bracketed.
func (s *Schema) Set(name string, value *Schema, required bool) {
	name, isList := strings.CutSuffix(name, "[]")
	if isList && value.Type != "array" {
		value = &Schema{Type: "array", Items: value}
	}
	parent, name := s.Parent(name)
	parent.Delete(name)
	if parent.Properties == nil {
		parent.Properties = map[string]*Schema{}
	}
	parent.Properties[name] = value
	if required {
		parent.Required = append(parent.Required, name)
	}
}

// Delete removes a property.
func (s *Schema) Delete(name string) {
	delete(s.Properties, name)
	s.Required = slices.DeleteFunc(s.Required, func(have string) bool { return have == name })
}

// rubyTypes are the class names that the older document has in place of types.
var rubyTypes = map[string]Schema{
	"API::Validations::Types::WorkhorseFile": {Type: "string", Format: "binary"},
	"File":                                   {Type: "string", Format: "binary"},
	"Symbol":                                 {Type: "string"},
	"Gitlab::Color":                          {Type: "string"},
	"Time":                                   {Type: "string", Format: "date-time"},
	"Float":                                  {Type: "number"},
	"BigDecimal":                             {Type: "number"},
	"Numeric":                                {Type: "number"},
	"TrueClass":                              {Type: "boolean"},
	"FalseClass":                             {Type: "boolean"},
	"Array":                                  {Type: "array"},
	"[Integer]":                              {Type: "array", Items: &Schema{Type: "integer"}},
	"[String]":                               {Type: "array", Items: &Schema{Type: "string"}},
}

// normalized returns a deep copy without references, Ruby's type names or
// bracketed property names.
func (s *Schema) normalized(components map[string]*Schema) *Schema {
	if s == nil {
		return &Schema{}
	}
	if s.Ref != "" {
		return components[path.Base(s.Ref)].normalized(components)
	}
	out := *s
	if known, ok := rubyTypes[s.Type]; ok {
		out.Type, out.Format, out.Items = known.Type, known.Format, known.Items
	}
	if out.Type == "array" {
		out.Items = out.Items.normalized(components)
		if len(out.Enum) > 0 { // GitLab puts the elements' values on the list
			out.Items.Enum, out.Enum = out.Enum, nil
		}
	}
	out.OneOf, out.Properties, out.Required = nil, nil, nil
	for _, choice := range s.OneOf {
		out.OneOf = append(out.OneOf, choice.normalized(components))
	}
	if len(out.OneOf) == 1 {
		return out.OneOf[0]
	}
	for _, name := range s.Names() {
		out.Set(name, s.Properties[name].normalized(components), s.Requires(name))
	}
	return &out
}

func (s *Schema) borrowTypes(older *Schema) {
	for name, property := range s.Properties {
		if old := older.Properties[name]; old != nil && property.Type == "" && property.OneOf == nil {
			s.Properties[name] = old
		}
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
