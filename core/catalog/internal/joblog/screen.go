package joblog

import (
	"bytes"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

// colours is a set of the colours that mean something in a log.
type colours uint8

const (
	red colours = 1 << iota
	green
)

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
	if len(s.text) == maxLine {
		s.text = withoutStump(s.text)
	}
	if s.open && (len(s.text) > 0 || !s.marked) {
		s.lines++
		s.visit(line{number: s.lines, text: s.text, section: s.section, colours: s.used})
	}
	s.text, s.escape = s.text[:0], outside
	s.open, s.marked, s.returned, s.used = false, false, false, 0
}

// withoutStump drops the end of the last word of a line that was cut.
// It may be the start of a token, and too little of one to be recognised.
func withoutStump(text []byte) []byte {
	const longestStump = 64
	rest := bytes.TrimRightFunc(text[len(text)-longestStump:], func(r rune) bool {
		return r < utf8.RuneSelf && (isLetter(byte(r)) || isDigit(byte(r)) || r == '-' || r == '_' || r == '.')
	})
	return text[:len(text)-longestStump+len(rest)]
}
