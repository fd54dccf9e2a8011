package review_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// changedLines returns the added and removed lines of a diff, sorted.
func changedLines(diff string) (lines []string) {
	for line := range strings.Lines(diff) {
		if line[0] == '+' || line[0] == '-' {
			lines = append(lines, line)
		}
	}
	return slices.Sorted(slices.Values(lines))
}

// The author's work is reviewed, then rebased or merged with the target branch,
// and then changed again. Only that last change may show.
func TestSinceShowsOnlyTheAuthorsNewWork(t *testing.T) {
	t.Parallel()
	numbered := 0
	for seed := range uint64(6) {
		r := newRepository(t)
		first, ours, theirs := authors(seed)
		start := first.start(16)
		base, source, target := r.commit("", start), ours.change(start, false), theirs.change(start, false)
		reviewed := r.commit(base, source)
		r.git("branch", "-f", "main", r.commit(base, target))
		for _, name := range r.conflicted(reviewed) {
			target[name] = start[name]
		}
		r.git("branch", "-f", "main", r.commit(base, target))
		r.git("checkout", "-qf", "--detach", reviewed)
		if update := []string{"rebase", "merge", ""}[seed%3]; update != "" {
			r.git(update, "-q", "main")
		}
		updated := strings.TrimSpace(r.git("rev-parse", "HEAD"))
		files := ours.change(r.files(), true)
		head := r.commit(updated, files)

		want := map[string][]string{}
		for _, file := range r.diffs(updated + ".." + head) {
			want[file["new_path"].(string)] = changedLines(file["diff"].(string))
		}
		for i, g := range []*coretest.GitLab{r.gitlab(head, reviewed), r.gitlab(head)} { // a version, and a mere commit
			whole := map[string]string{}
			for _, file := range g.Call("mr_review.changes_get", `{"merge_request_iid":8}`).Items("diffs") {
				whole[file.Str("new_path")] = "\n" + file.Str("diff")
			}
			since := []string{"1", reviewed[:10]}[i]
			result := g.Call("mr_review.changes_get", `{"merge_request_iid":8,"since":"`+since+`"}`)
			got := map[string][]string{}
			for _, file := range result.Items("files") {
				got[file.Str("new_path")] = nil
			}
			for _, file := range result.Items("diffs") {
				name, plain := file.Str("new_path"), ""
				for line := range strings.Lines(file.Str("diff")) {
					number, text, _ := strings.Cut(line, " ")
					if number == "@@" {
						continue
					}
					plain += text
					if number != "~" && !isIn(whole[name], number, text) {
						t.Errorf("seed %d, %s: %q is not a line of the whole diff", seed, name, line)
					}
					if number == "~" && text[0] == '+' && strings.HasPrefix(text, "+ours") {
						t.Errorf("seed %d, %s: %q takes no comment", seed, name, line)
					}
					numbered++
				}
				got[name] = changedLines(plain)
			}
			for name := range maps.Keys(merged(got, want)) {
				_, shown := got[name]
				if _, changed := want[name]; shown != changed || !slices.Equal(got[name], want[name]) {
					t.Errorf("seed %d, %s: shows %q, and git has %q", seed, name, got[name], want[name])
				}
			}
		}
	}
	if numbered < 500 {
		t.Errorf("only %d lines were shown", numbered)
	}
}

// isIn reports whether a numbered diff has the line, on the same side.
func isIn(diff, number, text string) bool {
	has := func(kind string) bool { return strings.Contains(diff, "\n"+number+" "+kind+text[1:]) }
	if text[0] == '-' {
		return has("-")
	}
	return has("+") || has(" ")
}

func merged(a, b map[string][]string) map[string][]string {
	both := maps.Clone(a)
	maps.Copy(both, b)
	return both
}
