package review

import (
	"path"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// isWanted reports whether a changed file passes the parameters paths and exclude.
func isWanted(file action.JSON, args action.Args) bool {
	include, exclude := args.JSON("paths").Items(""), args.JSON("exclude").Items("")
	matchesFile := func(pattern action.JSON) bool {
		return matches(pattern.Str(""), file.Str("new_path")) || matches(pattern.Str(""), file.Str("old_path"))
	}
	included := len(include) == 0 || slices.ContainsFunc(include, matchesFile)
	return included && !slices.ContainsFunc(exclude, matchesFile)
}

// matches reads a pattern as .gitignore does: it covers all that is below a
// folder, and without an inner slash it applies at any depth.
func matches(pattern, name string) bool {
	pattern = strings.TrimSuffix(pattern, "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	wanted, parts := strings.Split(cleanPath(pattern), "/"), strings.Split(name, "/")
	// reached[i] says that the pattern so far can match the first i parts.
	reached := make([]bool, len(parts)+1)
	reached[0] = true
	for _, want := range wanted {
		next := make([]bool, len(reached))
		for i := range next {
			if want == "**" {
				next[i] = reached[i] || i > 0 && next[i-1]
			} else if i > 0 && reached[i-1] {
				fits, _ := path.Match(want, parts[i-1])
				next[i] = fits || want == parts[i-1] // a name such as [id].tsx stands for itself
			}
		}
		reached = next
	}
	return slices.Contains(reached, true)
}

func cleanPath(name string) string { return strings.TrimPrefix(strings.TrimPrefix(name, "./"), "/") }
