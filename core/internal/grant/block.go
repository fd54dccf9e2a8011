package grant

import (
	"reflect"
	"slices"
)

// Block is what a fine-grained token needs for one action.
type Block struct {
	GitLabVersion  string   `json:"gitlab_version"`
	AnyOf          []Way    `json:"any_of,omitempty"`
	DeniedWays     []Denial `json:"denied_ways,omitempty"`
	OptionalNeeds  []Need   `json:"optional_needs,omitempty"`
	OptionalDenied []Denial `json:"optional_denied,omitempty"`
	AlwaysEmpty    []string `json:"always_empty,omitempty"`
	EmptyWithout   []Part   `json:"empty_without,omitempty"`
	// Denied stands in for the rest when every way is denied.
	Denied *Denial `json:"denied,omitempty"`
}

// Way is one way to run an action.
type Way struct {
	Needs     []Need `json:"needs"`
	NotJudged bool   `json:"not_judged_by_grant,omitempty"`
	// evenIfPublic is what remains of Needs on a public project or group.
	evenIfPublic []Need
}

// NewBlock takes the requests of each way, of which there is at least one, and
// those that only some calls send.
func NewBlock(ways [][]string, sometimes []string) *Block {
	b := &Block{GitLabVersion: Version()}
	for _, requests := range ways {
		b.addWay(requests)
	}
	if b.AnyOf == nil {
		return &Block{GitLabVersion: Version(), Denied: &b.DeniedWays[0]}
	}
	for _, request := range sometimes {
		r := ruleOf(request)
		if r.Denied != nil {
			b.OptionalDenied = union(b.OptionalDenied, *r.Denied)
		}
		for _, need := range r.Needs {
			if slices.ContainsFunc(b.AnyOf, func(way Way) bool { return !has(way.Needs, need) }) {
				b.OptionalNeeds = union(b.OptionalNeeds, need)
			}
		}
	}
	return b
}

func (b *Block) addWay(requests []string) {
	way, parts := Way{Needs: []Need{}}, []Part{}
	for _, request := range requests {
		r := ruleOf(request)
		if r.Denied != nil {
			b.DeniedWays = union(b.DeniedWays, *r.Denied)
			return
		}
		way.Needs = union(way.Needs, r.Needs...)
		way.NotJudged = way.NotJudged || r.Unjudged
		parts = append(parts, r.Parts...)
		if !r.Public {
			way.evenIfPublic = union(way.evenIfPublic, r.Needs...)
		}
	}
	// Of two ways with the same needs, keep the one that asks less of a public project.
	if i := slices.IndexFunc(b.AnyOf, way.needsTheSameAs); i < 0 {
		b.AnyOf = append(b.AnyOf, way)
	} else if len(way.evenIfPublic) < len(b.AnyOf[i].evenIfPublic) {
		b.AnyOf[i] = way
	}
	for _, part := range parts {
		if part.Needs == nil {
			b.AlwaysEmpty = union(b.AlwaysEmpty, part.Selection)
		} else {
			b.EmptyWithout = union(b.EmptyWithout, part)
		}
	}
}

func (w Way) needsTheSameAs(other Way) bool {
	return w.NotJudged == other.NotJudged && reflect.DeepEqual(w.Needs, other.Needs)
}

func has[T any](list []T, item T) bool {
	return slices.ContainsFunc(list, func(other T) bool { return reflect.DeepEqual(other, item) })
}

// union appends the items that the list lacks.
func union[T any](list []T, items ...T) []T {
	for _, item := range items {
		if !has(list, item) {
			list = append(list, item)
		}
	}
	return list
}
