package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// latency is how far away a real GitLab is, at best.
const latency = 100 * time.Millisecond

// distant delays each request by latency, for a job that is timed.
func distant(gitlab http.Handler) http.Handler { return delayed(latency, gitlab) }

func delayed(delay time.Duration, gitlab http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(delay)
		gitlab.ServeHTTP(w, r)
	})
}

// lockstep is a GitLab that counts requests in a row. While it counts, it holds
// every request until the server can do nothing more without an answer, and then
// answers them all. That is one round trip, however busy the machine is.
type lockstep struct {
	gitlab http.Handler

	mu       sync.Mutex
	counting bool
	held     []string
	release  chan struct{}
	// answering is the number of requests that are let through and not yet answered.
	answering int
}

// trips has the requests of each round trip.
type trips [][]string

func (t trips) requests() (count int) {
	for _, together := range t {
		count += len(together)
	}
	return count
}

func (l *lockstep) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.mu.Lock()
	if !l.counting {
		l.mu.Unlock()
		l.gitlab.ServeHTTP(w, r)
		return
	}
	l.held = append(l.held, r.Method+" "+strings.TrimPrefix(r.URL.RequestURI(), "/api/v4"))
	release := l.release
	l.mu.Unlock()

	<-release
	l.gitlab.ServeHTTP(w, r)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.answering--
}

// quietLooks is how many times running the server must be seen asleep, with no
// new request, before a round trip ends. The looks are a millisecond apart.
const quietLooks = 25

// count returns the round trips that p makes during work.
func (l *lockstep) count(p *process, work func()) (made trips) {
	l.mu.Lock()
	l.counting, l.release = true, make(chan struct{})
	l.mu.Unlock()
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for quiet, seen := 0, 0; ; {
		select {
		case <-done:
			l.answerHeld(false)
			return made
		case <-time.After(time.Millisecond):
		}
		held, answering := l.state()
		if held == 0 || held != seen || answering > 0 || !p.asleep() {
			quiet, seen = 0, held
		} else if quiet++; quiet == quietLooks {
			made = append(made, l.answerHeld(true))
			quiet, seen = 0, 0
		}
	}
}

func (l *lockstep) state() (held, answering int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.held), l.answering
}

func (l *lockstep) answerHeld(keepCounting bool) (answered []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.release)
	answered, l.held, l.release = l.held, nil, make(chan struct{})
	l.counting, l.answering = keepCounting, l.answering+len(answered)
	return answered
}

// asleep reports whether no thread of the process runs or waits for a processor.
func (p *process) asleep() bool {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", p.cmd.Process.Pid))) {
		if stat, err := os.ReadFile(path); err == nil && !strings.Contains(string(stat), ") S ") {
			return false
		}
	}
	return true
}
