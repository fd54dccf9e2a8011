package prompt

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// file is one changed file.
type file struct {
	path, oldPath string
	// change is new, modified, deleted or renamed.
	change               string
	additions, deletions int
	diff                 string
	// withheld says why GitLab gave no diff.
	withheld string
}

func countLines(files []file) (additions, deletions int) {
	for _, f := range files {
		additions += f.additions
		deletions += f.deletions
	}
	return additions, deletions
}

func countChanges(files []file, change string) int {
	return len(filtered(files, func(f file) bool { return f.change == change }))
}

// detail is how much of a merge request's changes a prompt reads.
type detail int

const (
	filesOnly detail = iota
	withDiffs
)

// readChanges reads a merge request and its first hundred files.
func (r *report) readChanges(wanted detail) (mr action.JSON, files []file, err error) {
	key := r.args.Only("project_id", "merge_request_iid")
	request := r.get("the merge request", "merge_request.get", key)
	// Naming every path includes generated files.
	args := key.With(filter{"per_page": pageSize, "files_only": wanted == filesOnly, "paths": "*"})
	diffs := map[string]string{}
	var next action.Args
	for {
		part := r.read("the changed files", "mr_review.changes_get", args)
		if err := cmp.Or(r.need(request), part.err); err != nil {
			return "", nil, err
		}
		files = append(files, mapped(part.Value.Items("files"), mergeRequestFile)...)
		for _, piece := range part.Value.Items("diffs") {
			diffs[piece.Str("new_path")] += piece.Str("diff")
		}
		// An offset continues these files' diffs. Anything else leads to further files.
		next = part.Continue
		if !next.Has("offset") {
			break
		}
		args = args.With(next)
	}
	for i := range files {
		files[i].diff = diffs[files[i].path]
	}

	mr = request.Value
	total := mr.Str("changes_count")
	if next != nil || strings.HasSuffix(total, "+") {
		r.caveat("Partial: the changed files. The report covers the first %d of %s.", len(files), cmp.Or(total, "more"))
	} else if len(files) == 0 && !mr.Has("diff_refs") {
		r.caveat("Not read: the changed files. GitLab is still preparing the diff.")
	}
	r.noteWithheld(files)
	return mr, files, nil
}

func mergeRequestFile(entry action.JSON) file {
	f := file{
		path: entry.Str("new_path"), oldPath: entry.Str("old_path"), change: entry.Str("status"),
		additions: entry.Int("additions"), deletions: entry.Int("deletions"), withheld: entry.Str("withheld"),
	}
	if f.change == "added" {
		f.change = "new"
	}
	return f
}

// comparedFiles lists the files of a comparison.
func (r *report) comparedFiles(comparison action.JSON) []file {
	files := mapped(comparison.Items("diffs"), comparedFile)
	if comparison.Bool("compare_timeout") {
		r.caveat("Partial: the changed files. The comparison passed GitLab's limits, so some may be missing.")
	}
	r.noteWithheld(files)
	return files
}

func comparedFile(diff action.JSON) file {
	_, hunks, _ := strings.Cut(diff.Str("diff"), "@@")
	f := file{
		path: diff.Str("new_path"), change: "modified", withheld: diff.Str("withheld"),
		additions: strings.Count(hunks, "\n+"), deletions: strings.Count(hunks, "\n-"),
	}
	switch {
	case diff.Bool("new_file"):
		f.change = "new"
	case diff.Bool("deleted_file"):
		f.change = "deleted"
	case diff.Bool("renamed_file"):
		f.change, f.oldPath = "renamed", diff.Str("old_path")
	}
	return f
}

func (r *report) noteWithheld(files []file) {
	uncounted := filtered(files, func(f file) bool { return f.withheld != "" && f.withheld != "binary" })
	if len(uncounted) > 0 {
		r.caveat("Partial: the line counts. GitLab withheld the diff of %s.", plural(len(uncounted), "file"))
	}
}

// fileTable writes a section with the totals and a row for each file.
func (p *page) fileTable(title string, files []file) {
	additions, deletions := countLines(files)
	p.heading("%s (%s, +%d -%d)", title, plural(len(files), "file"), additions, deletions)
	p.grid(row{"File", "Change", "Added", "Removed", "Sensitive"}, mapped(files, file.cells))
}

func (f file) cells() row {
	change, added, removed := f.change, strconv.Itoa(f.additions), strconv.Itoa(f.deletions)
	if f.oldPath != "" {
		change += " from " + f.oldPath
	}
	if f.withheld != "" {
		change += " (no diff: " + f.withheld + ")"
		added, removed = "?", "?"
	}
	return row{f.path, change, added, removed, listed(f.sensitiveAreas()...)}
}
