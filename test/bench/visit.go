package main

import (
	"net/http"
	"net/http/httptest"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// visit is a fresh process of a server, with a GitLab of its own.
type visit struct {
	*process
	gitlab *lockstep
	site   *httptest.Server
	// spent is what ask has cost so far.
	spent cost
}

// cost is what a model pays for a job.
type cost struct {
	calls int
	// written and read are the tokens of the calls and of their results.
	written, read float64
}

func (c cost) tokens() float64 { return c.written + c.read }

func newVisit(s server, gitlab http.Handler) *visit {
	v := &visit{gitlab: &lockstep{gitlab: gitlab}}
	v.site = httptest.NewServer(v.gitlab)
	v.process, _ = connect(s, v.site.URL)
	return v
}

// ask is call, and adds its cost to spent.
func (v *visit) ask(params, want string) action.JSON {
	result, _ := v.call(params, want)
	v.spent.calls++
	v.spent.written += tokens(params)
	v.spent.read += resultTokens(result)
	return result
}

// roundTrips returns the requests to GitLab that work causes.
func (v *visit) roundTrips(work func()) trips { return v.gitlab.count(v.process, work) }

func (v *visit) end() {
	v.stop()
	v.site.Close()
}
