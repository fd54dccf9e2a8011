package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/Khan/genqlient/generate"
	"github.com/vektah/gqlparser/v2/formatter"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/graphqlspec"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

const (
	documentsFile    = graphqlspec.Folder + "/documents_gen.go"
	graphQLFactsFile = "core/internal/facts/graphql_gen.tsv"
)

// graphQLFiles returns the text of each operation for the adapter, and its
// parameters for the engine.
func graphQLFiles(spec *graphqlspec.Spec) (specs.Files, error) {
	documents, err := compile(spec)
	if err != nil {
		return nil, err
	}
	return specs.Files{documentsFile: documentsCode(documents), graphQLFactsFile: graphQLFacts(spec)}, nil
}

// document is one operation as genqlient exports it: with the fragments that
// it uses, and with __typename wherever an answer's type can vary.
type document struct {
	Name string `json:"operationName"`
	Text string `json:"query"`
}

// compile has genqlient turn the operations into the documents that are sent.
// Answers stay JSON, so its Go types and functions are not kept.
func compile(spec *graphqlspec.Spec) ([]document, error) {
	temp, err := os.MkdirTemp("", "gen")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	var schema bytes.Buffer
	formatter.NewFormatter(&schema, formatter.WithoutDescription()).FormatSchema(spec.Schema)
	schemaPath := filepath.Join(temp, "schema.graphql")
	if err := os.WriteFile(schemaPath, schema.Bytes(), 0o600); err != nil {
		return nil, err
	}

	config := generate.Config{
		Schema:           []string{schemaPath},
		Operations:       spec.Paths,
		Generated:        filepath.Join(temp, "operations.go"),
		ExportOperations: filepath.Join(temp, "operations.json"),
		Package:          "operations",
		ContextType:      "context.Context",
		Bindings:         map[string]*generate.TypeBinding{},
	}
	for name, definition := range spec.Schema.Types {
		if !definition.BuiltIn && definition != spec.Schema.Query && definition != spec.Schema.Mutation {
			config.Bindings[name] = &generate.TypeBinding{Type: "encoding/json.RawMessage"}
		}
	}
	files, err := generate.Generate(&config)
	if err != nil {
		return nil, err
	}
	var exported struct{ Operations []document }
	err = json.Unmarshal(files[config.ExportOperations], &exported)
	return exported.Operations, err
}

const documentsHeader = "// " + generatedMark + `

package operations

// Document returns the text of the named operation, or "".
func Document(name string) string {
	switch name {
`

var lineBreak = regexp.MustCompile(`\n\t*`)

func documentsCode(documents []document) string {
	var code strings.Builder
	code.WriteString(documentsHeader)
	for _, d := range documents {
		oneLine := lineBreak.ReplaceAllString(strings.TrimSpace(d.Text), " ")
		fmt.Fprintf(&code, "\tcase %q:\n\t\treturn %q\n", d.Name, oneLine)
	}
	code.WriteString("\t}\n\treturn \"\"\n}\n")
	return code.String()
}
