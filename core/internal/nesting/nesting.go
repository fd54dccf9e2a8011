// Package nesting bounds the depth of JSON that comes from GitLab. It is read in
// place, which takes a pass over the text for each level.
package nesting

// Limit is several times the depth of any answer of GitLab's own.
const Limit = 64

// TooDeep reports whether JSON has more than Limit levels. It stops there.
func TooDeep(text string) bool {
	depth := 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = endOfString(text, at+1)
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

// endOfString returns the offset of the closing quote, or one past the text.
func endOfString(text string, at int) int {
	for at < len(text) && text[at] != '"' {
		if text[at] == '\\' {
			at++
		}
		at++
	}
	return at
}
