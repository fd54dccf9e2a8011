package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"sync"
	"time"
)

const (
	// greedyCallers is just under the open requests that a credential may have.
	greedyCallers = 250
	greedyToken   = token + "-greedy"
	// nearby is how far away GitLab is here: close, so that it hides little of the server's own delay.
	nearby = 10 * time.Millisecond
)

// greedy has one token send each of the worst calls without pause, while another user reads.
func (b *bench) greedy() {
	const mostSlowdown, mostMebibytes = 3, 256
	gitlab := httptest.NewServer(delayed(nearby, heavyGitLab()))
	defer gitlab.Close()
	columns := []string{"One greedy token sends", "Another user, idle, ms:", "Meanwhile, ms:", "Peak MiB:", "Target"}
	for _, call := range worstCalls() {
		e := listen(b.ours.with("--tool-surface", call.surface()), gitlab.URL)
		// This shows that the call is within the limits, and does its work.
		e.expect(greedyToken, call.message, call.want)
		idle := e.bystander(call.surface())
		stop := e.flood(call.message)
		busy := e.bystander(call.surface())
		mebibytes := e.mebibytes(peak)
		stop()
		e.stop()
		printRow(columns, call.title, figure(idle), figure(busy), figure(mebibytes),
			verdict(busy <= mostSlowdown*idle, fmt.Sprintf("%.2f x idle (at most %d)", busy/idle, mostSlowdown))+", "+
				verdict(mebibytes < mostMebibytes, fmt.Sprintf("under %d MiB", mostMebibytes)))
	}
}

// flood keeps the greedy token's requests open until stop. It returns once they have had time to pile up.
func (e endpoint) flood(message string) (stop func()) {
	ctx, hangUp := context.WithCancel(context.Background())
	var group sync.WaitGroup
	for range greedyCallers {
		group.Go(func() {
			for ctx.Err() == nil {
				_, _ = e.post(ctx, greedyToken, message) // It is refused as often as the limits say.
			}
		})
	}
	time.Sleep(time.Second)
	return func() {
		hangUp()
		group.Wait()
	}
}

// bystander returns another user's median milliseconds for a merge request, within the default rate limit.
func (e endpoint) bystander(surface string) float64 {
	get := e.getMergeRequest
	if surface == individualSurface {
		get = tool("gitlab_mr_get", `{"project_id":"7","merge_request_iid":8}`)
	}
	times := samples{}
	for range 21 {
		time.Sleep(50 * time.Millisecond)
		start := time.Now()
		e.expect(token, message("tools/call", get), mergeRequestBranch)
		times.add(e.name, time.Since(start).Seconds()*1000)
	}
	return times.median(e.name)
}
