// Package openapi reads what GitLab publishes about its REST routes: two
// OpenAPI documents and the attribute tables of its API pages. Generators and
// conformance tests share it. It is not part of the server.
package openapi

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/sync/errgroup"
)

// Routes holds operations by Key.
type Routes map[string]*Operation

// ByPath returns the operations sorted by path, and then by method.
func (routes Routes) ByPath() []*Operation {
	return slices.SortedFunc(maps.Values(routes), func(a, b *Operation) int {
		return cmp.Or(cmp.Compare(Key(a.Path), Key(b.Path)), cmp.Compare(a.Method, b.Method))
	})
}

// Operation is one method on one path, with its optional parts resolved.
type Operation struct {
	Method string
	// Path is below /api/v4. A variable is {name}, or {+name} if it spans slashes.
	Path string
	// Variables, Query and Body are objects whose properties are the parameters.
	Variables, Query, Body *Schema
	Deprecated             bool
}

var variable = regexp.MustCompile(`\{\+?([^}]*)\}`)

// Key is a route without the names of its variables: "GET /projects/{}".
func Key(route string) string { return variable.ReplaceAllLiteralString(route, "{}") }

// NewOperation returns an operation that has only its path's variables.
func NewOperation(method, path string) *Operation {
	op := &Operation{Method: method, Path: path, Variables: NewObject(), Query: NewObject(), Body: NewObject()}
	for _, name := range op.VariableNames() {
		op.Variables.Set(name, &Schema{}, true)
	}
	return op
}

// Route returns "METHOD /path".
func (op *Operation) Route() string { return op.Method + " " + op.Path }

// VariableNames returns the path's variables in order.
func (op *Operation) VariableNames() []string {
	var names []string
	for _, match := range variable.FindAllStringSubmatch(op.Path, -1) {
		names = append(names, match[1])
	}
	return names
}

// HasBody reports whether the method carries its parameters in a body.
func (op *Operation) HasBody() bool {
	return op.Method == "POST" || op.Method == "PUT" || op.Method == "PATCH"
}

// Input returns Body or Query, whichever the method implies.
func (op *Operation) Input() *Schema {
	if op.HasBody() {
		return op.Body
	}
	return op.Query
}

// Load merges the OpenAPI documents in the specifications folder. The newer
// one wins, and takes from the older only the types that it leaves unsaid.
func Load(specs string) (Routes, error) {
	var older, newer Routes
	var group errgroup.Group
	folder := filepath.Join(specs, "gitlab", "openapi")
	group.Go(func() (err error) { older, err = read(filepath.Join(folder, "v3-18.9.yaml")); return err })
	group.Go(func() (err error) { newer, err = read(filepath.Join(folder, "v3-19.0.yaml")); return err })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for key, old := range older {
		op := newer[key]
		if op == nil {
			newer[key] = old
			continue
		}
		op.Variables.borrowTypes(old.Variables)
		op.Query.borrowTypes(old.Query)
		op.Body.borrowTypes(old.Body)
	}
	return newer, nil
}

type document struct {
	Paths map[string]map[string]operation
	// Only the schemas of request bodies are decoded. Some others are malformed.
	Components struct{ Schemas map[string]yaml.Node }
	bodies     map[string]*Schema
}

type operation struct {
	Deprecated bool
	Parameters []struct {
		Name, In string
		Required bool
		Schema   *Schema
	}
	RequestBody struct {
		Content map[string]struct{ Schema *Schema }
	} `yaml:"requestBody"`
}

func read(file string) (Routes, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var doc document
	if err := yaml.Unmarshal(text, &doc); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	doc.bodies = map[string]*Schema{}
	for name, node := range doc.Components.Schemas {
		if strings.HasPrefix(name, "RequestBody") {
			doc.bodies[name] = &Schema{}
			if err := node.Decode(doc.bodies[name]); err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	routes := Routes{}
	for _, template := range sortedKeys(doc.Paths) {
		path, ok := strings.CutPrefix(template, "/api/v4")
		if !ok || path == "/*path" || strings.Contains(path, `\`) {
			continue
		}
		for method, source := range doc.Paths[template] {
			for _, variant := range Variants(path) {
				op := doc.convert(strings.ToUpper(method), variant, source)
				if key := Key(op.Route()); routes[key] == nil {
					routes[key] = op
				}
			}
		}
	}
	return routes, nil
}

var (
	optionalPart = regexp.MustCompile(`\(([^()]*)\)`)
	glob         = regexp.MustCompile(`\*(\w+)`)
)

// Variants spells a path with and without each of its parts in parentheses.
func Variants(path string) []string {
	at := optionalPart.FindStringSubmatchIndex(path)
	if at == nil {
		return []string{strings.TrimSuffix(glob.ReplaceAllString(path, "{+$1}"), "/")}
	}
	before, part, after := path[:at[0]], path[at[2]:at[3]], path[at[1]:]
	return slices.Concat(Variants(before+after), Variants(before+part+after))
}

func (doc document) convert(method, path string, source operation) *Operation {
	op := NewOperation(method, path)
	op.Deprecated = source.Deprecated
	add := func(to *Schema, name string, schema *Schema, required bool) {
		if op.Variables.Properties[name] != nil {
			to, required = op.Variables, true
		}
		to.Set(name, schema.normalized(doc.bodies), required)
	}
	for _, param := range source.Parameters {
		if param.In == "path" {
			add(op.Input(), param.Name, param.Schema, param.Required)
		} else {
			add(op.Query, param.Name, param.Schema, param.Required)
		}
	}
	for _, mediaType := range sortedKeys(source.RequestBody.Content) {
		body := source.RequestBody.Content[mediaType].Schema.normalized(doc.bodies)
		for name, schema := range body.Properties {
			add(op.Input(), name, schema, body.Requires(name))
		}
	}
	return op
}
