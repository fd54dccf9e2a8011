// Package param works out an action's parameters and brings a caller's
// arguments into their shape.
package param

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/facts"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/glossary"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

// Spec is the full parameter list of an action: the facts of its routes, the
// action's adjustments, and what the engine adds.
type Spec struct {
	Action *action.Action
	// Routes are the action's Route and its alternatives.
	Routes []route.Route
	// Params includes the hidden ones. The required ones come first.
	Params []action.Param
	// Refs holds the parameters that name a project, group, user or milestone.
	Refs map[string]Ref
}

// NewSpec builds the Spec of an action whose Kind is set.
func NewSpec(a *action.Action) *Spec {
	s := &Spec{Action: a, Routes: route.All(a), Refs: map[string]Ref{}}
	for i, r := range s.Routes {
		s.addRoute(r, i == 0)
	}
	for _, added := range s.engineParams() {
		if taken := s.Find(added.Name); taken != nil && added.Name == Fields {
			domain, _, _ := strings.Cut(a.ID, ".")
			taken.Name, taken.Wire = domain+"_"+Fields, Fields
		}
		s.Params = adjust(s.Params, added)
	}
	s.untypeInputs()
	for _, change := range a.Params {
		s.Params = adjust(s.Params, change)
	}
	explain(a.ID, "", s.Params)
	s.findRefs()
	slices.SortStableFunc(s.Params, func(a, b action.Param) int { return cmp.Compare(rank(a), rank(b)) })
	return s
}

// untypeInputs lets the value of a pipeline input be a list, a number or a
// boolean. GitLab takes those, although its specification says string.
func (s *Spec) untypeInputs() {
	if inputs := s.Find("inputs"); inputs != nil && inputs.Items != nil {
		if value := find(inputs.Items.Fields, "value"); value != nil {
			value.Type = ""
		}
	}
}

// Route returns the action's first route, or the zero Route if it has none.
func (s *Spec) Route() route.Route {
	if len(s.Routes) == 0 {
		return route.Route{}
	}
	return s.Routes[0]
}

// Choose returns the action's route that has the most variables, all given.
func (s *Spec) Choose(args action.Args) route.Route {
	best, most := s.Route(), -1
	for _, r := range s.Routes {
		if names := r.Variables(); len(names) > most && len(args.Only(names...)) == len(names) {
			best, most = r, len(names)
		}
	}
	return best
}

func rank(p action.Param) int {
	switch {
	case p.Required:
		return 0
	case p.Name == Fields || p.Name == ContinueFrom:
		return 2
	default:
		return 1
	}
}

// Find returns the named parameter, or nil.
func (s *Spec) Find(name string) *action.Param { return find(s.Params, name) }

func find(params []action.Param, name string) *action.Param {
	if i := slices.IndexFunc(params, func(p action.Param) bool { return p.Name == name }); i >= 0 {
		return &params[i]
	}
	return nil
}

// Visible returns the parameters that a caller may give.
func Visible(params []action.Param) []action.Param {
	return slices.DeleteFunc(slices.Clone(params), func(p action.Param) bool { return p.Hidden })
}

// addRoute merges in one route's facts. Only what every route requires stays
// required.
func (s *Spec) addRoute(r route.Route, first bool) {
	params := slices.DeleteFunc(routeParams(r), func(p action.Param) bool { return s.Action.Bare && p.In != "path" })
	for i := range s.Params {
		other := find(params, s.Params[i].Name)
		s.Params[i].Required = s.Params[i].Required && other != nil && other.Required
	}
	s.Params = slices.Grow(s.Params, len(params))
	for _, p := range params {
		if have := s.Find(p.Name); have == nil {
			p.Required = p.Required && first
			s.Params = append(s.Params, p)
		} else if len(have.Enum) > 0 {
			isKnown := func(value string) bool { return slices.Contains(have.Enum, value) }
			have.Enum = append(have.Enum, slices.DeleteFunc(p.Enum, isKnown)...)
		}
	}
}

// routeParams returns a route's facts, with our names on its variables.
func routeParams(r route.Route) []action.Param {
	known := facts.Params(r.String())
	params := make([]action.Param, 0, len(known))
	for _, name := range r.Variables() {
		p := action.Param{Type: action.String}
		if len(known) > 0 && known[0].In == "path" {
			p, known = known[0], known[1:]
		}
		p.Name, p.Wire, p.In, p.Required = name, p.Name, "path", true
		p.Type = cmp.Or(p.Type, action.String)
		params = append(params, p)
	}
	for _, p := range known {
		if variable := find(params, p.Name); variable != nil {
			if variable.Wire == p.Name || r.Kind() != action.Write {
				continue
			}
			p.Name, p.Wire = "new_"+p.Name, p.Name
		}
		params = append(params, p)
	}
	return params
}

// adjust lays change over the parameter that it names, or appends it.
func adjust(params []action.Param, change action.Param) []action.Param {
	i := slices.IndexFunc(params, func(p action.Param) bool {
		return change.Wire != "" && p.In != "path" && cmp.Or(p.Wire, p.Name) == change.Wire
	})
	if i < 0 {
		i = slices.IndexFunc(params, func(p action.Param) bool { return p.Name == change.Name })
	}
	if i < 0 {
		return append(params, overlay(action.Param{}, change))
	}
	params[i] = overlay(params[i], change)
	return params
}

// overlay never shares slices or pointers with change, which is static data.
func overlay(p, change action.Param) action.Param {
	if change.Type != "" && change.Type != p.Type {
		p.Type, p.Enum, p.Items, p.Fields = change.Type, nil, nil, nil
	}
	p.Name = change.Name
	p.Doc = cmp.Or(change.Doc, p.Doc)
	p.Default = cmp.Or(change.Default, p.Default)
	p.Wire = cmp.Or(change.Wire, p.Wire)
	p.In = cmp.Or(change.In, p.In)
	p.GlobalID = cmp.Or(change.GlobalID, p.GlobalID)
	p.RefersTo = cmp.Or(change.RefersTo, p.RefersTo)
	p.Since = cmp.Or(change.Since, p.Since)
	p.Older = cmp.Or(change.Older, p.Older)
	p.Hidden = p.Hidden || change.Hidden
	p.Local = p.Local || change.Local
	p.InExample = p.InExample || change.InExample
	mayBeLeftOut := change.Optional || p.Hidden || p.Default != ""
	p.Required = (p.Required || change.Required) && !mayBeLeftOut
	if change.Infer != nil {
		p.Infer = change.Infer
	}
	if change.Enum != nil {
		p.Enum = change.Enum
	}
	if change.Items != nil {
		items := overlay(*cmp.Or(p.Items, &action.Param{}), *change.Items)
		p.Items = &items
	}
	for _, field := range change.Fields {
		p.Fields = adjust(p.Fields, field)
	}
	return p
}

func explain(id, prefix string, params []action.Param) {
	for i := range params {
		p := &params[i]
		if p.Doc == "" {
			p.Doc = glossary.Explain(id, prefix+p.Name)
		}
		explain(id, prefix+p.Name+".", p.Fields)
		if p.Items != nil {
			explain(id, prefix+p.Name+".", p.Items.Fields)
		}
	}
}
