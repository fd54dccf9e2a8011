package stdio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
	"weak"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

const (
	limit      = 10_000
	initialize = `{"jsonrpc":"2.0","id":"init","method":"initialize","params":{"protocolVersion":"2025-11-25",` +
		`"capabilities":{"elicitation":{}},"clientInfo":{"name":"test","version":"1"}}}`
	ping   = `{"jsonrpc":"2.0","id":7,"method":"ping"}`
	last   = `{"jsonrpc":"2.0","id":"last","method":"ping"}`
	modern = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` +
		`"io.modelcontextprotocol/clientCapabilities":{}}`
)

func call(id int, tool string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q}}`, id, tool)
}

// server has a tool that takes an hour, and one that asks the client.
func server() *sdk.Server {
	s := sdk.NewServer(&sdk.Implementation{Name: "test"}, nil)
	schema := map[string]string{"type": "object"}
	s.AddTool(&sdk.Tool{Name: "slow", InputSchema: schema},
		func(ctx context.Context, _ *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			select {
			case <-ctx.Done():
				return nil, ctx.Err()
			case <-time.After(time.Hour):
				return &sdk.CallToolResult{}, nil
			}
		})
	s.AddTool(&sdk.Tool{Name: "ask", InputSchema: schema},
		func(ctx context.Context, r *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			_, err := r.Session.Elicit(ctx, &sdk.ElicitParams{Message: "Sure?"})
			return &sdk.CallToolResult{IsError: err != nil}, nil
		})
	return s
}

func serve(ctx context.Context, in io.Reader, out io.Writer) error {
	session, err := server().Connect(ctx, &Transport{In: in, Out: out, MaxLineBytes: limit}, nil)
	if err != nil {
		return err
	}
	return session.Wait()
}

// outcomes pipes the input through a session and sums each output line up as
// "ID:ok", "ID:CODE" or a method. A session that never ends fails as a deadlock.
func outcomes(t *testing.T, input string) (lines []string) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		if err := serve(t.Context(), strings.NewReader(input), &out); err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(out.String()) {
			if !gjson.Valid(line) {
				t.Fatalf("not JSON: %s", line)
			}
			lines = append(lines, outcome(gjson.Parse(line)))
		}
	})
	slices.Sort(lines)
	return lines
}

func outcome(message gjson.Result) string {
	switch {
	case message.IsArray():
		var parts []string
		for _, part := range message.Array() {
			parts = append(parts, outcome(part))
		}
		slices.Sort(parts)
		return fmt.Sprint(parts)
	case message.Get("method").Exists():
		return message.Get("method").Str
	case message.Get("error").Exists():
		return message.Get("id").Raw + ":" + message.Get("error.code").Raw
	}
	return message.Get("id").Raw + ":ok"
}

var (
	padding = strings.Repeat("x", 3*limit)
	lines   = []struct{ name, line, want string }{
		{"clean", ping, "7:ok"},
		{"BOM", "\ufeff" + ping, "7:ok"},
		{"CRLF", ping + "\r", "7:ok"},
		{"spaces", " \t" + ping + "  ", "7:ok"},
		{"blank", "  \r", ""},
		{"at the limit", ping + strings.Repeat(" ", limit-len(ping)) + "\r", "7:ok"},
		{"one over the limit", ping + strings.Repeat(" ", limit-len(ping)+1), "7:-32600"},
		{"oversized, id first", `{"jsonrpc":"2.0","id":8,"method":"ping","params":{"x":"` + padding + `","id":3}}`,
			"8:-32600"},
		{"oversized, id last", `{"method":"ping","params":{"id":3,"x":"` + padding + `"},"jsonrpc":"2.0","id":"z"}`,
			`"z":-32600`},
		{"oversized, id cut", `{"x":"` + padding[:edge-16] + `","id":123456789,"y":"` + padding + `"}`, "null:-32600"},
		{"oversized text", padding, "null:-32600"},
		{"text", "hello", "null:-32700"},
		{"Latin-1", `{"jsonrpc":"2.0","id":7,"method":"ping","params":{"x":"Caf` + "\xe9" + `"}}`, "7:-32700"},
		{"cut short", `{"jsonrpc":"2.0","id":7,"meth`, "null:-32700"},
		{"two values", ping + ping, "null:-32700"},
		{"deep", `{"jsonrpc":"2.0","id":7,"method":"ping","params":` +
			strings.Repeat("[", 2000) + strings.Repeat("]", 2000) + `}`, "7:-32600"},
		{"deep and open", strings.Repeat("[", limit), "null:-32700"},
		{"scalar", "42", "null:-32600"},
		{"null", "null", "null:-32600"},
		{"no version", `{"id":7,"method":"ping"}`, "7:-32600"},
		{"no method", `{"jsonrpc":"2.0","id":7}`, "7:-32600"},
		{"null id", `{"jsonrpc":"2.0","id":null,"method":"ping"}`, "null:-32600"},
		{"fractional id", `{"jsonrpc":"2.0","id":1.5,"method":"ping"}`, "1.5:-32600"},
		{"huge id", `{"jsonrpc":"2.0","id":9007199254740993,"method":"ping"}`, "9007199254740993:-32600"},
		{"unknown method", `{"jsonrpc":"2.0","id":7,"method":"nope"}`, "7:-32601"},
		{"stray response", `{"jsonrpc":"2.0","id":7,"result":{}}`, ""},
		{"bad response", `{"id":7,"result":{}}`, "null:-32600"},
		{"batch", `[` + ping + `,{"jsonrpc":"2.0","method":"notifications/initialized"},` + call(8, "slow") + `,1]`,
			"[7:ok 8:ok null:-32600]"},
		{"batch with one id twice", `[` + ping + `,` + ping + `]`, "[7:ok null:-32600]"},
		{"batch of notifications", `[{"jsonrpc":"2.0","method":"notifications/initialized"}]`, ""},
		{"empty batch", `[]`, "null:-32600"},
		{"long batch", `[` + strings.Repeat("1,", maxBatch) + `1]`, "null:-32600"},
		{"in flight at the end", call(8, "slow"), "8:ok"},
		{"cancelled", call(8, "slow") + "\n" + `{"jsonrpc":"2.0","method":"notifications/cancelled",` +
			`"params":{"requestId":8}}`, ""},
		{"cancelled in a batch",
			`[` + ping + `,` + call(8, "slow") +
				`,{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":8}}]`, "[7:ok]"},
		{"id in use", call(8, "slow") + "\n" + call(8, "slow"), "8:ok null:-32600"},
		{"question open at the end", call(8, "ask"), "8:ok elicitation/create"},
		{"listen open at the end",
			`{"jsonrpc":"2.0","id":"l","method":"subscriptions/listen",` +
				`"params":{` + modern + `,"notifications":{"toolsListChanged":true}}}`,
			`"l":ok notifications/subscriptions/acknowledged`},
	}
)

func TestEachLineGetsItsAnswerAndTheSessionGoesOn(t *testing.T) {
	for _, c := range lines {
		t.Run(c.name, func(t *testing.T) {
			got := outcomes(t, initialize+"\n"+c.line+"\n"+last)
			others := slices.DeleteFunc(slices.Clone(got),
				func(s string) bool { return s == `"init":ok` || s == `"last":ok` })
			if len(got)-len(others) != 2 || strings.Join(others, " ") != c.want {
				t.Errorf("got %v, want %s between init and last", got, c.want)
			}
		})
	}
}

func TestCancellingTheContextEndsASessionWithOpenInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		idle, typing := io.Pipe()
		defer typing.Close()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		start := time.Now()
		err := serve(ctx, io.MultiReader(strings.NewReader(initialize+"\n"+call(1, "slow")+"\n"), idle), io.Discard)
		if err != nil || time.Since(start) != time.Second {
			t.Errorf("ended after %v with %v", time.Since(start), err)
		}
	})
}

func TestBrokenStreamsEndTheSession(t *testing.T) {
	broken := errors.New("broken")
	if err := serve(t.Context(), iotest.ErrReader(broken), io.Discard); !errors.Is(err, broken) {
		t.Errorf("broken input: %v", err)
	}
	gone, out := io.Pipe()
	gone.CloseWithError(broken)
	idle, typing := io.Pipe()
	defer typing.Close()
	if err := serve(t.Context(), io.MultiReader(strings.NewReader(ping+"\n"), idle), out); !errors.Is(err, broken) {
		t.Errorf("broken output: %v", err)
	}
}

func FuzzFraming(f *testing.F) {
	for _, c := range lines {
		f.Add(c.line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if strings.Contains(line, "last") {
			t.Skip("the line could take or cancel the probe's ID")
		}
		if got := outcomes(t, initialize+"\n"+line+"\n"+last); !slices.Contains(got, `"last":ok`) {
			t.Errorf("the session did not go on: %v", got)
		}
	})
}

func TestAnEndedSessionIsNotHeldByItsContext(t *testing.T) {
	out := new(bytes.Buffer)
	held := weak.Make(out)
	if err := serve(t.Context(), strings.NewReader(ping), out); err != nil {
		t.Fatal(err)
	}
	// The session's goroutines may need a moment to return.
	for start := time.Now(); held.Value() != nil; time.Sleep(time.Millisecond) {
		if runtime.GC(); time.Since(start) > 30*time.Second {
			t.Fatal("the session's output is still reachable")
		}
	}
}
