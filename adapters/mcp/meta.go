package mcp

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
)

// maxEnumBytes leaves room for the rest of a schema under the 5 KB at which
// Codex trims it.
const maxEnumBytes = 4200

const describeProperty action.JSON = `"describe":{"type":"boolean",` +
	`"description":"Only return the schema of the action's params"}`

func domain(entry *core.Entry) string {
	before, _, _ := strings.Cut(entry.ID, ".")
	return before
}

func shortName(entry *core.Entry) string {
	_, after, _ := strings.Cut(entry.ID, ".")
	return after
}

func groupDescription(entries []*core.Entry) string {
	text := cmp.Or(catalog.DomainSummary(domain(entries[0])), title(domain(entries[0]))) + "."
	if usual := usualParams(entries); len(usual) > 0 {
		text += " Often required: " + strings.Join(usual, ", ") + "."
	}
	return text
}

// usualParams names the parameters that a fifth or more of the entries require.
func usualParams(entries []*core.Entry) []string {
	uses := map[string]int{}
	for _, entry := range entries {
		for _, param := range entry.Params() {
			if param.Required {
				uses[param.Name]++
			}
		}
	}
	maps.DeleteFunc(uses, func(_ string, n int) bool { return n*5 < len(entries) })
	return slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(uses[b]-uses[a], strings.Compare(a, b))
	})
}

func groupInput(entries []*core.Entry, mode MetaSchema) action.JSON {
	params := anyObject
	var names []string
	var choices []action.JSON
	for _, entry := range entries {
		names = append(names, shortName(entry))
		if mayNeedConfirm(entry) {
			params = object(`"confirm":` + confirmSchema)
		}
		switch mode {
		case Compact:
			choices = append(choices, namesAndTypes(entry.Schema()).With("title", shortName(entry)))
		case Full:
			titled := entry.Schema().With("title", shortName(entry))
			choices = append(choices, titled.With("description", entry.Summary))
		}
	}
	params = params.With("description", "The parameters of the action, by name")
	if choices != nil {
		params = params.With("anyOf", choices)
	}
	properties := `"action":` + actionNames(names) + `,"params":` + params + `,` + paramsJSON + `,` +
		describeProperty + `,` + shortBulkProperties(entries...)
	return object(properties).With("required", []string{"action"})
}

// namesAndTypes reduces an action's schema to the names and types of its parameters.
func namesAndTypes(schema action.JSON) action.JSON {
	types := mapMembers(schema.Get("properties"), func(_ string, param action.JSON) action.JSON {
		return typeOnly(param)
	})
	kept := anyObject.With("properties", types)
	if schema.Has("required") {
		return kept.With("required", schema.Get("required"))
	}
	return kept
}

func typeOnly(schema action.JSON) action.JSON {
	switch action.Type(schema.Str("type")) {
	case action.Object:
		return anyObject
	case action.Array:
		return `{"type":"array","items":` + typeOnly(schema.Get("items")) + `}`
	}
	return `{"type":` + schema.Get("type") + `}`
}

// actionNames is the schema of a meta-tool's action. Sorted names that are too
// many for an enum are folded by their stems: hook_{add,delete,list}.
func actionNames(names []string) action.JSON {
	if enum := action.Marshal(names); len(enum) <= maxEnumBytes {
		return `{"type":"string","enum":` + enum + `}`
	}
	var stems []string
	endings := map[string][]string{}
	for _, name := range names {
		stem := name[:strings.LastIndex(name, "_")+1]
		if endings[stem] == nil {
			stems = append(stems, stem)
		}
		endings[stem] = append(endings[stem], name[len(stem):])
	}
	for i, stem := range stems {
		if stem == "" || len(endings[stem]) == 1 {
			stems[i] += strings.Join(endings[stem], " ")
		} else {
			stems[i] += "{" + strings.Join(endings[stem], ",") + "}"
		}
	}
	description := "One of these, where a_{b,c} means a_b or a_c: " + strings.Join(stems, " ")
	return action.JSON(`{"type":"string"}`).With("description", description)
}
