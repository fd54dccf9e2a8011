package param

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/dates"
)

// dateEndings are the last words of the names of dates and times.
var dateEndings = []string{"date", "at", "on", "after", "before", "since", "until"}

// takesDate goes by a parameter's name, as GitLab's facts call most dates strings.
func (s *Spec) takesDate(p action.Param) bool {
	last := p.Name[strings.LastIndexByte(p.Name, '_')+1:]
	isCursor := p.Name == "after" && s.Find("before") == nil
	isStart := p.Name == "from" && s.Find("to") == nil // with "to" it is a commit
	return p.Type == action.String && p.Enum == nil && (slices.Contains(dateEndings, last) && !isCursor || isStart)
}

// convertDates puts the dates among coerced arguments into ISO 8601, and says
// what it made of each that was written another way.
func (s *Spec) convertDates(params []action.Param, args action.Args, now time.Time) (notices []string, err error) {
	for _, p := range params {
		switch value := args[p.Name].(type) {
		case map[string]any:
			inner, err := s.convertDates(p.Fields, value, now)
			if err != nil {
				return nil, fmt.Errorf("%s.%w", p.Name, err)
			}
			notices = append(notices, inner...)
		case string:
			if !s.takesDate(p) || strings.TrimSpace(value) == "" || isISO(value) {
				continue
			}
			t, wholeDay, err := dates.Parse(value, now)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", p.Name, err)
			}
			args[p.Name] = dates.Format(t, wholeDay)
			notices = append(notices, fmt.Sprintf("%s %q is %s.", p.Name, value, args[p.Name]))
		}
	}
	return notices, nil
}

// isISO reports whether GitLab takes a date as it is.
func isISO(text string) bool {
	return slices.ContainsFunc([]string{time.DateOnly, time.RFC3339, "2006-01-02T15:04:05"}, func(layout string) bool {
		_, err := time.Parse(layout, text)
		return err == nil
	})
}
