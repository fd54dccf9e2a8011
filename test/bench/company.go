package main

import (
	"io"
	"net/http"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
)

// company returns a fresh GitLab with the demo's groups, acme and globex.
func company() http.Handler {
	mux, demo := http.NewServeMux(), sandbox.New(clock.System{})
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		demo.ServeHTTP(relinking{w, "http://" + r.Host}, r)
	})
	// The sandbox's logs are short, so they get the build output of a real job.
	mux.HandleFunc("GET /api/v4/projects/{project}/jobs/{job}/trace", func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(logFiller)
		demo.ServeHTTP(appending{w}, r)
	})
	return mux
}

// relinking points the links to other pages at the address that was asked, since glab follows them.
type relinking struct {
	http.ResponseWriter
	origin string
}

func (w relinking) WriteHeader(status int) {
	if links := w.Header().Get("Link"); links != "" {
		w.Header().Set("Link", strings.ReplaceAll(links, sandbox.URL, w.origin))
	}
	w.ResponseWriter.WriteHeader(status)
}

// appending writes to a response whose head has been sent.
type appending struct{ http.ResponseWriter }

func (appending) WriteHeader(int) {}

// childPipeline is the ID of the pipeline in which acme/shop!8 fails.
const childPipeline = "1025"

// withoutTestReports is company, where no job has uploaded a report.
func withoutTestReports() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", company())
	mux.Handle("GET /api/v4/projects/{project}/pipelines/{pipeline}/test_report_summary",
		fixed([]byte(`{"total":{"time":0,"count":0,"success":0,"failed":0,"skipped":0,"error":0},"test_suites":[]}`)))
	return mux
}

func get(url string) (http.Header, string) {
	response, err := http.Get(url)
	check(err)
	defer response.Body.Close()
	return response.Header, string(must(io.ReadAll(response.Body)))
}
