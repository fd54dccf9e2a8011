package raw

import (
	"context"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// GitLab takes a query of at most 10,000 characters, so it never has more tokens.
const maxTokens = 10_000

// Query runs the GraphQL document in the argument "query".
func Query(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if err := checkDocument(args.Str("query")); err != nil {
		return action.Output{}, err
	}
	return env.Send(ctx, args)
}

func checkDocument(text string) error {
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Name: "query", Input: text}, maxTokens)
	switch {
	case err != nil:
		return core.Errorf(core.Invalid, "The query is not valid GraphQL: %.300v", err)
	case len(document.Operations) != 1:
		return core.Errorf(core.Invalid,
			"The query must hold exactly one operation, and has %d.", len(document.Operations))
	case document.Operations[0].Operation != ast.Query:
		return core.Errorf(core.Invalid, "This action only reads, so it takes no %s. "+
			"Search for the action that makes the change.", document.Operations[0].Operation)
	}
	selections := document.Operations[0].SelectionSet
	for _, fragment := range document.Fragments {
		selections = append(selections, fragment.SelectionSet...)
	}
	return checkMaskable(allFields(selections))
}

// allFields returns the fields at every depth.
func allFields(selections ast.SelectionSet) (fields []*ast.Field) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.InlineFragment:
			fields = append(fields, allFields(selection.SelectionSet)...)
		case *ast.Field:
			fields = append(append(fields, selection), allFields(selection.SelectionSet)...)
		}
	}
	return fields
}

// checkMaskable refuses a query whose answer would not tell which of its values are secrets.
func checkMaskable(fields []*ast.Field) error {
	named := map[string]bool{}
	for _, field := range fields {
		named[field.Name] = true
		if len(field.SelectionSet) == 0 && field.Alias != field.Name {
			return core.Errorf(core.Invalid, "Remove the alias from %.60s. Secrets are masked by field name, "+
				"so only a field that has a selection may take an alias.", field.Name)
		}
	}
	if named["webhook"] && named["url"] {
		return core.Errorf(core.Invalid, "A webhook's url is a secret that cannot be masked here. "+
			"Leave url out, or use project.hook_get or group.hook_get.")
	}
	return nil
}
