package action

import "context"

// Param describes one parameter. In Action.Params, the fields that are set
// override the route's parameter of the same Name, or of the name in Wire.
type Param struct {
	// Name is what callers write.
	Name string `json:"name,omitempty"`
	Type Type   `json:"type,omitempty"`
	// Doc explains the parameter where the glossary's text does not fit.
	Doc      string `json:"-"`
	Required bool   `json:"required,omitempty"`
	// Enum lists all the values of a String. Callers may spell them in any case.
	Enum []string `json:"enum,omitempty"`
	// Items is the element of an Array.
	Items *Param `json:"items,omitempty"`
	// Fields are the members of an Object. Without any it is free-form.
	Fields []Param `json:"fields,omitempty"`

	// Wire is GitLab's name where it differs, which callers may use too. Dots
	// nest the value, and "." alone spreads an Object over the request.
	Wire string `json:"wire,omitempty"`
	// In is "path" or "query" where the method does not already imply it.
	In string `json:"in,omitempty"`
	// GlobalID is the GraphQL model, such as "WorkItem", whose global ID a
	// plain ID is turned into.
	GlobalID string `json:"global_id,omitempty"`

	// RefersTo says what the parameter names, where its name does not tell.
	RefersTo Subject `json:"-"`

	// Since is the GitLab version that brought the parameter, such as "19.0".
	// An older instance would drop it in silence, so there the engine follows
	// Older, or else refuses the call with the version needed.
	Since string `json:"since,omitempty"`
	Older *Older `json:"-"`

	// Infer works out a required parameter that a call leaves out. It runs before
	// Run on every call, and returns the zero Inference to change nothing.
	Infer func(ctx context.Context, env Env, args Args) (Inference, error) `json:"-"`

	// Optional lifts a requirement that the route's facts state.
	Optional bool `json:"-"`
	// Default is coerced to Type and used when the caller gives no value.
	Default string `json:"-"`
	// Hidden keeps callers from seeing or giving the parameter. Its Default,
	// or a value that Run sets, is still sent.
	Hidden bool `json:"-"`
	// InExample puts an optional parameter into the example call, which would
	// be refused without it.
	InExample bool `json:"-"`
	// Local parameters are for Run alone and are never sent.
	Local bool `json:"-"`
}

// Inference is the value that Param.Infer found.
type Inference struct {
	Value any
	// Notice tells the caller what was taken, and why.
	Notice string
	// Guess marks a value that the caller may not have meant, on which no
	// destructive call acts.
	Guess bool
}

// Older gets a parameter's effect from a GitLab that lacks it, by Wire or by Keep.
type Older struct {
	// Wire is the name that GitLab took before, and Values maps the values, as
	// text, that it spelled differently.
	Wire   string
	Values map[string]string
	// Keep filters a list here instead. It reports whether an item fits the
	// parameter's value.
	Keep func(item, value JSON) bool
}

// Subject is what a parameter names. Callers may then give a name or a number.
type Subject string

// The subjects.
const (
	GroupID  Subject = "group"    // a group, which GitLab wants by its ID
	Username Subject = "username" // a user, whom GitLab takes by username
)

// Type is a JSON Schema type.
type Type string

// The parameter types. A parameter without one takes any JSON value.
const (
	String  Type = "string"
	Integer Type = "integer"
	Number  Type = "number"
	Boolean Type = "boolean"
	Array   Type = "array"
	Object  Type = "object"
)
