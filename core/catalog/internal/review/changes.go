package review

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// ChangesParams are the parameters that Changes adds or explains.
var ChangesParams = []action.Param{
	{Name: "paths", Type: action.Array, Items: &action.Param{Type: action.String}, Local: true, Doc: "Only these files, folders or patterns, such as src/api or *.go"},
	{Name: "exclude", Type: action.Array, Items: &action.Param{Type: action.String}, Local: true, Doc: "Files, folders or patterns to leave out, such as vendor or *.lock"},
	{Name: "files_only", Type: action.Boolean, Local: true, Doc: "List the files without their diffs"},
	{Name: "offset", Type: action.Integer, Local: true, Doc: "Where to go on, as the previous result says"},
	{Name: "page", Doc: "Read only this page of the files. Without page and per_page, all are read"},
}

type changes struct {
	SHA        string     `json:"sha,omitempty"`
	TotalFiles int        `json:"total_files"`
	Additions  int        `json:"additions"`
	Deletions  int        `json:"deletions"`
	Files      []fileRow  `json:"files,omitempty"`
	Diffs      []fileDiff `json:"diffs,omitempty"`
}

type fileRow struct {
	Path      string `json:"new_path"`
	OldPath   string `json:"old_path,omitempty"`
	Status    string `json:"status"`
	Additions int    `json:"additions"`
	Deletions int    `json:"deletions"`
	Withheld  string `json:"withheld,omitempty"`

	lines []line
}

type fileDiff struct {
	Path string `json:"new_path"`
	Diff string `json:"diff"`
}

// Changes lists the changed files and then their diffs. The rows of the list
// and the lines of the diffs form one sequence, in which offset is a place.
func Changes(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	mr, err := mergeRequest(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	listed, err := filePages(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	files := listed.Value.Items("")
	rows := chooseFiles(files, args)
	result := changes{SHA: mr.Str("sha"), TotalFiles: len(files)}
	for _, row := range rows {
		result.Additions += row.Additions
		result.Deletions += row.Deletions
	}

	var out action.Output
	notice := func(when bool, text string) {
		if when {
			out.Notices = append(out.Notices, text)
		}
	}
	offset := max(args.Int("offset"), 0)
	next := result.fill(rows, offset, env.Room())
	if offset > 0 && len(result.Files)+len(result.Diffs) == 0 {
		return out, core.Errorf(core.Invalid, "Offset %d is past the end of these changes. Start again without it.", offset)
	}
	if next > 0 {
		out.Continue = action.Args{"offset": next}
	} else if more := listed.Page.Next(); more != nil {
		out.Continue = more
		more["offset"] = nil
	}
	notice(len(rows) < len(files), fmt.Sprintf("The filters keep %d of %d files.", len(rows), len(files)))
	notice(len(files) == 0 && !mr.Has("diff_refs"), "GitLab is still preparing the diff. Ask again in a few seconds.")
	notice(strings.HasSuffix(mr.Str("changes_count"), "+"), "More files changed than GitLab lists. Fetch the branch with git to see them all.")
	notice(slices.ContainsFunc(result.Files, func(row fileRow) bool { return row.Withheld != "" && row.Withheld != "binary" }),
		"Files marked withheld did change. Name a generated one in paths, and read the others with mr_review.raw_diffs or repository.file_get.")
	notice(len(result.Diffs) > 0, "Each line starts with the number to comment on. A removed line (-) has its old number and needs side=old.")
	out.Value = action.Marshal(result)
	return out, nil
}

// filePages reads the caller's page of files, or else all of them. A page that
// is longer than GitLab serves is made of several equal ones.
func filePages(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if !args.Has("page") && !args.Has("per_page") {
		return workflow.Pages(ctx, env, "", args.With(action.Args{"per_page": filesPerPage}), maxFilePages)
	}
	page, wanted := max(args.Int("page"), 1), cmp.Or(min(max(args.Int("per_page"), 0), 100), filesPerPage)
	parts := (wanted + filesPerPage - 1) / filesPerPage
	args = args.With(action.Args{"per_page": wanted / parts})
	if page > 1 {
		args["page"] = (page-1)*parts + 1
	}
	listed, err := workflow.Pages(ctx, env, "", args, parts)
	if listed.Page != nil {
		listed.Page.NextPage = page + 1
	}
	return listed, err
}

func chooseFiles(files []action.JSON, args action.Args) []fileRow {
	include, exclude := args.JSON("paths").Items(""), args.JSON("exclude").Items("")
	var rows []fileRow
	for _, file := range files {
		matchesFile := func(pattern action.JSON) bool {
			return matches(pattern.Str(""), file.Str("new_path")) || matches(pattern.Str(""), file.Str("old_path"))
		}
		if len(include) > 0 && !slices.ContainsFunc(include, matchesFile) || slices.ContainsFunc(exclude, matchesFile) {
			continue
		}
		row := fileRow{Path: file.Str("new_path"), Status: "modified", Withheld: withheld(file), lines: parseDiff(file.Str("diff"))}
		switch {
		case file.Bool("new_file"):
			row.Status = "added"
		case file.Bool("deleted_file"):
			row.Status = "deleted"
		case file.Bool("renamed_file"):
			row.Status, row.OldPath = "renamed", file.Str("old_path")
		}
		for _, l := range row.lines {
			switch l.kind {
			case added:
				row.Additions++
			case removed:
				row.Deletions++
			}
		}
		if file.Bool("generated_file") && len(row.lines) > 0 && len(include) == 0 {
			row.Withheld, row.lines = "generated", nil
		}
		if args.Bool("files_only") {
			row.lines = nil
		}
		rows = append(rows, row)
	}
	return rows
}

// matches reads a pattern as .gitignore does: it covers all that is below a
// folder, and without an inner slash it applies at any depth.
func matches(pattern, name string) bool {
	pattern = strings.TrimSuffix(pattern, "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	wanted, parts := strings.Split(cleanPath(pattern), "/"), strings.Split(name, "/")
	// reached[i] says that the pattern so far can match the first i parts.
	reached := make([]bool, len(parts)+1)
	reached[0] = true
	for _, want := range wanted {
		next := make([]bool, len(reached))
		for i := range next {
			if want == "**" {
				next[i] = reached[i] || i > 0 && next[i-1]
			} else if i > 0 && reached[i-1] {
				fits, _ := path.Match(want, parts[i-1])
				next[i] = fits || want == parts[i-1] // a name such as [id].tsx stands for itself
			}
		}
		reached = next
	}
	return slices.Contains(reached, true)
}

func cleanPath(name string) string { return strings.TrimPrefix(strings.TrimPrefix(name, "./"), "/") }

// fill takes rows and then diffs from offset on, within room bytes, and returns
// the offset of the rest or 0. It splits a diff only when that comes first.
func (c *changes) fill(rows []fileRow, offset, room int) int {
	room -= size(c) + len(`,"files":[],"diffs":[]`)
	for at := offset; at < len(rows); at++ {
		if room -= size(rows[at]) + 1; room < 0 && at > offset {
			return at
		}
		c.Files = append(c.Files, rows[at])
	}
	at := len(rows)
	for _, row := range rows {
		skipped := min(max(offset-at, 0), len(row.lines))
		at += skipped
		if skipped == len(row.lines) {
			continue
		}
		start := at
		room -= size(fileDiff{Path: row.Path}) + 1
		var diff strings.Builder
		for _, l := range row.lines[skipped:] {
			text := l.String() + "\n"
			if room -= size(text) - len(`""`); room >= 0 {
				diff.WriteString(text)
				at++
				continue
			}
			if at == offset { // one line that is longer than a whole result
				const cut = " [line cut]\n"
				diff.WriteString(strings.ToValidUTF8(text[:max(len(text)+room-2*len(cut), min(len(text)-1, 80))], "") + cut)
				at++
			}
			if len(c.Diffs) > 0 || diff.Len() == 0 {
				return start
			}
			c.Diffs = []fileDiff{{row.Path, diff.String()}}
			return remaining(rows, at)
		}
		c.Diffs = append(c.Diffs, fileDiff{row.Path, diff.String()})
	}
	return 0
}

// size counts bytes as they are sent, which is with HTML escaping.
func size(value any) int {
	text, _ := json.Marshal(value)
	return len(text)
}

// remaining returns offset, or 0 when nothing follows it.
func remaining(rows []fileRow, offset int) int {
	end := len(rows)
	for _, row := range rows {
		end += len(row.lines)
	}
	if offset >= end {
		return 0
	}
	return offset
}
