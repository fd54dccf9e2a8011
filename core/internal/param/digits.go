package param

import (
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Digits is a text of digits that can be a name as well as an ID, as "2027" in
// milestone. Only GitLab can tell, so the resolve step asks.
type Digits string

// markDigits keeps a name made of digits from being taken for an ID, and the
// other way round. It compares the coerced arguments with those that were
// given, under the names in givenAs.
func (s *Spec) markDigits(args, given action.Args, givenAs map[string]string) error {
	for name, ref := range s.Refs {
		if !args.Has(name) || ref.Target != User && ref.Target != Milestone {
			continue
		}
		origin, renamed := givenAs[name]
		if !renamed {
			origin = name
		}
		saysID := namesID(snakeCase(origin))
		// A route's variable takes a username or an ID, and GitLab reads digits as the ID.
		takesID := ref.Form == ByNumber || s.Find(name).In == "path"
		switch {
		case strings.Contains(name, "username") && saysID && hasNumber(args[name]):
			return fmt.Errorf("%s is an ID, and this action takes %s", origin, name)
		case takesID && !saysID:
			texts := digitTexts(given[origin])
			args[name] = mapScalars(args[name], func(text string) any {
				switch {
				case IsNumber(text) && strings.Contains(snakeCase(origin), "username"):
					return "@" + text
				case texts[text]:
					return Digits(text)
				}
				return text
			})
		}
	}
	return nil
}

func hasNumber(value any) (found bool) {
	Walk("", value, func(_, text string) { found = found || IsNumber(text) })
	return found
}

// digitTexts returns the digits that were given as text, and not as a JSON number.
func digitTexts(value any) map[string]bool {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	texts := map[string]bool{}
	for _, item := range items {
		text, _ := item.(string)
		for _, part := range splitCommas(text) {
			texts[part] = IsNumber(part)
		}
	}
	return texts
}

func mapScalars(value any, change func(string) any) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		for i, item := range value {
			value[i] = mapScalars(item, change)
		}
	}
	return value
}
