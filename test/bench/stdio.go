package main

import (
	"fmt"
	"os"
	"strings"
)

const search = `{"name":"gitlab_find_action","arguments":{"query":"list the open merge requests"}}`

func (b *bench) startUp() {
	listed, searched, individual, memory := samples{}, samples{}, samples{}, samples{}
	for range 2*b.rounds + 1 {
		for _, s := range b.servers {
			p, _ := connect(s, b.gitlab)
			listed.add(s.name, p.sinceSpawn())
			if s.name == "ours" {
				p.call(search, "merge_request.list")
				searched.add(s.name, p.sinceSpawn())
			}
			memory.add(s.name, p.mebibytes(resident))
			p.stop()
		}
		p, _ := connect(b.ours.with("--tool-surface=individual", "--tier=ultimate"), b.gitlab)
		individual.add("ours", p.sinceSpawn())
		p.stop()
	}
	floor := listed.median("floor")
	b.row("Spawn to `tools/list`, ms", listed, atMost(2, listed, floor, "the floor"), atMost(1.0/3, listed, listed.bestPeer(), "the fastest peer"))
	b.row("Spawn to the first search result, ms", searched, atMost(5, searched, floor, "the floor's start"))
	b.row("Spawn to `tools/list`, individual, Ultimate, ms", individual, atMost(25, individual, floor, "the floor's start"))
	b.row("Resident memory (ours after a search), MiB", memory, within(40, memory))
	size := samples{}
	for _, s := range b.servers[:2] {
		size.add(s.name, float64(must(os.Stat(s.command[0])).Size())/1e6)
	}
	b.row("Stripped binary, MB", size, within(32, size))
}

func (b *bench) calls() {
	var warm []*process
	toolTokens := samples{}
	for _, s := range b.servers {
		p, tools := connect(s, b.gitlab)
		defer p.stop()
		warm = append(warm, p)
		toolTokens.add(s.name, tokens(string(tools)))
	}
	// measure takes turns in bursts, the first of which only warms up.
	measure := func(job func(server) string, want string, burst int) (times, size samples) {
		times, size = samples{}, samples{}
		for round := range b.rounds + 1 {
			for _, p := range warm {
				for i := range burst {
					result, milliseconds := p.call(job(p.server), want)
					if round > 0 {
						times.add(p.name, milliseconds)
					} else if i == 0 {
						size.add(p.name, resultTokens(result))
					}
				}
			}
		}
		return times, size
	}
	one, oneTokens := measure(func(s server) string { return s.getMergeRequest }, "fix/restored-cart-8", 30)
	// A peer may cut a long answer, so only the start of each list is checked here.
	issues, _ := measure(func(s server) string { return s.listIssues }, "customer 2 ", 10)
	warm[0].call(b.ours.listIssues, "customer 100 ")
	_, listTokens := measure(func(s server) string { return s.listMergeRequests }, "customer 2 ", 1)
	b.row("Get one merge request, ms", one, atMost(1.3, one, one.median("floor"), "the floor"))
	b.row("List 100 issues, ms", issues, atMost(0.7, issues, issues.bestPeer(), "the fastest peer"))
	b.row("`tools/list`, tokens", toolTokens)
	b.row("One merge request, tokens", oneTokens)
	b.row("20 merge requests, tokens", listTokens, atMost(0.18, listTokens, listTokens.median("floor"), "GitLab's JSON"))
}

func (b *bench) wholeJobs() {
	p, _ := connect(b.ours, b.gitlab)
	defer p.stop()
	job := func(title, params, want string, limit float64) {
		result, _ := p.call(params, want)
		cost := samples{"ours": {tokens(params) + resultTokens(result)}}
		b.row(title, cost, within(limit, cost))
	}
	job("Cause of a failed child pipeline, one call, tokens both ways", execute("pipeline.diagnose", `{"project_id":"acme/shop","merge_request_iid":8}`), "want 1699", 2000)

	var file strings.Builder
	for line := range 2000 {
		fmt.Fprintf(&file, "\tprices[\"SKU-%04d\"] = Price{Cents: %d, Currency: \"EUR\"}\n", line, 500+line)
	}
	const target = `"project_id":"acme/shop","branch":"feat/discount-codes","commit_message":"Correct a price"`
	p.call(execute("repository.file_create", fmt.Sprintf(`{%s,"file_path":"prices.go","content":%q}`, target, file.String())), "prices.go")
	job("Change one line of 2,000, tokens both ways",
		execute("repository.file_edit", `{`+target+`,"edits":[{"file_path":"prices.go","old_text":"Cents: 1734,","new_text":"Cents: 1799,"}]}`), `"additions":1`, 500)
}
