package replay

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

// exchange is one recorded request with GitLab's answer.
type exchange struct {
	method string
	// path is below /api/v4, in unescaped segments.
	path []string
	// params holds the query and the body, with lists as lists.
	params action.Args
	// bodiless marks a write whose body was not recorded.
	bodiless bool

	status  int
	headers action.JSON
	body    action.JSON
}

func (x *exchange) route() string { return x.method + " /" + strings.Join(x.path, "/") }

func load(t *testing.T) (all []*exchange) {
	files, _ := filepath.Glob(filepath.Join(specs.Path(t, "gitlab/recorded"), "*.jsonl"))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			record := action.Marshal(action.JSON(line)) // compact, as GitLab sends it
			address, err := url.Parse(record.Str("url"))
			if err != nil {
				t.Fatal(err)
			}
			x := newExchange(record.Str("method"), address, record.Get("request_body"))
			x.bodiless = (x.method == "POST" || x.method == "PUT") && !record.Has("request_body")
			x.status, x.headers, x.body = record.Int("status"), record.Get("headers"), record.Get("body")
			all = append(all, x)
		}
	}
	return all
}

func newExchange(method string, address *url.URL, body action.JSON) *exchange {
	x := &exchange{method: method}
	for segment := range strings.SplitSeq(strings.TrimPrefix(address.EscapedPath(), "/api/v4/"), "/") {
		segment, _ = url.PathUnescape(segment)
		x.path = append(x.path, segment)
	}
	x.params, _ = action.ParseArgs(string(body))
	for name, values := range address.Query() {
		if list, isList := strings.CutSuffix(name, "[]"); isList {
			x.params[list] = values
		} else {
			x.params[name] = values[0]
		}
	}
	// A next-page link repeats the path's variables, which GitLab then ignores.
	for _, name := range []string{"id", "noteable_id", "sha"} {
		if method == "GET" && slices.Contains(x.path, x.params.Str(name)) {
			delete(x.params, name)
		}
	}
	return x
}

// match returns the values that the exchange gives a route's variables.
func (x *exchange) match(route string) (variables action.Args, ok bool) {
	method, template, _ := strings.Cut(route, " /")
	parts := strings.Split(template, "/")
	if method != x.method || len(parts) != len(x.path) {
		return nil, false
	}
	variables = action.Args{}
	for i, part := range parts {
		if name := strings.Trim(part, "{+}"); name != part {
			variables[name] = x.path[i]
		} else if part != x.path[i] {
			return nil, false
		}
	}
	return variables, true
}

// actionFor returns the action that has the exchange's route as its own. Like
// a router it prefers the route with the fewest variables, and among actions on
// one route it takes the most general: the most parameters, then the fewest
// other requests.
func (x *exchange) actionFor(routes map[*core.Entry][]string) (best *core.Entry, variables action.Args) {
	for entry, own := range routes {
		for _, route := range own {
			found, ok := x.match(route)
			if ok && (best == nil || slices.Compare(rank(entry, found), rank(best, variables)) < 0) {
				best, variables = entry, found
			}
		}
	}
	return best, variables
}

func rank(entry *core.Entry, variables action.Args) []int {
	order := []int{len(variables), -len(entry.Params()), len(entry.Requests().Always) + len(entry.Requests().Sometimes)}
	for _, letter := range entry.ID {
		order = append(order, int(letter))
	}
	return order
}
