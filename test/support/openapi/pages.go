package openapi

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Endpoint is a route as one of GitLab's API pages presents it.
type Endpoint struct {
	Method string `json:"method"`
	// Path is spelled like Operation.Path.
	Path     string            `json:"path"`
	Page     string            `json:"page"`
	Line     int               `json:"line"`
	Examples []json.RawMessage `json:"example_responses"`
}

var pageVariable = regexp.MustCompile(`:(\w+)`)

// Template respells a path with :name and *name variables like Operation.Path.
func Template(path string) string {
	return pageVariable.ReplaceAllString(glob.ReplaceAllString(path, "{+$1}"), "{$1}")
}

// Endpoints lists the routes on GitLab's API pages. A route may come twice.
func Endpoints(specs string) ([]Endpoint, error) {
	file, err := os.Open(filepath.Join(specs, "gitlab", "endpoints.jsonl"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var endpoints []Endpoint
	for decoder := json.NewDecoder(file); decoder.More(); {
		var endpoint Endpoint
		if err := decoder.Decode(&endpoint); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
		endpoint.Path = Template(endpoint.Path)
		endpoints = append(endpoints, endpoint)
	}
	return endpoints, nil
}

// LoadPages reads names, types and requirements from the attribute tables of
// GitLab's API pages. Where sections share a route, it has the parameters of
// all of them and requires only what the first does.
func LoadPages(specs string) (Routes, error) {
	endpoints, err := Endpoints(specs)
	if err != nil {
		return nil, err
	}
	routes, pages := Routes{}, map[string][]string{}
	for _, endpoint := range endpoints {
		if pages[endpoint.Page] == nil {
			text, err := os.ReadFile(filepath.Join(specs, "gitlab", "docs", endpoint.Page))
			if err != nil {
				return nil, err
			}
			pages[endpoint.Page] = strings.Split(string(text), "\n")
		}
		key := Key(endpoint.Method + " " + endpoint.Path)
		first := routes[key] == nil
		if first {
			routes[key] = NewOperation(endpoint.Method, endpoint.Path)
		}
		op := routes[key]
		for _, row := range attributes(pages[endpoint.Page][endpoint.Line:]) {
			if op.Variables.Properties[row.name] != nil {
				op.Variables.Set(row.name, row.schema, true)
				continue
			}
			parent, name := op.Input().Parent(strings.TrimSuffix(row.name, "[]"))
			if parent.Properties[name] == nil {
				op.Input().Set(row.name, row.schema, row.required && first)
			}
		}
	}
	return routes, nil
}

type attribute struct {
	name     string
	schema   *Schema
	required bool
}

var (
	tableHeader = regexp.MustCompile("(?i)^\\| *(?:`(\\w+\\[\\])` )?" +
		"(?:attribute|parameter) *\\| *type *\\| *required")
	tableRow   = regexp.MustCompile("^\\| *`([\\w.\\[\\]]+)`[^|]*\\|([^|]*)\\|([^|]*)\\|")
	dottedPart = regexp.MustCompile(`\.(\w+)`)
)

// attributes reads the section's first table of request attributes, and the
// tables for the elements of its lists.
func attributes(lines []string) []attribute {
	var rows []attribute
	var list string
	var inTable bool
	for _, line := range lines {
		if strings.HasPrefix(line, "##") {
			break
		}
		if header := tableHeader.FindStringSubmatch(line); header != nil {
			list, inTable = header[1], rows == nil || header[1] != ""
			continue
		}
		inTable = inTable && strings.HasPrefix(line, "|")
		cells := tableRow.FindStringSubmatch(line)
		if !inTable || cells == nil {
			continue
		}
		name := cells[1]
		if list != "" {
			name = list + "." + name
		}
		required := strings.EqualFold(strings.TrimSpace(cells[3]), "yes")
		rows = append(rows, attribute{dottedPart.ReplaceAllString(name, "[$1]"), ParseType(cells[2]), required})
	}
	return rows
}

// ParseType reads a type in words, such as "array of integers" or "hash".
func ParseType(words string) *Schema {
	words = strings.ToLower(words)
	has := func(word string) bool { return strings.Contains(words, word) }
	schema := &Schema{Type: "string"}
	switch {
	case has("hash"), has("object"), has("json"):
		schema.Type = "object"
	case has("file"):
		schema.Format = "binary"
	case has("string") && has("integer"):
		schema = &Schema{OneOf: []*Schema{{Type: "string"}, {Type: "integer"}}}
	case has("string"):
	case has("integer"):
		schema.Type = "integer"
	case has("bool"):
		schema.Type = "boolean"
	case has("float"), has("number"):
		schema.Type = "number"
	case has("array"):
		schema.Type = ""
	}
	if has("array") {
		return &Schema{Type: "array", Items: schema}
	}
	return schema
}
