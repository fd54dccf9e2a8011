package content

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// maxLineBytes bounds the memory that one line can take.
const maxLineBytes = 256 << 10

type lineRange struct{ first, last int }

var everyLine = lineRange{1, math.MaxInt}

func (r lineRange) has(number int) bool { return r.first <= number && number <= r.last }

func parseRange(args action.Args) (lineRange, error) {
	r := everyLine
	first, last := args.Int(StartLine.Name), args.Int(EndLine.Name)
	if first > 0 {
		r.first = first
	}
	if last > 0 {
		r.last = last
	}
	if first < 0 || r.last < r.first {
		return r, errors.New("lines count from 1, and end_line cannot come before start_line")
	}
	return r, nil
}

// lineReader goes through a text line by line, in bounded memory.
type lineReader struct {
	text   *bufio.Reader
	wanted func(number int) bool
	// limit is about the most that is held of a line. Skim, if set, may drop the
	// start of a line that has reached it, to make room for more.
	limit int
	skim  func(line []byte) []byte

	total int
	// firstCut is the first wanted line whose end was dropped, or 0.
	firstCut int
	notices  []string
}

// each counts the lines, and visits the wanted ones with their line breaks. The
// bytes of a line are valid only during its visit.
func (r *lineReader) each(visit func(number int, line []byte)) (err error) {
	var line []byte
	for err == nil {
		var size int
		keep := r.wanted(r.total + 1)
		if line, size, err = r.next(line[:0], keep); size == 0 {
			break
		}
		if r.total++; !keep {
			continue
		}
		if size > len(line) {
			r.firstCut = cmp.Or(r.firstCut, r.total)
		} else if r.notices == nil && !utf8.Valid(line) {
			r.notices = []string{NotUTF8}
		}
		visit(r.total, line)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// next appends a line to buffer if it is to be kept, and returns its whole size.
func (r *lineReader) next(buffer []byte, keep bool) (line []byte, size int, err error) {
	for {
		chunk, err := r.text.ReadSlice('\n')
		if keep && len(buffer) >= r.limit && r.skim != nil {
			buffer = r.skim(buffer)
		}
		if keep = keep && len(buffer) < r.limit; keep {
			buffer = append(buffer, chunk...)
		}
		if size += len(chunk); !errors.Is(err, bufio.ErrBufferFull) {
			return buffer, size, err
		}
	}
}

type window struct {
	StartLine  int    `json:"start_line,omitempty"`
	EndLine    int    `json:"end_line,omitempty"`
	TotalLines int    `json:"total_lines"`
	Matches    *int   `json:"matches,omitempty"`
	Content    string `json:"content"`
}

// readWindow shows the lines of the range, unchanged, as far as they fit.
func (q *Query) readWindow(text *bufio.Reader) (action.Output, error) {
	var shown window
	var kept bytes.Buffer
	used, full := 0, false
	wanted := func(number int) bool { return !full && q.lines.has(number) }
	lines := lineReader{text: text, wanted: wanted, limit: max(maxLineBytes, q.room)}
	err := lines.each(func(number int, line []byte) {
		size := Size(line)
		// A part is never small, as MayBeCut relies on: the result's budget can cut inside a long line.
		if full = used+size > q.room && used > q.room/2; !full {
			kept.Write(line)
			used, shown.StartLine, shown.EndLine = used+size, q.lines.first, number
		}
	})
	if err != nil {
		return action.Output{}, err
	}
	total := lines.total
	shown.TotalLines, shown.Content = total, kept.String()
	if q.Memory != nil {
		rememberWindow(q.Memory, q.checksum.Sum32(), shown)
	}
	out := action.Output{Value: action.Marshal(shown), Notices: lines.notices}
	if lines.firstCut > 0 {
		out.Notices = append(out.Notices, fmt.Sprintf("Line %d is too long to show whole, even in parts. "+
			"search looks through all of it, and fields selects in JSON.", lines.firstCut))
	}
	switch {
	case full:
		out.Continue = action.Args{StartLine.Name: shown.EndLine + 1}
		out.Notices = append(out.Notices, fmt.Sprintf(
			"Cut to the size limit: lines %d-%d of %d. search finds lines.", shown.StartLine, shown.EndLine, total))
	case used == 0 && total > 0:
		out.Notices = append(out.Notices, fmt.Sprintf("No line is in that range: the text has %d lines.", total))
	}
	return out, nil
}

// Size is about the number of bytes that a text takes up in a result.
func Size[Text string | []byte](text Text) int {
	size := len(text)
	for i := range len(text) {
		switch b := text[i]; {
		case b == '"' || b == '\\' || b == '\n' || b == '\r' || b == '\t':
			size++
		case b < ' ' || b == '<' || b == '>' || b == '&':
			size += 5
		}
	}
	return size
}
