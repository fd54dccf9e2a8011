package scan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

// Callers write what they know from SQL and other tools. What has only one
// meaning is turned into our own spelling here.

var optionSynonyms = map[string]string{
	"filter": "where", "filters": "where", "groupby": "group_by", "limit": "top", "maxitems": "max_items",
	"orderby": "sort", "sortby": "sort",
}

func optionName(given string) string {
	given = strings.ToLower(given)
	return cmp.Or(optionSynonyms[strings.ReplaceAll(given, "_", "")], given)
}

var conditionSynonyms = []struct {
	pattern func() *regexp.Regexp
	ours    string
}{
	{lazy.Regexp(`(?i)^([\w.]+)\s+is\s+(null|empty)$`), "$1 = null"},
	{lazy.Regexp(`(?i)^([\w.]+)\s+is\s+not\s+(null|empty)$`), "$1 != null"},
	{lazy.Regexp(`^([\w.]+)\s*(!?=)=?\s*(\[\]|\(none\))$`), "$1 $2 null"},
	{lazy.Regexp(`^([\w.]+)\s*<>`), "$1 !="},
}

// conditionText also takes an object of a path, an operator and a value.
func conditionText(given string) string {
	if parts := action.JSON(given); parts.IsObject() && parts.Get("value") != "" {
		path, operator := parts.Str("path")+parts.Str("field"), parts.Str("op")+parts.Str("operator")
		given = path + " " + operator + " " + valueText(parts.Get("value"))
	}
	for _, synonym := range conditionSynonyms {
		given = synonym.pattern().ReplaceAllString(given, synonym.ours)
	}
	return given
}

// valueText puts a string in quotes, and takes the escapes out of it.
func valueText(value action.JSON) string {
	if strings.HasPrefix(string(value), `"`) && !strings.Contains(value.Str(""), `"`) {
		return `"` + value.Str("") + `"`
	}
	return cmp.Or(value.Str(""), string(value))
}

var (
	figureOf = lazy.Regexp(`(?i)^(?:min|median|p90|max|mean|avg|sum)\s*\((.*)\)$`)
	countAll = lazy.Regexp(`(?i)^count(\(\*?\))?$`)
)

// statsTexts drops the names of figures beside what is measured, since stats gives them all.
func statsTexts(given []string) []string {
	var measured, figures []string
	for _, text := range given {
		text = figureOf().ReplaceAllString(strings.TrimSpace(text), "$1")
		switch {
		case countAll().MatchString(text):
			figures = append(figures, "count")
		case slices.Contains(numberColumns, columnName(text)):
			figures = append(figures, text)
		case text != "" && !slices.Contains(measured, text):
			measured = append(measured, text)
		}
	}
	if measured == nil {
		return figures
	}
	return measured
}

func columnName(given string) string {
	if given == "avg" || given == "average" {
		return "mean"
	}
	return given
}
