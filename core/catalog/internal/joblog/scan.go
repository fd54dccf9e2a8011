// Package joblog reads the logs of CI jobs as a person sees them, in one pass
// and in memory that does not grow with the log.
package joblog

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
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

// colours is a set of the colours that mean something in a log.
type colours uint8

const (
	red colours = 1 << iota
	green
)

// scan calls visit for each line and returns how many there were.
func scan(log io.Reader, visit func(line)) (int, error) {
	reader := bufio.NewReaderSize(log, maxLine)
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
			return screen.lines, err
		}
	}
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

// escape is how far into a terminal escape sequence the screen is.
type escape int

const (
	outside   escape = iota
	begun            // after ESC
	control          // after ESC [, until a letter
	osCommand        // after ESC ], until BEL or ESC
)

const (
	bell = 0x07
	esc  = 0x1b
	del  = 0x7f
)

// screen is a terminal with one line.
type screen struct {
	visit   func(line)
	lines   int
	text    []byte
	section string
	escape  escape
	// number is the last one in a control sequence.
	number int
	// pen is the present colour, and chosenPen what it becomes if the control
	// sequence sets colours. used holds those of the line's text.
	pen, chosenPen, used colours
	// open is set once a line has begun, marked when it held a section marker,
	// and returned when the next text overwrites it.
	open, marked, returned bool
}

func (s *screen) write(chunk []byte) {
	for len(chunk) > 0 {
		plain := 0
		for s.escape == outside && plain < len(chunk) && printable(chunk[plain]) {
			plain++
		}
		if plain == 0 {
			s.obey(chunk[0])
			chunk = chunk[1:]
			continue
		}
		if s.returned {
			s.text, s.returned, s.used = s.text[:0], false, 0
		}
		s.used |= s.pen
		s.text = append(s.text, chunk[:min(plain, maxLine-len(s.text))]...)
		chunk = chunk[plain:]
	}
}

func printable(c byte) bool { return c >= ' ' && c != del || c == '\t' }

// obey takes a control character or a byte of an escape sequence.
func (s *screen) obey(c byte) {
	switch {
	case c == esc:
		s.escape = begun
	case c == '\r':
		s.escape = outside
		s.returned = !s.cutMarker()
	case s.escape == begun && c == '[':
		s.escape, s.number, s.chosenPen = control, 0, s.pen
	case s.escape == begun && c == ']':
		s.escape = osCommand
	case s.escape == control && c >= '0' && c <= '9':
		s.number = min(s.number*10+int(c-'0'), 1000)
	case s.escape == control && c == ';':
		s.chooseColour()
	case s.escape == control && c == 'm':
		s.chooseColour()
		s.escape, s.pen = outside, s.chosenPen
	case s.escape == control && c == 'G' && s.number < 2:
		s.escape, s.returned = outside, true
	case s.escape == control && c >= '@', s.escape == begun && c >= '0', c == bell:
		s.escape = outside
	}
}

// chooseColour takes one number of a sequence that may set colours.
func (s *screen) chooseColour() {
	switch n := s.number; {
	case n == 31 || n == 91 || n == 41: // red, bright red, and a red background
		s.chosenPen = red
	case n == 32:
		s.chosenPen = green
	case n == 0 || n >= 30 && n <= 39 || n >= 90 && n <= 97 || n == 49:
		s.chosenPen = 0
	}
	s.number = 0
}

var marker = lazy.Regexp(`section_(start|end):\d+:([\w.-]+)(\[[^\]]*\])?$`)

// cutMarker removes a section marker from the end of the text.
func (s *screen) cutMarker() bool {
	const longest = 300
	from := max(0, len(s.text)-longest)
	if s.returned || !bytes.Contains(s.text[from:], []byte("section_")) {
		return false
	}
	match := marker().FindSubmatch(s.text[from:])
	if match == nil {
		return false
	}
	begins, name := string(match[1]) == "start", string(match[2])
	s.text = s.text[:len(s.text)-len(match[0])]
	if len(s.text) > 0 { // output without a final line break ran into the marker
		s.endLine()
	}
	if begins {
		s.section = name
	}
	s.open, s.marked = true, true
	return true
}

func (s *screen) endLine() {
	if s.open && (len(s.text) > 0 || !s.marked) {
		s.lines++
		s.visit(line{number: s.lines, text: s.text, section: s.section, colours: s.used})
	}
	s.text, s.escape = s.text[:0], outside
	s.open, s.marked, s.returned, s.used = false, false, false, 0
}

// clip returns at most about limit bytes of text from offset on, as valid
// UTF-8, with an ellipsis where something was left out.
func clip(text []byte, offset, limit int) string {
	end := min(len(text), offset+limit)
	for i := 1; i < utf8.UTFMax && end < len(text) && end > offset && !utf8.RuneStart(text[end]); i++ {
		end--
	}
	shown := strings.ToValidUTF8(string(text[offset:end]), "\ufffd")
	if offset > 0 {
		shown = "[...]" + shown
	}
	if end < len(text) {
		shown += "[...]"
	}
	return shown
}

// cost is the room that a line takes in a JSON string.
func cost(text string) int {
	size := len(text) + len(`\n`)
	for _, escaped := range []string{`"`, `\`, "\t"} {
		size += strings.Count(text, escaped)
	}
	return size
}
