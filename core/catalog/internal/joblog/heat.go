package joblog

import "math"

// A line's heat is its claim to a place in the excerpt. Clues and the end of
// the output are the sources, and their heat fades with each line of distance.
const (
	essential = math.MaxFloat64
	// cold is the heat below which a line is not worth its bytes.
	cold = 0.02

	endHeat = 0.5

	// What is left of a heat one line further, and after a blank line.
	fadeAfterClue  = 0.88
	fadeBeforeClue = 0.7
	fadeBeforeEnd  = 0.95
	fadeOverBlank  = 0.8
)

// weights says how strong a clue each sign makes.
var weights = [...]struct {
	sign   signs
	weight float64
}{{alarm, 0.35}, {headline, 0.55}, {doubt, 0.2}, {place, 0.15}, {inRed, 0.3}}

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
	strength := sum * math.Sqrt(sum)
	if e.signs.has(harmless) {
		strength *= 0.1
	}
	rarity := math.Pow(float64(s.shapes.count(e)*e.nth), -0.3)
	nearness := math.Pow(1+float64(s.lines-e.index)/30, -0.2)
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
		e.heat = (max(e.heat, carried) + fromEnd) * worth(e)
	}
}

func fade(perLine float64, earlier, later *entry) float64 {
	left := math.Pow(perLine, float64(later.index-earlier.index))
	if earlier.block != later.block {
		left *= fadeOverBlank
	}
	return left
}

// worth prefers short lines to long ones, the first of a shape to its
// repeats, and any line to a report of success.
func worth(e *entry) float64 {
	const usualLength = 80
	worth := math.Pow(float64(len(e.text)+10)/usualLength, -0.35) * math.Pow(float64(e.nth), -0.08)
	if e.signs.has(harmless) {
		worth *= 0.3
	}
	return worth
}
