package workitem_test

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	epic    = `{"id":"gid://gitlab/WorkItem/50","iid":"5","workItemType":{"name":"Epic"}}`
	task    = `{"id":"gid://gitlab/WorkItem/90","iid":"9","workItemType":{"name":"Task"}}`
	updated = `{"data":{"workItemUpdate":{"errors":[],"workItem":{"iid":"9","title":"Pay","state":"CLOSED"}}}}`
)

func found(item string) string { return `{"data":{"namespace":{"workItem":` + item + `}}}` }

func widget(name, nodes, pageInfo string) string {
	connection := `{"nodes":[` + nodes + `],"pageInfo":{` + pageInfo + `}}`
	return found(`{"widgets":[{"__typename":"WidgetFromTheFuture"},{"` + name + `":` + connection + `}]}`)
}

const morePages = `"hasNextPage":true,"endCursor":"abc"`

func thread(note string) string {
	return `{"id":"gid://gitlab/Discussion/ab12","notes":{"nodes":[{"id":"gid://gitlab/` + note + `","body":"Hi"}]}}`
}

type fixture struct {
	*testing.T
	*coretest.GraphQL
	rest    *coretest.REST
	session *core.Session
}

func setUp(t *testing.T, tier action.Tier, allowed ...string) fixture {
	options := core.Options{Tier: &tier, IgnoreScopes: true, AllowedNamespaces: allowed}
	engine, err := core.NewEngine(catalog.Actions(), options)
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{T: t, GraphQL: &coretest.GraphQL{}, rest: &coretest.REST{}}
	f.session = engine.NewSession(core.Connection{URL: "https://gitlab.example.com", REST: f.rest, GraphQL: f.GraphQL})
	return f
}

func (f fixture) try(id, args string) (*core.Result, error) {
	parsed, err := action.ParseArgs(args)
	if err != nil {
		f.Fatal(err)
	}
	return f.session.Call(f.Context(), core.Call{Action: id, Args: parsed, Confirm: true})
}

func (f fixture) call(id, args string) *core.Result {
	f.Helper()
	result, err := f.try(id, args)
	if err != nil {
		f.Fatal(err)
	}
	return result
}

// refuses checks that a call fails as expected, before any mutation.
func (f fixture) refuses(id, args string, code core.Code, words string) {
	f.Helper()
	before := len(f.Operations())
	if _, err := f.try(id, args); core.ErrorCode(err) != code || !strings.Contains(err.Error(), words) {
		f.Errorf("%s %s: got %v (%s), want %s with %q", id, args, err, core.ErrorCode(err), code, words)
	}
	for _, operation := range f.Operations()[before:] {
		if !operation.Repeatable {
			f.Errorf("%s %s sent %s", id, args, operation.Name)
		}
	}
}

func (f fixture) sentLast(name string, variables action.JSON) {
	f.Helper()
	operations := f.Operations()
	if last := operations[len(operations)-1]; last.Name != name || last.Variables != variables {
		f.Errorf("sent %s %s\nwant %s %s", last.Name, last.Variables, name, variables)
	}
}

// onTask and onEpic return arguments that name the task or the epic, and have more members.
func onTask(more string) string { return `{"full_path":"acme/shop","work_item_iid":9,` + more + `}` }
func onEpic(more string) string { return `{"full_path":"acme","epic_iid":5,` + more + `}` }

func (f fixture) runs(version string) {
	f.rest.On("GET /metadata", 200, `{"version":"`+version+`.0-ee","enterprise":true}`)
}
