package action_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Any text can be read without a panic, and valid JSON comes apart as encoding/json takes it apart.
func FuzzItemsAndMembers(f *testing.F) {
	for _, seed := range []string{
		`[]`, `{}`, `[1,-2.5e3,true,null,"",[[]],{"a":[1]}]`, "[ 1 ,\n\t{ } ]", `{"a" : 1 , "b":{"c":"}"}}`,
		`["\\","\"","\\\"]","a\\\\",2]`, `{"\u00e9\"":"x","":0,"a:b":"c,d"}`,
		`[`, `["`, `["\`, `{"a"`, `{"a":`, `{1:2}`, `{"`, `[{]`, `[,,]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		value := action.JSON(text)
		items, members := value.Items(""), maps.Collect(value.Members())
		var wantItems []action.JSON
		if value.IsArray() && json.Unmarshal([]byte(text), &wantItems) == nil && !slices.Equal(items, wantItems) {
			t.Errorf("%s has the items %q, want %q", text, items, wantItems)
		}
		// Decoders differ in how they repair a name that is not Unicode.
		if !value.IsObject() || !utf8.ValidString(text) || strings.Contains(strings.ToLower(text), `\ud`) {
			return
		}
		var wantMembers map[string]action.JSON
		if json.Unmarshal([]byte(text), &wantMembers) == nil && !maps.Equal(members, wantMembers) {
			t.Errorf("%s has the members %q, want %q", text, members, wantMembers)
		}
	})
}
