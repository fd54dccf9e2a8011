package secret

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// prefixes start GitLab's tokens. They are those of its doc/security/tokens
// page, and that of runner registration tokens. A prefix counts in the middle
// of a word too, as after a colour code, %3A or an instance's own prefix.
var prefixes = []string{
	"glpat-", "gloas-", "gldt-", "glrt-", "glrtr-", "glcbt-", "glptt-", "glft-", "glimt-", "glagent-", "glwt-",
	"glsoat-", "glffct-", "GR1348941", "_gitlab_session=",
}

const (
	// shortestToken is the least that follows a prefix in a whole token.
	shortestToken = 20
	// shortestStump is the least that is masked of a token whose end was cut off.
	shortestStump = 6
)

// secondOfPrefix gives the second byte of the prefixes for their first.
var secondOfPrefix = [utf8.RuneSelf]byte{'g': 'l', 'G': 'R', '_': 'g'}

func startsLikeToken(text string) bool { return len(text) > 1 && text[1] == secondOfPrefix[text[0]] }

// tokenAt returns the token that starts at an offset. If there is none, the
// span has no placeholder and ends where the search goes on.
func tokenAt(text string, at int) Span {
	for _, prefix := range prefixes {
		rest, found := strings.CutPrefix(text[at:], prefix)
		if !found {
			continue
		}
		body := rest[:bodyLength(rest)]
		if len(body) >= shortestToken || len(body) >= shortestStump && looksRandom(body) {
			return Span{at, at + len(prefix) + len(body), prefix + "[masked:" + fingerprint(body) + "]"}
		}
	}
	return Span{End: at + 1}
}

// bodyLength measures URL-safe base64. Dots join the parts of a routable token
// and of a job's JSON Web Token.
func bodyLength(text string) int {
	for i := range len(text) {
		joins := text[i] == '.' && i > 0 && i+1 < len(text) && isBase64(text[i+1])
		if !isBase64(text[i]) && !joins {
			return i
		}
	}
	return len(text)
}

func isBase64(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '-' || b == '_'
}

// looksRandom is false for the words of an example, such as "your-token".
func looksRandom(body string) bool {
	mixedCase := body != strings.ToLower(body) && body != strings.ToUpper(body)
	return mixedCase || strings.ContainsAny(body, "0123456789")
}

// HasToken reports whether a text holds a token.
func HasToken(text string) bool {
	return slices.ContainsFunc(Find(text), func(span Span) bool { return HasMask(span.Placeholder) })
}
