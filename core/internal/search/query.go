package search

import "slices"

// maxPlaces is how many meaningful words of a query count.
const maxPlaces = 32

// match says how strongly a query has a term, and from which of its words.
type match struct {
	weight float32
	place  int16
	// faint marks a word outside the main clause, which only half says a name's word.
	faint bool
}

// query is a sentence ready for scoring.
type query struct {
	reading
	// listCost and oneCost are charged to an action that reads many things, and one.
	listCost, oneCost float32
	// pluralBonus goes to a list of the very things that the query asks for.
	pluralBonus float32
	// groups says that they are to be grouped, which a ready count cannot be.
	groups  bool
	matches []match // by term
	// verbatim holds the terms of a query that has no inflected word.
	verbatim []term
	project  term
}

// readQuery returns the grammar of what a person typed.
func (v *vocabulary) readQuery(sentence string) reading {
	r := parse(v.plainly(v.understand(sentence)))
	v.lookInside(&r)
	return r
}

// prepare weighs the words of a query and what they hint at.
func (x *Index) prepare(sentence string) *query {
	q := &query{reading: x.readQuery(sentence), matches: make([]match, len(x.meanings)), project: x.term("project")}
	x.weighNumber(q)
	if q.wants == mayChange {
		q.offer(x.term("update"), match{weight: hintWeight * idleVerbWeight, place: maxPlaces - 1})
	}
	var placed []term
	mainEnd := min(q.laterClause(), q.aside())
	for i, t := range q.tokens {
		hints := x.hints[t.term]
		if t.is(filler|looks) && hints == nil || slices.Contains(placed, t.term) || len(placed) == maxPlaces-1 {
			continue
		}
		m := match{weight: x.weightAt(&q.reading, i), place: int16(len(placed)), faint: i >= mainEnd}
		if m.faint {
			m.weight *= asideWeight
		}
		if t.guessed {
			m.weight *= guessWeight
		}
		m.weight /= 1 + placeDecay*float32(len(placed))
		q.offer(t.term, m)
		m.weight *= hintWeight
		for _, hint := range hints {
			q.offer(hint, m)
		}
		placed = append(placed, t.term)
	}
	if !slices.ContainsFunc(q.tokens, func(t token) bool { return t.form != 0 && !t.is(filler) }) {
		q.verbatim = placed
	}
	return q
}

func (q *query) offer(t term, m match) {
	if m.weight > q.matches[t].weight {
		q.matches[t] = m
	}
}

// weighNumber sets what it costs to read one thing where many are wanted, and the other way round.
func (v *vocabulary) weighNumber(q *query) {
	switch {
	case q.eachProject && q.head >= 0:
		q.oneCost, q.pluralBonus = notSingleCost, samePluralBonus
	case q.plural() != 0 && q.has(divides):
		q.oneCost, q.pluralBonus, q.groups = notManyCost, tallyBonus, true
	case q.plural() != 0 && q.has(tallies):
		q.oneCost, q.pluralBonus = notManyCost, tallyBonus
	case q.plural() != 0 || q.says(v.term("list")):
		q.oneCost, q.pluralBonus = notManyCost, samePluralBonus
	case q.says(v.term("single")) || q.says(v.term("details")) || v.isNumbered(&q.reading, q.head):
		q.listCost = notSingleCost
	default:
		q.listCost = notSingularCost
	}
}

// isNumbered reports whether a word names one thing among its sort, as in "issue 42".
func (v *vocabulary) isNumbered(r *reading, i int) bool {
	return r.at(i).is(thing) && r.at(i).form == 0 && r.at(i+1).term == v.term("somevalue")
}

// weightAt is what a word of the main clause counts for, by its part in it.
func (v *vocabulary) weightAt(r *reading, i int) float32 {
	t, listing := r.at(i), r.plural() != 0 && r.wants != change
	switch {
	case i == r.verb:
		return verbWeight
	case t.is(commands), t.is(mayCommand) && t.form == past:
		return idleVerbWeight
	case t.term == v.term("inproject") && r.head >= 0:
		return idleWordWeight
	case t.is(scope) || v.isNumbered(r, i):
		return 1
	case listing && t.term == v.term("all"), r.has(tallies) && t.term == v.term("who"), t.term == r.ranked:
		return idleWordWeight
	case listing && t.term == v.term("search") && t.spelled != t.term && !r.has(aside):
		return idleWordWeight // "find my issues" lists them
	case i <= r.head || r.head < 0:
		return 1
	case listing && r.next(r.head, divides) < i:
		return idleWordWeight
	case listing && r.next(r.head, having) < i:
		return conditionWeight
	case listing:
		return filterWeight
	case r.at(r.verb).term == v.term("create") && r.at(r.verb).spelled != v.words["add"].term:
		return purposeWeight
	}
	return 1
}
