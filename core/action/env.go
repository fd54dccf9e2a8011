package action

import (
	"context"
	"io"
	"time"
)

// Env is what an action's code can reach. Every request goes through the
// engine's policy. Answers come whole and unmasked, and only what Run returns
// is projected and masked. It is safe for concurrent use. Only the engine
// implements Env, so methods may be added.
//
// To show every write before any is sent, in safe mode or to ask for consent,
// the engine rehearses the code: reads are sent, and a write is only noted, and
// gives an empty Output that is marked Planned. With consent the code runs again.
type Env interface {
	// Send sends the action's own Route.
	Send(ctx context.Context, args Args) (Output, error)
	// Call runs an action ID, or sends a route, that is in Uses or MayUse. An
	// ID is subject to the operator's exclusions, so name the action whenever
	// its data reaches the result, and a route for a mere look-up.
	Call(ctx context.Context, target string, args Args) (Output, error)
	// Open streams the answer of the action's own Route (target "") or of a
	// target as in Call, without running that action's code. The caller closes it.
	Open(ctx context.Context, target string, args Args) (*Stream, error)
	// Hold comes before keeping that many bytes of a stream in memory. It waits
	// while the credential's other calls hold too much, and fails past the most
	// that one call may. JSON answers are counted without it.
	Hold(ctx context.Context, bytes int) error
	// ListFiles returns the paths of the regular files in a local folder.
	ListFiles(dir string) ([]string, error)

	// Consent declares an effect that only the code could find, before the
	// write that has it. Return its error unchanged.
	Consent(effect Effect) error
	// Exclusively runs read and then write, while no other call in the process
	// is between the two for the same object. Read returns a key that names the
	// object however the caller named it, such as "issue/" and its global ID,
	// and is run again if another call got there first. Do not nest it.
	Exclusively(ctx context.Context, read func() (key string, err error), write func() error) error
	// Remember keeps a short value for later calls of the session, and Recall
	// returns it or "". Only the most recent thousand or so are kept.
	Remember(key, value string)
	Recall(key string) string
	// Shown reports whether the action's answer goes to the caller of a tool,
	// and not to another action, a resource or a prompt.
	Shown() bool
	// Nested reports whether the answer goes to another action.
	Nested() bool

	// Mask returns a text as a result shows it, with placeholders for tokens and
	// invisible characters. Use it on a line before searching it or cutting
	// inside it, since a piece of a token is not recognised.
	Mask(text string) string

	// Ask puts a form to the user. Return its error unchanged: the call may be
	// run again from the start with the answers so far, so Ask fails once a
	// write has been sent.
	Ask(ctx context.Context, question Question) (Answer, error)
	// Progress reports how far the call is. A total of 0 is unknown.
	Progress(done, total int64, message string)
	// Now is the Clock's time, or the zero time in a session without one.
	Now() time.Time
	// Sleep fails if ctx ends first, if the session has no Clock, or if a write
	// was only planned, so that there is nothing to wait for.
	Sleep(ctx context.Context, d time.Duration) error

	// Room is the number of bytes that the result's value should stay under.
	Room() int
	// BaseURL is the web address of the instance, without a trailing slash.
	BaseURL() string
	// Tier is the highest licence tier that the instance may have. It is
	// Ultimate unless a lower one is certain, so a paid step can still fail.
	Tier(ctx context.Context) Tier
	// AtLeast reports whether GitLab has this version, such as "18.4", or a
	// later one, or does not say. The first use in a session costs a request.
	AtLeast(ctx context.Context, version string) bool
	// Confined reports whether the operator allows only some namespaces. A
	// request that names a project or group outside them is then refused.
	Confined() bool
	// Checkout returns where the user's working folder is in GitLab, if known.
	Checkout(ctx context.Context) (Location, bool)
	// About describes the session: its tier, token and what is withheld.
	About(ctx context.Context) JSON
}

// Stream is an answer that is still to be read.
type Stream struct {
	io.ReadCloser
	// Metadata is an object of what the headers say about a file, such as its
	// size and last_commit_id.
	Metadata JSON
}

// Location is where a checkout is on the session's instance.
type Location struct {
	// Project is the full path of the project that calls default to: the
	// upstream one, in a fork. PushProject is where Branch is pushed.
	Project, PushProject string
	// Branch is "" when no branch is checked out.
	Branch string
}

// Output is an action's answer before its view is applied.
type Output struct {
	// Value is an object, an array for a list, or absent for no content.
	Value JSON
	// Status is the HTTP status of GitLab's answer.
	Status int
	// Page says where a list stands. Nil means that it is complete.
	Page *Page
	// Notices are sentences of our own that go at the top of the result.
	Notices []string
	// Continue holds the arguments to change to read what follows.
	Continue Args
	// Image is shown as image content beside Value.
	Image *Image
	// Next, unless it is nil, replaces the action's Next for this outcome.
	Next []string
	// Planned marks the empty answer to a write that a rehearsal did not send.
	Planned bool
}

// Page is a list's position, for offset, keyset and GraphQL paging alike.
type Page struct {
	// Page counts from 1. It and the other numbers are 0 where they do not apply.
	Page    int `json:"page,omitempty"`
	PerPage int `json:"per_page,omitempty"`
	// TotalItems is nil when GitLab does not say.
	TotalItems *int `json:"total_items,omitempty"`
	TotalPages int  `json:"total_pages,omitempty"`
	NextPage   int  `json:"next_page,omitempty"`
	// NextCursor goes into the "cursor" parameter of the next call.
	NextCursor string `json:"next_cursor,omitempty"`
	// HasMore reports whether items follow this page.
	HasMore bool `json:"has_more"`
}

// Next returns the arguments to change to get the next page, or nil at the end.
func (p *Page) Next() Args {
	switch {
	case p == nil || !p.HasMore:
		return nil
	case p.NextCursor != "":
		return Args{"cursor": p.NextCursor, "page": nil}
	case p.NextPage > 0:
		return Args{"page": p.NextPage}
	}
	return nil
}

// Image is a picture that a model can look at.
type Image struct {
	MIMEType string
	// Data is the file's bytes, not base64.
	Data []byte
}

// Question is a form for the user. Without Fields it asks for a yes or no.
type Question struct {
	// Key tells the questions of one call apart.
	Key string
	// Message is plain text that is shown above the fields.
	Message string
	// Fields are scalars. Name, Type, Doc, Required, Enum and Default are read.
	Fields []Param
}

// Answer is the reply to a Question. Env.Ask has checked Values against it.
type Answer struct {
	// Accepted is false when the form was declined or dismissed, which some
	// clients do without showing it to anyone.
	Accepted bool
	// Values holds the fields that were filled in, by name.
	Values Args
}
