package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// JSON may have comments and trailing commas, but is never given any. hujson
// says where each value lies. Its own printer would format the whole file anew.
var JSON Format = jsonc{}

type jsonc struct{}

// withRoot adds an empty object to a text that has no value yet.
func withRoot(text string) string {
	if _, err := hujson.Parse([]byte(text + "{}")); err == nil {
		return text + "{}\n"
	}
	return text
}

func (jsonc) decode(text string) (Table, error) {
	standard, err := hujson.Standardize([]byte(withRoot(text)))
	if err != nil {
		return nil, fmt.Errorf("it is not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	decoder := json.NewDecoder(bytes.NewReader(standard))
	decoder.UseNumber()
	var root Table
	if err := decoder.Decode(&root); err != nil || root == nil {
		return nil, errors.New("it is not a JSON object")
	}
	return root, nil
}

func (jsonc) set(text string, path []string, wanted Table) string {
	text = withRoot(text)
	value := lookup(wanted, path)
	parent, at := findMember(text, path)
	members := parent.Value.(*hujson.Object).Members
	if at < 0 {
		var last *hujson.Value
		if len(members) > 0 {
			last = &members[len(members)-1].Value
		}
		return insert(text, parent, last, encodeJSON(path[len(path)-1], "")+": "+encodeJSON(value, indentUnit(text)))
	}
	old := members[at].Value
	if added, ok := addedItems(old, value); ok {
		elements := old.Value.(*hujson.Array).Elements
		return insert(text, old, &elements[len(elements)-1], strings.Join(added, ",\n"))
	}
	encoded := indent(encodeJSON(value, indentUnit(text)), indentAt(text, old.StartOffset))
	return text[:old.StartOffset] + encoded + text[old.EndOffset:]
}

func (j jsonc) remove(text string, path []string, wanted Table) string {
	parent, at := findMember(text, path)
	if at < 0 {
		return text
	}
	members := parent.Value.(*hujson.Object).Members
	member := members[at]
	comma := func(after hujson.Value) int { return after.EndOffset + len(after.AfterExtra) }
	if at < len(members)-1 || hasTrailingComma(member.Value) {
		text = cut(text, member.Name.StartOffset, comma(member.Value)+1)
	} else {
		text = cut(text, member.Name.StartOffset, member.Value.EndOffset)
		if at > 0 {
			before := comma(members[at-1].Value)
			text = text[:before] + text[before+1:]
		}
	}
	return j.remove(text, path, wanted) // The name may be there twice.
}

// findMember returns the object that holds a path's last key, and that key's
// index or -1. Of two equal names the last counts, as in JavaScript.
func findMember(text string, path []string) (parent hujson.Value, at int) {
	parent, _ = hujson.Parse([]byte(text))
	for depth, key := range path {
		members := parent.Value.(*hujson.Object).Members
		at = -1
		for i, member := range members {
			if member.Name.Value.(hujson.Literal).String() == key {
				at = i
			}
		}
		if depth < len(path)-1 {
			parent = members[at].Value
		}
	}
	return parent, at
}

// hasTrailingComma reads hujson's mark on the last item of an object or array.
func hasTrailingComma(last hujson.Value) bool { return last.AfterExtra != nil }

// addedItems returns what a list of strings has after those of an array that it
// begins with, so that comments between the old ones can stay.
func addedItems(old hujson.Value, value any) (added []string, ok bool) {
	array, _ := old.Value.(*hujson.Array)
	list, _ := value.([]any)
	if array == nil || len(array.Elements) == 0 || len(array.Elements) >= len(list) {
		return nil, false
	}
	same := func(element hujson.Value, item any) bool {
		literal, _ := element.Value.(hujson.Literal)
		return literal.Kind() == '"' && literal.String() == item
	}
	for _, item := range list[len(array.Elements):] {
		added = append(added, encodeJSON(item, ""))
	}
	return added, slices.EqualFunc(array.Elements, list[:len(array.Elements)], same)
}

// insert adds an item on new lines at the end of an object or array, whose last
// item is nil if it is empty.
func insert(text string, container hujson.Value, last *hujson.Value, item string) string {
	outer := indentAt(text, container.StartOffset)
	closing := container.EndOffset - 1
	before := strings.TrimRight(text[:closing], " \t\r\n")
	gap := text[len(before):closing]
	if !strings.Contains(gap, "\n") {
		gap = "\n" + outer
	}
	switch {
	case last == nil:
	case hasTrailingComma(*last):
		item += ","
	default:
		before = before[:last.EndOffset] + "," + before[last.EndOffset:]
	}
	return before + indent("\n"+item, outer+indentUnit(text)) + gap + text[closing:]
}

func encodeJSON(value any, unit string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", unit)
	_ = encoder.Encode(value) // Edit reads the result back.
	return strings.TrimSuffix(text.String(), "\n")
}

// indent indents each line but the first.
func indent(text, by string) string { return strings.ReplaceAll(text, "\n", "\n"+by) }

// indentAt returns the indentation of the line at an offset.
func indentAt(text string, at int) string {
	line := text[lineStart(text, at):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// indentUnit returns the indentation of the first indented name, or two spaces.
func indentUnit(text string) string {
	if found := regexp.MustCompile(`\n([ \t]+)"`).FindStringSubmatch(text); found != nil {
		return found[1]
	}
	return "  "
}
