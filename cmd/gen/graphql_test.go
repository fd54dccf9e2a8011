package main

import (
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const sampleSchema = `
"For example gid://gitlab/Shop::Item/1"
scalar ItemID
scalar Upload
enum Size { BIG, HUGE @deprecated(reason: "Status: Experiment"), big @deprecated(reason: "Renamed") }
input Part { partName: String! }
input SaveInput {
	clientMutationId: String, itemIds: [ItemID!]!, photo: Upload, old: Int @deprecated
	shared: Boolean! = true, parts: [Part!]
}
input SizeInput { size: Size! }
type Query { items(first: Int, after: String, fullPath: ID!): Int }
type Mutation { save(input: SaveInput!): Int, resize(sizeWidget: SizeInput): Int }`

func TestOperationParams(t *testing.T) {
	schema := gqlparser.MustLoadSchema(&ast.Source{Input: sampleSchema})
	for operation, want := range map[string]action.JSON{
		`query($fullPath: ID!, $first: Int, $after: String) {
			items(fullPath: $fullPath, first: $first, after: $after)
		}`: `[{"name":"full_path","type":"string","required":true,"wire":"fullPath"},` +
			`{"name":"per_page","type":"integer","wire":"first"},{"name":"cursor","type":"string","wire":"after"}]`,
		`mutation($input: SaveInput!) { save(input: $input) }`: `[` +
			`{"name":"item_ids","type":"array","required":true,` +
			`"items":{"type":"string","global_id":"Shop::Item"},"wire":"input.itemIds"},` +
			`{"name":"shared","type":"boolean","wire":"input.shared"},` +
			`{"name":"parts","type":"array","items":{"type":"object","fields":` +
			`[{"name":"part_name","type":"string","required":true,"wire":"partName"}]},"wire":"input.parts"}]`,
		`mutation($sizeWidget: SizeInput) { resize(sizeWidget: $sizeWidget) }`: `[` +
			`{"name":"size","type":"string","enum":["BIG","HUGE"],"wire":"sizeWidget.size"}]`,
	} {
		document := gqlparser.MustLoadQueryWithRules(schema, operation, nil)
		if got := action.Marshal(operationParams(schema, document.Operations[0])); got != want {
			t.Errorf("%s\n got %s\nwant %s", operation, got, want)
		}
	}
}
