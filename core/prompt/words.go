package prompt

import (
	"fmt"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// listed joins the texts that are not empty.
func listed(texts ...string) string { return strings.Join(nonEmpty(texts), ", ") }

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func yesOrNo(holds bool) string {
	if holds {
		return "yes"
	}
	return "no"
}

// worded writes one of GitLab's values, with a boolean as yes or no.
func worded(value action.JSON) string {
	if value == "true" || value == "false" {
		return yesOrNo(value.Bool(""))
	}
	return value.Str("")
}

func span(d time.Duration) string {
	switch {
	case d < time.Hour:
		return plural(int(d.Minutes()), "minute")
	case d < 2*day:
		return fmt.Sprintf("%.1f hours", d.Hours())
	}
	return fmt.Sprintf("%.1f days", d.Hours()/24)
}

// excerpt is a text's first 160 characters.
func excerpt(text string) string {
	if short := fmt.Sprintf("%.160s", text); len(short) < len(text) {
		return short + "..."
	}
	return text
}
