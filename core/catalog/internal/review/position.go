package review

import (
	"context"
	"crypto/sha1"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
)

// PlaceParams say where in the diff a comment goes.
var PlaceParams = []action.Param{
	{Name: "file_path", Type: action.String, Local: true,
		Doc: "Changed file to comment on. The position is worked out from this and line"},
	{Name: "line", Type: action.Integer, Local: true,
		Doc: "Line number as mr_review.changes_get shows it. Without it the comment is on the whole file"},
	{Name: "side", Type: action.String, Local: true, Enum: []string{"new", "old"},
		Doc: "new by default, old for a removed line"},
	{Name: "start_line", Type: action.Integer, Local: true, Doc: "First line of a range that ends at line"},
	{Name: "suggestion", Type: action.String, Local: true,
		Doc: "Code that the author can apply in place of the line or range"},
}

// maxListed bounds the files and ranges that an error lists.
const maxListed = 30

// position is GitLab's address of a comment in a diff.
type position struct {
	Type     string     `json:"position_type"`
	BaseSHA  string     `json:"base_sha"`
	StartSHA string     `json:"start_sha"`
	HeadSHA  string     `json:"head_sha"`
	OldPath  string     `json:"old_path"`
	NewPath  string     `json:"new_path"`
	OldLine  int        `json:"old_line,omitempty"`
	NewLine  int        `json:"new_line,omitempty"`
	Range    *lineRange `json:"line_range,omitempty"`
}

type lineRange struct {
	Start rangeEnd `json:"start"`
	End   rangeEnd `json:"end"`
}

type rangeEnd struct {
	Code    string `json:"line_code"`
	Type    string `json:"type"`
	OldLine int    `json:"old_line,omitempty"`
	NewLine int    `json:"new_line,omitempty"`
}

// locator places comments, and reads no more pages of the diff than they need.
type locator struct {
	env   action.Env
	refs  action.JSON
	files []action.JSON
	// next holds the arguments of the next page, and is nil after the last.
	next action.Args
}

func newLocator(env action.Env, args action.Args, mr action.JSON) *locator {
	firstPage := issuable.Key(args).With(action.Args{"per_page": filesPerPage})
	return &locator{env: env, refs: mr.Get("diff_refs"), next: firstPage}
}

// place returns a comment's position, which is nil for a general comment, and
// its text with any suggestion added.
func (l *locator) place(ctx context.Context, comment action.JSON, text string) (*position, string, error) {
	name, suggestion := cleanPath(comment.Str("file_path")), comment.Str("suggestion")
	oldSide := comment.Str("side") == "old"
	last, first := comment.Int("line"), comment.Int("start_line")
	if first == 0 {
		first = last
	}
	switch {
	case name == "" && (first != 0 || suggestion != ""):
		return nil, "", core.Errorf(core.Invalid, "line, start_line and suggestion need file_path.")
	case name == "":
		return nil, text, nil
	case first < 0 || first > last:
		return nil, "", core.Errorf(core.Invalid,
			"A range runs from start_line to line, so both must be positive and start_line the smaller.")
	case suggestion != "" && (last == 0 || oldSide):
		return nil, "", core.Errorf(core.Invalid,
			"A suggestion replaces lines of the new file, so it needs a line on side new.")
	case !l.refs.Has("head_sha"):
		return nil, "", core.Errorf(core.Conflict,
			"GitLab has no diff for this merge request yet. Try again in a few seconds.")
	}
	file, err := l.find(ctx, name, oldSide)
	if err != nil {
		return nil, "", err
	}
	at := &position{
		Type: "file", OldPath: file.Str("old_path"), NewPath: file.Str("new_path"),
		BaseSHA: l.refs.Str("base_sha"), StartSHA: l.refs.Str("start_sha"), HeadSHA: l.refs.Str("head_sha"),
	}
	if last != 0 {
		err = at.setLines(file, first, last, oldSide)
	}
	if suggestion != "" {
		text = strings.TrimLeft(text+"\n\n", "\n") + suggestionBlock(suggestion, last-first)
	}
	return at, text, err
}

// find prefers the name that a file has on the wanted side, because a rename
// can leave its old name to another file.
func (l *locator) find(ctx context.Context, name string, oldSide bool) (action.JSON, error) {
	fields := []string{"new_path", "old_path"}
	if oldSide {
		slices.Reverse(fields)
	}
	for _, field := range fields {
		for i := 0; i < len(l.files) || l.next != nil && i < maxFilePages*filesPerPage; i++ {
			if i == len(l.files) {
				if err := l.readPage(ctx); err != nil {
					return "", err
				}
			}
			if i < len(l.files) && l.files[i].Str(field) == name {
				return l.files[i], nil
			}
		}
	}
	var names []string
	for _, file := range l.files {
		names = append(names, fmt.Sprintf("%q", file.Str("new_path")))
	}
	return "", core.Errorf(core.Invalid, "The merge request does not change %q. It changes: %s.", name, some(names))
}

func (l *locator) readPage(ctx context.Context) error {
	out, err := l.env.Call(ctx, DiffsRoute, l.next)
	if err != nil {
		return err
	}
	files := out.Value.Items("")
	l.files = append(l.files, files...)
	if next := out.Page.Next(); next != nil && len(files) > 0 {
		l.next = l.next.With(next)
	} else {
		l.next = nil
	}
	return nil
}

func (p *position) setLines(file action.JSON, first, last int, oldSide bool) error {
	lines := parseDiff(file.Str("diff"))
	if len(lines) == 0 {
		return core.Errorf(core.Invalid,
			"GitLab shows no changed lines for %q. Leave out line to comment on the whole file.", p.NewPath)
	}
	var ends [2]rangeEnd
	for i, number := range []int{first, last} {
		at := slices.IndexFunc(lines, func(l line) bool { return l.number(oldSide) == number })
		if at < 0 {
			return core.Errorf(core.Invalid,
				"Line %d of %q is not in the diff on that side. Side new has lines: %s. Side old has: %s.",
				number, p.NewPath, ranges(lines, false), ranges(lines, true))
		}
		l := lines[at]
		ends[i] = rangeEnd{
			Code: fmt.Sprintf("%x_%d_%d", sha1.Sum([]byte(p.NewPath)), l.old, l.new),
			Type: "old", OldLine: l.number(true), NewLine: l.number(false),
		}
		if l.kind == added {
			ends[i].Type = "new"
		}
	}
	p.Type, p.OldLine, p.NewLine = "text", ends[1].OldLine, ends[1].NewLine
	if first != last {
		p.Range = &lineRange{ends[0], ends[1]}
	}
	return nil
}

// ranges lists the lines that one side of a diff has, as "3-9, 40-46".
func ranges(lines []line, oldSide bool) string {
	var spans []string
	var first, last int
	for _, l := range lines {
		switch n := l.number(oldSide); {
		case n == 0:
		case last > 0 && n == last+1:
			last = n
			spans[len(spans)-1] = fmt.Sprintf("%d-%d", first, last)
		default:
			first, last = n, n
			spans = append(spans, fmt.Sprint(n))
		}
	}
	return some(spans)
}

func some(items []string) string {
	switch {
	case len(items) == 0:
		return "none"
	case len(items) > maxListed:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:maxListed], ", "), len(items)-maxListed)
	}
	return strings.Join(items, ", ")
}

func suggestionBlock(code string, linesAbove int) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fmt.Sprintf("%ssuggestion:-%d+0\n%s\n%s", fence, linesAbove, strings.TrimSuffix(code, "\n"), fence)
}
