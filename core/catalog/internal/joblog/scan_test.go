package joblog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const stamp = "2026-03-01T10:00:00.000000Z "

func cleaned(t testing.TB, log io.Reader) []string {
	t.Helper()
	var lines []string
	total, err := scan(t.Context(), log, func(l line) { lines = append(lines, string(l.text)) })
	if err != nil || total != len(lines) {
		t.Fatalf("scan = %d, %v after %d lines", total, err, len(lines))
	}
	return lines
}

var scanCases = []struct {
	name, log string
	want      []string
}{
	{"empty", "", nil},
	{"no final break", "a\n\nb", []string{"a", "", "b"}},
	{"CRLF", "a\r\nb\r\r\n", []string{"a", "b"}},
	{"colours", "\x1b[0K\x1b[32;1m$ make\x1b[0;m\n\x1b(B\x1b[m\tok\n", []string{"$ make", "\tok"}},
	{"hyperlink", "\x1b]8;;https://example.com\x07-Wall\x1b]8;;\x1b\\ on\n", []string{"-Wall on"}},
	{"progress", "10%\r50%\r\x1b[K100%\r\n1/2\x1b[2K\x1b[1G2/2\nup\x1b[60G[ OK ]", []string{"100%", "2/2", "up[ OK ]"}},
	{"unfinished escape", "a\x1b]title\nb\x1b[3\nc", []string{"a", "b", "c"}},
	{"markers", "section_start:1:a[collapsed=true]\r\x1b[0KHead\nsection_end:2:a\r\x1b[0K\nz\n", []string{"Head", "z"}},
	{"text before a marker", "boomsection_end:2:a\r\x1b[0Ksection_start:2:b\r\x1b[0KNext\n", []string{"boom", "Next"}},
	{"quoted marker", "$ echo section_start:1:a\n", []string{"$ echo section_start:1:a"}},
	{
		"timestamps",
		stamp + "00O section_start:1:a\r\n" + stamp + "00O+\x1b[0KHe\n" + stamp + "00O+ad\n" +
			stamp + "01E \n" + stamp + "01E oops\n",
		[]string{"Head", "", "oops"},
	},
	{"a program's own timestamp", stamp + "ERR disk\n" + stamp + "INFO up\n",
		[]string{stamp + "ERR disk", stamp + "INFO up"}},
	{"giant line", strings.Repeat("x", 5*maxLine) + "\nz", []string{strings.Repeat("x", maxLine-64), "z"}},
	{"giant progress", strings.Repeat("working\r", maxLine) + "done\n", []string{"done"}},
}

func TestScan(t *testing.T) {
	for _, c := range scanCases {
		if got := cleaned(t, strings.NewReader(c.log)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %.200q, want %.200q", c.name, got, c.want)
		}
	}
}

func TestScanReportsABrokenStream(t *testing.T) {
	broken := errors.New("reset")
	log := io.MultiReader(strings.NewReader("a\n"), iotest.ErrReader(broken))
	if _, err := scan(t.Context(), log, func(line) {}); err == nil || !strings.Contains(err.Error(), "reset") {
		t.Errorf("err = %v", err)
	}
}

func TestCancellingStopsAScan(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	lines, err := scan(ctx, generated(50e6), func(line) { cancel() })
	if !errors.Is(err, context.Canceled) || lines > 1000 {
		t.Errorf("%v after %d lines", err, lines)
	}
}

func TestScanUndoesAnyDecoration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"ok", " ", "é", "[0m", "section_", "\t", "42:", "日本", "+"}
	for range 500 {
		var log strings.Builder
		var want []string
		stamped := random.IntN(2) == 0
		for range random.IntN(20) {
			if stamped {
				log.WriteString(stamp + "01O ")
			}
			starts := []string{"", "12%\r99%\r", "section_end:1:a\r\x1b[0Ksection_start:1:b.c\r\x1b[0K"}
			log.WriteString(starts[random.IntN(3)])
			text := ""
			for range 1 + random.IntN(6) {
				word := words[random.IntN(len(words))]
				text += word
				log.WriteString([]string{"", "\x1b[1;31m", "\x1b[K", "\x1b]0;title\a"}[random.IntN(4)] + word)
				if stamped && random.IntN(4) == 0 {
					log.WriteString("\n" + stamp + "01O+")
				}
			}
			log.WriteString([]string{"\n", "\r\n", "\x1b[0;m\n"}[random.IntN(3)])
			want = append(want, text)
		}
		if got := cleaned(t, iotest.OneByteReader(strings.NewReader(log.String()))); !slices.Equal(got, want) {
			t.Fatalf("log %q\n got %q\nwant %q", log.String(), got, want)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, c := range scanCases {
		f.Add([]byte(c.log[:min(len(c.log), 300)]))
	}
	f.Fuzz(func(t *testing.T, log []byte) {
		for _, text := range cleaned(t, bytes.NewReader(log)) {
			if len(text) > maxLine || strings.ContainsAny(text, "\x1b\r\n\x00\a") {
				t.Errorf("line %q", text)
			}
		}
		if text := excerpt(t, string(log), 300); len(text) > 300 || !utf8.ValidString(text) {
			t.Errorf("Excerpt = %q", text)
		}
	})
}

// generated streams a log of about size bytes without holding it.
func generated(size int) io.Reader {
	var block bytes.Buffer
	for i := 0; block.Len() < 1e6; i++ {
		fmt.Fprintf(&block, "%s01O \x1b[32m=== RUN\x1b[0m TestCheckout/case_%d handles a declined card\n", stamp, i)
		if i%50 == 0 {
			fmt.Fprintf(&block, "%s01E level=error msg=\"retry failed\" try=%d\n", stamp, i)
		}
	}
	blocks := make([]io.Reader, size/1e6)
	for i := range blocks {
		blocks[i] = bytes.NewReader(block.Bytes())
	}
	return io.MultiReader(blocks...)
}

func BenchmarkLargeLog(b *testing.B) {
	trace := func(args action.Args) func(io.Reader) error {
		return func(log io.Reader) error {
			q, err := parseQuery(args, usualRoom, unmasked)
			if err == nil {
				_, err = q.read(b.Context(), log)
			}
			return err
		}
	}
	for _, read := range []struct {
		name string
		run  func(io.Reader) error
	}{
		{"tail", trace(nil)},
		{"search", trace(action.Args{"search": "timeout"})},
		{"excerpt", func(log io.Reader) error { _, err := NewDigest(b.Context(), log, unmasked); return err }},
	} {
		for _, size := range []int{50e6, 500e6} {
			b.Run(fmt.Sprintf("%s/%dMB", read.name, size/1e6), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					if err := read.run(generated(size)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
