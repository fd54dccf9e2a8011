package graphql

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql/internal/operations"
)

// Operations is a program's own GraphQL operations. An action names one in its
// Route, as "QUERY Name" or "MUTATION Name", and declares its variables in
// Params. Parse them once, and give them to each Client.
type Operations struct{ byName map[string]document }

// document is one operation with the fragments that it uses.
type document struct {
	text    string
	mutates bool
}

// ParseOperations reads named queries and mutations, and their fragments. It
// checks their syntax, and leaves the fields for GitLab to judge. A name may be
// neither repeated nor that of a stock operation.
func ParseOperations(text string) (*Operations, error) {
	source, err := parser.ParseQuery(&ast.Source{Name: "operations", Input: text})
	if err != nil {
		return nil, fmt.Errorf("graphql: %w", err)
	}
	if len(source.Operations) == 0 {
		return nil, errors.New("graphql: the text has no operation")
	}
	parsed := &Operations{byName: map[string]document{}}
	for _, operation := range source.Operations {
		if err := parsed.add(operation, source.Fragments); err != nil {
			return nil, fmt.Errorf("graphql: line %d: %w", operation.Position.Line, err)
		}
	}
	return parsed, nil
}

func (o *Operations) add(operation *ast.OperationDefinition, fragments ast.FragmentDefinitionList) error {
	name := operation.Name
	if _, repeated := o.byName[name]; repeated || operations.Document(name) != "" {
		return fmt.Errorf("the name %s is taken", name)
	}
	if name == "" || operation.Operation == ast.Subscription {
		return errors.New("an operation must be a query or a mutation, and have a name")
	}
	// GitLab refuses a document that holds a fragment which it does not use.
	alone := &ast.QueryDocument{Operations: ast.OperationList{operation}}
	if err := addFragments(alone, operation.SelectionSet, fragments); err != nil {
		return err
	}
	var text strings.Builder
	formatter.NewFormatter(&text).FormatQueryDocument(alone)
	o.byName[name] = document{text: text.String(), mutates: operation.Operation == ast.Mutation}
	return nil
}

// addFragments adds to a document the known fragments that selections lead to.
func addFragments(to *ast.QueryDocument, selections ast.SelectionSet, known ast.FragmentDefinitionList) error {
	for _, selection := range selections {
		var inner ast.SelectionSet
		switch s := selection.(type) {
		case *ast.Field:
			inner = s.SelectionSet
		case *ast.InlineFragment:
			inner = s.SelectionSet
		case *ast.FragmentSpread:
			fragment := known.ForName(s.Name)
			if fragment == nil {
				return fmt.Errorf("there is no fragment %s", s.Name)
			}
			if to.Fragments.ForName(s.Name) == nil {
				to.Fragments = append(to.Fragments, fragment)
				inner = fragment.SelectionSet
			}
		}
		if err := addFragments(to, inner, known); err != nil {
			return err
		}
	}
	return nil
}
