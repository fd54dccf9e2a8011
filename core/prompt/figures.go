package prompt

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// percent rounds down, so that 100 means all.
func percent(part, whole int) int { return 100 * part / max(whole, 1) }

// meanAndMedian returns "" for no spans.
func meanAndMedian(spans []time.Duration) (mean, median string) {
	n := len(spans)
	if n == 0 {
		return "", ""
	}
	var average time.Duration
	for _, d := range spans {
		average += d / time.Duration(n) // Their sum could overflow.
	}
	sorted := slices.Sorted(slices.Values(spans))
	lower, upper := sorted[(n-1)/2], sorted[n/2]
	return span(average.Round(time.Second)), span((lower + upper) / 2)
}

// share is a name with its count.
type share struct {
	name  string
	count int
}

func largestFirst(a, b share) int { return b.count - a.count }

// tally counts items by a key, the commonest first and then by name.
func tally(items []action.JSON, key func(action.JSON) string) []share {
	counts := map[string]int{}
	for _, item := range items {
		counts[key(item)]++
	}
	var shares []share
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		shares = append(shares, share{name, counts[name]})
	}
	slices.SortStableFunc(shares, largestFirst)
	return shares
}

func (p *page) shareTable(nameColumn, countColumn string, shares []share) {
	rows := mapped(shares, func(s share) row { return row{s.name, strconv.Itoa(s.count)} })
	p.grid(row{nameColumn, countColumn}, rows)
}
