package rest

import (
	"net/url"
	"strings"
)

// scrub removes the token and the extra headers' values from an error's text.
func (e *exchange) scrub(text string) string { return e.redact(text, e.token, 6) }

// Redact implements core.Redactor. A result is mostly other people's text, so
// it takes a longer token to count as one.
func (c *Client) Redact(text string) string { return c.instance.redact(text, c.tokens.current(), 12) }

func (i *Instance) redact(text, token string, shortest int) string {
	hide := func(secret string, shortest int) {
		// Anything shorter is no secret, and would match ordinary words.
		if len(secret) >= shortest {
			text = without(without(text, secret), url.QueryEscape(secret))
		}
	}
	hide(token, shortest)
	for _, values := range i.options.Header {
		for _, value := range values {
			hide(value, 20)
		}
	}
	return text
}

// without replaces a secret, also where a message has cut its end off.
func without(text, secret string) string {
	// A long secret is known by its first half, and a short one only when it is whole.
	const shortestHead = 16
	headLength := min(max(len(secret)/2, shortestHead), len(secret))
	head, tail := secret[:headLength], secret[headLength:]
	if !strings.Contains(text, head) {
		return text
	}
	parts := strings.Split(text, head)
	for i := 1; i < len(parts); i++ {
		parts[i] = withoutCommonStart(parts[i], tail)
	}
	return strings.Join(parts, "[redacted]")
}

// withoutCommonStart returns text from where it first differs from other.
func withoutCommonStart(text, other string) string {
	for text != "" && other != "" && text[0] == other[0] {
		text, other = text[1:], other[1:]
	}
	return text
}
