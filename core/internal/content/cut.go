package content

import (
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// endBytes is how much of a text counts as its end.
const endBytes = 100

// MayBeCut reports whether a text is long enough to be the first part of a
// result that was cut to room bytes. A shorter one needs no look at what it replaces.
func MayBeCut(text string, room int) bool { return Size(text) > room/4 }

// DropsPart reports whether stored is too long to be read in room bytes, and
// replacement lacks its end or a result's worth of it.
func DropsPart(stored, replacement string, room int) bool {
	// What frames a text, and the marks in it, take some of the room.
	size := Size(stored)
	if size <= room-room/8 {
		return false
	}
	return Size(replacement) < size-room/2 || lacksEnd(stored, replacement)
}

// LacksLines reports whether replacement has fewer lines than stored, or not its end.
func LacksLines(stored, replacement string) bool {
	lines := func(text string) int { return strings.Count(strings.TrimSpace(text), "\n") }
	return lines(replacement) < lines(stored) || lacksEnd(stored, replacement)
}

func lacksEnd(stored, replacement string) bool {
	plain := strings.NewReplacer("\r", "")
	stored, replacement = strings.TrimSpace(plain.Replace(stored)), plain.Replace(replacement)
	end := stored[max(0, len(stored)-endBytes):]
	// A text that repeats itself has its end in the first part too, so only its length can tell.
	if strings.Index(stored, end) < len(stored)-len(end) && len(strings.TrimSpace(replacement)) < len(stored) {
		return true
	}
	return strings.Count(replacement, end) < strings.Count(stored, end)
}

// EndsInside reports whether replacement stops in the middle of stored, as its first part does.
func EndsInside(stored, replacement string) bool {
	plain := strings.NewReplacer("\r", "")
	stored, replacement = strings.TrimSpace(plain.Replace(stored)), strings.TrimSpace(plain.Replace(replacement))
	if len(replacement) < endBytes {
		return false
	}
	end := replacement[len(replacement)-endBytes:]
	return strings.Contains(stored, end) && !strings.HasSuffix(stored, end) &&
		!strings.Contains(replacement, stored[len(stored)-endBytes:])
}

// Dropping is the effect of a write for which DropsPart holds. Instead says how
// to change only a piece.
func Dropping(what, instead string) action.Effect {
	return action.Effect{
		Harm: action.Deletes,
		What: "the end or another part of " + what + ", which is too long for one result and so was read in parts. " +
			instead,
	}
}

// GuardCut needs consent if text, in place of a field of object, drops a part of it.
func GuardCut(env action.Env, object action.JSON, field, text string, takesEdits bool) error {
	// The other fields share the result with the text.
	room := max(env.Room()-len(object)+len(object.Get(field)), env.Room()/4)
	if !MayBeCut(text, env.Room()) || !DropsPart(env.Mask(object.Str(field)), env.Mask(text), room) {
		return nil
	}
	if takesEdits {
		return env.Consent(Dropping("the "+field, "To change only a piece, give edits"))
	}
	return env.Consent(Dropping("the "+field, "Join all the parts first"))
}
