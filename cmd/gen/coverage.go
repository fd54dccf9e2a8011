package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
)

const coverageFile = "docs/coverage.md"

//go:embed reasons.txt
var reasonTable string

// coveragePage gives each operation of GitLab's OpenAPI documents either its
// actions or the reason that it has none.
func coveragePage(root string, entries []*core.Entry) (string, error) {
	table, err := os.ReadFile(filepath.Join(root, documentedFile))
	if err != nil {
		return "", err
	}
	var routes []string
	for line := range strings.Lines(string(table)) {
		if method, path, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
			routes = append(routes, method+" "+path)
		}
	}
	excuses, err := parseExcuses(reasonTable)
	if err != nil {
		return "", err
	}
	report, err := classify(routes, senders(entries), excuses)
	return report.markdown(), err
}

// senders returns, by route key, the IDs of the actions that exist to send it.
// A look-up beside an action's own route does not count.
func senders(entries []*core.Entry) map[string][]string {
	ids := map[string][]string{}
	for _, entry := range entries {
		if entry.AliasOf != "" {
			continue
		}
		requests := entry.Requests()
		routes := requests.Choice
		if len(routes) == 0 {
			routes = requests.Always
		}
		for _, route := range routes {
			key := openapi.Key(route)
			ids[key] = append(ids[key], entry.ID)
		}
	}
	return ids
}

// excuse gives one reason to the operations that match one pattern.
type excuse struct {
	reason  string
	pattern *regexp.Regexp
}

func (e excuse) covers(route string) bool { return e.pattern.MatchString(openapi.Key(route)) }

func parseExcuses(table string) ([]excuse, error) {
	var excuses []excuse
	var reason string
	for line := range strings.Lines(table) {
		switch text := strings.TrimSpace(line); {
		case text == "" || text[0] == '#':
		case line[0] != '\t':
			reason = text
		default:
			pattern, err := regexp.Compile("^(?:" + text + ")$")
			if err != nil {
				return nil, err
			}
			excuses = append(excuses, excuse{reason, pattern})
		}
	}
	return excuses, nil
}

type coverage struct {
	total int
	// covered holds table rows, and leftOut the routes of each of reasons.
	covered []string
	reasons []string
	leftOut map[string][]string
}

// classify fails for a route with neither an action nor a reason, and for a
// pattern that matches no route. An action wins over a reason.
func classify(routes []string, senders map[string][]string, excuses []excuse) (coverage, error) {
	c := coverage{total: len(routes), leftOut: map[string][]string{}}
	var problems []error
	for _, route := range routes {
		if ids := senders[openapi.Key(route)]; ids != nil {
			ids = slices.Compact(slices.Sorted(slices.Values(ids)))
			c.covered = append(c.covered, fmt.Sprintf("| %s | %s |", code(route), code(strings.Join(ids, "`, `"))))
			continue
		}
		i := slices.IndexFunc(excuses, func(e excuse) bool { return e.covers(route) })
		if i < 0 {
			problems = append(problems, fmt.Errorf("%s has no action: add one, or a reason to reasons.txt", route))
			continue
		}
		c.leftOut[excuses[i].reason] = append(c.leftOut[excuses[i].reason], route)
	}
	for _, e := range excuses {
		if !slices.ContainsFunc(routes, e.covers) {
			problems = append(problems, fmt.Errorf("%s matches no route: remove it from reasons.txt", e.pattern))
		}
		if c.leftOut[e.reason] != nil && !slices.Contains(c.reasons, e.reason) {
			c.reasons = append(c.reasons, e.reason)
		}
	}
	return c, errors.Join(problems...)
}

const coverageIntroduction = "<!-- " + generatedMark + ` -->
# API coverage

GitLab's OpenAPI documents (18.9 and 19.0, merged) describe %d operations below ` + "`/api/v4`" + `, counting each
spelling of a path with optional parts. Actions send [%d of them](#covered). The other [%d](#left-out) are left out,
each for a reason given here. Actions that use GraphQL, or routes newer than the documents, are not on this page.

` + "`make generate`" + ` rewrites this page, and fails for an operation that has neither an action nor a line in
` + "`cmd/gen/reasons.txt`" + `.

## Left out
`

func (c coverage) markdown() string {
	var page strings.Builder
	fmt.Fprintf(&page, coverageIntroduction, c.total, len(c.covered), c.total-len(c.covered))
	for _, reason := range c.reasons {
		routes := c.leftOut[reason]
		fmt.Fprintf(&page, "\n%s\n\n<details><summary>Operations: %d</summary>\n\n", reason, len(routes))
		for _, route := range routes {
			fmt.Fprintf(&page, "- %s\n", code(route))
		}
		page.WriteString("\n</details>\n")
	}
	fmt.Fprintf(&page, "\n## Covered\n\n| Operation | Actions |\n|---|---|\n%s\n", strings.Join(c.covered, "\n"))
	return page.String()
}
