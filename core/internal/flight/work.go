package flight

import (
	"context"
	"runtime"
)

// CredentialBulkReads bounds the reads with scan or each at once, which keep their
// rows until they end. More would gain nothing, as one uses all of CredentialRequests.
const CredentialBulkReads = 2

// credentialProcessors leaves half of them to everybody else. Go's scheduler
// shares by goroutine, so it would give a credential with many calls nearly all.
func credentialProcessors() int { return (runtime.GOMAXPROCS(0) + 1) / 2 }

// Compute runs a step once the credential has a processor free. The step must
// wait for nothing that needs one, so it must not make a request or call Compute.
func (p *Pool) Compute(step func()) {
	p.processors <- struct{}{}
	defer func() { <-p.processors }()
	step()
}

// Compute is that of the credential's pool, for a call that may have a stream open.
func (c *Call) Compute(step func()) {
	c.Rest()
	c.credential.Compute(step)
}

// Work waits for a processor, for the reader of a stream to work on a piece.
// The call has it until Rest, which every wait of this package begins with.
func (c *Call) Work() {
	c.credential.processors <- struct{}{}
	if hadOne := c.working.Swap(true); hadOne {
		<-c.credential.processors
	}
}

// Rest gives back the processor that Work took, if there is one.
func (c *Call) Rest() {
	if c.working.Swap(false) {
		<-c.credential.processors
	}
}

// BulkRead waits until one may begin. Call done, once, at its end.
func (p *Pool) BulkRead(ctx context.Context) (done func(), err error) {
	if err := enter(ctx, p.bulkReads); err != nil {
		return nil, err
	}
	return func() { <-p.bulkReads }, nil
}
