package core

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
)

var tooLarge = fmt.Sprintf("GitLab's answers to this call are over %d MiB. Ask for less, such as a smaller per_page, "+
	"or use a download action.", flight.CallBytes>>20)

// begin starts a call's account of what it has in flight.
func (l *link) begin(ctx context.Context) (context.Context, *flight.Call) {
	return flight.Begin(ctx, l.share, l.process)
}

// inTurn sends a request once the credential's share allows. The request counts
// until its body is closed, and what is read of that counts as held.
func (l *link) inTurn(ctx context.Context, send func() (*Response, error)) (*Response, error) {
	call := flight.From(ctx)
	done, err := call.Request(ctx)
	if err != nil {
		return nil, notSent{err}
	}
	body := &countedBody{ctx: ctx, call: call, done: sync.OnceFunc(done)}
	defer func() {
		if body.ReadCloser == nil { // also after a panic of the port
			body.done()
		}
	}()
	response, err := send()
	if err != nil {
		return nil, err
	}
	l.quota.note(response)
	counted := *response
	body.ReadCloser, body.status, counted.Body = response.Body, response.Status, body
	return &counted, nil
}

// notSent is the context's error for a request that was still waiting for its turn.
type notSent struct{ error }

func (n notSent) Unwrap() error { return n.error }

type countedBody struct {
	io.ReadCloser
	ctx    context.Context
	call   *flight.Call
	done   func()
	status int
	// streams is set for a body that passes through and is not kept.
	streams  bool
	streamed int
}

// freelyStreamed is how much of a stream is read before the work on it needs one of the credential's processors.
const freelyStreamed = 256 << 10

// computeFor runs a step as Compute does, for the call that got this answer.
func computeFor(response *Response, step func()) {
	if body, counted := response.Body.(*countedBody); counted {
		body.call.Compute(step)
	} else {
		step()
	}
}

// stream exempts an answer from the bytes that its call holds.
func stream(response *Response) {
	body := response.Body.(*countedBody)
	body.streams = true
	body.call.AllowSpare()
}

func (b *countedBody) Read(p []byte) (int, error) {
	b.call.Rest()
	n, err := b.ReadCloser.Read(p)
	if err != nil {
		b.done()
	}
	if b.streams {
		if b.streamed += n; b.streamed > freelyStreamed && err == nil {
			b.call.Work()
		}
		return n, err
	}
	if n == 0 {
		return n, err
	}
	if held := hold(b.ctx, b.call, n, b.status); held != nil {
		return n, held
	}
	return n, err
}

func (b *countedBody) Close() error {
	b.call.Rest()
	defer b.done()
	return b.ReadCloser.Close()
}

func hold(ctx context.Context, call *flight.Call, n, status int) error {
	err := call.Hold(ctx, n)
	if errors.Is(err, flight.ErrTooLarge) {
		return &Error{Code: Unavailable, Status: status, Message: tooLarge}
	}
	return err
}
