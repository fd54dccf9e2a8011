package scan

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	// None names the group of the items that have no value.
	None = "(none)"

	mostGroups       = 50_000
	mostGroupsOfItem = 1000
	longestKey       = 300
	separator        = "\x00"
)

// measure is what stats gives figures of: an operand's numbers, or how often a condition holds.
type measure struct {
	operand   *operand
	condition *condition
}

var (
	numberColumns    = []string{"min", "median", "p90", "max", "mean", "sum"}
	conditionColumns = []string{"matching", "share"}
)

func (q *Query) setStats(text string) (err error) {
	switch {
	case text == "count":
		q.count = true
	case strings.ContainsAny(text, operatorStart):
		q.stats = &measure{}
		q.stats.condition, err = q.condition(text)
	default:
		q.stats = &measure{}
		q.stats.operand, err = q.operand(text)
	}
	return err
}

// columns names the members of a row of figures.
func (q *Query) columns() []string {
	var columns []string
	for _, key := range q.groupBy {
		columns = append(columns, key.text)
	}
	columns = append(columns, "count")
	switch {
	case q.stats == nil:
		return columns
	case q.stats.condition != nil:
		return append(columns, conditionColumns...)
	}
	return append(columns, numberColumns...)
}

func (q *Query) checkColumns() error {
	columns := q.columns()
	if len(slices.Compact(slices.Sorted(slices.Values(columns)))) < len(columns) {
		return fmt.Errorf("group_by: two columns would have one name: %s", strings.Join(columns, ", "))
	}
	for _, by := range q.sort {
		if !slices.Contains(columns, by.name) {
			return fmt.Errorf("sort: the rows have no %.80s. They have: %s", by.name, strings.Join(columns, ", "))
		}
	}
	return nil
}

// groups gathers the figures of a scan.
type groups struct {
	query *Query
	// byKey is keyed by the JSON of each group_by value, between separators.
	byKey map[string]*group
	// tooMany is set when a limit on groups was passed.
	tooMany bool
	// misfit is a value of stats that is no number, and measured is set once one was.
	misfit   string
	measured bool
}

type group struct {
	count, withoutValue int
	values              []float64
}

func (g *groups) add(item gjson.Result) {
	values := g.measure(item)
	for _, key := range g.keys(item) {
		of := g.byKey[key]
		if of == nil {
			if len(g.byKey) >= mostGroups {
				g.tooMany = true
				return
			}
			if g.byKey == nil {
				g.byKey = map[string]*group{}
			}
			of = &group{}
			g.byKey[strings.Clone(key)] = of
		}
		of.count++
		of.values = append(of.values, values...)
		if g.query.stats != nil && len(values) == 0 {
			of.withoutValue++
		}
	}
}

func (g *groups) measure(item gjson.Result) (values []float64) {
	switch stats := g.query.stats; {
	case stats == nil:
	case stats.condition != nil && stats.condition.holds(item):
		values = []float64{1}
	case stats.condition != nil:
		values = []float64{0}
	default:
		for _, value := range stats.operand.values(item) {
			if n, ok := asNumber(value); ok {
				values, g.measured = append(values, n.float), true
			} else if g.misfit == "" {
				g.misfit = fmt.Sprintf("%.60s", textOf(value))
			}
		}
	}
	return values
}

// keys returns the groups that an item counts for: every combination of its values.
func (g *groups) keys(item gjson.Result) []string {
	keys := []string{""}
	for _, by := range g.query.groupBy {
		var parts []string
		for _, value := range by.values(item) {
			parts = append(parts, keyPart(value))
		}
		if slices.Sort(parts); parts == nil {
			parts = []string{`"` + None + `"`}
		}
		parts = slices.Compact(parts)
		if len(keys)*len(parts) > mostGroupsOfItem {
			g.tooMany = true
			return nil
		}
		var longer []string
		for _, key := range keys {
			for _, part := range parts {
				longer = append(longer, key+part+separator)
			}
		}
		keys = longer
	}
	return keys
}

// keyPart returns a value as JSON in one spelling, with a long text cut.
func keyPart(value gjson.Result) string {
	if value.Type != gjson.String && value.Type != gjson.JSON {
		return value.Raw
	}
	return string(action.Marshal(fmt.Sprintf("%.*s", longestKey, textOf(value))))
}

func (g *groups) err() error {
	switch {
	case g.tooMany:
		return fmt.Errorf("group_by makes over %d groups, or %d of one item. Group by fewer or coarser fields",
			mostGroups, mostGroupsOfItem)
	case g.misfit != "" && !g.measured:
		return fmt.Errorf("stats wants numbers, or a date minus a date, and %s gives %q",
			g.query.stats.operand.text, g.misfit)
	}
	return nil
}

// rows returns the groups in the query's order. Without one they go by their
// dates if they have any, and else from the largest down.
func (g *groups) rows() []action.JSON {
	q := g.query
	if q.groupBy == nil && g.byKey == nil {
		g.byKey = map[string]*group{"": {}}
	}
	orders := slices.Clone(q.sort)
	for _, by := range q.groupBy {
		if by.period != "" {
			orders = append(orders, order{name: by.text})
		}
	}
	orders = append(orders, order{name: "count", descending: true})

	type sortable struct {
		text action.JSON
		keys []sortKey
	}
	columns := q.columns()
	var all []sortable
	for _, key := range slices.Sorted(maps.Keys(g.byKey)) {
		of := g.byKey[key]
		cells := slices.Concat(strings.Split(key, separator)[:len(q.groupBy)], of.figures(q.stats))
		row := sortable{text: object(columns, cells, of.withoutValue)}
		for _, by := range orders {
			var sortBy sortKey
			if i := slices.Index(columns, by.name); i < len(cells) && cells[i] != `"`+None+`"` {
				sortBy = keyOf(gjson.Parse(cells[i]))
			}
			row.keys = append(row.keys, sortBy)
		}
		all = append(all, row)
	}
	slices.SortStableFunc(all, func(a, b sortable) (result int) {
		for i, by := range orders {
			result = cmp.Or(result, compareKeys(a.keys[i], b.keys[i], by.descending))
		}
		return result
	})
	rows := make([]action.JSON, len(all))
	for i, row := range all {
		rows[i] = row.text
	}
	return rows
}

// figures returns the group's cells from count on, as JSON. Without values there is only the count.
func (of *group) figures(stats *measure) []string {
	cells := []string{fmt.Sprint(of.count)}
	n := len(of.values)
	if n == 0 {
		return cells
	}
	slices.Sort(of.values)
	sum := 0.0
	for _, value := range of.values {
		sum += value
	}
	mean := sum / float64(n)
	if stats.condition != nil {
		return append(cells, figure(sum), figure(mean))
	}
	median := (of.values[(n-1)/2] + of.values[n/2]) / 2
	p90 := of.values[int(math.Ceil(float64(9*n)/10))-1] // by nearest rank
	for _, value := range []float64{of.values[0], median, p90, of.values[n-1], mean, sum} {
		cells = append(cells, figure(value))
	}
	return cells
}

func object(columns, cells []string, withoutValue int) action.JSON {
	var members []string
	for i, cell := range cells {
		members = append(members, string(action.Marshal(columns[i]))+":"+cell)
	}
	if withoutValue > 0 {
		members = append(members, fmt.Sprintf(`"without_value":%d`, withoutValue))
	}
	return action.JSON("{" + strings.Join(members, ",") + "}")
}
