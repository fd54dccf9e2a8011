package settings

import (
	"cmp"
	"fmt"
	"strings"
)

func (row setting) explanation() string {
	if len(row.fallbacks) == 0 {
		return row.doc
	}
	return row.doc + " When unset, " + strings.Join(row.fallbacks, " or ") + " is read."
}

// Help lists the settings for a terminal.
func Help() string {
	var out strings.Builder
	for _, section := range new(Settings).table() {
		fmt.Fprintf(&out, "\n%s:\n", section.title)
		for _, row := range section.settings {
			out.WriteString(row.help())
		}
	}
	out.WriteString("\nA flag wins over the environment, then come the file that " + prefix + "ENV_FILE\n" +
		"names and ~/" + homeFile + ". Turn a switch off with --name=false.\n")
	return out.String()
}

// FlagHelp lists the settings that have these flags, in this order.
func FlagHelp(flags []string) string {
	byFlag := map[string]string{}
	for _, section := range new(Settings).table() {
		for _, row := range section.settings {
			byFlag[row.flag] = row.help()
		}
	}
	var out strings.Builder
	for _, flag := range flags {
		out.WriteString(byFlag[flag])
	}
	return out.String()
}

func (row setting) help() string { return "  " + row.heading() + indented(row.explanation()) + "\n" }

// heading gives the row's names and its default.
func (row setting) heading() string {
	var names []string
	if row.flag != "" {
		names = append(names, strings.TrimSpace("--"+row.flag+" "+row.value.form))
	}
	if row.env != "" {
		names = append(names, row.env)
	}
	if row.preset != "" {
		return strings.Join(names, ", ") + " (default " + row.preset + ")"
	}
	return strings.Join(names, ", ")
}

// indented wraps text into lines that each start with a line break.
func indented(text string) string {
	const width, margin = 80, "     "
	var out strings.Builder
	column := width
	for word := range strings.FieldsSeq(text) {
		if column+1+len(word) > width {
			out.WriteString("\n" + margin)
			column = len(margin)
		}
		out.WriteString(" " + word)
		column += 1 + len(word)
	}
	return out.String()
}

// Reference lists the settings as Markdown tables.
func Reference() string {
	var out strings.Builder
	for _, section := range new(Settings).table() {
		fmt.Fprintf(&out, "\n## %s\n\n", section.title)
		out.WriteString("| Variable | Flag | Value | Default | Meaning |\n|---|---|---|---|---|\n")
		for _, row := range section.settings {
			if row.flag != "" {
				row.flag = "--" + row.flag
			}
			if row.value.form == "" {
				row.value.form, row.preset = "true|false", cmp.Or(row.preset, "false")
			}
			fmt.Fprintf(&out, "| %s | %s | %s | %s | %s |\n",
				code(row.env), code(row.flag), code(row.value.form), code(row.preset), row.explanation())
		}
	}
	out.WriteString("\n## Variables that stop the start\n\n" +
		"These restrict other GitLab servers, and ignoring them would leave writes on.\n\n" +
		"| Variable | Use instead |\n|---|---|\n")
	for _, r := range restrictions {
		name := code(r.name)
		if r.harmless != "" {
			name += ", unless it is " + code(r.harmless)
		}
		fmt.Fprintf(&out, "| %s | %s |\n", name, r.instead)
	}
	return out.String()
}

// code formats a text, or each of its alternatives, as Markdown code.
func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + strings.ReplaceAll(text, "|", "`, `") + "`"
}
