package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

func TestEveryOperationIsAccountedForOnAFreshPage(t *testing.T) {
	specs.Generator(generate).CheckFresh(t)
}

func TestReasonsNameRealActions(t *testing.T) {
	actions := catalog.Actions()
	for _, match := range regexp.MustCompile("`(\\w+\\.\\w+)`").FindAllStringSubmatch(reasonTable, -1) {
		if !slices.ContainsFunc(actions, func(a action.Action) bool { return a.ID == match[1] }) {
			t.Errorf("there is no action %s", match[1])
		}
	}
}

func TestClassify(t *testing.T) {
	routes := openapi.Routes{}
	for _, path := range []string{"/cats", "/cats/{id}", "/dogs"} {
		routes[openapi.Key("GET "+path)] = openapi.NewOperation("GET", path)
	}
	senders := map[string][]string{"GET /cats": {"cat.list"}}
	for _, c := range []struct{ name, table, wantError string }{
		{"complete", "Shy.\n\tGET /cats/{}\nLoud.\r\n\t.* /dogs\r\n", ""},
		{"an operation without a reason", "Shy.\n\tGET /cats/{}\n", "GET /dogs has no action"},
		{"a pattern must match whole", "Shy.\n\tGET /cats/{}\n\tGET /dog\n", "GET /dogs has no action"},
		{"a pattern for what is covered", "Shy.\n\tGET /cats/{}\n\tGET /dogs\n\tGET /cats\n", "GET /cats matches nothing"},
		{"a pattern behind a wider one", "Shy.\n\t.*\n\tGET /dogs\n", "GET /dogs matches nothing"},
	} {
		t.Run(c.name, func(t *testing.T) {
			rules, err := parseReasons(c.table)
			if err != nil {
				t.Fatal(err)
			}
			report, err := classify(routes, senders, rules)
			if c.wantError != "" {
				if err == nil || !strings.Contains(err.Error(), c.wantError) {
					t.Errorf("got %v, want an error with %q", err, c.wantError)
				}
				return
			}
			page := report.markdown()
			if err != nil || !strings.Contains(page, "| `GET /cats` | `cat.list` |") || !regexp.MustCompile(`(?s)Shy.*/cats/\{id\}.*Loud.*/dogs`).MatchString(page) {
				t.Errorf("got error %v and page:\n%s", err, page)
			}
		})
	}
}
