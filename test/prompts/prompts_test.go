// Package prompts_test runs every prompt on the sandbox and on recorded traffic.
package prompts_test

import (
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

// everyPrompt runs all 37, offered or not, with their required arguments and
// those in changed.
func everyPrompt(t *testing.T, s *core.Session, changed map[string]string, check func(t *testing.T, name, text string, err error)) {
	usual := map[string]string{"project_id": "acme/shop", "group_id": "acme", "merge_request_iid": "8", "username": "ben", "from": "v1.0.0", "to": "main", "target_branch": "main"}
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
			if args = append(args, a.Name); a.Description == "" {
				t.Errorf("%s: %s has no description", p.Name, a.Name)
			}
		}
		if got = append(got, p.Name+"\t"+strings.Join(args, ", ")); !strings.Contains(p.Description, "up to ") {
			t.Errorf("%s does not state its limit", p.Name)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestInTheDemo(t *testing.T) {
	everyPrompt(t, session(t, core.Options{ReadOnly: true}, sandbox.New(clock)), nil, func(t *testing.T, name, text string, err error) {
		clean(t, name, text, err)
		if !strings.Contains(text, "\n|-|") && !strings.Contains(text, "█") || strings.Contains(text, "demo-runners-token") {
			t.Errorf("no table or bar, or a secret, in:\n%s", text)
		}
	})
}

func TestOnAnEmptyProject(t *testing.T) {
	empty := &coretest.REST{DoFunc: func(_ context.Context, r *core.Request) (*core.Response, error) {
		body, ok := map[string]string{
			"/user": `{"id":1,"username":"ben"}`, "/users": `[{"id":1,"username":"ben"}]`, "/projects/1": `{"id":1,"default_branch":null}`, "/projects/1/push_rule": "null",
			"/projects/1/merge_requests/8": `{"iid":8,"state":"opened","description":null,"diff_refs":{}}`, "/projects/1/repository/compare": `{"commit":null,"commits":[],"diffs":[]}`,
		}[r.Path]
		switch {
		case r.Path == "/projects/1/pipelines/latest":
			return coretest.Respond(403, "{}"), nil
		case !ok:
			body = "[]"
		}
		return coretest.Respond(200, body), nil
	}}
	everyPrompt(t, session(t, core.Options{}, empty), map[string]string{"project_id": "1"}, func(t *testing.T, name, text string, err error) {
		if clean(t, name, text, err); strings.Contains(text, "mermaid") || strings.Contains(text, "the chart") {
			t.Errorf("an empty chart in:\n%s", text)
		}
	})
}

func TestAProjectThatDoesNotExistIsAnError(t *testing.T) {
	everyPrompt(t, session(t, core.Options{}, sandbox.New(clock)), map[string]string{"project_id": "acme/nope", "group_id": "nope"}, func(t *testing.T, _, text string, err error) {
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
	everyPrompt(t, s, map[string]string{"project_id": "acme/mobile", "merge_request_iid": "1", "from": "main"}, func(t *testing.T, name, text string, err error) {
		i := slices.IndexFunc(offered, func(p prompt.Prompt) bool { return p.Name == name })
		if works := i >= 0 && offered[i].Arguments[0].Name == "project_id"; works != (err == nil) || strings.Contains(text, "shop") {
			t.Errorf("%v\n%s", err, text)
		}
	})
	if len(offered) != 32 {
		t.Errorf("%d prompts are offered, want all but the five across projects", len(offered))
	}
	for _, r := range gitlab.Requests() {
		if r.Path != "/user" && r.Path != "/metadata" && r.Path != "/personal_access_tokens/self" && !strings.HasPrefix(r.Path, "/projects/acme%2Fmobile") {
			t.Errorf("read %s", r.Path)
		}
	}
}

// What the recordings lack, such as diffs, events, labels and milestones, comes
// from GitLab's documented examples.
func TestOnRecordedAnswersAndDocumentedExamples(t *testing.T) {
	variable := regexp.MustCompile(`(projects|groups|users)/[^/]+|(/)(\d+|:\w+|\{\w+\})`)
	shape := func(path string) string { return variable.ReplaceAllString(path, "$1$2*") }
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
	for _, kind := range []string{"/merge_requests", "/issues"} {
		bodies[kind], bodies["/groups*"+kind] = bodies["/projects*"+kind], bodies["/projects*"+kind]
	}
	bodies["/projects*/templates/issues"], bodies["/projects*/templates/merge_requests"] = bodies["/projects*/templates/*"], bodies["/projects*/templates/*"]
	bodies["/projects*/hooks"], bodies["/projects*/protected_branches"] = "["+bodies["/projects*/hooks/*"]+"]", "["+bodies["/projects*/protected_branches/*"]+"]"
	bodies["/projects*/merge_requests/*/diffs"], bodies["/projects*/pipelines/*/jobs"] = bodies["/projects*/repository/compare"].Get("diffs"), bodies["/projects*/jobs"]
	gitlab := &coretest.REST{DoFunc: func(_ context.Context, r *core.Request) (*core.Response, error) {
		if bodies[shape(r.Path)] == "" {
			t.Errorf("no recording or example of %s", shape(r.Path))
		}
		return coretest.Respond(200, string(bodies[shape(r.Path)])), nil
	}}
	everyPrompt(t, session(t, core.Options{}, gitlab), map[string]string{"days": "9000"}, func(t *testing.T, name, text string, err error) {
		clean(t, name, text, err)
		// These were worked out from the same files with Python's statistics module.
		want := map[string]string{
			"merge_velocity":       "- Mean time to merge: 42 minutes\n- Median time to merge: 12 minutes\n",
			"release_cadence":      "- Mean time between releases: 71.6 days\n- Median time between releases: 2.0 days\n",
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
