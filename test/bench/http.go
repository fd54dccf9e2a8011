package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const callers = 32

// endpoint is a server on stateless HTTP.
type endpoint struct {
	*process
	url    string
	client *http.Client
}

func listen(s server, gitlab string) endpoint {
	free := must(net.Listen("tcp", host+":0"))
	address := free.Addr().String()
	check(free.Close())
	if s.name == "ours" {
		s = s.with("--http", "--http-addr")
	}
	e := endpoint{
		process: spawn(s.with(address), gitlab), url: "http://" + address + "/mcp",
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: greedyCallers}},
	}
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

func message(method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
}

func (e endpoint) post(ctx context.Context, credential, message string) (answer string, err error) {
	request := must(http.NewRequestWithContext(ctx, http.MethodPost, e.url, strings.NewReader(message)))
	request.Header = http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
		"Mcp-Protocol-Version": {"2025-11-25"}, "Private-Token": {credential},
	}
	response, err := e.client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

// expect fails the run unless the answer holds want.
func (e endpoint) expect(credential, message, want string) {
	if answer := must(e.post(context.Background(), credential, message)); !strings.Contains(answer, want) {
		check(fmt.Errorf("%s: the answer to %.200s lacks %q: %.1000s", e.name, message, want, answer))
	}
}

// load gets the merge request a number of times, from all callers at once and
// as that many credentials in turn. It returns the seconds taken.
func (e endpoint) load(calls, credentials int) float64 {
	get := message("tools/call", e.getMergeRequest)
	var next atomic.Int64
	var group sync.WaitGroup
	start := time.Now()
	for range callers {
		group.Go(func() {
			for call := int(next.Add(1)); call <= calls; call = int(next.Add(1)) {
				e.expect(fmt.Sprint(token, call%credentials), get, mergeRequestBranch)
			}
		})
	}
	group.Wait()
	return time.Since(start).Seconds()
}

func (b *bench) overHTTP() {
	const burst = 2000
	// The floor has no rate limit, and ours would be the thing measured.
	unlimited := b.ours.with("--rate-limit-rps=0")
	rates := samples{}
	endpoints := []endpoint{listen(unlimited, b.gitlab), listen(b.servers[1], b.gitlab)}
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
	b.row("HTTP calls a second, 32 callers", rates, atLeast(1.2, rates, rates.median("floor"), "the floor"))
}
