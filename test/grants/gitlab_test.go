// Package grants tests fine-grained tokens on the whole catalog, against a
// GitLab that enforces GitLab's own table and knows nothing of ours.
package grants

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// token is the boxes that were ticked.
type token []core.Permission

func (t token) without(drop func(core.Permission) bool) token {
	return slices.DeleteFunc(slices.Clone(t), drop)
}

func optional(p core.Permission) bool { return p.Optional }

// record is GitLab's record of the token.
func (t token) record() action.JSON {
	access := map[string]action.JSON{
		"project": `{"access":"selected_memberships","project_id":5,"group_id":null}`,
		"group":   `{"access":"selected_memberships","project_id":null,"group_id":5}`,
		"user":    `{"access":"user"}`, "instance": `{"access":"instance"}`,
	}
	names, scopes := map[string][]string{}, []action.JSON{}
	for _, p := range t {
		names[p.Boundary] = append(names[p.Boundary], p.Name)
	}
	for boundary, held := range names {
		scopes = append(scopes, access[boundary].With("permissions", held))
	}
	return action.JSON(`{"id":9,"scopes":["granular"]}`).With("granular_scopes", scopes)
}

func (t token) holds(label, boundary string) bool {
	return slices.ContainsFunc(t, func(p core.Permission) bool {
		return p.Label == label && (p.Boundary == boundary || p.Boundary == "group" && boundary == "project")
	})
}

// row is a line of GitLab's REST tables. One without labels is not checked.
type row struct {
	route, boundary string
	labels          []string
	pattern         *regexp.Regexp
}

// restTable holds the rows by method, those with the fewest variables first.
type restTable struct {
	rows    map[string][]row
	matches sync.Map
}

func readRESTTable(t *testing.T) *restTable {
	table := &restTable{rows: map[string][]row{}}
	grape := strings.NewReplacer(`\\\(`, `\(`, `\\\)`, `\)`, `\(`, `(?:`, `\)`, `)?`)
	segment, rest := regexp.MustCompile(`:[a-z_]+`), regexp.MustCompile(`\\\*\w+`)
	for _, file := range []string{"rest.tsv", "rest-other.tsv"} {
		text, err := os.ReadFile(specs.Path(t, "gitlab/grants/"+file))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			cells := strings.Split(strings.TrimSpace(line), "\t")
			if cells[2] == "public" || cells[2] == "unavailable-catch-all" {
				continue
			}
			pattern := segment.ReplaceAllString(regexp.QuoteMeta(cells[1]), `[^/]+`)
			pattern = grape.Replace(rest.ReplaceAllString(pattern, `.+`))
			r := row{route: cells[1], boundary: cells[2], pattern: regexp.MustCompile("^" + pattern + "$")}
			if len(cells) > 3 {
				r.labels = append([]string{cells[3] + ": " + cells[4]}, cells[5:]...)
			}
			table.rows[cells[0]] = append(table.rows[cells[0]], r)
		}
	}
	variables := func(r row) int { return strings.Count(r.route, ":") + 2*strings.Count(r.route, "*") }
	for _, rows := range table.rows {
		slices.SortStableFunc(rows, func(a, b row) int { return variables(a) - variables(b) })
	}
	return table
}

// find returns the rows of the route that serves a request.
func (table *restTable) find(method, path string) (found []row) {
	if known, ok := table.matches.Load(method + path); ok {
		return known.([]row)
	}
	for _, r := range table.rows[method] {
		if found == nil && r.pattern.MatchString(path) || found != nil && r.route == found[0].route {
			found = append(found, r)
		}
	}
	if found == nil && method == "HEAD" {
		found = table.find("GET", path)
	}
	table.matches.Store(method+path, found)
	return found
}

// gitLab is version 19.7 with only private projects. Without a table it lets
// every request pass, as it does those for GraphQL.
type gitLab struct {
	walk.GitLab
	mu      sync.Mutex
	refused []string
}

// refusals takes the lock, as a session may still be reading its token or the version.
func (g *gitLab) refusals() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.refused
}

func newGitLab(table *restTable, t token) *gitLab {
	g := &gitLab{}
	g.Answer = func(sent walk.Sent) *core.Response {
		if table != nil && !sent.IsGraphQL() {
			if refusal := table.judge(sent, t); refusal != "" {
				g.mu.Lock()
				defer g.mu.Unlock()
				g.refused = append(g.refused, sent.Route()+": "+refusal)
				body := action.JSON(`{"error":"insufficient_granular_scope"}`).With("error_description", refusal)
				return walk.Respond(403, body)
			}
		}
		switch sent.Route() {
		case "GET /personal_access_tokens/self":
			return walk.Respond(200, t.record())
		case "GET /metadata":
			return walk.Respond(200, `{"version":"19.7.0-ee"}`)
		case "GET /namespaces":
			return walk.Respond(200, `[{"id":5,"plan":"ultimate"}]`)
		}
		return nil
	}
	return g
}

func (table *restTable) judge(sent walk.Sent, t token) (refusal string) {
	for _, r := range table.find(sent.Method, sent.Path) {
		if r.boundary == "project" && strings.HasPrefix(sent.Path, "/groups/") {
			continue // no project is in this request
		}
		if !slices.ContainsFunc(r.labels, func(label string) bool { return !t.holds(label, r.boundary) }) {
			return ""
		}
		labels := strings.Join(r.labels, ", ")
		refusal = fmt.Sprintf("Access denied: following %s permissions: [%s].", r.boundary, labels)
	}
	return cmp.Or(refusal, "Access denied: not for fine-grained tokens.")
}
