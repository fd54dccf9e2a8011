package content

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	maxAlternatives = 20
	maxSearchBytes  = 1000
	maxContextLines = 20
	// searchRoom is the most that matches take of a result, and shownLineBytes the most that one does.
	searchRoom     = 9000
	shownLineBytes = 1000
)

// The parameters of a Search, beside start_line and end_line.
var (
	SearchParam = action.Param{
		Name: "search", Type: action.String, Local: true,
		Doc: "Show only lines with this text, in any case. Not a regular expression, but | separates alternatives",
	}
	ContextLines = action.Param{
		Name: "context_lines", Type: action.Integer, Local: true,
		Doc: "Lines to show around each match of search, up to 20. The default is 2",
	}
)

// Search collects the lines that match, and numbers them as grep does: "7:" for
// a match and "8-" for its context.
type Search struct {
	lines        lineRange
	alternatives [][]byte
	context      int
	conceal      func(string) string
	// width is how much of a line is shown, so that one always fits.
	width int

	room    int
	kept    []string
	matches int
	// before holds the lines that would lead up to a match, and after counts those still to follow one.
	before []string
	after  int
	// resume is the first line that did not fit, or 0.
	resume int
}

// NewSearch reads search, context_lines, start_line and end_line. Conceal gives a
// line as a result would show it, so that a search cannot spell out a secret or
// clip one out of the shape by which it is masked. The error is for the caller.
func NewSearch(args action.Args, room int, conceal func(string) string) (*Search, error) {
	s := &Search{context: 2, conceal: conceal, room: min(room, searchRoom)}
	s.width = max(40, min(shownLineBytes, s.room/4))
	wanted := args.Str(SearchParam.Name)
	if len(wanted) > maxSearchBytes || strings.Count(wanted, "|") >= maxAlternatives {
		return nil, fmt.Errorf("search takes at most %d alternatives and %d bytes", maxAlternatives, maxSearchBytes)
	}
	s.alternatives = bytes.FieldsFunc(bytes.ToLower([]byte(wanted)), func(r rune) bool { return r == '|' })
	if len(s.alternatives) == 0 {
		s.alternatives = [][]byte{[]byte(wanted)}
	}
	if args.Has(ContextLines.Name) {
		s.context = args.Int(ContextLines.Name)
	}
	if s.context < 0 || s.context > maxContextLines {
		return nil, fmt.Errorf("context_lines must be from 0 to %d", maxContextLines)
	}
	var err error
	s.lines, err = parseRange(args)
	return s, err
}

// Add takes the next line, with or without its line break.
func (s *Search) Add(number int, line []byte) {
	if !s.lines.has(number) {
		return
	}
	line = bytes.TrimRight(line, "\r\n")
	at := s.find(line)
	if at >= 0 {
		line = []byte(s.conceal(string(line)))
		at = s.find(line)
	}
	if at >= 0 {
		s.matches++
	}
	switch {
	case s.resume > 0:
	case at >= 0:
		s.addMatch(number, fmt.Sprintf("%d: %s", number, clip(line, at, s.width)))
	case s.context > 0:
		width := max(s.width/s.context, 40)
		if len(line) > width {
			line = []byte(s.conceal(string(line)))
		}
		s.addContext(fmt.Sprintf("%d- %s", number, clip(line, 0, width)))
	}
}

// skim drops most of a long line that has no match so far.
func (s *Search) skim(line []byte) []byte {
	if s.find(line) >= 0 && s.find([]byte(s.conceal(string(line)))) >= 0 {
		return line
	}
	// What is kept starts between words, so that no token loses the prefix by which it is masked.
	rest := line[len(line)-8*maxSearchBytes:]
	if gap := bytes.IndexAny(rest[:len(rest)-maxSearchBytes], " \t\",;<>"); gap >= 0 {
		rest = rest[gap:]
	}
	return append(line[:0], rest...)
}

func (s *Search) find(line []byte) int {
	lower := bytes.ToLower(line)
	for _, alternative := range s.alternatives {
		if at := bytes.Index(lower, alternative); at >= 0 {
			if len(lower) != len(line) { // Lower case has another length, so count characters.
				at = offsetOfRune(line, utf8.RuneCount(lower[:at]))
			}
			return at
		}
	}
	return -1
}

func offsetOfRune(line []byte, n int) (offset int) {
	for range n {
		_, size := utf8.DecodeRune(line[offset:])
		offset += size
	}
	return offset
}

func (s *Search) addMatch(number int, match string) {
	group := strings.Join(append(s.before, match), "\n")
	if s.kept != nil && Size(group) > s.room {
		s.resume = number - len(s.before)
		return
	}
	s.keep(group)
	s.before, s.after = nil, s.context
}

func (s *Search) addContext(line string) {
	if s.after--; s.after >= 0 && s.before == nil && Size(line) <= s.room {
		s.keep(line)
		return
	}
	s.before = append(s.before[max(0, len(s.before)+1-s.context):], line)
}

func (s *Search) keep(text string) {
	s.kept, s.room = append(s.kept, text), s.room-Size(text)-len(`\n`)
}

// Output returns the matches of a text that had this many lines.
func (s *Search) Output(totalLines int) action.Output {
	found := window{TotalLines: totalLines, Matches: &s.matches, Content: strings.Join(s.kept, "\n")}
	out := action.Output{Value: action.Marshal(found)}
	if s.resume > 0 {
		out.Notices = []string{fmt.Sprintf("The matches from line %d on did not fit.", s.resume)}
		out.Continue = action.Args{StartLine.Name: s.resume}
	}
	return out
}

// clip returns about width bytes of a line, among them the one at offset.
func clip(line []byte, offset, width int) string {
	if len(line) <= width {
		return string(line)
	}
	start := max(0, min(offset-width/2, len(line)-width))
	end := start + width
	for start > 0 && !utf8.RuneStart(line[start]) && offset-start < width {
		start--
	}
	for end < len(line) && !utf8.RuneStart(line[end]) && end > offset+1 {
		end--
	}
	part := string(line[start:end])
	if start > 0 {
		part = "[...] " + part
	}
	if end < len(line) {
		part += " [...]"
	}
	return part
}
