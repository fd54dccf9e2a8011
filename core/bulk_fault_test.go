package core_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// faultyGitLab has one fault, at one of the requests about issues, and keeps the truth about the writes.
type faultyGitLab struct {
	fault  string
	at     int
	cancel context.CancelFunc
	clock  *coretest.Clock

	mu       sync.Mutex
	requests int
	// received counts the writes for each issue, and changed those that took effect.
	received, changed map[string]int
}

var faults = []string{
	"cancel", "cancel before the answer", "slow", "403", "403 from now on", "404", "401", "429",
	"reset", "reset before the change", "502 after the change", "cut answer",
}

func (g *faultyGitLab) do(ctx context.Context, request *core.Request) (*core.Response, error) {
	const issue = `{"id":1,"iid":1,"description":"old"}`
	number, isIssue := strings.CutPrefix(request.Path, shop+"/issues/")
	if request.Path == "/user" && g.fault == "401" { // The token itself is refused.
		return coretest.Respond(401, `{}`), nil
	} else if !isIssue {
		return coretest.Respond(200, `{}`), nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	fault := ""
	if g.requests++; g.requests == g.at || g.requests > g.at && g.fault == "403 from now on" {
		fault = g.fault
	}
	response, changes, err := coretest.Respond(200, strings.Replace(issue, "1", number, 2)), true, error(nil)
	switch fault {
	case "cancel":
		g.cancel()
	case "cancel before the answer":
		g.cancel()
		response, err = nil, ctx.Err()
	case "slow":
		g.clock.Advance(time.Minute)
	case "403", "403 from now on":
		response, changes = coretest.Respond(403, `{}`), false
	case "404":
		response, changes = coretest.Respond(404, `{}`), false
	case "401": // GitLab refuses these two before it looks at the request.
		return coretest.Respond(401, `{}`), nil
	case "429":
		return coretest.Respond(429, `{}`), nil
	case "reset", "reset before the change":
		response, changes, err = nil, fault == "reset", errors.New("connection reset")
	case "502 after the change":
		response = coretest.Respond(502, `{}`)
	case "cut answer":
		response = coretest.Respond(200, issue[:10])
	}
	if name := "acme/shop#" + number; request.Method == "PUT" {
		if g.received[name]++; changes {
			g.changed[name]++
		}
	}
	return response, err
}

// check returns the first way in which a report is not the truth.
func (g *faultyGitLab) check(report action.JSON, targets int) error {
	if report.Int("each.done") == targets { // Then their names are left out.
		report = report.With("done", action.JSON(issueRefs(targets)))
	}
	var reported []string
	for list, agrees := range map[string]func(name string) bool{
		"done":             func(name string) bool { return g.changed[name] == 1 },
		"failed.#.target":  func(name string) bool { return g.changed[name] == 0 },
		"unknown.#.target": func(string) bool { return true },
		"not_started":      func(name string) bool { return g.received[name] == 0 },
	} {
		for _, item := range report.Items(list) {
			name := item.Str("")
			if reported = append(reported, name); !agrees(name) || g.received[name] > 1 {
				return fmt.Errorf("%s is under %s", name, list)
			}
		}
	}
	mostUnknown := 1
	if strings.HasPrefix(g.fault, "cancel") {
		mostUnknown = 4 // those in flight
	}
	switch slices.Sort(reported); {
	case len(reported) != targets || len(slices.Compact(reported)) != targets:
		return errors.New("not every target is named once")
	case report.Int("each.unknown") > mostUnknown:
		return errors.New("too many are unknown")
	case report.Get("not_started") != report.Get("next_call.params.each.issue_iid"):
		return errors.New("next_call is not for those that were not started")
	}
	return nil
}

func TestAFaultAtAnyPointLeavesAReportThatMatchesWhatGitLabReceived(t *testing.T) {
	const targets = 12
	b := newBench(t, core.Options{})
	// An edit reads each issue in the rehearsal, and again before it writes.
	for change, requests := range map[string]int{
		`"state_event":"close"`: targets, `"edits":[{"old_text":"old","new_text":"new"}]`: 3 * targets,
	} {
		args, _ := action.ParseArgs(`{` + change + `,"confirm":true,"each":{"issue_iid":` + issueRefs(targets) + `}}`)
		stopped := map[string]bool{}
		for seed := range requests * len(faults) {
			ctx, cancel := context.WithCancel(t.Context())
			g := &faultyGitLab{
				fault: faults[seed%len(faults)], at: seed/len(faults) + 1, cancel: cancel, clock: b.clock,
				received: map[string]int{}, changed: map[string]int{},
			}
			b.DoFunc = g.do
			result, err := b.session.Call(ctx, core.Call{Action: "issue.update", Args: args})
			if cancel(); err != nil {
				if len(g.received) > 0 {
					t.Fatalf("%s at %d: an error in place of a report, after writes: %v", g.fault, g.at, err)
				}
				continue
			}
			if err := g.check(result.Value, targets); err != nil {
				t.Fatalf("%s, %s at %d: %v: %s", change, g.fault, g.at, err, result.Value)
			}
			stopped[g.fault] = stopped[g.fault] || result.Value.Has("not_started")
		}
		for _, fault := range faults {
			stops := slices.Contains([]string{"slow", "403 from now on", "401", "429"}, fault)
			if stops = stops || strings.HasPrefix(fault, "cancel"); stopped[fault] != stops {
				t.Errorf("%s, %s: stopped the call: %v", change, fault, stopped[fault])
			}
		}
	}
}
