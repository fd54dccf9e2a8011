package openapi

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"
)

func amended(text string) (Routes, error) {
	op := NewOperation("POST", "/things/{id}")
	op.Body.Set("size", &Schema{Type: "string", Enum: []any{"big"}}, true)
	routes := Routes{Key(op.Route()): op}
	return routes, routes.Amend(fstest.MapFS{"folder/things.txt": {Data: []byte(text)}}, nil)
}

func TestAmend(t *testing.T) {
	for words, want := range map[string]string{
		"size?+=huge":  `{"size":{"type":"string","enum":["big","huge"]}}`,
		"size=":        `{"size":{"type":"string"}}`,
		"-size n:bool": `{"n":{"type":"boolean"}}`,
	} {
		routes, err := amended("# A comment.\r\nPOST /things/{a}\r\n\t" + words + "\r\n")
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := json.Marshal(routes["POST /things/{}"].Body.Properties); string(got) != want {
			t.Errorf("%s: got %s, want %s", words, got, want)
		}
	}
}

func TestAnAmendmentThatFitsNothingIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		"POST /others\n\tname:string\n": "a + must mark",
		"+POST /things/{a}\n\tsize?\n":  "a + must mark",
		"POST /things/{a}\n\tszie?\n":   "no such parameter",
		"POST /things/{a}\n\t@page\n":   "no API page",
		"POST /things/{a}\n\tsize%\n":   "not an amendment",
	} {
		if _, err := amended(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}
