package joblog

import (
	"math"
	"slices"
)

const (
	// tailLines is how many of a command's last lines are always candidates.
	tailLines = 256
	// A clue makes candidates of the lines around it.
	linesBefore, linesAfter = 6, 40
	// maxKept bounds the candidates before the tail. The colder half then goes.
	maxKept = 4096
	// commonplace is how often a line's shape can come and still be a clue.
	commonplace = 50
)

// entry is a line that may go into the excerpt.
type entry struct {
	number int
	text   string
	// index counts the command's lines that are not blank, and block its paragraphs.
	index, block   int
	signs          signs
	shape, opening uint32
	// nth is how many lines of this shape the log had up to here.
	nth  int
	heat float64
}

// census counts a log's lines by a hash. Hashes that share a slot take it from
// each other, so a count can be too low and is never too high.
type census [1 << 14]struct {
	shape uint32
	count uint16
}

func (c *census) add(shape uint32) int {
	slot := &c[shape%uint32(len(c))]
	if slot.shape != shape {
		slot.shape, slot.count = shape, 0
	}
	slot.count = min(slot.count+1, math.MaxUint16-1)
	return int(slot.count)
}

func (c *census) count(shape uint32) int {
	if slot := c[shape%uint32(len(c))]; slot.shape == shape {
		return int(slot.count)
	}
	return 1
}

// step is the output of one command of the script, or of the runner before the first.
type step struct {
	command          entry
	shapes, openings *census
	lines, block     int
	complained       bool

	// tail is a ring of the last lines. Those near a clue move on to kept.
	tail [tailLines]slot
	kept []entry
	// keepUntil is the index of the last line that follows a clue.
	keepUntil int
}

// slot holds a line in a buffer that is used again, so most lines allocate nothing.
type slot struct {
	entry
	buffer   []byte
	nearClue bool
}

func (s *slot) take() entry {
	taken := s.entry
	taken.text = clip(s.buffer, excerptLine)
	return taken
}

func (s *step) restart(command entry) {
	s.command, s.kept = command, s.kept[:0]
	s.lines, s.block, s.keepUntil, s.complained = 0, 0, 0, false
}

func (s *step) endBlock() { s.block++ }

func (s *step) add(number int, text []byte, red bool) {
	found, shape, opening := read(text)
	if red {
		found |= inRed
	}
	next := &s.tail[s.lines%tailLines]
	if s.lines >= tailLines && next.nearClue {
		s.keep(next.take())
	}
	next.entry = entry{number: number, index: s.lines, block: s.block, signs: found, shape: shape, opening: opening}
	s.openings.add(opening)
	next.nth = s.shapes.add(shape)
	next.buffer, next.nearClue = append(next.buffer[:0], text...), s.lines < s.keepUntil
	if found&^harmless != 0 && next.nth <= commonplace {
		for i := max(0, s.lines-linesBefore); i <= s.lines; i++ {
			s.tail[i%tailLines].nearClue = true
		}
		s.keepUntil = s.lines + linesAfter
	}
	complains := found.has(alarm) || found.has(place) && found.has(doubt)
	s.complained = s.complained || complains && !found.has(harmless)
	s.lines++
}

func (s *step) keep(e entry) {
	if s.kept = append(s.kept, e); len(s.kept) < maxKept {
		return
	}
	s.warm(s.kept)
	slices.SortFunc(s.kept, hottestFirst)
	s.kept = s.kept[:maxKept/2]
	slices.SortFunc(s.kept, inLogOrder)
}

// candidates returns the command and its lines, each with its heat.
func (s *step) candidates() []entry {
	entries := slices.Clone(s.kept)
	for i := max(0, s.lines-tailLines); i < s.lines; i++ {
		entries = append(entries, s.tail[i%tailLines].take())
	}
	s.warm(entries)
	return append(entries, s.command)
}
