// Package route is the type behind the route strings of actions.
package route

import (
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Route is a REST method with a path template, or a GraphQL operation type
// with its name. The zero value is that of an action without a route.
type Route struct{ Method, Path string }

const methods = "GET, HEAD, POST, PUT, PATCH, DELETE, QUERY or MUTATION"

// Parse reads a route, and "" as the zero Route.
func Parse(text string) (Route, error) {
	r := Of(text)
	switch r.Method {
	case "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE":
		if !strings.HasPrefix(r.Path, "/") || strings.Count(r.Path, "{") != strings.Count(r.Path, "}") {
			return r, fmt.Errorf("the route %q needs a path such as /projects/{project_id}", text)
		}
	case "QUERY", "MUTATION":
		if r.Path == "" {
			return r, fmt.Errorf("the route %q needs the name of an operation", text)
		}
	default:
		if text != "" {
			return r, fmt.Errorf("the route %q must start with %s", text, methods)
		}
	}
	return r, nil
}

// Of reads a route that Parse has accepted.
func Of(text string) Route {
	method, path, _ := strings.Cut(text, " ")
	return Route{method, path}
}

// Is reports whether a target of Env.Call is a route and not an action ID.
func Is(target string) bool { return strings.Contains(target, " ") }

// All returns the action's Route and its alternatives.
func All(a *action.Action) []Route {
	if a.Route == "" {
		return nil
	}
	routes := []Route{Of(a.Route)}
	if a.Paid != "" {
		routes = append(routes, Of(a.Paid))
	}
	for _, other := range a.Or {
		routes = append(routes, Of(other))
	}
	return routes
}

func (r Route) String() string { return strings.TrimSpace(r.Method + " " + r.Path) }

// IsGraphQL reports whether the route names a GraphQL operation.
func (r Route) IsGraphQL() bool { return r.Method == "QUERY" || r.Method == "MUTATION" }

// Kind is what a route does unless its action says otherwise.
func (r Route) Kind() action.Kind {
	switch r.Method {
	case "", "GET", "HEAD", "QUERY":
		return action.Read
	case "DELETE":
		return action.Destructive
	default:
		return action.Write
	}
}

// Variables returns the names of the route's variables, in order.
func (r Route) Variables() []string {
	var names []string
	for _, part := range strings.Split(r.Path, "{")[1:] {
		name, _, _ := strings.Cut(part, "}")
		names = append(names, strings.TrimPrefix(name, "+"))
	}
	return names
}

// Root returns the variable of the project or group that the route starts at, or "".
func (r Route) Root() string {
	if strings.HasPrefix(r.Path, "/projects/{") || strings.HasPrefix(r.Path, "/groups/{") {
		return r.Variables()[0]
	}
	return ""
}

// Shape is the route without the names of its variables, which tells whether
// two routes are the same one of GitLab's.
func (r Route) Shape() Route {
	parts := strings.Split(r.Path, "{")
	for i := 1; i < len(parts); i++ {
		_, parts[i], _ = strings.Cut(parts[i], "}")
	}
	return Route{r.Method, strings.Join(parts, "{}")}
}
