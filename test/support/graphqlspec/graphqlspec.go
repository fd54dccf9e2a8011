// Package graphqlspec reads GitLab's GraphQL schema and our operations.
// Generators and conformance tests share it. It is not part of the server.
package graphqlspec

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
)

// Folder holds our operations in *.graphql, and in *.graphqls what they need
// and the published schema lacks. It is a path from the repository's root.
const Folder = "adapters/graphql/internal/operations"

// Spec is GitLab's schema with the operations that were checked against it.
type Spec struct {
	Schema     *ast.Schema
	Operations ast.OperationList
	// Paths names the files that the operations came from.
	Paths []string
}

// Route is an operation as an action names it: "QUERY Name" or "MUTATION Name".
func Route(operation *ast.OperationDefinition) string {
	return strings.ToUpper(string(operation.Operation)) + " " + operation.Name
}

// Load reads the schema from the specifications, and the rest from Folder.
func Load(root, specsDir string) (*Spec, error) {
	folder := filepath.Join(root, Folder)
	published, err := os.ReadFile(filepath.Join(specsDir, "gitlab", "graphql", "schema.graphql"))
	if err != nil {
		return nil, err
	}
	overlays, err := read(folder, "*.graphqls")
	if err != nil {
		return nil, err
	}
	operations, err := read(folder, "*.graphql")
	if err != nil {
		return nil, err
	}
	schema := append([]*ast.Source{{Name: "schema.graphql", Input: string(published)}}, overlays...)
	return Parse(schema, operations)
}

// Parse checks operations against a schema. All sources share their fragments.
func Parse(schemaSources, operationSources []*ast.Source) (*Spec, error) {
	schema, err := gqlparser.LoadSchema(schemaSources...)
	if err != nil {
		return nil, fmt.Errorf("loading the schema: %w", err)
	}
	var all ast.QueryDocument
	var paths []string
	for _, source := range operationSources {
		document, err := parser.ParseQuery(source)
		if err != nil {
			return nil, err
		}
		all.Operations = append(all.Operations, document.Operations...)
		all.Fragments = append(all.Fragments, document.Fragments...)
		paths = append(paths, source.Name)
	}
	if faults := validator.ValidateWithRules(schema, &all, nil); len(faults) > 0 {
		return nil, faults
	}
	return &Spec{Schema: schema, Operations: all.Operations, Paths: paths}, nil
}

func read(folder, pattern string) ([]*ast.Source, error) {
	paths, err := filepath.Glob(filepath.Join(folder, pattern))
	if err != nil {
		return nil, err
	}
	var sources []*ast.Source
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, &ast.Source{Name: path, Input: string(text)})
	}
	return sources, nil
}
