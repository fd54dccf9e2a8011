// Package secret finds what a text must not show as it is, which is GitLab's
// tokens and invisible characters, and knows the placeholders that stand for
// them. A placeholder depends only on what it hides, so a text that was shown
// can be matched against the stored one, and restored from it.
package secret

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

// Span is a piece of a text, in bytes, and what is shown in its place.
type Span struct {
	Start, End  int
	Placeholder string
}

// Find returns the tokens and the invisible characters of a text, in order.
// Bytes that are not UTF-8 are passed over.
func Find(text string) []Span { return find(text, true) }

// Show returns a text with a placeholder for each span that Find gives.
// Showing it again changes nothing.
func Show(text string) string { return replace(text, Find(text)) }

// MarkInvisible is Show for a caller who may see tokens.
func MarkInvisible(text string) string { return replace(text, find(text, false)) }

// ShowOnly is Show for the spans whose content is chosen.
func ShowOnly(text string, chosen func(hidden string) bool) string {
	spans := slices.DeleteFunc(Find(text), func(span Span) bool { return !chosen(text[span.Start:span.End]) })
	return replace(text, spans)
}

// MayHide is a quick test of a text, or of its JSON. If it is false, Find finds nothing.
func MayHide(text string) bool {
	return nextCandidate(text, 0) < len(text) || strings.Contains(text, `\u`)
}

// find makes one pass over the text.
func find(text string, tokens bool) (spans []Span) {
	for at := nextCandidate(text, 0); at < len(text); {
		span := Span{End: at + 1}
		if text[at] >= utf8.RuneSelf {
			span = invisibleAt(text, at)
		} else if tokens {
			span = tokenAt(text, at)
		}
		if span.Placeholder != "" {
			spans = append(spans, span)
		}
		at = nextCandidate(text, span.End)
	}
	return spans
}

// nextCandidate returns the next offset at which a span could start, or the text's length.
func nextCandidate(text string, from int) int {
	for at := from; at < len(text); at++ {
		if first := text[at]; first >= utf8.RuneSelf || secondOfPrefix[first] != 0 && startsLikeToken(text[at:]) {
			return at
		}
	}
	return len(text)
}

func replace(text string, spans []Span) string {
	if len(spans) == 0 {
		return text
	}
	var shown strings.Builder
	done := 0
	for _, span := range spans {
		shown.WriteString(text[done:span.Start])
		shown.WriteString(span.Placeholder)
		done = span.End
	}
	shown.WriteString(text[done:])
	return shown.String()
}

// fingerprint tells apart the things hidden in one text. It is too short to
// help anyone guess a token.
func fingerprint(hidden string) string {
	sum := sha256.Sum256([]byte(hidden))
	return hex.EncodeToString(sum[:2])
}

// Mask returns the placeholder of a whole secret value, which names the option that shows it.
func Mask(option string) string { return "[masked, see " + option + "]" }

// IsValueMask reports whether a placeholder is one that Mask returns.
func IsValueMask(placeholder string) bool { return strings.HasPrefix(placeholder, "[masked, see ") }

// Redacted is what a port puts in place of the session's own credential.
const Redacted = "[redacted]"

var placeholders = lazy.Regexp(`(?:gl[a-z]{2,5}-|GR1348941|_gitlab_session=)?\[masked:[0-9a-f]{4}\]` +
	`|\[masked, see [^\]\n]{1,80}\]|\[redacted\]|⟦U\+[0-9A-F]{4,6}(?: and \d+ more:[0-9a-f]{4})?⟧`)

// Placeholder returns the first placeholder of any sort in a text, or "".
func Placeholder(text string) string {
	if !HasMask(text) && !HasMark(text) && !strings.Contains(text, Redacted) {
		return ""
	}
	return placeholders().FindString(text)
}

// HasMask reports whether a text, which may be JSON, seems to hold a masked secret.
func HasMask(text string) bool { return strings.Contains(text, "[masked") }

// HasMark reports whether a text, which may be JSON, seems to hold a marked character.
func HasMark(text string) bool { return strings.Contains(text, markStart) }

// Restore puts back into text what its placeholders stand for in stored. One
// that stands for nothing there, or for two different things, stays.
func Restore(text, stored string) string {
	if Placeholder(text) == "" {
		return text
	}
	hidden := map[string]string{}
	for _, span := range Find(stored) {
		original := stored[span.Start:span.End]
		if other, seen := hidden[span.Placeholder]; seen && other != original {
			original = span.Placeholder
		}
		hidden[span.Placeholder] = original
	}
	return placeholders().ReplaceAllStringFunc(text, func(placeholder string) string {
		if original, ok := hidden[placeholder]; ok {
			return original
		}
		return placeholder
	})
}

// Placeholders returns every placeholder in a text, in order.
func Placeholders(text string) []string {
	if Placeholder(text) == "" {
		return nil
	}
	return placeholders().FindAllString(text, -1)
}
