package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

// meter shows progress on one line of a terminal, once a call has proved slow.
type meter struct {
	mutex sync.Mutex
	out   io.Writer
	next  time.Time
	shown bool
}

const meterWidth = 78

func newMeter(out io.Writer) *meter {
	if !wiring.IsTerminal(out) {
		out = io.Discard
	}
	return &meter{out: out, next: time.Now().Add(500 * time.Millisecond)}
}

// Report implements core.Progress.
func (m *meter) Report(done, total int64, message string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if time.Now().Before(m.next) {
		return
	}
	m.next, m.shown = time.Now().Add(100*time.Millisecond), true
	amount := fmt.Sprint(done)
	if total > 0 {
		amount = fmt.Sprintf("%3d%%", done*100/total)
	}
	oneLine := strings.Join(strings.Fields(printable(message)), " ")
	fmt.Fprintf(m.out, "\r%-*.*s", meterWidth, meterWidth, amount+" "+oneLine)
}

func (m *meter) clear() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.shown {
		fmt.Fprintf(m.out, "\r%*s\r", meterWidth, "")
	}
}
