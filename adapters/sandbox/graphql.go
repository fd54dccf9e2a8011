package sandbox

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// resolver answers one of the catalog's GraphQL operations with its data. The
// sandbox knows them by name, and gives the fields that each selects.
type resolver func(root *node, variables record) (record, error)

// operation is a resolver, and the release before which GitLab lacks the field that it starts at.
type operation struct {
	resolve      resolver
	since, field string
}

func operations() map[string]operation {
	return map[string]operation{
		"WorkItem":           {getWorkItem(false), "16.10", "workItem"},
		"WorkItemPaid":       {getWorkItem(true), "16.10", "workItem"},
		"WorkItemLookup":     {getWorkItem(false), "16.10", "workItem"},
		"WorkItemStatuses":   {allowedStatuses, "16.10", "workItem"},
		"WorkItems":          {listWorkItems("namespace", false), "18.1", "workItems"},
		"WorkItemsPaid":      {listWorkItems("namespace", true), "18.1", "workItems"},
		"WorkItemsOlder":     {resolve: listWorkItems("", false)},
		"WorkItemUpdate":     {resolve: updateWorkItem(false)},
		"WorkItemUpdatePaid": {resolve: updateWorkItem(true)},
		"LabelLookup":        {resolve: findLabels},

		"IssueTimelogs":        {resolve: timelogsOn("issue", "issues")},
		"MergeRequestTimelogs": {resolve: timelogsOn("mergeRequest", "merge_requests")},
		"ProjectTimelogs":      {resolve: timelogsOf("project", "projects", "projectPath")},
		"GroupTimelogs":        {resolve: timelogsOf("group", "groups", "groupPath")},
		"UserTimelogs":         {resolve: timelogsOf("user", "users", "username")},
		"TimelogCreate":        {resolve: createTimelog},

		"Vulnerabilities":          {resolve: vulnerabilityReport("project", vulnerabilityRows)},
		"GroupVulnerabilities":     {resolve: vulnerabilityReport("group", vulnerabilityRows)},
		"VulnerabilityCounts":      {resolve: vulnerabilityReport("project", vulnerabilityCounts)},
		"GroupVulnerabilityCounts": {resolve: vulnerabilityReport("group", vulnerabilityCounts)},
	}
}

// GraphQL returns the port for work items, time logs and vulnerabilities. It
// refuses every other operation and says why.
func (g *GitLab) GraphQL() core.GraphQL { return graphQL{g} }

type graphQL struct{ gitlab *GitLab }

func (port graphQL) Do(ctx context.Context, asked *core.Operation) (*core.Response, error) {
	known, ok := operations()[asked.Name]
	if !ok || asked.Document != "" {
		return nil, lacks("the GraphQL that this action needs")
	}
	var variables record
	if err := asked.Variables.Decode(&variables); err != nil {
		return nil, core.Errorf(core.Invalid, "The variables are not a JSON object: %v.", err)
	}
	s, err := port.gitlab.site()
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, core.Errorf(core.Unavailable, "The request was not sent: %v.", err)
	}
	port.gitlab.mu.Lock()
	defer port.gitlab.mu.Unlock()
	s.advance(port.gitlab.clock.Now())
	data, err := known.run(s, variables)
	answer := &reply{status: http.StatusOK, body: record{"data": data}}
	if problem, refused := errors.AsType[graphQLError](err); refused {
		answer.body = record{"errors": []record{{"message": problem}}}
	} else if err != nil {
		return nil, err
	}
	return answer.encode(&core.Request{Method: http.MethodPost})
}

func (o operation) run(s *site, variables record) (record, error) {
	if o.since != "" && s.pose.before(o.since) {
		return nil, graphQLError(fmt.Sprintf("Field '%s' doesn't exist on type 'Namespace'", o.field))
	}
	return o.resolve(s.root, variables)
}

// graphQLError is an error of the whole operation, which GitLab sends with status 200.
type graphQLError string

func (e graphQLError) Error() string { return string(e) }

const errNotAvailable graphQLError = "The resource that you are attempting to access does not exist " +
	"or you don't have permission to perform this action"

func globalID(model string, n record) string { return "gid://gitlab/" + model + "/" + n.text("id") }

// plainID returns the number of a global ID.
func plainID(global string) string { return global[strings.LastIndexByte(global, '/')+1:] }

// connection returns the page of nodes that the variables first and after ask for.
func connection(nodes []record, variables record) record {
	const mostPerPage = 100
	cursor, _ := base64.RawURLEncoding.DecodeString(variables.text("after"))
	start, _ := strconv.Atoi(string(cursor))
	start = min(max(start, 0), len(nodes))
	size := variables.number("first")
	if size <= 0 || size > mostPerPage {
		size = mostPerPage
	}
	end := min(start+size, len(nodes))
	endCursor := base64.RawURLEncoding.EncodeToString([]byte(strconv.Itoa(end)))
	pageInfo := record{"hasNextPage": end < len(nodes), "endCursor": endCursor}
	return record{"nodes": nodes[start:end], "pageInfo": pageInfo}
}
