package action

import (
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/nesting"
)

// JSON is the text of one JSON value, read in place. Every accessor takes a
// dotted path ("author.username", "assets.links.0.url", "" for the value
// itself) and gives a zero value for what is absent, null or of another type,
// so a surprise in GitLab's answer cannot fail a call. "" is the absent value.
//
// Paths have the syntax of github.com/tidwall/gjson, with its wildcards and
// queries. So never use a caller's text as a path: compare it with Members.
type JSON string

// Marshal encodes v without HTML escaping. It panics on a value that JSON
// cannot represent, which is a mistake in the program.
func Marshal(v any) JSON {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return JSON(strings.TrimSuffix(text.String(), "\n"))
}

// MarshalJSON embeds the value as it is, and the absent value as null.
func (j JSON) MarshalJSON() ([]byte, error) {
	if j == "" {
		return []byte("null"), nil
	}
	return []byte(j), nil
}

// UnmarshalJSON keeps the text of the value.
func (j *JSON) UnmarshalJSON(text []byte) error {
	*j = JSON(text)
	return nil
}

// Decode unmarshals into v, with numbers as json.Number.
func (j JSON) Decode(v any) error {
	decoder := json.NewDecoder(strings.NewReader(string(j)))
	decoder.UseNumber()
	if err := decoder.Decode(v); err != nil {
		return err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("text follows the JSON value")
	}
	return nil
}

func (j JSON) at(path string) gjson.Result {
	if path == "" {
		return gjson.Parse(string(j))
	}
	return gjson.Get(string(j), path)
}

// Get returns the value at path.
func (j JSON) Get(path string) JSON { return JSON(j.at(path).Raw) }

// Has reports whether the value at path is present and not null.
func (j JSON) Has(path string) bool { return j.at(path).Type != gjson.Null }

// Str returns a string, or the exact text of a number or boolean.
func (j JSON) Str(path string) string {
	switch value := j.at(path); value.Type {
	case gjson.String:
		return value.Str
	case gjson.Number, gjson.True, gjson.False:
		return value.Raw
	default:
		return ""
	}
}

// Int returns a whole number, also when GitLab sent it as a string.
func (j JSON) Int(path string) int { return int(j.at(path).Int()) }

// Bool returns a boolean.
func (j JSON) Bool(path string) bool { return j.at(path).Type == gjson.True }

// Time returns an RFC 3339 time, or a date as its midnight in UTC.
func (j JSON) Time(path string) time.Time {
	text, layout := j.Str(path), time.RFC3339
	if len(text) == len(time.DateOnly) {
		layout = time.DateOnly
	}
	t, _ := time.Parse(layout, text)
	return t
}

// IsArray reports whether the value is an array.
func (j JSON) IsArray() bool { return strings.HasPrefix(string(j), "[") }

// IsObject reports whether the value is an object.
func (j JSON) IsObject() bool { return strings.HasPrefix(string(j), "{") }

// Items returns the elements of the array at path.
func (j JSON) Items(path string) []JSON {
	var items []JSON
	if array := j.at(path); array.IsArray() {
		for item := range nesting.Parts(array.Raw) {
			items = append(items, JSON(item))
		}
	}
	return items
}

// Members yields the names and values of an object, in order.
func (j JSON) Members() iter.Seq2[string, JSON] {
	return func(yield func(string, JSON) bool) {
		if !j.IsObject() {
			return
		}
		name := ""
		for part := range nesting.Parts(string(j)) {
			if name == "" {
				name = part
				continue
			}
			if !yield(unquoted(name), JSON(part)) {
				return
			}
			name = ""
		}
	}
}

func unquoted(name string) string {
	if strings.IndexByte(name, '\\') < 0 {
		return strings.TrimSuffix(strings.TrimPrefix(name, `"`), `"`)
	}
	return JSON(name).Str("")
}

// With returns the object with one member replaced or appended, or removed
// when value is nil.
func (j JSON) With(name string, value any) JSON {
	var members []string
	add := func(name string, value JSON) { members = append(members, string(Marshal(name)+":"+value)) }
	for have, old := range j.Members() {
		switch {
		case have != name:
			add(have, old)
		case value != nil:
			add(name, Marshal(value))
			value = nil
		}
	}
	if value != nil {
		add(name, Marshal(value))
	}
	return JSON("{" + strings.Join(members, ",") + "}")
}
