package param

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/reference"
)

// paste puts one reference into a call's arguments.
type paste struct {
	spec  *Spec
	args  action.Args
	found reference.Reference
	// source is the parameter that it was pasted into, or "".
	source string
	// prefix is such as "target_", if it names the action's second object.
	prefix string
	// finder is nil when GitLab cannot be asked.
	finder Finder

	unused   []string
	usedRef  string
	usedNote bool
}

func (s *Spec) newPaste(args action.Args, found reference.Reference, source string, finder Finder) *paste {
	p := &paste{spec: s, args: args, found: found, source: source, finder: finder, unused: found.Unused}
	if first, _, _ := strings.Cut(source, "_"); s.Home(first+"_") != "" {
		p.prefix = first + "_"
	}
	return p
}

func (p *paste) reads() bool { return p.spec.Action.Kind == action.Read }

// fill sets the identifiers. One that is already there and differs is an error,
// so that a call never moves to another object.
func (p *paste) fill() error {
	home := p.spec.Home(p.prefix)
	if p.spec.Refs[p.source].Target.IsNamespace() {
		home = p.source
	}
	if err := p.setHome(home); err != nil {
		return err
	}
	if home != "" && !slices.Contains(homes, strings.TrimPrefix(home, p.prefix)) {
		return nil // it names only a place, such as where an issue is moved to
	}
	if err := p.splitTree(); err != nil {
		return err
	}
	for _, id := range p.found.IDs {
		if err := p.setID(id); err != nil {
			return err
		}
	}
	p.setFilters()
	return p.findThread()
}

func (p *paste) setHome(home string) error {
	switch namespace := p.found.Namespace; {
	case home == "" || namespace == "":
		return nil
	case p.found.Numbered && p.reads():
		p.args[home] = namespace // a path beside it cannot be compared, and the link knows better
		return nil
	case !p.found.Numbered && IsNumber(namespace) && p.spec.Refs[home].Target != Project:
		return fmt.Errorf("%s: GitLab would take the path %s for an ID. Give the group's ID, which group.search finds",
			home, namespace)
	default:
		return p.set(home, namespace)
	}
}

func (p *paste) set(name, value string) error {
	have := p.args.Str(name)
	if !isBlank(name, p.args[name]) && !strings.EqualFold(plainID(have), plainID(value)) {
		return fmt.Errorf("%s is %.80q, but the reference in %s names %.80q: give only one of them",
			name, have, cmp.Or(p.source, "url"), value)
	}
	p.args[name] = value
	return nil
}

func plainID(text string) string { return strings.TrimLeft(FullPath(text), "#!&%$") }

// taker returns the parameter that takes a value with these names, or nil. Only
// a read takes the optional parts of an address, such as its lines.
func (p *paste) taker(names []string) *action.Param {
	if slices.Contains(names, strings.TrimPrefix(p.source, p.prefix)) {
		return p.spec.Find(p.source)
	}
	for _, name := range names {
		param := p.spec.Find(p.prefix + name)
		if param == nil || param.Hidden {
			continue
		}
		// A change to a file may go to another branch than the one that was looked at.
		isOpen := isBlank(name, p.args[param.Name])
		if param.Required && (isOpen || name != "branch") || p.reads() && isOpen {
			return param
		}
		if !isOpen {
			return nil
		}
	}
	return nil
}

func (p *paste) setID(id reference.Part) error {
	param := p.taker(id.Names)
	if param == nil {
		// A write must not act on the branch fix when the address says fix/cart, a branch that is gone.
		if p.usedRef != "" && !p.reads() && slices.Equal(id.Names, reference.PathNames()) {
			return fmt.Errorf("the address can only be the path %.80q on %.80q, so it does not say which ref is "+
				"meant. Give the ref by its name", id.Values[0], p.usedRef)
		}
		return nil
	}
	if slices.Contains(id.Names, "ref") && isBlank(param.Name, p.args[param.Name]) {
		p.usedRef = id.Values[0]
	}
	p.usedNote = p.usedNote || param.Name == "note_id"
	return p.set(param.Name, id.Values[0])
}

// splitTree finds where the ref ends, if the action needs to know.
func (p *paste) splitTree() error {
	tree := p.found.Tree
	if tree == nil {
		return nil
	}
	refTaker, pathTaker := p.taker(reference.RefNames()), p.taker(reference.PathNames())
	if refTaker == nil && pathTaker == nil {
		return nil
	}
	for _, ref := range tree.Refs {
		isGiven := func(name string) bool { return p.args.Str(name) == ref }
		isPathGiven := pathTaker != nil && ref+"/"+p.args.Str(pathTaker.Name) == tree.Text
		if isPathGiven || slices.ContainsFunc(reference.RefNames(), isGiven) {
			p.found = p.found.At(ref)
			return nil
		}
	}
	if p.finder == nil {
		if pathTaker != nil && pathTaker.Required {
			p.args[pathTaker.Name] = p.found.Address
		}
		if refTaker != nil && (refTaker.Required || pathTaker == nil || !pathTaker.Required) {
			p.args[refTaker.Name] = p.found.Address
		}
		return nil
	}
	ref, err := p.finder.Ref(p.args, *tree)
	if err == nil {
		p.found = p.found.At(ref)
	}
	return err
}

func (p *paste) findThread() (err error) {
	thread := p.spec.Find(DiscussionID)
	if p.found.Note == "" || thread == nil || thread.In != "path" || !isBlank("", p.args[DiscussionID]) {
		return nil
	}
	p.usedNote = true
	if p.finder == nil {
		p.args[DiscussionID] = p.found.Address
		return nil
	}
	p.args[DiscussionID], err = p.finder.Thread(p.args, p.found.Note)
	return err
}

// setFilters applies a list's filters to a read of the same sort of thing. An
// argument that the caller gave wins.
func (p *paste) setFilters() {
	domain, _, _ := strings.Cut(p.found.Action, ".")
	applies := p.reads() && strings.HasPrefix(p.spec.Action.ID, domain+".")
	used := map[string]bool{}
	for _, filter := range p.found.Filters {
		isImplied := filter.Source == ""
		if !applies || isImplied && p.spec.Action.ID != p.found.Action {
			continue
		}
		// A direction without its field would sort by something else.
		if filter.Names[0] == "sort" && !strings.Contains(filter.Values[0], "_") && !used["sort"] {
			continue
		}
		took := slices.ContainsFunc(filter.Names, func(name string) bool { return p.setFilter(name, filter.Values) })
		used[filter.Source] = used[filter.Source] || took
	}
	for _, filter := range p.found.Filters {
		if filter.Source != "" && !used[filter.Source] {
			p.unused = appendOnce(p.unused, filter.Source)
		}
	}
}

// setFilter reports whether the action has the parameter, which may be nested, and takes the values.
func (p *paste) setFilter(name string, values []string) bool {
	param, holder := p.spec.Find(name), map[string]any(p.args)
	outer, inner, isNested := strings.Cut(name, ".")
	if isNested && p.spec.Find(outer) != nil {
		members, isObject := p.args[outer].(map[string]any)
		if !isObject && p.args.Has(outer) {
			return false
		}
		param, holder = find(p.spec.Find(outer).Fields, inner), action.Args(members).With(nil)
	}
	if param == nil || param.Hidden {
		return false
	}
	given := values[0]
	if len(values) > 1 {
		given = string(action.Marshal(values))
	}
	value, err := Coerce(*param, given)
	if err != nil || len(values) > 1 && param.Type != action.Array {
		return false
	}
	if isBlank(param.Name, holder[param.Name]) {
		holder[param.Name] = value
	}
	if isNested {
		p.args[outer] = holder
	}
	return true
}

// notices name the parts of the address that the call does not use.
func (p *paste) notices() (notices []string) {
	const mostNamed = 10
	if unused := p.unused[:min(len(p.unused), mostNamed)]; len(unused) > 0 {
		notices = append(notices, "Not used from the address: "+strings.Join(unused, ", ")+".")
	}
	if p.found.Note != "" && !p.usedNote {
		notices = append(notices, fmt.Sprintf("The address points to the comment %s, which %s finds from it.",
			p.found.Note, p.found.Action))
	}
	return notices
}
