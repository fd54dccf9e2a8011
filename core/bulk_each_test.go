package core_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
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
	if len(result.Value) > budget || len(result.Value) < budget/2 || result.Value.Has("next_call") {
		t.Fatalf("%d bytes: %.500s", len(result.Value), result.Value)
	}
	for i, row := range result.Value.Items("items") {
		contains(t, row.Str("content"), "a line of "+row.Str("target"))
		if row.Has("continue_with") != (i == 0 || i == 2) {
			t.Errorf("row %d: %.200s", i, row)
		}
	}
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

func TestAFaultAtAnyPointLeavesAReportThatMatchesWhatGitLabReceived(t *testing.T) {
	const targets = 24
	faults := []string{"cancel", "reset", "502", "403", "429", "slow", "403 from now on"}
	b := permissive(t, core.Options{})
	for seed := range targets * len(faults) {
		fault, faultAt := faults[seed%len(faults)], seed/len(faults)+1
		ctx, cancel := context.WithCancel(t.Context())
		var mu sync.Mutex
		received, acted, count := map[string]int{}, map[string]bool{}, 0
		b.DoFunc = func(_ context.Context, request *core.Request) (*core.Response, error) {
			if request.Method != "PUT" {
				return coretest.Respond(200, `{}`), nil
			}
			mu.Lock()
			defer mu.Unlock()
			name := "acme/shop#" + strings.TrimPrefix(request.Path, shop+"/issues/")
			received[name]++
			count++
			switch hit := count == faultAt; {
			case hit && fault == "403", count >= faultAt && fault == "403 from now on":
				return coretest.Respond(403, `{}`), nil
			case hit && fault == "429":
				received[name]-- // GitLab refuses it before looking at it.
				return coretest.Respond(429, `{}`), nil
			case hit && fault == "502":
				return coretest.Respond(502, `{}`), nil
			case hit && fault == "reset":
				acted[name] = true
				return nil, errors.New("connection reset")
			case hit && fault == "cancel":
				cancel()
			case hit && fault == "slow":
				b.clock.Advance(time.Minute)
			}
			acted[name] = true
			return coretest.Respond(200, `{"state":"closed"}`), nil
		}
		args, _ := action.ParseArgs(closeAll(targets))
		result, err := b.session.Call(ctx, core.Call{Action: "issue.update", Args: args})
		cancel()
		if err != nil {
			t.Fatalf("%s at %d: %v", fault, faultAt, err)
		}
		if result.Value.Int("each.done") == targets { // Then their names are left out.
			result.Value = result.Value.With("done", action.JSON(issueRefs(targets)))
		}
		var reported []string
		for list, agrees := range map[string]func(name string) bool{
			"done":             func(name string) bool { return acted[name] && received[name] == 1 },
			"failed.#.target":  func(name string) bool { return !acted[name] && received[name] == 1 },
			"unknown.#.target": func(name string) bool { return received[name] <= 1 },
			"not_started":      func(name string) bool { return received[name] == 0 },
		} {
			for _, name := range result.Value.Items(list) {
				if reported = append(reported, name.Str("")); !agrees(name.Str("")) {
					t.Fatalf("%s at %d: %s is under %s in %s", fault, faultAt, name, list, result.Value)
				}
			}
		}
		slices.Sort(reported)
		const inFlight = 4
		stops := fault == "cancel" || fault == "slow" || fault == "403 from now on"
		if len(slices.Compact(reported)) != targets || result.Value.Int("each.unknown") > inFlight ||
			result.Value.Get("not_started") != result.Value.Get("next_call.params.each.issue_iid") ||
			stops && faultAt < targets/3 && !result.Value.Has("not_started") {
			t.Fatalf("%s at %d: %s", fault, faultAt, result.Value)
		}
	}
}
