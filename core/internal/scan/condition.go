package scan

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/dates"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
)

// condition is "path OP value". An operator with "!" holds where the plain one does not.
type condition struct {
	text     string
	operand  *operand
	operator string
	negated  bool

	// value is in lower case. It may be a number, a date or null as well.
	value string
	// bare is the value without a sigil.
	bare     string
	isNull   bool
	number   number
	isNumber bool
	// from and until bound the day that the value names, or are both its instant.
	from, until time.Time

	// misfit is a value that the condition could not compare, and compared is
	// set once there was one that it could.
	misfit   string
	compared bool
	// others are the first few texts that differed, and met is set once a value matched.
	others []string
	met    bool
	// mask is the placeholder that stood for a secret which it was to compare.
	mask string
}

const (
	operatorStart = "=!<>~"
	// sigils stand before a user, a label and a milestone in GitLab's Markdown.
	sigils = "@~%"
	// mostOthers is how many values a notice gives as examples.
	mostOthers = 8
)

// operators lists the longer spellings first.
var operators = []string{"!=", "!~", "<=", ">=", "==", "=", "<", ">", "~"}

var joined = lazy.Regexp(`(?i)\s(and|or|&&|\|\|)\s+[\w.]+\s*[=!<>~]`)

func (q *Query) condition(text string) (*condition, error) {
	at := strings.IndexAny(text, operatorStart)
	i := slices.IndexFunc(operators, func(op string) bool { return at > 0 && strings.HasPrefix(text[at:], op) })
	if i < 0 || text[0] == '{' {
		return nil, fmt.Errorf("%.100q must be a path, one of = != < <= > >= ~ (contains), and one value", text)
	}
	c := &condition{text: text}
	c.operator, c.negated = strings.CutPrefix(strings.Replace(operators[i], "==", "=", 1), "!")
	var err error
	if c.operand, err = q.operand(strings.TrimSpace(text[:at])); err != nil {
		return nil, err
	}
	if err := c.setValue(strings.TrimSpace(text[at+len(operators[i]):]), q.now); err != nil {
		return nil, fmt.Errorf("in %.100q, %w", text, err)
	}
	return c, nil
}

func (c *condition) setValue(value string, now time.Time) error {
	value, quoted := unquote(value)
	switch {
	case quoted:
	case joined().MatchString(value):
		return fmt.Errorf("give each condition as an item of the list. All must hold. " +
			"For one value or another, rule out the rest with !=, or use group_by")
	case value != "" && strings.ContainsAny(value[:1], "=<>[{"):
		return fmt.Errorf("put a value that starts with %s in quotes. A condition takes one value", value[:1])
	}
	c.value = strings.ToLower(value)
	if c.bare = c.value; !quoted && len(value) > 1 && strings.ContainsAny(value[:1], sigils) {
		c.bare, _ = unquote(c.value[1:])
	}
	c.isNull = value == "" || !quoted && c.value == "null"
	c.number, c.isNumber = parseNumber(value)
	var dateErr error
	if !c.isNull && !c.isNumber {
		var wholeDay bool
		if c.from, wholeDay, dateErr = dates.Parse(value, now); dateErr != nil {
			c.from = time.Time{}
		} else if c.until = c.from; wholeDay {
			c.until = c.from.AddDate(0, 0, 1).Add(-time.Nanosecond)
		}
	}
	switch {
	case c.isNull && c.operator != "=":
		return fmt.Errorf("null goes with = and != only")
	case c.operand.minus != nil && !c.isNull && !c.isNumber:
		return fmt.Errorf("a date minus a date is a number of hours, such as 48")
	case c.orders() && dateErr != nil:
		return fmt.Errorf("%s wants a number or a date: %w", c.operator, dateErr)
	}
	return nil
}

// unquote also takes the quotes of a word processor and of Markdown.
func unquote(text string) (inner string, quoted bool) {
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}} {
		rest, opens := strings.CutPrefix(text, pair[0])
		if inner, closes := strings.CutSuffix(rest, pair[1]); opens && closes && !strings.Contains(inner, pair[1]) {
			return inner, true
		}
	}
	return text, false
}

// doubt is a notice for a text that no item has, such as "open" for "opened", or else "".
func (c *condition) doubt() string {
	if c.met || len(c.others) == 0 {
		return ""
	}
	return fmt.Sprintf("No item has %q as its %s. Some that they have: %s.",
		fmt.Sprintf("%.60s", c.value), c.operand.text, strings.Join(c.others, ", "))
}

func (c *condition) orders() bool { return c.operator != "=" && c.operator != "~" }

func (c *condition) holds(item gjson.Result) bool {
	values := c.operand.values(item)
	if c.isNull {
		return (len(values) == 0) != c.negated
	}
	return slices.ContainsFunc(values, c.matches) != c.negated
}

// isOnSecret goes by the field's name, since anyone can write a mask in a title.
func (c *condition) isOnSecret() bool {
	name := c.operand.text[strings.LastIndex(c.operand.text, ".")+1:]
	return param.HoldsSecret(name)
}

func (c *condition) matches(value gjson.Result) bool {
	if secret.IsValueMask(value.Str) && c.isOnSecret() {
		c.mask = value.Str
		return false
	}
	if c.operator == "~" {
		c.compared = true
		return strings.Contains(strings.ToLower(textOf(value)), c.value)
	}
	sign, ok := c.compare(value)
	if !ok {
		if c.misfit == "" {
			c.misfit = fmt.Sprintf("%.60s", textOf(value))
		}
		return false
	}
	c.compared = true
	switch c.operator {
	case "<":
		return sign < 0
	case "<=":
		return sign <= 0
	case ">":
		return sign > 0
	case ">=":
		return sign >= 0
	}
	return sign == 0
}

// compare returns how an item's value stands to the condition's, if they are of one sort.
func (c *condition) compare(value gjson.Result) (sign int, ok bool) {
	if t, isDate := asTime(value); isDate && !c.from.IsZero() {
		if len(value.Str) == len(time.DateOnly) && c.from.Equal(c.until) {
			return t.Compare(c.from.Truncate(24 * time.Hour)), true // A day is compared with a day.
		}
		if t.Before(c.from) {
			return -1, true
		}
		return max(0, t.Compare(c.until)), true
	}
	// As texts, the versions 1.1 and 1.10 differ.
	if n, isNumber := asNumber(value); isNumber && c.isNumber && (c.orders() || value.Type == gjson.Number) {
		return n.compare(c.number), true
	}
	if c.orders() || value.Type == gjson.Number || value.IsObject() {
		return 0, false
	}
	return c.compareText(textOf(value)), true
}

func (c *condition) compareText(text string) int {
	if lower := strings.ToLower(text); lower == c.value || lower == c.bare {
		c.met = true
		return 0
	}
	if !c.met && len(c.others) < mostOthers && !slices.Contains([]string{"true", "false"}, c.value) {
		if short := fmt.Sprintf("%.40s", text); !slices.Contains(c.others, short) {
			c.others = append(c.others, short)
		}
	}
	return 1
}
