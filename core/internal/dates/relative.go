package dates

import (
	"strconv"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

const daysInWeek = 7

// sayings are other words for a distance from now.
var sayings = map[string]string{
	"NOW": "IN 0 SECONDS", "TODAY": "IN 0 DAYS", "TOMORROW": "IN 1 DAY", "YESTERDAY": "1 DAY AGO",
	"LAST WEEK": "1 WEEK AGO", "LAST MONTH": "1 MONTH AGO", "LAST YEAR": "1 YEAR AGO",
	"NEXT WEEK": "IN 1 WEEK", "NEXT MONTH": "IN 1 MONTH", "NEXT YEAR": "IN 1 YEAR",
}

var (
	distance   = lazy.Regexp(`^(IN )?(\d{1,3}|AN?|ONE) (SECOND|MINUTE|HOUR|DAY|WEEK|MONTH|YEAR)S?( AGO| FROM NOW)?$`)
	clockUnits = map[string]time.Duration{"SECOND": time.Second, "MINUTE": time.Minute, "HOUR": time.Hour}
)

// relative reads a distance from now, or a weekday, in upper case.
func relative(text string, now time.Time) (t time.Time, wholeDay bool, err error) {
	if saying, ok := sayings[text]; ok {
		text = saying
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	match := distance().FindStringSubmatch(text)
	if match == nil {
		t, err = weekday(text, today)
		return t, true, err
	}
	before, n, unit, after := match[1], count(match[2]), match[3], match[4]
	if (before == "") == (after == "") {
		return t, false, errUnknown // it says neither direction, or both
	}
	if after == " AGO" {
		n = -n
	}
	switch unit {
	case "DAY":
		return today.AddDate(0, 0, n), true, nil
	case "WEEK":
		return today.AddDate(0, 0, n*daysInWeek), true, nil
	case "MONTH":
		return addMonths(today, n), true, nil
	case "YEAR":
		return addMonths(today, n*12), true, nil
	}
	return now.Add(time.Duration(n) * clockUnits[unit]).Truncate(time.Second), false, nil
}

// addMonths stops at the end of a shorter month, where AddDate would run over.
func addMonths(day time.Time, n int) time.Time {
	moved := day.AddDate(0, n, 0)
	if moved.Day() != day.Day() {
		return moved.AddDate(0, 0, -moved.Day())
	}
	return moved
}

// weekday reads "last Friday" and "next Friday". While this week's Friday is
// still to come, people differ on which one is next.
func weekday(text string, today time.Time) (time.Time, error) {
	direction, name, _ := strings.Cut(text, " ")
	for ahead := 1; ahead <= daysInWeek; ahead++ {
		coming, past := today.AddDate(0, 0, ahead), today.AddDate(0, 0, -ahead)
		if direction == "LAST" && strings.EqualFold(name, past.Weekday().String()) {
			return past, nil
		}
		if direction == "NEXT" && strings.EqualFold(name, coming.Weekday().String()) {
			_, thisWeek := today.ISOWeek()
			if _, week := coming.ISOWeek(); week == thisWeek {
				return time.Time{}, twoReadings(coming, coming.AddDate(0, 0, daysInWeek))
			}
			return coming, nil
		}
	}
	return time.Time{}, errUnknown
}

// count reads a number of units.
func count(word string) int {
	n, err := strconv.Atoi(word)
	if err != nil {
		return 1 // "a week", "an hour", "one day"
	}
	return n
}
