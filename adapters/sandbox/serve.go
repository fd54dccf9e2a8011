package sandbox

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// handler serves a route below the entity n. It returns a *node or a record
// (one object), a slice of either (a paged list), text, a *reply or nil.
type handler func(n *node, p record) (any, error)

var errNoRoute = errors.New("no such route")

func (s *site) answer(request *core.Request) (*reply, error) {
	p, err := parameters(request)
	if err == nil {
		err = s.pose.admit(request.Method+" "+request.Path, p)
	}
	var result any
	if err == nil {
		result, err = s.serve(request.Method, request.Path, p)
	}
	if errors.Is(err, errNoRoute) {
		return nil, lacks(request.Method + " " + request.Path)
	}
	if refusal, ok := errors.AsType[*reply](err); ok {
		return refusal, nil
	}
	if err != nil {
		return nil, err
	}
	switch value := result.(type) {
	case nil:
		return &reply{status: http.StatusNoContent}, nil
	case *reply:
		return value, nil
	case []*node:
		return paginate(query(value, p), request, p), nil
	case []record:
		return paginate(value, request, p), nil
	case *node:
		result = value.show()
	}
	if request.Method == http.MethodPost {
		return &reply{status: http.StatusCreated, body: result}, nil
	}
	return &reply{status: http.StatusOK, body: result}, nil
}

// parameters merges the body and the query, where a[b][] is the list a.b.
func parameters(request *core.Request) (record, error) {
	var body record
	if request.Body != "" && request.Body.Decode(&body) != nil {
		return nil, badParameter("The body is not a JSON object")
	}
	p := body.with(nil)
	for name, list := range request.Query {
		name, many := strings.CutSuffix(name, "[]")
		var value any = list
		if !many && len(list) > 0 {
			value = list[len(list)-1]
		}
		if outer, inner, nested := strings.Cut(name, "["); nested {
			name, value = outer, asRecord(p[outer]).with(record{strings.TrimSuffix(inner, "]"): value})
		}
		p[name] = value
	}
	return p, nil
}

// serve walks a path from entity to entity. At each, a route of its own comes
// before the collections that it holds.
func (s *site) serve(method, path string, p record) (any, error) {
	if method == http.MethodHead {
		method = http.MethodGet
	}
	s.counted = nil
	n, rest := s.root, strings.Split(strings.Trim(path, "/"), "/")
	for {
		if p.flag("with_counts") {
			s.counted = cmp.Or(n.project(), n.up("groups"))
		}
		if serve := s.route(method, n, rest, p); serve != nil {
			return serve(n, p)
		}
		if len(rest) == 0 {
			return n.serveItem(method, p)
		}
		if rest[0] == "repository" && len(rest) > 1 {
			rest = rest[1:]
		}
		k := s.kinds[rest[0]]
		if k == nil || !slices.Contains(k.In, n.kind.name) && !slices.Contains(k.Across, n.kind.name) {
			return nil, errNoRoute
		}
		if len(rest) == 1 {
			return n.serveCollection(method, k, p)
		}
		var err error
		if n, err = n.child(k, unescape(rest[1]), p); err != nil {
			return nil, err
		}
		rest = rest[2:]
	}
}

// route finds the handler for the rest of a path. The one segment that a route
// may leave open, as *, becomes the parameter "*".
func (s *site) route(method string, n *node, rest []string, p record) handler {
	name := func(segments []string) string {
		return strings.TrimSpace(method + " " + n.kind.name + " " + strings.Join(segments, "/"))
	}
	if serve := s.routes[name(rest)]; serve != nil {
		return serve
	}
	for i, segment := range rest {
		if serve := s.routes[name(slices.Replace(slices.Clone(rest), i, i+1, "*"))]; serve != nil {
			p["*"] = unescape(segment)
			return serve
		}
	}
	return nil
}

func unescape(segment string) string {
	text, _ := url.PathUnescape(segment)
	return cmp.Or(text, segment)
}

func (n *node) members(k *kind) []*node {
	if slices.Contains(k.Across, n.kind.name) {
		return n.all(k.name)
	}
	return n.own(k.name)
}

func (n *node) child(k *kind, key string, p record) (*node, error) {
	if k.name == "commits" {
		return n.resolve(key)
	}
	found := byKey(n.members(k), key)
	if scope := p.text("filter.environment_scope"); scope != "" && k.name == "variables" {
		found = where(found, "environment_scope", scope)
	}
	// Such as /groups/acme/projects/shared and /snippets/public, which name no entity.
	isRoute := k.name == "projects" && n != n.site.root || k.numbered() && strings.Trim(key, "0123456789") != ""
	switch {
	case len(found) == 0 && isRoute:
		return nil, errNoRoute
	case len(found) == 0:
		return nil, notFound(k.Missing)
	case len(found) > 1 && k.name == "variables":
		return nil, refuse(http.StatusConflict,
			"There are multiple variables with provided parameters. Please use 'filter[environment_scope]'")
	}
	return found[0], nil
}

func (k *kind) numbered() bool {
	return k.name != "discussions" && (slices.Equal(k.Keys, []string{"id"}) || slices.Equal(k.Keys, []string{"iid"}))
}

func (n *node) serveCollection(method string, k *kind, p record) (any, error) {
	switch {
	case method == http.MethodGet:
		return n.members(k), nil
	case method == http.MethodPost && slices.Contains(k.In, n.kind.name) && (!k.Closed || n.site.seeding):
		return n.create(k.name, p)
	}
	return nil, errNoRoute
}

func (n *node) serveItem(method string, p record) (any, error) {
	switch {
	case method == http.MethodGet:
		return n, nil
	case n.kind.Closed || method == http.MethodPost:
		return nil, errNoRoute
	case method == http.MethodDelete:
		return remove(n, p)
	}
	return n, n.write(p, false)
}

func remove(n *node, _ record) (any, error) {
	n.deleted = true
	return nil, nil
}
