package search

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

// token is one meaning in a sentence.
type token struct {
	word
	// spelled is the word's own term, before a synonym took its place.
	spelled term
	class   class
	guessed bool
}

// is reports whether a token has one of the classes.
func (t token) is(c class) bool { return t.class&c != 0 }

// literals are the values that people type among their words. Each gives way
// to a word of words.txt that names its sort. The last splits camelCase.
var literals = []rewrite{
	{"/", lazy.Regexp(`(?i)\bci/cd\b`), " ci "},
	{"-", lazy.Regexp(`(?i)\.?gitlab-ci(\.ya?ml)?`), " ciconfig "},
	{"+", lazy.Regexp(`(^|\s)\+1\b`), " upvote "},
	{`"'“«`, lazy.Regexp("\"[^\"]*\"|“[^”]*”|«[^»]*»|(^|\\s)'[^']*'"), " somevalue "},
	{"@", lazy.Regexp(`\S+@\S+\.\w+`), " someaddress "},
	{"@", lazy.Regexp(`@[\w.-]+`), " someuser "},
	{".", lazy.Regexp(`(?i)\S+\.(` + fileEndings + `)\b`), " somefile "},
	{"/", lazy.Regexp(`\S+/[^\s?]*`), " somevalue "},
	{"_", lazy.Regexp(`\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b(=\S*)?`), " somevariable "},
	{":", lazy.Regexp(`\S+::\S+`), " somevalue "},
	{digits, lazy.Regexp(`\b(v\d+(\.\d+)*|\d+(\.\d+)+)\b`), " someversion "},
	{digits, lazy.Regexp(`\b\d+(\.\d+)?([hmdw]|hrs?|mins?)(\d+m)?\b`), " hours "},
	{digits, lazy.Regexp(`\b\d+\b`), " somevalue "},
	{digits, lazy.Regexp(`\b[0-9a-f]{7,40}\b`), " somesha "},
	{"?", lazy.Regexp(`\?`), " questionmark "},
	{",;.!-—", lazy.Regexp(`[,;—]|[.!] | - `), " then "},
	{":", lazy.Regexp(`: `), " saying "},
	{"ABCDEFGHIJKLMNOPQRSTUVWXYZ", lazy.Regexp(`\b([a-z]{3,})([A-Z])`), "$1 $2"},
}

const (
	digits      = "0123456789"
	fileEndings = "md|txt|ya?ml|json|toml|xml|ini|lock|mod|go|py|rb|rs|[jt]sx?|java|kt|cs|cpp|[ch]|php|sh|sql|tf|" +
		"html|css|vue"
)

// rewrite replaces a pattern, which is compiled only for a query with one of its signs.
type rewrite struct {
	signs   string
	pattern func() *regexp.Regexp
	with    string
}

// fold lowers the case, drops Spanish accents and makes other signs spaces.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch r = unicode.ToLower(r); {
		case r < utf8.RuneSelf:
			return r
		case unicode.IsMark(r):
			return -1
		case !unicode.IsLetter(r):
			return ' '
		}
		if i := strings.IndexRune("áéíóúüñ", r); i >= 0 {
			return rune("aeiouun"[i/2])
		}
		return r
	}, text)
}

// understand turns a query into tokens. It leaves the vocabulary as it is.
func (v *vocabulary) understand(query string) []token {
	query = unquoted(query)
	if strings.Contains(query, "¿") && !strings.Contains(query, "?") {
		query += "?"
	}
	for _, l := range literals {
		if strings.ContainsAny(query, l.signs) {
			query = l.pattern().ReplaceAllString(query, l.with)
		}
	}
	var tokens []token
	eachWord(fold(query), func(spelling string) {
		words, guessed := v.recognize(spelling)
		if words == nil {
			words, _ = v.recognize("somename")
		}
		for _, w := range words {
			tokens = append(tokens, token{word: w, guessed: guessed})
		}
	})
	return v.interpret(v.rejoinVerbs(tokens))
}

// unquoted takes off the quotes around a whole query.
func unquoted(query string) string {
	const quotes = `"'“”`
	inner := strings.Trim(query, quotes)
	if strings.ContainsAny(inner, quotes) || strings.HasPrefix(query, inner) || strings.HasSuffix(query, inner) {
		return query
	}
	return inner
}

// rejoinVerbs moves a particle back to its verb: "take the banner down".
func (v *vocabulary) rejoinVerbs(words []token) []token {
	const longestObject = 5
	for i, w := range words {
		if i+1 < len(words) && v.pair(w.term, words[i+1].term) != 0 { // "bring it up to date"
			continue
		}
		for j := i - 2; j >= max(0, i-1-longestObject) && v.meanings[w.term].class&particle != 0; j-- {
			if v.meanings[v.pair(words[j].term, w.term)].is != 0 && v.pair(words[i-1].term, w.term) == 0 {
				copy(words[j+2:], words[j+1:i])
				words[j+1] = w
				break
			}
		}
	}
	return words
}

// read turns the catalog's own text into tokens, in place of those in buffer.
func (v *vocabulary) read(text string, buffer []token) []token {
	tokens := buffer[:0]
	eachWord(text, func(spelling string) {
		w, known := v.words[spelling]
		if !known {
			w = v.learn(fold(spelling))
			v.words[spelling] = w
		}
		tokens = append(tokens, token{word: w})
	})
	return v.interpret(tokens)
}

// isLetter holds for digits and for the bytes of other scripts too.
var isLetter = func() (table [256]bool) {
	for b := range table {
		table[b] = b >= utf8.RuneSelf || unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b))
	}
	return table
}()

func eachWord(text string, visit func(string)) {
	for i := 0; i < len(text); i++ {
		start := i
		for i < len(text) && isLetter[text[i]] {
			i++
		}
		if i > start {
			visit(text[start:i])
		}
	}
}

// interpret replaces each word, or the longest run that starts with it, by its meaning.
func (v *vocabulary) interpret(words []token) []token {
	count := 0
	for i := 0; i < len(words); i++ {
		words[count] = words[i]
		t := &words[count]
		run := t.term
		t.spelled, t.term = run, v.meanings[run].is
		for j := i + 1; j < len(words) && v.meanings[run].starts; j++ {
			if run = v.pair(run, words[j].term); v.meanings[run].is != 0 {
				t.term, t.form, i = v.meanings[run].is, t.form|words[j].form, j
			}
		}
		if t.form&plural != 0 {
			t.form = plural // "nested groups" is no participle
		}
		t.class = v.meanings[t.term].class
		count++
	}
	return words[:count]
}
