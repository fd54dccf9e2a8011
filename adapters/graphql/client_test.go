package graphql_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// poster answers each posted body with what the function returns.
type poster func(body action.JSON, repeatable bool) action.JSON

func (p poster) PostGraphQL(_ context.Context, body []byte, repeatable bool) (*core.Response, error) {
	answer := p(action.JSON(body), repeatable)
	header := map[string]string{"content-type": "application/json"}
	return &core.Response{Status: 200, Header: header, Body: io.NopCloser(strings.NewReader(string(answer)))}, nil
}

func post(t *testing.T, operation core.Operation) (body action.JSON, repeatable bool, err error) {
	t.Helper()
	client := graphql.New(poster(func(posted action.JSON, mayRepeat bool) action.JSON {
		body, repeatable = posted, mayRepeat
		return `{"data":{}}`
	}))
	response, err := client.Do(t.Context(), &operation)
	if err == nil {
		err = response.Body.Close()
	}
	return body, repeatable, err
}

func TestKnownOperationGoesWithItsVariablesUnchanged(t *testing.T) {
	const variables = `{"workItemId":"<1>","n":9007199254740993,"milestoneWidget":{"milestoneId":null},"list":[]}`
	body, repeatable, err := post(t, core.Operation{Name: "WorkItemUpdate", Variables: variables})
	query := body.Str("query")
	if err != nil || repeatable || body.Get("variables") != variables ||
		body.Str("operationName") != "WorkItemUpdate" ||
		!strings.Contains(query, "mutation WorkItemUpdate ") || !strings.Contains(query, "fragment WorkItem on") {
		t.Errorf("posted %s, repeatable %v, error %v", body, repeatable, err)
	}
}

func TestOwnDocumentGoesAsItIs(t *testing.T) {
	body, repeatable, err := post(t, core.Operation{Document: "query Mine { echo }", Repeatable: true})
	if err != nil || !repeatable || body != `{"query":"query Mine { echo }"}` {
		t.Errorf("posted %s, repeatable %v, error %v", body, repeatable, err)
	}
}

func TestUnknownOperationIsNotPosted(t *testing.T) {
	if body, _, err := post(t, core.Operation{Name: "Unheard"}); core.ErrorCode(err) != core.Internal || body != "" {
		t.Errorf("posted %s, error %v", body, err)
	}
}
