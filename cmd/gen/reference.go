package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

const referenceFolder = "docs/actions/"

// referenceFiles returns the reference of the actions, and removes the page of
// a domain that is gone.
func referenceFiles(root string, entries []*core.Entry) (specs.Files, error) {
	committed, err := os.ReadDir(filepath.Join(root, referenceFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	files := specs.Files{}
	for _, file := range committed {
		files[referenceFolder+file.Name()] = ""
	}
	for name, text := range referencePages(entries) {
		files[referenceFolder+name] = "<!-- " + generatedMark + " -->\n" + text
	}
	return files, nil
}

// referencePages returns the index and one page a domain, by file name.
func referencePages(entries []*core.Entry) map[string]string {
	domains := map[string][]*core.Entry{}
	for _, entry := range entries {
		domain, _, _ := strings.Cut(entry.ID, ".")
		domains[domain] = append(domains[domain], entry)
	}
	files := map[string]string{}
	var index strings.Builder
	fmt.Fprintf(&index, referenceIntroduction, len(entries), len(domains))
	for _, domain := range slices.Sorted(maps.Keys(domains)) {
		files[domain+".md"] = domainPage(domain, domains[domain])
		lowest := slices.MinFunc(domains[domain], func(a, b *core.Entry) int { return int(a.Tier - b.Tier) })
		fmt.Fprintf(&index, "| [%s](%[1]s.md) | %d | %s |\n", domain, len(domains[domain]), tier(lowest))
	}
	files["README.md"] = index.String()
	return files
}

const referenceIntroduction = `# Actions

The catalog has %d actions in %d domains. An action's ID goes to ` + "`gitlab_execute_action`" + `, and its
tool name is its own tool on the individual surface. A destructive action needs ` + "`confirm`" + `, and so does
a write that has one of the [effects](../safety.md#confirmation) in its last column.

These pages list required parameters only. The resource ` + "`gitlab://tools/{id}`" + ` has an action's whole schema.

| Domain | Actions | Lowest tier |
|---|--:|---|
`

func domainPage(domain string, entries []*core.Entry) string {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n[All domains](README.md)\n\n", domain)
	page.WriteString("| ID | Tool | Tier | Kind | Summary | Required | Needs consent as it |\n")
	page.WriteString("|---|---|---|---|---|---|---|\n")
	for _, entry := range entries {
		summary := markdownEscapes.Replace(entry.Summary)
		if entry.AliasOf != "" {
			summary += " (alias of " + code(entry.AliasOf) + ")"
		}
		fmt.Fprintf(&page, "| %s | %s | %s | %s | %s | %s | %s |\n",
			code(entry.ID), code(entry.Tool), tier(entry), entry.Kind, summary, required(entry), effects(entry))
	}
	return page.String()
}

var markdownEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "<", `\<`, "[", `\[`)

func code(name string) string {
	if name == "" {
		return ""
	}
	return "`" + name + "`"
}

func tier(entry *core.Entry) string {
	if entry.DotCom {
		return entry.Tier.String() + ", GitLab.com"
	}
	return entry.Tier.String()
}

func required(entry *core.Entry) string {
	var names, choices []string
	for _, param := range entry.Params() {
		if param.Required {
			names = append(names, code(param.Name))
		}
	}
	for _, group := range entry.AnyOf {
		choices = append(choices, code(strings.Join(group, "` + `")))
	}
	if len(choices) > 0 {
		names = append(names, strings.Join(choices, " or "))
	}
	return strings.Join(names, ", ")
}

// effects words an action's effects, each once, with the arguments that cause it.
func effects(entry *core.Entry) string {
	var sentences []string
	causes := map[string][]string{}
	for _, effect := range entry.Effects() {
		sentence := markdownEscapes.Replace(effect.String())
		switch effect.Harm {
		case action.Routine:
			continue
		case action.QuickActions:
			sentence = "runs any quick actions in its text"
		}
		if !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
		if effect.Param != "" {
			causes[sentence] = append(causes[sentence], cause(effect))
		}
	}
	for i, sentence := range sentences {
		if causes[sentence] != nil {
			sentences[i] += " (" + strings.Join(causes[sentence], ", ") + ")"
		}
	}
	return strings.Join(sentences, "<br>")
}

func cause(effect action.Effect) string {
	text := code(effect.Param)
	switch {
	case effect.AtLeast != 0:
		text += fmt.Sprintf(" from %d", effect.AtLeast)
	case effect.Values != nil:
		text += " " + strings.Join(effect.Values, " or ")
	}
	if effect.OrAbsent {
		text += " or absent"
	}
	return text
}
