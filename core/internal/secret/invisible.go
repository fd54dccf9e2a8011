package secret

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	markStart, markEnd = "⟦", "⟧"

	softHyphen    = '\u00ad'
	byteOrderMark = '\ufeff'
	emojiStyle    = '\ufe0f'
	blackFlag     = '\U0001F3F4'
	// firstJoiningScript is where Hebrew starts. The alphabets before it need no joiners.
	firstJoiningScript = '\u0590'
	tagBlock           = '\U000E0000'
)

// flags are the tags of the emoji flags of England, Scotland and Wales, in ASCII.
var flags = []string{"gbeng\x7f", "gbsct\x7f", "gbwls\x7f"}

func isInvisible(r rune) bool {
	return r >= softHyphen && !unicode.Is(unicode.Prepended_Concatenation_Mark, r) &&
		unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// invisibleAt returns the run of invisible characters that starts at an offset.
// If there is none to mark, the span has no placeholder and ends where the
// search goes on.
func invisibleAt(text string, at int) Span {
	first, size := utf8.DecodeRuneInString(text[at:])
	if !isInvisible(first) || first == byteOrderMark && at == 0 {
		return Span{End: at + size}
	}
	run := text[at:]
	if end := strings.IndexFunc(run, func(r rune) bool { return !isInvisible(r) }); end >= 0 {
		run = run[:end]
	}
	span := Span{Start: at, End: at + len(run)}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[span.End:])
	switch {
	case isNeeded(before, run, after):
	case len(run) == size:
		span.Placeholder = fmt.Sprintf("%s%U%s", markStart, first, markEnd)
	default:
		// A list of the characters would spell out a hidden message.
		more := utf8.RuneCountInString(run) - 1
		span.Placeholder = fmt.Sprintf("%s%U and %d more:%s%s", markStart, first, more, fingerprint(run), markEnd)
	}
	return span
}

// isNeeded reports whether a run is part of how an emoji or a word is written.
func isNeeded(before rune, run string, after rune) bool {
	const mostShapers = 2
	switch {
	case before == blackFlag && slices.Contains(flags, strings.Map(func(r rune) rune { return r - tagBlock }, run)):
		return true
	case run == string(softHyphen):
		return unicode.IsLetter(before) && unicode.IsLetter(after)
	case run == string(emojiStyle) && before >= utf8.RuneSelf && before != utf8.RuneError:
		return true
	}
	onlyShapes := !strings.ContainsFunc(run, func(r rune) bool { return !isShaper(r) })
	return onlyShapes && utf8.RuneCountInString(run) <= mostShapers && (takesShapers(before) || takesShapers(after))
}

// isShaper is true of joiners, word separators, variation selectors and the
// marks that give a neutral character its direction. None reorders other text.
func isShaper(r rune) bool {
	return '\u200b' <= r && r <= '\u200f' || r == '\u061c' || r == '\u180e' || r == '\u034f' ||
		unicode.Is(unicode.Variation_Selector, r)
}

func takesShapers(r rune) bool {
	return r >= firstJoiningScript && r != utf8.RuneError && unicode.In(r, unicode.Letter, unicode.Mark, unicode.Symbol)
}
