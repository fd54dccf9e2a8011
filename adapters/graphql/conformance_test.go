package graphql_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// enterpriseOnly matches what GitLab defines under ee/, among the fields, types
// and arguments near those that Free actions use. The schema does not mark it.
var enterpriseOnly = regexp.MustCompile(`(?i)weight|healthStatus|color|iteration|WidgetStatus|progress|` +
	`isFixed|rollUp|blocked|blocking|customField|codeOwner|unprotect|approvalRules|externalStatusChecks|` +
	`targetBranchRule|vulnerabilit|security|\bepic`)

// paidParams are those of Free actions that need a paid tier.
var paidParams = []string{"weight", "health_status", "color", "iteration_id", "status"}

// leftOut only shape the result, or exclude other parameters.
var leftOut = []string{"fields", "continue_from", "parent_id", "clear", "edits", "source_branch"}

var dateName = regexp.MustCompile(`_(date|after|before)$`)

func isGraphQL(route string) bool {
	return strings.HasPrefix(route, "QUERY ") || strings.HasPrefix(route, "MUTATION ")
}

func graphQLActions() []action.Action {
	return slices.DeleteFunc(catalog.Actions(), func(a action.Action) bool {
		return a.Raw || !isGraphQL(a.Route) && (a.Route != "" || len(a.Uses) == 0 || !isGraphQL(a.Uses[0]))
	})
}

func sampleValue(p action.Param) any {
	switch {
	case p.Type == action.Array:
		item := *p.Items
		item.Name = p.Name
		return []any{sampleValue(item)}
	case p.Type == action.Object:
		return sampleArgs(p.Fields, func(action.Param) bool { return true })
	case p.Type == action.Boolean:
		return true
	case p.Enum != nil:
		return strings.ToLower(p.Enum[0])
	case strings.HasSuffix(p.Name, "path"):
		return "acme/shop"
	case dateName.MatchString(p.Name):
		return "2026-03-15"
	case p.Name == "status":
		return "Epic" // Every invented name is this.
	case p.Name == "adjacent_id":
		return 8
	default:
		return 7
	}
}

func sampleArgs(params []action.Param, wanted func(action.Param) bool) action.Args {
	args := action.Args{}
	for _, p := range params {
		if wanted(p) {
			args[p.Name] = sampleValue(p)
		}
	}
	return args
}

// checker stands in for GitLab: it validates each request against the schema,
// and answers in the shape that was asked for.
type checker struct {
	t      *testing.T
	schema *ast.Schema
	tier   action.Tier

	mu   sync.Mutex
	sent []string
}

func (c *checker) answer(body action.JSON, repeatable bool) action.JSON {
	document, errs := gqlparser.LoadQueryWithRules(c.schema, body.Str("query"), nil)
	if errs != nil {
		c.t.Fatal(errs)
	}
	operation := document.Operations[0]
	c.mu.Lock()
	c.sent = append(c.sent, strings.ToUpper(string(operation.Operation))+" "+operation.Name)
	c.mu.Unlock()
	if repeatable != (operation.Operation == ast.Query) {
		c.t.Errorf("%s: repeatable is %v", operation.Name, repeatable)
	}
	if score := complexity(operation.SelectionSet); score > 250 {
		c.t.Errorf("%s: complexity %d is over GitLab's limit", operation.Name, score)
	}
	if found := enterpriseOnly.FindString(body.Str("query")); found != "" && c.tier == action.Free {
		c.t.Errorf("%s has %q, which breaks it on the Community Edition", operation.Name, found)
	}
	c.checkVariables(operation, body.Get("variables"))
	root := strings.ToUpper(string(operation.Operation[:1])) + string(operation.Operation[1:])
	data := invent(c.schema, ast.NamedType(root, nil), "", operation.SelectionSet, 7)
	return action.Marshal(map[string]any{"data": data})
}

func (c *checker) checkVariables(operation *ast.OperationDefinition, text action.JSON) {
	var variables map[string]any
	if err := text.Decode(&variables); err != nil || strings.Contains(string(text), "null") {
		c.t.Errorf("%s: variables %s (%v)", operation.Name, text, err)
	}
	for name, value := range variables {
		if definition := operation.VariableDefinitions.ForName(name); definition == nil {
			c.t.Errorf("%s has no variable %s", operation.Name, name)
		} else if err := checkValue(c.schema, definition.Type, value); err != nil {
			c.t.Errorf("%s: %s: %v", operation.Name, name, err)
		}
	}
	if _, err := validator.VariableValues(c.schema, operation, variables); err != nil {
		c.t.Errorf("%s: %v in %s", operation.Name, err, text)
	}
}

func TestEveryActionFitsTheSchema(t *testing.T) {
	schema := gitlabSchema(t)
	unsent := map[string]bool{}
	for _, a := range graphQLActions() {
		for _, route := range slices.Concat([]string{a.Route, a.Paid}, a.Uses, a.MayUse) {
			if isGraphQL(route) {
				unsent[route] = true
			}
		}
	}
	delete(unsent, "QUERY WorkItemTypesOlder") // Only an old release is sent it.
	for _, tier := range []action.Tier{action.Free, action.Ultimate} {
		engine, err := core.NewEngine(catalog.Actions(), core.Options{Tier: &tier, IgnoreScopes: true})
		if err != nil {
			t.Fatal(err)
		}
		for _, a := range graphQLActions() {
			if a.Tier > tier {
				continue
			}
			t.Run(tier.String()+"/"+a.ID, func(t *testing.T) {
				gitlab := &checker{t: t, schema: schema, tier: tier}
				rest := new(coretest.REST).On("GET /projects/7", 200, `{"id":7,"path_with_namespace":"acme/shop"}`)
				rest.On("GET /user", 200, `{"id":7,"username":"ana"}`)
				rest.On("GET /groups/acme%2Fshop/members/all/7", 200, `{"id":7,"access_level":30}`)
				session := engine.NewSession(core.Connection{
					URL: "https://gitlab.example.com", Clock: &coretest.Clock{},
					REST: rest, GraphQL: graphql.New(poster(gitlab.answer)),
				})
				entry, _ := engine.Entry(a.ID)
				required := sampleArgs(entry.Params(), func(p action.Param) bool {
					return p.Required || a.AnyOf != nil && p.Name == a.AnyOf[0][0]
				})
				all := sampleArgs(entry.Params(), func(p action.Param) bool {
					return !slices.Contains(leftOut, p.Name) &&
						(tier > action.Free || !slices.Contains(paidParams, p.Name))
				})
				trials := []action.Args{required, all}
				for _, choice := range a.AnyOf {
					trials = append(trials, sampleArgs(entry.Params(), func(p action.Param) bool {
						return p.Required || slices.Contains(choice, p.Name)
					}))
				}
				for _, args := range trials {
					result, err := session.Call(t.Context(), core.Call{Action: a.ID, Args: args, Confirm: true})
					if err != nil {
						t.Fatalf("with %v: %v", args, err)
					}
					t.Log(result.Text)
					value := string(result.Value)
					if strings.Contains(value, "__typename") || strings.Contains(value, `"nodes"`) {
						t.Errorf("the result shows GraphQL's scaffolding: %s", result.Value)
					}
				}
				for _, route := range gitlab.sent {
					delete(unsent, route)
				}
			})
		}
	}
	if len(unsent) > 0 && !t.Failed() {
		t.Errorf("declared and never sent: %v", slices.Sorted(maps.Keys(unsent)))
	}
}
