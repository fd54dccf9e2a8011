// Package dates reads a date or time as people type it, and refuses one that
// has two readings.
package dates

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

// longest bounds the text of a date.
const longest = 64

// Layouts of a day, for time.Parse, once commas and ordinal endings are gone.
var (
	plainDays = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006年1月2日",
		"2 January 2006", "2 Jan 2006", "2. January 2006", "2-Jan-2006", "January 2 2006", "Jan 2 2006",
		"Monday 2 January 2006", "Mon 2 Jan 2006", "Monday January 2 2006", "Mon Jan 2 2006",
	}
	dayFirst   = []string{"2.1.2006", "2. 1. 2006", "2/1/2006", "2-1-2006"}
	monthFirst = []string{"1.2.2006", "1. 2. 2006", "1/2/2006", "1-2-2006"}
)

// Layouts of the time of day and its zone. A zone's name is not among them, as
// time.Parse takes one that it does not know for UTC.
var (
	clocks = []string{"15:04:05", "15:04", "3:04:05PM", "3:04PM", "3PM"}
	zones  = []string{"", "Z07:00", "Z0700", "Z07"}
)

var (
	ordinal = lazy.Regexp(`(\d)(?:ST|ND|RD|TH)\b`)
	// dayAndClock splits a text before its time of day.
	dayAndClock = lazy.Regexp(`^(.+?)(?: AT | |T)(\d\d?(?::\d\d| ?[AP]M).*)$`)
	clockNoise  = lazy.Regexp(` ?(?:UTC|GMT)? ?([+-])| `)
)

// Parse reads a date such as 2027-12-31, 31.12.2027, "5 March 2027 14:00",
// "tomorrow" or "7 days ago". A whole day comes as its midnight. What names no
// zone is in that of now. If now is the zero time, relative dates are refused.
func Parse(text string, now time.Time) (t time.Time, wholeDay bool, err error) {
	if len(text) > longest {
		return t, false, notADate(text)
	}
	words := strings.Fields(strings.ToUpper(strings.ReplaceAll(strings.Trim(text, "\"' \t\r\n"), ",", " ")))
	plain := ordinal().ReplaceAllString(strings.Join(words, " "), "$1")
	dayText, clockText := plain, ""
	if match := dayAndClock().FindStringSubmatch(plain); match != nil {
		dayText, clockText = match[1], match[2]
	}
	t, wholeDay, err = parseDay(dayText, now)
	switch {
	case errors.Is(err, errUnknown) || err == nil && clockText != "" && !wholeDay:
		return time.Time{}, false, notADate(text)
	case err != nil:
		return time.Time{}, false, fmt.Errorf("%q %w", text, err)
	case clockText == "":
		return t, wholeDay, nil
	}
	if t, ok := atClock(t, clockText); ok {
		return t, false, nil
	}
	return time.Time{}, false, notADate(text)
}

// Format writes what Parse gave in ISO 8601.
func Format(t time.Time, wholeDay bool) string {
	if wholeDay {
		return t.Format(time.DateOnly)
	}
	return t.Format(time.RFC3339)
}

var errUnknown = errors.New("not a date")

func notADate(text string) error {
	const examples = `2027-12-31, 2027-12-31T14:00:00Z, "tomorrow" or "7 days ago"`
	return fmt.Errorf("wants a date such as %s, not %.64q", examples, text)
}

func parseDay(text string, now time.Time) (t time.Time, wholeDay bool, err error) {
	if day, ok := parseAny(plainDays, text, now.Location()); ok {
		return day, true, nil
	}
	one, isDayFirst := parseAny(dayFirst, text, now.Location())
	other, isMonthFirst := parseAny(monthFirst, text, now.Location())
	switch {
	case isDayFirst && isMonthFirst && !one.Equal(other):
		return t, false, twoReadings(one, other)
	case isDayFirst:
		return one, true, nil
	case isMonthFirst:
		return other, true, nil
	}
	t, wholeDay, err = relative(text, now)
	if !errors.Is(err, errUnknown) && now.IsZero() {
		return t, false, errors.New("depends on today's date, and this session has no clock")
	}
	return t, wholeDay, err
}

func twoReadings(one, other time.Time) error {
	const spelled = "2006-01-02 (2 January)"
	return fmt.Errorf("can be %s or %s. Give the one that is meant", one.Format(spelled), other.Format(spelled))
}

func parseAny(layouts []string, text string, zone *time.Location) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.ParseInLocation(layout, text, zone); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// atClock returns a day at a time such as "14:00", "2 PM" or "14:00:00 +0100".
func atClock(day time.Time, text string) (time.Time, bool) {
	text = clockNoise().ReplaceAllString(text, "$1")
	text = strings.NewReplacer("UTC", "Z", "GMT", "Z").Replace(text)
	var layouts []string
	for _, clock := range clocks {
		for _, zone := range zones {
			layouts = append(layouts, time.DateOnly+" "+clock+zone)
		}
	}
	return parseAny(layouts, day.Format(time.DateOnly)+" "+text, day.Location())
}
