package search

import (
	"cmp"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// The weights of the ranking. test/search shows what a change to one does.
const (
	// What a term is worth.
	baseWorth   = 0.6
	rarityWorth = 0.17 // times the log of its rarity
	thingWorth  = 0.3
	scopeWorth  = 1.3

	// How much of that counts in a summary and in a phrase. An ID counts in full.
	summaryWeight = 0.65
	phraseWeight  = 0.72

	// How much of it counts for a word of the query.
	hintWeight      = 0.6
	guessWeight     = 0.85
	asideWeight     = 0.35 // in a title or a later clause
	filterWeight    = 0.8  // after the things that are asked for: "issues in the milestone"
	conditionWeight = 0.55 // "issues without a milestone"
	purposeWeight   = 0.6  // after the thing to create: "create a label for old issues"
	idleWordWeight  = 0.3  // "all" before a plural
	verbWeight      = 1.15
	idleVerbWeight  = 0.55 // as in "issues created by me"
	placeDecay      = 0.03

	// How a name fits: shares of a term's worth, and points for a pair in order.
	saidBonus    = 0.6
	unsaidCost   = 0.55
	impliedShare = 0.1 // of that cost, for a word that goes without saying
	orderBonus   = 0.15

	// How an action fits, in points.
	verbatimBonus   = 0.5 // "archive project" is a name, word for word
	wrongKindCost   = 1.5
	unaskedCost     = 0.4  // a write, when the query has no verb, and twice for a destructive one
	notManyCost     = 0.35 // a read of one thing, for a plural
	notSingularCost = 0.35 // a list, for a singular
	notSingleCost   = 0.9  // a list, for "a single" or "details"
	sameObjectBonus = 0.6  // "create a release branch" creates a branch
	sameVerbBonus   = 0.5  // "add a label" is not "create a label"
	tallyBonus      = 1.5  // "how many commits" is answered from a list of them
	samePluralBonus = 1.0  // "stale PRs" asks for a list of merge requests
	priorWeight     = 0.27 // times the log of its count of phrases
)

// Search returns the IDs of the best matches, best first, and never an alias. A
// question, or a look at many things, gets a read first. No look gets a destructive action first.
func (x *Index) Search(sentence string, limit int) []string {
	type hit struct {
		*document
		score float32
	}
	q, hits := x.prepare(sentence), make([]hit, 0, len(x.documents))
	for i := range x.documents {
		d := &x.documents[i]
		if score := x.overlap(q, d); score > 0 {
			hits = append(hits, hit{d, score + x.fit(q, d)})
		}
	}
	slices.SortFunc(hits, func(a, b hit) int {
		if a.score == b.score {
			return cmp.Compare(a.id, b.id)
		}
		return cmp.Compare(b.score, a.score)
	})
	leader := slices.IndexFunc(hits, func(h hit) bool { return q.mayLead(h.kind) })
	if leader < 0 {
		return nil
	}
	first := hits[leader]
	hits = slices.Insert(slices.Delete(hits, leader, leader+1), 0, first)
	var ids []string
	for _, h := range hits[:min(limit, len(hits))] {
		ids = append(ids, h.id)
	}
	return ids
}

// mayLead lets a write answer a look at one thing, since "verify" and "download" can be writes.
func (q *query) mayLead(kind action.Kind) bool {
	return kind == action.Read || !q.wants.reads() || q.wants == look && kind == action.Write && q.plural() == 0
}

// overlap adds up the best match in a document for each word of the query.
func (x *Index) overlap(q *query, d *document) (score float32) {
	var best [maxPlaces]float32
	for _, text := range d.texts {
		for _, t := range x.termsOf(text) {
			if m := q.matches[t]; m.weight > 0 {
				gain := max(0, m.weight*text.weight*x.worth[t]-best[m.place])
				score, best[m.place] = score+gain, best[m.place]+gain
			}
		}
	}
	return score
}

// fit scores an action by its best name, its kind and how common it is.
func (x *Index) fit(q *query, d *document) float32 {
	best := float32(-100)
	for _, name := range d.texts {
		if !name.isName {
			continue
		}
		score := x.fitName(q, d, x.termsOf(name)) + x.fitHead(q, d, name) - q.kindCost(d, name)
		if slices.Equal(x.termsOf(name), q.verbatim) {
			score += verbatimBonus
		}
		best = max(best, score)
	}
	return best + d.prior
}

// kindCost charges for a write where a read is wanted, and the other way round.
func (q *query) kindCost(d *document, name text) float32 {
	reads, unsure := d.kind == action.Read, q.wants == unclear || q.wants == mayChange
	switch {
	case unsure && d.kind == action.Destructive:
		return 2 * unaskedCost
	case q.wants == unclear && !reads, q.wants == mayChange && reads:
		return unaskedCost
	case q.wants.reads() && !reads, q.wants == change && reads && name.verb == 0:
		return wrongKindCost
	}
	return 0
}

// fitHead rewards a name that is about the query's own thing, and a read of as many as are wanted.
func (x *Index) fitHead(q *query, d *document, name text) float32 {
	same := name.head != 0 && name.head == q.at(q.head).term
	switch {
	case q.wants == change && same && name.verb == q.at(q.verb).spelled:
		return sameObjectBonus + sameVerbBonus
	case q.wants == change && same && q.matches[x.meanings[name.verb].is].weight > 0:
		return sameObjectBonus
	case q.wants == change || d.kind != action.Read:
		return 0
	case same && name.plural && q.plural() != 0 && (d.lists || !q.groups):
		return q.pluralBonus
	case d.lists, name.plural && q.plural() == 0 && same:
		return -q.listCost
	default:
		return -q.oneCost
	}
}

// fitName rewards the terms of a name that the query says, more so in the same
// order, and charges for the others. Once the query has a thing of the name,
// "project" and the words of the action's family go without saying.
func (x *Index) fitName(q *query, d *document, name []term) (score float32) {
	var used [maxPlaces]bool
	var implied float32
	last, hasThing := int16(-2), false
	for _, t := range name {
		switch m := q.matches[t]; {
		case m.weight > 0 && !used[m.place]:
			score += saidBonus * m.weight * x.worth[t]
			if m.faint {
				score -= unsaidCost / 2 * x.worth[t]
			}
			if m.place == last+1 {
				score += orderBonus
			}
			used[m.place], last, hasThing = true, m.place, hasThing || x.meanings[t].class&thing != 0
		case t == q.project || slices.Contains(d.implied, t):
			implied += unsaidCost * x.worth[t]
		default:
			score -= unsaidCost * x.worth[t]
		}
	}
	if hasThing {
		implied *= impliedShare
	}
	return score - implied
}
