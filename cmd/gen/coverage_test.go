package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
)

func TestReasonsNameRealActions(t *testing.T) {
	actions := catalog.Actions()
	for _, match := range regexp.MustCompile("`(\\w+\\.\\w+)`").FindAllStringSubmatch(reasonTable, -1) {
		if !slices.ContainsFunc(actions, func(a action.Action) bool { return a.ID == match[1] }) {
			t.Errorf("there is no action %s", match[1])
		}
	}
}

func TestClassify(t *testing.T) {
	routes := []string{"GET /cats", "GET /cats/{id}", "GET /dogs"}
	senders := map[string][]string{"GET /cats": {"cat.list"}}
	wantPage := regexp.MustCompile(`(?s)Shy.*/cats/\{id\}.*Loud.*/dogs.*## Covered.*GET /cats. \| .cat\.list`)
	for _, c := range []struct{ name, table, wantError string }{
		{"complete", "Shy.\n\tGET /cats/{}\nLoud.\r\n\t.* /dogs\r\n", ""},
		{"an action wins over a reason", "Gone.\n\tGET /cats\nShy.\n\tGET /cats/{}\nLoud.\n\t.* /dogs\n", ""},
		{"an operation without a reason", "Shy.\n\tGET /cats/{}\n", "GET /dogs has no action"},
		{"a pattern must match whole", "Shy.\n\tGET /cats/{}\n\tGET /dog\n", "GET /dogs has no action"},
		{"a pattern for no route", "Shy.\n\t.*\n\tGET /birds\n", "matches no route"},
	} {
		t.Run(c.name, func(t *testing.T) {
			excuses, err := parseExcuses(c.table)
			if err != nil {
				t.Fatal(err)
			}
			report, err := classify(routes, senders, excuses)
			if c.wantError != "" {
				if err == nil || !strings.Contains(err.Error(), c.wantError) {
					t.Errorf("got %v, want an error with %q", err, c.wantError)
				}
				return
			}
			if page := report.markdown(); err != nil || !wantPage.MatchString(page) || strings.Contains(page, "Gone") {
				t.Errorf("got error %v and page:\n%s", err, page)
			}
		})
	}
}
