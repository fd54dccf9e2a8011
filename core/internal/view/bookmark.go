package view

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// parted is a value that is shown in parts. GitLab is asked anew for each, so
// the bookmark that leads from one to the next holds more than a position:
// "3.0-1a2b3c4d-5e6f7a8b" has a checksum of all that came before that position,
// and one of the list's item at it.
type parted struct {
	// value is as shown. Its source, before the view, may have IDs that it lacks.
	value, source action.JSON
}

const (
	resumedNotice = "The data changed since the previous part. This goes on with the item that was next, " +
		"and the items before it are no longer all the same."
	restartedNotice = "The data changed since the previous part, or this is another page, so it starts from the top."
)

var errBookmark = errors.New("continue_from must come unchanged from the next_call of a cut result")

// bookmark returns the continue_from for a position, or "" for none.
func (p parted) bookmark(at position) string {
	if at == nil {
		return ""
	}
	numbers := make([]string, len(at))
	for i, n := range at {
		numbers[i] = strconv.Itoa(n)
	}
	items, item := p.identities(), ""
	if at[0] < len(items) {
		item = items[at[0]]
	}
	return strings.Join(numbers, ".") + "-" + p.checksumBefore(at, items) + "-" + checksum(item)
}

// resume returns the position of a bookmark, with a notice if the data has changed.
func (p parted) resume(bookmark string) (position, []string, error) {
	if bookmark == "" {
		return nil, nil, nil
	}
	parts := strings.Split(bookmark, "-")
	if len(parts) != 3 {
		return nil, nil, errBookmark
	}
	var at position
	for number := range strings.SplitSeq(parts[0], ".") {
		n, err := strconv.ParseUint(number, 10, 31)
		if err != nil {
			return nil, nil, errBookmark
		}
		at = append(at, int(n))
	}
	if p.bookmark(at) == bookmark {
		return at, nil, nil
	}
	for i, item := range p.identities() {
		if checksum(item) == parts[2] {
			return position{i}, []string{resumedNotice}, nil
		}
	}
	return nil, []string{restartedNotice}, nil
}

// identities tells the items of a list apart. Nothing that is masked goes into
// one, as a checksum could give a short secret away.
func (p parted) identities() []string {
	items, sources := p.value.Items(""), p.source.Items("")
	identities := make([]string, len(items))
	for i, item := range items {
		if i < len(sources) && sources[i].Has("id") {
			item = sources[i]
		}
		identities[i] = identity(item)
	}
	return identities
}

// identity stays the same while an item with an ID changes its status or title.
func identity(item action.JSON) string {
	if item.IsObject() && item.Has("id") {
		return string(item.Get("id"))
	}
	return string(item)
}

func checksum(text string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text))) }

func (p parted) checksumBefore(at position, items []string) string {
	sum := crc32.NewIEEE()
	for _, item := range items[:min(at[0], len(items))] {
		fmt.Fprintln(sum, item)
	}
	writeBefore(sum, p.value, at)
	return fmt.Sprintf("%08x", sum.Sum32())
}

// writeBefore describes what lies before a position.
func writeBefore(w io.Writer, value action.JSON, at position) {
	if len(at) == 0 {
		return
	}
	index, inside := at.split()
	switch {
	case value.IsArray():
		for i, item := range value.Items("") {
			if i == index {
				fmt.Fprintln(w, item.Get("id"))
				writeBefore(w, item, inside)
				return
			}
			fmt.Fprintln(w, identity(item))
		}
	case value.IsObject():
		members, _ := membersOf(value)
		for i, m := range members {
			fmt.Fprintln(w, m.name)
			if i == index {
				writeBefore(w, m.value, inside)
				return
			}
			for _, item := range m.value.Items("") {
				fmt.Fprintln(w, identity(item))
			}
			if !m.repeated && len(m.value) > smallMember {
				fmt.Fprintln(w, m.value.Str(""))
			}
		}
	default:
		text := value.Str("")
		fmt.Fprintln(w, text[:min(index, len(text))])
	}
}
