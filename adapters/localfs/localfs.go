// Package localfs implements core.Files on the local disk, confined to the
// folders that the operator allows.
package localfs

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Files reads and writes below its folders only, with symbolic links followed,
// and never a file or folder there whose name starts with a dot. The zero value
// allows nothing.
type Files struct {
	// WorkDir is where relative paths start. It is allowed too, unless it is
	// Home or the root of a file system, as it is under many desktop clients.
	WorkDir string
	// Home is what a leading ~ stands for.
	Home string
	// TempDir is allowed for both reading and writing.
	TempDir string
	// UploadDirs may be read, and DownloadDirs written to.
	UploadDirs, DownloadDirs []string
}

var (
	_ core.Files         = Files{}
	_ core.FileInspector = Files{}
)

// Exists implements core.FileInspector. It tells nothing of a path that is not allowed.
func (f Files) Exists(path string) bool {
	root, name, err := f.locate(path, f.DownloadDirs, "")
	if err != nil {
		return false
	}
	defer root.Close()
	_, err = root.Lstat(name)
	return err == nil
}

// Foreign implements core.FileInspector: it is true of what only TempDir allows.
func (f Files) Foreign(path string) bool {
	own := f
	own.TempDir = ""
	if own.resolve(own.WorkDir) == f.resolve(f.TempDir) {
		own.WorkDir, path = "", f.resolve(path)
	}
	return f.mayRead(path) && !own.mayRead(path)
}

func (f Files) mayRead(path string) bool {
	root, _, err := f.locate(path, f.UploadDirs, "")
	if err == nil {
		root.Close()
	}
	return err == nil
}

// Open implements core.Files.
func (f Files) Open(path string) (io.ReadCloser, int64, error) {
	root, name, err := f.locate(path, f.UploadDirs, "GITLAB_MCP_ALLOWED_UPLOAD_DIRS")
	if err != nil {
		return nil, 0, err
	}
	defer root.Close()
	// Before opening, which would wait for ever on a pipe.
	info, err := root.Stat(name)
	if err != nil {
		return nil, 0, failure(path, err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, core.Errorf(core.Invalid, "The local path %q is not a regular file.", path)
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, 0, failure(path, err)
	}
	return file, info.Size(), nil
}

// List implements core.Files. It leaves out links and dot-named files.
func (f Files) List(dir string) ([]string, error) {
	root, name, err := f.locate(dir, f.UploadDirs, "GITLAB_MCP_ALLOWED_UPLOAD_DIRS")
	if err != nil {
		return nil, err
	}
	defer root.Close()
	entries, err := fs.ReadDir(root.FS(), filepath.ToSlash(name))
	if err != nil {
		return nil, failure(dir, err)
	}
	var paths []string
	for _, entry := range entries {
		if entry.Type().IsRegular() && !isHidden(entry.Name()) {
			paths = append(paths, filepath.Join(root.Name(), name, entry.Name()))
		}
	}
	return paths, nil
}

// Save implements core.Files. It makes missing folders, and only the owner can
// read the file. An error from content is returned as it is.
func (f Files) Save(path string, overwrite bool, content io.Reader) (string, error) {
	root, name, err := f.locate(path, f.DownloadDirs, "GITLAB_MCP_ALLOWED_DOWNLOAD_DIRS")
	if err != nil {
		return "", err
	}
	defer root.Close()
	info, err := root.Lstat(name)
	switch {
	case err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1]):
		return "", core.Errorf(core.Invalid, "The local path %q is a folder. Add a file name.", path)
	case err == nil && !overwrite:
		return "", failure(path, fs.ErrExist)
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return "", failure(path, err)
	}
	partial := filepath.Join(filepath.Dir(name), ".download-"+rand.Text())
	file, err := root.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", failure(path, err)
	}
	defer func() { _ = root.Remove(partial) }()
	_, err = io.Copy(file, content)
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = publish(root, partial, name, overwrite)
	}
	if err != nil {
		return "", failure(path, err)
	}
	return filepath.Join(root.Name(), name), nil
}

// publish gives a whole file its name. A hard link, where the file system has
// them, fails if the name was taken during the download.
func publish(root *os.Root, partial, name string, overwrite bool) error {
	if !overwrite {
		if err := root.Link(partial, name); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return root.Rename(partial, name)
}

// locate opens the allowed folder that holds path. Working through that root
// keeps a link that appears after the check from leading outside.
func (f Files) locate(path string, dirs []string, setting string) (*os.Root, string, error) {
	if path == "" {
		return nil, "", core.Errorf(core.Invalid, "The local path is empty.")
	}
	allowed := f.allowedWith(dirs)
	target, hidden := f.resolve(path), false
	for _, dir := range allowed {
		dir = f.resolve(dir)
		name, err := filepath.Rel(dir, target)
		if err != nil || !filepath.IsLocal(name) {
			continue
		}
		if slices.ContainsFunc(strings.Split(name, string(filepath.Separator)), isHidden) {
			hidden = true
			continue
		}
		root, err := os.OpenRoot(dir)
		return root, name, failure(dir, err)
	}
	if hidden {
		return nil, "", core.Errorf(core.Withheld, "The local path %q leads to a file or folder "+
			"whose name starts with a dot. Those are never read or written.", path)
	}
	return nil, "", core.Errorf(core.Withheld, "The local path %q leads outside the allowed folders (%s). "+
		"The operator can add one with %s.", path, strings.Join(allowed, ", "), setting)
}

// allowedWith returns dirs and the folders that are allowed for both reading and writing.
func (f Files) allowedWith(dirs []string) []string {
	allowed := append(slices.Clone(dirs), f.TempDir)
	work := f.resolve(f.WorkDir)
	isHome, isRoot := work == f.resolve(f.Home), work == filepath.Dir(work)
	if !isHome && !isRoot {
		allowed = append(allowed, f.WorkDir)
	}
	return slices.DeleteFunc(allowed, func(dir string) bool { return dir == "" })
}

// resolve returns the absolute path with links followed, as far as it exists.
func (f Files) resolve(path string) string {
	if path == "" {
		return ""
	}
	if rest, ok := strings.CutPrefix(path, "~"); ok && f.Home != "" && (rest == "" || os.IsPathSeparator(rest[0])) {
		path = f.Home + rest
	}
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(f.WorkDir, path))
	}
	path = filepath.Clean(path)
	for existing := path; existing != filepath.Dir(existing); existing = filepath.Dir(existing) {
		if resolved, err := filepath.EvalSymlinks(existing); err == nil {
			return filepath.Join(resolved, path[len(existing):])
		}
	}
	return path
}

func isHidden(name string) bool { return name != "." && strings.HasPrefix(name, ".") }

// failure words the disk's errors and passes others on.
func failure(path string, err error) error {
	if errors.Is(err, fs.ErrExist) {
		return core.Errorf(core.Conflict,
			"The local path %q already exists. Choose another, or pass overwrite: true.", path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return core.Errorf(core.NotFound, "The local path %q does not exist.", path)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return core.Errorf(core.Invalid, "The local path %q cannot be used: %v.", path, failed.Err)
	}
	return err
}
