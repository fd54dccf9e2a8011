// Package joblog reads the logs of CI jobs as a person sees them, in one pass
// and in memory that does not grow with the log.
package joblog

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// maxLine is the number of bytes of one line that are kept and searched.
const maxLine = 64 << 10

// line is a line without escape codes, markers, timestamps or overwritten text.
type line struct {
	number int
	// text is valid only until the next line is read.
	text []byte
	// section is the name of the last section that began.
	section string
	// colours are those in which some of the text was printed.
	colours colours
}

// masked returns the line as a result may show it. Colour codes are out by now,
// so they cannot hide a token.
func (l line) masked(mask func(string) string) line {
	whole := string(l.text)
	if text := mask(whole); text != whole {
		l.text = []byte(text)
	}
	return l
}

// scan calls visit for each line and returns how many there were.
func scan(ctx context.Context, log io.Reader, visit func(line)) (int, error) {
	reader := bufio.NewReaderSize(cancellable{ctx, log}, maxLine)
	screen := screen{visit: visit}
	for lineStart := true; ; {
		chunk, err := reader.ReadSlice('\n')
		if lineStart && len(chunk) > 0 {
			var continues bool
			if chunk, continues = cutStamp(chunk); !continues {
				screen.endLine()
			}
			screen.open = true
		}
		chunk, lineStart = bytes.CutSuffix(chunk, []byte("\n"))
		screen.write(chunk)
		switch {
		case errors.Is(err, io.EOF):
			screen.endLine()
			return screen.lines, nil
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return screen.lines, brokenOff(ctx, err, screen.lines)
		}
	}
}

type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}

func brokenOff(ctx context.Context, err error, lines int) error {
	if ctx.Err() != nil || core.ErrorCode(err) != core.Internal {
		return err
	}
	return core.Errorf(core.Unavailable, "The log broke off after %d lines (%v). Try again.", lines, err)
}

// cutStamp removes the runner's prefix: a time, a stream number, O or E, and a
// plus sign in place of the last space when the text continues the line before.
func cutStamp(text []byte) (rest []byte, continues bool) {
	const shape = "9999-99-99T99:99:99.999999Z ??? "
	if len(text) < len(shape) {
		return text, false
	}
	last := len(shape) - 1
	for i, have := range text[:last] {
		if want := shape[i]; want != '?' && have != want && (want != '9' || have < '0' || have > '9') {
			return text, false
		}
	}
	if stream := text[last-1]; stream != 'O' && stream != 'E' || text[last] != ' ' && text[last] != '+' {
		return text, false
	}
	return text[len(shape):], text[last] == '+'
}

// clip returns at most limit bytes of text as valid UTF-8, and an ellipsis if there is more.
func clip(text []byte, limit int) string {
	if len(text) <= limit {
		return strings.ToValidUTF8(string(text), "\ufffd")
	}
	end := limit
	for end > limit-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return clip(text[:end], limit) + "[...]"
}

// cost is the room that a line takes in a JSON string.
func cost(text string) int {
	size := len(text) + len(`\n`)
	for _, escaped := range []string{`"`, `\`, "\t"} {
		size += strings.Count(text, escaped)
	}
	return size
}

// garbled reports whether a clipped text had bytes that are not UTF-8.
func garbled(text string) bool { return strings.Contains(text, "\ufffd") }
