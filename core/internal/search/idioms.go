package search

import "slices"

// plainly rewrites the turns of phrase that would mislead the grammar.
func (v *vocabulary) plainly(tokens []token) []token {
	for i := 1; i < len(tokens); i++ {
		before, t := &tokens[i-1], &tokens[i]
		switch {
		case t.term == v.term("somereference") && before.is(numbered) && i+1 < len(tokens) && tokens[i+1].is(numbered):
			// "Pipeline #8" has a number, and no reference to an issue.
			tokens = slices.Replace(tokens, i, i+2, v.token("somevalue", 0))
		case t.term == v.term("global") && t.spelled == v.term("all") && before.is(verbs):
			// "All projects" are projects after a verb, and elsewhere mean everywhere.
			t.term, t.form, t.class = v.term("project"), plural, thing|determines
		case before.term == v.term("como") && t.is(commands) && t.form == past:
			// "Cómo borro" asks how to, though without its accent "borró" looks the same.
			before.class, t.form = filler|requests, 0
		}
	}
	if !slices.ContainsFunc(tokens, func(t token) bool { return !v.isBulkWord(t) && !t.is(filler) }) &&
		slices.ContainsFunc(tokens, v.isBulkWord) {
		return append(tokens, v.token("issue", plural)) // A bare "per" gets an example.
	}
	return tokens
}

const verbs = looks | inspects | commands | mayCommand

func (v *vocabulary) isBulkWord(t token) bool {
	return t.is(divides) || t.term == v.term("count") || t.term == v.term("allofthem")
}

func (v *vocabulary) token(spelling string, f form) token {
	t := v.term(spelling)
	return token{word: word{t, f}, spelled: t, class: v.meanings[t].class}
}
