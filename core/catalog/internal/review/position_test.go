package review

import (
	"crypto/sha1"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// revision is a file before and after a change. Every line is unique, so its
// text alone says where it belongs on each side.
type revision struct {
	old, new []string
	diff     string
}

// revisions is made once, since each takes a run of git.
var revisions []revision

func gitRevisions(t *testing.T) []revision {
	t.Helper()
	if revisions != nil {
		return revisions
	}
	random, dir := rand.New(rand.NewPCG(3, 4)), t.TempDir()
	starts := []string{"", "\t", "++ b/", "-- a/", "@@ -1,2 +3,4 @@ ", `\ No newline`, "é"}
	revisions = make([]revision, 80)
	for i := range revisions {
		r := &revisions[i]
		for n := range 1 + random.IntN(90) {
			text := fmt.Sprintf("%sline %d%s", starts[random.IntN(len(starts))], n, "\r"[:i%2])
			roll := random.IntN(24)
			if roll != 0 && i%20 != 0 {
				r.old = append(r.old, text)
			}
			if roll != 1 && i%20 != 1 {
				r.new = append(r.new, text)
			}
		}
		for side, lines := range [][]string{r.old, r.new} {
			content := strings.Join(lines, "\n")
			if len(lines) > 0 && random.IntN(4) > 0 {
				content += "\n"
			}
			if err := os.WriteFile(filepath.Join(dir, strconv.Itoa(side)), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		git := exec.Command("git", "-c", "core.autocrlf=false", "diff", "--no-index", "--no-color", "--no-ext-diff",
			"-U"+strconv.Itoa(1+i%3), "0", "1")
		git.Dir = dir
		diff, err := git.Output()
		if err != nil && len(diff) == 0 {
			t.Fatal(err)
		}
		r.diff = string(diff)
	}
	return revisions
}

func TestPositionsAgreeWithGit(t *testing.T) {
	seen := map[string]int{}
	for _, r := range gitRevisions(t) {
		file := action.Marshal(map[string]string{"diff": r.diff})
		printed := func(sign, text string) bool { return strings.Contains(r.diff, "\n"+sign+text+"\n") }
		for side, lines := range [][]string{r.old, r.new} {
			oldSide := side == 0
			for i, text := range lines {
				// A last line that gains or loses its line break is both removed and added.
				var want position
				kind := "outside"
				switch {
				case printed(" ", text):
					kind, want = "unchanged", position{
						Type: "text", OldLine: slices.Index(r.old, text) + 1, NewLine: slices.Index(r.new, text) + 1,
					}
				case oldSide && printed("-", text):
					kind, want = "removed", position{Type: "text", OldLine: i + 1}
				case !oldSide && printed("+", text):
					kind, want = "added", position{Type: "text", NewLine: i + 1}
				}
				seen[kind]++
				var got position
				if err := got.setLines(file, i+1, i+1, oldSide); got != want || (err != nil) != (kind == "outside") {
					t.Fatalf("%s line %d (old side: %v): got %+v, %v, want %+v in\n%s",
						kind, i+1, oldSide, got, err, want, r.diff)
				}
				if listed := inRanges(ranges(parseDiff(r.diff), oldSide), i+1); listed != (kind != "outside") {
					t.Fatalf("%s line %d is listed: %v, in\n%s", kind, i+1, listed, r.diff)
				}
			}
		}
	}
	for _, kind := range []string{"outside", "unchanged", "removed", "added"} {
		if seen[kind] < 100 {
			t.Errorf("only %d %s lines were tried", seen[kind], kind)
		}
	}
}

func inRanges(list string, n int) bool {
	for span := range strings.SplitSeq(list, ", ") {
		var first, last int
		if count, _ := fmt.Sscanf(span, "%d-%d", &first, &last); count > 0 && first <= n && n <= max(first, last) {
			return true
		}
	}
	return false
}

func TestShownNumbersAgreeWithGit(t *testing.T) {
	for _, r := range gitRevisions(t) {
		for _, l := range parseDiff(r.diff) {
			number, rest, _ := strings.Cut(l.String(), " ")
			n, err := strconv.Atoi(number)
			if err != nil {
				continue
			}
			lines := r.new
			if rest[0] == '-' {
				lines = r.old
			}
			if n > len(lines) || lines[n-1] != rest[1:] {
				t.Fatalf("%q is not at that number in\n%s", l, r.diff)
			}
		}
	}
}

func TestLineCodes(t *testing.T) {
	file := action.Marshal(map[string]string{"diff": "@@ -10,3 +20,4 @@\n a\n-b\n+c\n+d\n e\n"})
	code := fmt.Sprintf("%x", sha1.Sum([]byte("new.go")))
	for _, c := range []struct {
		first, last int
		oldSide     bool
		want        lineRange
	}{
		{20, 22, false, lineRange{rangeEnd{code + "_10_20", "old", 10, 20}, rangeEnd{code + "_12_22", "new", 0, 22}}},
		{11, 12, true, lineRange{rangeEnd{code + "_11_21", "old", 11, 0}, rangeEnd{code + "_12_23", "old", 12, 23}}},
	} {
		p := position{OldPath: "old.go", NewPath: "new.go"}
		if err := p.setLines(file, c.first, c.last, c.oldSide); err != nil || *p.Range != c.want {
			t.Errorf("%d-%d: got %+v, %v, want %+v", c.first, c.last, p.Range, err, c.want)
		}
	}
}

func TestPatterns(t *testing.T) {
	for pattern, want := range map[string]bool{
		"src/api/[id].go": true, "src": true, "src/api/": true, "./src": true, "api": true,
		"*.go": true, "src/**/*.go": true, "**/api/*": true,
		"src/*.go": false, "/api": false, "sr": false, "*.js": false, "[": false, "": false,
	} {
		if got := matches(pattern, "src/api/[id].go"); got != want {
			t.Errorf("%q: got %v", pattern, got)
		}
	}
}

func TestPiecesFitAndAddUp(t *testing.T) {
	var rows []fileRow
	var want strings.Builder
	for i, r := range gitRevisions(t) {
		rows = append(rows, fileRow{Path: strconv.Itoa(i), lines: parseDiff(r.diff)})
		for _, l := range rows[i].lines {
			want.WriteString(l.String() + "\n")
		}
	}
	for _, room := range []int{400, 3000, 1 << 20} {
		var got strings.Builder
		files := 0
		for offset, more := 0, true; more; more = offset > 0 {
			var piece changes
			offset = piece.fill(rows, offset, room)
			if size(piece) > room {
				t.Fatalf("%d bytes in a room of %d", size(piece), room)
			}
			files += len(piece.Files)
			for _, diff := range piece.Diffs {
				got.WriteString(diff.Diff)
			}
		}
		if files != len(rows) || got.String() != want.String() {
			t.Errorf("room %d: %d files and %d bytes, want %d and %d", room, files, got.Len(), len(rows), want.Len())
		}
	}
}

func TestLineLongerThanTheRoomIsCut(t *testing.T) {
	rows := []fileRow{{Path: "min.js", lines: parseDiff("@@ -0,0 +1 @@\n+" + strings.Repeat(`"é`, 9000))}}
	var piece changes
	next := piece.fill(rows, 2, 1000)
	size := len(action.Marshal(piece))
	if next != 0 || size > 1000 || !strings.HasSuffix(piece.Diffs[0].Diff, "[line cut]\n") {
		t.Errorf("next %d, %d bytes: %+v", next, size, piece)
	}
}

func FuzzParseDiff(f *testing.F) {
	f.Add("@@ -1,2 +1 @@\n a\n-b\n\\ No newline at end of file\n")
	f.Add("@@ -\n\n+")
	f.Fuzz(func(t *testing.T, diff string) {
		last := map[bool]int{}
		for _, l := range parseDiff(diff) {
			if !strings.HasSuffix(l.String(), l.text) {
				t.Errorf("%q lost its text", l)
			}
			if l.kind == header {
				clear(last)
			}
			// Within a hunk each side counts up by one, over its own lines only.
			for old, foreign := range map[bool]byte{true: added, false: removed} {
				n := l.number(old)
				if n > 0 && (l.kind == foreign || last[old] > 0 && n != last[old]+1) {
					t.Errorf("%q has the number %d after %d", l, n, last[old])
				}
				last[old] = max(last[old], n)
			}
		}
	})
}
