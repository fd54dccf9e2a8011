package view

import (
	"slices"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
)

// selection is a tree of the fields to show. One without children takes its
// whole value.
type selection struct {
	name     string
	quoted   string
	children []*selection
	// places holds the index of each child, once there are too many to search.
	places map[string]int
	whole  bool
	// keepEmpty shows null and empty values, and dropZero hides false and 0.
	keepEmpty, dropZero bool
}

var everything = &selection{whole: true, keepEmpty: true}

// add selects dotted paths.
func (s *selection) add(paths []string, keepEmpty bool) *selection {
	for _, path := range paths {
		path, dropZero := strings.CutSuffix(path, "?")
		node := s
		for name := range strings.SplitSeq(path, ".") {
			if name != "*" {
				node = node.child(name)
				node.keepEmpty = node.keepEmpty || keepEmpty
			}
		}
		node.whole, node.dropZero = true, dropZero
		node.keepEmpty = node.keepEmpty || keepEmpty
	}
	return s
}

// mostSearched is the number of children up to which a search beats a map.
const mostSearched = 32

// index returns the place of a child, or -1.
func (s *selection) index(name string) int {
	if s.places == nil {
		return slices.IndexFunc(s.children, func(c *selection) bool { return c.name == name })
	}
	if i, ok := s.places[name]; ok {
		return i
	}
	return -1
}

// child returns the named child, which it adds if need be.
func (s *selection) child(name string) *selection {
	if i := s.index(name); i >= 0 {
		return s.children[i]
	}
	added := &selection{name: name, quoted: quoteName(name)}
	s.children = append(s.children, added)
	if len(s.children) > mostSearched {
		if s.places == nil {
			s.places = map[string]int{}
		}
		for i := len(s.places); i < len(s.children); i++ {
			s.places[s.children[i].name] = i
		}
	}
	return added
}

// projector writes the selected parts of a value, masked.
type projector struct {
	Masker
	out []byte
}

func (p *projector) project(value action.JSON, s *selection) action.JSON {
	p.out = p.out[:0]
	p.value("", value, "", s)
	return action.JSON(p.out)
}

// value writes one value, which is the member name of parent.
func (p *projector) value(name string, value, parent action.JSON, s *selection) {
	switch {
	case value.IsArray():
		p.out = append(p.out, '[')
		for _, item := range value.Items("") {
			p.separate()
			p.value(name, item, parent, s)
		}
		p.out = append(p.out, ']')
	case !value.IsObject():
		p.out = append(p.out, p.mask(name, value, parent)...)
	case s.whole:
		p.out = append(p.out, '{')
		inner := &selection{whole: true, keepEmpty: s.keepEmpty, dropZero: s.dropZero}
		for key, member := range value.Members() {
			p.member(key, quoteName(key), member, value, inner)
		}
		p.out = append(p.out, '}')
	default:
		found := make([]action.JSON, len(s.children))
		for key, member := range value.Members() {
			if i := s.index(key); i >= 0 {
				found[i] = member
			}
		}
		p.out = append(p.out, '{')
		for i, child := range s.children {
			if found[i] != "" {
				p.member(child.name, child.quoted, found[i], value, child)
			}
		}
		p.out = append(p.out, '}')
	}
}

func (p *projector) member(name, quoted string, value, parent action.JSON, s *selection) {
	before := len(p.out)
	p.separate()
	p.out = append(append(p.out, quoted...), ':')
	start := len(p.out)
	p.value(name, value, parent, s)
	written := p.out[start:]
	if len(written) > len("false") {
		return
	}
	switch string(written) {
	case "null", `""`, "[]", "{}":
		// An empty file or list of results is an answer in itself.
		if !s.keepEmpty && name != "content" {
			p.out = p.out[:before]
		}
	case "false", "0":
		if s.dropZero {
			p.out = p.out[:before]
		}
	}
}

func (p *projector) separate() {
	if last := p.out[len(p.out)-1]; last != '{' && last != '[' {
		p.out = append(p.out, ',')
	}
}

// quoteName is for the name of a member, which can be somebody's text too.
func quoteName(name string) string { return string(quote(secret.Show(name))) }

func quote(text string) action.JSON {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return action.Marshal(text)
	}
	return action.JSON(`"` + text + `"`)
}

// identifying are the members that stand for a nested object in the general
// rule: the first row whose first member it has.
var identifying = sync.OnceValue(func() (rows []*selection) {
	for _, row := range []string{
		"username id", "path_with_namespace id", "full_path id", "short_id title", "iid title state status",
	} {
		rows = append(rows, new(selection).add(strings.Fields(row), false))
	}
	return rows
})

// general is the view of an entity that has none: everything but links,
// avatars and rendered HTML, with nested users, projects, groups, commits and
// issues reduced to what identifies them.
func general(value action.JSON, nested bool) *selection {
	s := &selection{}
	objects := append(value.Items(""), value)
	if first := objects[0]; nested && first.IsObject() {
		for _, row := range identifying() {
			if first.Has(row.children[0].name) && !first.Has("token") {
				return row
			}
		}
	}
	for _, object := range objects {
		for name, member := range object.Members() {
			if name == "_links" || name == "avatar_url" || strings.HasSuffix(name, "_html") {
				continue
			}
			if child := s.child(name); len(child.children) == 0 || member.IsObject() || member.IsArray() {
				child.merge(general(member, true))
			}
			if len(s.children) > manyMembers {
				return &selection{whole: true}
			}
		}
	}
	s.whole = len(s.children) == 0
	return s
}

// manyMembers is the size past which an object is a table and not an entity.
const manyMembers = 1000

func (s *selection) merge(other *selection) {
	for _, child := range other.children {
		s.child(child.name).merge(child)
	}
	s.whole = len(s.children) == 0
}
