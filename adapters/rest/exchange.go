package rest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

var (
	errSilence = errors.New("the connection went silent")
	errReplay  = errors.New("the stream was reset")
)

// exchange is one attempt at a request.
type exchange struct {
	*Instance
	prefix  string
	request *core.Request
	token   string
	job     bool

	// watchdog cancels the exchange after Options.Timeout of silence.
	watchdog *time.Timer
	// connected is set once a byte may have left.
	connected atomic.Bool
	// transient is set after a failure that another attempt may not meet.
	transient bool
}

func (c *Client) newExchange(prefix string, request *core.Request, token string) *exchange {
	return &exchange{Instance: c.instance, prefix: prefix, request: request, token: token, job: c.tokens.Job}
}

func (e *exchange) run(caller context.Context) (*core.Response, error) {
	ctx, cancel := context.WithCancelCause(caller)
	var written atomic.Bool
	request, err := e.build(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		WroteHeaders: func() { written.Store(true) },
		GotConn: func(httptrace.GotConnInfo) {
			e.connected.Store(true)
			// HTTP/2 replays any request without a body after some resets.
			if written.Load() && !isRead(e.request.Method) {
				cancel(errReplay)
			}
		},
	}))
	if err != nil {
		cancel(nil)
		return nil, core.Errorf(core.Invalid, "The request could not be built: %s", e.scrub(err.Error()))
	}
	// client-go drops the body of a 404 and streams to nobody outside its own
	// package, so the answer is taken before it looks.
	var answer *http.Response
	request.SetResponseHandler(func(response *http.Response) error {
		answer = new(*response)
		response.Body = http.NoBody
		return nil
	})
	started := time.Now()
	e.watchdog = time.AfterFunc(e.options.Timeout, func() { cancel(errSilence) })
	_, err = e.api.Do(request, nil)
	e.watchdog.Stop()
	if answer == nil {
		defer cancel(nil)
		if caller.Err() != nil {
			return nil, caller.Err()
		}
		return nil, e.explain(cmp.Or(context.Cause(ctx), err))
	}
	e.options.Logger.DebugContext(ctx, "gitlab request", "method", e.request.Method, "path", e.request.Path,
		"status", answer.StatusCode, "ms", time.Since(started).Milliseconds())
	body := &download{exchange: e, body: answer.Body, ctx: ctx, cancel: cancel}
	if err := e.checkArrival(answer); err != nil {
		body.Close()
		return nil, err
	}
	return e.toResponse(answer, body), nil
}

// toResponse hands a successful body on as a stream. Any other is read here,
// because a proxy's error page may echo the request's headers.
func (e *exchange) toResponse(answer *http.Response, body io.ReadCloser) *core.Response {
	header := make(map[string]string, len(answer.Header))
	for name, values := range answer.Header {
		header[strings.ToLower(name)] = e.scrub(strings.Join(values, ", "))
	}
	response := &core.Response{Status: answer.StatusCode, Header: header, Body: body}
	if answer.StatusCode >= 300 {
		defer body.Close()
		text, _ := io.ReadAll(io.LimitReader(body, maxErrorBody)) // The status stands even if the body breaks off.
		response.Body = io.NopCloser(strings.NewReader(e.scrub(string(text))))
	}
	return response
}

func (e *exchange) build(ctx context.Context) (*retryablehttp.Request, error) {
	target, err := url.Parse(e.base.String() + e.prefix + e.request.Path)
	if err != nil {
		return nil, err
	}
	// One unescaped character would make net/url escape the path anew, turning %2F into a slash.
	if !strings.HasSuffix(target.EscapedPath(), e.prefix+e.request.Path) {
		return nil, errors.New("its path is not escaped")
	}
	target.RawQuery = e.request.Query.Encode()
	request, err := e.api.NewRequestToURL(e.request.Method, target, nil, nil)
	if err != nil {
		return nil, err
	}
	request = request.WithContext(ctx)
	for name, values := range e.options.Header {
		request.Header[http.CanonicalHeaderKey(name)] = values
	}
	for name, value := range e.request.Header {
		request.Header.Set(name, value)
	}
	authorize(request.Header, e.token, e.job)

	content, size, contentType := encodeBody(e.request)
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	// On a broken connection net/http replays what looks harmless, unless its
	// body cannot be rewound. So what must not repeat gets one, even if empty.
	request.GetBody = nil
	if size > 0 || !e.request.Repeatable && replayedWhenEmpty(request.Request) {
		request.Body, request.ContentLength = io.NopCloser(&upload{e, content}), size
	}
	return request, nil
}

func replayedWhenEmpty(request *http.Request) bool {
	return isRead(request.Method) || request.Header.Get("Idempotency-Key")+request.Header.Get("X-Idempotency-Key") != ""
}

func isRead(method string) bool { return method == http.MethodGet || method == http.MethodHead }

// encodeBody never buffers a file, and always knows the length, which object
// storage behind GitLab may insist on.
func encodeBody(request *core.Request) (content io.Reader, size int64, contentType string) {
	file := request.Upload
	switch {
	case file == nil && request.Body == "":
		return http.NoBody, 0, ""
	case file == nil:
		return strings.NewReader(string(request.Body)), int64(len(request.Body)), "application/json"
	case file.Field == "":
		return io.LimitReader(file.Content, file.Size), file.Size, "application/octet-stream"
	}
	// Writes to a buffer cannot fail.
	var frame bytes.Buffer
	form := multipart.NewWriter(&frame)
	for _, name := range slices.Sorted(maps.Keys(file.Form)) {
		for _, value := range file.Form[name] {
			_ = form.WriteField(name, value)
		}
	}
	_, _ = form.CreateFormFile(file.Field, file.Filename)
	fileAt := frame.Len()
	_ = form.Close()
	before, after := frame.Bytes()[:fileAt], frame.Bytes()[fileAt:]
	content = io.MultiReader(bytes.NewReader(before), io.LimitReader(file.Content, file.Size), bytes.NewReader(after))
	return content, int64(frame.Len()) + file.Size, form.FormDataContentType()
}

// upload holds the watchdog off while a request body flows.
type upload struct {
	exchange *exchange
	content  io.Reader
}

func (u *upload) Read(p []byte) (int, error) {
	if u.exchange.watchdog.Stop() {
		defer u.exchange.watchdog.Reset(u.exchange.options.Timeout)
	}
	return u.content.Read(p)
}

// download is a response body that fails when GitLab stalls or breaks off.
type download struct {
	exchange *exchange
	body     io.ReadCloser
	ctx      context.Context
	cancel   context.CancelCauseFunc
}

func (d *download) Read(p []byte) (int, error) {
	e := d.exchange
	e.watchdog.Reset(e.options.Timeout)
	n, err := d.body.Read(p)
	e.watchdog.Stop()
	switch {
	case err == nil || errors.Is(err, io.EOF):
		return n, err
	case errors.Is(context.Cause(d.ctx), errSilence):
		return n, core.Errorf(core.Timeout, "The answer from %s stalled midway for %s. "+
			"Try again, or raise GITLAB_MCP_REQUEST_TIMEOUT.", e.base.Host, e.options.Timeout)
	case d.ctx.Err() != nil:
		return n, d.ctx.Err()
	}
	return n, e.brokenOff(err)
}

func (d *download) Close() error {
	defer d.cancel(nil)
	return d.body.Close()
}
