package core

import (
	"errors"
	"fmt"
	"time"
)

// Code is the kind of a failure. More may be added.
type Code string

// The error codes.
const (
	Invalid         Code = "invalid"         // the arguments are wrong, by our check or GitLab's
	UnknownAction   Code = "unknown_action"  // no such action, or an excluded one
	Withheld        Code = "withheld"        // tier, token or the operator's settings forbid it
	Unconfirmed     Code = "unconfirmed"     // a destructive call lacks confirmation
	Blocked         Code = "blocked"         // a rehearsal cannot go on. Only an action's code sees this
	Unauthenticated Code = "unauthenticated" // the token is missing, or GitLab rejects it
	Forbidden       Code = "forbidden"       // GitLab does not let this user or token do it
	NotFound        Code = "not_found"       // it does not exist, or is hidden from this user
	Conflict        Code = "conflict"        // the object's state does not allow it
	RateLimited     Code = "rate_limited"    // too many requests
	Unavailable     Code = "unavailable"     // GitLab was not reached, or failed
	Timeout         Code = "timeout"         // no answer came in time
	OutcomeUnknown  Code = "outcome_unknown" // a write was sent and may have happened
	Internal        Code = "internal"        // a fault of this program
)

// Error is a failure, worded for a model or a person: what failed, GitLab's
// own message, the likely cause and what to try. It never holds a token.
type Error struct {
	Code Code
	// Message is for reading. Its wording may change, so decide by Code.
	Message string
	// Status is GitLab's HTTP status, or 0 when there was no answer.
	Status int
	// RetryAfter is the wait that GitLab asked for, or 0.
	RetryAfter time.Duration
	// Reason is GitLab's own word for the failure, such as "insufficient_scope", or "".
	Reason string
}

// Error returns Message.
func (e *Error) Error() string { return e.Message }

// Errorf returns an *Error with a formatted message.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// ErrorCode returns the code of the *Error in err's chain. It is "" for nil
// and Internal for any other error.
func ErrorCode(err error) Code {
	if err == nil {
		return ""
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Code
	}
	return Internal
}

// asInvalid gives a plain error the code Invalid.
func asInvalid(err error) error {
	if _, coded := errors.AsType[*Error](err); err == nil || coded {
		return err
	}
	return &Error{Code: Invalid, Message: err.Error()}
}

func panicked(cause any) error {
	return Errorf(Internal, "The call hit a fault in this server (%v). "+
		"If it was a write, check whether it happened before repeating it.", cause)
}

// withSentence adds to an error's message, and keeps its code.
func withSentence(err error, sentence string) error {
	failure, coded := errors.AsType[*Error](err)
	if !coded {
		return fmt.Errorf("%w. %s", err, sentence)
	}
	longer := *failure
	longer.Message = err.Error() + " " + sentence
	return &longer
}
