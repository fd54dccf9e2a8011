package main

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// wholeJob is one job, done by each server with its own tools. A peer's script is the shortest that we
// found. It takes no wrong turn, and uses only IDs that an earlier answer gave.
type wholeJob struct {
	title string
	// mostTokens is our target.
	mostTokens float64
	// needed is what the answers must hold between them.
	needed               []string
	ours, zereight, glab func(*script)
}

var wholeJobs = []wholeJob{childPipelineCause, oneLineChange, catchUp, timeToMerge}

// wholeJobs prints the calls and tokens that each server needs.
func (b *bench) wholeJobs() {
	for _, job := range wholeJobs {
		spent := samples{}
		columns, cells := []string{"Tokens both ways (calls)"}, []string{job.title}
		for _, s := range b.servers {
			if steps := job.scriptOf(s); steps != nil {
				cost := b.perform(job, s, steps)
				spent.add(s.name, cost.tokens())
				columns = append(columns, s.name+":")
				cells = append(cells, fmt.Sprintf("%.0f (%d)", cost.tokens(), cost.calls))
			}
		}
		printRow(append(columns, "Target"), append(cells, within(job.mostTokens, spent))...)
	}
}

func (job wholeJob) scriptOf(s server) func(*script) {
	return map[string]func(*script){
		"ours": job.ours, zereightName: job.zereight, leanZereightName: job.zereight, "glab": job.glab,
	}[s.name]
}

func (b *bench) perform(job wholeJob, s server, steps func(*script)) cost {
	s.dir = checkout(b.home, "acme/shop")
	// Finding a tool is counted for no server, so zereight has all of its own at hand.
	run := &script{bench: b, visit: newVisit(s.withEnv("GITLAB_TOOLSETS=all"), company())}
	defer run.end()
	steps(run)
	for _, text := range job.needed {
		run.require(strings.Contains(run.answers.String(), text), "%q does not show %q", job.title, text)
	}
	return run.spent
}

// script is one server at work on a whole job.
type script struct {
	*visit
	bench   *bench
	answers strings.Builder
}

// do makes a call and returns its text.
func (s *script) do(params string) action.JSON {
	text := textOf(s.ask(params, ""))
	s.answers.WriteString(text)
	s.bench.explain("%s: %.500s\n%.3000s", s.name, params, text)
	return action.JSON(text)
}

// askZereight calls one of its tools. The lean one also gets the JMESPath, which picks what the job needs.
func (s *script) askZereight(name string, arguments action.JSON, jmespath string) action.JSON {
	if s.name == leanZereightName && jmespath != "" {
		arguments = arguments.With("jmespath", jmespath)
	}
	return s.do(tool(name, string(arguments)))
}

// askGlabAPI calls `glab api`, with room for the whole answer.
func (s *script) askGlabAPI(path string, more action.JSON) action.JSON {
	return s.do(tool("glab_api", string(more.With("args", []string{path}))))
}

func (s *script) require(holds bool, format string, args ...any) {
	if !holds {
		check(fmt.Errorf("%s: %s", s.name, fmt.Sprintf(format, args...)))
	}
}

// lookAtGitLab reads a path past the server, to check its work.
func (s *script) lookAtGitLab(path string) (http.Header, string) {
	return get(s.site.URL + "/api/v4/" + path)
}
