// Package plaintext is where the bytes of files, pipes and commands become text.
package plaintext

import (
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrTooLong is returned for text over the limit.
var ErrTooLong = errors.New("the text is too long")

// Read returns at most limit bytes of text. A byte order mark chooses UTF-8 or
// UTF-16 and is dropped. Other bytes pass as they are, so they may not be UTF-8.
func Read(input io.Reader, limit int) (string, error) {
	decoded := transform.NewReader(input, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, int64(limit)+1))
	if len(text) > limit {
		return "", ErrTooLong
	}
	return string(text), err
}
