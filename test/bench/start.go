package main

import "os"

var search = tool("gitlab_find_action", `{"query":"list the open merge requests"}`)

// startUp measures what a client waits for when it opens, and what the process then holds.
func (b *bench) startUp() {
	listed, searched, individual, memory := samples{}, samples{}, samples{}, samples{}
	for range 2*b.rounds + 1 {
		for _, s := range b.servers {
			if s.name == leanZereightName {
				continue // It is the same program, and slow to start.
			}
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
	b.row("Spawn to `tools/list`, ms", listed,
		atMost(3, listed, floor, "the floor"), atMost(1.0/3, listed, listed.bestPeer(), "the fastest peer"))
	b.row("Spawn to the first search result, ms", searched, atMost(5, searched, floor, "the floor's start"))
	b.row("Spawn to `tools/list`, individual, Ultimate, ms", individual,
		atMost(25, individual, floor, "the floor's start"))
	b.row("Resident memory (ours after a search), MiB", memory, within(40, memory))
	size := samples{}
	for _, s := range b.servers[:2] {
		size.add(s.name, float64(must(os.Stat(s.command[0])).Size())/1e6)
	}
	b.row("Stripped binary, MB", size, within(32, size))
}
