package search

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// spanishEndings turn a conjugated verb into the infinitive that words.txt lists.
var spanishEndings = []struct {
	form    form
	endings string
}{
	{past, "ados adas ado ada idos idas ido ida aron ieron aste io o"},
	{gerund, "ando iendo"},
	{0, "amos an en as es a e"},
}

// recognize finds the known words that a query's word stands for: itself,
// another form of it, what it misspells or shortens, or two that it runs together.
func (v *vocabulary) recognize(s string) (found []word, guessed bool) {
	if w, ok := v.inflected(s); ok {
		return []word{w}, false
	}
	if len(s) < 3 || strings.ContainsAny(s, digits) {
		return nil, false
	}
	for _, pronoun := range []string{"me", "nos", "lo", "la", "le", "los", "las", "les"} { // cierrame, borralo
		if verb, ok := strings.CutSuffix(s, pronoun); ok && len(verb) > 2 {
			if w, ok := v.inflected(verb); ok && v.meanings[w.term].is != w.term {
				return []word{w}, false
			}
		}
	}
	if w, ok := v.nearest(s, oneSlip); ok {
		return []word{w}, true
	}
	for i := 2; i < len(s)-1; i++ {
		first, ok := v.words[s[:i]]
		second, also := v.inflected(s[i:])
		if ok && also && (v.pair(first.term, second.term) != 0 || v.isKey(first) && v.isKey(second)) {
			return []word{first, second}, false
		}
	}
	for _, spelling := range v.spellings {
		if len(spelling) < len(s)+3 || !strings.HasPrefix(spelling, s) {
			continue
		}
		if t := v.words[spelling].term; v.meanings[t].class&thing != 0 {
			return []word{{term: t}}, true
		}
	}
	if w, ok := v.nearest(s, twoSlips); ok && v.isKey(w) && v.meanings[w.term].is == w.term {
		return []word{w}, true
	}
	return nil, false
}

func (v *vocabulary) inflected(s string) (word, bool) {
	if w, ok := v.words[s]; ok {
		return w, true
	}
	for _, group := range spanishEndings {
		for ending := range strings.FieldsSeq(group.endings) {
			if root, ok := strings.CutSuffix(s, ending); ok && len(root) > 2 {
				for _, infinitive := range []string{"ar", "er", "ir"} {
					if w, ok := v.words[root+infinitive]; ok && v.meanings[w.term].is != w.term {
						return word{w.term, group.form}, true
					}
				}
			}
		}
	}
	root, f := stem(s)
	return word{v.stems[root], f}, v.stems[root] != 0
}

// isKey reports whether a word is a thing or a verb.
func (v *vocabulary) isKey(w word) bool {
	t := v.meanings[w.term].is
	return v.meanings[t].class&(thing|looks|inspects|commands|mayCommand) != 0 || v.hints[t] != nil
}

// nearest returns a known word that is close to s. It prefers the same letters
// in another order, then a thing or a verb, then a letter dropped or doubled.
func (v *vocabulary) nearest(s string, isClose func(a, b string) bool) (best word, found bool) {
	most := 0
	for _, spelling := range v.spellings {
		if spelling[0] != s[0] && !strings.HasPrefix(spelling, s[1:2]+s[:1]) || !isClose(s, spelling) {
			continue
		}
		w, merit := v.words[spelling], 1
		if v.isKey(w) {
			merit += 2
		}
		switch noNewLetter := strings.Trim(s, spelling) == ""; {
		case noNewLetter && len(s) == len(spelling) && strings.Trim(spelling, s) == "":
			merit += 4
		case len(s) < 5 && (!noNewLetter || len(spelling) < 5 && len(s) < 4): // more often a name than a slip
			continue
		case noNewLetter:
			merit++
		}
		if merit > most {
			best, most = w, merit
		}
	}
	return best, most > 0
}

// confusable puts side by side the letters that are near on a keyboard or in sound.
const confusable = "qwertyuiop asdfghjkl zxcvbnm qaz wsx edc rfv tgb yhn ujm ik ol aeiaoeuaiy csz ck gj dt"

// oneSlip reports whether one letter is missing, extra, confused or swapped with the next.
func oneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 1 && len(b) == 1 {
		return strings.Contains(confusable, a+b) || strings.Contains(confusable, b+a)
	}
	return len(a)+len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

func twoSlips(a, b string) bool {
	return len(a) > 7 && len(b) >= len(a)-1 && len(b) <= len(a)+2 && levenshtein.ComputeDistance(a, b) <= 2
}
