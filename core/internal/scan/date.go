package scan

import "time"

func parseDate(text string, _ time.Time) (t time.Time, wholeDay bool, err error) {
	if len(text) == len(time.DateOnly) {
		t, err = time.Parse(time.DateOnly, text)
		return t, true, err
	}
	t, err = time.Parse(time.RFC3339, text)
	return t, false, err
}
