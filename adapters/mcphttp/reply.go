package mcphttp

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	// keepAliveEvery is well within the minute of silence at which proxies hang up.
	keepAliveEvery = 15 * time.Second
	// writeTimeout frees what a client that has stopped reading holds.
	writeTimeout = time.Minute
	eventStream  = "text/event-stream"
)

// reply is what the SDK writes to. It keeps a silent event stream alive, and
// turns the SDK's plain-text refusals into JSON-RPC errors.
type reply struct {
	w        http.ResponseWriter
	id       action.JSON
	draining *atomic.Bool
	// header is the SDK's own, which it changes without our lock.
	header http.Header

	mu    sync.Mutex
	timer *time.Timer
	// mayStream allows a keep-alive: the answer is an event stream, or will be
	// one unless it fails.
	mayStream, started, finished bool
	// refused is the status of a plain-text refusal.
	refused int
	// late is set when the SDK chose an error status after a keep-alive had
	// opened the stream, so that its error must go out as an event.
	late bool
	// replaced is set when a refusal of ours went out, and the SDK's answer must not.
	replaced bool
}

func newReply(w http.ResponseWriter, id action.JSON, draining *atomic.Bool, mayStream bool) *reply {
	r := &reply{w: w, id: id, draining: draining, header: http.Header{}, mayStream: mayStream}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.timer = time.AfterFunc(keepAliveEvery, r.keepAlive)
	return r
}

func (r *reply) Header() http.Header { return r.header }

func (r *reply) WriteHeader(status int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if strings.HasPrefix(r.header.Get("Content-Type"), "text/plain") {
		r.refused = status
		r.header.Set("Content-Type", "application/json")
	}
	r.late = r.started && status >= 400
	r.start(status, r.header)
}

func (r *reply) start(status int, header http.Header) {
	_ = http.NewResponseController(r.w).SetWriteDeadline(time.Now().Add(writeTimeout))
	if r.started {
		return
	}
	r.started, r.mayStream = true, header.Get("Content-Type") == eventStream
	out := r.w.Header()
	maps.Copy(out, header)
	if r.mayStream {
		out.Set("X-Accel-Buffering", "no")
	}
	if r.draining.Load() {
		out.Set("Connection", "close")
	}
	r.w.WriteHeader(status)
}

func (r *reply) Write(data []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	size := len(data)
	if r.replaced {
		return size, nil
	}
	r.start(http.StatusOK, r.header)
	if r.refused != 0 {
		data = []byte(refusef(r.refused, "%.500s", strings.TrimSpace(string(data))).answering(r.id).body())
	}
	if r.late {
		data = fmt.Appendf(nil, "event: message\ndata: %s\n\n", data)
	}
	_, err := r.w.Write(data)
	return size, err
}

// refuse answers in place of the SDK, unless an answer has begun.
func (r *reply) refuse(refused *refusal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.started && !r.finished {
		r.started, r.replaced, r.mayStream = true, true, false
		refused.answering(r.id).write(r.w)
	}
}

func (r *reply) Flush() {
	r.mu.Lock()
	defer r.mu.Unlock()
	_ = http.NewResponseController(r.w).Flush()
}

func (r *reply) keepAlive() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.finished {
		return
	}
	if r.mayStream {
		r.start(http.StatusOK, http.Header{"Content-Type": {eventStream}, "Cache-Control": {"no-cache, no-transform"}})
		_, _ = io.WriteString(r.w, ": keep-alive\n\n")
		_ = http.NewResponseController(r.w).Flush()
	}
	r.timer.Reset(keepAliveEvery)
}

func (r *reply) finish() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.finished = true
	r.timer.Stop()
}
