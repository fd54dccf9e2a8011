package core

import (
	"strconv"
	"sync"
	"time"
)

// quota is what GitLab's RateLimit headers last said of the credential.
type quota struct {
	mu               sync.Mutex
	limit, remaining int
	reset            time.Time
}

func (q *quota) note(response *Response) {
	if response == nil || response.Header["ratelimit-remaining"] == "" {
		return
	}
	remaining, remainingErr := strconv.Atoi(response.Header["ratelimit-remaining"])
	reset, resetErr := strconv.ParseInt(response.Header["ratelimit-reset"], 10, 64)
	if remainingErr != nil || resetErr != nil {
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.limit, _ = strconv.Atoi(response.Header["ratelimit-limit"])
	q.remaining, q.reset = max(remaining, 0), time.Unix(reset, 0)
}

// pause returns how long each of several workers should wait before a request,
// so that the last tenth of the quota lasts until it is reset.
func (q *quota) pause(now time.Time, workers int) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	left := q.reset.Sub(now)
	if q.reset.IsZero() || left <= 0 || q.remaining > max(q.limit/10, 2*workers) {
		return 0
	}
	return left / time.Duration(q.remaining/workers+1)
}
