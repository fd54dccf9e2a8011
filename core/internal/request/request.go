// Package request turns a route and prepared arguments into what goes on the wire.
package request

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

// Request is a built request. For GraphQL, Path is the operation's name and
// Body holds its variables.
type Request struct {
	Method string         `json:"method"`
	Path   string         `json:"path"`
	Query  url.Values     `json:"query,omitempty"`
	Body   map[string]any `json:"body,omitempty"`
}

// credentials would make GitLab run the request as someone else.
var credentials = []string{"sudo", "private_token", "job_token", "bearer_token"}

// Build makes the request for one of the action's routes. Its arguments are
// normalized, and those that the action does not declare are refused.
func Build(spec *param.Spec, r route.Route, args action.Args) (Request, error) {
	method := r.Method
	path, err := expand(r.Path, args)
	if err != nil {
		return Request{}, err
	}
	inQuery, inBody, variables := map[string]any{}, map[string]any{}, r.Variables()
	for _, name := range slices.Sorted(maps.Keys(args)) {
		switch p := spec.Find(name); {
		case p == nil:
			return Request{}, fmt.Errorf("%s takes no parameter %s", r, name)
		case args[name] == nil || p.Local || p.In == "path" || slices.Contains(variables, name):
		case p.In == "query" || !hasBody(method):
			place(inQuery, *p, args[name])
		default:
			place(inBody, *p, args[name])
		}
	}
	for _, name := range credentials {
		if inQuery[name] != nil || inBody[name] != nil {
			const why = "requests are made only with the server's own credential"
			return Request{}, fmt.Errorf("%s cannot be passed: %s", name, why)
		}
	}
	// GitLab lets a member of the body win over the path variable of its name.
	for _, name := range variables {
		if spread := spec.Find(name).Wire; spread == "id" && inBody[spread] != nil && spec.Find(spread) == nil {
			return Request{}, fmt.Errorf("id cannot be passed beside %s", name)
		}
	}
	return Request{Method: method, Path: path, Query: Form(inQuery), Body: inBody}, nil
}

// Add sets parameters by GitLab's own names, where the method has them.
func (r Request) Add(params map[string]any) {
	if hasBody(r.Method) {
		maps.Copy(r.Body, params)
	} else {
		maps.Copy(r.Query, Form(params))
	}
}

func hasBody(method string) bool { return method != "GET" && method != "HEAD" && method != "DELETE" }

// endsAtDot are the segments after which GitLab's router may take a raw dot for
// the start of a format, so that "a.json" would mean "a". Elsewhere dots stay
// raw: the route of licence templates and some proxies refuse %2E.
var endsAtDot = []string{
	"custom_attributes/", "custom_headers/", "url_variables/", "features/", "project_aliases/", "users/",
}

// expand fills in the variables of a path, each escaped exactly once.
func expand(template string, args action.Args) (string, error) {
	parts := strings.Split(template, "{")
	path := parts[0]
	for _, part := range parts[1:] {
		name, literal, _ := strings.Cut(part, "}")
		name, keepsSlashes := strings.CutPrefix(name, "+")
		value := args.Str(name)
		if segments, isList := args[name].([]any); isList && keepsSlashes {
			path += escapeSegments(segments) + literal
			continue
		}
		onlySlashes := strings.Trim(value, "/") == ""
		for segment := range strings.SplitSeq(value, "/") {
			if segment == "." || segment == ".." || segment == "" && (keepsSlashes || onlySlashes) {
				const complaint = `%s must not be empty or have an empty, "." or ".." part, and is %.80q`
				return "", fmt.Errorf(complaint, name, value)
			}
		}
		escaped := escape(value)
		if keepsSlashes {
			escaped = strings.ReplaceAll(escaped, "%2F", "/")
		}
		if slices.ContainsFunc(endsAtDot, func(segment string) bool { return strings.HasSuffix(path, "/"+segment) }) {
			escaped = strings.ReplaceAll(escaped, ".", "%2E")
		}
		path += escaped + literal
	}
	return path, nil
}

func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

func escapeSegments(segments []any) string {
	escaped := make([]string, len(segments))
	for i, segment := range segments {
		escaped[i] = escape(fmt.Sprint(segment))
	}
	return strings.Join(escaped, "/")
}

// place puts a value into an object under GitLab's name for it.
func place(object map[string]any, p action.Param, value any) {
	value = onWire(p, value)
	if p.Wire != "." {
		keys := strings.Split(cmp.Or(p.Wire, p.Name), ".")
		for _, key := range slices.Backward(keys) {
			value = map[string]any{key: value}
		}
	}
	members, _ := value.(map[string]any)
	merge(object, members)
}

func merge(into, from map[string]any) {
	for key, value := range from {
		have, isObject := into[key].(map[string]any)
		if more, ok := value.(map[string]any); ok && isObject {
			have = maps.Clone(have)
			merge(have, more)
			value = have
		}
		into[key] = value
	}
}

func onWire(p action.Param, value any) any {
	switch value := value.(type) {
	case []any:
		item := *cmp.Or(p.Items, &action.Param{})
		item.GlobalID = cmp.Or(item.GlobalID, p.GlobalID)
		items := make([]any, len(value))
		for i := range value {
			items[i] = onWire(item, value[i])
		}
		return items
	case map[string]any:
		object := maps.Clone(value)
		for _, field := range p.Fields {
			delete(object, field.Name)
		}
		for _, field := range p.Fields {
			if value[field.Name] != nil && !field.Local {
				place(object, field, value[field.Name])
			}
		}
		return object
	}
	if p.GlobalID != "" && !strings.HasPrefix(fmt.Sprint(value), "gid://") {
		return fmt.Sprintf("gid://gitlab/%s/%v", p.GlobalID, value)
	}
	return value
}

// Form encodes an object as Rails reads it: key[] for lists, key[name] for hashes.
func Form(object map[string]any) url.Values {
	form := url.Values{}
	var add func(key string, value any)
	add = func(key string, value any) {
		switch value := value.(type) {
		case nil:
		case []any:
			for _, item := range value {
				add(key+"[]", item)
			}
		case map[string]any:
			for name, member := range value {
				add(key+"["+name+"]", member)
			}
		default:
			form.Add(key, fmt.Sprint(value))
		}
	}
	for key, value := range object {
		add(key, value)
	}
	return form
}
