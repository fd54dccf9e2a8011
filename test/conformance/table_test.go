package conformance

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// row is an action that users already call.
type row struct {
	id, tier, kind, tool string
	required             []string
}

func readTable(t *testing.T) []row {
	text, err := os.ReadFile(specs.Path(t, "spec/actions.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var rows []row
	for _, line := range slices.Collect(strings.Lines(string(text)))[1:] {
		cells := strings.Split(line, "\t")
		required := strings.Fields(strings.ReplaceAll(cells[5], ",", " "))
		rows = append(rows, row{cells[0], cells[1], cells[2], cells[3], required})
	}
	return rows
}

func TestCatalogAgreesWithTheTable(t *testing.T) {
	t.Parallel()
	engine, found := walk.Engine(t, core.Options{}), findings{}
	for _, want := range readTable(t) {
		entry, ok := engine.Entry(want.id)
		if !ok || entry.ID != want.id {
			found.add(want.id, "is not in the catalog")
			continue
		}
		tier := entry.Tier.String()
		if entry.DotCom {
			tier = "gitlab.com"
		}
		// A write of the table may be destructive here, for an effect that every call has.
		stricter := want.kind == "write" && entry.Kind == action.Destructive
		if tier != want.tier || string(entry.Kind) != want.kind && !stricter {
			found.add(want.id, "is %s %s, not %s %s", tier, entry.Kind, want.tier, want.kind)
		}
		if named, ok := engine.Entry(want.tool); want.tool != "" && (!ok || canonical(named) != canonical(entry)) {
			found.add(want.id, "does not answer to %s", want.tool)
		}
		for _, name := range want.required {
			if !slices.ContainsFunc(entry.Params(), func(param action.Param) bool { return param.Name == name }) {
				found.add(want.id, "lacks the parameter %s", name)
			}
		}
		for _, param := range entry.Params() {
			if param.Required && len(want.required) > 0 && !slices.Contains(want.required, param.Name) {
				found.add(want.id, "also requires %s", param.Name)
			}
		}
	}
	found.report(t)
}

func canonical(entry *core.Entry) string {
	if entry.AliasOf != "" {
		return entry.AliasOf
	}
	return entry.ID
}
