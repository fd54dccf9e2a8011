package http_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/stdio"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

var waitAnHour = execute("pipeline.wait", `{"project_id":"1","pipeline_id":1,"timeout_seconds":3600}`)

// endlessPipeline returns a GitLab, and what waits until a call has seen its pipeline run.
func endlessPipeline(t *testing.T) (url string, awaitPoll func()) {
	var polled atomic.Bool
	url = gitLab(t, func(_, route string, _ action.JSON) (int, string) {
		if route == "GET /projects/1/pipelines/1" {
			polled.Store(true)
		}
		if strings.HasSuffix(route, "s") {
			return 200, "[]"
		}
		return 200, `{"id":1,"status":"running"}`
	})
	return url, func() {
		eventually(t, "a poll", polled.Load)
		time.Sleep(time.Second) // On stdio, a stop during a poll cancels the call.
	}
}

func TestStoppingEndsAWaitOverHTTP(t *testing.T) {
	t.Parallel()
	url, awaitPoll := endlessPipeline(t)
	s := start(t, nil, "--gitlab-url", url)
	answered := make(chan string)
	go func() { answered <- fmt.Sprintln(post(as(token), s.url(), waitAnHour)) }()
	awaitPoll()
	s.terminate()
	expect(t, <-answered, "200", `"timed_out":true`)
	s.wait()
}

func TestStoppingEndsAWaitOnStdio(t *testing.T) {
	t.Parallel()
	url, awaitPoll := endlessPipeline(t)
	ctx, terminate := context.WithCancel(t.Context())
	defer terminate()
	const initialize = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":` +
		`{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
	var out output
	process := app.Process{
		Environ: []string{"GITLAB_URL=" + url, "GITLAB_TOKEN=" + token},
		Stdin:   strings.NewReader(initialize + "\n" + waitAnHour + "\n"), Stdout: &out, Stderr: io.Discard,
	}
	exited := make(chan int)
	go func() { exited <- app.Main(ctx, process, stdio.Transport()) }()
	awaitPoll()
	terminate()
	if status := <-exited; status != 0 {
		t.Errorf("exit status %d", status)
	}
	expect(t, out.String(), `"timed_out":true`)
}
