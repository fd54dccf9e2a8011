package content

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/nesting"
)

// maxJSONBytes bounds a file in which fields selects, as that is held whole.
const maxJSONBytes = 16 << 20

// outerFields are what a result says about a file.
const outerFields = "* content start_line end_line total_lines matches binary mime_type size project sha ref " +
	"file_name file_path blob_id commit_id last_commit_id content_sha256 execute_filemode"

// namesInnerFields reports whether "fields" asks for more than what is said about any file.
func namesInnerFields(args action.Args) bool {
	outer := strings.Fields(outerFields)
	return slices.ContainsFunc(args.JSON("fields").Items(""), func(path action.JSON) bool {
		return !slices.Contains(outer, strings.ToLower(strings.TrimSpace(path.Str(""))))
	})
}

// readJSON makes a JSON file the value itself, in which the view then selects.
func (q *Query) readJSON(text *bufio.Reader) (action.Output, error) {
	data, err := ReadWhole(text, maxJSONBytes, q.hold)
	if err != nil {
		return action.Output{}, err
	}
	why := "The file is not a JSON object or array, so fields cannot select inside it. Use search."
	trimmed := bytes.TrimSpace(data)
	switch {
	case len(data) > maxJSONBytes:
		why = "The file is over 16 MiB, so fields cannot select inside it. Use search."
	case nesting.TooDeep(string(trimmed)):
		why = "The file is nested too deeply for fields to select inside it. Use search."
	case json.Valid(trimmed) && (trimmed[0] == '{' || trimmed[0] == '['):
		var compact bytes.Buffer
		compact.Grow(len(trimmed))
		err := json.Compact(&compact, trimmed)
		out := action.Output{Value: action.JSON(strings.ToValidUTF8(compact.String(), "\ufffd"))}
		if string(out.Value) != compact.String() {
			out.Notices = []string{NotUTF8}
		}
		return out, err
	}
	out, err := q.readWindow(bufio.NewReader(io.MultiReader(bytes.NewReader(data), text)))
	out.Notices, out.Continue = []string{why}, nil
	return out, err
}
