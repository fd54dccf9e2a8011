package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/threeway"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// filePair pairs a file's diff in an earlier state of a merge request with the
// present one. Either is "" where that state did not change the file.
type filePair struct {
	then, now action.JSON
	// The file on the target branch and on the source branch, in each state.
	oldBase, oldHead, base, head threeway.Version
}

// changedSince turns the present diffs into what the author did since an earlier
// state. That state is first replayed on the present base, so what a rebase or a
// merge of the target branch brought in is on both sides, and does not show.
func changedSince(
	ctx context.Context, env action.Env, args action.Args, mr action.JSON, since baseline, files []action.JSON,
) (rows []fileRow, total int, notices []string, err error) {
	if since.isCurrent(mr) {
		return nil, 0, nil, nil
	}
	if since.comparison.Bool("compare_timeout") {
		notices = append(notices, "More files had changed than GitLab lists, so some may show in full, or be missing.")
	}
	pairs := pair(since.comparison.Items("diffs"), files, since, mr.Get("diff_refs"))
	total = len(pairs)
	pairs = slices.DeleteFunc(pairs, func(r filePair) bool { return !isWanted(cmp.Or(r.now, r.then), args) })

	var versions []threeway.Version
	compared := 0
	for _, r := range pairs {
		if r.then != "" && compared < threeway.MaxFiles {
			versions, compared = append(versions, r.oldBase, r.oldHead, r.base, r.head), compared+1
		}
	}
	contents, err := threeway.Read(ctx, env, args.Str("project_id"), versions)
	if err != nil {
		return nil, 0, nil, err
	}
	for _, r := range pairs {
		switch {
		case r.then == "":
			rows = append(rows, newRow(r.now))
		case compared == 0:
			rows = append(rows, fileRow{Path: r.name(), Status: "modified", Withheld: "not compared"})
		default:
			compared--
			if row, changed := r.compare(contents); changed {
				rows = append(rows, row)
			} else {
				total--
			}
		}
	}
	if slices.ContainsFunc(rows, func(row fileRow) bool { return row.Withheld == "not compared" }) {
		notices = append(notices,
			fmt.Sprintf("One call compares %d files. Name the others in paths.", threeway.MaxFiles))
	}
	return rows, total, notices, nil
}

func (b *baseline) isCurrent(mr action.JSON) bool {
	return strings.HasPrefix(mr.Str("diff_refs.head_sha"), b.head) && b.base == mr.Str("diff_refs.base_sha")
}

// read completes the state, if there is anything to compare it with.
func (b *baseline) read(ctx context.Context, env action.Env, args action.Args, mr action.JSON) error {
	if b.head == "" || !mr.Has("diff_refs") || b.isCurrent(mr) {
		return nil
	}
	project, from := args.Only("project_id"), cmp.Or(b.base, mr.Str("diff_refs.base_sha"))
	diff := &workflow.Read{Target: threeway.CompareRoute, Args: project.With(action.Args{"from": from, "to": b.head})}
	fork := &workflow.Read{
		Target: threeway.MergeBaseRoute, Args: project.With(action.Args{"refs": []string{from, b.head}}),
	}
	if b.base == "" {
		workflow.Together(ctx, env, diff, fork)
		b.base = fork.Value.Str("id")
	} else {
		workflow.Together(ctx, env, diff)
	}
	if err := cmp.Or(diff.Err, fork.Err); err != nil {
		return workflow.Explain(err, "That is about the commit %.12s, which since names.", b.head)
	}
	b.comparison = diff.Value
	return nil
}

// pair returns the files whose diffs differ between the two states.
func pair(then, now []action.JSON, since baseline, refs action.JSON) (pairs []filePair) {
	unpaired := slices.Clone(then)
	partners := make([]action.JSON, len(now))
	for _, field := range []string{"new_path", "old_path"} {
		index := map[string]int{}
		for i, file := range unpaired {
			if file != "" {
				index[file.Str(field)] = i
			}
		}
		for i, file := range now {
			if at, found := index[file.Str(field)]; found && partners[i] == "" {
				partners[i], unpaired[at] = unpaired[at], ""
			}
		}
	}
	rebased := since.base != refs.Str("base_sha")
	add := func(then, now action.JSON) {
		// A state that did not change the file has it where the other state found it.
		basePath, headPath := then.Str("old_path"), then.Str("old_path")
		if now != "" {
			basePath, headPath = now.Str("old_path"), now.Str("new_path")
		}
		pairs = append(pairs, filePair{
			then: then, now: now,
			oldBase: threeway.Version{Ref: since.base, Path: then.Str("old_path")},
			oldHead: threeway.Version{Ref: since.head, Path: then.Str("new_path")},
			base:    threeway.Version{Ref: refs.Str("base_sha"), Path: basePath},
			head:    threeway.Version{Ref: refs.Str("head_sha"), Path: headPath},
		})
	}
	for i, file := range now {
		if partners[i] == "" || !sameChange(partners[i], file, rebased) {
			add(partners[i], file)
		}
	}
	for _, file := range unpaired {
		if file != "" {
			add(file, "")
		}
	}
	return pairs
}

// sameChange reports whether two diffs are sure to do the same. After a rebase
// their hunks may have moved.
func sameChange(a, b action.JSON, rebased bool) bool {
	same := func(field string) bool { return a.Str(field) == b.Str(field) }
	first, second := parseDiff(a.Str("diff")), parseDiff(b.Str("diff"))
	return same("new_path") && same("b_mode") && len(first) > 0 &&
		slices.EqualFunc(first, second, func(x, y line) bool {
			return x.text == y.text || rebased && x.kind == header && y.kind == header
		})
}

func (r filePair) name() string { return r.head.Path }

// compare returns the row of a file that both states are read for, if it has changed.
func (r filePair) compare(contents map[threeway.Version]threeway.File) (fileRow, bool) {
	oldBase, oldHead, base, head := contents[r.oldBase], contents[r.oldHead], contents[r.base], contents[r.head]
	row := fileRow{Path: r.name(), Status: "modified", generated: r.now.Bool("generated_file")}
	row.Withheld = threeway.Withheld(oldBase, oldHead, base, head)
	replayed, replayedPath := oldHead, r.oldHead.Path
	if r.oldHead.Path == r.oldBase.Path && base.Exists {
		replayedPath = r.base.Path // The target branch may have renamed it.
	}
	if row.Withheld == "" && oldHead.Exists && base.Exists {
		replayed.Text, _ = threeway.Merge(oldBase.Text, oldHead.Text, base.Text)
	}
	modeChanged := r.now != "" && r.now.Str("a_mode") == r.then.Str("a_mode") &&
		r.now.Str("b_mode") != r.then.Str("b_mode")
	switch {
	case !replayed.Exists && !head.Exists: // such as a submodule, which has only its diff
		return newRow(r.now), r.now != "" && !r.now.Bool("deleted_file")
	case !head.Exists:
		row.Path, row.Status = replayedPath, "deleted"
	case !replayed.Exists:
		row.Status = "added"
	case replayedPath != row.Path:
		row.Status, row.OldPath = "renamed", replayedPath
	case replayed == head && !head.TooLarge && !modeChanged:
		return row, false
	}
	if row.Withheld == "" {
		row.lines = parseDiff(threeway.Unified(replayed.Text, head.Text))
		renumber(row.lines, parseDiff(r.now.Str("diff")), threeway.Origins(base.Text, replayed.Text))
	}
	return row, true
}

// renumber leaves numbers only on the lines that the merge request's own diff
// has, because only those take a comment. Origins gives the replayed lines'
// numbers on the target branch.
func renumber(lines, whole []line, origins []int) {
	kept, gone := map[int]bool{}, map[int]string{}
	for _, l := range whole {
		if l.kind == removed {
			gone[l.old] = l.text
		} else {
			kept[l.number(false)] = true
		}
	}
	for i := range lines {
		switch l := &lines[i]; l.kind {
		case removed:
			l.old = origins[l.old-1]
			l.outside = gone[l.old] != l.text
		case added, unchanged:
			l.outside = !kept[l.new]
		}
	}
}
