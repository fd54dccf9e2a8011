package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Sift returns an answer without the projects, groups, issues and merge
// requests in it that lie outside allowed, and counts them. GitLab brings those
// in as shares, forks and links. The groups above an allowed path stay, and so
// does whatever does not say where it lies.
func Sift(value action.JSON, allowed []string) (kept action.JSON, dropped int) {
	var parts []string
	keep := func(prefix, part action.JSON) {
		if liesOutside(part, allowed) {
			dropped++
			return
		}
		part, within := Sift(part, allowed)
		parts = append(parts, string(prefix+part))
		dropped += within
	}
	for _, item := range value.Items("") {
		keep("", item)
	}
	for name, member := range value.Members() {
		keep(action.Marshal(name)+":", member)
	}
	if dropped == 0 {
		return value, 0
	}
	opening, closing := value[:1], value[len(value)-1:]
	return opening + action.JSON(strings.Join(parts, ",")) + closing, dropped
}

// liesOutside reports whether an object says that it is neither within an allowed path nor above one.
func liesOutside(object action.JSON, allowed []string) bool {
	path := home(object)
	if path == "" || Inside(path, allowed) {
		return false
	}
	isAbove := slices.ContainsFunc(allowed, func(root string) bool { return Inside(root, []string{path}) })
	return !isAbove
}

// home returns the full path at which an object says that it lies, or "".
func home(object action.JSON) string {
	if !object.IsObject() {
		return ""
	}
	reference := cmp.Or(object.Str("references.full"), object.Str("reference"))
	isFull := object.Has("references.full") || strings.Contains(reference, "/")
	if end := strings.IndexAny(reference, "#!&"); end > 0 && isFull {
		return reference[:end]
	}
	return cmp.Or(object.Str("path_with_namespace"), object.Str("full_path"), object.Str("fullPath"))
}
