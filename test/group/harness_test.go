// Package group_test does whole jobs on the sandbox's group globex, and checks
// each by a plain count of what the sandbox's own API gives.
package group_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/groupjobs"
)

var today = time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC)

type demo struct {
	*testing.T
	gitlab *sandbox.GitLab
	// rest is the way to gitlab, and budget the size limit, or 0 for the default.
	rest    core.REST
	budget  int
	session *core.Session
}

func newDemo(t *testing.T) *demo {
	t.Parallel()
	gitlab := sandbox.New(&coretest.Clock{Start: today})
	return (&demo{T: t, gitlab: gitlab, rest: gitlab}).connect()
}

// connect starts a new session with the demo's settings.
func (d *demo) connect() *demo {
	engine, err := core.NewEngine(catalog.Actions(), core.Options{MaxResultBytes: d.budget})
	if err != nil {
		d.Fatal(err)
	}
	d.session = engine.NewSession(core.Connection{URL: sandbox.URL, REST: d.rest, Clock: &coretest.Clock{Start: today}})
	return d
}

func (d *demo) call(id string, params action.JSON) action.JSON {
	d.Helper()
	args, err := action.ParseArgs(string(params))
	if err != nil {
		d.Fatal(err)
	}
	result, err := d.session.Call(d.Context(), core.Call{Action: id, Args: args})
	if err != nil {
		d.Fatalf("%s %.300s: %v", id, params, err)
	}
	if size := max(len(result.Value), len(result.Text)); d.budget > 0 && size > d.budget {
		d.Errorf("%s gave %d bytes, with a limit of %d", id, size, d.budget)
	}
	return result.Value
}

// do takes one call for a question and two for a change.
func (d *demo) do(job groupjobs.Job) action.JSON {
	d.Helper()
	result := d.call(job.Action, job.Params)
	if params := job.Confirmed(result); params != "" {
		result = d.call(job.Action, params)
	}
	if result.Has("next_call") || strings.Contains(string(result.Get("notices")), "Not complete") {
		d.Errorf("%s is not finished: %s", job.Title, result)
	}
	return result
}

// get asks the sandbox itself, past the engine.
func (d *demo) get(path string) *httptest.ResponseRecorder {
	recorder := httptest.NewRecorder()
	d.gitlab.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/api/v4"+path, nil))
	return recorder
}

// item has the fields that the counts need, of any sort of thing.
type item struct {
	Name, Key, Value, State, Status string
	Path                            string `json:"path_with_namespace"`
	Archived                        bool
	Duration                        float64
	Labels                          []string
	Assignees                       []struct{ Username string }
	Milestone                       struct{ Title string }
	References                      struct{ Full string }
	Created                         time.Time `json:"created_at"`
	Updated                         time.Time `json:"updated_at"`
	Merged                          time.Time `json:"merged_at"`
	Expires                         string    `json:"expires_at"`
}

func (d *demo) list(path string, filters ...string) (all []item) {
	for page := "1"; page != ""; {
		answer := d.get(path + "?" + strings.Join(append(filters, "per_page=100", "page="+page), "&"))
		var items []item
		if err := json.Unmarshal(answer.Body.Bytes(), &items); err != nil {
			d.Fatalf("%s: %v", path, err)
		}
		all, page = append(all, items...), answer.Header().Get("X-Next-Page")
	}
	return all
}

func (d *demo) issues() []item { return d.list("/groups/globex/issues") }

// projects returns the paths of the group's own live projects.
func (d *demo) projects() (paths []string) {
	for _, project := range d.list("/groups/globex/projects", "include_subgroups=true") {
		if !project.Archived && strings.HasPrefix(project.Path, "globex/") {
			paths = append(paths, project.Path)
		}
	}
	return paths
}

func in(project, path string) string { return "/projects/" + url.PathEscape(project) + path }

// columns returns some members of each row, with spaces between them.
func columns(rows []action.JSON, paths ...string) (lines []string) {
	for _, row := range rows {
		var cells []string
		for _, path := range paths {
			cells = append(cells, row.Str(path))
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return lines
}

func line(cells ...any) string { return strings.TrimSpace(fmt.Sprintln(cells...)) }

// same compares two lists in any order. An empty one would prove nothing.
func (d *demo) same(what string, got, want []string) {
	d.Helper()
	if len(want) == 0 || !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		d.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}
