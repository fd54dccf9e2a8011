package joblog

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	// usualRoom is the size of an answer to a call that names no amount.
	usualRoom  = 9000
	shownLine  = 1000
	maxContext = 20
)

// TraceParams are the parameters that Trace reads.
var TraceParams = []action.Param{
	{Name: "start_line", Type: action.Integer, Local: true, Doc: "First line to show or search, from 1. Without it the end of the log is shown"},
	{Name: "end_line", Type: action.Integer, Local: true, Doc: "Last line to show or search"},
	{Name: "tail_lines", Type: action.Integer, Local: true, Doc: "Show this many lines from the end"},
	{Name: "search", Type: action.String, Local: true, Doc: "Show only lines with this text, in any case. Not a regular expression, but | separates alternatives"},
	{Name: "context_lines", Type: action.Integer, Local: true, Default: "2", Doc: "Lines to show around each match of search, up to 20"},
	// A range of bytes could hold a token without the prefix by which it is masked.
	{Name: "byte_offset", Hidden: true},
	{Name: "byte_limit", Hidden: true},
}

// part is the piece of a log that a call gets.
type part struct {
	TotalLines int    `json:"total_lines"`
	StartLine  int    `json:"start_line,omitempty"`
	EndLine    int    `json:"end_line,omitempty"`
	Matches    *int   `json:"matches,omitempty"`
	Content    string `json:"content"`
}

// query is a checked request for a part.
type query struct {
	start, end, tail, context, room int
	mask                            func(string) string
}

// Trace answers with the end of a job's log, a range of its lines or the
// lines that match a search.
func Trace(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	q := query{
		start: args.Int("start_line"), end: cmp.Or(args.Int("end_line"), math.MaxInt), tail: args.Int("tail_lines"),
		context: args.Int("context_lines"), room: env.Room() - 200, mask: env.Mask,
	}
	searching := args.Str("search") != ""
	switch {
	case q.start < 0 || q.tail < 0 || q.end < q.start:
		return action.Output{}, core.Errorf(core.Invalid, "Lines count from 1, and end_line cannot come before start_line.")
	case q.tail > 0 && (q.start > 0 || searching):
		return action.Output{}, core.Errorf(core.Invalid, "tail_lines does not go with start_line or search. Give one of them.")
	case q.context < 0 || q.context > maxContext:
		return action.Output{}, core.Errorf(core.Invalid, "context_lines must be from 0 to %d.", maxContext)
	case searching || q.tail == 0 && (q.start == 0 || q.end == math.MaxInt):
		q.room = min(q.room, usualRoom)
	}
	log, err := env.Open(ctx, "", args)
	if err != nil {
		return action.Output{}, err
	}
	defer log.Close()
	switch {
	case searching:
		return q.search(ctx, log, args.Str("search"))
	case q.start > 0:
		return q.forward(ctx, log)
	}
	return q.backward(ctx, log)
}

// width is how much of a line is shown, so that one always fits.
func (q query) width() int { return max(40, min(shownLine, q.room/4)) }

// forward takes lines from q.start until the room is used.
func (q query) forward(ctx context.Context, log io.Reader) (action.Output, error) {
	var kept []string
	room := q.room
	total, err := scan(ctx, log, func(l line) {
		if l.number >= q.start && l.number <= q.end && room >= 0 {
			text := clip(l.masked(q.mask).text, 0, q.width())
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

// backward takes the lines that lead up to q.end.
func (q query) backward(ctx context.Context, log io.Reader) (action.Output, error) {
	var kept []string
	room := q.room
	total, err := scan(ctx, log, func(l line) {
		if l.number > q.end {
			return
		}
		text := clip(l.masked(q.mask).text, 0, q.width())
		kept, room = append(kept, text), room-cost(text)
		for len(kept) > 1 && (room < 0 || q.tail > 0 && len(kept) > q.tail) {
			kept, room = kept[1:], room+cost(kept[0])
		}
	})
	if err != nil {
		return action.Output{}, err
	}
	last := min(q.end, total)
	out := window(total, last, kept)
	if earlier := last - len(kept); earlier > 0 {
		out.Notices = []string{fmt.Sprintf("Lines %d to %d of %d. For others give search, or start_line and end_line.", earlier+1, last, total)}
		out.Continue = action.Args{"end_line": earlier}
	}
	return out, nil
}

func window(total, last int, kept []string) action.Output {
	if total == 0 {
		return action.Output{Value: action.Marshal(part{}), Notices: []string{"The log is empty: the job has not started, or its log was erased."}}
	}
	return action.Output{Value: action.Marshal(part{
		TotalLines: total, StartLine: last - len(kept) + 1, EndLine: last, Content: strings.Join(kept, "\n"),
	})}
}

// search numbers its lines as grep does: "7:" for a match, "8-" for context.
func (q query) search(ctx context.Context, log io.Reader, wanted string) (action.Output, error) {
	needles := bytes.FieldsFunc(bytes.ToLower([]byte(wanted)), func(r rune) bool { return r == '|' })
	var kept, before []string
	matches, after, resume, room := 0, 0, 0, q.room
	keep := func(text string) { kept, room = append(kept, text), room-cost(text) }
	total, err := scan(ctx, log, func(l line) {
		if l.number < q.start || l.number > q.end {
			return
		}
		l = l.masked(q.mask)
		at := indexAny(bytes.ToLower(l.text), needles)
		if at >= 0 {
			matches++
		}
		switch {
		case resume > 0:
		case at >= 0:
			text := fmt.Sprintf("%d: %s", l.number, around(l.text, at, q.width()))
			if kept != nil && cost(strings.Join(before, "\t"))+cost(text) > room {
				resume = l.number - len(before)
				return
			}
			for _, earlier := range before {
				keep(earlier)
			}
			keep(text)
			before, after = nil, q.context
		case q.context > 0:
			text := fmt.Sprintf("%d- %s", l.number, clip(l.text, 0, q.width()/q.context))
			if after--; after >= 0 && before == nil && cost(text) <= room {
				keep(text)
			} else {
				before = append(before[max(0, len(before)+1-q.context):], text)
			}
		}
	})
	if err != nil {
		return action.Output{}, err
	}
	out := action.Output{Value: action.Marshal(part{TotalLines: total, Matches: &matches, Content: strings.Join(kept, "\n")})}
	if resume > 0 {
		out.Notices = []string{fmt.Sprintf("The matches from line %d on did not fit.", resume)}
		out.Continue = action.Args{"start_line": resume}
	}
	return out, nil
}

func indexAny(text []byte, needles [][]byte) int {
	for _, needle := range needles {
		if at := bytes.Index(text, needle); at >= 0 {
			return at
		}
	}
	return -1
}

// around clips a line so that the match at offset shows.
func around(text []byte, offset, width int) string {
	if len(text) <= width {
		return clip(text, 0, width)
	}
	return clip(text, max(0, min(offset, len(text))-width/2), width)
}
