package ci_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// statuses answers with each status in turn, and then keeps to the last.
func statuses(g *coretest.GitLab, route string, turns ...string) {
	g.Handle(route, func(*core.Request) (*core.Response, error) {
		status := turns[0]
		turns = turns[min(1, len(turns)-1):]
		switch status {
		case "down":
			return coretest.Respond(502, ""), nil
		case "none":
			return coretest.Respond(403, forbidden), nil
		}
		return coretest.Respond(200, `{"id":4,"status":"`+status+`"}`), nil
	})
}

func TestWait(t *testing.T) {
	g := newGitLab(t)
	var polls []string
	g.Progress = coretest.Progress(func(done, _ int64, text string) {
		polls = append(polls, fmt.Sprint(done, " ", text))
	})
	statuses(g, "GET /projects/1/pipelines/4", "pending", "down", "running", "failed")
	coretest.Fields(t, g.Call("pipeline.wait", `{"pipeline_id":4,"interval_seconds":10}`, "pipeline.diagnose"),
		"status", "failed", "waited_seconds", "30", "timed_out", "")
	if want := []string{"1 pending", "2 pending", "3 running", "4 failed"}; !slices.Equal(polls, want) {
		t.Errorf("progress = %q", polls)
	}
	statuses(g, "GET /projects/1/pipelines/4", "success")
	g.Call("pipeline.wait", `{"pipeline_id":4}`, "!pipeline.diagnose")

	statuses(g, "GET /projects/1/jobs/4", "running")
	coretest.Fields(t, g.Call("job.wait", `{"job_id":4,"interval_seconds":60}`, "same call again"),
		"status", "running", "waited_seconds", "50", "timed_out", "true")

	statuses(g, "GET /projects/1/jobs/4", "manual")
	coretest.Has(t, g.Call("job.wait", `{"job_id":4}`), "job.play", `"waited_seconds":0`)
	g.Fail("job.wait", `{"job_id":5}`, core.NotFound)
	g.Fail("job.wait", `{"job_id":4,"interval_seconds":1}`, core.Invalid, "5 to 60")
	g.Fail("job.wait", `{"job_id":4,"timeout_seconds":3601}`, core.Invalid, "3600")
}

func TestWaitAfterAPushDoesNotReportThePipelineBefore(t *testing.T) {
	g := newGitLab(t)
	g.On("GET /projects/1/pipelines", 200, array(listed(3, "success", "old", "push")))
	g.On("GET /projects/1/repository/commits/main", 200, `{"id":"new"}`)
	statuses(g, "GET /projects/1/pipelines/latest", "none", "none", "pending")
	statuses(g, "GET /projects/1/pipelines/4", "running", "failed")
	coretest.Fields(t, g.Call("pipeline.wait", `{"ref":"main"}`), "id", "4", "status", "failed", "waited_seconds", "20")

	statuses(g, "GET /projects/1/pipelines/latest", "none")
	coretest.Fields(t, g.Call("pipeline.wait", `{"ref":"main","timeout_seconds":10}`, "no pipeline yet"),
		"status", "", "timed_out", "true")
	coretest.Fields(t, g.Call("pipeline.wait", `{"ref":"main"}`, "earlier commit"), "id", "3", "waited_seconds", "30")
}

// stoppingClock is the clock of a server that is shutting down.
type stoppingClock struct{ coretest.Clock }

func (*stoppingClock) Sleep(context.Context, time.Duration) error {
	return core.Errorf(core.Timeout, "The server is stopping.")
}

func TestAWaitTimesOutWhenTheServerStops(t *testing.T) {
	g := newGitLab(t)
	engine, err := core.NewEngine(catalog.Actions(), core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g.Session = engine.NewSession(core.Connection{URL: g.URL, REST: &g.REST, Clock: &stoppingClock{}})
	for _, kind := range []string{"pipeline", "job"} {
		statuses(g, "GET /projects/1/"+kind+"s/4", "running")
		args := action.Marshal(action.Args{kind + "_id": 4, "timeout_seconds": 3600})
		coretest.Fields(t, g.Call(kind+".wait", string(args)), "status", "running", "timed_out", "true")
	}
}
