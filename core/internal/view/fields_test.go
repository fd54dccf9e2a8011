package view

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func TestColumns(t *testing.T) {
	const issues = `[{"iid":1,"milestone":null,"assignees":[],"created_at":"a","upvotes":2,"weight":3},
		{"iid":2,"milestone":{"title":"v1"},"assignees":[{"username":"ana"}],"created_at":"b","upvotes":1}]`
	for want, in := range map[string]Input{
		"|iid|milestone.title|assignees.username|\n|-|-|-|\n|1|||\n|2|v1|ana|": {
			Fields: []string{"IID", "milestone.title", "assignees.username"},
		},
		"|iid|created_at|\n|-|-|\n|1|a|": {Args: action.Args{"order_by": "created_at", "sort": "asc"}},
		"|iid|created_at|\n":             {Args: action.Args{"sort": "CREATED_DESC"}},
		"|iid|upvotes|\n":                {Args: action.Args{"order_by": "popularity"}},
		"|iid|weight|\n":                 {Also: []string{"weight"}},
		"|iid|\n":                        {Args: action.Args{"sort": "asc"}},
	} {
		in.Action = &action.Action{Kind: action.Read, View: &action.View{List: "iid"}}
		in.Output.Value, in.Budget = issues, MinimumBudget
		if _, text, err := Render(in); err != nil || !strings.Contains(text, "\n"+want) {
			t.Errorf("want %s in (%v):\n%s", want, err, text)
		}
	}
}
