package graphql_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func ExampleParseOperations() {
	own, err := graphql.ParseOperations(`
		query StarCount($fullPath: ID!) { project(fullPath: $fullPath) { name starCount } }`)
	if err != nil {
		log.Fatal(err)
	}
	stars := action.Action{
		ID: "project.star_count", Summary: "Count a project's stars", Route: "QUERY StarCount", Pick: "project",
		Params: []action.Param{{Name: "full_path", Wire: "fullPath", Type: action.String, Required: true}},
	}
	engine, err := core.NewEngine([]action.Action{stars}, core.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// A program passes its *rest.Client here.
	gitlab := poster(func(body action.JSON, _ bool) action.JSON {
		fmt.Println(body.Str("operationName"), body.Get("variables"))
		return `{"data":{"project":{"name":"shop","starCount":7}}}`
	})
	session := engine.NewSession(core.Connection{
		URL: "https://gitlab.example.com", REST: &coretest.REST{}, GraphQL: graphql.New(gitlab).With(own),
	})
	call := core.Call{Action: "project.star_count", Args: action.Args{"full_path": "acme/shop"}}
	result, err := session.Call(context.Background(), call)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Value)
	// Output:
	// StarCount {"fullPath":"acme/shop"}
	// {"name":"shop","starCount":7}
}

const ownOperations = "\uFEFF" + `
	fragment Named on Project { name ... on Project { ...Starred ...Named } }
	fragment Starred on Project { starCount }
	fragment Other on User { username }
	query Stars { project(fullPath: "a  b") { ...Named } }
	mutation Star { starProject { errors user { ...Other } } }`

func postOwn(t *testing.T, operation core.Operation) (query string, err error) {
	t.Helper()
	own, err := graphql.ParseOperations(ownOperations)
	if err != nil {
		t.Fatal(err)
	}
	client := graphql.New(poster(func(body action.JSON, _ bool) action.JSON {
		query = body.Str("query")
		return `{"data":{}}`
	}))
	response, err := client.With(own).Do(t.Context(), &operation)
	if err == nil {
		err = response.Body.Close()
	}
	return query, err
}

func TestAnOwnOperationGoesWithItsFragmentsOnly(t *testing.T) {
	query, err := postOwn(t, core.Operation{Name: "Stars", Repeatable: true})
	if err != nil || strings.Count(query, "fragment ") != 2 || !strings.Contains(query, `"a  b"`) ||
		strings.Contains(query, "Other") || strings.Contains(query, "mutation") {
		t.Errorf("posted %s, error %v", query, err)
	}
	if query, err := postOwn(t, core.Operation{Name: "WorkItemUpdate"}); err != nil || query == "" {
		t.Errorf("a stock operation was posted as %q, error %v", query, err)
	}
}

func TestAMutationIsNotPostedForARead(t *testing.T) {
	if query, err := postOwn(t, core.Operation{Name: "Star", Repeatable: true}); err == nil || query != "" {
		t.Errorf("posted %s, error %v", query, err)
	}
	if _, err := postOwn(t, core.Operation{Name: "Star"}); err != nil {
		t.Error(err)
	}
}

func TestBadOperationsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "no operation",
		"query A {":                     "Expected Name",
		"{ echo }":                      "have a name",
		"subscription A { a }":          "a query or a mutation",
		"query A { a }\nquery A { b }":  "line 2: the name A is taken",
		"query WorkItems { a }":         "the name WorkItems is taken",
		"query A { a { ...Forgotten }}": "no fragment Forgotten",
	} {
		if _, err := graphql.ParseOperations(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func FuzzParseOperations(f *testing.F) {
	f.Add(ownOperations)
	f.Fuzz(func(t *testing.T, text string) {
		if parsed, err := graphql.ParseOperations(text); (parsed == nil) == (err == nil) {
			t.Errorf("got %v and %v", parsed, err)
		}
	})
}
