package localfs_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/localfs"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// disk lays out a home folder in which each file holds its own name.
func disk(t *testing.T) (localfs.Files, string) {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{
		"work/a", "work/.env", "work/.git/config", "work/sub/b", "workshop/c", "tmp/d", ".up/e", "down/f", "secret",
	} {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{
		"work/in":       "work/sub/b",
		"work/out":      "secret",
		"work/env":      "work/.env",
		"work/shop":     "workshop",
		"work/dangling": "absent",
	} {
		if err := os.Symlink(filepath.Join(home, target), filepath.Join(home, link)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	return localfs.Files{WorkDir: filepath.Join(home, "work"), Home: home, TempDir: filepath.Join(home, "tmp"),
		UploadDirs: []string{"~/.up"}, DownloadDirs: []string{filepath.Join(home, "down")}}, home
}

func open(files localfs.Files, path string) string {
	file, size, err := files.Open(path)
	if err != nil {
		return string(core.ErrorCode(err))
	}
	defer file.Close()
	content, _ := io.ReadAll(io.LimitReader(file, size))
	return string(content)
}

func TestOpen(t *testing.T) {
	files, home := disk(t)
	for path, want := range map[string]string{
		"a": "work/a", "./sub/../a": "work/a", "in": "work/sub/b", home + "/tmp/d": "tmp/d", "~/.up/e": ".up/e",
		".env": "withheld", ".git/config": "withheld", "env": "withheld",
		"out": "withheld", "../secret": "withheld", "../absent": "withheld",
		"../workshop/c": "withheld", "shop/c": "withheld", "../down/f": "withheld",
		"sub": "invalid", "": "invalid", "a\x00": "invalid", "absent": "not_found",
	} {
		if got := open(files, path); got != want {
			t.Errorf("%q: got %s, want %s", path, got, want)
		}
	}
	for _, files.WorkDir = range []string{home, home + "/", "/", ""} {
		if got := open(files, home+"/secret"); got != "withheld" {
			t.Errorf("working in %q: got %s", files.WorkDir, got)
		}
	}
}

func TestList(t *testing.T) {
	files, home := disk(t)
	if paths, err := files.List("."); err != nil || len(paths) != 1 || paths[0] != filepath.Join(home, "work/a") {
		t.Errorf("got %v, %v", paths, err)
	}
	if _, err := files.List("shop"); core.ErrorCode(err) != core.Withheld {
		t.Errorf("got %v", err)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestSave(t *testing.T) {
	files, home := disk(t)
	for path, want := range map[string]core.Code{
		"new/deep/x": "", "../down/x": "",
		"a": core.Conflict, "dangling": core.Conflict, "sub": core.Invalid, "fresh/": core.Invalid,
		"~/.up/x": core.Withheld, "shop/x": core.Withheld, ".git/hooks/x": core.Withheld, "out": core.Withheld,
	} {
		saved, err := files.Save(path, false, strings.NewReader("new"))
		if content, _ := os.ReadFile(saved); core.ErrorCode(err) != want || err == nil && string(content) != "new" {
			t.Errorf("%s: got %q, %v", path, content, err)
		}
	}
	broken := errors.New("broke off")
	halfway := io.MultiReader(strings.NewReader("half"), iotest.ErrReader(broken))
	_, err := files.Save("sub/b", true, halfway)
	if !errors.Is(err, broken) || open(files, "sub/b") != "work/sub/b" {
		t.Errorf("a failed download gave %v and left %q", err, open(files, "sub/b"))
	}
	if _, err := files.Save("sub/b", true, strings.NewReader("new")); err != nil || open(files, "sub/b") != "new" {
		t.Errorf("overwriting gave %v and %q", err, open(files, "sub/b"))
	}
	_, err = files.Save("sub/late", false, readerFunc(func([]byte) (int, error) {
		if open(files, "sub/late") != "not_found" {
			t.Error("the file appeared before it was whole")
		}
		_ = os.WriteFile(filepath.Join(home, "work/sub/late"), []byte("theirs"), 0o600)
		return 0, io.EOF
	}))
	if core.ErrorCode(err) != core.Conflict || open(files, "sub/late") != "theirs" {
		t.Errorf("a file made meanwhile gave %v", err)
	}
	if left, _ := os.ReadDir(filepath.Join(home, "work/sub")); len(left) != 2 {
		t.Errorf("left behind: %v", left)
	}
}
