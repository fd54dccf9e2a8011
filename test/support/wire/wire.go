// Package wire is an MCP client for tests. It speaks lines of JSON-RPC and
// keeps each answer as it came, so sizes and large numbers stay exact.
package wire

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Client is for one goroutine. A broken session fails the test.
type Client struct {
	t      testing.TB
	in     io.Writer
	out    *bufio.Reader
	lastID int
}

// Dial opens a session with the server that reads in and writes out.
func Dial(t testing.TB, in io.Writer, out io.Reader) *Client {
	t.Helper()
	c := &Client{t: t, in: in, out: bufio.NewReader(out)}
	c.request("initialize",
		`{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`)
	c.send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return c
}

// Result is a tool's answer in both forms.
type Result struct {
	Text    string
	Value   action.JSON
	IsError bool
}

// Call runs a tool.
func (c *Client) Call(tool string, arguments action.Args) Result {
	c.t.Helper()
	return c.CallAtOnce(tool, arguments)[0]
}

// CallAtOnce sends a few calls of a tool before it reads any answer.
func (c *Client) CallAtOnce(tool string, calls ...action.Args) (results []Result) {
	c.t.Helper()
	var params []action.JSON
	for _, arguments := range calls {
		params = append(params, action.JSON("{}").With("name", tool).With("arguments", arguments))
	}
	for _, r := range c.request("tools/call", params...) {
		results = append(results, Result{r.Str("content.0.text"), r.Get("structuredContent"), r.Bool("isError")})
	}
	return results
}

// Execute runs an action on the dynamic surface.
func (c *Client) Execute(id string, args action.Args) Result {
	c.t.Helper()
	return c.Call("gitlab_execute_action", action.Args{"action": id, "params": args})
}

func (c *Client) send(message action.JSON) {
	c.t.Helper()
	if _, err := io.WriteString(c.in, string(message)+"\n"); err != nil {
		c.t.Fatal(err)
	}
}

// request sends a request for each of params, and returns their results in that order.
func (c *Client) request(method string, params ...action.JSON) []action.JSON {
	c.t.Helper()
	firstID, results := c.lastID+1, make([]action.JSON, len(params))
	for _, p := range params {
		c.lastID++
		c.send(action.JSON(`{"jsonrpc":"2.0"}`).With("id", c.lastID).With("method", method).With("params", p))
	}
	for waiting := len(params); waiting > 0; {
		line, err := c.out.ReadString('\n')
		message := action.JSON(strings.TrimSpace(line))
		if err != nil || message.Has("error") {
			c.t.Fatalf("%s %.200s: %s %v", method, params, message, err)
		}
		if message.Has("result") {
			results[message.Int("id")-firstID] = message.Get("result")
			waiting--
		}
	}
	return results
}
