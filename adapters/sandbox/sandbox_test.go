package sandbox_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

type clock struct{ now time.Time }

func (c *clock) Now() time.Time { return c.now }
func (c *clock) Sleep(_ context.Context, d time.Duration) error {
	c.now = c.now.Add(d)
	return nil
}

type demo struct {
	*testing.T
	*sandbox.GitLab
	clock *clock
}

func newDemo(t *testing.T) demo {
	c := &clock{time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC)}
	return demo{t, sandbox.New(c), c}
}

// request reads "METHOD path?query body", where shop/ stands for that project.
func request(line string) *core.Request {
	parts := append(strings.SplitN(line, " ", 3), "")
	path, rawQuery, _ := strings.Cut(parts[1], "?")
	if !strings.HasPrefix(path, "/") {
		path = "/projects/acme%2F" + path
	}
	query, _ := url.ParseQuery(rawQuery)
	return &core.Request{Method: parts[0], Path: path, Query: query, Body: action.JSON(parts[2])}
}

func (d demo) send(r *core.Request) (*core.Response, string) {
	d.Helper()
	response, err := d.Do(d.Context(), r)
	if err != nil {
		d.Fatalf("%s %s: %v", r.Method, r.Path, err)
	}
	body, _ := io.ReadAll(response.Body)
	return response, string(body)
}

func (d demo) get(path, field string) string {
	d.Helper()
	_, body := d.send(request("GET " + path))
	return gjson.Get(body, field).String()
}

// play runs lines of "request -> status [gjson path = value]" and "wait".
func (d demo) play(script string) {
	d.Helper()
	for line := range strings.Lines(strings.TrimSpace(script)) {
		line = strings.TrimSpace(line)
		if line == "wait" {
			d.clock.now = d.clock.now.Add(time.Minute)
			continue
		}
		ask, expect, _ := strings.Cut(line, " -> ")
		status, check, _ := strings.Cut(expect, " ")
		field, want, _ := strings.Cut(check, " = ")
		response, body := d.send(request(ask))
		if got := gjson.Get(body, field).String(); fmt.Sprint(response.Status) != status || got != want {
			d.Errorf("%s\ngot %d %s in %.300s", line, response.Status, got, body)
		}
	}
}

// Each file in testdata is played on a new sandbox.
func TestScripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no scripts")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			script, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			newDemo(t).play(string(script))
		})
	}
}

func TestDiffPositions(t *testing.T) {
	d := newDemo(t)
	refs := strings.Trim(d.get("shop/merge_requests/8", "diff_refs"), "{}")
	const cart = `"old_path":"cart/cart.go","new_path":"cart/cart.go",`
	for position, status := range map[string]int{
		cart + `"new_line":14`:                                               201, // added
		cart + `"old_line":36`:                                               201, // removed
		cart + `"old_line":14,"new_line":16`:                                 201, // unchanged
		cart + `"old_line":1,"new_line":1`:                                   201, // outside the hunks
		cart + `"new_line":16`:                                               400,
		cart + `"old_line":16,"new_line":16`:                                 400,
		cart + `"new_line":99`:                                               400,
		`"old_path":"cart/util.go","new_path":"cart/money.go","new_line":6`:  201,
		`"old_path":"cart/money.go","new_path":"cart/money.go","new_line":6`: 400,
	} {
		comment := fmt.Sprintf(`{"body":"x","position":{"position_type":"text",%s,%s}}`, refs, position)
		d.play(fmt.Sprintf("POST shop/merge_requests/8/discussions %s -> %d", comment, status))
	}
}

func TestTheShowcaseFailsUntilMended(t *testing.T) {
	d := newDemo(t)
	parent := "shop/pipelines/" + d.get("shop/merge_requests/8", "head_pipeline.id")
	child := "shop/pipelines/" + d.get(parent+"/bridges", "0.downstream_pipeline.id")
	job := "shop/jobs/" + d.get(child+"/jobs?scope[]=failed", "0.id")
	_, log := d.send(request("GET " + job + "/trace"))
	_, after, found := strings.Cut(log, "= 1714, want 1699")
	isARunners := strings.Contains(log, "\x1b[31;1mERROR") && strings.Contains(log, "section_start:")
	if !found || strings.Count(after, "\n") < 40 || !isARunners {
		t.Errorf("want a runner's log with the cause far from its end, got\n%s", log)
	}
	thread := d.get("shop/merge_requests/8/discussions", "1.id")
	const mend = `{"branch":"feat/discount-codes","commit_message":"m","content":"package cart\n"}`
	d.play(strings.NewReplacer("PARENT", parent, "CHILD", child, "JOB", job, "THREAD", thread, "MEND", mend).Replace(`
		GET PARENT/jobs?scope[]=failed -> 200 #.[name,allow_failure] = [["lint",true]]
		GET CHILD/test_report -> 200 test_suites.0.test_cases.#(status=="failed")#.name = ["TestTotal"]
		POST JOB/retry -> 201 status = pending
		POST JOB/retry -> 403
		GET PARENT -> 200 status = running
		wait
		GET PARENT -> 200 status = failed
		GET CHILD/jobs -> 200 # = 2
		GET CHILD/jobs?include_retried=true -> 200 # = 3
		POST PARENT/retry -> 201 status = running
		POST PARENT/cancel -> 200 status = canceled
		PUT shop/repository/files/cart%2Fdiscount.go MEND -> 200
		PUT shop/merge_requests/8/discussions/THREAD {"resolved":true} -> 200 notes.0.resolved_by.username = alex
		GET shop/merge_requests/8 -> 200 detailed_merge_status = ci_still_running
		wait
		GET shop/merge_requests/8/versions -> 200 # = 2
		PUT shop/merge_requests/8/merge -> 200 state = merged
		POST shop/pipeline {"ref":"ci/security-scan"} -> 400`))
}

func TestPagingAndETags(t *testing.T) {
	d := newDemo(t)
	r := request("GET shop/issues?per_page=4")
	first, _ := d.send(r)
	next := `<https://gitlab.example.com/api/v4/projects/acme%2Fshop/issues?page=2&per_page=4>; rel="next"`
	h := first.Header
	counts := h["x-total"] + " " + h["x-total-pages"] + " " + h["x-next-page"]
	if counts != "6 2 2" || !strings.Contains(h["link"], next) {
		t.Errorf("headers = %v", h)
	}
	d.play(`
		GET shop/issues?per_page=4&page=2 -> 200 #.iid = [2,1]
		GET shop/issues?page=9223372036854775807 -> 200 @this = []`)
	r.Header = map[string]string{"If-None-Match": first.Header["etag"]}
	unchanged, _ := d.send(r)
	d.play(`PUT shop/issues/6 {"title":"New"} -> 200`)
	if changed, _ := d.send(r); unchanged.Status != http.StatusNotModified || changed.Status != http.StatusOK {
		t.Errorf("statuses = %d, %d, want 304, 200", unchanged.Status, changed.Status)
	}
}

func TestWhatIsLackingSaysSo(t *testing.T) {
	d := newDemo(t)
	_, err := d.GraphQL().Do(t.Context(), &core.Operation{})
	failures := []error{err}
	for _, line := range []string{
		"GET /topics", "POST shop/issues/1/move", "GET /snippets/public", "GET /groups/acme/projects/shared",
		"POST /users", "DELETE shop/jobs/9001", "GET shop/repository/archive",
	} {
		_, err := d.Do(t.Context(), request(line))
		failures = append(failures, err)
	}
	for i, err := range failures {
		if core.ErrorCode(err) != core.Unavailable || !strings.Contains(err.Error(), "It covers projects") {
			t.Errorf("case %d: %v", i, err)
		}
	}
}

func TestConcurrentHTTP(t *testing.T) {
	d := newDemo(t)
	server := httptest.NewServer(d.GitLab)
	defer server.Close()
	issues := server.URL + "/api/v4/projects/acme%2Fhandbook/issues"
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			response, err := server.Client().Post(issues, "application/json", strings.NewReader(`{"title":"A"}`))
			if err != nil {
				t.Error(err)
				return
			}
			defer response.Body.Close()
			var issue struct{ Title string }
			if err := json.NewDecoder(response.Body).Decode(&issue); err != nil || issue.Title != "A" {
				t.Errorf("got %v, %v", issue, err)
			}
		})
	}
	group.Wait()
	d.play(`GET handbook/issues -> 200 #.iid = [8,7,6,5,4,3,2,1]`)
}

func BenchmarkFirstRequest(b *testing.B) {
	for b.Loop() {
		if _, err := sandbox.New(&clock{time.Now()}).Do(b.Context(), request("GET /user")); err != nil {
			b.Fatal(err)
		}
	}
}
