package search

import "slices"

// intent is what a sentence wants done.
type intent uint8

const (
	unclear intent = iota
	look
	// question is a look that no write can answer. "Can you" and "how do I" open orders.
	question
	change
	// mayChange is an order with a verb that words.txt lacks: "nest this epic".
	mayChange
)

func (i intent) reads() bool { return i == look || i == question }

// reading is the grammar of a sentence. Its positions are -1 where it has no such word.
type reading struct {
	tokens []token
	wants  intent
	// verb is that of an order, and head the thing that the sentence is about.
	verb, head int
	// eachProject marks a question about what projects have.
	eachProject bool
	// ranked is the label of "which label has the most issues", or 0.
	ranked term
}

// at returns a token, or one that means nothing beyond either end.
func (r *reading) at(i int) token {
	if i < 0 || i >= len(r.tokens) {
		return token{}
	}
	return r.tokens[i]
}

// next returns the first position from i on that has one of the classes, or the sentence's length.
func (r *reading) next(i int, c class) int {
	for i < len(r.tokens) && !r.tokens[i].is(c) {
		i++
	}
	return i
}

func (r *reading) has(c class) bool { return r.next(0, c) < len(r.tokens) }

func (r *reading) says(t term) bool {
	return slices.ContainsFunc(r.tokens, func(have token) bool { return have.term == t })
}

func parse(tokens []token) reading {
	r := reading{tokens: tokens}
	r.wants, r.verb = r.intent()
	if r.isQuestion() {
		r.wants, r.verb = question, -1
	}
	r.findHead()
	if r.wants == unclear && r.plural() != 0 && r.at(r.head+1).form == past {
		r.wants = look // "jobs retried today"
	}
	return r
}

// intent returns what the words want, and where their verb stands. A later
// clause can turn a look into a change: "find the branch and delete it", but
// not "who may approve and merge it".
func (r *reading) intent() (wants intent, verb int) {
	opening, named := true, false
	for i, t := range r.tokens {
		before, after := r.at(i-1), r.at(i+1)
		hasObject := after.is(pointer) || opening && after.is(determines)
		afterFiller := before.is(filler) && !before.is(pointer)
		switch {
		case t.is(breaks), t.is(joins) && wants != question:
			opening = true
			continue
		case opening && r.asksAt(i), wants == look && !named && t.is(asks):
			wants = question
		case i == 0 && r.opensWithUnknownVerb():
			wants = mayChange
		case t.is(filler):
			continue
		case t.form&past != 0, t.form == gerund && (!opening || !hasObject):
		case t.is(inspects) && opening, t.is(looks) && (opening || !named || i == len(r.tokens)-1):
			if wants != question {
				wants = look
			}
		case t.form&plural != 0:
		case wants.reads():
			if opening && hasObject && t.is(commands|mayCommand) {
				return change, i
			}
		case t.is(commands) && (opening || hasObject || len(r.tokens) <= 4 || afterFiller && !named),
			t.is(mayCommand) && hasObject && (opening || afterFiller):
			return change, i
		}
		opening, named = false, named || t.is(thing) && !t.is(inspects)
	}
	return wants, -1
}

// asksAt reports whether a word that opens a clause makes it a question.
func (r *reading) asksAt(i int) bool {
	t, before := r.at(i), r.at(i-1)
	if t.is(auxiliary) {
		return i == 0 || before.is(breaks|joins) // "should we", but not "we should"
	}
	followsSubject := t.is(filler) && before.is(pointer) // "it is", unlike "is it"
	return t.is(asks|tallies) && !followsSubject
}

func (r *reading) opensWithUnknownVerb() bool {
	first := r.at(0)
	return len(r.tokens) > 2 && r.at(1).is(article) && first.form == 0 && (first.class == 0 || first.is(unknown))
}

// isQuestion finds the questions that no word opens: "tell me who merged it", "merged yet?".
func (r *reading) isQuestion() bool {
	switch r.wants {
	case change:
		return r.next(0, requests) > r.verb && r.at(r.next(r.verb, breaks)).is(questionMark)
	case look:
		return r.has(asks)
	default:
		return r.has(questionMark) && !r.has(requests) || r.has(tallies)
	}
}

func (r *reading) findHead() {
	if r.head = r.headFrom(r.verb + 1); r.head < 0 && r.verb >= 0 {
		r.head = r.headFrom(0) // "find the branch and delete it"
	}
}

// headFrom returns the last of the first things in a row: the branch of "a release branch for the fix".
func (r *reading) headFrom(start int) int {
	head := -1
	for i := start; i < len(r.tokens); i++ {
		t := r.tokens[i]
		switch {
		case t.is(possessive):
		case head < 0 && t.is(toward) && r.at(i-1).is(unknown):
			return -1 // "add Sam to the group"
		case head >= 0 && (t.is(filler|commands|looks) || t.form&(past|gerund) != 0):
			return head
		case t.is(filler|looks|tallies) || t.form&past != 0:
		case t.is(scope) && t.form&plural == 0 && (head >= 0 || !r.at(i+1).is(filler) && i+1 < len(r.tokens)):
		case t.form&plural != 0 && !t.is(modifier):
			return i
		case t.is(thing | scope):
			head = i
		}
	}
	return head
}

// lookInside moves the head of a question to what its things have: the tags
// of "which projects have no tags", the issues of "which label has the most issues".
func (v *vocabulary) lookInside(r *reading) {
	link := r.next(r.head+1, having)
	if r.wants == change || r.head < 0 || link > r.head+longestGap || r.says(v.term("i")) {
		return
	}
	head := r.headFrom(link + 1)
	isNamed := r.at(head).is(thing) || slices.ContainsFunc(r.tokens[min(link, len(r.tokens)):], v.isFile)
	switch outer := r.at(r.head).term; {
	case r.at(head).is(thing) && r.at(head).form == plural && r.says(v.term("most")):
		r.wants, r.ranked, r.head = question, outer, head
	case isNamed && r.plural() == v.term("project"):
		for i := r.head; i < link; i++ {
			r.tokens[i] = token{class: filler}
		}
		r.wants, r.eachProject, r.head = question, true, head
	}
}

func (v *vocabulary) isFile(t token) bool { return slices.Contains(v.hints[t.term], v.term("file")) }

// longestGap is how far "have" may stand from "projects": "projects in the acme group that have".
const longestGap = 6

// aside returns where a title or a text begins, after a thing was named, or the sentence's length.
func (r *reading) aside() int {
	named := slices.IndexFunc(r.tokens, func(t token) bool { return t.is(thing) && !t.is(scope|mayCommand) })
	if named < 0 {
		return len(r.tokens)
	}
	return r.next(named, aside)
}

// laterClause returns where the sentence goes on to a second wish, or its length:
// "create an issue and assign it", "list my merge requests and their pipelines".
func (r *reading) laterClause() int {
	if r.head < 0 || r.wants == unclear {
		return len(r.tokens)
	}
	i := r.next(max(r.verb, r.head), breaks|joins)
	for r.at(i).is(joins) && !r.at(i+1).is(commands|mayCommand|looks|inspects|asks|article) {
		i = r.next(i+1, breaks|joins)
	}
	return i
}

// plural returns what the sentence speaks of several of, or 0.
func (r *reading) plural() term {
	if head := r.at(r.head); head.form&plural != 0 {
		return head.term
	}
	return 0
}
