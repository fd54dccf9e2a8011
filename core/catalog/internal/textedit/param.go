package textedit

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	maxEdits = 200
	// maxWork bounds the edits of a call, each counted as the size of the text that it passes over.
	maxWork = 128 << 20
)

// Param declares the "edits" that may stand in for the text parameter field.
func Param(field string) action.Param {
	return action.Param{Name: "edits", Type: action.Array, Local: true,
		Doc: "Exact replacements in the present " + field + ", instead of sending all of it",
		Items: &action.Param{Type: action.Object, Fields: []action.Param{
			{Name: "old_text", Type: action.String, Required: true, Doc: "Text that occurs exactly once"},
			{Name: "new_text", Type: action.String, Required: true, Doc: "Text to put in its place, empty to delete"},
		}}}
}

// Given returns the items of a call's "edits", unless they are too many.
func Given(args action.Args) ([]action.JSON, error) {
	items := args.JSON("edits").Items("")
	if len(items) > maxEdits {
		return nil, core.Errorf(core.Invalid, "A call takes at most %d edits. Join neighbouring ones, or make "+
			"several calls.", maxEdits)
	}
	return items, nil
}

// Of reads one of the items of Given.
func Of(item action.JSON) Edit { return Edit{Old: item.Str("old_text"), New: item.Str("new_text")} }

// Work is the number of bytes that the edits of a call pass over.
type Work int

// Add counts the edits of one text, and fails when the call has too much to do.
func (w *Work) Add(text string, edits []Edit) error {
	size := len(text)
	for _, edit := range edits {
		size += len(edit.New)
	}
	if *w += Work(size * len(edits)); *w > maxWork {
		return core.Errorf(core.Invalid, "The number of edits times the size of their text is over 128 MiB. "+
			"Join neighbouring edits, or make several calls.")
	}
	return nil
}
