package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// samples holds the readings of one measure by server.
type samples map[string][]float64

func (s samples) add(server string, value float64) { s[server] = append(s[server], value) }

// median is 0 for a server without readings.
func (s samples) median(server string) float64 {
	if len(s[server]) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(s[server]))[len(s[server])/2]
}

// bestPeer is the lowest median among the peers, or 0 without any.
func (s samples) bestPeer() (best float64) {
	for server := range s {
		if server != "ours" && server != "floor" && (best == 0 || s.median(server) < best) {
			best = s.median(server)
		}
	}
	return best
}

func atMost(limit float64, s samples, base float64, of string) string {
	if base == 0 {
		return "no peer is installed"
	}
	ratio := s.median("ours") / base
	return verdict(ratio <= limit, fmt.Sprintf("%.2f x %s (at most %.3g)", ratio, of, limit))
}

func atLeast(limit float64, s samples, base float64, of string) string {
	ratio := s.median("ours") / base
	return verdict(ratio >= limit, fmt.Sprintf("%.2f x %s (at least %.3g)", ratio, of, limit))
}

func within(limit float64, s samples) string {
	return verdict(s.median("ours") <= limit, fmt.Sprintf("at most %g", limit))
}

func verdict(met bool, text string) string {
	if met {
		return text
	}
	return text + " **missed**"
}

// row prints a measure with a column for each server.
func (b *bench) row(title string, s samples, verdicts ...string) {
	columns, cells := []string{"Measure"}, []string{title}
	for _, server := range b.servers {
		columns = append(columns, server.name+":")
		cells = append(cells, figure(s.median(server.name)))
	}
	printRow(append(columns, "Ratio and target"), append(cells, strings.Join(verdicts, ", "))...)
}

// openTable has the columns of the latest row.
var openTable []string

// printRow starts a new table when the columns change. One whose name ends in a colon is set right.
func printRow(columns []string, cells ...string) {
	if !slices.Equal(columns, openTable) {
		openTable = columns
		names, rules := "\n|", "|"
		for _, column := range columns {
			name, right := strings.CutSuffix(column, ":")
			rule := "---|"
			if right {
				rule = "--:|"
			}
			names, rules = names+" "+name+" |", rules+rule
		}
		fmt.Printf("%s\n%s\n", names, rules)
	}
	fmt.Printf("| %s |\n", strings.Join(cells, " | "))
}

func figure(value float64) string {
	switch {
	case value == 0:
		return ""
	case value < 100:
		return strconv.FormatFloat(value, 'g', 3, 64)
	}
	return strconv.FormatFloat(value, 'f', 0, 64)
}
