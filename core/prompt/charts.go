package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	barWidth   = 20
	mostSlices = 10
	// longPeriod is one that has too many days for a bar each.
	longPeriod = 32 * day
)

// progressBar is "" where there is nothing to do.
func progressBar(done, all int) string {
	if all <= 0 {
		return ""
	}
	full := barWidth * done / all
	bar := strings.Repeat("█", full) + strings.Repeat("░", barWidth-full)
	return fmt.Sprintf("%s %d%% (%d of %d)", bar, percent(done, all), done, all)
}

func (p *page) mermaid(lines []string) {
	p.fence("mermaid", strings.Join(lines, "\n  "))
	p.hasChart = true
}

// pie draws the largest shares, and the rest as one slice.
func (p *page) pie(title string, shares []share) {
	shares = filtered(shares, func(s share) bool { return s.count > 0 })
	if len(shares) == 0 {
		return
	}
	slices.SortStableFunc(shares, largestFirst)
	if len(shares) > mostSlices {
		others := share{name: "all others"}
		for _, s := range shares[mostSlices-1:] {
			others.count += s.count
		}
		shares = append(shares[:mostSlices-1], others)
	}
	lines := []string{"pie showData title " + title}
	uses := map[string]int{}
	for _, s := range shares {
		label := chartLabel(s.name)
		uses[label]++
		if uses[label] > 1 { // Mermaid keeps only one slice of a name.
			label += fmt.Sprintf(" (%d)", uses[label])
		}
		lines = append(lines, fmt.Sprintf(`"%s" : %d`, label, s.count))
	}
	p.mermaid(lines)
}

// chartLabel keeps only characters that mean nothing to Mermaid within quotes.
func chartLabel(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_-.:/+", r)
	})
	return cmp.Or(fmt.Sprintf("%.60s", strings.Join(words, " ")), "unnamed")
}

// dailyChart draws how many items fall on each day of the period. It leaves out
// the quiet days of a long period, and those before a cut list begins.
func (r *report) dailyChart(title string, d *reading, timeField string) {
	counts, oldest := map[string]int{}, r.now
	for _, item := range d.items {
		t := item.Time(timeField)
		if t.IsZero() {
			continue
		}
		counts[date(t)]++
		if t.Before(oldest) {
			oldest = t
		}
	}
	if len(counts) == 0 {
		return
	}
	start := r.periodStart()
	if d.more {
		start = oldest
	}
	layout := `"01-02"`
	skipsQuietDays := r.now.Sub(start) >= longPeriod
	if skipsQuietDays {
		title += ", quiet days left out"
		layout = `"2006-01-02"`
	}

	var days, bars []string
	highest := 1
	for t := start.UTC().Truncate(day); !t.After(r.now); t = t.Add(day) {
		count := counts[date(t)]
		if count == 0 && skipsQuietDays {
			continue
		}
		days = append(days, t.Format(layout))
		bars = append(bars, strconv.Itoa(count))
		highest = max(highest, count)
	}
	if len(days) == 0 {
		return
	}
	r.mermaid([]string{
		"xychart-beta",
		"title " + strconv.Quote(title),
		"x-axis [" + strings.Join(days, ", ") + "]",
		"y-axis 0 --> " + strconv.Itoa(highest),
		"bar [" + strings.Join(bars, ", ") + "]",
	})
}
