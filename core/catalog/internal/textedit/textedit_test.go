package textedit

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestApply(t *testing.T) {
	for _, c := range []struct {
		name, text string
		edits      []Edit
		want       string
	}{
		{"markup is kept", "List<Item>\n- [ ] a &amp; b", []Edit{{"[ ]", "[x]"}}, "List<Item>\n- [x] a &amp; b"},
		{"in order", "a b", []Edit{{"a", "c"}, {"c b", "d"}}, "d"},
		{"LF edit of CRLF text", "\ufeffa\r\nb\r\nc\r\n", []Edit{{"a\nb", "a\nx\nb"}}, "\ufeffa\r\nx\r\nb\r\nc\r\n"},
		{"lines added to CRLF text", "a\r\nb", []Edit{{"b", "b\nc"}}, "a\r\nb\r\nc"},
		{"CRLF edit of LF text", "a\nb\n", []Edit{{"a\r\nb", "x\r\ny"}}, "x\ny\n"},
		{"match starts at a CRLF", "a\r\nb\r\n", []Edit{{"\nb", ""}}, "a\r\n"},
		{"mixed endings", "a\r\nb\nc\r\n", []Edit{{"b", "x\ny"}}, "a\r\nx\ny\nc\r\n"},
		{"mixed endings inside", "a\r\nb\nc", []Edit{{"a\nb\nc", "a\nx\nc"}}, "a\r\nx\nc"},
		{"only the ending changes", "a\r\nb\n", []Edit{{"a\r\n", "a\n"}}, "a\nb\n"},
		{"invalid UTF-8", "\xff a \xfe", []Edit{{"a", "b"}}, "\xff b \xfe"},
		{"empty text", "", []Edit{{"", "first"}}, "first"},
	} {
		if got, err := Apply(t.Context(), c.text, c.edits); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v, want %q", c.name, got, err, c.want)
		}
	}
}

func TestApplyRefuses(t *testing.T) {
	for _, c := range []struct {
		text  string
		edits []Edit
		want  string
	}{
		{"x\r\ny\r\nx\r\n", []Edit{{"x", "z"}}, "at lines 1, 3."},
		{"aaa", []Edit{{"aa", "b"}}, "more than once"},
		{strings.Repeat("x\n", 50), []Edit{{"x", "z"}}, "9, 10 and more"},
		{"a", []Edit{{"a", "b"}, {"a", "c"}}, "edit 2: old_text was not found"},
		{"top\nif x {\n\ty\n}", []Edit{{"if x {\n    y", ""}}, "first line is at line 2"},
		{"a", []Edit{{"", "b"}}, "is empty"},
		{"t=glpat-[masked:00ff]", []Edit{{"t=glpat-", "t="}}, "inside the placeholder"},
		{"a⟦U+202E⟧ [redacted]", []Edit{{"red", "blue"}}, "inside the placeholder"},
	} {
		_, err := Apply(t.Context(), c.text, c.edits)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.edits, err, c.want)
		}
	}
}

// Git is the judge: it must see exactly the edited lines change.
func TestGitSeesOnlyTheEditedLines(t *testing.T) {
	random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	var want strings.Builder
	for file := range 100 {
		ending, count := []string{"\n", "\r\n"}[file%2], 2+random.IntN(30)
		var lines []string
		for i := range count {
			lines = append(lines, fmt.Sprintf("%s<%d> é\xff ", strings.Repeat("\t", random.IntN(3)), i))
		}
		from := random.IntN(count - 1)
		to := from + 1 + random.IntN(count-from-1)
		text := strings.Join(lines, ending) + ending[:len(ending)*random.IntN(2)]
		edited, err := Apply(t.Context(), text, []Edit{{strings.Join(lines[from:to], "\n"), "one\ntwo"}})
		if err != nil {
			t.Fatal(err)
		}
		for side, content := range map[string]string{"a": text, "b": edited} {
			name := filepath.Join(dir, side, fmt.Sprintf("%03d", file))
			if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		for _, line := range lines[from:to] {
			want.WriteString("-" + line + ending)
		}
		want.WriteString("+one" + ending + "+two" + ending)
	}
	git := exec.Command("git", "-c", "core.autocrlf=false",
		"diff", "--no-index", "--no-color", "--no-ext-diff", "-U0", "a", "b")
	git.Dir = dir
	diff, err := git.Output()
	if len(diff) == 0 {
		t.Fatal(err)
	}
	var got strings.Builder
	for line := range strings.Lines(string(diff)) {
		isHeader := strings.HasPrefix(line, "--- ") || strings.HasPrefix(line, "+++ ")
		if strings.ContainsAny(line[:1], "+-") && !isHeader {
			got.WriteString(line)
		}
	}
	if got.String() != want.String() {
		t.Errorf("git saw\n%q\nwant\n%q", got.String(), want.String())
	}
}

func FuzzApply(f *testing.F) {
	f.Add("a\r\nb\n", "a\nb", "c")
	f.Add("a\r\r\nb", "\r", "\n")
	f.Fuzz(func(t *testing.T, text, old, replacement string) {
		got, err := Apply(t.Context(), text, []Edit{{old, replacement}})
		onlyLF := !strings.Contains(text+old+replacement, "\r")
		if err == nil && onlyLF && got != strings.Replace(text, old, replacement, 1) {
			t.Errorf("got %q", got)
		}
		if err != nil || old == "" {
			return
		}
		// With any line breaks, the match is the only one and the bytes around it stay.
		before, after, _ := strings.Cut(toLF(text), toLF(old))
		if strings.LastIndex(toLF(text), toLF(old)) != len(before) {
			t.Errorf("an ambiguous edit gave %q", got)
		}
		lines := strings.SplitAfter(text, "\n")
		head, tail := lines[:strings.Count(before, "\n")], lines[len(lines)-strings.Count(after, "\n"):]
		if !strings.HasPrefix(got, strings.Join(head, "")) || !strings.HasSuffix(got, strings.Join(tail, "")) {
			t.Errorf("other lines changed in %q", got)
		}
	})
}

func TestApplyStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Apply(ctx, "a", []Edit{{"a", "b"}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkApply makes 30 edits, which is as many as a call may make in the longer text.
func BenchmarkApply(b *testing.B) {
	for _, count := range []int{20_000, 200_000} {
		var text strings.Builder
		var edits []Edit
		for i := range count {
			fmt.Fprintf(&text, "setting_%07d = on\r\n", i)
			if i >= count-30 {
				edits = append(edits, Edit{fmt.Sprintf("%07d = on", i), "x = off"})
			}
		}
		b.Run(fmt.Sprint(text.Len(), "B"), func(b *testing.B) {
			for b.Loop() {
				if _, err := Apply(b.Context(), text.String(), edits); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
