// Package facts holds the parameters of GitLab's routes and of our GraphQL
// operations, as the generators extract them from GitLab's specifications.
//
// A line of a table is a key, a tab and a JSON array of action.Param, with the
// path parameters first and in order. Lines that start with # are comments.
// The versions that brought them are written by hand, in versions.txt.
package facts

import (
	_ "embed"
	"encoding/json"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

var (
	//go:embed rest_gen.tsv
	restTable string
	//go:embed graphql_gen.tsv
	graphQLTable string
)

var index = sync.OnceValue(func() map[string]string {
	lines := map[string]string{}
	for _, table := range []string{restTable, graphQLTable} {
		for line := range strings.Lines(table) {
			if key, params, ok := strings.Cut(line, "\t"); ok {
				lines[key] = params
			}
		}
	}
	return lines
})

var variable = lazy.Regexp(`\{[^}]*\}`)

// Key is a route without the names of its variables: "GET /projects/{}".
func Key(route string) string { return variable().ReplaceAllLiteralString(route, "{}") }

// Params returns a route's parameters under GitLab's names, or nil for a route
// that the tables lack.
func Params(route string) []action.Param {
	key := Key(route)
	line, known := index()[key]
	if !known {
		return nil
	}
	var params []action.Param
	if err := json.Unmarshal([]byte(line), &params); err != nil {
		panic("facts: " + route + ": " + err.Error())
	}
	if dates := histories()[key]; dates != nil {
		dates.date("", params)
	}
	return params
}
