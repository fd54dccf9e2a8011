package core_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func withProjects(b *bench) {
	b.Handle("GET /groups/acme/projects", func(request *core.Request) (*core.Response, error) {
		q := request.Query
		if q.Get("include_subgroups") != "true" || q.Get("with_shared") != "false" || q.Get("archived") != "false" {
			b.t.Errorf("asked for the projects %s", q.Encode())
		}
		return paged(request, []action.Args{
			{"id": 1, "path_with_namespace": "acme/shop"}, {"id": 2, "path_with_namespace": "acme/web"},
			{"id": 3, "path_with_namespace": "acme/tools/cli"}, {"id": 4, "path_with_namespace": "acme/secret"},
		}), nil
	})
}

func TestEachNamesTheTargetsThatAreEmptyOrFailed(t *testing.T) {
	b := newBench(t, core.Options{})
	withProjects(b)
	b.On("GET "+shop+"/protected_branches", 200, `[{"id":1,"name":"main"},{"id":2,"name":"stable"}]`)
	b.On("GET /projects/acme%2Fweb/protected_branches", 200, `[]`)
	b.On("GET /projects/acme%2Fsecret/protected_branches", 403, `{"message":"403 Forbidden"}`)
	for _, scan := range []string{`{}`, `{"where":"name ~ a"}`} {
		result := b.call("branch.list_protected", `{"each":{"projects_in":"acme"},"scan":`+scan+`}`)
		coretest.Fields(t, result.Value, "each.targets", "4", "each.done", "2", "empty.0", "acme/web",
			"not_found.0", "acme/tools/cli", "failed.0.target", "acme/secret",
			"items.1.target", "acme/shop", "items.1.name", "stable",
			"scan.complete", map[bool]string{true: "false"}[scan != "{}"])
		contains(t, result.Text, "|acme/shop|", "acme/web", "403")
	}
	grouped := b.call("branch.list_protected", `{"projects_in":"acme","group_by":"target"}`)
	coretest.Fields(t, grouped.Value, "items.0.target", "acme/shop", "items.0.count", "2")
	b.fails("branch.list_protected", `{"projects_in":"acme","colour":"red"}`, core.Invalid, "colour")
}

func TestFilesShareTheBudget(t *testing.T) {
	const budget = 12_000
	b := newBench(t, core.Options{MaxResultBytes: budget})
	for name, lines := range map[string]int{"a": 5000, "b": 2, "c": 5000, "d": 2, "e": 2, "f": 2} {
		b.Handle("GET /projects/1/repository/files/"+name+"/raw", func(*core.Request) (*core.Response, error) {
			text := strings.Repeat("a line of "+name+"\n", lines)
			return coretest.Respond(200, text, "content-type", "text/plain"), nil
		})
	}
	result := b.call("repository.file_raw", `{"project_id":1,"each":{"file_path":["a","b","c","d","e","f"]}}`)
	if len(result.Value) > budget || len(result.Value) < budget/2 {
		t.Fatalf("%d bytes: %.500s", len(result.Value), result.Value)
	}
	for i, row := range result.Value.Items("items") {
		contains(t, row.Str("content"), "a line of "+row.Str("target"))
		if row.Has("continue_with") != (i == 0 || i == 2) {
			t.Errorf("row %d: %.200s", i, row)
		}
	}
	// One call goes on with all that were cut.
	rest := b.call("repository.file_raw", string(result.Value.Get("next_call.params"))).Value
	next := fmt.Sprint(result.Value.Int("items.2.end_line") + 1)
	coretest.Fields(t, rest, "items.#", "2", "items.1.start_line", next)
	contains(t, rest.Str("items.1.content"), "a line of c")
}

func issueRefs(n int) string {
	var refs []string
	for i := range n {
		refs = append(refs, fmt.Sprint("acme/shop#", i+1))
	}
	return string(action.Marshal(refs))
}

func closeAll(n int) string {
	return `{"state_event":"close","confirm":true,"each":{"issue_iid":` + issueRefs(n) + `}}`
}

func retitle(one, other string) string {
	return `{"title":"t","confirm":true,"each":{"issue_iid":[` + one + `,` + other + `]}}`
}

func TestASelectorNeverWrites(t *testing.T) {
	b := permissive(t, core.Options{})
	serve(b, groupIssues, sampleIssues(rand.New(rand.NewPCG(1, 1)), 300))
	const list = `"action":"issue.list_group","params":{"group_id":"acme"}`
	const from = `"each":{"from":{` + list + `,"scan":{"where":"iid <= 40"}}}`
	preview := b.call("issue.update", `{"state_event":"close","add_labels":"stale","confirm":true,`+from+`}`)
	b.wroteNothing()
	next := preview.Value.Get("next_call.params")
	if next.Get("each.issue_iid") != action.JSON(issueRefs(40)) || next.Has("confirm") {
		t.Fatal(preview.Value)
	}
	b.fails("issue.update", string(next), core.Unconfirmed, "writes to 40 targets")
	b.wroteNothing()
	done := b.call("issue.update", string(next.With("confirm", true)))
	if done.Value.Int("each.done") != 40 || len(b.Writes()) != 40 {
		t.Errorf("%d writes: %s", len(b.Writes()), done.Value)
	}

	// An item is never taken for a thing of another sort.
	b.fails("merge_request.update", `{"state_event":"close",`+from+`}`, core.Invalid, "merge_request_iid")
	serve(b, "GET /projects/1/pipelines", []action.Args{{"id": 7, "project_id": 1}})
	const pipelines = `{"each":{"from":{"action":"pipeline.list","params":{"project_id":1}}}}`
	b.fails("job.retry", pipelines, core.Invalid, "give no job_id")
	coretest.Fields(t, b.call("pipeline.retry", pipelines).Value, "next_call.params.each.params.0.pipeline_id", "7")
}

func TestOneBadTargetStopsAllWrites(t *testing.T) {
	b := permissive(t, core.Options{})
	b.fails("issue.create", `{"project_id":1,"confirm":true,"each":{"params":[{"title":"A"},{"titel":"B"}]}}`,
		core.Invalid, "nothing was written", "titel")
	b.fails("issue.update", retitle(`1`, `""`), core.Invalid, "blank")
	b.fails("issue.update", closeAll(501), core.Invalid, "500")
	b.call("project.archive", `{"project_id":1,"confirm":true,"each":{"project_id":[]}}`)
	b.wroteNothing()

	b = permissive(t, core.Options{AllowedNamespaces: []string{"acme"}})
	b.On("GET "+shop, 200, `{"id":1,"path_with_namespace":"acme/shop"}`)
	b.fails("issue.update", retitle(`"acme/shop#1"`, `"other/x#1"`), core.Withheld)
	b.wroteNothing()

	b = permissive(t, core.Options{SafeMode: true})
	contains(t, b.call("issue.update", closeAll(3)).Text, "PUT "+shop+"/issues/1", "PUT "+shop+"/issues/3")
	b.wroteNothing()
}

func TestEachSendsNoWriteTwiceAndKeepsTheOrderOfWhatItCreates(t *testing.T) {
	b := permissive(t, core.Options{})
	b.call("issue.update", retitle(`"acme/shop#1"`, `"`+instance+`/acme/shop/-/issues/1"`))
	args, _ := action.ParseArgs(`{"project_id":1,"each":{"params":[{"title":"A"},{"title":"B"},{"title":"C"}]}}`)
	asker := coretest.Asker(func(q action.Question) (action.Answer, error) {
		contains(t, q.Message, "3 targets", `"A"`, `"C"`)
		return action.Answer{Accepted: true}, nil
	})
	call := core.Call{Action: "issue.create", Args: args, Asker: asker, AskToConfirm: true}
	_, err := b.session.Call(t.Context(), call)
	var titles string
	for _, write := range b.Writes() {
		titles += write.Body.Str("title")
	}
	if titles != "tABC" || err != nil {
		t.Errorf("wrote %q: %v", titles, err)
	}
}

func TestTheTimeThatAUserTakesToAgreeIsNotTheCalls(t *testing.T) {
	b := permissive(t, core.Options{})
	args, _ := action.ParseArgs(`{"title":"t","each":{"issue_iid":` + issueRefs(3) + `}}`)
	asker := coretest.Asker(func(action.Question) (action.Answer, error) {
		b.clock.Advance(5 * time.Minute)
		return action.Answer{Accepted: true}, nil
	})
	call := core.Call{Action: "issue.update", Args: args, Asker: asker, AskToConfirm: true}
	if _, err := b.session.Call(t.Context(), call); err != nil || len(b.Writes()) != 3 {
		t.Errorf("%d writes: %v", len(b.Writes()), err)
	}
}

func TestASlowGitLabEndsTheCallInTime(t *testing.T) {
	b := permissive(t, core.Options{})
	b.Handle("POST /projects/1/issues", func(*core.Request) (*core.Response, error) {
		b.clock.Advance(19 * time.Second)
		return coretest.Respond(201, `{"iid":1}`), nil
	})
	result := b.call("issue.create", `{"project_id":1,"confirm":true,"each":{"title":["A","B","C","D"]}}`)
	coretest.Fields(t, result.Value, "each.done", "2", "not_started.0", "C", "next_call.params.each.title.#", "2")
}

func TestASelectedVariableKeepsItsScope(t *testing.T) {
	b := permissive(t, core.Options{})
	serve(b, "GET /projects/1/variables", []action.Args{
		{"key": "A", "environment_scope": "*"}, {"key": "A", "environment_scope": "production"}, {"key": "B"},
	})
	const from = `{"action":"ci_variable.list","params":{"project_id":1},"scan":{"where":"key = A"}}`
	next := b.call("ci_variable.update", `{"value":"new","each":{"from":`+from+`}}`).Value.Get("next_call.params")
	b.call("ci_variable.update", string(next.With("value", "new").With("confirm", true)))
	var scopes []string
	for _, write := range b.Writes() {
		scopes = append(scopes, write.Body.Str("filter.environment_scope")+write.Query.Get("filter[environment_scope]"))
	}
	if slices.Sort(scopes); !slices.Equal(scopes, []string{"*", "production"}) {
		t.Errorf("wrote to the scopes %q for %s", scopes, next)
	}
}

func TestGuessesLeadToScanAndEach(t *testing.T) {
	b := permissive(t, core.Options{})
	b.fails("issue.get", `{"project_id":1,"issue_iid":[1,2]}`, core.Invalid, `each: {"issue_iid": [...]}`)
	b.fails("issue.get", `{"project_id":1,"each":[1,2]}`, core.Invalid, `{"PARAMETER": [values]}`)
	b.fails("issue.list", `{"project_id":1,"groupBy":"state"}`, core.Invalid, "add scan")
	b.fails("issue.get", `{"project_id":1,"for_each":[1,2]}`, core.Invalid, "add each")
	serve(b, groupIssues, []action.Args{{"id": 1, "weight": 1}, {"id": 2, "weight": 5}})
	heaviest := b.call("issue.list_group", `{"group_id":"acme","sort":"-weight","top":1}`)
	coretest.Fields(t, heaviest.Value, "items.0.weight", "5")
	sets := b.call("issue.get", `{"project_id":1,"each":[{"issue_iid":1},{"issue_iid":2}]}`)
	coretest.Fields(t, sets.Value, "each.done", "2")
}

func TestProgressGoesOnAfterASelector(t *testing.T) {
	b := newBench(t, core.Options{})
	withProjects(b)
	var last string
	progress := coretest.Progress(func(_, _ int64, message string) { last = message })
	call := core.Call{Action: "branch.list_protected", Args: action.Args{"projects_in": "acme"}, Progress: progress}
	if _, err := b.session.Call(t.Context(), call); err != nil || last != "Read 4 of 4" {
		t.Errorf("the last report was %q (%v)", last, err)
	}
}

func TestEachStopsBeforeItsRowsOutgrowTheLimit(t *testing.T) {
	b := newBench(t, core.Options{})
	issue, numbers := `{"iid":1,"description":"`+strings.Repeat("x", 100<<10)+`"}`, []string{}
	for iid := 1; iid <= 100; iid++ {
		b.On(fmt.Sprint("GET /projects/1/issues/", iid), 200, issue)
		numbers = append(numbers, fmt.Sprint(iid))
	}
	result := b.call("issue.get", `{"project_id":1,"each":{"issue_iid":[`+strings.Join(numbers, ",")+`]}}`)
	if !strings.Contains(result.Text, "over 4 MiB") || b.count("GET /projects/1/issues/100") != 0 {
		t.Errorf("%.600s", result.Text)
	}
}
