// Package docs_test checks the manual.
package docs_test

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

func TestEveryRelativeLinkLeadsSomewhere(t *testing.T) {
	for _, link := range brokenLinks(t, os.DirFS("../..")) {
		t.Error(link)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	got := brokenLinks(t, fstest.MapFS{
		"README.md": {Data: []byte("[a](docs/a.md#what---write-does) [b](docs/a.md#gone) [c](c.md) `[d](code)`")},
		"docs/a.md": {Data: []byte("# What `--write` does\n\n[up](../README.md) [web](https://a.test/b) [e](#e)")},
	})
	want := []string{"README.md: docs/a.md#gone has no heading", "README.md: c.md has no file",
		"docs/a.md: #e has no heading"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func brokenLinks(t *testing.T, files fs.FS) (broken []string) {
	var names []string
	pages := map[string]page{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		matches, _ := fs.Glob(files, pattern)
		names = append(names, matches...)
	}
	if !slices.Contains(names, "README.md") {
		t.Fatal("the manual was not found")
	}
	for _, name := range names {
		source, err := fs.ReadFile(files, name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = parse(source)
	}
	for _, name := range names {
		for _, link := range pages[name].links {
			address, err := url.Parse(link)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if address.IsAbs() {
				continue
			}
			target := name
			if address.Path != "" {
				target = path.Join(path.Dir(name), address.Path)
			}
			if _, err := fs.Stat(files, target); err != nil {
				broken = append(broken, fmt.Sprintf("%s: %s has no file", name, link))
			} else if address.Fragment != "" && !pages[target].anchors[address.Fragment] {
				broken = append(broken, fmt.Sprintf("%s: %s has no heading", name, link))
			}
		}
	}
	return broken
}

type page struct {
	links   []string
	anchors map[string]bool
}

func parse(source []byte) page {
	p := page{anchors: map[string]bool{}}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			p.anchors[anchor(string(node.Lines().Value(source)))] = true
		}
		return ast.WalkContinue, nil
	})
	return p
}

var punctuation = regexp.MustCompile(`[^\pL\pN_ -]`)

// anchor names a heading as GitHub does.
func anchor(heading string) string {
	return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}
