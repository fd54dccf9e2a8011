package policy_test

import (
	"cmp"
	"maps"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/policy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

// fillBlanks gives every parameter that is absent a blank, at any depth.
func fillBlanks(params []action.Param, args map[string]any) {
	for _, p := range param.Visible(params) {
		switch given := args[p.Name].(type) {
		case map[string]any:
			fillBlanks(p.Fields, given)
		case []any:
			if item, ok := given[0].(map[string]any); ok {
				fillBlanks(p.Items.Fields, item)
			}
		case nil:
			switch p.Type {
			case action.Object:
				inner := map[string]any{}
				fillBlanks(p.Fields, inner)
				args[p.Name] = inner
			case action.Array:
				args[p.Name] = []any{}
			default:
				args[p.Name] = ""
			}
		}
	}
}

// blanksIn returns the names of the blanks that are in args and not in plain.
func blanksIn(args, plain action.JSON) (names []string) {
	for name, value := range args.Members() {
		other := maps.Collect(plain.Members())[name]
		switch {
		case value == other:
		case value == `""` || value == "[]" || value == "{}":
			names = append(names, name)
		case value.IsArray():
			names = append(names, blanksIn(value.Get("0"), other.Get("0"))...)
		default:
			names = append(names, blanksIn(value, other)...)
		}
	}
	return names
}

// A call that fills every unused parameter with a blank must work like the
// plain one, or else be told of each blank that would replace something.
func TestNoBlankOfTheCatalogIsSentUnjudged(t *testing.T) {
	checked := 0
	for _, a := range catalog.Actions() {
		if a.Kind = cmp.Or(a.Kind, route.Of(a.Route).Kind()); a.Kind == action.Read || a.Route == "" || a.Raw {
			continue
		}
		spec := param.NewSpec(&a)
		plain, _, err := spec.Prepare(spec.Example(nil), param.Setting{})
		if err != nil {
			continue // its example has a date or a number to fill in
		}
		filled := spec.Example(nil)
		fillBlanks(spec.Params, filled)
		args, _, err := spec.Prepare(filled, param.Setting{})
		if err != nil {
			t.Errorf("%s: %.200v", a.ID, err)
			continue
		}
		checked++
		harms, _ := policy.Losses(spec, args)
		blanks := blanksIn(action.Marshal(args), action.Marshal(plain))
		for _, name := range blanks {
			isContent := name == "content" || name == "value" || name == param.ContentBase64
			isOnlyChange := spec.Updates() && len(blanks) == 1 && !isContent
			if !strings.Contains(strings.Join(harms, " "), name) && !isOnlyChange && (spec.Updates() || !isContent) {
				t.Errorf("%s sends a blank %s unjudged: %.300s", a.ID, name, action.Marshal(args))
			}
		}
	}
	if checked < 500 {
		t.Errorf("only %d writes were checked", checked)
	}
	t.Log(checked, "writes")
}
