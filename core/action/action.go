// Package action declares what an action is. An action is data: a route, a
// sentence and, rarely, a function. The engine derives everything else, and
// takes a route's parameters from facts extracted from GitLab's specifications.
package action

import "context"

// Action is one thing that an assistant can do in GitLab.
type Action struct {
	// ID is "domain.name", in lower case. The domain decides the meta-tool.
	ID string
	// Tool names the action on the individual surface, in lower case. Empty
	// leaves it off.
	Tool string
	// Summary is one ASCII sentence, in the words a person would search for.
	Summary string
	// AliasOf makes this a second name for another action. Only Tool, Summary
	// and Params are then read.
	AliasOf string
	// Standalone keeps the action out of its domain's meta-tool: it is a tool
	// of its own there too, under the name in Tool.
	Standalone bool

	// Tier is the lowest licence that has the action.
	Tier Tier
	// DotCom limits the action to GitLab.com.
	DotCom bool
	// Since is the GitLab version that brought Route, such as "18.1", where the
	// facts do not know it. An older instance gets OlderRoute, which takes the
	// same arguments, or else the call is refused with the version needed.
	Since, OlderRoute string
	// Kind defaults by Route: GET, HEAD and QUERY read, DELETE is destructive
	// and the rest write. Without a Route it defaults to Read. An effect that
	// every call has makes it Destructive.
	Kind Kind
	// Effects is the account of what a write does. An action that has none
	// takes those of an earlier action with the same Route, and with them its
	// Anchors, Placeless and PlainValues.
	Effects []Effect
	// NoRetry marks a read that must not be repeated, because it costs money.
	NoRetry bool

	// Route is a REST request below /api/v4, "GET /projects/{project_id}", or
	// an operation of the GraphQL port, "QUERY Name" or "MUTATION Name". A
	// variable is one path segment, and {+name} keeps its slashes, or takes a
	// list of segments from Run.
	Route string
	// Or lists other routes. Of Route and these, the one that has the most
	// variables, all of them given, is sent.
	Or []string
	// Paid is the GraphQL operation that replaces Route on Premium and up. One
	// Enterprise field would break the whole operation on the Community Edition.
	Paid string
	// Raw marks an action whose caller writes the request. The operator's lists
	// cannot judge that, so any of them withholds it. For GraphQL, the arguments
	// "query" and "variables" are the operation.
	Raw bool
	// Params adjusts the route's parameters by name, and adds others.
	Params []Param
	// Bare leaves out the route's parameters other than its variables, for an
	// action that uses a large route for one purpose.
	Bare bool
	// AnyOf lists groups of parameters. A call must give one group whole.
	AnyOf [][]string
	// Upload is the multipart field that carries a file, or RawBody. It adds
	// the parameters file_path, content_base64 and filename.
	Upload string
	// Download says that the answer is a file and not JSON. It adds the
	// parameters output_path, overwrite, start_line and end_line.
	Download bool
	// GitPaths says that file_path, path and previous_path are paths in a
	// repository, at any depth, so a leading slash is dropped.
	GitPaths bool

	// Anchors names the parameters that say where the action puts something.
	// Under Options.AllowedNamespaces a call must give one. The default is the
	// project or group at the start of the route.
	Anchors []string
	// Placeless marks a read that shows nothing of any project or group, which
	// Options.AllowedNamespaces therefore allows.
	Placeless bool

	// FailsIf finds a failure in an answer whose status says success. It
	// returns GitLab's complaint, or "".
	FailsIf func(answer JSON) string
	// ForbiddenHint is added to the message when GitLab answers 403.
	ForbiddenHint string

	// Pick is the dotted path of the result inside the answer (inside "data"
	// for GraphQL). A null there is NotFound, a connection is a list, and a work
	// item's widgets are plain fields.
	Pick string
	// View chooses the default fields. Nil applies a general rule.
	View *View
	// Reveals names the field with a secret that the call itself creates,
	// which is therefore not masked.
	Reveals string
	// PlainValues says that the key and value pairs in the answer are not
	// variables, so their values are not masked.
	PlainValues bool
	// Next lists up to three actions that usually follow. On a write, the
	// first read among them is the one that settles an unknown outcome.
	Next []string

	// Run replaces the plain sending of Route, and an action needs one or both.
	// It may change args. A call that needs consent runs it twice: see Env.
	Run Func
	// Uses lists the action IDs and routes that Run always calls, and MayUse
	// those that it calls only sometimes. Env.Call refuses all others, and
	// no chain of them may lead back to the action.
	Uses, MayUse []string
}

// RawBody as Action.Upload sends the file as the whole request body.
const RawBody = "-"

// Func is the code of an action. Its args are already coerced and checked. It
// makes its own errors with core.Errorf: any other counts as core.Internal.
type Func func(ctx context.Context, env Env, args Args) (Output, error)

// Kind is what an action does to GitLab.
type Kind string

// The kinds of action. A destructive one needs confirmation.
const (
	Read        Kind = "read"
	Write       Kind = "write"
	Destructive Kind = "destructive"
)

// Tier is a GitLab licence level. Higher tiers compare greater.
type Tier int

// The tiers.
const (
	Free Tier = iota
	Premium
	Ultimate
)

// String returns "free", "premium" or "ultimate".
func (t Tier) String() string {
	switch t {
	case Premium:
		return "premium"
	case Ultimate:
		return "ultimate"
	default:
		return "free"
	}
}

// View lists the fields shown by default, as dotted paths between spaces.
// Paths pass through arrays, and "*" is everything. Null and empty values are
// left out, and so are false and 0 where the path ends in "?".
type View struct {
	// List is shown for each item of a list, and as the receipt of a write.
	List string
	// Detail is shown as well when one object is read.
	Detail string
	// Receipt, when set, replaces List for writes.
	Receipt string
}
