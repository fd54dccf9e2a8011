package scan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/spelling"
)

const (
	// mostRowBytes bounds the items that are kept to be shown.
	mostRowBytes = 8 << 20
	// SampledItems is how many items give the paths that an error lists.
	SampledItems = 20
)

// Item is one item of a list.
type Item struct {
	// Masked is what the query sees, and Whole what is kept to be shown.
	// After the first SampledItems, Masked needs only the query's Members.
	Masked, Whole action.JSON
	// Source orders items of several lists, where the query does not.
	Source int
}

// Scanner runs a Query, which it must have to itself. It is not safe for concurrent use.
type Scanner struct {
	// Scanned and Matched count the items so far.
	Scanned, Matched int

	query     *Query
	rows      []row
	rowBytes  int
	mostRows  int
	groups    groups
	realPaths map[string]bool
}

type row struct {
	Item
	keys   []sortKey
	number int
}

// New starts a scan.
func New(q *Query) *Scanner {
	return &Scanner{query: q, mostRows: cmp.Or(q.top, MostRows), groups: groups{query: q}, realPaths: map[string]bool{}}
}

// Full reports whether the scan has read as many items as it may.
func (s *Scanner) Full() bool { return s.Scanned >= s.query.MaxItems }

// Add scans an item, and reports whether it matches.
func (s *Scanner) Add(item Item) bool {
	parsed := gjson.Parse(string(item.Masked))
	if s.Scanned++; s.Scanned <= SampledItems {
		notePaths(s.realPaths, "", parsed)
	}
	matches := true
	for _, c := range s.query.where {
		matches = c.holds(parsed) && matches // Each is tried, so that a wrong one is found.
	}
	if !matches {
		for _, o := range s.query.operands {
			if !o.path.found || o.minus != nil && !o.minus.found {
				o.values(parsed)
			}
		}
		return false
	}
	s.Matched++
	if s.query.aggregates() {
		s.groups.add(parsed)
	} else {
		s.keep(item, parsed)
	}
	return true
}

func (s *Scanner) keep(item Item, parsed gjson.Result) {
	r := row{Item: Item{Source: item.Source}, number: s.Scanned}
	for _, by := range s.query.sort {
		var key sortKey
		if values := by.by.values(parsed); len(values) > 0 {
			key = keyOf(values[0])
		}
		r.keys = append(r.keys, key)
	}
	// The rows up to mostRows are in order, once there have been that many.
	if len(s.rows) >= s.mostRows && s.compareRows(r, s.rows[s.mostRows-1]) > 0 {
		return
	}
	r.Whole = action.JSON(strings.Clone(string(item.Whole))) // lets go of the page
	s.rows, s.rowBytes = append(s.rows, r), s.rowBytes+len(r.Whole)
	if len(s.rows) == s.mostRows || len(s.rows) >= 2*s.mostRows || s.rowBytes > 2*mostRowBytes {
		s.trim()
	}
}

func (s *Scanner) compareRows(a, b row) int {
	for i, by := range s.query.sort {
		if result := compareKeys(a.keys[i], b.keys[i], by.descending); result != 0 {
			return result
		}
	}
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.number, b.number))
}

// trim sorts the rows, and drops those past the limits.
func (s *Scanner) trim() {
	slices.SortFunc(s.rows, s.compareRows)
	s.rowBytes = 0
	for i, r := range s.rows {
		if i == s.mostRows || s.rowBytes > mostRowBytes {
			s.rows, s.mostRows = slices.Delete(s.rows, i, len(s.rows)), i
			break
		}
		s.rowBytes += len(r.Whole)
	}
}

// Result is the answer of a scan: either Items or Figures.
type Result struct {
	Items []Item
	// Figures has a row for each group, or one for all. It is nil where items are asked for.
	Figures []action.JSON
	// Omitted counts the rows past the limit that the query's own top did not leave out.
	Omitted int
	// Notices point to conditions that may be misspelled.
	Notices []string
}

// Result ends the scan. It fails for a query that cannot have meant these items.
func (s *Scanner) Result() (Result, error) {
	if err := s.check(); err != nil {
		return Result{}, err
	}
	var result Result
	for _, c := range s.query.conditions() {
		if doubt := c.doubt(); doubt != "" {
			result.Notices = append(result.Notices, doubt)
		}
	}
	wanted := s.Matched
	if s.query.aggregates() {
		result.Figures = s.groups.rows()
		wanted = len(result.Figures)
		result.Figures = result.Figures[:min(wanted, s.mostRows)]
	} else {
		s.trim()
		for _, r := range s.rows {
			result.Items = append(result.Items, r.Item)
		}
	}
	result.Omitted = min(wanted, cmp.Or(s.query.top, wanted)) - len(result.Items) - len(result.Figures)
	return result, nil
}

func (s *Scanner) check() error {
	for _, o := range s.query.operands {
		for _, p := range o.paths() {
			if p.lacked && !p.found {
				return s.unknownPath(p.text)
			}
		}
	}
	for _, c := range s.query.conditions() {
		if c.mask != "" {
			return fmt.Errorf("%s is a secret, so no condition can compare it: %.100s", c.operand.text, c.mask)
		}
		if c.misfit != "" && !c.compared {
			return fmt.Errorf("%.100q compares values of different sorts: %s holds %q",
				c.text, c.operand.text, c.misfit)
		}
	}
	return s.groups.err()
}

func (s *Scanner) unknownPath(text string) error {
	paths := slices.Sorted(maps.Keys(s.realPaths))
	guess := ""
	if near := spelling.Nearest(text, paths); near != "" {
		guess = " Did you mean " + near + "?"
	}
	// Of the nested paths, only those below the same field are of use.
	root, _, _ := strings.Cut(text, ".")
	paths = slices.DeleteFunc(paths, func(p string) bool {
		return strings.Contains(p, ".") && !strings.HasPrefix(p, root+".")
	})
	return fmt.Errorf("no item has %s.%s The items have: %.1500s", text, guess, strings.Join(paths, ", "))
}

// notePaths adds the paths in a value, three levels deep.
func notePaths(paths map[string]bool, prefix string, value gjson.Result) {
	const mostPaths, deepest = 1000, 3
	if value.IsArray() {
		value = value.Get("0")
	}
	if !value.IsObject() || strings.Count(prefix, ".") >= deepest {
		return
	}
	value.ForEach(func(name, member gjson.Result) bool {
		paths[strings.Clone(prefix+name.Str)] = true
		notePaths(paths, prefix+name.Str+".", member)
		return len(paths) < mostPaths
	})
}
