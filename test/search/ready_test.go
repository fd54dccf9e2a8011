package search_test

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/wire"
)

// placeholders turns those of an example into things of the sandbox.
var placeholders = strings.NewReplacer(
	"<text>", "FROM node:16", "<label>", "stale", "<milestone>", "Sprint 41", "<new milestone>", "Sprint 42",
	"<key>", "DEPLOY_TOKEN", "<value>", "sample-new-value", "<issue_iid>", "5", "<merge_request_iid>", "5",
	"<path>", "name", "<username>", "alex", `"pipeline_id":1,`, `"pipeline_id":1001,`,
)

// place is a group of the sandbox, with one of its projects.
type place struct{ group, project string }

var small, large = place{"acme", "acme/shop"}, place{"globex", "globex/api"}

func newSandbox(t *testing.T) (*core.Engine, *core.Session) {
	t.Helper()
	engine, err := core.NewEngine(catalog.Actions(), core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	clock := &coretest.Clock{Start: time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC)}
	gitlab := sandbox.New(clock)
	connection := core.Connection{URL: sandbox.URL, REST: gitlab, GraphQL: gitlab.GraphQL(), Clock: clock}
	return engine, engine.NewSession(connection)
}

func (p place) fill(t *testing.T, params action.JSON) action.Args {
	t.Helper()
	places := strings.NewReplacer(
		`"group/project"`, `"`+p.project+`"`, `"group"`, `"`+p.group+`"`, `\u003c`, "<", `\u003e`, ">",
	)
	args, err := action.ParseArgs(placeholders.Replace(places.Replace(string(params))))
	if err != nil {
		t.Fatal(err)
	}
	return args
}

// groupJobs have a part of the call that each must get, and a member that its answer must have.
var groupJobs = []struct{ sentence, action, call, answer string }{
	{"open bugs for each assignee", "issue.list", `"labels":"bug"`, "items.0.count"},
	{"how many open issues per assignee across the group", "issue.list_group", "assignees.username", "items.0.count"},
	{"who has the most open issues?", "issue.list", "assignees.username", "items.0.count"},
	{"incidencias cerradas por mes", "issue.list", "closed_at:month", "items.0.count"},
	{"median time to merge", "merge_request.list", "merged_at - created_at", "items.0.median"},
	{"average time to merge in our group", "merge_request.list_group", "merged_at - created_at", "items.0.mean"},
	{"how many merge requests were merged?", "merge_request.list", `"state":"merged"`, "scan.matched"},
	{"how many commits did someone make", "repository.commit_list", "author_name", "items.0.count"},
	{"how many branches are there", "branch.list", `"stats":"count"`, "scan.matched"},
	{"slowest jobs", "job.list_project", `"sort":"-median"`, "items.0.median"},
	{"least reliable jobs across the group", "job.list_project", "projects_in", "items.0.share"},
	{"pipeline success rate", "pipeline.list", "status = success", "items.0.share"},
	{"which projects have no protected branch", "branch.list_protected", `"stats":"count"`, "empty.0"},
	{"¿qué proyectos no tienen ramas protegidas?", "branch.list_protected", "projects_in", "empty.0"},
	{"projects with tokens about to expire", "access.token_project_list", "expires_at", "items.0.target"},
	{"which projects are still on an old image", "repository.file_raw", "Dockerfile", "items.0.target"},
	{"read several files", "repository.file_get", `"each":{"file_path":[`, "items.0.target"},
	{"list the labels, all of them", "project.label_list", `"scan"`, "items.0.name"},
	{"all of them", "issue.list", `"scan"`, "items.0.title"},
	{"label and close 40 stale issues", "issue.update", "90 days ago", "next_call"},
	{"close all of them", "issue.update", `"state_event":"close"`, "next_call"},
	{"move the group's open issues to the next milestone", "issue.update", "issue.list_group", "next_call"},
	{"rotate a variable across projects", "ci_variable.update", "ci_variable.list", "next_call"},
}

func dial(t *testing.T, engine *core.Engine, session *core.Session, surface mcp.Surface) *wire.Client {
	t.Helper()
	server, err := mcp.NewServer(engine, mcp.OneSession(session), mcp.Options{Surface: surface})
	if err != nil {
		t.Fatal(err)
	}
	serverIn, in := io.Pipe()
	out, serverOut := io.Pipe()
	go func() { serverOut.CloseWithError(server.ServeStdio(t.Context(), serverIn, serverOut, 0)) }()
	t.Cleanup(func() { in.Close() })
	return wire.Dial(t, in, out)
}

func TestAGroupJobGetsACallThatRunsOnEverySurface(t *testing.T) {
	engine, session := newSandbox(t)
	for _, surface := range []mcp.Surface{mcp.Dynamic, mcp.Split, mcp.Meta, mcp.Individual} {
		client := dial(t, engine, session, surface)
		for _, job := range groupJobs {
			found := find(t, session, job.sentence).Value // as --tool-search does, where no tool searches
			if surface == mcp.Dynamic || surface == mcp.Split {
				found = client.Call("gitlab_find_action", action.Args{"query": job.sentence}).Value
			}
			example := found.Get("results.0.example")
			if example.Str("action") != job.action || !strings.Contains(string(example), job.call) {
				t.Errorf("%s: %q gives %s, want %s with %s", surface, job.sentence, example, job.action, job.call)
				continue
			}
			entry, _ := engine.Entry(job.action)
			params := large.fill(t, example.Get("params"))
			tool, arguments := found.Str("results.0.tool"), action.Args{"action": job.action, "params": params}
			switch surface {
			case mcp.Dynamic:
				tool = "gitlab_execute_action"
			case mcp.Meta:
				_, arguments["action"], _ = strings.Cut(job.action, ".")
				tool = entry.MetaTool
			case mcp.Individual:
				tool, arguments = entry.Tool, params
			}
			if result := client.Call(tool, arguments); result.IsError || !result.Value.Has(job.answer) {
				t.Errorf("%s: %s has no %s in %.400s", surface, example, job.answer, result.Text)
			}
		}
	}
}

// sentenceFor says a cue of calls.txt as a person might.
var sentenceFor = strings.NewReplacer(`"`, "", "per-", "then per ", "across", "then across", "allofthem", "all of them")

// contains reports whether a value has all of a part, where null stands for what is absent.
func contains(value, part action.JSON) bool {
	if !part.IsObject() {
		return string(action.Marshal(part)) == string(value) || part == "null" && value == ""
	}
	members, _ := action.ParseArgs(string(part))
	for name := range members {
		if !contains(value.Get(name), part.Get(name)) {
			return false
		}
	}
	return true
}

func TestEveryPartOfAReadyCallRuns(t *testing.T) {
	text, err := os.ReadFile("../../core/internal/search/calls.txt")
	if err != nil {
		t.Fatal(err)
	}
	_, session := newSandbox(t)
	var actions []string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		cues, part, isPart := strings.Cut(line, ": ")
		switch {
		case line == "[lists]" || line == "[in a project]":
			actions = []string{"branch.list", "project.members"}
		case strings.HasPrefix(line, "["):
			actions = strings.Fields(strings.Trim(line, "[]"))
		case isPart && line[0] != '#':
			metItems := false
			for _, id := range actions {
				var params action.JSON
				for cue := range strings.SplitSeq(cues, ", ") {
					if params = readyCall(t, session, id, cue); !contains(params, action.JSON(part)) {
						t.Errorf("%s with %q gives %s, which lacks %s", id, cue, params, part)
					}
				}
				metItems = run(t, session, id, params) || metItems
			}
			if !metItems && strings.Contains(part, `"scan"`) && !strings.Contains(part, `"each"`) {
				t.Errorf("%s meets no items, so a wrong path would go unnoticed", line)
			}
		}
	}
}

// run sends a call to ever larger places until it meets items.
func run(t *testing.T, session *core.Session, id string, params action.JSON) (metItems bool) {
	t.Helper()
	var failures []error
	tries := []action.Args{small.fill(t, params), large.fill(t, params)}
	if params.Has("project_id") {
		wholeGroup := action.Args{"project_id": nil, "each": map[string]any{"projects_in": large.group}}
		tries = append(tries, large.fill(t, params).With(wholeGroup))
	}
	for _, args := range tries {
		result, err := session.Call(t.Context(), core.Call{Action: id, Args: args})
		if err != nil {
			failures = append(failures, err)
		} else if result.Value.Int("scan.scanned") > 0 || !params.Has("scan") && result.Value.Int("each.targets") > 0 {
			return true
		}
	}
	if len(failures) == len(tries) || slices.ContainsFunc(failures, isInvalid) {
		t.Errorf("%s %s: %v", id, params, failures)
	}
	return false
}

func isInvalid(err error) bool { return core.ErrorCode(err) == core.Invalid }

// readyCall returns the params that an action gets for a cue. A cue that only
// narrows a call gives no scan or each, so the second sentence asks for one.
func readyCall(t *testing.T, session *core.Session, id, cue string) action.JSON {
	t.Helper()
	subject := map[string]string{
		"issue.update": "change the title", "merge_request.update": "change the target branch",
		"ci_variable.update": "update the variable", "ci_variable.delete": "delete the variable",
	}[id]
	if subject == "" {
		subject = strings.NewReplacer(".", " ", "_group", "", "_global", "", "_all", "", "_", " ").Replace(id)
	}
	for _, more := range []string{"", ", all of them"} {
		sentence := subject + ", " + sentenceFor.Replace(cue) + more
		result, err := session.Find(t.Context(), sentence, 50)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range result.Value.Items("results") {
			params := match.Get("example.params")
			if match.Str("id") == id && (params.Has("scan") || params.Has("each")) {
				return params
			}
		}
	}
	return ""
}

func TestAConditionIsNoChangeAndADenialNoFilter(t *testing.T) {
	_, session := newSession(t)
	for sentence, absent := range map[string]string{
		"close all issues with the label wontfix":  "add_labels",
		"remove the label from all issues":         "add_labels",
		"close the issues of the milestone":        "milestone",
		"how many merge requests were not merged?": "state",
	} {
		params := find(t, session, sentence).Value.Get("results.0.example.params")
		if params.Has(absent) || !params.Has("scan") && !params.Has("each") {
			t.Errorf("%q gives %s", sentence, params)
		}
	}
}

func TestAPlainRequestGetsAPlainCall(t *testing.T) {
	_, session := newSession(t)
	for _, sentence := range []string{
		"list the open issues", "show me all merge requests", "close issue 12", "add labels to the issue",
		"issues created by me", "sort the issues by label", "move the project to another group",
		"groups with access to the project", "projects I have access to", "list the issues of the group",
		"issue.list", "how many approvals are left", "close issues 3 and 4", "close issues #3 and #4",
	} {
		example := find(t, session, sentence).Value.Get("results.0.example")
		if example.Has("params.scan") || example.Has("params.each") {
			t.Errorf("%q gives %s", sentence, example)
		}
	}
}
