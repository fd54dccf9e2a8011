package mcphttp

import (
	"net/http"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	maxBatch = 16
	// valuesPerTurn makes a body that is costly to decode count as several calls.
	valuesPerTurn = 1000
	// maxDecodingTurns lets one such call run at a time, beside the caller's long waits.
	maxDecodingTurns = callsPerCredential / 2
	// A session keeps what initialize said.
	maxInitializeBytes = 256 << 10
)

// envelope is what must be known of a body before it is decoded. Reading it
// allocates next to nothing. A malformed body is left for the SDK to refuse.
type envelope struct {
	// id is that of a lone request, or empty.
	id action.JSON
	// cancels are the IDs that its notifications cancel.
	cancels []action.JSON
	// calls and lookups are the turns that it needs of a share.
	calls, lookups int64
}

func readEnvelope(body string) (envelope, *refusal) {
	var e envelope
	whole := action.JSON(strings.TrimSpace(body))
	values := whole.CountValues()
	if values > action.MaxValues {
		return e, refusef(http.StatusRequestEntityTooLarge,
			"The request holds more than %d JSON values. Split the work into several calls.", action.MaxValues)
	}
	messages := []action.JSON{whole}
	if whole.IsArray() {
		messages = whole.Items("")
	}
	if len(messages) > maxBatch {
		return e, refusef(http.StatusRequestEntityTooLarge, "A batch holds up to %d messages.", maxBatch)
	}
	e.calls = decodingTurns(body)
	for _, message := range messages {
		id, method, params := split(message)
		if whole.IsObject() && method != "" {
			e.id = id
		}
		switch {
		case method == "notifications/cancelled":
			e.cancels = append(e.cancels, params.Get("requestId"))
		case method == "", method == "subscriptions/listen", strings.HasPrefix(method, "notifications/"):
		case method == "initialize" && (len(body) > maxInitializeBytes || values > valuesPerTurn):
			return e, refusef(http.StatusRequestEntityTooLarge,
				"initialize holds up to %d bytes and %d JSON values.", maxInitializeBytes, valuesPerTurn)
		case method == "initialize", method == "ping", method == "server/discover", strings.HasSuffix(method, "/list"):
			e.lookups++
		default:
			e.calls++
		}
	}
	e.calls, e.lookups = min(e.calls, callsPerCredential), min(e.lookups, lookupsPerCredential)
	return e, nil
}

// split takes the last of a repeated member, as the SDK does. It drops an ID
// that an answer could not repeat.
func split(message action.JSON) (id action.JSON, method string, params action.JSON) {
	for name, value := range message.Members() {
		switch name {
		case "id":
			id = value
		case "method":
			method = value.Str("")
		case "params":
			params = value
		}
	}
	var text string
	var number int64
	if id == "null" || len(id) > 200 || id.Decode(&text) != nil && id.Decode(&number) != nil {
		id = ""
	}
	return id, method, params
}

// decodingTurns also counts within strings, since an argument may be JSON text.
func decodingTurns(body string) int64 {
	marks := strings.Count(body, ",") + strings.Count(body, "[") + strings.Count(body, "{")
	return int64(min(marks/valuesPerTurn, maxDecodingTurns))
}
