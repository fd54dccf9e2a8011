package param

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Setting is what preparing arguments needs to know of the session.
type Setting struct {
	BaseURL string
	// Now is the zero time in a session without a clock.
	Now time.Time
	// Finder, if set, is asked about an address that is ambiguous.
	Finder Finder
	// DefaultProject, if set, is asked when a call lacks its project. It returns
	// the project and a notice that names it, or nothing.
	DefaultProject func() (path, notice string)
}

// Prepare returns a caller's arguments under the right names and in the right
// types, with notices about what it decided. It never changes given.
func (s *Spec) Prepare(given action.Args, setting Setting) (action.Args, []string, error) {
	if err := checkSize("the call", map[string]any(given), 0); err != nil {
		return nil, nil, err
	}
	given, err := Normalize(given)
	if err != nil {
		return nil, nil, err
	}
	address := s.takeURL(given, setting.BaseURL)
	args, givenAs, err := rename(s.Params, given)
	if err != nil {
		return nil, nil, err
	}
	notices, err := s.expandPasted(args, address, setting)
	if err != nil {
		return nil, nil, err
	}
	notices = append(notices, s.dropBlanks(s.Params, args)...)
	if home := s.missingProject(args); home != "" && setting.DefaultProject != nil {
		if path, notice := setting.DefaultProject(); path != "" {
			args[home], notices = path, append(notices, notice)
		}
	}
	if err := s.coerce(args); err != nil {
		return nil, nil, err
	}
	if err := s.markDigits(args, given, givenAs); err != nil {
		return nil, nil, err
	}
	converted, err := s.convertDates(s.Params, args, setting.Now)
	if err != nil {
		return nil, nil, err
	}
	return args, append(notices, converted...), s.checkChoice(args)
}

// coerce gives each argument its type, and paths their plain form.
func (s *Spec) coerce(args action.Args) error {
	if err := coerceMembers(s.Params, args); err != nil {
		return err
	}
	// Coercion opens JSON that came as text, which may be large or hold blanks.
	if err := checkSize("the call", map[string]any(args), 0); err != nil {
		return err
	}
	s.dropBlanks(s.Params, args)
	if s.Action.GitPaths {
		trimRoots(map[string]any(args))
	}
	for name, ref := range s.Refs {
		if text, ok := args[name].(string); ok && ref.Target.IsNamespace() && text != "" {
			args[name] = FullPath(text)
		}
	}
	return nil
}

// RequiredProject returns the parameter that a default project can fill, or "".
func (s *Spec) RequiredProject() string {
	if home := s.Home(""); s.Refs[home].Target == Project && s.Find(home).Required {
		return home
	}
	return ""
}

// missingProject returns the parameter that the default project should fill in
// this call, or "": a required one, or the first choice of a read that was
// given none of its choices.
func (s *Spec) missingProject(args action.Args) string {
	home, choices := s.Home(""), s.Action.AnyOf
	isFirstChoice := len(choices) > 0 && slices.Equal(choices[0], []string{home}) && s.Refs[home].Target == Project
	if isFirstChoice && s.Action.Kind == action.Read && s.checkChoice(args) != nil {
		return home
	}
	if home = s.RequiredProject(); args.Has(home) {
		return ""
	}
	return home
}

// trimRoots takes the leading slash off file paths, at any depth. No path in
// Git starts with one, and GitLab finds nothing for one that does.
func trimRoots(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			trimRoots(item)
		}
	case map[string]any:
		for name, member := range value {
			if text, ok := member.(string); ok && (name == "file_path" || name == "path" || name == "previous_path") {
				value[name] = strings.TrimLeft(text, "/")
				if value[name] == "" {
					delete(value, name) // the root is the default
				}
			}
			trimRoots(member)
		}
	}
}

// Normalize copies args, with every value in the form that JSON decoding gives.
func Normalize(args action.Args) (action.Args, error) {
	plain := make(action.Args, len(args))
	for name, value := range args {
		switch value.(type) {
		case nil, string, bool:
			plain[name] = value
		default:
			var decoded any
			if err := action.Marshal(value).Decode(&decoded); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			plain[name] = decoded
		}
	}
	return plain, nil
}

// coerceMembers fills in defaults, coerces each value and checks for the
// required ones.
func coerceMembers(params []action.Param, args action.Args) error {
	var missing []string
	for _, p := range params {
		if !args.Has(p.Name) && p.Default != "" {
			args[p.Name] = p.Default
		}
		if !args.Has(p.Name) {
			if p.Required && p.Infer == nil {
				missing = append(missing, p.Name)
			}
			continue
		}
		value, err := Coerce(p, args[p.Name])
		if err != nil {
			return fmt.Errorf("%s: %w", p.Name, err)
		}
		args[p.Name] = value
	}
	if missing != nil {
		return fmt.Errorf("missing required parameter %s. %s", strings.Join(missing, ", "), validNames(params))
	}
	return nil
}

func (s *Spec) checkChoice(args action.Args) error {
	var choices []string
	for _, group := range s.Action.AnyOf {
		if len(args.Only(group...)) == len(group) {
			return nil
		}
		choices = append(choices, strings.Join(group, " with "))
	}
	if choices == nil {
		return nil
	}
	return errors.New("give one of: " + strings.Join(choices, ", or "))
}

// Walk visits every scalar in a JSON value with the name of the member that
// holds it, in a fixed order.
func Walk(name string, value any, visit func(name, text string)) {
	switch value := value.(type) {
	case nil:
	case action.Args:
		Walk(name, map[string]any(value), visit)
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			Walk(key, value[key], visit)
		}
	case []any:
		for _, item := range value {
			Walk(name, item, visit)
		}
	default:
		visit(name, fmt.Sprint(value))
	}
}

// Answer checks a user's reply to a form, and drops what was not asked for.
func Answer(fields []action.Param, values action.Args) (action.Args, error) {
	args, err := Normalize(values.Only(names(fields)...))
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(args, func(_ string, value any) bool { return value == "" })
	return args, coerceMembers(fields, args)
}
