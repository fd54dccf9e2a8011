// Package search_test measures search on labelled queries. docs/search.md has
// the figures and how each set was made.
package search_test

import (
	"encoding/json"
	"flag"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

var (
	queriesFile = flag.String("queries", "", "a `file` to score: lines of a query, a tab and acceptable actions")
	hideMisses  = flag.Bool("hide-misses", false, "give only the figures of -queries, for a set that is held out")
)

type labelled struct {
	query      string
	acceptable []string
}

func readQueries(t testing.TB, path string) (set []labelled) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(strings.TrimPrefix(string(text), "query\tacceptable_actions")) {
		if query, ids, ok := strings.Cut(line, "\t"); ok {
			set = append(set, labelled{query, strings.Fields(ids)})
		}
	}
	return set
}

// split holds out one query in n, by a hash of its text.
func split(set []labelled, n uint32) (tuning, heldOut []labelled) {
	for _, l := range set {
		if crc32.ChecksumIEEE([]byte(l.query))%n == 1 {
			heldOut = append(heldOut, l)
		} else {
			tuning = append(tuning, l)
		}
	}
	return tuning, heldOut
}

func newSession(t testing.TB) (*core.Engine, *core.Session) {
	t.Helper()
	engine, err := core.NewEngine(catalog.Actions(), core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	nowhere := core.Connection{URL: "https://gitlab.example.com", REST: &coretest.REST{}, Clock: &coretest.Clock{}}
	return engine, engine.NewSession(nowhere)
}

func find(t testing.TB, session *core.Session, query string) *core.Result {
	t.Helper()
	result, err := session.Find(t.Context(), query, 0)
	if err != nil {
		t.Fatalf("%q: %v", query, err)
	}
	return result
}

// score holds a set to the least percentages of right actions in first place and
// in the top five, and to the size of the median answer. Only a set that may be
// tuned on shows its misses.
func score(t *testing.T, set []labelled, leastFirst, leastTopFive int, showMisses bool) {
	engine, session := newSession(t)
	var first, topFive int
	var sizes []int
	for _, l := range set {
		for _, id := range l.acceptable {
			if _, ok := engine.Entry(id); !ok {
				t.Errorf("the label %s is no action", id)
			}
		}
		result := find(t, session, l.query)
		var ids []string
		for _, match := range result.Value.Items("results") {
			ids = append(ids, match.Str("id"))
		}
		rank := slices.IndexFunc(ids, func(id string) bool { return slices.Contains(l.acceptable, id) })
		if rank >= 0 {
			topFive++
		}
		if rank == 0 {
			first++
		} else if showMisses {
			t.Logf("missed %q: want %v, got %v", l.query, l.acceptable, ids)
		}
		text, _ := json.Marshal(result.Text)
		sizes = append(sizes, len(result.Value)+len(text))
	}
	slices.Sort(sizes)
	n := len(set)
	t.Logf("%d queries: first %d (%.0f%%), top five %d (%.0f%%), median answer %d bytes",
		n, first, 100*float64(first)/float64(n), topFive, 100*float64(topFive)/float64(n), sizes[n/2])
	if 100*first < leastFirst*n || 100*topFive < leastTopFive*n {
		t.Errorf("want %d%% and %d%%", leastFirst, leastTopFive)
	}
	if sizes[n/2] > 6000 && leastFirst > 0 {
		t.Error("want at most 6000 bytes")
	}
}

func TestRightActionIsFound(t *testing.T) {
	direct, directHeldOut := split(readQueries(t, "testdata/queries.tsv"), 2)
	roles, rolesHeldOut := split(readQueries(t, "testdata/roles.tsv"), 3)
	t.Run("direct", func(t *testing.T) { score(t, direct, 96, 98, true) })
	t.Run("roles", func(t *testing.T) { score(t, roles, 93, 98, true) })
	t.Run("voices", func(t *testing.T) { score(t, readQueries(t, "testdata/voices.tsv"), 85, 94, true) })
	t.Run("assorted", func(t *testing.T) { score(t, readQueries(t, "testdata/assorted.tsv"), 90, 97, true) })
	t.Run("jobs", func(t *testing.T) { score(t, readQueries(t, "testdata/jobs.tsv"), 91, 97, true) })
	t.Run("direct-held-out", func(t *testing.T) { score(t, directHeldOut, 93, 97, false) })
	t.Run("roles-held-out", func(t *testing.T) { score(t, rolesHeldOut, 85, 95, false) })
	t.Run("fresh", func(t *testing.T) { score(t, readQueries(t, "testdata/fresh.tsv"), 71, 88, false) })
	t.Run("outside", func(t *testing.T) {
		const read = 9 // the rows that were read to learn what queries look like
		score(t, readQueries(t, specs.Path(t, "spec/queries.tsv"))[read:], 70, 90, false)
	})
}

func TestQueriesOfAFile(t *testing.T) {
	if *queriesFile == "" {
		t.Skip("give -queries")
	}
	set := readQueries(t, *queriesFile)
	if len(set) == 0 {
		t.Fatalf("%s has no line with a tab", *queriesFile)
	}
	score(t, set, 0, 0, !*hideMisses)
}

// BenchmarkWarm times whole answers, schemas and Markdown included.
func BenchmarkWarm(b *testing.B) {
	set := readQueries(b, "testdata/queries.tsv")
	_, session := newSession(b)
	for _, l := range set {
		find(b, session, l.query)
	}
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		find(b, session, set[len(times)%len(set)].query)
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2].Microseconds()), "median-us")
	b.ReportMetric(float64(times[len(times)*99/100].Microseconds()), "p99-us")
}

// BenchmarkFirst times an engine's first search, which builds the index.
func BenchmarkFirst(b *testing.B) {
	var times []time.Duration
	for b.Loop() {
		b.StopTimer()
		_, session := newSession(b)
		b.StartTimer()
		start := time.Now()
		find(b, session, "list open merge requests")
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2].Microseconds()), "median-us")
}
