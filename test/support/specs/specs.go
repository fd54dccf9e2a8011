// Package specs finds the files that we check the product against and do not
// ship: GitLab's API documents, recorded traffic and the MCP schemas.
package specs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// ErrAbsent is the error of Find on a machine without the specifications.
var ErrAbsent = errors.New("the specifications are absent")

// Root returns the folder that holds go.work, at or above the working directory.
func Root() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.work")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", errors.New("no go.work at or above the working directory: run this inside the repository")
		}
		dir = filepath.Dir(dir)
	}
}

// Find returns the folder named by GITLAB_SPECS, or ../shared. A relative name
// starts at the repository's root.
func Find() (string, error) {
	dir := os.Getenv("GITLAB_SPECS")
	if dir == "" {
		dir = filepath.Join("..", "shared")
	}
	if !filepath.IsAbs(dir) {
		root, err := Root()
		if err != nil {
			return "", err
		}
		dir = filepath.Join(root, dir)
	}
	_, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%w: no folder %s (set GITLAB_SPECS to where they are)", ErrAbsent, dir)
	}
	return dir, err
}

// Dir returns the specifications folder, and skips the test where there is none.
func Dir(t testing.TB) string {
	t.Helper()
	dir, err := Find()
	if errors.Is(err, ErrAbsent) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Path returns a file inside Dir. A folder that lacks the file fails the test.
func Path(t testing.TB, rel string) string {
	t.Helper()
	path := filepath.Join(Dir(t), filepath.FromSlash(rel))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("the specifications folder is incomplete: %v", err)
	}
	return path
}
