// Package search ranks actions for a plain sentence. An action goes by several
// names: its ID, the first clause of its summary, and its phrases. docs/search.md
// explains the ranking, and the two data files explain their own formats.
package search

import (
	_ "embed"
	"math"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

//go:embed phrases.txt
var phrasesFile string

// Index finds actions. It is safe for concurrent use. A search reads every
// document, which costs less than building postings would.
type Index struct {
	*vocabulary
	documents []document
	// terms holds those of all texts, one text after another.
	terms []term
	// worth holds what each term is worth in a match.
	worth []float32
}

// document is an action together with its aliases.
type document struct {
	id    string
	kind  action.Kind
	lists bool
	prior float32
	texts []text
	// implied holds the terms of its names that a query need not say.
	implied []term
}

// text is a piece of a document, without fillers.
type text struct {
	// from and to bound its part of Index.terms.
	from, to int32
	weight   float32
	// head is the thing that a name is about, or 0, and plural says that there are several.
	head           term
	isName, plural bool
	// verb is as spelled, in a name that gives an order (that of a read may too), or 0.
	verb term
}

func (x *Index) termsOf(t text) []term { return x.terms[t.from:t.to] }

// New indexes actions whose Kind is set. Phrases of absent actions are left out.
func New(actions []*action.Action) *Index {
	aliases := map[string][]int{}
	for i, a := range actions {
		if a.AliasOf != "" {
			aliases[a.AliasOf] = append(aliases[a.AliasOf], i)
		}
	}
	b := builder{
		Index: &Index{
			vocabulary: newVocabulary(),
			documents:  make([]document, 0, len(actions)),
			terms:      make([]term, 0, 15*len(actions)),
		},
		texts: make([]text, 0, 11*len(actions)/2),
	}
	ids := b.readIDs(actions)
	phrases, families := b.readPhrases()
	for i, a := range actions {
		if a.AliasOf != "" {
			continue
		}
		first, count := len(b.texts), 0
		d := document{id: a.ID, kind: a.Kind, lists: lists(a)}
		b.addAction(a, ids[i])
		for _, alias := range aliases[a.ID] {
			b.addAction(actions[alias], ids[alias])
		}
		for phrase := range strings.SplitSeq(phrases[a.ID], ", ") {
			if b.add(b.readName(phrase, phraseWeight)) {
				count++
			}
		}
		domain, rest, _ := strings.Cut(a.ID, ".")
		for _, f := range families[domain] {
			if strings.HasPrefix(rest, f.prefix) {
				b.texts, d.implied = append(b.texts, f.words), append(d.implied, b.termsOf(f.words)...)
			}
		}
		d.texts, d.prior = b.texts[first:], priorWeight*float32(math.Log1p(float64(count)))
		b.documents = append(b.documents, d)
	}
	b.weighTerms()
	return b.Index
}

func lists(a *action.Action) bool {
	return strings.HasPrefix(a.Summary, "List ") || strings.HasPrefix(a.ID, "search.") ||
		strings.Contains(a.Summary, ": list ") ||
		strings.Contains(a.ID, "list") && !strings.Contains(a.ID, "get")
}

// family is the actions of a domain whose names start alike.
type family struct {
	prefix string
	words  text
}

// readPhrases returns phrases by ID and families by domain.
func (b *builder) readPhrases() (phrases map[string]string, families map[string][]family) {
	phrases, families = make(map[string]string, strings.Count(phrasesFile, ": ")), map[string][]family{}
	for head, items := range entries(phrasesFile) {
		for id := range strings.FieldsSeq(head) {
			if prefix, isFamily := strings.CutSuffix(id, "*"); isFamily {
				domain, rest, _ := strings.Cut(prefix, ".")
				families[domain] = append(families[domain], family{rest, b.readText(items, summaryWeight)})
			} else {
				phrases[id] = items
			}
		}
	}
	return phrases, families
}

// builder keeps all texts in one array, since the first search waits for it.
type builder struct {
	*Index
	texts  []text
	tokens []token // of the latest text
}

// readText appends the terms of a text.
func (b *builder) readText(words string, weight float32) text {
	b.tokens = b.read(words, b.tokens)
	first := len(b.terms)
	for _, t := range b.tokens {
		if !t.is(filler|looks) && !slices.Contains(b.terms[first:], t.term) {
			b.terms = append(b.terms, t.term)
		}
	}
	return text{from: int32(first), to: int32(len(b.terms)), weight: weight}
}

func (b *builder) readName(words string, weight float32) text {
	name := b.readText(words, weight)
	r := reading{tokens: b.tokens}
	_, r.verb = r.intent()
	r.findHead()
	name.isName, name.head, name.plural, name.verb = true, r.at(r.head).term, r.plural() != 0, r.at(r.verb).spelled
	return name
}

// add gives a text to the latest document, unless it says nothing.
func (b *builder) add(t text) (added bool) {
	if added = t.from < t.to; added {
		b.texts = append(b.texts, t)
	}
	return added
}

// readIDs returns each action's ID as a name without grammar. It comes first,
// since the words of IDs are the things that the grammar of other names goes by.
func (b *builder) readIDs(actions []*action.Action) []text {
	ids := make([]text, len(actions))
	for i, a := range actions {
		ids[i] = b.readText(a.ID, 1)
		ids[i].isName = true
		for _, t := range b.tokens {
			if !t.is(filler | looks | commands | modifier) {
				b.meanings[t.term].class |= thing
			}
		}
	}
	return ids
}

func (b *builder) addAction(a *action.Action, id text) {
	b.add(id)
	clause := a.Summary
	for _, end := range []string{",", ":", ".", " with "} {
		clause, _, _ = strings.Cut(clause, end)
	}
	if strings.Count(clause, " ") > 2 {
		b.add(b.readName(clause, summaryWeight))
	} else {
		b.add(b.readText(clause, summaryWeight)) // "Change the name" is no name
	}
	b.add(b.readText(a.Summary[len(clause):], summaryWeight))
}

// weighTerms makes a term worth more the fewer documents have it.
func (x *Index) weighTerms() {
	x.worth = make([]float32, len(x.meanings))
	counts, countedIn := make([]int32, len(x.meanings)), make([]int32, len(x.meanings))
	for i, d := range x.documents {
		for _, text := range d.texts {
			for _, t := range x.termsOf(text) {
				if countedIn[t] != int32(i+1) {
					counts[t], countedIn[t] = counts[t]+1, int32(i+1)
				}
			}
		}
	}
	for t, count := range counts {
		if c := x.meanings[t].class; c&scope != 0 {
			x.worth[t] = scopeWorth
		} else if count > 0 {
			x.worth[t] = baseWorth + rarityWorth*float32(math.Log(float64(len(x.documents))/float64(count)))
			if c&thing != 0 {
				x.worth[t] += thingWorth
			}
		}
	}
}
