package core_test

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	tokenByID    = "GET /personal_access_tokens/9"
	readsJobs    = `[{"access":"selected_memberships","permissions":["read_job"],"project_id":1,"group_id":null}]`
	denied       = `{"error":"insufficient_granular_scope","error_description":"Access denied: following `
	lacksAProbe  = denied + `user permissions: [Personal Access Token: Read]."}`
	lacksToRead  = denied + `project permissions: [Variable: Read]."}`
	firstProject = `{"project_id":1}`
)

// fineGrained is a bench whose GitLab agrees to anything, and shows the grant
// only under the token's ID.
func fineGrained(t *testing.T, options core.Options, version, grant string, extra ...action.Action) *bench {
	options.Tier = new(action.Ultimate)
	b := newBench(t, options, extra...)
	b.DoFunc = func(context.Context, *core.Request) (*core.Response, error) {
		return coretest.Respond(200, `{"id":1}`), nil
	}
	b.On(ownToken, 200, `{"id":9,"name":"bot","scopes":["granular"]}`)
	b.On(tokenByID, 200, `{"granular_scopes":`+grant+`}`)
	b.On("GET /metadata", 200, `{"version":"`+version+`"}`)
	return b
}

// verdict is "offered", or else the cause and the message.
func (b *bench) verdict(id string) string {
	entry, _ := b.session.Engine().Entry(id)
	if withheld := b.session.Withheld(b.t.Context(), entry); withheld != nil {
		return withheld.Cause + " " + withheld.Message
	}
	return "offered"
}

func TestAGrantDecidesListingAndCalls(t *testing.T) {
	b := fineGrained(t, core.Options{}, "19.5.2-ee", readsJobs)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() { contains(t, b.verdict("job.get"), "offered") })
	}
	group.Wait()
	if len(b.Requests()) != 3 {
		t.Errorf("%d requests, want one each for the token, its grant and the version", len(b.Requests()))
	}
	b.fails("issue.create", newIssue, core.Withheld, "issue.create exists", "lacks Work Item: Create (project)")
	b.fails("ci_variable.list", firstProject, core.Withheld, "Variable: Read (project)")
	b.fails("pipeline.schedule_list_triggered_pipelines", `{"project_id":1,"schedule_id":1}`,
		core.Withheld, "Pipeline Schedule: Read and Pipeline: Read")
	b.fails("branch.rule_list", `{"project_path":"acme/shop"}`,
		core.Withheld, "GraphQL type BranchRule", "classic token")
	if len(b.Requests()) != 3 || b.graphQL.Operations() != nil {
		t.Errorf("a withheld call sent %s", b.last())
	}
	contains(t, b.verdict("branch.rule_list"), "graphql-type-undeclared")
	contains(t, b.verdict("group.revoke_leaked_token"), "rest-undeclared")
	contains(t, b.verdict("search.code"), "not-granted", "(user), or Global Search: Use (project), or")
	contains(t, b.verdict("project.get"), "not-granted", "still goes to GitLab", "public project")
	b.call("project.get", firstProject)
	for _, id := range []string{"server.status", "server.api_get", "server.graphql_query", "template.license_list"} {
		contains(t, b.verdict(id), "offered")
	}
	contains(t, string(b.call("server.status", `{}`).Value),
		`"kind":"fine-grained token"`, `"grant_decides":"listing_and_calls"`, `"not-granted":`)
	found, err := b.session.Find(t.Context(), "issue.create", 1)
	if err != nil {
		t.Fatal(err)
	}
	contains(t, found.Text, "Withheld", "Work Item: Create")
}

func TestAccessCoversBoundaries(t *testing.T) {
	for scope, want := range map[action.JSON][4]bool{
		`{"access":"selected_memberships","project_id":1,"group_id":null}`: {true, false, false, false},
		`{"access":"personal_projects"}`:                                   {true, false, false, false},
		`{"access":"selected_memberships","project_id":null,"group_id":1}`: {true, true, false, false},
		`{"access":"all_memberships"}`:                                     {true, true, false, false},
		`{"access":"user"}`:                                                {false, false, true, false},
		`{"access":"instance"}`:                                            {false, false, false, true},
	} {
		grant := scope.With("permissions", []string{"read_work_item"})
		b := fineGrained(t, core.Options{}, "19.5.0", "["+string(grant)+"]")
		for i, id := range []string{"issue.list", "issue.list_group", "issue.list_all", "issue.get_by_id"} {
			if got := b.verdict(id); (got == "offered") != want[i] {
				t.Errorf("%s with %s: %s", id, scope, got)
			}
		}
	}
}

func TestWhereAGrantDecidesLess(t *testing.T) {
	for name, c := range map[string]struct {
		options                 core.Options
		version, grant, refused string
		decides, because        string
	}{
		"a later version":   {version: "19.6.0-pre", decides: "listing", because: "another version"},
		"version 19.50":     {version: "19.50.0", decides: "listing", because: "another version"},
		"version 19.2":      {version: "19.2.0", decides: "listing", because: "another version"},
		"a later major":     {version: "20.0.1", decides: "listing", because: "another version"},
		"version 19.1":      {version: "19.1.4", decides: "nothing", because: "older than 19.2"},
		"version 18.11":     {version: "18.11.0", decides: "nothing", because: "older than 19.2"},
		"a hidden version":  {refused: "GET /metadata", decides: "nothing", because: "Metadata: Read"},
		"a hidden token":    {refused: ownToken, decides: "nothing", because: "Personal Access Token: Read"},
		"a hidden grant":    {refused: tokenByID, decides: "nothing", because: "did not show"},
		"no grant":          {grant: "null", decides: "nothing", because: "did not show"},
		"an unknown access": {grant: `[{"access":"moon","permissions":[]}]`, decides: "nothing", because: "moon"},
		"an unknown permission": {grant: `[{"access":"user","permissions":["read_user_ssh_key"]}]`,
			decides: "nothing", because: "read_user_ssh_key"},
		"ignored scopes": {options: core.Options{IgnoreScopes: true},
			decides: "nothing", because: "Options.IgnoreScopes"},
	} {
		t.Run(name, func(t *testing.T) {
			b := fineGrained(t, c.options, cmp.Or(c.version, "19.5.0"), cmp.Or(c.grant, readsJobs))
			b.On(c.refused, 403, lacksAProbe)
			verdicts := map[string]string{"listing": "still goes to GitLab", "nothing": "offered"}
			for _, id := range []string{"issue.create", "group.revoke_leaked_token"} {
				contains(t, b.verdict(id), verdicts[c.decides])
			}
			if b.call("issue.create", newIssue); len(b.Writes()) != 1 {
				t.Errorf("%d writes reached GitLab", len(b.Writes()))
			}
			status := b.call("server.status", `{}`)
			contains(t, string(status.Value),
				`"kind":"fine-grained token"`, `"grant_decides":"`+c.decides+`"`, c.because)
			contains(t, status.Text, c.because)
		})
	}
}

func TestACallThatPassesTheGrantStillMeetsTheOperatorsLimits(t *testing.T) {
	b := fineGrained(t, core.Options{NoDestructive: true, AllowedNamespaces: []string{"acme"}}, "19.6.0", readsJobs)
	b.fails("branch.delete", oldBranch, core.Withheld, "Options.NoDestructive")
	b.fails("project.list", `{}`, core.Withheld, "Options.AllowedNamespaces")
	b.wroteNothing()
}

func TestAGrantIsReadAgain(t *testing.T) {
	b := fineGrained(t, core.Options{}, "19.5.0", readsJobs)
	contains(t, b.verdict("ci_variable.list"), "not-granted")
	for _, route := range []string{"GET /metadata", tokenByID, ownToken} {
		for status, body := range map[int]string{500: `{}`, 403: lacksAProbe, 404: `{}`} {
			before := b.count(route)
			b.On(route, status, body)
			b.clock.Advance(time.Hour)
			if b.fails("ci_variable.list", firstProject, core.Withheld, "Variable: Read"); b.count(route) != before+1 {
				t.Errorf("%s was read %d more times", route, b.count(route)-before)
			}
		}
	}
	b.On(ownToken, 200,
		`{"scopes":["granular"],"granular_scopes":[{"access":"all_memberships","permissions":["read_variable"]}]}`)
	b.clock.Advance(time.Hour)
	b.call("ci_variable.list", firstProject)
	b.On("GET /metadata", 200, `{"version":"19.6.0"}`)
	b.clock.Advance(time.Hour)
	contains(t, b.verdict("job.get"), "another version")
}

func TestAGrantThatFailedToLoadIsTriedSoon(t *testing.T) {
	b := fineGrained(t, core.Options{}, "19.5.0", readsJobs)
	b.On(tokenByID, 503, `{}`)
	contains(t, b.verdict("issue.create"), "offered")
	b.On(tokenByID, 200, `{"granular_scopes":[]}`)
	b.clock.Advance(time.Minute)
	contains(t, b.verdict("issue.create"), "not-granted")
}

func TestAReadDoesNotWaitToLearnTheToken(t *testing.T) {
	b := fineGrained(t, core.Options{}, "19.5.0", readsJobs)
	b.On(ownToken, 200, `{"scopes":["api"]}`)
	b.call("project.get", firstProject)
	contains(t, b.verdict("branch.rule_list"), "offered")
	b.clock.Advance(time.Hour)
	if b.call("project.get", firstProject); len(b.Requests()) != 3 {
		t.Errorf("two reads and a listing made %d requests", len(b.Requests()))
	}

	b = fineGrained(t, core.Options{}, "19.5.0", readsJobs)
	b.On("GET /projects/1/variables", 403, lacksToRead)
	for range 2 {
		b.fails("ci_variable.list", firstProject, core.Withheld, "lacks Variable: Read")
	}
	if sent := b.count("GET /projects/1/variables"); sent != 1 {
		t.Errorf("the read was sent %d times, and only the first should be", sent)
	}
}

func TestGitLabsOwnRefusalsAreExplained(t *testing.T) {
	b := fineGrained(t, core.Options{}, "19.6.0", readsJobs)
	b.On("GET /projects/1/variables", 403, lacksToRead)
	b.On("GET /projects/1", 404, `{}`).On("GET /projects/1/jobs/2", 404, `{}`)
	b.fails("ci_variable.list", firstProject, core.Forbidden, "[Variable: Read]", "adds that permission")
	b.fails("project.get", firstProject, core.NotFound, "lacks Project: Read")
	b.fails("job.get", `{"project_id":1,"job_id":2}`, core.NotFound, "outside the fine-grained token's grant")
	b.On("GET /projects/1/variables", 403,
		`{"error":"insufficient_granular_scope","error_description":"Not supported."}`)
	b.fails("ci_variable.list", firstProject, core.Forbidden, "classic token")
}

func TestAPartlyEmptyAnswerSaysSo(t *testing.T) {
	const notice = "empty may not mean none"
	const grant = `[{"access":"all_memberships","permissions":["read_vulnerability","read_project"]}]`
	answering := func(b *bench) *bench {
		b.graphQL.On("Vulnerability",
			`{"data":{"vulnerability":{"title":"XSS","mergeRequest":null,"issueLinks":{"nodes":[]}}}}`)
		b.graphQL.On("Vulnerabilities", `{"data":{"project":{"vulnerabilities":{"nodes":[]}}}}`)
		b.graphQL.On("BranchRulesPaid", `{"data":{"project":{"branchRules":{"nodes":[]}}}}`)
		b.graphQL.On("", `{"data":{"project":null}}`)
		return b
	}
	b := answering(fineGrained(t, core.Options{}, "19.5.0", grant))
	result := b.call("vulnerability.get", `{"id":1}`)
	for _, form := range []string{result.Text, string(result.Value)} {
		contains(t, form, notice,
			"vulnerability { issueLinks } takes a classic token",
			"vulnerability { mergeRequest } needs Merge Request: Read")
		lacks(t, form, "vulnerability { project }")
	}
	lacks(t, b.call("vulnerability.list", `{"project_path":"acme/shop"}`).Text, notice)
	contains(t, b.call("server.graphql_query", `{"query":"{ project(fullPath: \"a/b\") { id } }"}`).Text, notice)

	b = answering(fineGrained(t, core.Options{}, "19.6.0", readsJobs))
	contains(t, b.call("branch.rule_list", `{"project_path":"acme/shop"}`).Text, notice, "BranchRule")
	b.fails("ci_catalog.get", `{"full_path":"acme/shop"}`, core.NotFound, notice, "CiCatalogResource")

	b = answering(fineGrained(t, core.Options{}, "19.5.0", grant))
	b.fails("branch.rule_list", `{"project_path":"acme/shop"}`, core.Withheld, "BranchRule")

	b = answering(fineGrained(t, core.Options{}, "19.5.0", grant))
	b.On(ownToken, 200, `{"scopes":["api"]}`)
	lacks(t, b.call("vulnerability.get", `{"id":1}`).Text, notice)
}

func TestBlocks(t *testing.T) {
	const rules, project = "QUERY BranchRules", `{"permissions":["Project: Read"],"at":["project"]}`
	const denial = `{"cause":"graphql-type-undeclared","element":"BranchRule","effect":"removed-items"}`
	b := fineGrained(t, core.Options{}, "19.5.0", readsJobs,
		action.Action{ID: "own.unknown", Route: "POST /ponies"},
		action.Action{ID: "own.known", Route: "GET /projects/{id}", Or: []string{"POST /groups/{id}/tokens/revoke"},
			MayUse: []string{rules, "project.get", "GET /user"}},
		action.Action{ID: "own.steps", Uses: []string{"own.known", "own.unknown"},
			Run: func(context.Context, action.Env, action.Args) (action.Output, error) { return action.Output{}, nil }})
	for id, want := range map[string]action.JSON{
		"own.unknown":      `"any_of":[{"needs":[],"not_judged_by_grant":true}]`,
		"server.api_get":   `"any_of":[{"needs":[],"not_judged_by_grant":true}]`,
		"branch.rule_list": `"denied":` + denial,
		"own.known": `"any_of":[{"needs":[` + project + `]}],` +
			`"denied_ways":[{"cause":"rest-undeclared",` +
			`"element":"POST /groups/{}/tokens/revoke","effect":"refused"}],` +
			`"optional_needs":[{"permissions":["User: Read"],"at":["user"]}],"optional_denied":[` + denial + `]`,
		"vulnerability.get": `"any_of":[{"needs":[{"permissions":["Vulnerability: Read"],"at":["project"]}]}],` +
			`"always_empty":["vulnerability { issueLinks }"],` +
			`"empty_without":[{"selection":"vulnerability { project }","needs":[` + project + `]},` +
			`{"selection":"vulnerability { mergeRequest }",` +
			`"needs":[{"permissions":["Merge Request: Read"],"at":["project"]}]}]`,
	} {
		if entry, _ := b.session.Engine().Entry(id); entry.FineGrained() != `{"gitlab_version":"19.5",`+want+`}` {
			t.Errorf("%s\n got %s\nwant %s", id, entry.FineGrained(), want)
		}
	}
	contains(t, b.verdict("own.unknown"), "offered")
	contains(t, b.verdict("own.steps"), "lacks Project: Read")
}

// BenchmarkHeldSession reports the heap that a session keeps once it knows its token.
func BenchmarkHeldSession(b *testing.B) {
	getJob := action.Action{ID: "job.get", Route: "GET /projects/{project_id}/jobs/{job_id}"}
	engine, err := core.NewEngine([]action.Action{getJob}, core.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for name, record := range map[string]string{
		"classic": `{"name":"bot","scopes":["api"]}`,
		"fine-grained": `{"name":"bot","scopes":["granular"],` +
			`"granular_scopes":[{"access":"all_memberships","permissions":["read_job","update_work_item"]}]}`,
	} {
		b.Run(name, func(b *testing.B) {
			heap := func() float64 {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				return float64(memory.HeapAlloc)
			}
			var sessions []*core.Session
			before := heap()
			for b.Loop() {
				sessions = append(sessions, engine.NewSession(core.Connection{URL: instance, REST: sameAnswer(record)}))
				sessions[len(sessions)-1].Withheld(b.Context(), engine.Entries()[0])
			}
			b.ReportMetric((heap()-before)/float64(len(sessions)), "held-B/session")
			runtime.KeepAlive(sessions)
		})
	}
}

// sameAnswer is a GitLab that keeps no record of its requests.
type sameAnswer string

func (body sameAnswer) Do(context.Context, *core.Request) (*core.Response, error) {
	return coretest.Respond(200, string(body)), nil
}
