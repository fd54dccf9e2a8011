package mcp

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// clientsOwn is an argument that Gemini CLI adds to every tool's schema for its
// own scheduling, and then passes on.
const clientsOwn = "wait_for_previous"

func parseArguments(raw json.RawMessage) (action.Args, error) {
	args, err := action.ParseArgs(string(raw))
	if err != nil {
		return nil, core.Errorf(core.Invalid, "arguments: %v.", err)
	}
	delete(args, clientsOwn)
	return args, nil
}

// unpack reads the call that a tool's arguments describe. The entry is nil for
// an unknown action, which is left to the engine because it knows what to suggest.
func (s *surface) unpack(t *tool, args action.Args) (call core.Call, entry *core.Entry, err error) {
	call.AskToConfirm = !s.name.searches()
	if t.style == plain {
		entry = t.entries[0]
		call.Action, call.Args = entry.ID, args
		return call, entry, nil
	}
	call.Action, entry, err = s.chosenAction(t, strings.TrimSpace(args.Str("action")))
	if err != nil {
		return call, entry, err
	}
	call.Args, err = gatherParams(args)
	return call, entry, err
}

// chosenAction keeps a tool to its own actions, because clients grant
// permission tool by tool.
func (s *surface) chosenAction(t *tool, name string) (string, *core.Entry, error) {
	switch {
	case name == "" && t.takesID():
		return "", nil, core.Errorf(core.Invalid, `Give "action", an ID such as issue.list. %s finds one.`, findTool)
	case name == "":
		return "", nil, core.Errorf(core.Invalid, `Give "action", one of the names in the schema of %s.`, t.name)
	}
	id := name
	if t.style == groups && !strings.Contains(name, ".") && !strings.HasPrefix(name, "gitlab_") {
		id = domain(t.entries[0]) + "." + name
	}
	entry, known := s.engine.Entry(id)
	if !known {
		return id, nil, nil
	}
	if own := s.toolName(entry); t.style != executes && own != t.name {
		return "", nil, core.Errorf(core.Invalid,
			"%s is not an action of %s. Call the tool %s for it.", entry.ID, t.name, own)
	}
	return entry.ID, entry, nil
}

// gatherParams merges params, params_json and whatever was put beside them, so
// that no argument is dropped unnoticed. The engine takes confirm from among them.
func gatherParams(args action.Args) (action.Args, error) {
	params := args.With(action.Args{"action": nil, "params": nil, "params_json": nil})
	for _, holder := range []string{"params", "params_json"} {
		held, isObject := args[holder].(map[string]any)
		if !isObject {
			var err error
			if held, err = action.ParseArgs(string(args.JSON(holder))); err != nil {
				return nil, core.Errorf(core.Invalid, "%s: %v.", holder, err)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(held)) {
			switch {
			case name == clientsOwn:
			case !params.Has(name) || isUnused(params[name]):
				params[name] = held[name]
			case held[name] != nil && !isUnused(held[name]) && !sameValue(params, held, name):
				return nil, core.Errorf(core.Invalid, "%.64q is given twice with different values. Give it once.", name)
			}
		}
	}
	return params, nil
}

// sameValue takes 1 and "1" for the same.
func sameValue(a, b action.Args, name string) bool {
	return a.JSON(name) == b.JSON(name) || a.Str(name) != "" && a.Str(name) == b.Str(name)
}

// isUnused tells an object that a model has filled with blanks because the schema offers it.
func isUnused(value any) bool {
	members, isObject := value.(map[string]any)
	for _, member := range members {
		if !slices.Contains([]action.JSON{"null", `""`, "0", "[]", "{}"}, action.Marshal(member)) {
			return false
		}
	}
	return isObject
}

// takeDescribe removes a meta-tool's "describe" from the parameters, and returns
// its value. An unclear one is refused, since the caller may mean to run nothing.
func takeDescribe(params action.Args) (bool, error) {
	text := strings.ToLower(strings.TrimSpace(params.Str("describe")))
	delete(params, "describe")
	if text != "" && text != "true" && text != "false" {
		return false, core.Errorf(core.Invalid, "describe must be true or false.")
	}
	return text == "true", nil
}

// findArguments leaves a limit of 0, which is the default, when none is given.
func findArguments(args action.Args) (query core.Query, err error) {
	if others := args.With(action.Args{"query": nil, "limit": nil}); len(others) > 0 {
		first := slices.Sorted(maps.Keys(others))[0]
		return query, core.Errorf(core.Invalid, "%s takes query and limit, not %.64q.", findTool, first)
	}
	query.Text = args.Str("query")
	if text := strings.TrimSpace(args.Str("limit")); text != "" {
		if query.Limit, err = strconv.Atoi(strings.TrimSuffix(text, ".0")); err != nil {
			return query, core.Errorf(core.Invalid, "limit must be a whole number from 1 to 50.")
		}
	}
	return query, nil
}
