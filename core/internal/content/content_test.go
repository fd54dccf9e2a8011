package content

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
)

func read(t testing.TB, stored string, args action.Args, room int) action.Output {
	t.Helper()
	query, err := NewQuery(t.Context(), args, room, secret.Show)
	if err != nil {
		t.Fatal(err)
	}
	out, err := query.Read(strings.NewReader(stored))
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestWindowsJoinToTheWholeText(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 15 {
		mark, text := []string{"", "\ufeff"}[r.IntN(2)], ""
		for range r.IntN(40) {
			text += strings.Repeat("é<", r.IntN([]int{5, 5, 5, 50, 30_000}[r.IntN(5)]))
			text += []string{"\n", "\r\n", ""}[r.IntN(3)]
		}
		joined := ""
		for args := (action.Args{}); args != nil; {
			out := read(t, mark+text, args, 5000)
			if out.Value.Int("total_lines") != len(slices.Collect(strings.Lines(text))) {
				t.Fatalf("%.200s", out.Value)
			}
			joined, args = joined+out.Value.Str("content"), out.Continue
		}
		if joined != text {
			t.Fatalf("got %d bytes of %d", len(joined), len(text))
		}
	}
}

func TestRanges(t *testing.T) {
	for want, args := range map[string]action.Args{
		`{"start_line":2,"end_line":2,"total_lines":3,"content":"b\n"}`: {"start_line": 2, "end_line": 2},
		`{"start_line":3,"end_line":3,"total_lines":3,"content":"c"}`:   {"start_line": 3, "end_line": 9},
		`{"total_lines":3,"content":""}`:                                {"start_line": 4},
	} {
		if out := read(t, "a\nb\nc", args, 100); string(out.Value) != want {
			t.Errorf("%v: got %s", args, out.Value)
		}
	}
}

func TestCharsets(t *testing.T) {
	for _, c := range []struct{ stored, charset, want, notice string }{
		{"\xff\xfeh\x00\xe9\x00", "", "hé", ""},
		{"\xfe\xff\x00h\x00\xe9", "latin1", "hé", ""},
		{"h\x00\xe9\x00", "UTF-16LE", "hé", ""},
		{"h\x00\xe9\x00", "", "", "charset"},
		{"\x95\x5c", "Shift-JIS", "表", ""},
		{"\x95\x5c", "", "\ufffd\\", "charset"},
		{"\ufeffa\xe9", "", "a\ufffd", "charset"},
		{"plain ASCII.", "utf-16le", "plain ASCII.", ""},
	} {
		out := read(t, c.stored, action.Args{"charset": c.charset}, 100)
		notices := strings.Join(out.Notices, " ")
		noticed := (notices == "") == (c.notice == "") && strings.Contains(notices, c.notice)
		if out.Value.Str("content") != c.want || !noticed {
			t.Errorf("%q as %q: got %s %q", c.stored, c.charset, out.Value, notices)
		}
	}
}

func TestSearchFindsEveryMatchAcrossItsParts(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 50 {
		var text string
		var want, got []string
		for number := 1; number <= 100; number++ {
			text += strings.Repeat("İx", r.IntN([]int{3, 400}[r.IntN(2)]))
			if r.IntN(4) == 0 {
				text, want = text+"NeedLe", append(want, strconv.Itoa(number))
			}
			text += "\r\n"
		}
		args := action.Args{"search": "other|needle", "context_lines": r.IntN(4)}
		for {
			out := read(t, text, args, 2000)
			for line := range strings.Lines(out.Value.Str("content")) {
				if number, rest, isMatch := strings.Cut(line, ": "); isMatch && strings.Contains(rest, "NeedLe") {
					got = append(got, number)
				}
			}
			if args = args.With(out.Continue); out.Continue == nil {
				break
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestALineOfAnyLengthIsSearched(t *testing.T) {
	for _, before := range []int{0, maxLineBytes - 3, maxLineBytes + 5, 5 << 20} {
		text := strings.Repeat("a, ", before/3) + "needle" + strings.Repeat("b", 1<<20) + "\nend"
		out := read(t, text, action.Args{"search": "needle"}, 2000)
		if got := out.Value.Str("content"); !strings.Contains(got, "needlebbb") || !strings.HasSuffix(got, "\n2- end") {
			t.Errorf("after %d bytes, got %.200s", before, out.Value)
		}
		out = read(t, text, nil, 2000)
		if len(out.Value) > 2*maxLineBytes || !strings.Contains(out.Notices[0], "search") {
			t.Errorf("showed %d bytes, with %q", len(out.Value), out.Notices)
		}
	}
}

func TestSearchClipsNoTokenOutOfItsShape(t *testing.T) {
	const body = "aB3dE5gH7jK9mN1pQ_s-"
	for gap := range 300 {
		line := "glpat-" + body + " " + strings.Repeat(".", gap) + "needle" + strings.Repeat(".", 900)
		out := read(t, line, action.Args{"search": "needle"}, 2000)
		if strings.Contains(secret.Show(string(out.Value)), body[len(body)-6:]) {
			t.Fatalf("got %s", out.Value)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("\xff\xfea\x00", "a|İ", "shift_jis")
	f.Add(`{"a":1}`, "", "")
	f.Fuzz(func(t *testing.T, stored, search, charset string) {
		args := action.Args{"search": search, "charset": charset, "fields": []string{"a"}}
		query, err := NewQuery(t.Context(), args, 200, secret.Show)
		if err != nil {
			return
		}
		if out, err := query.Read(strings.NewReader(stored)); err != nil || !json.Valid([]byte(out.Value)) {
			t.Errorf("got %s, %v", out.Value, err)
		}
	})
}
