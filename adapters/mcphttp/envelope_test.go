package mcphttp

import (
	"encoding/json"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// FuzzEnvelope holds that what the SDK runs as a tool call always takes a turn,
// and that a refusal is JSON whatever ID it repeats.
func FuzzEnvelope(f *testing.F) {
	for _, seed := range []string{
		`{"jsonrpc":"2.0","id":1,"method":"tools/call"}`,
		` {"jsonrpc":"2.0","id":"a","method":"ping","method":"tools/call"}`,
		`{"jsonrpc":"2.0","id":1,"m\u0065thod":"tools\/call"}`,
		`{"jsonrpc":"2.0","id":1,"Method":"tools/call"}`,
		`{"jsonrpc":"2.0","id":1,"method":"tools/call","method":null}`,
		`{"id":1x,"method":"ping"}`, `{"id":"\x","method":"ping"}`, `[[`, `"\`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		contents, refused := readEnvelope(body)
		if answer := tooLarge(1).answering(contents.id).body(); !json.Valid([]byte(answer)) {
			t.Errorf("the refusal is %s", answer)
		}
		message, _ := jsonrpc.DecodeMessage([]byte(body))
		request, ok := message.(*jsonrpc.Request)
		if ok && refused == nil && request.Method == "tools/call" && contents.calls == 0 {
			t.Errorf("%s takes no turn", body)
		}
	})
}
