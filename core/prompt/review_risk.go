package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// riskFactor is one reason for a merge request's risk level.
type riskFactor struct {
	name, value string
	points      int
}

func assessRisk(r *report) error {
	mr, files, err := r.introduce(filesOnly)
	if err != nil {
		return err
	}
	var rows []row
	points := 0
	for _, factor := range riskFactors(mr, files) {
		rows = append(rows, row{factor.name, factor.value, strconv.Itoa(factor.points)})
		points += factor.points
	}
	explanation := plural(points, "point") + " in all. MEDIUM starts at 2, HIGH at 4 and CRITICAL at 7."
	if len(r.caveats) > 0 {
		explanation += " The level may be higher, because some of the changes could not be counted."
	}
	r.heading("Risk level: %s", riskLevel(points))
	r.text("%s", explanation)
	r.grid(row{"Factor", "Value", "Points"}, rows)
	r.fileTable("Changes", files)
	return nil
}

func riskLevel(points int) string {
	switch {
	case points >= 7:
		return "CRITICAL"
	case points >= 4:
		return "HIGH"
	case points >= 2:
		return "MEDIUM"
	}
	return "LOW"
}

func riskFactors(mr action.JSON, files []file) []riskFactor {
	additions, deletions := countLines(files)
	lines := countedFactor("Lines changed", additions+deletions, []int{100, 400, 1000, 3000})
	lines.value += fmt.Sprintf(" (+%d -%d)", additions, deletions)
	return []riskFactor{
		lines,
		countedFactor("Files changed", len(files), []int{10, 25, 50}),
		countedFactor("New files", countChanges(files, "new"), []int{10}),
		countedFactor("Deleted files", countChanges(files, "deleted"), []int{1, 10}),
		areasFactor(files),
		conflictsFactor(mr),
	}
}

// countedFactor gives a point for each threshold that a count reaches.
func countedFactor(name string, count int, thresholds []int) riskFactor {
	factor := riskFactor{name: name, value: strconv.Itoa(count)}
	for _, threshold := range thresholds {
		if count >= threshold {
			factor.points++
		}
	}
	return factor
}

func areasFactor(files []file) riskFactor {
	const pointsEach, mostCounted = 2, 3
	var touched []string
	for _, f := range files {
		touched = append(touched, f.sensitiveAreas()...)
	}
	slices.Sort(touched)
	touched = slices.Compact(touched)
	return riskFactor{
		name:   "Sensitive areas",
		value:  cmp.Or(listed(touched...), "none"),
		points: pointsEach * min(len(touched), mostCounted),
	}
}

func conflictsFactor(mr action.JSON) riskFactor {
	factor := riskFactor{name: "Conflicts", value: "no"}
	if hasConflicts(mr) {
		factor.value, factor.points = "yes", 2
	} else if isUnchecked(mr) {
		factor.value = statusUnchecked
	}
	return factor
}
