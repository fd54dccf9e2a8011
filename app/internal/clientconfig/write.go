package clientconfig

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/clientconfig/document"
)

// Change is what Write did to one file.
type Change struct {
	Path string
	// Backup holds the file as it was. It is "" for a new file.
	Backup string
	// Unchanged is set when the file already had everything.
	Unchanged bool
}

// Write merges the server's entry into the client's settings. With replace, an
// entry that would give ErrOtherServer is replaced. No file is touched unless
// all can be merged, and each is replaced in one step after it is backed up.
func (c Client) Write(folders Folders, server Server, replace bool) ([]Change, error) {
	if c.file == nil {
		return nil, fmt.Errorf("only %s knows where its settings are. Leave out --write and paste the entry", c.Name)
	}
	if folders.Home == "" {
		return nil, errors.New("the home folder is unknown. Set HOME")
	}
	entry, err := prepare(c.file(folders), c.format(), func(root table) error { return c.merge(root, server, replace) })
	if err != nil {
		return nil, err
	}
	edits := []edit{entry}
	if c.allowList != nil && c.allowList.file != nil {
		approvals, err := prepare(c.allowList.file(folders), c.format(), func(root table) error {
			c.allowList.allowReads(root)
			return nil
		})
		if err != nil {
			return nil, err
		}
		edits = append(edits, approvals)
	}
	var changes []Change
	for _, e := range edits {
		change, err := e.save()
		if err != nil {
			return changes, fmt.Errorf("%s was not changed: %w", e.path, err)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// edit is a file's text before and after.
type edit struct {
	path, before, after string
	exists              bool
}

func prepare(path string, format document.Format, change func(table) error) (edit, error) {
	content, err := os.ReadFile(path)
	e := edit{path: path, before: string(content), exists: err == nil}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		e.after, err = document.Edit(format, e.before, change)
	}
	if err == nil && e.after != e.before && isReadOnly(path) {
		err = errors.New("it is read-only. Make it writable, or leave out --write and paste the entry")
	}
	if err != nil {
		return edit{}, fmt.Errorf("%s was not changed: %w", path, err)
	}
	return e, nil
}

// isReadOnly looks at the mode, which replacing a file by another would not heed.
func isReadOnly(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().Perm()&0o200 == 0
}

func (e edit) save() (change Change, err error) {
	change = Change{Path: e.path, Unchanged: e.after == e.before}
	if change.Unchanged {
		return change, nil
	}
	target, err := e.target()
	if err != nil {
		return change, err
	}
	if e.exists {
		if change.Backup, err = backUp(e.path, e.before); err != nil {
			return change, err
		}
	}
	// The file keeps its permissions, and a new one is its owner's alone.
	return change, atomic.WriteFile(target, strings.NewReader(e.after))
}

// target is the file to replace. Settings are often a link into a repository of
// dotfiles, which must stay one.
func (e edit) target() (string, error) {
	if _, err := os.Lstat(e.path); err == nil {
		return filepath.EvalSymlinks(e.path)
	}
	return e.path, os.MkdirAll(filepath.Dir(e.path), 0o700)
}

// backUp never replaces an earlier backup, which may be the only one from before
// this program. A backup may hold tokens, so only its owner can read it.
func backUp(path, content string) (string, error) {
	for n := 1; ; n++ {
		backup := fmt.Sprintf("%s.%d.bak", path, n)
		if _, err := os.Lstat(backup); err != nil {
			return backup, atomic.WriteFile(backup, strings.NewReader(content))
		}
	}
}
