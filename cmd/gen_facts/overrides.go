package main

import (
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
)

//go:embed overrides.txt
var overrides string

// correct applies the corrections, whose format overrides.txt describes.
func correct(routes, pages openapi.Routes, corrections string) error {
	var targets []*openapi.Operation
	var applied bool
	for line := range strings.Lines(corrections) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || words[0][0] == '#':
		case line[0] != '\t':
			if applied {
				targets, applied = nil, false
			}
			method, path, _ := strings.Cut(strings.TrimSpace(line), " ")
			method, isNew := strings.CutPrefix(method, "+")
			key := openapi.Key(method + " " + path)
			if isNew != (routes[key] == nil) {
				return fmt.Errorf("overrides.txt: %s: a + must mark exactly the routes that the specifications lack", key)
			}
			if isNew {
				routes[key] = openapi.NewOperation(method, path)
			}
			targets = append(targets, routes[key])
		default:
			applied = true
			for _, op := range targets {
				for _, word := range words {
					if err := apply(op, pages[openapi.Key(op.Route())], word); err != nil {
						return fmt.Errorf("overrides.txt: %s: %s: %w", op.Route(), word, err)
					}
				}
			}
		}
	}
	return nil
}

var correction = regexp.MustCompile(`^(-?)([\w.\[\]]+)(?::([\w-]+))?([!?]?)(?:=(.*))?$`)

func apply(op, page *openapi.Operation, word string) error {
	if word == "@page" {
		return borrow(op, page)
	}
	parts := correction.FindStringSubmatch(word)
	if parts == nil {
		return errors.New("not a correction")
	}
	remove, name, kind, need, values := parts[1] != "", parts[2], parts[3], parts[4], parts[5]
	object := op.Input()
	if op.Variables.Properties[name] != nil {
		object = op.Variables
	}
	parent, name := object.Parent(name)
	schema := parent.Properties[name]
	if kind != "" {
		schema = openapi.ParseType(kind)
	}
	if schema == nil {
		return errors.New("the route has no such parameter")
	}
	if remove {
		parent.Delete(name)
		return nil
	}
	if strings.Contains(word, "=") {
		element := schema
		if schema.Type == "array" {
			element = schema.Items
		}
		element.Enum = nil
		for value := range strings.SplitSeq(values, "|") {
			element.Enum = append(element.Enum, value)
		}
	}
	parent.Set(name, schema, need == "!" || need == "" && parent.Requires(name))
	return nil
}

// borrow adds the parameters that only the route's API page has.
func borrow(op, page *openapi.Operation) error {
	if page == nil {
		return errors.New("no API page has the route")
	}
	for name, schema := range page.Input().Properties {
		if op.Variables.Properties[name] == nil && op.Input().Properties[name] == nil {
			op.Input().Set(name, schema, page.Input().Requires(name))
		}
	}
	return nil
}
