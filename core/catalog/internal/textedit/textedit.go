// Package textedit replaces exact, unique pieces of a text and keeps every
// other byte.
package textedit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Edit replaces the only occurrence of Old with New.
type Edit struct{ Old, New string }

// maxPlaces bounds the matches that an error lists.
const maxPlaces = 10

// Apply makes the edits in order, each on the result of the one before. A line
// break in Old matches LF and CRLF alike, and those in New take the style of
// the line where it lands. The error is a sentence for the caller.
func Apply(text string, edits []Edit) (string, error) {
	for i, edit := range edits {
		var err error
		if text, err = replace(text, edit); err != nil {
			if len(edits) > 1 {
				err = fmt.Errorf("edit %d: %w", i+1, err)
			}
			return "", err
		}
	}
	return text, nil
}

func replace(text string, edit Edit) (string, error) {
	if edit.Old == "" {
		if text == "" {
			return edit.New, nil
		}
		return "", errors.New("old_text is empty. To insert, quote the neighbouring text in both old_text and new_text")
	}
	plain, old := toLF(text), toLF(edit.Old)
	places := find(plain, old)
	switch {
	case len(places) == 0:
		return "", errors.New("old_text was not found. " + nearMiss(plain, old))
	case len(places) > 1:
		return "", fmt.Errorf("old_text matches more than once, at lines %s. Add neighbouring text until it is unique", lines(plain, places))
	}
	start := skip(text, 0, places[0])
	end := skip(text, start, len(old))
	replacement := edit.New
	switch crlf := endsInCRLF(text, start); {
	case old == toLF(edit.New) && edit.Old != edit.New: // the edit is about the line breaks themselves
	case crlf:
		replacement = strings.ReplaceAll(toLF(replacement), "\n", "\r\n")
	case strings.Contains(text, "\n"):
		replacement = toLF(replacement)
	}
	return text[:start] + replacement + text[end:], nil
}

func toLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// find returns the offsets of up to maxPlaces+1 matches, overlapping ones too.
func find(text, part string) []int {
	var places []int
	for from := 0; len(places) <= maxPlaces; from++ {
		at := strings.Index(text[from:], part)
		if at < 0 {
			break
		}
		from += at
		places = append(places, from)
	}
	return places
}

// skip returns the offset n bytes past from, counting CRLF as one.
func skip(text string, from, n int) int {
	for range n {
		if strings.HasPrefix(text[from:], "\r\n") {
			from++
		}
		from++
	}
	return from
}

// endsInCRLF reports the style of the line at offset, or of the line before
// when that one is unterminated.
func endsInCRLF(text string, offset int) bool {
	end := strings.LastIndexByte(text, '\n')
	if next := strings.IndexByte(text[offset:], '\n'); next >= 0 {
		end = offset + next
	}
	return end > 0 && text[end-1] == '\r'
}

func lines(text string, places []int) string {
	var numbers []string
	for _, at := range places[:min(len(places), maxPlaces)] {
		numbers = append(numbers, strconv.Itoa(1+strings.Count(text[:at], "\n")))
	}
	listed := strings.Join(slices.Compact(numbers), ", ")
	if len(places) > maxPlaces {
		listed += " and more"
	}
	return listed
}

func nearMiss(text, old string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(old), "\n")
	if first = strings.TrimSpace(first); first != "" {
		if places := find(text, first); len(places) > 0 {
			return "Its first line is at line " + lines(text, places) + ", so compare the spacing and the lines that follow"
		}
	}
	return "Read the text again and copy the piece exactly"
}
