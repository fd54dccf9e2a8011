// Package scan filters, groups, measures and sorts the items of a list, in one
// pass and in memory that does not grow with the items that it leaves out.
package scan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// The limits of a query.
const (
	DefaultMaxItems = 10_000
	MostItems       = 100_000
	MostRows        = 1000

	mostConditions = 20
	mostKeys       = 4
	longestText    = 1000
)

// Options are the members of a query.
var Options = []string{"where", "group_by", "stats", "sort", "top", "max_items"}

// Query is a checked scan.
type Query struct {
	// MaxItems is how many items may be read.
	MaxItems int

	where   []*condition
	groupBy []*operand
	// stats is nil without a figure, and count is set for a bare count.
	stats *measure
	count bool
	sort  []order
	top   int
	// operands are all that the query reads from an item.
	operands []*operand
	// now is what relative dates count from.
	now time.Time
}

type order struct {
	name       string
	descending bool
	// by is set where items are sorted, and not groups.
	by *operand
}

// Parse reads a query, which is a JSON object. Relative dates count from now.
func Parse(text action.JSON, now time.Time) (*Query, error) {
	q := &Query{now: now}
	for name, value := range text.Members() {
		if err := q.set(optionName(name), value); err != nil {
			return nil, fmt.Errorf("%.40s: %w", name, err)
		}
	}
	q.MaxItems = cmp.Or(q.MaxItems, DefaultMaxItems)
	if q.aggregates() {
		return q, q.checkColumns()
	}
	for i := range q.sort {
		var err error
		if q.sort[i].by, err = q.operand(q.sort[i].name); err != nil {
			return nil, fmt.Errorf("sort: %w", err)
		}
	}
	return q, nil
}

func (q *Query) set(name string, value action.JSON) (err error) {
	switch name {
	case "where":
		err = forTexts(conditionTexts(value), mostConditions, func(text string) error {
			c, err := q.condition(conditionText(text))
			q.where = append(q.where, c)
			return err
		})
	case "group_by":
		err = forTexts(commaList(value), mostKeys, func(text string) error {
			key, err := q.operand(text)
			q.groupBy = append(q.groupBy, key)
			return err
		})
	case "stats":
		err = forTexts(statsTexts(texts(value)), 1, q.setStats)
	case "count":
		if q.count = true; value.Str("") != "true" {
			err = errors.New("there is no such option. group_by counts the items of each value")
		}
	case "sort":
		err = forTexts(commaList(value), mostKeys, func(text string) error {
			q.sort = append(q.sort, parseOrder(text))
			return nil
		})
	case "top":
		q.top, err = wholeNumber(value, MostRows)
	case "max_items":
		q.MaxItems, err = wholeNumber(value, MostItems)
	default:
		err = errors.New("there is no such option. There are: " + strings.Join(Options, ", "))
	}
	return err
}

// aggregates reports whether the answer has figures in place of items.
func (q *Query) aggregates() bool { return q.groupBy != nil || q.stats != nil || q.count }

// conditions returns those of where and of stats.
func (q *Query) conditions() []*condition {
	if q.stats != nil && q.stats.condition != nil {
		return append(slices.Clip(q.where), q.stats.condition)
	}
	return q.where
}

// Unit is "hours" where the figures are of the time between two dates, and else "".
func (q *Query) Unit() string {
	if q.stats != nil && q.stats.operand != nil && q.stats.operand.minus != nil {
		return "hours"
	}
	return ""
}

// Paths returns the fields that decide which items are shown, and in what order.
func (q *Query) Paths() []string {
	var paths []string
	for _, o := range q.operands {
		for _, p := range o.paths() {
			paths = append(paths, p.text)
		}
	}
	return paths
}

// Members returns the members of an item that the query may read.
func (q *Query) Members() []string {
	var members []string
	for _, path := range q.Paths() {
		member, _, _ := strings.Cut(path, ".")
		if members = append(members, member); path == "project" {
			members = append(members, "references")
		}
	}
	return members
}

func parseOrder(text string) order {
	name, descending := strings.CutPrefix(text, "-")
	if i := strings.LastIndex(name, " "); i > 0 {
		if word := strings.ToLower(name[i+1:]); word == "asc" || word == "desc" {
			name, descending = name[:i], word == "desc"
		}
	}
	name = strings.TrimSpace(strings.TrimPrefix(name, "+"))
	return order{name: columnName(name), descending: descending}
}

// texts reads a list of texts, which may itself have come as text, or one text.
func texts(value action.JSON) []string {
	if inner := action.JSON(strings.TrimSpace(value.Str(""))); inner.IsArray() && inner.Decode(new([]string)) == nil {
		value = inner
	}
	items := value.Items("")
	if !value.IsArray() && value != "null" {
		items = []action.JSON{value}
	}
	var all []string
	for _, item := range items {
		if item.IsObject() || item.IsArray() {
			all = append(all, string(item)) // for the error to quote
		} else {
			all = append(all, item.Str(""))
		}
	}
	return all
}

func commaList(value action.JSON) []string {
	return strings.Split(strings.Join(texts(value), ","), ",")
}

// conditionTexts also takes an object, whose members must be equal.
func conditionTexts(value action.JSON) []string {
	if !value.IsObject() {
		return texts(value)
	}
	var all []string
	for name, member := range value.Members() {
		all = append(all, name+" = "+valueText(member))
	}
	return all
}

// forTexts calls use for each text that is not blank.
func forTexts(all []string, most int, use func(string) error) error {
	used := 0
	for _, text := range all {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		if used++; used > most {
			return fmt.Errorf("it takes at most %d", most)
		}
		if len(text) > longestText {
			return fmt.Errorf("a text has over %d bytes", longestText)
		}
		if err := use(text); err != nil {
			return err
		}
	}
	return nil
}

// wholeNumber gives 0 for a blank.
func wholeNumber(value action.JSON, most int) (int, error) {
	text := strings.TrimSuffix(strings.TrimSpace(value.Str("")), ".0")
	if text == "" && !value.IsArray() && !value.IsObject() {
		return 0, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > most {
		return 0, fmt.Errorf("it wants a whole number from 1 to %d", most)
	}
	return n, nil
}
