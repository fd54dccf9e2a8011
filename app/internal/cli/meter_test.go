package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestMeterShowsOnlySlowCallsOnATerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pipe, terminal strings.Builder
		piped, shown := newMeter(&pipe), newMeter(nil)
		shown.out = &terminal
		for _, m := range []*meter{shown, piped} {
			m.Report(1, 100, "too early")
			time.Sleep(time.Second)
			m.Report(50, 100, "Uploading\n\x1ba.zip")
			m.Report(51, 100, "too soon")
			m.clear()
		}
		got := strings.Join(strings.Fields(terminal.String()), " ")
		if got != "50% Uploading a.zip" || !strings.HasSuffix(terminal.String(), " \r") || pipe.Len() > 0 {
			t.Errorf("the terminal got %q and the pipe %q", terminal.String(), pipe.String())
		}
	})
}
