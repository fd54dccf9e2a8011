package mcphttp_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcphttp"
)

// slowRead takes a minute at GitLab. The padding is a member of its _meta.
func (s *site) slowRead(id int, padding string) string {
	s.on("/projects/2/issues/1", canned{200, `{"title":"Slow"}`, time.Minute})
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"_meta":{"padding":%s},`+
		`"name":"gitlab_execute_action","arguments":{"action":"issue.get","params":{"project_id":"2","issue_iid":1}}}}`,
		id, padding)
}

// slowWait holds its turn for a minute, and nothing at GitLab.
func (s *site) slowWait(id int, padding string) string {
	s.on("/projects/2/pipelines/1", canned{status: 200, body: `{"id":1,"status":"running"}`})
	return strings.NewReplacer("issue.get", "pipeline.wait", `"issue_iid":1`, `"pipeline_id":1,"timeout_seconds":60`).
		Replace(s.slowRead(id, padding))
}

func cancellation(id string) string {
	return `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":` + id + `}}`
}

func text(size int) string { return `"` + strings.Repeat("x", size) + `"` }

func values(count int) string { return "[" + strings.Repeat("0,", count-1) + "0]" }

// heavyGetIssue takes more than half of a credential's turns.
var heavyGetIssue = strings.Replace(getIssue, `{"name"`, `{"_meta":{"padding":`+values(40_000)+`},"name"`, 1)

// expectRounds waits for calls of a minute each, and counts how many ended in each minute.
func (s *site) expectRounds(calls []func() answer, want string) {
	s.Helper()
	rounds := map[int]int{}
	for _, call := range calls {
		rounds[int(call().expect(200, "timed_out").took.Round(time.Minute).Minutes())]++
	}
	if fmt.Sprint(rounds) != want {
		s.Errorf("the calls ended in the minutes %v, want %s", rounds, want)
	}
}

func TestACallerOverItsShareWaitsAndOthersDoNot(t *testing.T) {
	for name, test := range map[string]struct {
		calls           int
		padding, rounds string
	}{
		"many calls":   {70, "0", "map[1:32 2:32 3:6]"},
		"large bodies": {5, text(400 << 10), "map[1:2 2:2 3:1]"},
		"JSON as text": {3, `"` + values(200_000) + `"`, "map[1:1 2:1 3:1]"},
		"many values":  {9, values(7000), "map[1:4 2:4 3:1]"},
	} {
		t.Run(name, func(t *testing.T) {
			withSite(t, mcphttp.Options{MaxBodyBytes: 1 << 20}, func(s *site) {
				var calls []func() answer
				for id := range test.calls {
					calls = append(calls, s.later(s.slowWait(id, test.padding), as("good")))
				}
				s.post(getIssue+strings.Repeat(" ", 900<<10), as("good-other")).expect(200, "Cart").within(0)
				s.post(ping, as("good")).expect(200, pong).within(0)
				s.expectRounds(calls, test.rounds)
			})
		})
	}
}

func TestTheProcessHoldsFourLargestBodies(t *testing.T) {
	withSite(t, mcphttp.Options{MaxBodyBytes: 100 << 10}, func(s *site) {
		var calls []func() answer
		for id := range 6 {
			calls = append(calls, s.later(s.slowWait(id, text(99<<10)), as(fmt.Sprint("good", id))))
		}
		s.post(getIssue, as("good-other")).expect(200, "Cart").within(0)
		s.expectRounds(calls, "map[1:4 2:2]")
	})
}

func TestABodyOfUnknownLengthKeepsOnlyItsSize(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		chunked := reader(s.slowRead(2, text(100<<10)))
		go s.stream("POST /mcp", chunked, as("good"))
		synctest.Wait()
		s.post(getIssue+strings.Repeat(" ", 100<<10), as("good")).expect(200, "Cart").within(0)
	})
}

func TestHangingUpInASessionFreesNoTurn(t *testing.T) {
	withSite(t, mcphttp.Options{Stateful: true}, func(s *site) {
		session := s.session("good")
		ctx, hangUp := context.WithTimeout(s.Context(), time.Second)
		defer hangUp()
		heavy := strings.NewReader(s.slowRead(7, values(40_000)))
		if response, err := s.open(ctx, "POST /mcp", heavy, as("good"), session); err == nil {
			response.Body.Close()
			s.Fatal("the call was answered")
		}
		if took := s.post(heavyGetIssue, as("good"), session).expect(200, "Cart").took; took != 59*time.Second {
			s.Errorf("the next call took %s", took)
		}
	})
}

func TestWhatIsRefusedAtOnce(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		s.post(s.slowRead(1, values(100_001)), as("good")).refused(413, -32600, "100000 JSON values").within(0)
		s.post(message("ping", `{"x":"\"`+strings.Repeat(",", 200_000)+`"}`), as("good")).expect(200, pong)
		s.post("["+strings.Repeat(ping+",", 16)+ping+"]", as("good")).refused(413, -32600, "batch")
		s.post(initialize+strings.Repeat(" ", 256<<10), as("good")).refused(413, -32600, "initialize", `"id":1`)
		headers := []string{as("good")}
		for i := range 100 {
			headers = append(headers, fmt.Sprintf("X-%d: x", i))
		}
		s.post(ping, headers...).refused(431, -32600)
		for id := range 256 {
			s.later(s.slowRead(id, "0"), as("good"))
		}
		s.post(ping, as("good")).refused(429, -42900, "Retry-After: 1").within(0)
		s.post(ping, as("good-other")).expect(200)
	})
}

func TestACancellationStopsTheOneCallThatItNames(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		named, anothers := s.later(s.slowRead(1, "0"), as("good")), s.later(s.slowRead(1, "0"), as("good-other"))
		twin, otherTwin := s.later(s.slowRead(2, "0"), as("good")), s.later(s.slowRead(2, "0"), as("good"))
		quoted := s.later(s.slowRead(3, "0"), as("good"))
		for _, id := range []string{"1", "2", `"3"`, "4"} {
			s.post(cancellation(id), as("good")).expect(202)
		}
		named().within(0)
		for _, spared := range []func() answer{anothers, twin, otherTwin, quoted} {
			spared().expect(200, "Slow")
		}
		if strings.Count(s.log.String(), "outcome=cancelled") != 1 {
			s.Errorf("the log is:\n%s", &s.log)
		}
	})
}

func TestACancelledCallThatWaitsItsTurnNeverRuns(t *testing.T) {
	for _, stateful := range []bool{false, true} {
		withSite(t, mcphttp.Options{Stateful: stateful}, func(s *site) {
			session := s.session("good")
			running := s.later(s.slowRead(7, values(40_000)), as("good"), session)
			waiting := s.later(heavyGetIssue, as("good"), session)
			s.post(cancellation("1"), as("good"), session).expect(202).within(0)
			waiting().refused(408, -32600, "cancelled", `"id":1`).within(0)
			running().expect(200, "Slow")
			s.expectSent(0, issuePath)
		})
	}
}

func TestShutdownEndsAWait(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		waiting := s.later(strings.Replace(s.slowWait(1, "0"), ":60", ":3600", 1), as("good"))
		time.Sleep(time.Minute)
		s.Shutdown()
		waiting().expect(200, `"timed_out":true`).within(time.Minute)
		synctest.Wait()
	})
}
