//go:build clients

package clients

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// toolCall is what the model answers. The zero value ends the conversation.
type toolCall struct {
	id, namespace, name string
	arguments           action.JSON
	// script is set for a tool that takes code in place of arguments.
	script string
}

// model stands in for a language model. The test hears each request that offers
// tools, and decides the answer.
type model struct {
	api      api
	requests chan action.JSON
	answers  chan toolCall
}

// api is one vendor's protocol.
type api struct {
	// history is the path of a request's messages, and isOwn tells the model's own.
	history string
	isOwn   func(message action.JSON) bool
	// events are an answer's server-sent events.
	events func(toolCall) []action.JSON
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request := action.JSON(body)
	if strings.Contains(r.URL.Path, "countTokens") {
		fmt.Fprint(w, `{"totalTokens":1}`)
		return
	}
	var answer toolCall
	if offersTools(request) { // Others ask for such things as a title.
		select {
		case m.requests <- request:
			answer = <-m.answers
		case <-r.Context().Done():
		}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range m.api.events(answer) {
		fmt.Fprintf(w, "data: %s\n\n", event)
	}
}

func offersTools(request action.JSON) bool {
	return request.Has("tools.0") || request.Has("input.#.tools|0")
}

// news returns what a request adds after the model's last answer.
func (a api) news(request action.JSON) action.JSON {
	messages := request.Items(a.history)
	for i, message := range slices.Backward(messages) {
		if a.isOwn(message) {
			return action.Marshal(messages[i+1:])
		}
	}
	return ""
}

type object = map[string]any

var responsesAPI = api{
	history: "input",
	isOwn:   func(item action.JSON) bool { return strings.HasSuffix(item.Str("type"), "_call") },
	events: func(call toolCall) []action.JSON {
		item := object{
			"type":    "message",
			"role":    "assistant",
			"content": []object{{"type": "output_text", "text": "Done."}},
		}
		switch {
		case call.script != "":
			item = object{"type": "custom_tool_call", "call_id": call.id, "name": call.name, "input": call.script}
		case call.name != "":
			item = object{
				"type": "function_call", "call_id": call.id,
				"namespace": call.namespace, "name": call.name, "arguments": string(call.arguments),
			}
		}
		return []action.JSON{
			`{"type":"response.created","response":{"id":"r"}}`,
			action.Marshal(object{"type": "response.output_item.done", "item": item}),
			`{"type":"response.completed","response":{"id":"r"}}`,
		}
	},
}

var chatAPI = api{
	history: "messages",
	isOwn:   func(message action.JSON) bool { return message.Str("role") == "assistant" },
	events: func(call toolCall) []action.JSON {
		delta, reason := object{"role": "assistant", "content": "Done."}, "stop"
		if call.name != "" {
			function := object{"name": call.name, "arguments": string(call.arguments)}
			calls := []object{{"index": 0, "id": call.id, "type": "function", "function": function}}
			delta, reason = object{"role": "assistant", "tool_calls": calls}, "tool_calls"
		}
		chunk := func(delta object, reason any) action.JSON {
			choice := object{"index": 0, "delta": delta, "finish_reason": reason}
			return action.Marshal(object{"id": "c", "object": "chat.completion.chunk", "choices": []object{choice}})
		}
		return []action.JSON{chunk(delta, nil), chunk(object{}, reason), "[DONE]"}
	},
}

var geminiAPI = api{
	history: "contents",
	isOwn:   func(message action.JSON) bool { return message.Str("role") == "model" },
	events: func(call toolCall) []action.JSON {
		part := object{"text": "Done."}
		if call.name != "" {
			part = object{"functionCall": object{"name": call.name, "args": call.arguments}}
		}
		candidate := object{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}
		return []action.JSON{action.Marshal(object{"candidates": []object{candidate}})}
	},
}
