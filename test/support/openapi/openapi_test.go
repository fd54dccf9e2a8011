package openapi

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestVariants(t *testing.T) {
	for path, want := range map[string][]string{
		"/groups/{id}/(-/)epics":     {"/groups/{id}/epics", "/groups/{id}/-/epics"},
		"/files/(*path/){file_name}": {"/files/{file_name}", "/files/{+path}/{file_name}"},
		"/a(/{kind})(/*rest)/z":      {"/a/z", "/a/{+rest}/z", "/a/{kind}/z", "/a/{kind}/{+rest}/z"},
	} {
		if got := Variants(path); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestAttributesComeFromTheRequestTablesOnly(t *testing.T) {
	const page = `
| Attribute | Type | Required | Description |
|---|---|---|---|
| 'title' | string | Yes | x |
| 'not[iids][]' | integer array | No | x |
| 'rows[]' | array | Yes, if empty | x |

| 'rows[]' Attribute | Type | Required | Description |
|---|---|---|---|
| 'on' | boolean | yes | x |

| Attribute | Type | Description |
|---|---|---|
| 'answer' | string | x |

## Next
| Attribute | Type | Required | Description |
| 'other' | string | Yes | x |`
	object := NewObject()
	for _, row := range attributes(strings.Split(strings.ReplaceAll(page, "'", "`"), "\n")) {
		object.Set(row.name, row.schema, row.required)
	}
	const want = `{"type":"object","properties":{` +
		`"not":{"type":"object","properties":{"iids":{"type":"array","items":{"type":"integer"}}}},` +
		`"rows":{"type":"array","items":{"type":"object","properties":{"on":{"type":"boolean"}},"required":["on"]}},` +
		`"title":{"type":"string"}},"required":["title"]}`
	if got, _ := json.Marshal(object); string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
