package specs

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// Generator returns the content of files by their path from the repository's
// root. It is given that root and the specifications folder.
type Generator func(root, dir string) (map[string]string, error)

// Main writes the files, or else exits with the error.
func (generate Generator) Main() {
	err := generate.each(func(path, content string) error { return os.WriteFile(path, []byte(content), 0o644) })
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", filepath.Base(os.Args[0]), err)
		os.Exit(1)
	}
}

// CheckFresh fails the test if Main would change a file. It skips as Dir does.
func (generate Generator) CheckFresh(t testing.TB) {
	t.Helper()
	Dir(t)
	err := generate.each(func(path, content string) error {
		committed, err := os.ReadFile(path)
		if err == nil && string(committed) != content {
			t.Errorf("%s is stale: run make generate", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func (generate Generator) each(use func(path, content string) error) error {
	root, err := repositoryRoot()
	if err != nil {
		return err
	}
	dir, err := Find()
	if err != nil {
		return err
	}
	files, err := generate(root, dir)
	if err != nil {
		return err
	}
	for name, content := range files {
		if err := use(filepath.Join(root, name), content); err != nil {
			return err
		}
	}
	return nil
}
