package conformance

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

var (
	// listable is printable ASCII without the semicolon.
	listable    = regexp.MustCompile(`^[ -:<-~]*$`)
	propertyKey = regexp.MustCompile(`^[\w.-]{1,64}$`)
)

func TestEveryActionIsDescribed(t *testing.T) {
	t.Parallel()
	found, summaries := findings{}, map[string]string{}
	for _, entry := range walk.Engine(t, core.Options{}).Entries() {
		if len(strings.Fields(entry.Summary)) < 3 || !listable.MatchString(entry.Summary) {
			found.add(entry.ID, "needs an ASCII summary without semicolons, not %q", entry.Summary)
		} else if other, ok := summaries[entry.Summary]; ok && other != canonical(entry) {
			found.add(entry.ID, "has the summary of %s", other)
		}
		summaries[entry.Summary] = canonical(entry)
		for _, param := range entry.Params() {
			if param.Required && param.Doc == "" {
				found.add(entry.ID, "does not explain the required %s", param.Name)
			}
		}
		checkParams(found, entry.ID, entry.Params())
	}
	found.report(t)
}

func checkParams(found findings, id string, params []action.Param) {
	seen := map[string]bool{}
	for _, param := range params {
		if seen[param.Name] || !propertyKey.MatchString(param.Name) {
			found.add(id, "has the repeated or unportable name %q", param.Name)
		}
		seen[param.Name] = true
		if !listable.MatchString(param.Doc) {
			found.add(id, "explains %s with a semicolon or beyond ASCII", param.Name)
		}
		if param.Type == "" || param.Type == action.Array && param.Items == nil {
			found.add(id, "does not give the whole type of %s", param.Name)
		}
		checkParams(found, id, param.Fields)
		if param.Items != nil {
			checkParams(found, id, param.Items.Fields)
		}
	}
}

func TestActionsNameRealThings(t *testing.T) {
	t.Parallel()
	engine, found := walk.Engine(t, core.Options{}), findings{}
	for _, a := range catalog.Actions() {
		for _, name := range slices.Concat(a.Next, a.Uses, a.MayUse) {
			if entry, ok := engine.Entry(name); !strings.Contains(name, " ") && (!ok || entry.ID != name) {
				found.add(a.ID, "names %s, which is no action's ID", name)
			}
		}
		if len(a.Next) > 3 {
			found.add(a.ID, "has %d next steps", len(a.Next))
		}
	}
	found.report(t)
}
