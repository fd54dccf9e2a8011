// Command floor is the least that an MCP server on go-sdk can be: one tool that
// proxies a GET. With an address as its argument it serves stateless HTTP.
package main

import (
	"context"
	"io"
	"log"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	Path string `json:"path"`
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 100}}

func get(ctx context.Context, call *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, os.Getenv("GITLAB_URL")+"/api/v4"+in.Path, nil)
	if err != nil {
		return nil, nil, err
	}
	token := os.Getenv("GITLAB_TOKEN")
	if call.Extra != nil {
		token = call.Extra.Header.Get("PRIVATE-TOKEN")
	}
	request.Header.Set("PRIVATE-TOKEN", token)
	response, err := client.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(body)}}}, nil, err
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "floor", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "get", Description: "GET a path of GitLab's API"}, get)
	if len(os.Args) > 1 {
		only := func(*http.Request) *mcp.Server { return server }
		handler := mcp.NewStreamableHTTPHandler(only, &mcp.StreamableHTTPOptions{Stateless: true})
		log.Fatal(http.ListenAndServe(os.Args[1], handler))
	}
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
