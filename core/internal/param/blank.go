package param

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
)

// Some models fill the parameters that they do not use with blanks: "", [], {}
// and, for an ID, 0. This file drops those that cannot be meant, and describes
// the rest for policy to judge.

// circumstances say how a write is made, or to what, and change nothing themselves.
var circumstances = []string{
	"commit_message", "merge_commit_message", "squash_commit_message", "author_email", "author_name", "encoding",
	"start_branch", "last_commit_id", "sha", "filter", "position", "file_path", "previous_path", "updated_at",
}

// neverBlank are the fields that GitLab lets nobody clear.
var neverBlank = []string{"title", "new_name", "path", "target_branch", "file_name", "created_at", "email"}

// IsCircumstance reports whether a parameter of this name is no part of the
// thing that is written.
func IsCircumstance(name string) bool { return slices.Contains(circumstances, name) }

// HoldsSecret reports whether a parameter of this name takes a secret.
func HoldsSecret(name string) bool { return name == "value" || secret.IsName(name) }

// HoldsContent reports whether a parameter of this name takes a whole file or page.
func HoldsContent(name string) bool { return name == "content" }

// Updates reports whether the action changes something that exists, so that a
// value takes the place of another.
func (s *Spec) Updates() bool {
	r := s.Route()
	return r.Method == "PUT" || r.Method == "PATCH" || r.Method == "MUTATION" && strings.Contains(r.Path, "Update")
}

// isBlank reports whether a value says nothing, at any depth.
func isBlank(name string, value any) bool {
	switch value := value.(type) {
	case nil:
		return true
	case string:
		return strings.TrimSpace(value) == "" || value == "0" && namesID(name)
	case json.Number:
		return value == "0" && namesID(name)
	case []any:
		return !slices.ContainsFunc(value, func(item any) bool { return !isBlank(name, item) })
	case map[string]any:
		for member, inner := range value {
			if !isBlank(member, inner) {
				return false
			}
		}
		return true
	}
	return false
}

func namesID(name string) bool {
	last := name[strings.LastIndexByte(name, '_')+1:]
	return last == "id" || last == "ids" || last == "iid" || last == "iids"
}

// dropBlanks removes the blanks that cannot be meant, at any depth.
func (s *Spec) dropBlanks(params []action.Param, args map[string]any) (notices []string) {
	for _, p := range params {
		value, given := args[p.Name]
		if !given || p.Hidden {
			continue
		}
		switch inner := value.(type) {
		case map[string]any:
			s.dropBlanks(p.Fields, inner)
		case []any:
			value = s.withoutBlankItems(p, inner)
			args[p.Name] = value
		}
		isPageZero := strings.HasSuffix(p.Name, "page") && action.Args(args).Str(p.Name) == "0"
		if !isPageZero && (!isBlank(p.Name, value) || s.blankIsMeant(p, args)) {
			continue
		}
		delete(args, p.Name)
		if _, isText := value.(string); isText && s.Updates() && p.Type == action.Array && canClear(p) {
			notices = append(notices, "The blank "+p.Name+" was left as it is. Pass [] to clear it.")
		}
	}
	return notices
}

func (s *Spec) withoutBlankItems(p action.Param, items []any) []any {
	if p.Items == nil || p.Items.Type == "" || p.Items.Type == action.Object && p.Items.Fields == nil {
		return items // free-form
	}
	return slices.DeleteFunc(items, func(item any) bool {
		if members, ok := item.(map[string]any); ok {
			s.dropBlanks(p.Items.Fields, members)
		}
		// A 0 among IDs stays, as GitLab's own way to say "nobody".
		return isBlank("", item)
	})
}

// blankIsMeant reports whether a parameter's blank value goes on, where siblings holds it.
func (s *Spec) blankIsMeant(p action.Param, siblings action.Args) bool {
	switch value := siblings[p.Name].(type) {
	case map[string]any:
		return p.Required || len(value) > 0 && (p.Fields == nil || s.Updates() && canClear(p))
	case []any:
		return s.Action.Kind != action.Read && !p.Local && (p.Required || s.Updates() && canClear(p))
	}
	if isZero := strings.TrimSpace(siblings.Str(p.Name)) != ""; isZero {
		// A protection's user_id or a strategy's id of 0 is no way to clear anything.
		return p.Required || s.Updates() && canClear(p) && s.Find(p.Name) != nil
	}
	switch change := siblings.Str("action"); {
	case s.Action.Kind == action.Read || !s.takesText(p):
		return false
	case p.Required:
		return true
	case HoldsContent(p.Name) && (change == "delete" || change == "chmod"):
		return false
	case (HoldsContent(p.Name) || p.Name == "description") && !isBlank("", siblings["edits"]):
		return false
	case HoldsContent(p.Name) || p.Name == "value" || p.Name == ContentBase64:
		return true
	case len(s.Routes) == 0:
		return !IsCircumstance(p.Name) && (!p.Local || s.Find(p.Name) == nil) // the action's code decides
	}
	return s.Updates() && canClear(p)
}

// takesText reports whether "" is a value of the parameter's type.
func (s *Spec) takesText(p action.Param) bool {
	_, isRef := s.Refs[p.Name]
	isText := (p.Type == action.String || p.Type == "") && p.Enum == nil
	return isText && p.GlobalID == "" && p.In != "path" && !isRef && !isCommaList(p.Name)
}

func canClear(p action.Param) bool {
	isStep := strings.HasPrefix(p.Name, "add_") || strings.HasPrefix(p.Name, "remove_")
	return !p.Local && !isStep && !IsCircumstance(p.Name) && !slices.Contains(neverBlank, p.Name)
}

// Changes is what a write's prepared arguments do to what is there.
type Changes struct {
	// Emptied names the secrets, files and pages that a blank would empty, and
	// Cleared the other fields. Nested ones have dotted names.
	Emptied, Cleared []string
	// Others counts the arguments that set something.
	Others int
}

// Changes sorts the arguments of a write.
func (s *Spec) Changes(args action.Args) Changes {
	var changes Changes
	s.sortChanges(&changes, "", s.Params, args)
	return changes
}

func (s *Spec) sortChanges(changes *Changes, prefix string, params []action.Param, args action.Args) {
	// An entry of a commit says for itself whether its file is new.
	replaces := s.Updates()
	if prefix != "" && args.Has("action") {
		replaces = args.Str("action") != "create"
	}
	for _, p := range params {
		value, name := args[p.Name], prefix+p.Name
		isDefault := p.Default != "" && args.Str(p.Name) == p.Default
		if p.Hidden && isDefault {
			changes.Others++ // It is the action's purpose, as closing is that of issue.close.
		}
		if value == nil || p.Hidden || isDefault || p.In == "path" || p.Name == Fields || IsCircumstance(p.Name) {
			continue
		}
		members, isObject := value.(map[string]any)
		if p.Fields == nil && !p.Local { // Whatever a free-form object holds may be a secret too.
			for _, member := range slices.Sorted(maps.Keys(members)) {
				p.Fields = append(p.Fields, action.Param{Name: member})
			}
		}
		switch blank := isBlank(p.Name, value); {
		case isObject && p.Fields != nil:
			s.sortChanges(changes, name+".", p.Fields, members)
		case blank && (!replaces || p.Local):
		case blank && (HoldsSecret(p.Name) || HoldsContent(p.Name)):
			changes.Emptied = appendOnce(changes.Emptied, name)
		case blank && (prefix == "" || !p.Required):
			changes.Cleared = appendOnce(changes.Cleared, name)
		case !blank:
			// What is required names the thing, or cannot be left out.
			if !p.Required {
				changes.Others++
			}
			items, _ := value.([]any)
			for _, item := range items {
				if members, ok := item.(map[string]any); ok && p.Items != nil && !p.Local {
					s.sortChanges(changes, name+".", p.Items.Fields, members)
				}
			}
		}
	}
}

func appendOnce(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
