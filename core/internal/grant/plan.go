package grant

import (
	"cmp"
	"slices"
	"strings"
)

// Item is one permission at one boundary.
type Item struct {
	Boundary, Label, Name string
	// Optional items serve only some calls.
	Optional bool
	// For lists the purposes that need it, or failing that those that may.
	For []string
}

// Plan gathers the smallest grant for a job. The zero value is empty.
type Plan struct{ items []Item }

// Add requires the block's narrowest way, and makes optional all else that a
// call can use.
func (p *Plan) Add(b *Block, purpose string, optional bool) {
	if b.Denied != nil {
		return
	}
	needs := b.OptionalNeeds
	for _, way := range b.AnyOf {
		needs = slices.Concat(needs, way.Needs)
	}
	for _, part := range b.EmptyWithout {
		needs = slices.Concat(needs, part.Needs)
	}
	narrowest := slices.MinFunc(b.AnyOf, func(x, y Way) int { return x.breadth() - y.breadth() })
	p.add(narrowest.Needs, purpose, optional)
	p.add(needs, purpose, true)
}

// breadth counts a way's permissions, each twice as much as one at the next
// narrower boundary.
func (w Way) breadth() (sum int) {
	for _, need := range w.Needs {
		sum += len(need.Permissions) << slices.Index(boundaries, need.At[0])
	}
	return sum
}

func (p *Plan) add(needs []Need, purpose string, optional bool) {
	for _, need := range needs {
		for _, label := range need.Permissions {
			name := table().names[table().numbers[label]]
			p.merge(Item{Boundary: need.At[0], Label: label, Name: name, Optional: optional, For: []string{purpose}})
		}
	}
}

func (p *Plan) merge(item Item) {
	switch i := p.find(item.Boundary, item.Label); {
	case i < 0:
		p.items = append(p.items, item)
	case p.items[i].Optional == item.Optional:
		p.items[i].For = union(p.items[i].For, item.For...)
	case !item.Optional:
		p.items[i] = item
	}
}

func (p *Plan) find(boundary, label string) int {
	return slices.IndexFunc(p.items, func(item Item) bool { return item.Boundary == boundary && item.Label == label })
}

// Items returns the plan by boundary and label. A permission on a group covers
// its projects, so it is not listed for both.
func (p *Plan) Items() []Item {
	folded := &Plan{}
	for _, item := range p.items {
		if i := p.find("group", item.Label); item.Boundary == "project" && i >= 0 && !p.items[i].Optional {
			item.Boundary = "group"
		}
		folded.merge(item)
	}
	slices.SortFunc(folded.items, func(a, b Item) int {
		byBoundary := slices.Index(boundaries, a.Boundary) - slices.Index(boundaries, b.Boundary)
		return cmp.Or(byBoundary, strings.Compare(a.Label, b.Label))
	})
	return folded.items
}
