// Package nesting finds where the values in a JSON text start and end, without
// reading them. JSON from GitLab is read in place, which takes a pass over the
// text for each level, so these passes are most of a large call's work.
package nesting

import (
	"iter"
	"strings"
)

// Limit is several times the depth of any answer of GitLab's own.
const Limit = 64

// TooDeep reports whether JSON has more than Limit levels. It stops there.
func TooDeep(text string) bool {
	depth := 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = closingQuote(text, at)
		case '{', '[':
			depth++
			if depth > Limit {
				return true
			}
		case '}', ']':
			depth--
		}
	}
	return false
}

// Parts yields the items of an array, or the names and values of an object in
// turn, as they are written. It does not check that they are valid.
func Parts(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 1; at < len(text) && text[at] != ']' && text[at] != '}'; at++ {
			if separates(text[at]) {
				continue
			}
			last := lastOfValue(text, at)
			if !yield(text[at : last+1]) {
				return
			}
			at = last
		}
	}
}

func separates(b byte) bool { return b <= ' ' || b == ',' || b == ':' }

// lastOfValue returns the offset of the last byte of the value that starts at an offset.
func lastOfValue(text string, at int) int {
	switch text[at] {
	case '"':
		return closingQuote(text, at)
	case '{', '[':
		return closingBracket(text, at)
	}
	for at+1 < len(text) && !separates(text[at+1]) && text[at+1] != ']' && text[at+1] != '}' {
		at++
	}
	return at
}

// closingBracket and closingQuote take the offset of the opening one. If there
// is no closing one, they return that of the text's last byte.
func closingBracket(text string, at int) int {
	for depth := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = closingQuote(text, at)
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return len(text) - 1
}

func closingQuote(text string, at int) int {
	for {
		next := strings.IndexByte(text[at+1:], '"')
		if next < 0 {
			return len(text) - 1
		}
		at += next + 1
		backslashes := 0
		for text[at-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return at
		}
	}
}
