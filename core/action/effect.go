package action

// Effect is something that a write does which a person must agree to. A call
// that has one is destructive.
//
//	Effect{Harm: Exposes, What: "the snippet to everyone"}.If("visibility", "public")
type Effect struct {
	Harm Harm
	// What completes the sentence that Harm starts, in words that a person can
	// judge: it "revokes" "the old token, so whatever uses it stops working".
	What string

	// Param limits the effect to calls that give a value for this parameter, at
	// any depth. A leading "*" stands for any start of a name. Without Param
	// every call has the effect, and the action's Kind is Destructive.
	Param string
	// Values limits it further to these values, as text in any case.
	Values []string
	// AtLeast, unless it is 0, limits it to numbers from there up.
	AtLeast int
	// OrAbsent extends it to calls without Param, where GitLab's default does it.
	OrAbsent bool
}

// Harm is the sort of an Effect, as a verb.
type Harm string

// The sorts of effect.
const (
	Deletes    Harm = "deletes"
	Overwrites Harm = "overwrites"
	Clears     Harm = "clears"
	// Revokes is for whatever stops a credential, a protection or someone's access.
	Revokes Harm = "revokes"
	// Exposes is for whatever widens who can see something, and Grants for
	// whatever widens who can do something.
	Exposes Harm = "exposes"
	Grants  Harm = "grants"
	// Sends is for data, or a project or group itself, going somewhere else.
	Sends Harm = "sends"

	// QuickActions marks a write in whose description, body, note, summary or
	// comment GitLab runs lines such as /merge. Only a call with such a line is
	// destructive. The Effect needs no other field.
	QuickActions Harm = "quick actions"
	// Routine states that a write does none of the above, whatever it is given.
	// The Effect needs no other field.
	Routine Harm = "routine"
)

// If returns the effect for calls that give the parameter one of the values,
// or any value if there are none.
func (e Effect) If(param string, values ...string) Effect {
	e.Param, e.Values = param, values
	return e
}

// IfAtLeast returns the effect for calls that give the parameter a number from least up.
func (e Effect) IfAtLeast(param string, least int) Effect {
	e.Param, e.AtLeast = param, least
	return e
}

// Always reports whether every call has the effect, and so needs consent.
func (e Effect) Always() bool { return e.Param == "" && e.Harm != Routine && e.Harm != QuickActions }

// String returns the sentence, without its subject.
func (e Effect) String() string { return string(e.Harm) + " " + e.What }
