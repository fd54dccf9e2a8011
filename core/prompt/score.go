package prompt

import (
	"slices"
	"strconv"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// check is one point of a score.
type check struct {
	name   string
	weight int
	passed bool
	// skipped says why it does not count, or is "".
	skipped string
}

// checkThat makes a check that counts only if its data was read.
func checkThat(name string, weight int, d *reading, passed bool) check {
	c := check{name: name, weight: weight, passed: passed}
	return c.skippedIf(d.err != nil, notRead)
}

// checkNone passes a list in which no item is at fault, and skips an empty one.
func checkNone(name string, weight int, d *reading, atFault func(action.JSON) bool) check {
	c := checkThat(name, weight, d, !slices.ContainsFunc(d.items, atFault))
	return c.skippedIf(len(d.items) == 0, "there are none")
}

// skippedIf keeps an earlier reason to skip the check.
func (c check) skippedIf(condition bool, reason string) check {
	if condition && c.skipped == "" {
		c.skipped = reason
	}
	return c
}

// scorecard writes the share of the weights that passed, and then the checks.
func (p *page) scorecard(checks []check) {
	var rows []row
	earned, possible := 0, 0
	for _, c := range checks {
		var result string
		switch {
		case c.skipped != "":
			result = c.skipped
		case c.passed:
			result = "pass"
			earned += c.weight
			possible += c.weight
		default:
			result = "FAIL"
			possible += c.weight
		}
		rows = append(rows, row{c.name, strconv.Itoa(c.weight), result})
	}
	p.heading("Score: %d/100", percent(earned, possible))
	p.text("%d of the %d points that could be judged.", earned, possible)
	p.grid(row{"Check", "Points", "Result"}, rows)
}
