package graphql_test

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql/internal/operations"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// refusal has the form of graphql-ruby's spec/graphql/static_validation/rules/fragment_types_exist_spec.rb.
func refusal(code, message string, path ...string) action.JSON {
	problem := map[string]any{"message": message, "path": path, "extensions": map[string]string{"code": code}}
	return action.Marshal(map[string]any{"errors": []any{problem}})
}

// inTurn gives the answers one after the other, and keeps the documents that it was sent.
func inTurn(sent *[]string, answers ...action.JSON) *graphql.Client {
	return graphql.New(poster(func(body action.JSON, _ bool) action.JSON {
		*sent = append(*sent, body.Str("query"))
		return answers[min(len(*sent), len(answers))-1]
	}))
}

func TestOnlyTheGivenArgumentsAreSent(t *testing.T) {
	const list = `{"fullPath":"acme","state":"opened"}`
	body, _, _ := post(t, core.Operation{Name: "WorkItemsOlder", Variables: list})
	coretest.Has(t, body.Str("query"), "$state: IssuableState", "state: $state", "!dueAfter", "!includeDescendants")

	const update = `{"workItemId":"1","milestoneWidget":{"milestoneId":null},"title":null}`
	body, _, _ = post(t, core.Operation{Name: "WorkItemUpdatePaid", Variables: update})
	coretest.Has(t, body.Str("query"),
		"milestoneWidget:$milestoneWidget", "title:$title", "!StatusInput", "!colorWidget")
}

func TestAFieldThatGitLabLacksIsLeftOutAndNamed(t *testing.T) {
	const says = "Selections can't be made on scalars (field 'status' returns String but has selections [name])"
	var sent []string
	client := inTurn(&sent,
		refusal("selectionMismatch", says, "fragment WorkItemPaid", "widgets", "... on WorkItemWidgetStatus", "status"),
		`{"data":{"namespace":{"workItem":{"iid":"9","widgets":[{"weight":3}]}}}}`)
	engine, err := core.NewEngine(catalog.Actions(), core.Options{Tier: new(action.Premium), IgnoreScopes: true})
	if err != nil {
		t.Fatal(err)
	}
	session := engine.NewSession(core.Connection{URL: coretest.URL, REST: &coretest.REST{}, GraphQL: client})
	args := action.Args{"full_path": "acme/shop", "work_item_iid": 9}
	result, err := session.Call(t.Context(), core.Call{Action: "issue.work_item_get", Args: args})
	if err != nil || len(sent) != 2 {
		t.Fatalf("%d requests, error %v", len(sent), err)
	}
	coretest.Has(t, sent[0], "status { name }")
	coretest.Has(t, sent[1], "!status { name }", "weight")
	coretest.Fields(t, result.Value, "weight", "3")
	coretest.Has(t, result.Text, "Partial data", "field 'status'")
}

func TestNothingIsSentAgainThatRanOrCannotRun(t *testing.T) {
	const name = "mutation WorkItemUpdate"
	lacksField := refusal("undefinedField", "No field", "fragment WorkItem", "webUrl")
	for why, answer := range map[string]action.JSON{
		"it ran":                 lacksField.With("data", action.JSON(`{"workItemUpdate":null}`)),
		"it failed as it ran":    `{"errors":[{"message":"Internal server error"}]}`,
		"the mutation is newer":  refusal("undefinedField", "No field", name, "workItemUpdate"),
		"an argument is newer":   refusal("argumentNotAccepted", "No argument", name, "workItemUpdate", "input"),
		"the answer is cut":      lacksField[:len(lacksField)-1],
		"the answer is long too": lacksField.With("extensions", strings.Repeat("x", 1<<20)),
	} {
		var sent []string
		operation := &core.Operation{Name: "WorkItemUpdate", Variables: `{"workItemId":"1","title":"Pay"}`}
		response, err := inTurn(&sent, answer).Do(t.Context(), operation)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := io.ReadAll(response.Body); len(sent) != 1 || string(got) != string(answer) {
			t.Errorf("%s: %d requests gave %.200s", why, len(sent), got)
		}
	}
}

// selectionPaths lists those below a path as GitLab's errors name them.
func selectionPaths(set ast.SelectionSet, path ...string) (paths [][]string) {
	for _, selection := range set {
		at := append([]string{}, path...)
		switch s := selection.(type) {
		case *ast.Field:
			at = append(at, s.Alias)
			paths = append(append(paths, at), selectionPaths(s.SelectionSet, at...)...)
		case *ast.InlineFragment:
			at = append(at, "... on "+s.TypeCondition)
			paths = append(append(paths, at), selectionPaths(s.SelectionSet, at...)...)
		}
	}
	return paths
}

func TestEveryFittedOperationIsValid(t *testing.T) {
	schema, random := gitlabSchema(t), rand.New(rand.NewPCG(1, 2))
	spec, _ := loadSpec()
	for _, operation := range spec.Operations {
		document, err := parser.ParseQuery(&ast.Source{Input: operations.Document(operation.Name)})
		if err != nil {
			t.Fatal(err)
		}
		root := document.Operations[0].SelectionSet[0].(*ast.Field)
		paths := selectionPaths(root.SelectionSet, string(operation.Operation)+" "+operation.Name, root.Alias)
		for _, fragment := range document.Fragments {
			paths = append(paths, selectionPaths(fragment.SelectionSet, "fragment "+fragment.Name)...)
		}
		for range 8 {
			variables := map[string]any{}
			for _, variable := range operation.VariableDefinitions {
				if variable.Type.NonNull || random.IntN(2) == 0 {
					variables[variable.Variable] = 1
				}
			}
			var sent []string
			lacking := paths[random.IntN(len(paths))]
			client := inTurn(&sent, refusal("undefinedField", "No field", lacking...), `{"data":{}}`)
			asked := &core.Operation{Name: operation.Name, Variables: action.Marshal(variables)}
			if _, err := client.Do(t.Context(), asked); err != nil || len(sent) != 2 {
				t.Fatalf("%s: %d requests, error %v", operation.Name, len(sent), err)
			}
			for name := range variables {
				coretest.Has(t, sent[0], "$"+name+":")
			}
			for _, text := range sent {
				if _, problems := gqlparser.LoadQueryWithRules(schema, text, nil); problems != nil {
					t.Errorf("without %q: %v in %s", lacking, problems, text)
				}
			}
		}
	}
}
