// Command bench measures the server beside the floor and any installed peers,
// against GitLabs on loopback, and prints Markdown tables. It needs Linux.
// docs/benchmarks.md gives the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// part is a value of -only.
type part struct {
	name string
	run  func(*bench)
}

// parts are in the order of docs/benchmarks.md.
var parts = []part{
	{"jobs", (*bench).wholeJobs},
	{"group", (*bench).groupJobs},
	{"trips", (*bench).roundTrips},
	{"logs", (*bench).logScores},
	{"start", (*bench).startUp},
	{"calls", (*bench).calls},
	{"http", (*bench).overHTTP},
	{"growth", (*bench).growth},
	{"greedy", (*bench).greedy},
}

type bench struct {
	// servers has ours first and the floor second.
	servers []server
	ours    server
	// gitlab is the URL of the GitLab with full-size answers.
	gitlab  string
	rounds  int
	home    string
	verbose bool
}

// explain shows the working behind a figure, if -v asks for it.
func (b *bench) explain(format string, args ...any) {
	if b.verbose {
		fmt.Fprintf(os.Stderr, format+"\n", args...)
	}
}

func main() {
	binaries := flag.String("bin", "bin/bench", "the folder that holds our binaries and floor")
	binary := flag.String("server", "gitlab-mcp-server", "which of our binaries to measure")
	only := flag.String("only", "", "the parts to run, with commas between (default all)")
	rounds := flag.Int("rounds", 10, "how many turns each server takes")
	verbose := flag.Bool("v", false, "show the calls of each job, and the requests of each round trip")
	flag.Parse()

	gitlab := httptest.NewServer(fullSizeGitLab())
	defer gitlab.Close()
	b := &bench{gitlab: gitlab.URL, rounds: *rounds, verbose: *verbose, home: must(os.MkdirTemp("", "bench"))}
	defer os.RemoveAll(b.home)
	b.servers = contenders(must(filepath.Abs(*binaries)), *binary, b.home)
	b.ours = b.servers[0]
	for _, p := range chosen(*only) {
		p.run(b)
	}
}

func chosen(names string) (some []part) {
	if names == "" {
		return parts
	}
	for name := range strings.SplitSeq(names, ",") {
		i := slices.IndexFunc(parts, func(p part) bool { return p.name == name })
		if i < 0 {
			check(fmt.Errorf("there is no part %q", name))
		}
		some = append(some, parts[i])
	}
	return some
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
