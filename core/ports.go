package core

import (
	"context"
	"io"
	"net/url"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// REST sends requests to GitLab's REST API as one credential.
type REST interface {
	// Do returns a Response for every HTTP answer, whatever its status. An
	// *Error promises that GitLab did not act, unless its code is Timeout or
	// OutcomeUnknown. After any other error the outcome of a write is unknown.
	Do(ctx context.Context, request *Request) (*Response, error)
}

// Redactor is a REST port that can take its credential out of a text. The
// engine passes every result through one, so a port that wraps another must
// pass Redact on.
type Redactor interface {
	// Redact must leave JSON valid, and any other text as it is.
	Redact(text string) string
}

// Request is one REST request.
type Request struct {
	// Method is in upper case.
	Method string
	// Path is below /api/v4, starts with a slash and is already escaped.
	Path string
	// Query may be nil.
	Query url.Values
	// Header holds extra headers, such as If-None-Match.
	Header map[string]string
	// Body is a JSON object, or absent.
	Body action.JSON
	// Upload, when set, is sent instead of Body.
	Upload *Upload
	// Repeatable requests may be sent again after a failure. Others may be
	// repeated only after a 429, which GitLab answers before acting.
	Repeatable bool
}

// Upload is a file to stream to GitLab. Content can be read once.
type Upload struct {
	// Field is the multipart field of the file. Empty sends it as the body.
	Field string
	// Filename is the file's name in GitLab.
	Filename string
	// Size is the exact length of Content.
	Size    int64
	Content io.Reader
	// Form holds the other multipart fields.
	Form url.Values
}

// Response is GitLab's answer. The engine closes Body.
type Response struct {
	// Status is the HTTP status.
	Status int
	// Header has lower-case names.
	Header map[string]string
	// Body is never nil, and is read after Do returns, under Do's context.
	Body io.ReadCloser
}

// GraphQL runs operations on GitLab's GraphQL API as one credential.
type GraphQL interface {
	// Do returns the HTTP answer, whose body holds "data" and "errors". Its
	// errors mean what those of REST.Do mean.
	Do(ctx context.Context, operation *Operation) (*Response, error)
}

// Operation is one GraphQL request.
type Operation struct {
	// Name is an operation that the port knows, unless Document is set.
	Name string
	// Document is a caller's own query, which the engine has found read-only.
	Document string
	// Variables is a JSON object that holds only what the caller set.
	Variables action.JSON
	// Repeatable is as in Request.
	Repeatable bool
}

// Files gives access to the local files that the operator allows.
type Files interface {
	// Open returns a file's content and size.
	Open(path string) (io.ReadCloser, int64, error)
	// List returns the paths of the regular files directly inside dir.
	List(dir string) ([]string, error)
	// Save stores content and returns the absolute path. The file appears only
	// when whole, and replaces another only with overwrite.
	Save(path string, overwrite bool, content io.Reader) (string, error)
}

// FileInspector is a Files port that can tell what is at stake. Without one,
// every overwrite needs consent, and no upload does.
type FileInspector interface {
	// Exists reports whether saving to path would replace a file.
	Exists(path string) bool
	// Foreign reports whether path may be read only as part of a folder that
	// other programs share, such as the temporary one.
	Foreign(path string) bool
}

// Checkout knows the git repository in the user's working folder.
type Checkout interface {
	// Locate returns where that is now on the connection's instance, and false
	// if it has no remote there. It sends no request.
	Locate(ctx context.Context) (action.Location, bool)
}

// Clock tells the time and waits.
type Clock interface {
	// Now returns the present time, in any zone.
	Now() time.Time
	// Sleep returns the context's error if that ends first.
	Sleep(ctx context.Context, d time.Duration) error
}

// Asker puts questions to the person behind a call.
type Asker interface {
	// Ask may suspend the call by returning an error of its own, which
	// Session.Call passes on. No write has been sent by then, so the caller can
	// make the call again with an Asker that has the answer.
	Ask(ctx context.Context, question action.Question) (action.Answer, error)
}

// Progress hears how far a call is. The engine reports only rising values.
type Progress interface {
	// Report takes a total of 0 when that is unknown. The reports of one call
	// come one at a time, and the call waits for each.
	Report(done, total int64, message string)
}
