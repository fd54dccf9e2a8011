package sandbox

import (
	"net/http"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// blame follows lib/api/files.rb: runs of lines, each with the commit that wrote it.
func blame(n *node, p record) (any, error) {
	if err := p.require("ref"); err != nil {
		return nil, err
	}
	commit, err := n.resolve(p.text("ref"))
	if err != nil {
		return nil, err
	}
	text, ok := commit.files[p.text("*")]
	if !ok {
		return nil, notFound("File")
	}
	lines, authors := slices.Collect(strings.Lines(converted(text))), commit.authorsOf(p.text("*"))
	first, last := 1, len(lines)
	if p.has("range") {
		if err := p.require("range.start", "range.end"); err != nil {
			return nil, err
		}
		if p.number("range.start") > p.number("range.end") {
			return nil, refuse(http.StatusBadRequest, "range[start] must be less than or equal to range[end]")
		}
		first, last = max(p.number("range.start"), 1), min(p.number("range.end"), last)
	}
	const commitFields = "id parent_ids message authored_date author_name author_email " +
		"committed_date committer_name committer_email"
	runs := []record{}
	for i := first - 1; i < min(last, len(authors)); i++ {
		if len(runs) == 0 || authors[i] != authors[i-1] {
			runs = append(runs, record{"commit": authors[i].show().pick(commitFields), "lines": []string{}})
		}
		run := runs[len(runs)-1]
		run["lines"] = append(run["lines"].([]string), strings.TrimRight(lines[i], "\r\n"))
	}
	return &reply{status: http.StatusOK, body: runs}, nil
}

// authorsOf returns the commit that wrote each line of a file, as of commit n.
func (n *node) authorsOf(file string) []*node {
	text := n.files[file]
	for _, parent := range n.parents {
		if before, ok := parent.files[file]; ok && before == text {
			return parent.authorsOf(file)
		}
	}
	countLines := func(text string) int { return len(slices.Collect(strings.Lines(text))) }
	authors := slices.Repeat([]*node{n}, countLines(text))
	for _, parent := range slices.Backward(n.parents) {
		before, ok := parent.files[file]
		if !ok {
			continue
		}
		earlier := parent.authorsOf(file)
		done, oldLine, newLine := 0, 0, 0
		for _, edit := range append(udiff.Lines(before, text), udiff.Edit{Start: len(before), End: len(before)}) {
			kept := countLines(before[done:edit.Start])
			copy(authors[newLine:], earlier[oldLine:oldLine+kept])
			oldLine += kept + countLines(before[edit.Start:edit.End])
			newLine += kept + countLines(edit.New)
			done = edit.End
		}
	}
	return authors
}

// rawBlob finds a file's bytes by their ID, in any commit.
func rawBlob(n *node, p record) (any, error) {
	for _, commit := range n.own("commits") {
		for _, content := range commit.files {
			if blobID(content) == p.text("*") {
				return content, nil
			}
		}
	}
	return nil, notFound("Blob")
}

// flaggedOff answers as lib/api/repositories.rb does for a route whose feature
// flag is off, as those of a new instance are.
func flaggedOff(*node, record) (any, error) { return nil, notFound("") }
