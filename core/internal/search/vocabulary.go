package search

import (
	_ "embed"
	"iter"
	"strings"
)

//go:embed words.txt
var wordsFile string

// term is a stem, or a run of stems that words.txt gives one meaning.
type term int32

// class is what a term does in a sentence. words.txt explains each.
type class uint32

const (
	filler class = 1 << iota
	pointer
	article
	particle
	looks
	inspects
	asks
	commands
	mayCommand
	aside
	joins
	breaks
	scope
	unknown
	modifier
	auxiliary
	requests
	questionMark
	tallies
	divides
	possessive
	having
	numbered
	toward
	determines
	// thing marks the terms of IDs that are no verb.
	thing
)

var classNames = map[string]class{
	"filler":        filler,
	"pointer":       filler | pointer,
	"article":       filler | pointer | article,
	"particle":      particle,
	"looks":         looks,
	"inspects":      inspects,
	"asks":          asks,
	"auxiliary":     filler | auxiliary,
	"requests":      filler | requests,
	"question-mark": filler | breaks | questionMark,
	"commands":      commands,
	"may-command":   mayCommand,
	"aside":         filler | aside,
	"joins":         filler | joins,
	"breaks":        filler | breaks,
	"scope":         scope,
	"unknown":       filler | unknown,
	"modifier":      modifier,
	"tallies":       tallies,
	"divides":       filler | divides,
	"possessive":    filler | possessive,
	"determines":    determines,
	"toward":        filler | toward,
	"numbered":      numbered,
	"having":        having,
}

// form is what a word's ending says.
type form uint8

const (
	plural form = 1 << iota
	past
	gerund
)

type word struct {
	term term
	form form
}

type meaning struct {
	// is holds the term that stands for this one, or 0 for a run that is not complete.
	is    term
	class class
	// starts says that a longer run begins with this one.
	starts bool
}

// vocabulary knows every word of words.txt, phrases.txt and the catalog.
type vocabulary struct {
	words    map[string]word
	stems    map[string]term
	runs     map[[2]term]term
	hints    map[term][]term
	meanings []meaning
	// spellings holds the keys of words in a fixed order.
	spellings []string
}

func newVocabulary() *vocabulary {
	const expected = 4096
	v := &vocabulary{
		words:     make(map[string]word, expected),
		stems:     make(map[string]term, expected*3/4),
		runs:      make(map[[2]term]term, expected/3),
		hints:     make(map[term][]term, expected/10),
		meanings:  make([]meaning, 1, expected),
		spellings: make([]string, 0, expected),
	}
	for head, items := range entries(wordsFile) {
		hinting, isHint := strings.CutSuffix(head, " hints")
		switch {
		case head == "[whole]":
			v.addWholeWords(items)
		case head[0] == '[':
			v.addClass(classNames[strings.Trim(head, "[]")], items)
		case isHint:
			v.addHints(hinting, items)
		default:
			v.addSynonyms(head, items)
		}
	}
	return v
}

func (v *vocabulary) addWholeWords(items string) {
	for item := range strings.SplitSeq(items, ", ") {
		v.words[item], v.spellings = word{term: v.newTerm()}, append(v.spellings, item)
	}
}

func (v *vocabulary) addClass(c class, items string) {
	for item := range strings.SplitSeq(items, ", ") {
		t := v.meant(item)
		v.meanings[t].class |= c
	}
}

func (v *vocabulary) addHints(hinted, items string) {
	var hints []term
	for hint := range strings.FieldsSeq(hinted) {
		hints = append(hints, v.meant(hint))
	}
	for item := range strings.SplitSeq(items, ", ") {
		t := v.meant(item)
		v.hints[t] = append(v.hints[t], hints...)
	}
}

func (v *vocabulary) addSynonyms(head, items string) {
	is := v.meant(head)
	for item := range strings.SplitSeq(items, ", ") {
		t := v.run(item)
		v.meanings[t].is = is
	}
}

// entries yields the two sides of each "head: items" line of a data file.
func entries(file string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(file) {
			head, items, ok := strings.Cut(line, ": ")
			if ok && line[0] != '#' && !yield(head, strings.TrimSpace(items)) {
				return
			}
		}
	}
}

func (v *vocabulary) newTerm() term {
	t := term(len(v.meanings))
	v.meanings = append(v.meanings, meaning{is: t})
	return t
}

// learn returns a word, and adds it if it is new.
func (v *vocabulary) learn(spelling string) word {
	w, ok := v.words[spelling]
	if !ok {
		var root string
		root, w.form = stem(spelling)
		if w.term = v.stems[root]; w.term == 0 {
			w.term = v.newTerm()
			v.stems[root] = w.term
		}
		v.words[spelling], v.spellings = w, append(v.spellings, spelling)
	}
	return w
}

// run learns words that follow each other and returns their term.
func (v *vocabulary) run(text string) (t term) {
	for spelling := range strings.SplitSeq(text, " ") {
		pair := [2]term{t, v.learn(spelling).term}
		if t == 0 {
			t = pair[1]
		} else if t = v.runs[pair]; t == 0 {
			t = v.newTerm()
			v.runs[pair], v.meanings[t].is, v.meanings[pair[0]].starts = t, 0, true
		}
	}
	return t
}

// term returns what a word of words.txt means.
func (v *vocabulary) term(spelling string) term { return v.meanings[v.words[spelling].term].is }

// pair returns the run that goes on from first with second, or 0.
func (v *vocabulary) pair(first, second term) term { return v.runs[[2]term{first, second}] }

// meant learns a word or a run and returns the term that stands for it.
func (v *vocabulary) meant(text string) term {
	t := v.run(text)
	if v.meanings[t].is == 0 {
		v.meanings[t].is = t
	}
	return v.meanings[t].is
}

// stem takes an English ending off a word.
func stem(s string) (string, form) {
	var f form
	switch n := len(s); {
	case n > 4 && strings.HasSuffix(s, "ies"):
		s, f = s[:n-3]+"y", plural
	case n > 4 && strings.HasSuffix(s, "ied"):
		s, f = s[:n-3]+"y", past
	case n > 2 && s[n-1] == 's' && s[n-2] != 's' && s[n-2] != 'u':
		s, f = s[:n-1], plural
	case n > 4 && strings.HasSuffix(s, "ed") && s[n-3] != 'e':
		s, f = s[:n-2], past
	case n > 5 && strings.HasSuffix(s, "ing"):
		s, f = s[:n-3], gerund
	}
	if n := len(s); n > 3 && (s[n-1] == 'e' || s[n-1] == s[n-2]) {
		s = s[:n-1]
	}
	return s, f
}
