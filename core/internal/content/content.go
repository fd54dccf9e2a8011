// Package content presents a file to a model: text as a window of lines or as
// the lines that match a search, an image as an image, and anything else as a
// description. It streams, so a file's size does not decide the memory it takes.
package content

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"hash"
	"hash/crc32"
	"io"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
)

const (
	// SniffBytes is how far Git looks for a NUL before calling a file text.
	SniffBytes = 8000
	// maxImageBytes keeps an image's base64 under the 5 MB that models take.
	maxImageBytes = 3 << 20
)

const saveHint = "Over stdio, a download action saves it to its output_path."

// Params choose what a Query shows of a file.
var Params = []action.Param{StartLine, EndLine, SearchParam, ContextLines, CharsetParam}

// The range of lines to show.
var (
	StartLine = action.Param{Name: "start_line", Type: action.Integer, Local: true, Doc: "First line to show, from 1"}
	EndLine   = action.Param{Name: "end_line", Type: action.Integer, Local: true, Doc: "Last line to show"}
)

// Query is a checked request to show one file.
type Query struct {
	// Memory, if set, learns which lines were shown.
	Memory Memory

	lines   lineRange
	charset Charset
	search  *Search
	// insideJSON is set when "fields" names something in the file.
	insideJSON bool
	room       int
	// hold counts the bytes of an image or of JSON, which are kept whole.
	hold func(bytes int) error
	// checksum is that of the stored bytes read so far.
	checksum hash.Hash32
}

// NewQuery reads the arguments that Params declares, for a result of about room
// bytes. Conceal is as in NewSearch. The error is a sentence for the caller.
func NewQuery(ctx context.Context, args action.Args, room int, conceal func(string) string) (*Query, error) {
	q := &Query{room: room, hold: func(bytes int) error { return flight.From(ctx).Hold(ctx, bytes) }}
	var err error
	if q.lines, err = parseRange(args); err != nil {
		return nil, err
	}
	if q.charset, err = ParseCharset(args.Str(CharsetParam.Name)); err != nil {
		return nil, err
	}
	if args.Str(SearchParam.Name) != "" {
		q.search, err = NewSearch(args, room, conceal)
	}
	q.insideJSON = q.search == nil && q.lines == everyLine && namesInnerFields(args)
	return q, err
}

// IsInsideJSON reports whether Read gives the file's own JSON, and nothing about the file.
func (q *Query) IsInsideJSON() bool { return q.insideJSON }

// ReadText presents, from its start, a text that the call holds already.
func ReadText(stream io.Reader, room int) (action.Output, error) {
	return (&Query{lines: everyLine, room: room, hold: func(int) error { return nil }}).Read(stream)
}

// Read presents the stream. It fails only if the stream does.
func (q *Query) Read(stream io.Reader) (action.Output, error) {
	q.checksum = crc32.NewIEEE()
	stored := bufio.NewReaderSize(io.TeeReader(stream, q.checksum), SniffBytes)
	head, err := peek(stored)
	if err != nil {
		return action.Output{}, err
	}
	if mimeType := imageType(head); mimeType != "" {
		return q.readImage(stored, mimeType)
	}
	text := bufio.NewReaderSize(q.charset.For(head).Decode(stored), 32<<10)
	if head, err = peek(text); err != nil {
		return action.Output{}, err
	}
	switch {
	case IsBinary(head):
		notice := "The content is binary and is not shown. If it is UTF-16, give charset. " + saveHint
		return action.Output{Value: `{"binary":true}`, Notices: []string{notice}}, nil
	case q.search != nil:
		lines := lineReader{text: text, wanted: q.lines.has, limit: maxLineBytes, skim: q.search.skim}
		err := lines.each(q.search.Add)
		out := q.search.Output(lines.total)
		out.Notices = append(out.Notices, lines.notices...)
		return out, err
	case q.insideJSON:
		return q.readJSON(text)
	}
	return q.readWindow(text)
}

// ReadWhole returns up to limit+1 bytes of a stream, and has hold count them as they come.
func ReadWhole(stream io.Reader, limit int, hold func(bytes int) error) ([]byte, error) {
	return io.ReadAll(holding{io.LimitReader(stream, int64(limit)+1), hold})
}

type holding struct {
	io.Reader
	hold func(bytes int) error
}

func (h holding) Read(p []byte) (int, error) {
	n, err := h.Reader.Read(p)
	if refused := h.hold(n); refused != nil {
		return n, refused
	}
	return n, err
}

// IsBinary judges decoded text by its start, as Git does.
func IsBinary(text []byte) bool { return bytes.IndexByte(text[:min(len(text), SniffBytes)], 0) >= 0 }

func peek(reader *bufio.Reader) ([]byte, error) {
	head, err := reader.Peek(SniffBytes)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

func imageType(head []byte) string {
	switch start := string(head[:min(len(head), 12)]); {
	case strings.HasPrefix(start, "\x89PNG\r\n\x1a\n"):
		return "image/png"
	case strings.HasPrefix(start, "\xff\xd8\xff"):
		return "image/jpeg"
	case strings.HasPrefix(start, "GIF87a"), strings.HasPrefix(start, "GIF89a"):
		return "image/gif"
	case strings.HasPrefix(start, "RIFF") && strings.HasSuffix(start, "WEBP"):
		return "image/webp"
	}
	return ""
}

func (q *Query) readImage(reader io.Reader, mimeType string) (action.Output, error) {
	data, err := ReadWhole(reader, maxImageBytes, q.hold)
	if err != nil {
		return action.Output{}, err
	}
	out := action.Output{Value: action.JSON(`{"binary":true}`).With("mime_type", mimeType)}
	if len(data) > maxImageBytes {
		out.Notices = []string{"The image is over 3 MiB and is not shown. " + saveHint}
		return out, nil
	}
	out.Value, out.Image = out.Value.With("size", len(data)), &action.Image{MIMEType: mimeType, Data: data}
	return out, nil
}
