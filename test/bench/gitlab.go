package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"text/template"
)

//go:embed bodies.tmpl
var bodyTemplates string

var bodies = template.Must(template.New("").Parse(bodyTemplates))

func body(name string, iid int) []byte {
	var text, compact bytes.Buffer
	check(bodies.ExecuteTemplate(&text, name, iid))
	check(json.Compact(&compact, text.Bytes()))
	return compact.Bytes()
}

func issue(iid int) []byte              { return body("issue", iid) }
func listedMergeRequest(iid int) []byte { return body("listed merge request", iid) }

// mergeRequestBranch is in any answer that shows the merge request.
const mergeRequestBranch = "fix/restored-cart-8"

// fullSizeGitLab serves full-size answers for the project acme/bench, whose ID is 7,
// and leaves the rest to the sandbox. In project 7, a job's ID is the megabytes
// of its log, and a merge request's iid is the number of files that it changes.
func fullSizeGitLab() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", company())
	for _, project := range []string{"/api/v4/projects/7", "/api/v4/projects/acme%2Fbench"} {
		mux.Handle("GET "+project+"/issues", listOf(100, issue))
		mux.Handle("GET "+project+"/merge_requests", listOf(20, listedMergeRequest))
		mux.Handle("GET "+project+"/merge_requests/{iid}", fixed(body("merge request", 8)))
	}
	for _, files := range []int{300, 3000} {
		mux.Handle(fmt.Sprintf("GET /api/v4/projects/7/merge_requests/%d/diffs", files), listOf(files, changedFile))
	}
	mux.HandleFunc("GET /api/v4/projects/7/jobs/{megabytes}/trace", func(w http.ResponseWriter, r *http.Request) {
		megabytes, _ := strconv.Atoi(r.PathValue("megabytes"))
		for range megabytes * 10 {
			_, _ = w.Write(logFiller)
		}
	})
	const uploaded = `{"id":1,"alt":"upload","url":"/uploads/0f3a/upload","markdown":"[upload](/uploads/0f3a/upload)"}`
	mux.Handle("POST /api/v4/projects/7/uploads", accepting([]byte(uploaded)))
	return mux
}

// logFiller is 100 kB of a job log.
var logFiller = func() []byte {
	var log bytes.Buffer
	for i := range 1000 {
		const line = "\x1b[32mcompiling\x1b[0m example.com/shop/internal/package%04d (%d files, cached)"
		fmt.Fprintf(&log, "%-99s\n", fmt.Sprintf(line, i, i%17))
	}
	return log.Bytes()
}()

func changedFile(i int) []byte {
	const change = " \tkeep(item)\n-\ttotal += item.Price\n+\ttotal += item.Price * item.Quantity\n"
	const file = `{"old_path":%q,"new_path":%[1]q,"a_mode":"100644","b_mode":"100644",` +
		`"new_file":false,"renamed_file":false,"deleted_file":false,"diff":%q}`
	path := fmt.Sprintf("src/part%d/file%d.go", i%40, i)
	return fmt.Appendf(nil, file, path, "@@ -10,20 +10,20 @@\n"+strings.Repeat(change, 10))
}

func fixed(answer []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(answer)
	}
}

// accepting reads the whole request first.
func accepting(answer []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		fixed(answer)(w, r)
	}
}

// listOf pages as GitLab does. It builds each page once, to stay out of the timings.
func listOf(total int, item func(int) []byte) http.HandlerFunc {
	var built sync.Map
	return func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(cmp.Or(r.FormValue("page"), "1"))
		size, _ := strconv.Atoi(cmp.Or(r.FormValue("per_page"), "20"))
		answer, ok := built.Load([2]int{page, size})
		if !ok {
			var items [][]byte
			for i := (page-1)*size + 1; i <= min(total, page*size); i++ {
				items = append(items, item(i))
			}
			answer = fmt.Appendf(nil, "[%s]", bytes.Join(items, []byte(",")))
			built.Store([2]int{page, size}, answer)
		}
		for name, value := range map[string]int{
			"X-Page": page, "X-Per-Page": size, "X-Total": total, "X-Total-Pages": (total + size - 1) / size,
		} {
			w.Header().Set(name, strconv.Itoa(value))
		}
		if page*size < total {
			w.Header().Set("X-Next-Page", strconv.Itoa(page+1))
		}
		fixed(answer.([]byte))(w, r)
	}
}
