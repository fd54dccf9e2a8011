package review_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// conflicted merges main into head, and returns the files that Git cannot merge.
func (r repository) conflicted(head string) []string {
	r.git("checkout", "-qf", "--detach", head)
	_, _ = r.try("-c", "merge.conflictStyle=diff3", "merge", "-q", "--no-commit", "--no-ff", "main")
	return strings.Fields(r.git("diff", "--name-only", "--diff-filter=U"))
}

var conflictMarkers = regexp.MustCompile(`(?ms)^<{7}[^\n]*\n(.*?)^\|{7}[^\n]*\n(.*?)^={7}\r?\n(.*?)^>{7}`)

func TestConflictsAreThoseOfGit(t *testing.T) {
	t.Parallel()
	kinds := map[string]int{}
	for seed := range uint64(8) {
		r := newRepository(t)
		first, ours, theirs := authors(seed)
		start := first.start(24)
		base, source := r.commit("", start), ours.change(start, true)
		head := r.commit(base, source)
		r.git("branch", "-f", "main", r.commit(base, theirs.change(start, true)))
		got := r.gitlab(head).Call("merge_request.conflicts", `{"merge_request_iid":8}`)

		// Git lists a renamed file under each of its names, which all end as the first does.
		original := func(name string) string { return strings.TrimLeft(name, "01") }
		want, found := map[string]bool{}, map[string]bool{}
		for _, name := range r.conflicted(head) {
			want[original(name)] = true
		}
		merged := r.files()
		for _, file := range got.Items("conflicts") {
			name := file.Str("path")
			found[original(name)] = true
			kinds[file.Str("kind")]++
			var hunks, marked [][]string
			for _, hunk := range file.Items("hunks") {
				hunks = append(hunks, []string{hunk.Str("source"), hunk.Str("base"), hunk.Str("target")})
				if !strings.HasPrefix(strings.Join(source[name][hunk.Int("source_line")-1:], ""), hunk.Str("source")) {
					t.Errorf("seed %d: %s is not at its line in %s", seed, hunk, name)
				}
			}
			text := strings.Join(slices.Concat(merged[name]), "")
			for _, match := range conflictMarkers.FindAllStringSubmatch(text, -1) {
				marked = append(marked, match[1:])
			}
			if hunks != nil && !file.Has("target_path") && !slices.EqualFunc(hunks, marked, slices.Equal) {
				t.Errorf("seed %d, %s: hunks %q, and git marks %q", seed, name, hunks, marked)
			}
		}
		if !maps.Equal(found, want) {
			t.Errorf("seed %d: conflicts in %v, and git has %v", seed, found, want)
		}
	}
	if len(kinds) < 5 {
		t.Errorf("the seeds cover only %v", kinds)
	}
	t.Log(kinds)
}

func TestTakingTheTargetsSideEndsTheConflict(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		r := newRepository(t)
		first, ours, theirs := authors(seed)
		start := first.start(24)
		base, source := r.commit("", start), ours.change(start, false)
		head := r.commit(base, source)
		r.git("branch", "-f", "main", r.commit(base, theirs.change(start, false)))
		conflicts := r.gitlab(head).Call("merge_request.conflicts", `{"merge_request_iid":8}`).Items("conflicts")
		for _, file := range conflicts {
			name := file.Str("path")
			for _, hunk := range slices.Backward(file.Items("hunks")) {
				at := hunk.Int("source_line") - 1
				end := at + strings.Count(hunk.Str("source"), "\n")
				source[name] = slices.Concat(source[name][:at], []string{hunk.Str("target")}, source[name][end:])
			}
		}
		if left := r.conflicted(r.commit(head, source)); len(left) > 0 || len(conflicts) == 0 {
			t.Errorf("seed %d: of %d conflicts, git still has %v", seed, len(conflicts), left)
		}
	}
}

// commitEntries makes a commit on parent from entries such as "100644 a/b" or
// "160000 lib 1", in which the number stands for a submodule's commit.
func (r repository) commitEntries(parent string, entries ...string) string {
	r.git("read-tree", "--empty")
	blob := strings.TrimSpace(r.git("hash-object", "-w", "--stdin"))
	for _, entry := range entries {
		words, id := strings.Fields(entry), blob
		if len(words) == 3 {
			id = strings.Repeat(words[2], len(blob))
		}
		r.git("update-index", "--add", "--cacheinfo", words[0], id, words[1])
	}
	args := []string{"commit-tree", "-m", "Change", strings.TrimSpace(r.git("write-tree"))}
	if parent != "" {
		args = append(args, "-p", parent)
	}
	return strings.TrimSpace(r.git(args...))
}

func TestConflictsBeyondLinesAreThoseOfGit(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ base, source, target, want string }{
		{"160000 lib 1", "160000 lib 2", "160000 lib 3", "submodule changed in both"},
		{"160000 lib 1", "160000 lib 2", "", "submodule changed in both"},
		{"160000 lib 1", "160000 lib 2", "160000 lib 2", ""},
		{"", "100644 run", "100755 run", "different modes"},
		{"100644 run", "100755 run", "100644 run", ""},
		{"", "100644 a/b", "100644 a/b/c/d", "a file in the source, a folder in the target"},
		{"", "100644 a/b", "100644 a", "a folder in the source, a file in the target"},
		{"", "100644 a/b", "100644 a/bc/d", ""},
	} {
		r := newRepository(t)
		commit := func(parent, entry string) string {
			return r.commitEntries(parent, slices.Collect(strings.Lines(entry))...)
		}
		base := commit("", c.base)
		head := commit(base, c.source)
		r.git("update-ref", "refs/heads/main", commit(base, c.target))
		got := r.gitlab(head).Call("merge_request.conflicts", `{"merge_request_iid":8}`).Str("conflicts.0.kind")
		if inGit := r.conflicted(head); got != c.want || (len(inGit) > 0) != (got != "") {
			t.Errorf("%+v: found %q, and git has %v", c, got, inGit)
		}
	}
}
