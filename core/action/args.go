package action

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Args are the arguments of a call, as JSON values. Callers may put in
// anything that marshals. After coercion each value is a string, a bool, a
// json.Number, a []any or a map[string]any, and absent differs from empty.
type Args map[string]any

// ParseArgs reads a JSON object, or a JSON string that holds one, and keeps
// numbers exact. Blank input and null give empty Args.
func ParseArgs(text string) (Args, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return Args{}, nil
	}
	if JSON(text).CountValues() > MaxValues {
		return nil, fmt.Errorf("parameters hold more than %d values, so split the work into several calls", MaxValues)
	}
	var value any
	if err := JSON(text).Decode(&value); err != nil {
		return nil, fmt.Errorf("parameters are not valid JSON: %w", err)
	}
	switch value := value.(type) {
	case nil:
		return Args{}, nil
	case string:
		return ParseArgs(value)
	case map[string]any:
		return value, nil
	}
	return nil, errors.New("parameters must be a JSON object")
}

// Has reports whether the argument was given.
func (a Args) Has(name string) bool { return a[name] != nil }

// Str returns a scalar argument as text, or "" when it is absent.
func (a Args) Str(name string) string {
	switch value := a[name].(type) {
	case nil:
		return ""
	case string:
		return value
	case json.Number:
		return string(value)
	default:
		return Marshal(value).Str("")
	}
}

// Int returns an integer argument, or 0 when it is absent.
func (a Args) Int(name string) int {
	n, _ := strconv.Atoi(a.Str(name))
	return n
}

// Bool returns a boolean argument, or false when it is absent.
func (a Args) Bool(name string) bool { return a[name] == true }

// JSON returns an argument of any shape, or "" when it is absent.
func (a Args) JSON(name string) JSON {
	if !a.Has(name) {
		return ""
	}
	return Marshal(a[name])
}

// Only returns a copy that holds those of the named arguments that were given.
func (a Args) Only(names ...string) Args {
	out := Args{}
	for _, name := range names {
		if a.Has(name) {
			out[name] = a[name]
		}
	}
	return out
}

// With returns a copy in which the arguments of more are set, or removed
// where their value is nil.
func (a Args) With(more Args) Args {
	out := make(Args, len(a)+len(more))
	for _, source := range []Args{a, more} {
		for name, value := range source {
			if value == nil {
				delete(out, name)
			} else {
				out[name] = value
			}
		}
	}
	return out
}
