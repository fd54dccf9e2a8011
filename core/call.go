package core

import (
	"context"
	"errors"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// Call is a request to run one action.
type Call struct {
	// Action is any name that Engine.Entry takes.
	Action string
	// Args are coerced as the action's parameters require, and are not changed.
	// Every action also takes "scan" and "each": see docs/scan-and-each.md.
	Args action.Args
	// Confirm allows a destructive call, as does an argument "confirm".
	Confirm bool
	// AskToConfirm puts an unconfirmed destructive call to Asker instead of
	// refusing it.
	AskToConfirm bool
	// ReadOnly refuses a call that could change anything, in GitLab or on disk.
	ReadOnly bool
	// Asker is nil when the user cannot be asked.
	Asker Asker
	// Progress may be nil.
	Progress Progress
	// OnWrite, if set, hears of each write that left, before Session.Call
	// returns. It is for an audit log.
	OnWrite func(Write)
}

// Write is a request that was sent to change something. It holds no body.
type Write struct {
	// Action is the ID of the call's action.
	Action string
	// Method and Path are those of the request. GraphQL has MUTATION and the
	// operation's name, and a download has SAVE and the local path.
	Method, Path string
	// Target is the project or group that the request names, or "".
	Target string
	// State is "sent", "failed" or "unknown".
	State string
}

// Result is an answer in two forms, each complete and within the size limit.
type Result struct {
	// Value is a JSON object. A list is under "items", beside "pagination".
	Value action.JSON
	// Text is Markdown.
	Text  string
	Shape Shape
	// Image is the picture that a file holds, or nil. It is outside the size limit.
	Image *action.Image
	// ResourceURI names the resource that holds the same object, or is "".
	ResourceURI string
}

// Shape is the sort of a Result.
type Shape string

// The shapes.
const (
	List    Shape = "list"    // a read of several things
	Detail  Shape = "detail"  // a read of one
	Receipt Shape = "receipt" // the answer to a write, or safe mode's preview of it
)

// Call runs an action, and sends no write twice. Its error wraps an *Error or
// the context's error, or is the Asker's or a custom action's own, and says
// which writes were done before it. A write that safe mode stops is a result
// and not an error.
func (s *Session) Call(ctx context.Context, call Call) (result *Result, err error) {
	defer s.tidyError(&err)
	ctx, account := s.link.begin(ctx)
	defer account.Drop()
	entry, ok := s.engine.Entry(call.Action)
	if !ok {
		return nil, s.engine.unknownAction(call.Action)
	}
	if confirm := call.Args["confirm"]; confirm != nil && entry.spec().Find("confirm") == nil {
		confirmed, _ := param.Coerce(action.Param{Type: action.Boolean}, confirm)
		call.Confirm = call.Confirm || confirmed == true
		call.Args = call.Args.With(action.Args{"confirm": nil})
	}
	args, err := splitBulk(entry.spec(), call.Args)
	if err != nil {
		return nil, err
	}
	if call.Args = args.own; args.scan != nil || args.each != nil {
		done, err := s.newBulk(call, entry).perform(ctx, entry, args)
		if err != nil {
			return nil, err
		}
		return s.presenter().presentReport(entry, args.joined(), done)
	}
	done, err := s.newRun(call, entry).perform(ctx)
	if err != nil {
		return nil, pointToBulk(entry.spec(), call.Args, err)
	}
	return s.presenter().present(entry, done)
}

// Read runs an action that only reads, and returns its answer with secrets
// masked, but with no view and no size limit. The id is any name that
// Engine.Entry takes, and the errors are those of Call. With "scan" or "each"
// the answer is the table that Call would give, uncut.
func (s *Session) Read(ctx context.Context, id string, args action.Args) (out action.Output, err error) {
	defer s.tidyError(&err)
	ctx, account := s.link.begin(ctx)
	defer account.Drop()
	entry, ok := s.engine.Entry(id)
	if !ok {
		return out, Errorf(UnknownAction, "The action %.80q is not available.", id)
	}
	if entry.Kind != action.Read {
		return out, Errorf(Invalid, "%s is not a read.", id)
	}
	split, err := splitBulk(entry.spec(), args)
	if err != nil {
		return out, err
	}
	if split.scan != nil || split.each != nil {
		done, err := s.newBulk(Call{}, entry).perform(ctx, entry, split)
		out = action.Output{Value: done.value, Notices: done.notices, Continue: done.next}
		return s.engine.options.reportMasker(entry).Output(out), err
	}
	r := s.newRun(Call{Args: split.own}, entry)
	r.forCode = true
	done, err := r.perform(ctx)
	return done.masker.Output(done.output), err
}

// tidyError makes a panic fail its call alone, and keeps a message masked and
// within the size limit. It must be deferred.
func (s *Session) tidyError(err *error) {
	if cause := recover(); cause != nil {
		*err = panicked(cause)
	}
	if *err == nil {
		return
	}
	if shown := s.engine.options.masker().Text((*err).Error()); shown != (*err).Error() {
		masked := Error{Code: ErrorCode(*err)}
		if failure, ok := errors.AsType[*Error](*err); ok {
			masked = *failure
		}
		masked.Message = shown
		*err = &masked
	}
	limit := s.engine.options.MaxResultBytes
	if failure, ok := errors.AsType[*Error](*err); ok && len((*err).Error()) > limit {
		const roomForFraming = 100
		short := *failure
		short.Message = strings.ToValidUTF8((*err).Error()[:limit-roomForFraming], "") + "..."
		*err = &short
	}
}
