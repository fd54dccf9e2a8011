package sandbox

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// change is the difference in one file between two commits.
type change struct {
	oldPath, newPath, before, after string
	added, removed                  bool
}

// changes compares two commits, of which the first may be nil. Like Git, it
// takes a new file that shares over half of a removed one's lines as a rename.
func changes(from, to *node) (found []change) {
	var old map[string]string
	if from != nil {
		old = from.files
	}
	gone := keep(slices.Sorted(maps.Keys(old)), func(path string) bool {
		_, kept := to.files[path]
		return !kept
	})
	for _, path := range slices.Sorted(maps.Keys(to.files)) {
		before, existed := old[path]
		c := change{oldPath: path, newPath: path, before: before, after: to.files[path], added: !existed}
		renames := func(other string) bool { return c.added && similar(old[other], c.after) }
		if i := slices.IndexFunc(gone, renames); i >= 0 {
			c.oldPath, c.before, c.added = gone[i], old[gone[i]], false
			gone = slices.Delete(gone, i, i+1)
		}
		if !existed || c.before != c.after {
			found = append(found, c)
		}
	}
	for _, path := range gone {
		found = append(found, change{oldPath: path, newPath: path, before: old[path], removed: true})
	}
	return found
}

func similar(a, b string) bool {
	size := len(a)
	for _, edit := range udiff.Lines(a, b) {
		size -= edit.End - edit.Start
	}
	return 2*size > max(len(a), len(b))
}

// unified returns the hunks without file headers, as GitLab does.
func (c change) unified() string {
	text, _ := udiff.ToUnified("a", "b", c.before, udiff.Lines(c.before, c.after), udiff.DefaultContextLines)
	return strings.TrimPrefix(text, "--- a\n+++ b\n")
}

// hasLine reports whether a pair of line numbers names a line. An added line
// has no old number, a removed one no new number, and any other needs both.
func (c change) hasLine(oldLine, newLine int) bool {
	whole, _ := udiff.ToUnifiedDiff("a", "b", c.before, udiff.Lines(c.before, c.after), len(c.before))
	before, after := 0, 0
	for _, hunk := range whole.Hunks {
		for _, line := range hunk.Lines {
			var numbers [2]int
			if line.Kind != udiff.Insert {
				before++
				numbers[0] = before
			}
			if line.Kind != udiff.Delete {
				after++
				numbers[1] = after
			}
			if numbers == [2]int{oldLine, newLine} {
				return true
			}
		}
	}
	return false
}

func diffs(from, to *node) []record {
	mode := map[bool]string{false: "100644", true: "0"}
	return each(changes(from, to), func(c change) record {
		return record{
			"diff": c.unified(), "old_path": c.oldPath, "new_path": c.newPath,
			"a_mode": mode[c.added], "b_mode": mode[c.removed],
			"new_file": c.added, "deleted_file": c.removed, "renamed_file": c.oldPath != c.newPath,
			"generated_file": false, "collapsed": false, "too_large": false,
		}
	})
}

func rawDiffs(n *node, _ record) (any, error) {
	return strings.Join(each(changes(n.span()), func(c change) string {
		from, to := "a/"+c.oldPath, "b/"+c.newPath
		header := fmt.Sprintf("diff --git %s %s\n", from, to)
		switch {
		case c.added:
			header, from = header+"new file mode 100644\n", "/dev/null"
		case c.removed:
			header, to = header+"deleted file mode 100644\n", "/dev/null"
		case c.oldPath != c.newPath:
			header += fmt.Sprintf("rename from %s\nrename to %s\n", c.oldPath, c.newPath)
		}
		if c.before == c.after {
			return header
		}
		return fmt.Sprintf("%s--- %s\n+++ %s\n%s", header, from, to, c.unified())
	}), ""), nil
}

func stats(from, to *node) record {
	additions, deletions := 0, 0
	for _, c := range changes(from, to) {
		text := c.unified()
		additions += strings.Count(text, "\n+")
		deletions += strings.Count(text, "\n-")
	}
	return record{"additions": additions, "deletions": deletions, "total": additions + deletions}
}

// mergeTrees merges three ways, and returns false on a conflict.
func mergeTrees(base, ours, theirs map[string]string) (map[string]string, bool) {
	merged := maps.Clone(ours)
	for path, old := range base {
		if _, kept := theirs[path]; !kept {
			if our, ok := ours[path]; ok && our != old {
				return nil, false
			}
			delete(merged, path)
		}
	}
	for path, their := range theirs {
		old, existed := base[path]
		our, present := ours[path]
		if existed && their == old || present && their == our {
			continue
		}
		edits, ok := udiff.Merge(udiff.Lines(old, our), udiff.Lines(old, their))
		text, err := udiff.Apply(old, edits)
		if !ok || err != nil || existed != present {
			return nil, false
		}
		merged[path] = text
	}
	return merged, true
}
