// Package stdio frames JSON-RPC as lines. The SDK's own transport ends the
// session on the first bad line and loses the replies that are in flight when
// the input ends. This one answers a bad line with an error, and holds the end
// of the input back until every call has its reply.
package stdio

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

const (
	maxBatch     = 1000
	cancelMethod = "notifications/cancelled"
	// grace is how long the last replies may take once the context has ended.
	grace = time.Second
)

// Transport serves one session, which ends with In or with the context given
// to Connect. It closes neither stream.
type Transport struct {
	In           io.Reader
	Out          io.Writer
	MaxLineBytes int
}

// Connect starts reading.
func (t *Transport) Connect(ctx context.Context) (sdk.Connection, error) {
	open, stop := context.WithCancel(context.Background())
	c := &conn{
		out: t.Out, ending: make(chan struct{}), done: open.Done(), stop: stop,
		inbox: make(chan jsonrpc.Message), wrote: make(chan struct{}, 1),
		open: map[jsonrpc.ID]*openCall{}, atHangUp: map[waiter]jsonrpc.Message{},
	}
	// A context that outlives the session must not hold on to it.
	release := context.AfterFunc(ctx, c.end)
	context.AfterFunc(open, func() { release() })
	go c.readLines(bufio.NewReader(t.In), t.MaxLineBytes)
	return c, nil
}

type conn struct {
	// After ending nothing more is read, and after done nothing is awaited.
	ending chan struct{}
	done   <-chan struct{}
	stop   func()
	inbox  chan jsonrpc.Message
	// readErr is set before inbox is closed.
	readErr error
	wrote   chan struct{}

	writing sync.Mutex
	out     io.Writer

	mu   sync.Mutex
	open map[jsonrpc.ID]*openCall
	// atHangUp holds the messages that are read in the name of a client that has
	// gone, to end what would otherwise wait for it forever.
	atHangUp map[waiter]jsonrpc.Message
}

// waiter is a listen of the client's, or a question of ours.
type waiter struct {
	id   jsonrpc.ID
	ours bool
}

// openCall is a request that the SDK has yet to answer.
type openCall struct {
	*replies
	// cancelled calls get no reply, as the protocol asks.
	cancelled bool
}

// replies collects the answers to one line.
type replies struct {
	batch   bool
	missing int
	ready   [][]byte
}

// line is nil while answers are missing, and when none is due.
func (r *replies) line() []byte {
	switch {
	case r.missing > 0 || len(r.ready) == 0:
		return nil
	case r.batch:
		return append(append([]byte("["), bytes.Join(r.ready, []byte(","))...), ']')
	}
	return r.ready[0]
}

func (c *conn) readLines(in *bufio.Reader, limit int) {
	defer close(c.inbox)
	for c.readErr == nil {
		var messages []jsonrpc.Message
		line, reply, err := readLine(in, limit)
		if len(line) > 0 {
			messages, reply = c.admit(line)
		}
		if c.readErr = c.writeLine(reply); c.readErr == nil {
			c.readErr = err
		}
		for _, message := range messages {
			select {
			case c.inbox <- message:
			case <-c.done:
				c.readErr = io.EOF
				return
			}
		}
	}
}

// admit returns the messages of a line, and its reply if that is complete
// without the SDK. Batches left the protocol in 2025-06-18, but a client that
// sends one is served all the same.
func (c *conn) admit(line []byte) (messages []jsonrpc.Message, reply []byte) {
	// Decoding would put U+FFFD in place of each such byte, and GitLab would store that.
	// Half the bytes of UTF-16 are zero, and it may be valid UTF-8 all the same.
	if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
		return nil, refuse(requestID(line), jsonrpc.CodeParseError,
			"the line is not UTF-8 text, so nothing was done. Have the client or the shell write UTF-8")
	}
	answers := &replies{batch: line[0] == '['}
	parts := make([]json.RawMessage, 1)
	var target any = &parts[0]
	if answers.batch {
		target = &parts
	}
	if err := json.Unmarshal(line, target); err != nil {
		return nil, refuse(gjson.Result{}, jsonrpc.CodeParseError, "the line is not one JSON value: %v", err)
	}
	if len(parts) == 0 || len(parts) > maxBatch {
		return nil, refuse(gjson.Result{}, jsonrpc.CodeInvalidRequest, "a batch holds 1 to %d messages", maxBatch)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, part := range parts {
		message, refused := decode(part)
		switch message := message.(type) {
		case *jsonrpc.Response:
			delete(c.atHangUp, waiter{message.ID, true})
		case *jsonrpc.Request:
			switch {
			case c.open[message.ID] != nil:
				refused = refuse(gjson.Result{}, jsonrpc.CodeInvalidRequest,
					"the id %.100v belongs to a request that is still running", message.ID.Raw())
			case message.IsCall():
				c.open[message.ID] = &openCall{replies: answers}
				answers.missing++
			case message.Method == cancelMethod:
				if id, _ := jsonrpc.MakeID(gjson.GetBytes(message.Params, "requestId").Value()); c.open[id] != nil {
					c.open[id].cancelled = true
				}
			}
		}
		if refused != nil {
			answers.ready = append(answers.ready, refused)
		} else {
			messages = append(messages, message)
		}
	}
	return messages, answers.line()
}

func (c *conn) Read(context.Context) (jsonrpc.Message, error) {
	end := io.EOF
	select {
	case message, ok := <-c.inbox:
		if ok {
			return message, nil
		}
		end = c.readErr
	case <-c.ending:
	case <-c.done:
		return nil, io.EOF
	}
	for {
		standIn, busy := c.nextAtHangUp()
		if standIn != nil {
			return standIn, nil
		}
		if !busy {
			return nil, end
		}
		select {
		case <-c.wrote:
		case <-c.done:
			return nil, io.EOF
		}
	}
}

// end cancels the running calls on the client's behalf, so that they still reply.
func (c *conn) end() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id := range c.open {
		c.atHangUp[waiter{id, false}] = cancellation(id)
	}
	close(c.ending)
	c.wake()
	time.AfterFunc(grace, c.stop)
}

func cancellation(id jsonrpc.ID) *jsonrpc.Request {
	params, _ := json.Marshal(map[string]any{"requestId": id.Raw()}) // A string or a number.
	return &jsonrpc.Request{Method: cancelMethod, Params: params}
}

// wake has a Read that waits for the last replies look again.
func (c *conn) wake() {
	select {
	case c.wrote <- struct{}{}:
	default:
	}
}

func (c *conn) nextAtHangUp() (standIn jsonrpc.Message, busy bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for key, message := range c.atHangUp {
		delete(c.atHangUp, key)
		return message, true
	}
	return nil, len(c.open) > 0
}

func (c *conn) Write(ctx context.Context, message jsonrpc.Message) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	line, err := encode(message)
	if err != nil {
		return err
	}
	err = c.writeLine(c.track(message, line))
	c.wake()
	return err
}

// track notes what an outgoing message settles or begins to wait for, and
// returns the line that is now due.
func (c *conn) track(message jsonrpc.Message, line []byte) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch message := message.(type) {
	case *jsonrpc.Response:
		if call := c.open[message.ID]; call != nil {
			delete(c.open, message.ID)
			delete(c.atHangUp, waiter{message.ID, false})
			if call.missing--; !call.cancelled {
				call.ready = append(call.ready, line)
			}
			return call.line()
		}
	case *jsonrpc.Request:
		if message.IsCall() {
			gone := &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "the client closed its input"}
			c.atHangUp[waiter{message.ID, true}] = &jsonrpc.Response{ID: message.ID, Error: gone}
		} else if message.Method == "notifications/subscriptions/acknowledged" {
			listen := gjson.GetBytes(message.Params, "_meta."+gjson.Escape(sdk.MetaKeySubscriptionID))
			id, _ := jsonrpc.MakeID(listen.Value())
			c.atHangUp[waiter{id, false}] = cancellation(id)
		}
	}
	return line
}

func (c *conn) writeLine(line []byte) error {
	if line == nil {
		return nil
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	_, err := c.out.Write(append(line, '\n'))
	return err
}

func (c *conn) Close() error {
	c.stop()
	return nil
}

func (c *conn) SessionID() string { return "" }
