package content

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// CharsetParam names the encoding of a text.
var CharsetParam = action.Param{
	Name: "charset", Type: action.String, Local: true,
	Doc: "Encoding of a text that is not UTF-8, such as latin1 or shift_jis",
}

// NotUTF8 is the notice for decoded text that is still not valid.
const NotUTF8 = "The text is not UTF-8, so some bytes show as U+FFFD. " +
	"Give its charset, such as latin1 or shift_jis, to read them."

// Charset is how a text is stored. The zero value leaves bytes as they are,
// which is right for UTF-8 and loses nothing of any other encoding.
type Charset struct {
	// Name is "" for the zero value.
	Name     string
	encoding encoding.Encoding
	// wide is set for UTF-16, and marked when a byte order mark comes first.
	wide, marked bool
}

// ParseCharset takes the names that web browsers know, and "" for UTF-8.
func ParseCharset(name string) (Charset, error) {
	if name == "" {
		return Charset{}, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil || found == encoding.Replacement {
		return Charset{}, fmt.Errorf("charset %.40q is not known. Some that are: latin1, windows-1251, "+
			"shift_jis, euc-jp, euc-kr, gbk, big5, utf-16le", name)
	}
	if found == unicode.UTF8 {
		return Charset{}, nil
	}
	name, _ = htmlindex.Name(found)
	return Charset{Name: name, encoding: found, wide: name == "utf-16le" || name == "utf-16be"}, nil
}

var markedCharsets = []Charset{
	{Name: "utf-8", marked: true, encoding: unicode.UTF8BOM},
	{Name: "utf-16le", marked: true, encoding: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
	{Name: "utf-16be", marked: true, encoding: unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
}

// For returns the charset of a text that starts with head: the one that its
// byte order mark names, or else c.
func (c Charset) For(head []byte) Charset {
	for _, marked := range markedCharsets {
		if mark, _ := marked.Encode(""); bytes.HasPrefix(head, []byte(mark)) {
			return marked
		}
	}
	// UTF-16 has a NUL in every line. ASCII read as UTF-16 would pass by the masking of secrets.
	if c.wide && len(head) > 0 && !IsBinary(head) {
		return Charset{}
	}
	return c
}

// IsUTF8 reports whether decoding leaves the bytes after any mark as they are.
func (c Charset) IsUTF8() bool { return c.encoding == nil || c.encoding == unicode.UTF8BOM }

// Decode returns the stream as UTF-8, without its byte order mark.
func (c Charset) Decode(stream io.Reader) io.Reader {
	switch {
	case c.marked:
		return transform.NewReader(stream, unicode.BOMOverride(transform.Nop))
	case c.encoding != nil:
		return transform.NewReader(stream, c.encoding.NewDecoder())
	}
	return stream
}

// Encode returns the bytes to store for a text. It fails for a character that
// the charset lacks.
func (c Charset) Encode(text string) (string, error) {
	if c.encoding == nil {
		return text, nil
	}
	if c.IsUTF8() { // The encoder would replace bytes that are not valid, so it gives only the mark.
		mark, _, err := transform.String(c.encoding.NewEncoder(), "")
		return mark + text, err
	}
	stored, _, err := transform.String(c.encoding.NewEncoder(), text)
	if err != nil {
		return "", fmt.Errorf("the new text has a character that %s cannot hold", c.Name)
	}
	return stored, nil
}

// Decode returns a stream as UTF-8, by its byte order mark or else by charset.
// Check the result with utf8.Valid, and give the notice NotUTF8 if it is not.
func Decode(stream io.Reader, charset Charset) (io.Reader, error) {
	stored := bufio.NewReaderSize(stream, SniffBytes)
	head, err := peek(stored)
	return charset.For(head).Decode(stored), err
}

// WithoutMark returns UTF-8 text without a leading byte order mark.
func WithoutMark(text string) string {
	plain, _, _ := transform.String(unicode.BOMOverride(transform.Nop), text)
	return plain
}
