package stdio

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"
)

// edge is how much of either end of an oversized line is searched for its ID.
const edge = 256

// refusal is the JSON-RPC error for input that cannot go to the SDK.
type refusal struct {
	Version string `json:"jsonrpc"`
	// ID is null when the request's own could not be read.
	ID    json.RawMessage `json:"id"`
	Error jsonrpc.Error   `json:"error"`
}

func refuse(id gjson.Result, code int64, format string, args ...any) []byte {
	reply := refusal{Version: "2.0", Error: jsonrpc.Error{Code: code, Message: fmt.Sprintf(format, args...)}}
	if (id.Type == gjson.String || id.Type == gjson.Number) && gjson.Valid(id.Raw) && utf8.ValidString(id.Raw) {
		reply.ID = json.RawMessage(id.Raw)
	}
	line, _ := json.Marshal(reply)
	return line
}

// readLine returns the next line without its padding, or the refusal of a line
// that is longer than limit, of which little more than limit is ever held.
// Either may come together with the error that ended the input.
func readLine(in *bufio.Reader, limit int) (line, refused []byte, err error) {
	var head []byte
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var chunk []byte
		chunk, err = in.ReadSlice('\n')
		line = append(line, chunk...)
		if head == nil && len(bytes.TrimRight(line, "\r\n")) > limit {
			head = bytes.Clone(line[:min(edge, len(line))])
		}
		if head != nil && len(line) > edge {
			line = append(line[:0], line[len(line)-edge:]...)
		}
	}
	if head != nil {
		return nil, refuse(edgeID(head, line), jsonrpc.CodeInvalidRequest,
			"the line is longer than %d bytes. Send less, give a file_path for an upload, "+
				"or raise GITLAB_MCP_STDIO_MAX_LINE_BYTES", limit), err
	}
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))), nil, err
}

// edgeID finds a request's ID, which clients write before or after its
// parameters. Without it the client would wait for an answer until it timed out.
func edgeID(head, tail []byte) gjson.Result {
	if at := bytes.LastIndex(tail, []byte(`"id"`)); at >= 0 {
		if members := "{" + string(tail[at:]); gjson.Valid(members) {
			return gjson.Get(members, "id")
		}
	}
	// An ID that runs to the end of head may have lost digits.
	if id := requestID(head); id.Index+len(id.Raw) < len(head) {
		return id
	}
	return gjson.Result{}
}

// requestID is absent for a response, whose ID is one of ours and would be
// taken for a request of the client's.
func requestID(message []byte) gjson.Result {
	if gjson.GetBytes(message, "result").Exists() || gjson.GetBytes(message, "error").Exists() {
		return gjson.Result{}
	}
	return gjson.GetBytes(message, "id")
}

// decode turns valid JSON into a message or a refusal.
func decode(text []byte) (message jsonrpc.Message, refused []byte) {
	message, err := jsonrpc.DecodeMessage(text)
	if err != nil {
		return nil, refuse(requestID(text), jsonrpc.CodeInvalidRequest, "not a JSON-RPC 2.0 message: %.200v", err)
	}
	id := gjson.GetBytes(text, "id")
	switch message := message.(type) {
	case *jsonrpc.Request:
		// The SDK would leave a null ID unanswered, and answer 1.5 as 1.
		if id.Exists() && id.Type != gjson.String && id.Raw != fmt.Sprint(message.ID.Raw()) {
			return nil, refuse(id, jsonrpc.CodeInvalidRequest, "the id must be a string, or an integer below 2^53")
		}
	case *jsonrpc.Response:
		if message.Result == nil && message.Error == nil {
			return nil, refuse(id, jsonrpc.CodeInvalidRequest, "the request has no method")
		}
	}
	return message, nil
}

// encode spares a result, which the SDK has just encoded, a second full scan.
func encode(message jsonrpc.Message) ([]byte, error) {
	response, ok := message.(*jsonrpc.Response)
	if !ok || response.Error != nil {
		return jsonrpc.EncodeMessage(message)
	}
	id, err := json.Marshal(response.ID.Raw())
	return slices.Concat([]byte(`{"jsonrpc":"2.0","id":`), id, []byte(`,"result":`), response.Result, []byte("}")), err
}
