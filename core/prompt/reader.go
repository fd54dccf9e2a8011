package prompt

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/parallel"
)

const (
	pageSize = 100
	// readsAtOnce bounds the reads that one prompt has in flight.
	readsAtOnce = 6
)

// reader makes a prompt's reads side by side, and remembers what each could not cover.
type reader struct {
	ctx     context.Context
	session *core.Session
	queued  []queuedRead
	// readings are those whose gaps the report names.
	readings []*reading
	// refusal is an answer that every later request would get too.
	refusal atomic.Pointer[error]
}

type queuedRead struct {
	actionID string
	args     action.Args
	into     *reading
}

// read queues a read. The reading is empty until the next fetch or need.
func (r *reader) read(what, actionID string, args action.Args) *reading {
	into := &reading{what: what}
	r.readings = append(r.readings, into)
	r.queued = append(r.queued, queuedRead{actionID, args, into})
	return into
}

// skip returns the reading of something that cannot be read, for a reason given as a sentence.
func (r *reader) skip(what, reason string) *reading {
	unread := &reading{what: what, err: errors.New(reason)}
	r.readings = append(r.readings, unread)
	return unread
}

// fetch makes the reads that are queued.
func (r *reader) fetch() {
	parallel.Each(r.queued, readsAtOnce, r.fetchOne)
	r.queued = nil
}

func (r *reader) fetchOne(read queuedRead) {
	if refusal := r.refusal.Load(); refusal != nil {
		read.into.err = *refusal
		return
	}
	out, err := r.session.Read(r.ctx, read.actionID, read.args)
	if code := core.ErrorCode(err); code == core.RateLimited || code == core.Unauthenticated {
		r.refusal.Store(&err)
	}
	read.into.fill(out, err)
}

// need makes the reads that are queued, and fails unless one of these succeeded.
func (r *reader) need(anyOf ...*reading) error {
	r.fetch()
	for _, read := range anyOf {
		if read.err == nil {
			return nil
		}
	}
	return anyOf[0].err
}

// lookUp reads at once something that the report does not show, and so cannot lack.
func (r *reader) lookUp(actionID string, args action.Args) (action.JSON, error) {
	out, err := r.session.Read(r.ctx, actionID, args)
	return out.Value, err
}

// overlook keeps a reading out of the gaps.
func (r *reader) overlook(unwanted *reading) {
	r.readings = slices.DeleteFunc(r.readings, func(read *reading) bool { return read == unwanted })
}

// gaps says what was not read, or only in part.
func (r *reader) gaps() []string {
	return nonEmpty(mapped(r.readings, (*reading).gap))
}
