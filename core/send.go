package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/etag"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/facts"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/ledger"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/page"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/request"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/version"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/view"
)

// statusAccepted answers a write that GitLab will carry out later.
const statusAccepted = 202

// sender is the third step: the one place where an action's request leaves.
type sender struct {
	options  *Options
	top      *Entry
	link     *link
	access   *access
	admitter *admitter
	gate     *gate
	files    Files
	progress func(done, total int64, message string)
	mask     func(text string) string
	memory   content.Memory

	mu sync.Mutex
	// operations are the GraphQL requests that were sent.
	operations []string
	// These say what the answers held, which decides how they are masked.
	plainValues, variables, rawGraphQL bool
}

// exchange is a request that has left, or was planned.
type exchange struct {
	// response is a success whose body is still to be read. It is nil for a planned write.
	response *Response
	route    route.Route
	fitted   version.Fitted
	harms    []string
	// settle is nil for a read.
	settle func(ledger.State)
}

// finish enters in the ledger how a write ended, and returns err.
func (x exchange) finish(err error) error {
	switch {
	case x.settle == nil:
	case err == nil:
		x.settle(ledger.Sent)
	case ErrorCode(err) != OutcomeUnknown:
		x.settle(ledger.Failed)
	}
	return err
}

// send sends an action's route and reads the answer.
func (s *sender) send(ctx context.Context, entry *Entry, args action.Args, room int) (action.Output, error) {
	args, err := param.Normalize(args) // An action's code may have put in Go values.
	if err != nil {
		return action.Output{}, asInvalid(err)
	}
	var query *content.Query
	if entry.action.Download {
		if query, err = content.NewQuery(ctx, args, room, s.mask); err != nil {
			return action.Output{}, Errorf(Invalid, "%s: %v.", entry.ID, err)
		}
		query.Memory = s.memory
	}
	x, err := s.start(ctx, entry, args)
	if err != nil || x.response == nil {
		return action.Output{Planned: err == nil}, x.finish(err)
	}
	defer x.response.Body.Close()
	if entry.action.Download {
		stream(x.response)
	}
	if entry.action.Download && args.Has(param.OutputPath) {
		_ = x.finish(nil)
		return s.save(ctx, entry, x, args)
	}
	out, err := readAnswer(entry, x, query, room)
	if err != nil {
		return action.Output{}, x.finish(s.explain(entry, args, err))
	}
	out.Status = x.response.Status
	x.fitted.Apply(&out)
	s.admitter.sift(&out)
	s.noteForMasking(entry, out.Value)
	if out.Status == 304 {
		out.Notices = append(out.Notices, "Nothing changed: it was already so.")
	}
	if entry.Kind != action.Read && out.Status != statusAccepted && out.Value.IsObject() {
		out.Notices = append(out.Notices, view.Ignored(entry.spec(), args, out.Value)...)
	}
	return out, x.finish(nil)
}

// open sends an action's route and leaves the answer to the caller.
func (s *sender) open(ctx context.Context, entry *Entry, args action.Args) (*action.Stream, error) {
	args, err := param.Normalize(args)
	if err != nil {
		return nil, asInvalid(err)
	}
	x, err := s.start(ctx, entry, args)
	if err := x.finish(err); err != nil {
		return nil, err
	}
	if x.response == nil {
		return &action.Stream{ReadCloser: io.NopCloser(strings.NewReader("")), Metadata: "{}"}, nil
	}
	stream(x.response)
	return &action.Stream{ReadCloser: x.response.Body, Metadata: fileMetadata(x.response)}, nil
}

// start builds the request, has policy judge it, and sends it unless it is only planned.
func (s *sender) start(ctx context.Context, entry *Entry, args action.Args) (x exchange, err error) {
	built, err := s.build(ctx, entry, args, &x)
	if err != nil {
		return x, err
	}
	if x.harms, err = s.admitter.judge(ctx, entry, args); err != nil {
		return x, err
	}
	upload, closeUpload, err := s.upload(entry.action, args, built)
	if err != nil {
		return x, err
	}
	defer closeUpload()
	if entry.Kind != action.Read {
		x.settle, err = s.gate.pass(ctx, newWrite(entry, args, built, upload, x.harms))
		if x.settle == nil {
			return x, err
		}
	}
	repeatable := entry.Kind == action.Read && !entry.action.NoRetry
	var response *Response
	if x.route.IsGraphQL() {
		response, err = s.doGraphQL(ctx, x.route, newOperation(entry.action, built, repeatable))
	} else {
		response, err = s.doREST(ctx, entry, newRequest(built, upload, repeatable))
	}
	if errors.Is(err, etag.ErrUnchanged) {
		return x, err
	}
	if err == nil {
		err = s.link.checkStatus(ctx, response, built.Method+" "+built.Path)
	}
	if err != nil {
		return x, s.explain(entry, args, err)
	}
	x.response = response
	return x, nil
}

// build makes the request that this instance takes, and notes its route in x.
func (s *sender) build(ctx context.Context, entry *Entry, args action.Args, x *exchange) (request.Request, error) {
	spec := entry.spec()
	instance := func() version.Version { return s.access.version(ctx) }
	var err error
	if x.route, err = routeForVersion(entry, spec.Choose(args), instance); err != nil {
		return request.Request{}, err
	}
	if x.fitted, err = version.Fit(spec.Params, args, instance); err != nil {
		return request.Request{}, Errorf(Invalid, "%s: %v.", entry.ID, err)
	}
	built, err := request.Build(spec, x.route, x.fitted.Args)
	if p := spec.Find(param.Cursor); err == nil && p != nil && p.Local {
		err = page.ApplyCursor(built.Query, args.Str(param.Cursor))
	}
	if err != nil {
		return built, Errorf(Invalid, "%s: %v.", entry.ID, err)
	}
	built.Add(x.fitted.Renamed)
	if entry.action.Paid != "" && x.route.String() != entry.action.OlderRoute {
		x.route, err = s.operationForTier(ctx, entry, built.Body)
		built.Path = x.route.Path
	}
	return built, err
}

// routeForVersion returns the chosen route, or the action's OlderRoute on an instance that lacks it.
func routeForVersion(entry *Entry, chosen route.Route, instance func() version.Version) (route.Route, error) {
	since := cmp.Or(entry.action.Since, facts.Since(chosen.String()))
	switch {
	case since == "" || !instance().Before(since):
		return chosen, nil
	case entry.action.OlderRoute != "":
		return route.Of(entry.action.OlderRoute), nil
	}
	return chosen, Errorf(Withheld, "%s needs GitLab %s, and this instance runs %s.", entry.ID, since, instance())
}

func newWrite(entry *Entry, args action.Args, built request.Request, upload *Upload, harms []string) ledger.Write {
	whole := action.Marshal(built)
	if upload != nil {
		whole = whole.With("upload", fmt.Sprintf("%s, %d bytes", upload.Filename, upload.Size))
	}
	return ledger.Write{
		Target: args.Str(entry.spec().Home("")), Method: built.Method, Path: built.Path, Request: whole, Harms: harms,
	}
}

func newRequest(built request.Request, upload *Upload, repeatable bool) *Request {
	rest := &Request{Method: built.Method, Path: built.Path, Query: built.Query, Upload: upload, Repeatable: repeatable}
	if len(built.Body) > 0 && upload == nil {
		rest.Body = action.Marshal(built.Body)
	}
	return rest
}

// doREST sends a request, conditionally if it is the very one that a watcher repeats.
func (s *sender) doREST(ctx context.Context, entry *Entry, request *Request) (*Response, error) {
	tags := etag.From(ctx)
	if tags == nil || entry != s.top || request.Method != "GET" {
		return s.link.do(ctx, request)
	}
	if tags.Known != "" {
		request.Header = map[string]string{"If-None-Match": tags.Known}
	}
	response, err := s.link.do(ctx, request)
	if err == nil && response.Status == 304 {
		response.Body.Close()
		return nil, etag.ErrUnchanged
	}
	if err == nil && response.Status == 200 {
		tags.Received = response.Header["etag"]
	}
	return response, err
}

// noteForMasking records what an answer holds, so that a job which passes it on
// is masked as the action that it came from would be.
func (s *sender) noteForMasking(entry *Entry, value action.JSON) {
	hasValues := strings.Contains(string(value), `"value"`)
	if !hasValues {
		return
	}
	plain := entry.declared().PlainValues
	s.mu.Lock()
	defer s.mu.Unlock()
	s.plainValues, s.variables = s.plainValues || plain, s.variables || !plain
	s.rawGraphQL = s.rawGraphQL || entry.action.Raw && entry.route.IsGraphQL()
}

func (s *sender) masker() view.Masker {
	s.mu.Lock()
	defer s.mu.Unlock()
	masker := s.options.masker()
	masker.Reveals, masker.LoneValues = s.top.action.Reveals, s.rawGraphQL
	masker.PlainValues = s.top.action.PlainValues || s.plainValues && !s.variables
	return masker
}
