package dates

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// now is a Wednesday.
var now = time.Date(2027, 3, 31, 23, 30, 0, 0, time.FixedZone("", 2*60*60))

func TestDatesAsPeopleTypeThem(t *testing.T) {
	for want, texts := range map[string][]string{
		"2027-12-31": {
			"2027-12-31", "31.12.2027", "31/12/2027", "12/31/2027", "2027/12/31", "20271231", "2027年12月31日",
			"31 dec 2027", "December 31st, 2027", " 'Friday, 31 December 2027'\r\n", "in 9 months",
		},
		"2027-05-05":                {"5/5/2027", "in 5 weeks"},
		"2027-04-01":                {"Tomorrow", "a day from now"},
		"2027-03-24":                {"7 days ago", "last week", "last Wednesday"},
		"2027-02-28":                {"1 month ago"},
		"2027-04-05":                {"next monday"},
		"2027-03-31T21:30:00+02:00": {"2 hours ago", "today at 9:30 pm", "31.3.2027 21:30"},
		"2027-12-31T14:00:00Z": {"2027-12-31t14:00:00.000z", "2027-12-31 14:00:00 UTC",
			"Fri, 31 Dec 2027 2pm GMT"},
		"2027-12-31T14:00:00-05:00": {"2027-12-31 14:00:00 -0500", "2027-12-31T14:00-05:00", "12/31/2027 14:00 UTC-05"},
	} {
		for _, text := range texts {
			if got, wholeDay, err := Parse(text, now); err != nil || Format(got, wholeDay) != want {
				t.Errorf("%q: got %s (%v), want %s", text, Format(got, wholeDay), err, want)
			}
		}
	}
}

func TestNothingIsGuessed(t *testing.T) {
	for want, texts := range map[string][]string{
		"2027-05-04 (4 May) or 2027-04-05 (5 April)":   {"04/05/2027", "4.5.2027 10:00"},
		"2027-04-02 (2 April) or 2027-04-09 (9 April)": {"next friday"},
		"wants a date such as": {
			"", "2027", "1.2.3", "31.02.2027", "not tomorrow", "7 days", "in 7 days ago", "March 5", "04/05/27",
			"2027-12-31 14:00 EST", "2 hours ago 14:00", "2027-12-31 25:00",
		},
	} {
		for _, text := range texts {
			if _, _, err := Parse(text, now); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %s", text, err, want)
			}
		}
	}
	if _, _, err := Parse("today", time.Time{}); err == nil || !strings.Contains(err.Error(), "no clock") {
		t.Errorf("without a clock: %v", err)
	}
}

func TestADayIsReadRightOrRefused(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 100 {
		day := time.Date(1990+r.IntN(60), 1, 1+r.IntN(365), 0, 0, 0, 0, now.Location())
		for _, layout := range slices.Concat(plainDays, dayFirst, monthFirst) {
			got, _, err := Parse(day.Format(layout), now)
			mayRefuse := !slices.Contains(plainDays, layout) && day.Day() <= 12 && day.Day() != int(day.Month())
			if mayRefuse != (err != nil) || err == nil && !got.Equal(day) {
				t.Fatalf("%q: got %s (%v)", day.Format(layout), got, err)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"31.12.2027 14:00 +01:00", "999 years ago", "next Friday at 2pm", "Dec 1st, 2027"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, wholeDay, err := Parse(text, now)
		if err != nil {
			return
		}
		iso := Format(first, wholeDay)
		if again, wholeDay, err := Parse(iso, now); err != nil || Format(again, wholeDay) != iso {
			t.Errorf("%q gave %s, which gives %s (%v)", text, iso, again, err)
		}
	})
}
