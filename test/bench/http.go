package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const callers = 32

var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: callers}}

// endpoint is a server on stateless HTTP.
type endpoint struct {
	*process
	url string
}

func listen(s server, gitlab string) endpoint {
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	address := free.Addr().String()
	check(free.Close())
	if s.name == "ours" {
		// The floor has no rate limit, and ours would be the thing measured.
		s = s.with("--http", "--rate-limit-rps=0", "--http-addr")
	}
	e := endpoint{spawn(s.with(address), gitlab), "http://" + address + "/mcp"}
	for {
		connection, err := net.Dial("tcp", address)
		if err == nil {
			check(connection.Close())
			return e
		}
		if time.Since(e.started) > 10*time.Second {
			check(err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// load gets the merge request a number of times, from all callers at once and
// as that many credentials in turn. It returns the seconds taken.
func (e endpoint) load(calls, credentials int) float64 {
	message := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":` + e.getMergeRequest + `}`
	var next atomic.Int64
	var group sync.WaitGroup
	start := time.Now()
	for range callers {
		group.Go(func() {
			for call := int(next.Add(1)); call <= calls; call = int(next.Add(1)) {
				request := must(http.NewRequest(http.MethodPost, e.url, strings.NewReader(message)))
				request.Header = http.Header{
					"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
					"Mcp-Protocol-Version": {"2025-11-25"}, "Private-Token": {fmt.Sprint(token, call%credentials)},
				}
				response, err := httpClient.Do(request)
				check(err)
				answer := string(must(io.ReadAll(response.Body)))
				response.Body.Close()
				if !strings.Contains(answer, "fix/restored-cart-8") {
					check(fmt.Errorf("%s failed: %s", e.name, action.Marshal(answer)))
				}
			}
		})
	}
	group.Wait()
	return time.Since(start).Seconds()
}

func (b *bench) overHTTP() {
	const burst = 2000
	rates := samples{}
	endpoints := []endpoint{listen(b.ours, b.gitlab), listen(b.servers[1], b.gitlab)}
	for round := range b.rounds + 1 {
		for _, e := range endpoints {
			if seconds := e.load(burst, callers); round > 0 {
				rates.add(e.name, burst/seconds)
			}
		}
	}
	for _, e := range endpoints {
		e.stop()
	}
	b.row("HTTP calls a second, 32 callers", rates, atLeast(0.9, rates, rates.median("floor"), "the floor"))

	times, memory := [2]samples{{}, {}}, [2]samples{{}, {}}
	for range 3 {
		for i, credentials := range []int{1000, 10_000} {
			e := listen(b.ours, b.gitlab)
			times[i].add("ours", 1000*e.load(credentials, credentials))
			memory[i].add("ours", e.mebibytes(peak))
			e.stop()
		}
	}
	b.row("1,000 credentials sign in and call, ms", times[0])
	b.row("10,000 credentials, ms", times[1], atMost(10, times[1], times[0].median("ours"), "the usual input"))
	b.row("1,000 credentials, peak MiB", memory[0], within(80, memory[0]))
	b.row("10,000 credentials, peak MiB", memory[1], atMost(10, memory[1], memory[0].median("ours"), "the usual input"))
}
