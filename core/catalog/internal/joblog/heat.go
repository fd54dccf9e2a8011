package joblog

import (
	"math"
	"strings"
	"unicode"
)

// A line's heat is its claim to a place in the excerpt. Clues and the end of
// the output are the sources, and their heat fades with each line of distance.
const (
	essential = math.MaxFloat64
	// cold is the heat below which a line is not worth its bytes.
	cold = 0.009

	endHeat = 0.5

	// What is left of a heat one line further, and after a blank line.
	fadeAfterClue  = 0.88
	fadeBeforeClue = 0.7
	fadeBeforeEnd  = 0.95
	fadeOverBlank  = 0.8
	// A report of success ends what a clue before it began.
	fadeOverSuccess = 0.5
)

// weights says how strong a clue each sign makes.
var weights = [...]struct {
	sign   signs
	weight float64
}{{alarm, 0.35}, {headline, 0.55}, {doubt, 0.2}, {place, 0.15}, {finding, 0.25}, {inRed, 0.3}, {caution, 0.1}}

// strength is how much a line by itself tells of the failure. Several signs
// count more than their sum. A line counts less if the log has many like it,
// and if the command went on for long after it.
func (s *step) strength(e entry) float64 {
	sum := 0.0
	for _, w := range weights {
		if e.signs.has(w.sign) {
			sum += w.weight
		}
	}
	if sum == 0 {
		return 0
	}
	strength := math.Pow(sum, 1.25)
	if e.signs.has(harmless) {
		strength *= 0.1
	} else if e.signs.has(caution) {
		strength *= 0.3
	}
	rarity := math.Pow(float64(max(e.nth, s.shapes.count(e.shape))*e.nth), -0.3)
	nearness := math.Pow(1+float64(s.lines-e.index)/30, -0.25)
	return strength * rarity * nearness
}

// warm gives each of the entries, which are in the log's order, its heat.
func (s *step) warm(entries []entry) {
	strengths := make([]float64, len(entries))
	carried := 0.0
	for i := range entries {
		if i > 0 {
			carried *= fade(fadeAfterClue, &entries[i-1], &entries[i])
		}
		if entries[i].signs.has(harmless) {
			carried *= fadeOverSuccess
		}
		strengths[i] = s.strength(entries[i])
		carried = max(carried, strengths[i])
		entries[i].heat = carried
	}
	carried = 0
	for i := len(entries) - 1; i >= 0; i-- {
		e := &entries[i]
		if i < len(entries)-1 {
			carried *= fade(fadeBeforeClue, e, &entries[i+1])
		}
		carried = max(carried, strengths[i])
		fromEnd := endHeat * math.Pow(fadeBeforeEnd, float64(s.lines-1-e.index))
		e.heat = (max(e.heat, carried) + fromEnd) * s.worth(e)
	}
	spread(entries)
}

func fade(perLine float64, earlier, later *entry) float64 {
	left := math.Pow(perLine, float64(later.index-earlier.index))
	if earlier.block != later.block {
		left *= fadeOverBlank
	}
	return left
}

// worth prefers short lines to long ones, the first of a shape to its
// repeats, and any line to a report of success, a mere ruling, or one of the
// many that begin with the same word and tell of nothing, such as "Downloading".
func (s *step) worth(e *entry) float64 {
	const usualLength = 80
	worth := math.Pow(float64(len(e.text)+10)/usualLength, -0.45) * math.Pow(float64(e.nth), -0.08)
	if e.signs.has(harmless) {
		worth *= 0.3
	}
	if e.signs&^harmless == 0 && e.opening != 0 {
		worth *= math.Pow(float64(s.openings.count(e.opening)), -0.25)
	}
	if !strings.ContainsFunc(e.text, isWordy) {
		worth *= 0.3
	}
	return worth
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// spread cools a line for each hotter one nearby, so that one loud passage
// cannot take all the room.
func spread(entries []entry) {
	const radius, cooling = 15, 0.93
	heats := make([]float64, len(entries))
	for i := range entries {
		heats[i] = entries[i].heat
	}
	for i := range entries {
		for j := max(0, i-radius); j < min(len(entries), i+radius+1); j++ {
			distance := entries[j].index - entries[i].index
			if heats[j] > heats[i] && max(distance, -distance) <= radius {
				entries[i].heat *= cooling
			}
		}
	}
}
