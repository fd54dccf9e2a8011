package param

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// roles are the names that stand for access levels.
var roles = map[string]string{
	"no_access": "0", "no_one": "0", "minimal_access": "5", "guest": "10", "planner": "15", "reporter": "20",
	"developer": "30", "maintainer": "40", "owner": "50", "admin": "60",
}

// spellings lists the other words that people use for a value of an enum.
var spellings = map[string][]string{
	"open": {"opened", "active", "reopen", "activate"}, "opened": {"open", "active", "reopen", "activate"},
	"closed": {"close"}, "cancelled": {"canceled"}, "ascending": {"asc"}, "descending": {"desc"},
}

// Coerce brings a decoded JSON value into the parameter's type. Text that is
// declared as a string is never parsed.
func Coerce(p action.Param, value any) (any, error) {
	if text, ok := value.(string); ok && (p.Type == action.Array || p.Type == action.Object || isCommaList(p.Name)) {
		// The text is about to be decoded or split, which takes many times its size.
		values := action.JSON(text).CountValues()
		if isCommaList(p.Name) {
			values = max(values, strings.Count(text, ","))
		}
		if values > action.MaxValues {
			return nil, fmt.Errorf("holds more than %d values", action.MaxValues)
		}
	}
	switch p.Type {
	case action.Array:
		return toArray(p, value)
	case action.Object:
		return toObject(p, value)
	case "":
		return value, nil
	}
	text, err := toText(p, value)
	if err != nil {
		return nil, err
	}
	switch p.Type {
	case action.Boolean:
		return toBoolean(text)
	case action.Integer:
		return toInteger(p, text)
	case action.Number:
		return toNumber(text)
	default:
		return toEnum(p, text)
	}
}

func toBoolean(text string) (any, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "1":
		return true, nil
	case "false", "no", "0":
		return false, nil
	}
	return nil, fmt.Errorf("wants true or false, not %.60q", text)
}

func toInteger(p action.Param, text string) (any, error) {
	word := strings.ToLower(strings.TrimSpace(text))
	if strings.Contains(p.Name, "access") {
		role := canonical(word)
		singular := strings.TrimSuffix(role, "s")
		word = cmp.Or(roles[singular], roles[role], word)
	}
	if strings.HasPrefix(word, "gid://gitlab/") && strings.HasSuffix(p.Name, "_id") {
		word = word[strings.LastIndex(word, "/")+1:] // as GraphQL actions show an ID
	}
	n, err := strconv.ParseInt(strings.TrimSuffix(word, ".0"), 10, 64)
	if errors.Is(err, strconv.ErrRange) {
		return nil, fmt.Errorf("%.60s is larger than any number in GitLab", word)
	} else if err != nil {
		return nil, fmt.Errorf("wants a whole number, not %.60q", text)
	}
	return json.Number(strconv.FormatInt(n, 10)), nil
}

func toNumber(text string) (any, error) {
	word := strings.TrimSpace(text)
	if _, err := strconv.ParseFloat(word, 64); err != nil || !json.Valid([]byte(word)) {
		return nil, fmt.Errorf("wants a number, not %.60q", text)
	}
	return json.Number(word), nil
}

// The endings of the parameters that GitLab takes as "a,b" too. It splits the
// items of a list of titles as well, which is why no label can hold a comma.
var (
	titleLists = []string{"labels", "label_name", "topics", "topic", "tag_list"}
	otherLists = []string{"ids", "usernames", "username", "scopes", "fields", "refs", "user_id", "email"}
)

func endsInAny(name string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

func isCommaList(name string) bool { return endsInAny(name, titleLists) || endsInAny(name, otherLists) }

func splitCommas(text string) (parts []string) {
	for part := range strings.SplitSeq(text, ",") {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// checkUnsplit refuses an item of a list that GitLab would make two of.
func checkUnsplit(name string, items []any) error {
	if !endsInAny(name, titleLists) {
		return nil
	}
	for _, item := range items {
		if text, _ := item.(string); strings.Contains(text, ",") {
			return fmt.Errorf("%.60q has a comma, at which GitLab would split it. "+
				"If several are meant, give each as an item of its own", text)
		}
	}
	return nil
}

func toText(p action.Param, value any) (string, error) {
	if text, ok := value.(string); ok && isCommaList(p.Name) {
		value = unquoted(text, "[")
	}
	switch value := value.(type) {
	case map[string]any:
		return "", fmt.Errorf("wants a %s, not an object", p.Type)
	case []any:
		isFreeText := p.Type == action.String && p.Enum == nil
		standsForItsItem := len(value) == 1 && !isFreeText
		if !isCommaList(p.Name) && !standsForItsItem {
			return "", fmt.Errorf("wants one %s, not a list", p.Type)
		}
		if err := checkUnsplit(p.Name, value); err != nil {
			return "", err
		}
		var items []string
		Walk("", value, func(_, text string) { items = append(items, text) })
		return strings.Join(items, ","), nil
	default:
		return fmt.Sprint(value), nil
	}
}

func canonical(word string) string {
	word = strings.ToLower(strings.TrimSpace(word))
	return strings.ReplaceAll(strings.ReplaceAll(word, "-", "_"), " ", "_")
}

func toEnum(p action.Param, text string) (any, error) {
	if p.Enum == nil || slices.Contains(p.Enum, text) {
		return text, nil
	}
	word := canonical(text)
	for _, meant := range append([]string{word, roles[word]}, spellings[word]...) {
		for _, value := range p.Enum {
			if canonical(value) == meant || snakeCase(value) == meant {
				return value, nil
			}
		}
	}
	return nil, fmt.Errorf("wants one of %s, not %.60q", strings.Join(p.Enum, ", "), text)
}

// unquoted returns the value that text holds as JSON, if it starts with one of
// the given brackets, and otherwise text.
func unquoted(text, brackets string) any {
	var value any
	trimmed := strings.TrimSpace(text)
	if strings.IndexAny(trimmed, brackets) == 0 && action.JSON(trimmed).Decode(&value) == nil {
		return value
	}
	return text
}

func toArray(p action.Param, value any) (any, error) {
	item := action.Param{}
	if p.Items != nil {
		item = *p.Items
	}
	item.Name = p.Name
	if text, ok := value.(string); ok {
		value = unquoted(text, "[{")
	}
	var items []any
	switch value := value.(type) {
	case []any:
		items = slices.DeleteFunc(value, func(v any) bool { return v == nil })
		if err := checkUnsplit(p.Name, items); err != nil {
			return nil, err
		}
	case map[string]any:
		items = []any{value}
		if find(item.Fields, "key") != nil && find(item.Fields, "value") != nil && value["key"] == nil {
			items = nil // {"A": "1"} stands for [{"key": "A", "value": "1"}]
			for _, key := range slices.Sorted(maps.Keys(value)) {
				items = append(items, map[string]any{"key": key, "value": value[key]})
			}
		}
	case string:
		items = []any{value}
		if item.Type == action.Integer || item.Enum != nil || isCommaList(p.Name) {
			items = nil
			for _, part := range splitCommas(value) {
				items = append(items, part)
			}
		}
	default:
		items = []any{value}
	}
	if len(items) > maxItems {
		return nil, fmt.Errorf("has %d items, and the limit is %d", len(items), maxItems)
	}
	coerced := make([]any, len(items))
	for i := range items {
		var err error
		if coerced[i], err = Coerce(item, items[i]); err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return coerced, nil
}

func toObject(p action.Param, value any) (any, error) {
	if text, ok := value.(string); ok {
		value = unquoted(text, "{")
	}
	members, ok := value.(map[string]any)
	if !ok {
		return nil, errors.New("wants a JSON object")
	}
	if p.Fields == nil {
		return members, nil
	}
	if len(members) > maxMembers {
		return nil, fmt.Errorf("has %d members, and the limit is %d", len(members), maxMembers)
	}
	args, _, err := rename(p.Fields, members)
	if err != nil {
		return nil, err
	}
	for _, field := range p.Fields {
		takesText := (field.Type == action.String || field.Type == "") && field.Enum == nil
		if args[field.Name] == "" && !takesText {
			delete(args, field.Name)
		}
	}
	return map[string]any(args), coerceMembers(p.Fields, args)
}
