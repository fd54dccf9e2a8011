package mcp_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
)

// Assemble a server of your own from the engine and the adapters.
func Example() {
	gitlab := httptest.NewServer(sandbox.New(clock.System{}))
	defer gitlab.Close()

	engine, err := core.NewEngine(catalog.Actions(), core.Options{AllowedNamespaces: []string{"acme"}})
	if err != nil {
		log.Panic(err)
	}
	instance, err := rest.New(gitlab.URL, rest.Options{})
	if err != nil {
		log.Panic(err)
	}
	client := instance.Client(rest.Credential{Token: "sample-token"})
	session := engine.NewSession(core.Connection{
		URL:     gitlab.URL,
		REST:    client,
		GraphQL: graphql.New(client),
		Clock:   clock.System{},
	})
	server, err := mcp.NewServer(engine, mcp.OneSession(session), mcp.Options{Surface: mcp.Individual})
	if err != nil {
		log.Panic(err)
	}

	// A program would now call server.ServeStdio(ctx, os.Stdin, os.Stdout, 0).
	ctx := context.Background()
	near, far := sdk.NewInMemoryTransports()
	go func() { _ = server.SDK().Run(ctx, far) }()
	assistant, err := sdk.NewClient(&sdk.Implementation{Name: "example", Version: "1"}, nil).Connect(ctx, near, nil)
	if err != nil {
		log.Panic(err)
	}
	defer assistant.Close()
	result, err := assistant.CallTool(ctx,
		&sdk.CallToolParams{Name: "gitlab_mr_get", Arguments: action.Args{"project_id": "acme/shop!8"}})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(action.Marshal(result.StructuredContent).Str("title"))
	// Output: Accept discount codes in the cart
}
