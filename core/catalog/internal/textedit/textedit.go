// Package textedit replaces exact, unique pieces of a text and keeps every
// other byte.
package textedit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
)

// Edit replaces the only occurrence of Old with New.
type Edit struct{ Old, New string }

const (
	// maxPlaces bounds the matches that an error lists.
	maxPlaces = 10
	// longestPlaceholder is more than the bytes of any that stands in a text.
	longestPlaceholder = 64
)

// Apply makes the edits in order, each on the result of the one before. A line
// break in Old matches LF and CRLF alike, and those in New take the style of
// the line where it lands. Each edit is one pass over the text. Unless ctx has
// ended, the error is a sentence for the caller.
func Apply(ctx context.Context, text string, edits []Edit) (string, error) {
	d := newDraft(text)
	for i, edit := range edits {
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		if err := d.replace(edit); err != nil {
			if len(edits) > 1 {
				err = fmt.Errorf("edit %d: %w", i+1, err)
			}
			return "", err
		}
	}
	return d.String(), nil
}

// draft is a text with LF for every line break, and which of them stand for CRLF.
type draft struct {
	text string
	crlf []bool
}

func newDraft(text string) draft {
	d := draft{text: toLF(text), crlf: make([]bool, 0, strings.Count(text, "\n"))}
	for line := range strings.Lines(text) {
		if strings.HasSuffix(line, "\n") {
			d.crlf = append(d.crlf, strings.HasSuffix(line, "\r\n"))
		}
	}
	return d
}

func (d *draft) String() string {
	if !slices.Contains(d.crlf, true) {
		return d.text
	}
	var text strings.Builder
	text.Grow(len(d.text) + len(d.crlf))
	rest := d.text
	for _, crlf := range d.crlf {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		text.WriteString(line)
		if crlf {
			text.WriteByte('\r')
		}
		text.WriteByte('\n')
	}
	text.WriteString(rest)
	return text.String()
}

func (d *draft) replace(edit Edit) error {
	old, replacement := toLF(edit.Old), newDraft(edit.New)
	start, err := locate(d.text, old)
	if err != nil {
		return err
	}
	line := strings.Count(d.text[:start], "\n")
	aboutLineBreaks := old == replacement.text && edit.Old != edit.New
	if !aboutLineBreaks && len(d.crlf) > 0 {
		// A last line without a break takes the style of the one before.
		style := d.crlf[min(line, len(d.crlf)-1)]
		replacement.crlf = slices.Repeat([]bool{style}, len(replacement.crlf))
		if replaced := d.crlf[line:][:strings.Count(old, "\n")]; len(replaced) == len(replacement.crlf) {
			copy(replacement.crlf, replaced)
		}
	}
	d.crlf = slices.Replace(d.crlf, line, line+strings.Count(old, "\n"), replacement.crlf...)
	d.text = d.text[:start] + replacement.text + d.text[start+len(old):]
	return nil
}

// locate returns the offset of the only place where old can be replaced.
func locate(text, old string) (int, error) {
	if old == "" {
		if text != "" {
			return 0, errors.New("old_text is empty, but there is a text already. " +
				"To insert, quote the neighbouring text in both old_text and new_text")
		}
		return 0, nil
	}
	switch places := find(text, old); {
	case len(places) == 0:
		return 0, errors.New("old_text was not found. " + nearMiss(text, old))
	case len(places) > 1:
		return 0, fmt.Errorf("old_text matches more than once, at lines %s. Add neighbouring text until it is unique",
			lines(text, places))
	case splitsPlaceholder(text, places[0]) || splitsPlaceholder(text, places[0]+len(old)):
		return 0, errors.New("old_text starts or ends inside the placeholder of a secret or an invisible character. " +
			"Quote all of the placeholder, or none of it")
	default:
		return places[0], nil
	}
}

func splitsPlaceholder(text string, offset int) bool {
	end := min(len(text), offset+longestPlaceholder)
	for from := max(0, offset-longestPlaceholder); from < offset; {
		placeholder := secret.Placeholder(text[from:end])
		if placeholder == "" {
			return false
		}
		start := from + strings.Index(text[from:end], placeholder)
		if from = start + len(placeholder); start < offset && offset < from {
			return true
		}
	}
	return false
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
			return "Its first line is at line " + lines(text, places) +
				", so compare the spacing and the lines that follow"
		}
	}
	return "Read the text again and copy the piece exactly"
}
