// Command gen_action_grants rewrites the table of what a fine-grained token
// needs for each request, from GitLab's published tables. "gen facts" writes it
// too, along with the other facts.
package main

import (
	"fmt"
	"os"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/cmd/gen/grants"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/graphqlspec"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "gen_action_grants:", err)
		os.Exit(1)
	}
}

func run() error {
	root, err := specs.Root()
	if err != nil {
		return err
	}
	specsDir, err := specs.Find()
	if err != nil {
		return err
	}
	graphQL, err := graphqlspec.Load(root, specsDir)
	if err != nil {
		return err
	}
	table, err := grants.Table(specsDir, graphQL, catalog.Actions())
	if err != nil {
		return err
	}
	return specs.Files{grants.File: table}.Write(root)
}
