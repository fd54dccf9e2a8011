// Package prompts_test runs every prompt on the sandbox and on recorded traffic.
package prompts_test

import (
	"cmp"
	"context"
	"iter"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/prompt"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

var clock = &coretest.Clock{Start: time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)}

func session(t *testing.T, options core.Options, rest core.REST) *core.Session {
	options.Tier = new(action.Premium)
	return walk.Engine(t, options).NewSession(core.Connection{URL: sandbox.URL, REST: rest, Clock: clock})
}

// usual are the values of the required arguments, in the sandbox.
var usual = map[string]string{
	"project_id": "acme/shop", "group_id": "acme", "merge_request_iid": "8", "username": "ben",
	"from": "v1.0.0", "to": "main", "target_branch": "main",
}

// checker judges what a prompt gave.
type checker func(t *testing.T, name, text string, err error)

// everyPrompt runs all 37, offered or not, with their required arguments and
// those in changed.
func everyPrompt(t *testing.T, s *core.Session, changed map[string]string, check checker) {
	all := prompt.List(t.Context(), session(t, core.Options{}, &coretest.REST{}))
	if len(all) != 37 {
		t.Fatalf("%d prompts", len(all))
	}
	for _, p := range all {
		args := map[string]string{}
		for _, a := range p.Arguments {
			if value, ok := changed[a.Name]; ok {
				args[a.Name] = value
			} else if a.Required {
				args[a.Name] = usual[a.Name]
			}
		}
		t.Run(p.Name, func(t *testing.T) {
			text, err := prompt.Get(t.Context(), s, p.Name, args)
			check(t, p.Name, text, err)
		})
	}
}

// junk is what a missing value or a division by zero leaves in a text.
var junk = regexp.MustCompile(`%!|NaN|Inf\b|<nil>|0001-01-01|\|!\||106751|Not read: the`)

func clean(t *testing.T, _, text string, err error) {
	if found := junk.FindString(text); err != nil || found != "" || !strings.Contains(text, "\n## Your task\n") {
		t.Fatalf("%v %q in:\n%s", err, found, text)
	}
}

func TestNamesAndArgumentsAreTheDocumentedOnes(t *testing.T) {
	document, err := os.ReadFile(specs.Path(t, "spec/resources-and-prompts.es.txt"))
	if err != nil {
		t.Fatal(err)
	}
	_, tables, _ := strings.Cut(string(document), " (12)\n")
	tables, _, _ = strings.Cut(tables, " comunes\n")
	want := regexp.MustCompile(`(?m)^[a-z_]+\t[a-z_*, ]+`).FindAllString(tables, -1)
	slices.Sort(want)
	var got []string
	for _, p := range prompt.List(t.Context(), session(t, core.Options{}, &coretest.REST{})) {
		var args []string
		for _, a := range p.Arguments {
			if a.Required {
				a.Name += "*"
			}
			args = append(args, a.Name)
			if a.Description == "" {
				t.Errorf("%s: %s has no description", p.Name, a.Name)
			}
		}
		got = append(got, p.Name+"\t"+strings.Join(args, ", "))
		if !strings.Contains(p.Description, "up to ") {
			t.Errorf("%s does not state its limit", p.Name)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestInTheDemo(t *testing.T) {
	s := session(t, core.Options{ReadOnly: true}, sandbox.New(clock))
	everyPrompt(t, s, nil, func(t *testing.T, name, text string, err error) {
		clean(t, name, text, err)
		hasTableOrBar := strings.Contains(text, "\n|-|") || strings.Contains(text, "█")
		if !hasTableOrBar || strings.Contains(text, "demo-runners-token") {
			t.Errorf("no table or bar, or a secret, in:\n%s", text)
		}
	})
}

func TestOnAnEmptyProject(t *testing.T) {
	objects := map[string]string{
		"/user":                          `{"id":1,"username":"ben"}`,
		"/users":                         `[{"id":1,"username":"ben"}]`,
		"/projects/1":                    `{"id":1,"default_branch":null}`,
		"/projects/1/push_rule":          "null",
		"/projects/1/merge_requests/8":   `{"iid":8,"state":"opened","description":null,"diff_refs":{}}`,
		"/projects/1/repository/compare": `{"commit":null,"commits":[],"diffs":[]}`,
	}
	empty := &coretest.REST{DoFunc: func(_ context.Context, r *core.Request) (*core.Response, error) {
		return coretest.Respond(200, cmp.Or(objects[r.Path], "[]")), nil
	}}
	empty.On("GET /projects/1/pipelines/latest", 403, "{}")
	s := session(t, core.Options{}, empty)
	everyPrompt(t, s, map[string]string{"project_id": "1"}, func(t *testing.T, name, text string, err error) {
		clean(t, name, text, err)
		if strings.Contains(text, "mermaid") || strings.Contains(text, "the chart") {
			t.Errorf("an empty chart in:\n%s", text)
		}
	})
}

func TestAProjectThatDoesNotExistIsAnError(t *testing.T) {
	s := session(t, core.Options{}, sandbox.New(clock))
	missing := map[string]string{"project_id": "acme/nope", "group_id": "nope"}
	everyPrompt(t, s, missing, func(t *testing.T, _, text string, err error) {
		if strings.Contains(text, "nope") || err != nil && core.ErrorCode(err) != core.NotFound {
			t.Errorf("%v\n%s", err, text)
		}
	})
}

func TestAllowedNamespacesHold(t *testing.T) {
	demo := sandbox.New(clock)
	gitlab := &coretest.REST{DoFunc: demo.Do}
	s := session(t, core.Options{AllowedNamespaces: []string{"acme/mobile"}}, gitlab)
	everyPrompt(t, s, nil, func(t *testing.T, _, text string, err error) {
		if core.ErrorCode(err) != core.Withheld {
			t.Errorf("%v\n%s", err, text)
		}
	})
	offered := prompt.List(t.Context(), s)
	inMobile := map[string]string{"project_id": "acme/mobile", "merge_request_iid": "1", "from": "main"}
	everyPrompt(t, s, inMobile, func(t *testing.T, name, text string, err error) {
		i := slices.IndexFunc(offered, func(p prompt.Prompt) bool { return p.Name == name })
		shouldWork := i >= 0 && offered[i].Arguments[0].Name == "project_id"
		if shouldWork != (err == nil) || strings.Contains(text, "shop") {
			t.Errorf("%v\n%s", err, text)
		}
	})
	if len(offered) != 32 {
		t.Errorf("%d prompts are offered, want all but the five across projects", len(offered))
	}
	aboutTheSession := []string{"/user", "/metadata", "/personal_access_tokens/self"}
	for _, r := range gitlab.Requests() {
		if !slices.Contains(aboutTheSession, r.Path) && !strings.HasPrefix(r.Path, "/projects/acme%2Fmobile") {
			t.Errorf("read %s", r.Path)
		}
	}
}

var pathVariable = regexp.MustCompile(`(projects|groups|users)/[^/]+|(/)(\d+|:\w+|\{\w+\})`)

// shape is a path with a star for each ID.
func shape(path string) string { return pathVariable.ReplaceAllString(path, "$1$2*") }

// realBodies returns the longest recorded answer for each shape. What the
// recordings lack, such as diffs, events, labels and milestones, comes from
// GitLab's documented examples, or from a route that gives the same objects.
func realBodies(t *testing.T) map[string]action.JSON {
	bodies := map[string]action.JSON{}
	for line := range lines(t, "gitlab/recorded/ogr.jsonl") {
		address, _ := url.Parse(line.Str("url"))
		key := shape(strings.TrimPrefix(address.EscapedPath(), "/api/v4"))
		if line.Str("method") == "GET" && line.Int("status") == 200 && len(line.Get("body")) > len(bodies[key]) {
			bodies[key] = line.Get("body")
		}
	}
	for line := range lines(t, "gitlab/endpoints.jsonl") {
		if key := shape(line.Str("path")); line.Str("method") == "GET" && bodies[key] == "" {
			bodies[key] = line.Get("example_responses.0")
		}
	}
	for missing, alike := range map[string]string{
		"/merge_requests":                     "/projects*/merge_requests",
		"/groups*/merge_requests":             "/projects*/merge_requests",
		"/issues":                             "/projects*/issues",
		"/groups*/issues":                     "/projects*/issues",
		"/projects*/templates/issues":         "/projects*/templates/*",
		"/projects*/templates/merge_requests": "/projects*/templates/*",
		"/projects*/pipelines/*/jobs":         "/projects*/jobs",
	} {
		bodies[missing] = bodies[alike]
	}
	for _, list := range []string{"/projects*/hooks", "/projects*/protected_branches"} {
		bodies[list] = "[" + bodies[list+"/*"] + "]"
	}
	bodies["/projects*/merge_requests/*/diffs"] = bodies["/projects*/repository/compare"].Get("diffs")
	return bodies
}

func TestOnRecordedAnswersAndDocumentedExamples(t *testing.T) {
	bodies := realBodies(t)
	gitlab := &coretest.REST{DoFunc: func(_ context.Context, r *core.Request) (*core.Response, error) {
		if bodies[shape(r.Path)] == "" {
			t.Errorf("no recording or example of %s", shape(r.Path))
		}
		return coretest.Respond(200, string(bodies[shape(r.Path)])), nil
	}}
	s := session(t, core.Options{}, gitlab)
	everyPrompt(t, s, map[string]string{"days": "9000"}, func(t *testing.T, name, text string, err error) {
		clean(t, name, text, err)
		// These were worked out from the same files with Python's statistics module.
		want := map[string]string{
			"merge_velocity": "- Mean time to merge: 42 minutes\n- Median time to merge: 12 minutes\n",
			"release_cadence": "- Mean time between releases: 71.6 days\n" +
				"- Median time between releases: 2.0 days\n",
			"project_contributors": "- Commits: 120\n",
			"project_health_check": "- Merged and not deleted: 3\n",
		}[name]
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	})
}

func lines(t *testing.T, file string) iter.Seq[action.JSON] {
	content, err := os.ReadFile(specs.Path(t, file))
	if err != nil {
		t.Fatal(err)
	}
	return func(yield func(action.JSON) bool) {
		for line := range strings.Lines(string(content)) {
			if !yield(action.JSON(line)) {
				return
			}
		}
	}
}
