package textedit

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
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

// ApplyArgs sets args[field] to the field of current with the call's edits
// made. Without edits it does nothing.
func ApplyArgs(args action.Args, field string, current action.JSON) error {
	var edits []Edit
	for _, edit := range args.JSON("edits").Items("") {
		edits = append(edits, Edit{Old: edit.Str("old_text"), New: edit.Str("new_text")})
	}
	if len(edits) == 0 {
		return nil
	}
	if args.Str(field) != "" {
		return core.Errorf(core.Invalid, "Give either %s or edits, not both.", field)
	}
	text, err := Apply(current.Str(field), edits)
	if err != nil {
		return core.Errorf(core.Invalid, "The %s was not changed: %v.", field, err)
	}
	args[field] = text
	return nil
}
