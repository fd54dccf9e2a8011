package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/heads"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// ChangesParams are the parameters that Changes adds or explains.
var ChangesParams = []action.Param{
	{Name: "paths", Type: action.Array, Items: &action.Param{Type: action.String}, Local: true,
		Doc: "Only these files, folders or patterns, such as src/api or *.go"},
	{Name: "exclude", Type: action.Array, Items: &action.Param{Type: action.String}, Local: true,
		Doc: "Files, folders or patterns to leave out, such as vendor or *.lock"},
	// Without a type it takes a number too, and is not read as a date.
	{Name: "since", Local: true,
		Doc: "Only what changed since my_last_review, a commit SHA or a version, without what a rebase brought in"},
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

	lines     []line
	generated bool
}

type fileDiff struct {
	Path string `json:"new_path"`
	Diff string `json:"diff"`
}

// Changes lists the changed files and then their diffs. The rows of the list
// and the lines of the diffs form one sequence, in which offset is a place.
func Changes(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	chosen, err := choose(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	mr, rows := chosen.mr, chosen.rows
	result := changes{SHA: mr.Str("sha"), TotalFiles: chosen.total}
	for i := range rows {
		rows[i].finish(args)
		result.Additions += rows[i].Additions
		result.Deletions += rows[i].Deletions
	}
	out := action.Output{Notices: chosen.notices}
	offset := max(args.Int("offset"), 0)
	next := result.fill(rows, offset, env.Room()-size(chosen.notices))
	if offset > 0 && len(result.Files)+len(result.Diffs) == 0 {
		return out, core.Errorf(core.Invalid,
			"Offset %d is past the end of these changes. Start again without it.", offset)
	}
	if next > 0 {
		out.Continue = action.Args{"offset": next}
		if chosen.since != "" {
			out.Continue["since"] = chosen.since // A comment on this part must not move my_last_review.
		}
	} else if out.Continue = chosen.page.Next(); out.Continue != nil {
		out.Continue["offset"] = nil
	}
	if moved := heads.Show(env, mr); chosen.since == "" || offset > 0 {
		out.Notices = append(out.Notices, moved...)
	}
	out.Value, out.Notices = action.Marshal(result), append(out.Notices, result.explain(mr, len(rows))...)
	return out, nil
}

// choice is the files that a call asks for.
type choice struct {
	mr   action.JSON
	rows []fileRow
	// total counts the files before paths and exclude.
	total int
	page  *action.Page
	// since is the head with which the rows compare, or "" for the target branch.
	since   string
	notices []string
}

func choose(ctx context.Context, env action.Env, args action.Args) (c choice, err error) {
	if args.Has("since") {
		args = args.With(action.Args{"page": nil, "per_page": nil}) // Files are paired across pages.
	}
	var listed action.Output
	var since baseline
	var filesErr, sinceErr error
	readHead := func() { c.mr, err = mergeRequest(ctx, env, args) }
	readFiles := func() { listed, filesErr = filePages(ctx, env, args) }
	// A head that counts as seen is read first, so that it is not newer than the diffs.
	switch {
	case args.Has("since"):
		atOnce(readHead, func() { since, sinceErr = findBaseline(ctx, env, args) })
		if err == nil && sinceErr == nil {
			atOnce(readFiles, func() { sinceErr = since.read(ctx, env, args, c.mr) })
		}
	case env.Shown():
		if readHead(); err == nil {
			readFiles()
		}
	default:
		atOnce(readHead, readFiles)
	}
	if err := cmp.Or(err, filesErr, sinceErr); err != nil {
		return c, err
	}
	files := listed.Value.Items("")
	if since.head != "" && c.mr.Has("diff_refs") {
		c.since = since.head
		c.rows, c.total, c.notices, err = changedSince(ctx, env, args, c.mr, since, files)
		if c.notices = append(c.notices, since.notice); c.total == 0 {
			c.notices = append(c.notices,
				"Nothing has changed since then, apart from what the target branch brought in.")
		}
		return c, err
	}
	if since.head == "" && since.notice != "" {
		c.notices = []string{since.notice}
	}
	for _, file := range files {
		if isWanted(file, args) {
			c.rows = append(c.rows, newRow(file))
		}
	}
	c.total, c.page = len(files), listed.Page
	return c, nil
}

// explain says what a reader of the result needs to know.
func (c *changes) explain(mr action.JSON, kept int) (notices []string) {
	if kept < c.TotalFiles {
		notices = append(notices, fmt.Sprintf("The filters keep %d of %d files.", kept, c.TotalFiles))
	}
	if c.TotalFiles == 0 && !mr.Has("diff_refs") {
		notices = append(notices, "GitLab is still preparing the diff. Ask again in a few seconds.")
	}
	if strings.HasSuffix(mr.Str("changes_count"), "+") {
		notices = append(notices, "More files changed than GitLab lists. Fetch the branch with git to see them all.")
	}
	if slices.ContainsFunc(c.Files, func(row fileRow) bool { return row.Withheld != "" && row.Withheld != "binary" }) {
		notices = append(notices, "Files marked withheld did change. Name a generated one in paths, "+
			"and read the others with mr_review.raw_diffs or repository.file_get.")
	}
	if len(c.Diffs) > 0 {
		notices = append(notices, "Each line starts with the number to comment on. "+
			"A removed line (-) has its old number and needs side=old.")
	}
	if slices.ContainsFunc(c.Diffs, func(file fileDiff) bool { return strings.Contains(file.Diff, "\n~ ") }) {
		notices = append(notices, "A line with ~ is not in the merge request's own diff, so it takes no comment.")
	}
	return notices
}

// filePages reads the caller's page of files, or else all of them. A page that
// is longer than GitLab serves is made of several equal ones.
func filePages(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if !args.Has("page") && !args.Has("per_page") {
		return workflow.Pages(ctx, env, "", args.With(action.Args{"per_page": filesPerPage}), maxFilePages)
	}
	page, wanted := max(args.Int("page"), 1), min(args.Int("per_page"), 100)
	if wanted <= 0 {
		wanted = filesPerPage
	}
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

// FileList returns an answer of DiffsRoute as Changes lists it, without the diffs.
func FileList(diffs action.JSON) action.JSON {
	rows := []fileRow{}
	for _, file := range diffs.Items("") {
		row := newRow(file)
		row.finish(action.Args{"files_only": true})
		rows = append(rows, row)
	}
	return action.Marshal(rows)
}

func newRow(file action.JSON) fileRow {
	row := fileRow{
		Path: file.Str("new_path"), Status: "modified", Withheld: withheld(file),
		lines: parseDiff(file.Str("diff")), generated: file.Bool("generated_file"),
	}
	switch {
	case file.Bool("new_file"):
		row.Status = "added"
	case file.Bool("deleted_file"):
		row.Status = "deleted"
	case file.Bool("renamed_file"):
		row.Status, row.OldPath = "renamed", file.Str("old_path")
	}
	return row
}

// finish counts a row's lines, and drops them if they are not to be shown.
func (row *fileRow) finish(args action.Args) {
	for _, l := range row.lines {
		switch l.kind {
		case added:
			row.Additions++
		case removed:
			row.Deletions++
		}
	}
	if row.generated && len(row.lines) > 0 && !args.Has("paths") {
		row.Withheld, row.lines = "generated", nil
	}
	if args.Bool("files_only") {
		row.lines = nil
	}
}
