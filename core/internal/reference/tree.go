package reference

import (
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

// Tree is a ref and a path with nothing to mark the border, as in
// fix/cart/src/a.go. GitLab takes the longest ref that exists.
type Tree struct {
	Text string
	// Refs are the ones that Text can start with, the shortest first.
	Refs []string
	// Kinds says where the ref can be: in "branches", "tags" or both.
	Kinds []string
}

var (
	commitID = lazy.Regexp(`^(?:[0-9a-f]{40}|[0-9a-f]{64}|HEAD)$`)
	// notInRef matches a segment that git check-ref-format refuses.
	notInRef = lazy.Regexp(`^$|^\.|\.lock$|\.\.|@\{|[\x00-\x20\x7f~^:?*\[\\]`)
)

// readTree reads the escaped rest of a page's path. It sets Tree only if that is ambiguous.
func (r *Reference) readTree(escaped string, isFile bool, refType string) {
	tree := &Tree{Text: unescape(escaped), Kinds: []string{"branches", "tags"}}
	if kind, ok := map[string]string{"heads": "branches", "tags": "tags"}[strings.ToLower(refType)]; ok {
		tree.Kinds = []string{kind}
	}
	first, _, hasPath := strings.Cut(escaped, "/")
	segments := strings.Split(tree.Text, "/")
	if isFile && len(segments) > 1 {
		segments = segments[:len(segments)-1]
	}
	tree.Refs = []string{segments[0]}
	switch first = unescape(first); {
	case hasPath && strings.Contains(first, "/"):
		tree.Refs = []string{first} // its own slashes were escaped
	case !commitID().MatchString(segments[0]):
		end := len(segments[0])
		for _, segment := range segments[1:] {
			if notInRef().MatchString(segment) {
				break
			}
			end += len("/") + len(segment)
			tree.Refs = append(tree.Refs, tree.Text[:end])
		}
	}
	if r.Tree = tree; len(tree.Refs) == 1 {
		*r = r.At(tree.Refs[0])
	}
}

// At returns the reference with its Tree split after ref.
func (r Reference) At(ref string) Reference {
	tree, others := r.Tree, r.IDs
	r.Tree, r.IDs = nil, nil
	if tree.Kinds[0] == "branches" && !commitID().MatchString(ref) {
		r.set("branch", ref)
	} else {
		r.set("ref", ref)
	}
	r.set("path", strings.TrimPrefix(tree.Text[len(ref):], "/"))
	r.IDs = append(r.IDs, others...)
	return r
}
