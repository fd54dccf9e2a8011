package mcphttp_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcphttp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
)

// A Handler can be one part of a larger service.
func ExampleNewHandler() {
	gitlab := httptest.NewServer(sandbox.New(clock.System{}))
	defer gitlab.Close()

	engine, err := core.NewEngine(catalog.Actions(), core.Options{ReadOnly: true})
	if err != nil {
		log.Panic(err)
	}
	instance, err := rest.New(gitlab.URL, rest.Options{})
	if err != nil {
		log.Panic(err)
	}
	handler, err := mcphttp.NewHandler(engine, mcphttp.Options{
		PublicURL:    "https://tools.example.com/gitlab",
		JSONResponse: true,
		Instances: []mcphttp.Instance{{URL: gitlab.URL, Connect: func(token string) core.Connection {
			client := instance.Client(rest.Credential{Token: token})
			return core.Connection{URL: gitlab.URL, REST: client, GraphQL: graphql.New(client), Clock: clock.System{}}
		}}},
	})
	if err != nil {
		log.Panic(err)
	}
	defer handler.Shutdown()
	service := http.NewServeMux()
	service.Handle("/gitlab/", handler)

	const call = `{"jsonrpc": "2.0", "id": 1, "method": "tools/call",
		"params": {"name": "gitlab_execute_action", "arguments": {"action": "user.current"}}}`
	request := httptest.NewRequest(http.MethodPost, "https://tools.example.com/gitlab/mcp", strings.NewReader(call))
	request.Header = http.Header{"Private-Token": {"a-token"}, "Content-Type": {"application/json"}, "Accept": {"*/*"}}
	response := httptest.NewRecorder()
	service.ServeHTTP(response, request)
	fmt.Println(action.JSON(response.Body.String()).Str("result.structuredContent.username"))
	// Output: alex
}
