// Package glob matches the paths of a repository against what a caller names.
package glob

import (
	"path"
	"slices"
	"strings"
)

// Matches reports whether pattern names the file or a folder above it. As in
// .gitignore, one without a slash applies at any depth, and ** spans folders.
func Matches(pattern, name string) bool {
	pattern = strings.TrimSuffix(pattern, "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	wanted, parts := strings.Split(path.Clean("/" + pattern)[1:], "/"), strings.Split(name, "/")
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
				next[i] = fits || want == parts[i-1] // A name such as [id].tsx stands for itself.
			}
		}
		reached = next
	}
	return slices.Contains(reached, true)
}
