package scan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"
)

// operand is what a query reads from each item: a path, a date's day, week or
// month, or the hours between two dates.
type operand struct {
	text   string
	path   *path
	period string
	minus  *path
	// now stands in for the path of that name in a difference.
	now gjson.Result
}

// path is a dotted path, with what the items so far have shown of it.
type path struct {
	text     string
	segments []string
	// found is set once an item had it, and lacked once one could have and did not.
	found, lacked bool
}

var periods = []string{"day", "week", "month"}

func (q *Query) operand(text string) (*operand, error) {
	o := &operand{text: text, now: gjson.Result{Type: gjson.String, Str: q.now.Format(time.RFC3339)}}
	left, right, isDifference := strings.Cut(strings.Trim(text, "()"), "-")
	left, period, isPeriod := strings.Cut(left, ":")
	o.period = strings.ToLower(strings.TrimSpace(period))
	if isPeriod && (isDifference || !slices.Contains(periods, o.period)) {
		return nil, fmt.Errorf("%.80q must end in :day, :week or :month", text)
	}
	var err error
	if o.path, err = parsePath(left); err == nil && isDifference {
		o.minus, err = parsePath(right)
	}
	q.operands = append(q.operands, o)
	return o, err
}

func parsePath(text string) (*path, error) {
	// jq and JMESPath mark the lists on the way, which a path here need not.
	text = strings.NewReplacer("[]", "", "[*]", "").Replace(strings.Trim(text, " \t\"'`"))
	text = strings.TrimPrefix(text, ".")
	p := &path{text: text, segments: strings.Split(text, ".")}
	isForeign := func(r rune) bool { return r != '_' && r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if slices.Contains(p.segments, "") || strings.ContainsFunc(text, isForeign) {
		return nil, fmt.Errorf("%.80q is not the path of a field, such as author.username", text)
	}
	return p, nil
}

func (o *operand) paths() []*path {
	if o.minus != nil {
		return []*path{o.path, o.minus}
	}
	return []*path{o.path}
}

// values returns the operand's values in an item, without null and empty ones.
func (o *operand) values(item gjson.Result) []gjson.Result {
	values := o.read(o.path, item)
	switch {
	case o.minus != nil:
		others := o.read(o.minus, item)
		if len(values) == 0 || len(others) == 0 {
			return nil
		}
		later, isDate := asTime(values[0])
		earlier, isOtherDate := asTime(others[0])
		if !isDate || !isOtherDate {
			return []gjson.Result{{Type: gjson.String, Str: values[0].String() + " - " + others[0].String()}}
		}
		hours := later.Sub(earlier).Hours()
		return []gjson.Result{{Type: gjson.Number, Num: hours, Raw: strconv.FormatFloat(hours, 'f', -1, 64)}}
	case o.period != "":
		for i, value := range values {
			if t, ok := asTime(value); ok {
				values[i] = gjson.Result{Type: gjson.String, Str: startOf(o.period, t.UTC())}
			}
		}
	}
	return values
}

// read knows two paths that GitLab's items lack: now, and the project of an
// issue or a merge request, which has only a number for it.
func (o *operand) read(p *path, item gjson.Result) []gjson.Result {
	if p.text == "now" && o.minus != nil {
		p.found = true
		return []gjson.Result{o.now}
	}
	if p.text == "project" && !item.Get("project").Exists() {
		reference := item.Get("references.full").Str
		if end := strings.IndexAny(reference, "#!"); end > 0 {
			p.found = true
			return []gjson.Result{{Type: gjson.String, Str: reference[:end]}}
		}
	}
	return p.collect(nil, item, 0)
}

// startOf names a day by its date, a week by its Monday, and a month as 2026-03.
func startOf(period string, t time.Time) string {
	switch period {
	case "month":
		return t.Format("2006-01")
	case "week":
		sinceMonday := (int(t.Weekday()) + 6) % 7
		t = t.AddDate(0, 0, -sinceMonday)
	}
	return t.Format(time.DateOnly)
}

// namingMembers stand for an object at which a path ends, as in "author = ana".
var namingMembers = []string{"username", "title", "name", "id"}

// collect appends the values below the segments from depth on, through any lists.
func (p *path) collect(values []gjson.Result, at gjson.Result, depth int) []gjson.Result {
	atEnd := depth == len(p.segments)
	p.found = p.found || atEnd
	switch {
	case at.IsArray():
		at.ForEach(func(_, element gjson.Result) bool {
			values = p.collect(values, element, depth)
			return true
		})
	case at.Type == gjson.Null:
	case !atEnd:
		if member := at.Get(p.segments[depth]); at.IsObject() && member.Exists() {
			return p.collect(values, member, depth+1)
		}
		p.lacked = true
	case at.IsObject():
		for _, name := range namingMembers {
			if member := at.Get(name); member.Type != gjson.Null {
				return append(values, member)
			}
		}
		if at.Raw != "{}" {
			values = append(values, at)
		}
	case at.Raw != `""`:
		values = append(values, at)
	}
	return values
}

func asTime(value gjson.Result) (time.Time, bool) {
	layout := time.RFC3339
	if len(value.Str) == len(time.DateOnly) {
		layout = time.DateOnly
	}
	if len(value.Str) < len(time.DateOnly) || value.Str[4] != '-' {
		return time.Time{}, false
	}
	t, err := time.Parse(layout, value.Str)
	return t, err == nil
}

// textOf returns a string, or the exact text of any other value.
func textOf(value gjson.Result) string {
	if value.Type == gjson.String {
		return value.Str
	}
	return value.Raw
}
