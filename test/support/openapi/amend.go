package openapi

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
)

// supplement is what GitLab's source declares and its documents lack.
//
//go:embed supplement/*.txt
var supplement embed.FS

// Complete adds the routes that only the API pages have, and the supplement.
func (routes Routes) Complete(pages Routes) error {
	for key, op := range pages {
		if routes[key] == nil {
			routes[key] = op
		}
	}
	return routes.Amend(supplement, pages)
}

// Amend applies each file */*.txt, in the order of their names. In a file,
// routes stand at the start of a line, and the indented words below them apply
// to each. "+METHOD /path" adds a route, and # starts a line of comment.
//
//	@page        take the parameters that only the route's API page has
//	name:type    add or retype: string, integer, boolean, object, string-array, object-array...
//	name! name?  required, optional
//	name=a|b     the allowed values (none: any value)
//	name+=c|d    more allowed values
//	-name        remove
//
// A name may be nested: position[new_line], actions[][action].
func (routes Routes) Amend(files fs.FS, pages Routes) error {
	names, err := fs.Glob(files, "*/*.txt")
	if err != nil {
		return err
	}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		for _, block := range parseBlocks(string(text)) {
			if err := routes.amendBlock(block, pages); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

// block is some routes and the words that apply to each of them.
type block struct{ routes, words []string }

func parseBlocks(text string) []*block {
	current := &block{}
	blocks := []*block{current}
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || words[0][0] == '#':
		case line[0] == '\t' || line[0] == ' ':
			current.words = append(current.words, words...)
		default:
			if len(current.words) > 0 {
				current = &block{}
				blocks = append(blocks, current)
			}
			current.routes = append(current.routes, strings.Join(words, " "))
		}
	}
	return blocks
}

func (routes Routes) amendBlock(b *block, pages Routes) error {
	for _, route := range b.routes {
		route, isNew := strings.CutPrefix(route, "+")
		key := Key(route)
		if isNew != (routes[key] == nil) {
			return fmt.Errorf("%s: a + must mark exactly the routes that are not known yet", route)
		}
		if isNew {
			method, path, _ := strings.Cut(route, " ")
			routes[key] = NewOperation(method, path)
		}
		for _, word := range b.words {
			if err := routes[key].amend(word, pages[key]); err != nil {
				return fmt.Errorf("%s: %s: %w", route, word, err)
			}
		}
	}
	return nil
}

var amendment = regexp.MustCompile(`^(-?)([\w.\[\]]+)(?::([\w-]+))?([!?]?)(?:(\+?=)(.*))?$`)

func (op *Operation) amend(word string, page *Operation) error {
	if word == "@page" {
		if page == nil {
			return errors.New("no API page has the route")
		}
		op.borrowParameters(page)
		return nil
	}
	parts := amendment.FindStringSubmatch(word)
	if parts == nil {
		return errors.New("not an amendment")
	}
	remove, name, kind, need, assign, values := parts[1] != "", parts[2], parts[3], parts[4], parts[5], parts[6]
	object := op.Input()
	if op.Variables.Properties[name] != nil {
		object = op.Variables
	}
	parent, name := object.Parent(name)
	schema := parent.Properties[name]
	if kind != "" {
		schema = ParseType(kind)
	}
	if schema == nil {
		return errors.New("the route has no such parameter")
	}
	if remove {
		parent.Delete(name)
		return nil
	}
	if assign != "" {
		schema.allow(values, assign == "+=")
	}
	parent.Set(name, schema, need == "!" || need == "" && parent.Requires(name))
	return nil
}

// allow sets the values, written as a|b, of a string or of a list's elements.
func (s *Schema) allow(values string, keepOthers bool) {
	if s.Type == "array" {
		s = s.Items
	}
	if !keepOthers {
		s.Enum = nil
	}
	for value := range strings.SplitSeq(values, "|") {
		if value != "" {
			s.Enum = append(s.Enum, value)
		}
	}
}

// borrowParameters adds those that only the route's API page has.
func (op *Operation) borrowParameters(page *Operation) {
	for name, schema := range page.Input().Properties {
		if op.Variables.Properties[name] == nil && op.Input().Properties[name] == nil {
			op.Input().Set(name, schema, page.Input().Requires(name))
		}
	}
}
