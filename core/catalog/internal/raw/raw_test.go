package raw_test

import (
	"context"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	apiGet       = "server.api_get"
	graphQLQuery = "server.graphql_query"
)

type fixture struct {
	rest    *coretest.REST
	graphQL *coretest.GraphQL
	session *core.Session
}

// setUp answers every request with body.
func setUp(t testing.TB, options core.Options, body string, headers ...string) fixture {
	options.Tier, options.IgnoreScopes = new(action.Free), true
	engine, err := core.NewEngine(catalog.Actions(), options)
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{rest: &coretest.REST{}, graphQL: new(coretest.GraphQL).On("", body)}
	f.rest.DoFunc = func(context.Context, *core.Request) (*core.Response, error) {
		return coretest.Respond(200, body, headers...), nil
	}
	f.session = engine.NewSession(core.Connection{
		URL: "https://gitlab.example.com/git", REST: f.rest, GraphQL: f.graphQL,
	})
	return f
}

func (f fixture) call(id string, args action.Args) (*core.Result, error) {
	return f.session.Call(context.Background(), core.Call{Action: id, Args: args})
}

func (f fixture) sent() int { return len(f.rest.Requests()) + len(f.graphQL.Operations()) }

func TestGetTakesAddressesAsPeopleWriteThem(t *testing.T) {
	const want = "GET /projects/acme%2Fshop/issues?iids%5B%5D=1&iids%5B%5D=2&page=2"
	for _, args := range []action.Args{
		{"path": "/projects/acme%2Fshop/issues?iids[]=1&iids[]=2&page=2"},
		{"path": " projects/acme%2fshop/issues/ ", "query": `{"iids":[1,2]}`, "page": 2},
		{"path": "/api/v4/projects/acme%2Fshop/issues?page=1", "query": action.Args{"iids[]": []int{1, 2}}, "page": 2},
		{"path": "https://GitLab.example.com/git/api/v4/projects/acme%2Fshop/issues?iids=1&iids=2&page=2#top"},
	} {
		f := setUp(t, core.Options{ReadOnly: true}, `[{"iid":1}]`, "x-next-page", "3")
		result, err := f.call(apiGet, args)
		if err != nil {
			t.Fatalf("%v: %v", args, err)
		}
		sent := f.rest.Requests()[0]
		got := sent.Method + " " + sent.Path + "?" + sent.Query.Encode()
		if got != want || result.Value.Int("pagination.next_page") != 3 {
			t.Errorf("%v sent %s and gave %s", args, got, result.Value)
		}
	}
}

var refusedPaths = []string{
	// Malformed, or leading upwards.
	"/",
	"/projects//5",
	"/projects/../users",
	"/projects/%2e%2E/users",
	"/projects/%252e%252e%2Fusers",
	`/projects\..\users`,
	"/projects/%zz",
	// Not this API.
	"https://elsewhere.example.com/api/v4/user",
	"//elsewhere.example.com/user",
	"https://gitlab.example.com/git/acme/shop",
	// Answers that cannot be masked.
	"/projects/5/terraform/state/prod",
	"/projects/5/Terraform/%73tate/prod/versions/1",
	"/projects/5/terraform%2Fstate%2Fprod",
	"/projects/5/terraform%252Fstate/a%25zz",
	"/projects/5/secure_files/1/download",
	"/projects/acme%2Fshop/secure_files/1/%64ownload.json",
	"/internal/check",
	// Another credential.
	"/user?sudo=root",
	"/user?%73udo[]=root",
	"/user?[sudo]=root",
	"/user?private_token=x",
	"/user?access_token=x",
	"/job?JOB_TOKEN=x",
	"/user?a=1;sudo=root",
}

func TestGetRefuses(t *testing.T) {
	f := setUp(t, core.Options{}, `{}`)
	all := []action.Args{
		{"path": "/user", "query": action.Args{"sudo": "root"}},
		{"path": "/user", "query.access_token": "x"},
	}
	for _, path := range refusedPaths {
		all = append(all, action.Args{"path": path})
	}
	for _, args := range all {
		before := f.sent()
		_, err := f.call(apiGet, args)
		refused := core.ErrorCode(err) == core.Invalid || core.ErrorCode(err) == core.Withheld
		if !refused || f.sent() > before {
			t.Errorf("%v: %v", args, err)
		}
	}
	for _, path := range []string{
		"/projects/5/terraform/state_protection_rules",
		"/projects/5/secure_files/1",
		"/projects/5/repository/tree?page_token=a",
		"/projects/5/repository/files/100%25.txt",
	} {
		if _, err := f.call(apiGet, action.Args{"path": path}); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func FuzzGetSendsOnlyHarmlessRequests(f *testing.F) {
	for _, path := range append(refusedPaths, "/projects/acme%2Fshop?statistics=true") {
		f.Add(path)
	}
	harmful := regexp.MustCompile(`/\.\.?(/|$)|//|/terraform/state/|/secure_files/.*/download`)
	gitlab := setUp(f, core.Options{}, `{}`)
	f.Fuzz(func(t *testing.T, address string) {
		rest := &coretest.REST{}
		session := gitlab.session.Engine().NewSession(core.Connection{URL: "https://gitlab.example.com", REST: rest})
		_, err := session.Call(t.Context(), core.Call{Action: apiGet, Args: action.Args{"path": address}})
		if core.ErrorCode(err) == core.Internal {
			t.Fatal(err)
		}
		for _, sent := range rest.Requests() {
			path, err := url.PathUnescape(sent.Path)
			if err != nil || sent.Method != "GET" || harmful.MatchString(path) || sent.Query.Has("sudo") {
				t.Errorf("%q sent %+v", address, sent)
			}
		}
	})
}

func TestQueryGoesAsItIs(t *testing.T) {
	const query = "# mutation\nquery Two($path: ID!) { a: project(fullPath: $path) { ...P } } " +
		"fragment P on Project { name: name }"
	f := setUp(t, core.Options{ReadOnly: true}, `{"data":{"a":{"name":"Shop"}}}`)
	result, err := f.call(graphQLQuery, action.Args{"query": query, "variables": `{"path":"acme/shop"}`})
	if err != nil {
		t.Fatal(err)
	}
	want := core.Operation{Document: query, Variables: `{"path":"acme/shop"}`, Repeatable: true}
	if sent := *f.graphQL.Operations()[0]; sent != want || result.Value.Str("a.name") != "Shop" {
		t.Errorf("sent %+v and got %s", sent, result.Value)
	}
}

func TestQueryRefuses(t *testing.T) {
	f := setUp(t, core.Options{}, `{"data":{}}`)
	for _, query := range []string{
		"mutation { echoCreate(input: {}) { errors } }",
		"\ufeff,# query\r mutation{a}",
		"subscription { a }",
		"query A { a } mutation B { b }",
		"{ a } { b }",
		"fragment F on Query { a }",
		"{ a",
		`[{"query":"{a}"}]`,
		strings.Repeat("{a", 50_000),
		`{ project { a: webhook(id: "1") { ...F } } } fragment F on ProjectHook { url }`,
		"{ project { triggers { nodes { name: token } } } }",
		"{ ... { ... on Query { a { v: value } } } }",
		"{ ...F } fragment F on Query { v: value }",
	} {
		_, err := f.call(graphQLQuery, action.Args{"query": query})
		if core.ErrorCode(err) != core.Invalid || f.sent() > 0 {
			t.Fatalf("%.80q: %v", query, err)
		}
	}
}

func TestSecretsStayMasked(t *testing.T) {
	for _, c := range []struct {
		id, body string
		args     action.Args
		headers  []string
	}{
		{
			id:   apiGet,
			body: `[{"key":"A","value":"hunter2"}]`,
			args: action.Args{"path": "/projects/5/variables", "fields": "value"},
		},
		{
			id:   apiGet,
			body: `{"runners_token":"hunter2"}`,
			args: action.Args{"path": "/projects/5"},
		},
		{
			id:      apiGet,
			body:    `{:key=>"A", :value=>"hunter2"}`,
			args:    action.Args{"path": "/projects/5/variables/A.txt"},
			headers: []string{"content-type", "text/plain"},
		},
		{
			id:   graphQLQuery,
			body: `{"data":{"v":{"nodes":[{"value":"hunter2"}]}}}`,
			args: action.Args{"query": "{ v: ciVariables { nodes { value } } }"},
		},
		{
			id:   graphQLQuery,
			body: `{"data":{"d":{"verificationToken":"hunter2"}}}`,
			args: action.Args{"query": "{ d { verificationToken } }"},
		},
	} {
		result, err := setUp(t, core.Options{}, c.body, c.headers...).call(c.id, c.args)
		shown := ""
		if err != nil {
			shown = err.Error()
		} else {
			shown = result.Text + string(result.Value)
		}
		if strings.Contains(shown, "hunter2") || !strings.Contains(shown, "masked") {
			t.Errorf("%v shows %s", c.args, shown)
		}
	}
}

func TestResultsKeepToTheBudget(t *testing.T) {
	const budget = 3000
	nodes := strings.Repeat(`{"name":"a long enough name"},`, 999) + "{}"
	f := setUp(t, core.Options{MaxResultBytes: budget}, `{"data":{"a":{"nodes":[`+nodes+`]}}}`)
	calls := map[string]action.Args{apiGet: {"path": "/things"}, graphQLQuery: {"query": "{ a { nodes { name } } }"}}
	for id, args := range calls {
		result, err := f.call(id, args)
		if err != nil {
			t.Fatalf("%s: %v", id, err)
		}
		if max(len(result.Value), len(result.Text)) > budget || !strings.Contains(result.Text, "continue_from") {
			t.Errorf("%s: %+v", id, result)
		}
	}
}

func TestTheOperatorsListsWithholdBoth(t *testing.T) {
	for _, options := range []core.Options{{Exclude: []string{"issue.delete"}}, {AllowedNamespaces: []string{"acme"}}} {
		f := setUp(t, options, `{}`)
		calls := map[string]action.Args{apiGet: {"path": "/projects/acme%2Fshop"}, graphQLQuery: {"query": "{ a }"}}
		for id, args := range calls {
			if _, err := f.call(id, args); core.ErrorCode(err) != core.Withheld || f.sent() > 0 {
				t.Errorf("%s under %+v: %v", id, options, err)
			}
		}
	}
}
