package document_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/clientconfig/document"
)

type table = document.Table

// put sets a value at a dotted path, or removes it if the value is nil.
func put(path string, value any) func(table) error {
	return func(holder table) error {
		keys := strings.Split(path, ".")
		last := keys[len(keys)-1]
		for _, key := range keys[:len(keys)-1] {
			if _, ok := holder[key].(table); !ok {
				holder[key] = table{}
			}
			holder = holder[key].(table)
		}
		holder[last] = value
		if value == nil {
			delete(holder, last)
		}
		return nil
	}
}

type example struct {
	name, text string
	change     func(table) error
	want       string
}

func check(t *testing.T, format document.Format, examples []example) {
	for _, e := range examples {
		for _, saved := range []func(string) string{
			func(text string) string { return text },
			func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			if !strings.Contains(e.text, "\n") && saved("") != "" {
				continue // No line shows how lines end.
			}
			if got, err := document.Edit(format, saved(e.text), e.change); err != nil || got != saved(e.want) {
				t.Errorf("%s: got %q, %v\nwant %q", e.name, got, err, saved(e.want))
			}
		}
	}
}

func TestJSONKeepsEverythingElse(t *testing.T) {
	check(t, document.JSON, []example{
		{"empty", "", put("a.b", "<x>"), "{\n  \"a\": {\n    \"b\": \"<x>\"\n  }\n}\n"},
		{"only a comment", "// mine", put("a", "x"), "// mine\n{\n  \"a\": \"x\"\n}\n"},
		{"after a comment", "{\n\t\"z\": 1.50 // why\n}\n", put("a.b", "x"),
			"{\n\t\"z\": 1.50, // why\n\t\"a\": {\n\t\t\"b\": \"x\"\n\t}\n}\n"},
		{"trailing comma", "{\n  \"z\": 1,\n}\n", put("a", "x"), "{\n  \"z\": 1,\n  \"a\": \"x\",\n}\n"},
		{"one line", `{"z":1e999}`, put("a", "x"), "{\"z\":1e999,\n  \"a\": \"x\"\n}\n"},
		{"replace", "{\"a\": /* 1 */ null /* 2 */}\n", put("a", "x"), "{\"a\": /* 1 */ \"x\" /* 2 */}\n"},
		{"twice", "{\"a\": 1, \"a\": 2}\n", put("a", "x"), "{\"a\": 1, \"a\": \"x\"}\n"},
		{"extend", "{\"a\": [\n  \"x\" // why\n]}\n", put("a", []any{"x", "y"}),
			"{\"a\": [\n  \"x\", // why\n  \"y\"\n]}\n"},
		{"remove the last", "{\n  \"z\": 1, // why\n  \"a\": 2\n}\n", put("a", nil), "{\n  \"z\": 1 // why\n}\n"},
		{"remove the first", "{\n  \"a\": 2,\n  \"z\": 1\n}\n", put("a", nil), "{\n  \"z\": 1\n}\n"},
		{"nothing to do", `{ "a":"x" }`, put("a", "x"), `{ "a":"x" }`},
	})
}

func TestTOMLKeepsEverythingElse(t *testing.T) {
	check(t, document.TOML, []example{
		{"empty", "", put("s.g", table{"c": `C:\a`, "e": table{"K": "v"}}), "[s.g]\nc = 'C:\\a'\n\n[s.g.e]\nK = 'v'\n"},
		{"beside its kind", "[s.x]\nc = 1 # why\n\n# other\n[z]\n", put("s.g.c", "x"),
			"[s.x]\nc = 1 # why\n\n[s.g]\nc = 'x'\n\n# other\n[z]\n"},
		{"replace", "[s.\"g\"] # mine\nc  = [\n 1,\n] # why\n", put("s.g.c", "x"), "[s.\"g\"] # mine\nc = 'x' # why\n"},
		{"inline table", "[s.g]\ne = { A = 1 }\n", put("s.g.e.B", "x"), "[s.g]\ne = {A = 1, B = 'x'}\n"},
		{"dotted keys", "[s]\ng.c = 1\n[z]\n", put("s.g.d", "x"), "[s]\ng.c = 1\ng.d = 'x'\n[z]\n"},
		{"no header yet", "[s.g.e]\nA = 1\n", put("s.g.c", "x"), "[s.g.e]\nA = 1\n\n[s.g]\nc = 'x'\n"},
		{"a header in a string", "t = '''\n[s.g]\n'''", put("s.g.c", "x"), "t = '''\n[s.g]\n'''\n\n[s.g]\nc = 'x'\n"},
		{"remove", "[s.g]\nc = 1\n[s.g.e] # why\nA = 1\n[z]\n", put("s.g.e", nil), "[s.g]\nc = 1\n# why\n[z]\n"},
	})
}

func TestAFileThatCannotBeReadIsRefusedWithTheCause(t *testing.T) {
	for _, c := range []struct {
		format     document.Format
		text, want string
	}{
		{document.JSON, "{\n\"a\": 1\n\"b\": 2}", "not valid JSON: line 3"},
		{document.JSON, "[]", "not a JSON object"},
		{document.JSON, "null", "not a JSON object"},
		{document.JSON, "\xff\xfe{\x00}\x00", "not UTF-8"},
		{document.TOML, "a = 1\nb = \n", "not valid TOML: line 2"},
		{document.TOML, "# Stra\xdfe\n", "not UTF-8"},
	} {
		if _, err := document.Edit(c.format, c.text, put("x", "y")); err == nil ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: %v", c.text, err)
		}
	}
}

// Edit reads its result back, so that no error means the right values.
func TestAnyRunOfEditsSucceedsAndKeepsTheComments(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := []any{nil, "it's \"x\"\n", true, []any{"x"}, []any{"x", "y"}}
	for format, start := range map[document.Format]string{
		document.JSON: "// first\n{\"a\": {\"b\": 1,}, /* second */ \"keep\": [1]}\n",
		document.TOML: "# first\nkeep = 1\nb = {a = 1}\n[a] # second\nb = 1\n",
	} {
		for range 100 {
			text := start
			for range 10 {
				path := fmt.Sprintf("%c.%c.%c", 'a'+random.IntN(3), 'a'+random.IntN(3), 'a'+random.IntN(3))
				path, value := path[:1+2*random.IntN(3)], values[random.IntN(len(values))]
				edited, err := document.Edit(format, text, put(path, value))
				if err != nil || !strings.Contains(edited, "first") || !strings.Contains(edited, "second") {
					t.Fatalf("%s = %v in\n%s\ngave %v\n%s", path, value, text, err, edited)
				}
				text = edited
			}
		}
	}
}

func FuzzEdit(f *testing.F) {
	f.Add("{\"s\": {\"g\": {\"c\": [\"x\",], \"d\": 1}} // why\n}")
	f.Add("a = 1\n[s.g] # why\nc = ['x']\nd.e = {f = 1}\n[[z]]\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []document.Format{document.JSON, document.TOML} {
			for _, change := range []func(table) error{put("s.g.c", []any{"x", "y"}), put("s.g.d", nil)} {
				once, err := document.Edit(format, text, change)
				if err != nil {
					continue
				}
				if twice, err := document.Edit(format, once, change); err == nil && twice != once {
					t.Errorf("%q became %q and then %q", text, once, twice)
				}
			}
		}
	})
}
