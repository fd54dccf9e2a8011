package main

import (
	"net/http"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
)

// company returns a fresh GitLab with the demo's groups, acme and globex.
func company() http.Handler {
	mux, demo := http.NewServeMux(), sandbox.New(clock.System{})
	mux.Handle("/", demo)
	// The sandbox's logs are short, so they get the build output of a real job.
	mux.HandleFunc("GET /api/v4/projects/{project}/jobs/{job}/trace", func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(logFiller)
		demo.ServeHTTP(appending{w}, r)
	})
	return mux
}

// appending writes to a response whose head has been sent.
type appending struct{ http.ResponseWriter }

func (appending) WriteHeader(int) {}
