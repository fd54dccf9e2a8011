package joblog_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const trace = "GET /projects/1/jobs/7/trace"

func withLines(t *testing.T, n int) *coretest.GitLab {
	var log strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&log, "\x1b[32mline %d\x1b[0m\r\n", i)
	}
	g := coretest.NewGitLab(t).InProject("1")
	g.On(trace, 200, log.String(), "content-type", "text/plain")
	return g
}

func TestTraceGivesTheEndByDefault(t *testing.T) {
	result := withLines(t, 20000).Result("job.trace", `{"job_id":7}`)
	start := result.Value.Int("start_line")
	coretest.Fields(t, result.Value, "total_lines", "20000", "end_line", "20000",
		"next_call.params.end_line", fmt.Sprint(start-1))
	content := result.Value.Str("content")
	if !strings.HasPrefix(content, fmt.Sprintf("line %d\n", start)) || !strings.HasSuffix(content, "line 20000") {
		t.Errorf("content = %.100q", content)
	}
	if size := max(len(result.Value), len(result.Text)); size < 8000 || size > 10000 {
		t.Errorf("%d bytes", size)
	}
}

func TestTraceSelections(t *testing.T) {
	g := withLines(t, 30)
	for args, want := range map[string]string{
		`"tail_lines":2`:                                  "line 29\nline 30",
		`"tail_lines":2,"end_line":9`:                     "line 8\nline 9",
		`"start_line":4,"end_line":5`:                     "line 4\nline 5",
		`"start_line":30,"end_line":99`:                   "line 30",
		`"search":"LINE 17","context_lines":1`:            "16- line 16\n17: line 17\n18- line 18",
		`"search":"line 8|line 9","context_lines":0`:      "8: line 8\n9: line 9",
		`"search":"line 5|line 7","context_lines":1`:      "4- line 4\n5: line 5\n6- line 6\n7: line 7\n8- line 8",
		`"search":"e 3","start_line":9,"context_lines":0`: "30: line 30",
		`"search":"l.ne"`:                                 "",
	} {
		coretest.Fields(t, g.Call("job.trace", `{"job_id":7,`+args+`}`), "content", want, "total_lines", "30")
	}
	for _, args := range []string{
		`"start_line":31`, `"start_line":5,"end_line":4`, `"tail_lines":-1`, `"tail_lines":1,"search":"a"`,
		`"search":"a","context_lines":21`, `"search":"` + strings.Repeat("a|", 50000) + `"`,
		`"byte_offset":9`, `"charset":"klingon"`, `"charset":"utf-16le"`,
	} {
		g.Fail("job.trace", `{"job_id":7,`+args+`}`, core.Invalid)
	}
	coretest.Has(t, withLines(t, 0).Result("job.trace", `{"job_id":7}`).Text, "The log is empty")
}

func TestNextCallReachesEveryLineOnce(t *testing.T) {
	g := withLines(t, 1500)
	g.Options.MaxResultBytes = 4000
	for _, args := range []string{`{"job_id":7}`, `{"job_id":7,"start_line":1}`, `{"job_id":7,"search":"line"}`} {
		seen := map[string]int{}
		for next := args; next != ""; {
			result := g.Result("job.trace", next)
			for line := range strings.SplitSeq(result.Value.Str("content"), "\n") {
				seen[line]++
			}
			next = string(result.Value.Get("next_call.params"))
		}
		for line, times := range seen {
			if times != 1 || len(seen) != 1500 {
				t.Fatalf("%s: %d lines, and %q came %d times", args, len(seen), line, times)
			}
		}
	}
}

func TestTraceShowsAMatchInsideAGiantLine(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.On(trace, 200, strings.Repeat("é", 20000)+"needle"+strings.Repeat("x", 1e6))
	result := g.Result("job.trace", `{"job_id":7,"search":"needle"}`)
	if coretest.Has(t, result.Text, "éneedlex", "[...]"); len(result.Text) > 2000 {
		t.Errorf("%d bytes", len(result.Text))
	}
}

func TestTraceThatBreaksOffIsAnError(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.Handle(trace, func(*core.Request) (*core.Response, error) {
		body := io.MultiReader(strings.NewReader("a\nb\n"), iotest.ErrReader(io.ErrUnexpectedEOF))
		return &core.Response{Status: 200, Body: io.NopCloser(body)}, nil
	})
	g.Fail("job.trace", `{"job_id":7}`, core.Unavailable, "broke off")
}

// lib/api/ci/jobs.rb sends a log's bytes as they are stored.
func TestTraceInAnotherCharset(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.On(trace, 200, "\x1b[31m\x83\x47\x83\x89\x81\x5b\x1b[0m\n", "content-type", "text/plain")
	g.Call("job.trace", `{"job_id":7}`, "not UTF-8", "charset")
	g.Call("job.trace", `{"job_id":7,"charset":"shift_jis"}`, "エラー", "!not UTF-8")
	g.Call("job.trace", `{"job_id":7,"charset":"shift_jis","search":"エラー"}`, "1: エラー")

	g.On(trace, 200, "\xff\xfeo\x00k\x00\n\x00", "content-type", "text/plain")
	coretest.Fields(t, g.Call("job.trace", `{"job_id":7}`), "content", "ok")
}

func TestTraceNeitherCutsNorProbesAToken(t *testing.T) {
	const secret = "Zq8vK2mW9xT4bN7cR1dY"
	for _, padding := range []int{0, 485, 985, 64<<10 - 20} {
		g := coretest.NewGitLab(t).InProject("1")
		g.On(trace, 200, "before\n"+strings.Repeat(".", padding)+" key glpat-\x1b[1m"+secret+"\n")
		for _, args := range []string{`"tail_lines":2`, `"start_line":1`, `"search":"before"`, `"search":"key"`} {
			g.Call("job.trace", `{"job_id":7,`+args+`}`, "!"+secret[:3])
		}
		for _, guess := range []string{"glpat-" + secret[:2], secret[3:9]} {
			coretest.Fields(t, g.Call("job.trace", `{"job_id":7,"search":"`+guess+`"}`), "matches", "0")
		}
	}
}
