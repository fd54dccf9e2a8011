package mcphttp

import (
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	// A body has bodyGrace to arrive, and a second more for each bodyRate bytes
	// that do, so a large upload on a slow line passes and a trickle does not.
	bodyGrace = 5 * time.Second
	bodyRate  = 32 << 10
	// smallBody is read without waiting for room, so that a cancellation or an
	// answer to a form never queues behind the call that it is about.
	smallBody = 16 << 10
)

// readBody leaves a large body unread until the exchange has room for it.
func (h *Handler) readBody(w http.ResponseWriter, r *http.Request, e *exchange) (string, *refusal) {
	if r.ContentLength == 0 {
		return "", nil
	}
	limit := h.options.MaxBodyBytes
	body := &pacedReader{body: http.MaxBytesReader(w, r.Body, limit), control: http.NewResponseController(w)}
	var text strings.Builder
	err := body.appendTo(&text, smallBody+1)
	if err == nil && text.Len() > smallBody {
		size := r.ContentLength
		if size < 0 {
			size = limit
		}
		if !e.take(size, e.client.share.bodyBytes, h.share.bodyBytes) {
			return "", cancelledWhileWaiting()
		}
		text.Grow(int(max(r.ContentLength, 0)))
		err = body.appendTo(&text, limit)
		e.giveBack(max(size-int64(text.Len()), 0), e.client.share.bodyBytes, h.share.bodyBytes)
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return "", tooLarge(limit)
	}
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		w.Header().Set("Connection", "close")
		return "", refusef(http.StatusRequestTimeout,
			"The request's body arrived too slowly, so nothing was done. Send it again.")
	case err != nil:
		return "", refusef(http.StatusBadRequest, "The request's body broke off, so nothing was done. Send it again.")
	case !utf8.ValidString(text.String()):
		// Decoding would put U+FFFD in place of each such byte, and GitLab would store that.
		return "", refusef(http.StatusBadRequest,
			"The request's body is not UTF-8 text, so nothing was done. Send it as UTF-8.")
	}
	return strings.TrimPrefix(text.String(), "\ufeff"), nil
}

func tooLarge(limit int64) *refusal {
	return refusef(http.StatusRequestEntityTooLarge,
		"The request is larger than %d bytes. Send less, or have the operator raise --max-request-body-bytes.", limit)
}

type pacedReader struct {
	body     io.Reader
	control  *http.ResponseController
	deadline time.Time
}

// appendTo reads up to n bytes. The clock runs only meanwhile.
func (p *pacedReader) appendTo(text *strings.Builder, n int64) error {
	p.deadline = time.Now().Add(bodyGrace)
	_, err := io.CopyBuffer(text, io.LimitReader(p, n), make([]byte, 2<<10))
	if err == nil {
		_ = p.control.SetReadDeadline(time.Time{})
	}
	return err
}

func (p *pacedReader) Read(buffer []byte) (int, error) {
	_ = p.control.SetReadDeadline(p.deadline) // An embedder's writer may not have deadlines.
	n, err := p.body.Read(buffer)
	p.deadline = p.deadline.Add(time.Duration(n) * time.Second / bodyRate)
	return n, err
}
