package core

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"io"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/ledger"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/request"
)

var errNoFiles = Errorf(Withheld,
	"Local paths work only over stdio. Send a file as content_base64, and read a download inline.")

// upload opens the file of an upload action, and returns nil for any other.
// Call done when the request is over.
func (s *sender) upload(a *action.Action, args action.Args, built request.Request) (_ *Upload, done func(), _ error) {
	if a.Upload == "" {
		return nil, func() {}, nil
	}
	file, size, err := s.openUpload(a, args)
	if err != nil {
		return nil, nil, err
	}
	if limit := s.options.MaxUploadBytes; size > limit {
		file.Close()
		return nil, nil, Errorf(Invalid, "The file has %d bytes, and %s allows %d.",
			size, s.options.Names.MaxUploadBytes, limit)
	}
	path := args.Str(param.FilePath)
	baseName := path[strings.LastIndexAny(path, `/\`)+1:]
	upload := &Upload{
		Filename: cmp.Or(args.Str(param.Filename), baseName, "file"),
		Size:     size,
		Content:  &meter{Reader: file, report: s.progress, total: size, verb: "Uploading"},
		Form:     request.Form(built.Body),
	}
	if a.Upload != action.RawBody {
		upload.Field = a.Upload
	}
	return upload, func() { file.Close() }, nil
}

func (s *sender) openUpload(a *action.Action, args action.Args) (io.ReadCloser, int64, error) {
	switch {
	case args.Has(param.FilePath) == args.Has(param.ContentBase64):
		return nil, 0, Errorf(Invalid, "%s: give either file_path or content_base64.", a.ID)
	case args.Has(param.ContentBase64):
		encoded := args.Str(param.ContentBase64)
		if _, afterHeader, isDataURL := strings.Cut(encoded, ";base64,"); isDataURL {
			encoded = afterHeader
		}
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=\r\n "))
		if err != nil {
			return nil, 0, Errorf(Invalid, "%s: content_base64 is not base64: %v.", a.ID, err)
		}
		return io.NopCloser(bytes.NewReader(data)), int64(len(data)), nil
	case s.files == nil:
		return nil, 0, errNoFiles
	}
	file, size, err := s.files.Open(args.Str(param.FilePath))
	return file, size, asInvalid(err)
}

// contentLength is 0 when GitLab does not say.
func contentLength(response *Response) int64 {
	length, _ := strconv.ParseInt(response.Header["content-length"], 10, 64)
	return length
}

// fileMetadata is what the headers of an answer say about the file in its body.
func fileMetadata(response *Response) action.JSON {
	metadata := headerValues(response.Header)
	if size := contentLength(response); size > 0 && !metadata.Has("size") {
		return metadata.With("size", size)
	}
	return metadata
}

// readInline makes a download part of the result.
func readInline(response *Response, query *content.Query) (action.Output, error) {
	out, err := query.Read(response.Body)
	if size := contentLength(response); err == nil && size > 0 && out.Value.Bool("binary") && !query.IsInsideJSON() {
		out.Value = out.Value.With("size", size)
	}
	return out, err
}

type savedFile struct {
	OutputPath string `json:"output_path"`
	Size       int64  `json:"size"`
}

// save stores a download on the local disk, which is a write like any other.
func (s *sender) save(ctx context.Context, entry *Entry, x exchange, args action.Args) (action.Output, error) {
	path := args.Str(param.OutputPath)
	write := ledger.Write{Method: "SAVE", Path: path, Harms: x.harms}
	write.Request = action.Marshal(request.Request{Method: write.Method, Path: path})
	settle, err := s.gate.pass(ctx, write)
	if settle == nil {
		return action.Output{Planned: err == nil}, err
	}
	body := &meter{Reader: x.response.Body, report: s.progress, total: contentLength(x.response), verb: "Downloading"}
	path, err = s.files.Save(path, args.Bool(param.Overwrite), body)
	if err := cmp.Or(body.err, asInvalid(err)); err != nil {
		settle(ledger.Failed)
		return action.Output{}, s.explain(entry, args, err)
	}
	settle(ledger.Sent)
	return action.Output{Value: action.Marshal(savedFile{path, body.done}), Status: x.response.Status}, nil
}

// leastStep is the fewest bytes between two reports of a transfer.
const leastStep = 256 << 10

// meter reports a transfer's progress about a hundred times.
type meter struct {
	io.Reader
	report                func(done, total int64, message string)
	verb                  string
	done, total, reported int64
	// err tells a broken stream from a failure to store it.
	err error
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	m.done += int64(n)
	if err != nil && err != io.EOF {
		m.err = err
	}
	if m.done-m.reported >= max(m.total/100, leastStep) || m.done == m.total || err == io.EOF {
		m.reported = m.done
		m.report(m.done, m.total, m.verb)
	}
	return n, err
}
