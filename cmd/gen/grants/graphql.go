package grants

import (
	"reflect"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
)

// graphQLRule follows an operation as GitLab does: it checks the mutation, and
// then every object that it is about to serve. Picked names the fields on the
// way to an action's result.
func (t *tables) graphQLRule(schema *ast.Schema, operation *ast.OperationDefinition, picked []string) rule {
	w := &walker{schema: schema, gitlab: t, picked: picked, mutates: operation.Operation == ast.Mutation}
	w.selections(operation.SelectionSet, place{bare: true})
	if w.Denied != nil {
		return rule{Denied: w.Denied}
	}
	// A part needs only what the result as a whole does not.
	for i, p := range slices.Backward(w.Parts) {
		w.Parts[i].Needs = slices.DeleteFunc(p.Needs, func(n need) bool { return has(w.Needs, n) })
		if len(p.Needs) > 0 && len(w.Parts[i].Needs) == 0 {
			w.Parts = slices.Delete(w.Parts, i, i+1)
		}
	}
	neverWaived := func(n need) bool { return !t.labels[n.Permissions[0]] }
	w.Public = !w.mutates && !slices.ContainsFunc(w.Needs, neverWaived)
	return w.rule
}

type walker struct {
	rule
	schema  *ast.Schema
	gitlab  *tables
	picked  []string
	mutates bool
}

// place is where in an operation an object is served.
type place struct {
	path []string
	// empties is the part of the answer that is lost with the object, or "" when
	// that is the result itself. Effect is the form of the loss.
	empties, effect string
	// bare is set where only objects are selected, so that they are the result.
	bare bool
}

func (w *walker) selections(set ast.SelectionSet, at place) {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			w.field(s, at)
		case *ast.FragmentSpread:
			w.fragment(s.ObjectDefinition, s.Definition.TypeCondition, s.Definition.SelectionSet, at)
		case *ast.InlineFragment:
			w.fragment(s.ObjectDefinition, s.TypeCondition, s.SelectionSet, at)
		}
	}
}

func (w *walker) fragment(within *ast.Definition, on string, set ast.SelectionSet, at place) {
	if on != "" && on != within.Name {
		at.path = append(slices.Clip(at.path), "... on "+on)
		if !w.check("type "+on, at) {
			return
		}
	}
	w.selections(set, at)
}

func (w *walker) field(f *ast.Field, at place) {
	returns, owner := f.Definition.Type, f.ObjectDefinition.Name
	isConnection := strings.HasSuffix(returns.Name(), "Connection")
	inConnection := strings.HasSuffix(owner, "Connection")
	at.path = append(slices.Clip(at.path), f.Name)
	// A null where the schema allows none empties the field above instead.
	if !inConnection && (!returns.NonNull || returns.Elem != nil || isConnection) {
		if at.empties != "" || !at.bare && !slices.Contains(w.picked, f.Name) {
			at.empties = strings.Join(at.path, " { ") + strings.Repeat(" }", len(at.path)-1)
		}
		switch {
		case isConnection:
			at.effect = "removed-items"
		case returns.Elem != nil:
			at.effect = "null-or-empty"
		default:
			at.effect = "null"
		}
	}
	if name := "field " + owner + "." + f.Name; w.gitlab.needs[name].Permissions != nil {
		w.check(name, at)
	}
	if owner == "Mutation" && !w.check("mutation "+strings.TrimSuffix(returns.Name(), "Payload"), at) {
		return
	}
	// An interface or union that is only told apart is checked in its fragments.
	onlyToldApart := w.schema.Types[returns.Name()].Kind != ast.Object && !slices.ContainsFunc(f.SelectionSet, isField)
	if onlyToldApart || w.check("type "+returns.Name(), at) {
		at.bare = !selectsValues(f.SelectionSet)
		w.selections(f.SelectionSet, at)
	}
}

func isField(selection ast.Selection) bool {
	_, ok := selection.(*ast.Field)
	return ok
}

func selectsValues(set ast.SelectionSet) bool {
	return slices.ContainsFunc(set, func(selection ast.Selection) bool {
		switch s := selection.(type) {
		case *ast.FragmentSpread:
			return selectsValues(s.Definition.SelectionSet)
		case *ast.InlineFragment:
			return selectsValues(s.SelectionSet)
		}
		return selection.(*ast.Field).SelectionSet == nil
	})
}

// check records what GitLab asks for a type, field or mutation, and reports
// whether any fine-grained token gets past it.
func (w *walker) check(name string, at place) bool {
	n, listed := w.gitlab.needs[name]
	if !listed && w.gitlab.unlisted.verdict(name) == unchecked {
		return true
	}
	i := slices.IndexFunc(w.Parts, func(p part) bool { return p.Selection == at.empties })
	switch kind, element, _ := strings.Cut(name, " "); {
	case at.empties != "" && i < 0:
		w.Parts = append(w.Parts, part{Selection: at.empties})
		if listed {
			w.Parts[len(w.Parts)-1].Needs = []need{n}
		}
	case at.empties != "" && !listed:
		w.Parts[i].Needs = nil
	case at.empties != "":
		if w.Parts[i].Needs != nil && !has(w.Parts[i].Needs, n) {
			w.Parts[i].Needs = append(w.Parts[i].Needs, n)
		}
	case listed:
		if !has(w.Needs, n) {
			w.Needs = append(w.Needs, n)
		}
	case w.Denied != nil:
	case kind == "mutation":
		w.Denied = &denial{"graphql-mutation-undeclared", element, "refused"}
	case w.mutates:
		w.Denied = &denial{"graphql-payload-undeclared", element, "committed-then-null"}
	default:
		w.Denied = &denial{"graphql-type-undeclared", element, at.effect}
	}
	return listed
}

func has(needs []need, n need) bool {
	return slices.ContainsFunc(needs, func(other need) bool { return reflect.DeepEqual(other, n) })
}
