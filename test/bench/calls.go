package main

// calls measures single calls over stdio, in warm processes.
func (b *bench) calls() {
	var warm []*process
	toolTokens := samples{}
	for _, s := range b.servers {
		p, tools := connect(s, b.gitlab)
		defer p.stop()
		warm = append(warm, p)
		toolTokens.add(s.name, tokens(string(tools)))
	}
	one, oneTokens := b.takeTurns(warm, func(s server) string { return s.getMergeRequest }, mergeRequestBranch, 30)
	// A peer may cut a long answer, so only the start of each list is checked here.
	issues, _ := b.takeTurns(warm, func(s server) string { return s.listIssues }, "customer 2 ", 10)
	warm[0].call(b.ours.listIssues, "customer 100 ")
	_, listTokens := b.takeTurns(warm, func(s server) string { return s.listMergeRequests }, "customer 2 ", 1)

	b.row("`tools/list`, tokens", toolTokens)
	b.row("One merge request, tokens", oneTokens)
	b.row("20 merge requests, tokens", listTokens,
		atMost(0.18, listTokens, listTokens.median("floor"), "GitLab's JSON"))
	b.row("Get one merge request, ms", one, atMost(1.3, one, one.median("floor"), "the floor"))
	b.row("List 100 issues, ms", issues, atMost(0.7, issues, issues.bestPeer(), "the fastest peer"))
}

// takeTurns has each process make a call in bursts, the first of which only warms up.
func (b *bench) takeTurns(warm []*process, params func(server) string, want string, burst int) (times, size samples) {
	times, size = samples{}, samples{}
	for round := range b.rounds + 1 {
		for _, p := range warm {
			for i := range burst {
				result, milliseconds := p.call(params(p.server), want)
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
