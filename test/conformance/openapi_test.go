package conformance

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

// spec is GitLab's OpenAPI documents, with the routes and parameters that only
// its API pages or its source have. It has none of our generator's overrides.
type spec struct {
	// byRoot has the operations by method and first segment, those with the
	// fewest variables first.
	byRoot map[string][]*openapi.Operation
}

var sharedSpec = sync.OnceValues(func() (*spec, error) {
	dir, err := specs.Find()
	if err != nil {
		return nil, err
	}
	routes, err := openapi.Load(dir)
	if err != nil {
		return nil, err
	}
	pages, err := openapi.LoadPages(dir)
	if err != nil {
		return nil, err
	}
	if err := routes.Complete(pages); err != nil {
		return nil, err
	}
	for key, page := range pages {
		for name, schema := range page.Input().Properties {
			if input := routes[key].Input(); input.Properties[name] == nil {
				input.Set(name, schema, false)
			}
		}
	}
	keys := slices.Sorted(maps.Keys(routes))
	slices.SortStableFunc(keys, func(a, b string) int { return strings.Count(a, "{") - strings.Count(b, "{") })
	s := &spec{byRoot: map[string][]*openapi.Operation{}}
	for _, key := range keys {
		s.byRoot[root(key)] = append(s.byRoot[root(key)], routes[key])
	}
	return s, nil
})

func loadSpec(t *testing.T) *spec {
	specs.Dir(t)
	s, err := sharedSpec()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func root(route string) string { return strings.Join(strings.SplitN(route, "/", 3)[:2], "/") }

// validate returns what is wrong with a request.
func (s *spec) validate(request core.Request) []string {
	route := request.Method + " " + request.Path
	for _, op := range s.byRoot[root(route)] {
		last := op.Path[strings.LastIndex(op.Path, "/"):]
		if !strings.Contains(last, "{") && !strings.HasSuffix(route, last) {
			continue
		}
		values, ok := matchRoute(op.Route(), route)
		if !ok {
			continue
		}
		variables := url.Values{}
		for i, name := range op.VariableNames() {
			value, _ := url.PathUnescape(values[i])
			variables.Set(name, value)
		}
		return slices.Concat(check(op.Variables, decodeForm(op.Variables, variables)), checkInput(op, request))
	}
	return []string{"no such route"}
}

// checkInput treats query and body as one set of parameters, as GitLab does.
func checkInput(op *openapi.Operation, request core.Request) []string {
	declared := openapi.NewObject()
	for _, object := range []*openapi.Schema{op.Query, op.Body} {
		for name, schema := range object.Properties {
			// A file that the request is not uploading stands for the whole body.
			if schema.Format != "binary" || request.Upload != nil && request.Upload.Field != "" {
				declared.Set(name, schema, object.Requires(name))
			}
		}
	}
	input := decodeForm(declared, request.Query)
	if upload := request.Upload; upload != nil && upload.Field != "" {
		maps.Copy(input, decodeForm(declared, upload.Form))
		maps.Copy(input, decodeForm(declared, url.Values{upload.Field: {upload.Filename}}))
	}
	if request.Body != "" {
		if err := json.Unmarshal([]byte(request.Body), &input); err != nil {
			return []string{"the body is not a JSON object"}
		}
	}
	return check(declared, input)
}

// decodeForm reads names as Rack does: key[] is a list, key[name] a member,
// and of a repeated plain name the last value counts.
func decodeForm(schema *openapi.Schema, form url.Values) map[string]any {
	object := map[string]any{}
	for name, values := range form {
		parts := strings.Split(strings.ReplaceAll(name, "]", ""), "[")
		merge(object, decodeValue(schema, parts, values).(map[string]any))
	}
	return object
}

func decodeValue(schema *openapi.Schema, parts, values []string) any {
	if schema == nil {
		schema = &openapi.Schema{}
	}
	if len(parts) > 0 && parts[0] != "" {
		return map[string]any{parts[0]: decodeValue(schema.Properties[parts[0]], parts[1:], values)}
	}
	if len(parts) > 0 {
		var list []any
		for _, value := range values {
			list = append(list, decodeValue(schema.Items, parts[1:], []string{value}))
		}
		return list
	}
	text := values[len(values)-1]
	number, err := strconv.ParseFloat(text, 64)
	if err == nil && (schema.Type == "integer" || schema.Type == "number") {
		return number
	}
	if schema.Type == "boolean" && (text == "true" || text == "false") {
		return text == "true"
	}
	return text
}

// firstOf lets the members of a list's one sample object come together.
func firstOf(value any) any {
	if list, ok := value.([]any); ok {
		return list[0]
	}
	return value
}

func merge(into, from map[string]any) {
	for name, value := range from {
		have, both := firstOf(into[name]).(map[string]any)
		if more, ok := firstOf(value).(map[string]any); ok && both {
			merge(have, more)
		} else {
			into[name] = value
		}
	}
}
