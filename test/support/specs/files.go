package specs

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Files is what a generator makes: each file's content by its path from the
// repository's root. A file with no content is to be removed.
type Files map[string]string

// Stale returns the paths that Write would change.
func (files Files) Stale(root string) []string {
	var stale []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		// A file that cannot be read counts as empty.
		committed, _ := os.ReadFile(filepath.Join(root, name))
		if string(committed) != files[name] {
			stale = append(stale, name)
		}
	}
	return stale
}

// Write brings the files below root up to date.
func (files Files) Write(root string) error {
	for _, name := range files.Stale(root) {
		if err := write(filepath.Join(root, name), files[name]); err != nil {
			return err
		}
	}
	return nil
}

func write(path, content string) error {
	if content == "" {
		return os.Remove(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}
