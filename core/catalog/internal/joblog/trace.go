package joblog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
)

const (
	// usualRoom is the size of an answer to a call that names no amount.
	usualRoom = 9000
	shownLine = 1000
)

// TraceParams are the parameters that Trace reads.
var TraceParams = []action.Param{
	{
		Name: "start_line", Type: action.Integer, Local: true,
		Doc: "First line to show or search, from 1. Without it the end of the log is shown",
	},
	{Name: "end_line", Type: action.Integer, Local: true, Doc: "Last line to show or search"},
	{Name: "tail_lines", Type: action.Integer, Local: true, Doc: "Show this many lines from the end"},
	content.SearchParam, content.ContextLines, content.CharsetParam,
	// A range of bytes could hold a token without the prefix by which it is masked.
	{Name: "byte_offset", Hidden: true},
	{Name: "byte_limit", Hidden: true},
}

// part is the piece of a log that a call gets.
type part struct {
	TotalLines int    `json:"total_lines"`
	StartLine  int    `json:"start_line,omitempty"`
	EndLine    int    `json:"end_line,omitempty"`
	Content    string `json:"content"`
}

// query is a checked request for a part.
type query struct {
	start, end, tail, room int
	// search is nil unless the call searches.
	search  *content.Search
	charset content.Charset
	mask    func(string) string
}

// Trace answers with the end of a job's log, a range of its lines or the
// lines that match a search.
func Trace(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	q, err := parseQuery(args, env.Room()-200, env.Mask)
	if err != nil {
		return action.Output{}, core.Errorf(core.Invalid, "%v.", err)
	}
	stored, err := env.Open(ctx, "", args)
	if err != nil {
		return action.Output{}, err
	}
	defer stored.Close()
	log, err := content.Decode(stored, q.charset)
	if err != nil {
		return action.Output{}, brokenOff(ctx, err, 0)
	}
	out, err := q.read(ctx, log)
	if garbled(out.Value.Str("content")) {
		out.Notices = append(out.Notices, content.NotUTF8)
	}
	return out, err
}

func parseQuery(args action.Args, room int, mask func(string) string) (q query, err error) {
	q = query{
		start: args.Int("start_line"), end: cmp.Or(args.Int("end_line"), math.MaxInt), tail: args.Int("tail_lines"),
		room: room, mask: mask,
	}
	if q.charset, err = content.ParseCharset(args.Str("charset")); err != nil {
		return q, err
	}
	searching := args.Str("search") != ""
	switch {
	case strings.HasPrefix(q.charset.Name, "utf-16"): // ASCII read that way would pass by the masking
		return q, errors.New("a runner's log is not UTF-16, unless a byte order mark says so")
	case q.start < 0 || q.tail < 0 || q.end < q.start:
		return q, errors.New("lines count from 1, and end_line cannot come before start_line")
	case q.tail > 0 && (q.start > 0 || searching):
		return q, errors.New("tail_lines does not go with start_line or search. Give one of them")
	case searching:
		q.search, err = content.NewSearch(args, room, mask)
	case q.tail == 0 && (q.start == 0 || q.end == math.MaxInt):
		q.room = min(room, usualRoom)
	}
	return q, err
}

func (q query) read(ctx context.Context, log io.Reader) (action.Output, error) {
	switch {
	case q.search != nil:
		total, err := scan(ctx, log, func(l line) { q.search.Add(l.number, l.text) })
		return q.search.Output(total), err
	case q.start > 0:
		return q.forward(ctx, log)
	}
	return q.backward(ctx, log)
}

// show returns as much of a line as always fits.
func (q query) show(l line) string {
	return clip(l.masked(q.mask).text, max(40, min(shownLine, q.room/4)))
}

// forward takes lines from q.start until the room is used.
func (q query) forward(ctx context.Context, log io.Reader) (action.Output, error) {
	var kept []string
	room := q.room
	total, err := scan(ctx, log, func(l line) {
		if l.number >= q.start && l.number <= q.end && room >= 0 {
			text := q.show(l)
			if room -= cost(text); room >= 0 || kept == nil {
				kept = append(kept, text)
			}
		}
	})
	if err != nil {
		return action.Output{}, err
	}
	if q.start > max(total, 1) {
		return action.Output{}, core.Errorf(core.Invalid, "start_line is %d, but the log has %d lines.", q.start, total)
	}
	last := q.start + len(kept) - 1
	out := window(total, last, kept)
	if last < min(q.end, total) {
		out.Continue = action.Args{"start_line": last + 1}
	}
	return out, nil
}

// backward takes the lines that lead up to q.end. Only those that are left at
// the end are masked and measured, which keeps a long log quick.
func (q query) backward(ctx context.Context, log io.Reader) (action.Output, error) {
	var recent [][]byte
	size := 0
	// Masking can shorten a line, so more is kept than will fit.
	leastSize := func(text []byte) int { return min(len(text), q.room/4, shownLine)/2 + 1 }
	total, err := scan(ctx, log, func(l line) {
		if l.number > q.end {
			return
		}
		var spare []byte
		for size > q.room && len(recent) > 0 {
			spare, recent, size = recent[0], recent[1:], size-leastSize(recent[0])
		}
		if cap(spare) > shownLine { // or one long line after another would stay in memory
			spare = nil
		}
		text := l.text
		if len(text) > 4*shownLine {
			text = withoutStump(text[:4*shownLine])
		}
		recent, size = append(recent, append(spare[:0], text...)), size+leastSize(text)
	})
	if err != nil {
		return action.Output{}, err
	}
	var kept []string
	room := q.room
	for _, text := range slices.Backward(recent) {
		shown := q.show(line{text: text})
		if room -= cost(shown); kept != nil && (room < 0 || len(kept) == q.tail) {
			break
		}
		kept = append(kept, shown)
	}
	slices.Reverse(kept)
	last := min(q.end, total)
	out := window(total, last, kept)
	if earlier := last - len(kept); earlier > 0 {
		const notice = "Lines %d to %d of %d. For others give search, or start_line and end_line."
		out.Notices = []string{fmt.Sprintf(notice, earlier+1, last, total)}
		out.Continue = action.Args{"end_line": earlier}
	}
	return out, nil
}

func window(total, last int, kept []string) action.Output {
	if total == 0 {
		const empty = "The log is empty: the job has not started, or its log was erased."
		return action.Output{Value: action.Marshal(part{}), Notices: []string{empty}}
	}
	return action.Output{Value: action.Marshal(part{
		TotalLines: total, StartLine: last - len(kept) + 1, EndLine: last, Content: strings.Join(kept, "\n"),
	})}
}
