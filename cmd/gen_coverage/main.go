// Command gen_coverage writes docs/coverage.md, which gives each operation of
// GitLab's OpenAPI documents either its actions or the reason that it has none.
package main

import (
	_ "embed"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

const output = "docs/coverage.md"

//go:embed reasons.txt
var reasonTable string

func main() { specs.Generator(generate).Main() }

func generate(_, dir string) (map[string]string, error) {
	routes, err := openapi.Load(dir)
	if err != nil {
		return nil, err
	}
	reasons, err := parseReasons(reasonTable)
	if err != nil {
		return nil, err
	}
	engine, err := core.NewEngine(catalog.Actions(), core.Options{})
	if err != nil {
		return nil, err
	}
	report, err := classify(routes, senders(engine), reasons)
	if err != nil {
		return nil, err
	}
	return map[string]string{output: report.markdown()}, nil
}

// senders returns, by route key, the IDs of the actions that exist to send it.
// A look-up beside an action's own route does not count.
func senders(engine *core.Engine) map[string][]string {
	ids := map[string][]string{}
	for _, entry := range engine.Entries() {
		requests := entry.Requests()
		routes := requests.Choice
		if len(routes) == 0 {
			routes = requests.Always
		}
		for _, route := range routes {
			if entry.AliasOf == "" {
				ids[openapi.Key(route)] = append(ids[openapi.Key(route)], entry.ID)
			}
		}
	}
	return ids
}
