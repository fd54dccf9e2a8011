// Command bench measures the server beside the floor and any installed peers,
// against one loopback GitLab, and prints a Markdown table. It needs Linux.
// docs/benchmarks.md gives the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
)

type bench struct {
	// servers has ours first and the floor second.
	servers []server
	ours    server
	rounds  int
	home    string
}

func main() {
	binaries := flag.String("bin", "bin/bench", "the folder that holds our binaries and floor")
	binary := flag.String("server", "gitlab-mcp-server", "which of our binaries to measure")
	only := flag.String("only", "start,calls,jobs,http,growth,logs", "the parts to run")
	rounds := flag.Int("rounds", 10, "how many turns each server takes")
	flag.Parse()

	gitlab := httptest.NewServer(newGitLab())
	defer gitlab.Close()
	b := &bench{rounds: *rounds, home: must(os.MkdirTemp("", "bench"))}
	defer os.RemoveAll(b.home)
	b.servers = contenders(must(filepath.Abs(*binaries)), *binary, gitlab.URL, b.home)
	b.ours = b.servers[0]

	b.header()
	parts := map[string]func(){"start": b.startUp, "calls": b.calls, "jobs": b.wholeJobs, "http": b.overHTTP, "growth": b.growth}
	parts["logs"] = b.logScores // last, since it prints a table of its own
	for name := range strings.SplitSeq(*only, ",") {
		if parts[name] == nil {
			check(fmt.Errorf("there is no part %q", name))
		}
		parts[name]()
	}
}

// check ends the run, because a figure that follows a failure means nothing.
func check(err error) {
	if err != nil {
		for p := range running.Range {
			_ = p.(*process).cmd.Process.Kill()
		}
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
