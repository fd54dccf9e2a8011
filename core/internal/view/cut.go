package view

import (
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// position is a place in a JSON value: the index of an item or member at each
// level, and last a byte offset into a text.
type position []int

func (p position) split() (int, position) {
	if len(p) == 0 {
		return 0, nil
	}
	return p[0], p[1:]
}

// wireSize is the size of JSON once an encoder has escaped it for HTML.
func wireSize(value action.JSON) int {
	text := string(value)
	const growth = len(`\u003c`) - len("<")
	escaped := strings.Count(text, "<") + strings.Count(text, ">") + strings.Count(text, "&")
	return len(text) + growth*escaped
}

const (
	// smallMember is the size up to which a member is repeated in every part,
	// so that each part says what it belongs to.
	smallMember = 200
	// leastRoom lets every part make progress.
	leastRoom = 32
)

// cut returns the part of value that starts at from and fits in about room
// bytes, and where the next part starts, which is nil at the end. It cuts
// between items where it can, then between lines, words and characters.
func cut(value action.JSON, from position, room int) (action.JSON, position) {
	room = max(room, leastRoom)
	switch {
	case len(from) == 0 && wireSize(value) <= room:
		return value, nil
	case value.IsArray():
		return cutArray(value.Items(""), from, room)
	case value.IsObject():
		return cutObject(value, from, room)
	case strings.HasPrefix(string(value), `"`):
		return cutText(value.Str(""), from, room)
	default:
		return value, nil
	}
}

// cutArray splits only its first item, so that the others come whole if they can.
func cutArray(items []action.JSON, from position, room int) (action.JSON, position) {
	first, inside := from.split()
	if first >= len(items) {
		return "[]", nil
	}
	part, rest := cut(items[first], inside, room)
	if rest != nil {
		return "[" + part + "]", append(position{first}, rest...)
	}
	parts := []string{string(part)}
	room -= wireSize(part) + len(",")
	var next position
	for i := first + 1; i < len(items); i++ {
		size := wireSize(items[i])
		if size > room {
			next = position{i}
			break
		}
		parts = append(parts, string(items[i]))
		room -= size + len(",")
	}
	return action.JSON("[" + strings.Join(parts, ",") + "]"), next
}

// member is one member of an object. Its name is quoted.
type member struct {
	name, value action.JSON
	// repeated is set if every part of the object shows it.
	repeated bool
}

func (m member) size() int { return wireSize(m.name) + wireSize(m.value) + len(":,") }

// membersOf returns an object's members, and the room that the repeated ones take.
func membersOf(object action.JSON) (members []member, repeatedSize int) {
	for name, value := range object.Members() {
		m := member{name: quote(name), value: value}
		m.repeated = m.size() <= smallMember
		if m.repeated {
			repeatedSize += m.size()
		}
		members = append(members, m)
	}
	// The choice must not depend on the room, which differs from part to part.
	if repeatedSize <= MinimumBudget/4 {
		return members, repeatedSize
	}
	for i := range members {
		members[i].repeated = false
	}
	return members, 0
}

func cutObject(object action.JSON, from position, room int) (action.JSON, position) {
	members, repeatedSize := membersOf(object)
	room -= repeatedSize
	ample := room - room/8
	first, inside := from.split()
	var parts []string
	var next position
	started := false
	for i, m := range members {
		switch {
		case m.repeated:
		case i < first || next != nil:
			continue
		case started && m.waitsForNextPart(room, ample):
			next = position{i}
			continue
		default:
			if i != first {
				inside = nil
			}
			var rest position
			m.value, rest = cut(m.value, inside, room-len(m.name))
			if rest != nil {
				next = append(position{i}, rest...)
			}
			started = true
			room -= m.size()
		}
		parts = append(parts, string(m.name+":"+m.value))
	}
	return action.JSON("{" + strings.Join(parts, ",") + "}"), next
}

// waitsForNextPart reports whether a member that does not fit is better not begun in
// the room that is left. With ample room, the next part would have hardly more.
func (m member) waitsForNextPart(room, ample int) bool {
	if m.size() <= room {
		return false
	}
	return room < smallMember || room < ample && splitsItem(m.value, room)
}

// splitsItem reports whether a list's first item would be cut. It then starts a part, so
// that a text in it is cut no sooner than when it is read alone.
func splitsItem(list action.JSON, room int) bool {
	return list.IsArray() && wireSize(list.Get("0")) > room
}

func cutText(text string, from position, room int) (action.JSON, position) {
	start, _ := from.split()
	rest := text[min(start, len(text)):]
	end := fitting(rest, room)
	if end == len(rest) {
		return action.Marshal(rest), nil
	}
	// A line break is the best place, unless it would leave a scrap of a part.
	if line := strings.LastIndexByte(rest[:end], '\n'); line >= end/2 {
		end = line + 1
	} else if blank := strings.LastIndexAny(rest[:end], " \n"); blank >= end/2 {
		end = blank + 1
	}
	for end > 1 && !utf8.RuneStart(rest[end]) {
		end--
	}
	return action.Marshal(rest[:end]), position{start + end}
}

// fitting returns how many bytes of a text fit in room once they are escaped.
// That is at least one character.
func fitting(text string, room int) int {
	length := min(len(text), room)
	for length > utf8.UTFMax {
		size := wireSize(action.Marshal(text[:length]))
		if size <= room {
			break
		}
		length = max(length*room/size, utf8.UTFMax)
	}
	return length
}
