package main

import (
	"embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

const (
	restFactsFile = "core/internal/facts/rest_gen.tsv"
	// documentedFile lists the operations of the OpenAPI documents, so that
	// the coverage page can be written without them.
	documentedFile = "cmd/gen/documented_gen.tsv"
)

// overrides is where we choose to differ from GitLab's specifications, in the
// format of openapi.Routes.Amend.
//
//go:embed overrides/*.txt
var overrides embed.FS

// protocols are the routes that package managers, editors and GitLab's own
// services speak, and the old name of integrations. No action sends them, and
// every binary would carry them.
var protocols = regexp.MustCompile(`^/(internal|vscode|scim)/|/authorize$|/services/|/ml/mlflow/|` +
	`/dependency_proxy/packages/|` +
	`(^|}|/-)/packages/(composer|conan|debian|go|helm|maven|npm|nuget|pypi|rpm|rubygems|terraform|cargo)(/|$)`)

// restFiles returns the parameters of every route, and the list of those that
// the OpenAPI documents have.
func restFiles(specsDir string) (specs.Files, error) {
	routes, err := openapi.Load(specsDir)
	if err != nil {
		return nil, err
	}
	documented := documentedTable(routes)
	pages, err := openapi.LoadPages(specsDir)
	if err != nil {
		return nil, err
	}
	if err := routes.Complete(pages); err != nil {
		return nil, err
	}
	if err := routes.Amend(overrides, pages); err != nil {
		return nil, err
	}
	return specs.Files{restFactsFile: restFacts(routes), documentedFile: documented}, nil
}

func restFacts(routes openapi.Routes) string {
	var table strings.Builder
	table.WriteString("# " + generatedMark + "\n")
	for _, key := range slices.Sorted(maps.Keys(routes)) {
		if op := routes[key]; !protocols.MatchString(op.Path) {
			fmt.Fprintf(&table, "%s\t%s\n", key, action.Marshal(routeParams(op)))
		}
	}
	return table.String()
}

// documentedTable has a method, a tab and a path on each line, sorted by path.
func documentedTable(routes openapi.Routes) string {
	var table strings.Builder
	table.WriteString("# " + generatedMark + "\n")
	for _, op := range routes.ByPath() {
		fmt.Fprintf(&table, "%s\t%s\n", op.Method, op.Path)
	}
	return table.String()
}
