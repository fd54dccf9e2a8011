package core

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/nesting"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/page"
)

// buffers spares each answer the garbage of a growing buffer.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// readAnswer reads a successful response as its action declares it.
func readAnswer(entry *Entry, x exchange, download *content.Query, room int) (action.Output, error) {
	a, response := entry.action, x.response
	switch {
	case a.Download:
		return readInline(response, download)
	case x.route.IsGraphQL():
		return readGraphQL(response, a.Pick, x.route.Method == "MUTATION")
	case a.Raw && !strings.Contains(response.Header["content-type"], "json") && response.Status != 204:
		return action.Output{}, Errorf(Invalid,
			"The answer is not JSON, so its secrets could not be masked. Use the action made for this file or text.")
	case x.route.Method == "HEAD":
		return action.Output{Value: headerValues(response.Header)}, nil
	}
	out, err := readJSON(response, room)
	if err != nil && a.Kind != action.Read && x.route.Method != "GET" {
		const unread = "GitLab accepted the write, but its answer could not be read. Do not repeat it."
		return action.Output{Notices: []string{unread}}, nil
	}
	if err == nil && a.FailsIf != nil {
		if complaint := a.FailsIf(out.Value); complaint != "" {
			return action.Output{}, Errorf(Invalid, "GitLab said: %.2000s", complaint)
		}
	}
	if a.Pick != "" && out.Value.Has(a.Pick) {
		out.Value = out.Value.Get(a.Pick)
	}
	return out, err
}

// readBody reads a large answer in pieces, since one growing buffer would take several times its size.
func readBody(response *Response) (string, error) {
	const pieceBytes = 512 << 10
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	var pieces []string
	for more := true; more; more = buffer.Len() == pieceBytes {
		buffer.Reset()
		if _, err := buffer.ReadFrom(io.LimitReader(response.Body, pieceBytes)); err != nil {
			return "", err
		}
		pieces = append(pieces, buffer.String())
	}
	text := strings.Join(pieces, "")
	if mayHaveByteOrderMark := text != "" && text[0] >= utf8.RuneSelf; !mayHaveByteOrderMark {
		return text, nil
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), text)
	return text, err
}

func parseJSON(body string) (action.JSON, bool) {
	// Checking is several times as fast as a repair that finds nothing.
	if body = strings.TrimSpace(body); !utf8.ValidString(body) {
		body = strings.ToValidUTF8(body, "\ufffd")
	}
	return action.JSON(body), body == "" || !nesting.TooDeep(body) && gjson.Valid(body)
}

// readJSON reads a REST answer. A few routes answer in plain text or YAML.
func readJSON(response *Response, room int) (action.Output, error) {
	body, err := readBody(response)
	if err != nil {
		return action.Output{}, err
	}
	var out action.Output
	var valid bool
	computeFor(response, func() {
		if out.Value, valid = parseJSON(body); valid {
			out.Page = page.FromAnswer(response.Header, out.Value)
		}
	})
	if valid {
		return out, nil
	}
	if kind := response.Header["content-type"]; kind != "" && !strings.Contains(kind, "json") {
		return content.ReadText(strings.NewReader(body), cmp.Or(room, unlimitedRoom))
	}
	return action.Output{}, errBrokenJSON(response)
}

func errBrokenJSON(response *Response) error {
	broken := fmt.Sprintf("GitLab's answer is not valid JSON, or is nested more than %d levels deep. "+
		"A proxy may have cut or replaced it.", nesting.Limit)
	return &Error{Code: Unavailable, Status: response.Status, Message: broken}
}

// headerValues turns the X-Gitlab headers of a HEAD answer into an object.
func headerValues(header map[string]string) action.JSON {
	object := action.JSON("{}")
	for _, key := range slices.Sorted(maps.Keys(header)) {
		name, ours := strings.CutPrefix(key, "x-gitlab-")
		if !ours || name == "meta" {
			continue
		}
		var value any = header[key]
		if (name == "size" || name == "execute-filemode") && json.Valid([]byte(header[key])) {
			value = action.JSON(header[key])
		}
		object = object.With(strings.ReplaceAll(name, "-", "_"), value)
	}
	return object
}
