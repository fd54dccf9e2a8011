package content

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// maxLineBytes bounds the memory that one line can take.
const maxLineBytes = 4 << 20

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

// eachLine counts the lines of a text, and visits the wanted ones with their
// line breaks. The bytes of a line are valid only during its visit.
func eachLine(
	text *bufio.Reader, wanted func(number int) bool, visit func(number int, line []byte),
) (total int, notices []string, err error) {
	var line []byte
	var firstCut int
	allValid := true
	for err == nil {
		keep, size := wanted(total+1), 0
		for line, err = line[:0], bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
			var chunk []byte
			chunk, err = text.ReadSlice('\n')
			if size += len(chunk); keep && len(line) < maxLineBytes {
				line = append(line, chunk...)
			}
		}
		if size == 0 {
			break
		}
		if total++; !keep {
			continue
		}
		if size == len(line) {
			allValid = allValid && utf8.Valid(line)
		} else if firstCut == 0 {
			firstCut = total
		}
		visit(total, line)
	}
	if !errors.Is(err, io.EOF) {
		return total, nil, err
	}
	if firstCut > 0 {
		notices = append(notices, fmt.Sprintf("Line %d is read only up to 4 MiB.", firstCut))
	}
	if !allValid {
		notices = append(notices, NotUTF8)
	}
	return total, notices, nil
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
	total, notices, err := eachLine(text, wanted, func(number int, line []byte) {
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
	shown.TotalLines, shown.Content = total, kept.String()
	out := action.Output{Value: action.Marshal(shown), Notices: notices}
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
