package main

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
)

var scanColumns = []string{"Issues grouped in one call", "Figure:", "Target"}

// longScans groups full-size issues, each time in a fresh process.
func (b *bench) longScans() {
	const few, usual, most = 1000, 10_000, 100_000
	const mostTrips, mostMebibytes = 4, 80

	v := newVisit(b.ours, manyIssues(few))
	made := len(v.roundTrips(func() { v.groupIssues(few) }))
	v.end()
	printRow(scanColumns, "1,000, round trips", strconv.Itoa(made),
		verdict(made <= mostTrips, fmt.Sprint("at most ", mostTrips)))

	measure := func(gitlab http.Handler, count, runs int) (seconds, mebibytes float64) {
		var times []float64
		for range runs {
			v := newVisit(b.ours, gitlab)
			times = append(times, v.groupIssues(count)/1000)
			mebibytes = max(mebibytes, v.mebibytes(peak))
			v.end()
		}
		return slices.Sorted(slices.Values(times))[runs/2], mebibytes
	}
	farUsual, _ := measure(distant(manyIssues(usual)), usual, 1)
	farMost, farPeak := measure(distant(manyIssues(most)), most, 1)
	printGrowth("100 ms away", farUsual, farMost)
	// Waiting for GitLab would hide a cost of our own that grows too fast.
	nearUsual, _ := measure(manyIssues(usual), usual, 3)
	nearMost, nearPeak := measure(manyIssues(most), most, 3)
	printGrowth("no delay", nearUsual, nearMost)
	highest := max(farPeak, nearPeak)
	printRow(scanColumns, "100,000, peak MiB", figure(highest),
		verdict(highest <= mostMebibytes, fmt.Sprint("at most ", mostMebibytes)))
}

func printGrowth(distance string, usual, tenfold float64) {
	const limit = 12
	printRow(scanColumns, "10,000, "+distance+", seconds", figure(usual), "")
	printRow(scanColumns, "100,000, "+distance+", seconds", figure(tenfold),
		verdict(tenfold/usual <= limit, fmt.Sprintf("%.2f x the 10,000 (at most %d)", tenfold/usual, limit)))
}

// groupIssues ends the run unless every issue is counted.
func (v *visit) groupIssues(count int) (milliseconds float64) {
	const scan = `{"where":["labels = bug"],"group_by":["assignees.username"],"stats":"updated_at - created_at",` +
		`"max_items":100000}`
	_, milliseconds = v.call(execute("issue.list_group", `{"group_id":"acme","scan":`+scan+`}`),
		fmt.Sprintf(`{"scanned":%d,"matched":%[1]d,"complete":true`, count))
	return milliseconds
}

// manyIssues is a group with that many issues. It pages as lib/gitlab/pagination/offset_pagination.rb
// does, which gives no total for over 10,000, and fills in one body so as to stay out of the timings.
func manyIssues(total int) http.Handler {
	const mark = 987654321
	pieces := bytes.Split(body("issue", mark), []byte(strconv.Itoa(mark)))
	mux := http.NewServeMux()
	mux.Handle("/", company())
	mux.HandleFunc("GET /api/v4/groups/acme/issues", func(w http.ResponseWriter, r *http.Request) {
		page := must(strconv.Atoi(cmp.Or(r.FormValue("page"), "1")))
		size := must(strconv.Atoi(cmp.Or(r.FormValue("per_page"), "20")))
		var items [][]byte
		for iid := (page-1)*size + 1; iid <= min(total, page*size); iid++ {
			items = append(items, bytes.Join(pieces, []byte(strconv.Itoa(iid))))
		}
		w.Header().Set("X-Page", strconv.Itoa(page))
		w.Header().Set("X-Per-Page", strconv.Itoa(size))
		if page*size < total {
			w.Header().Set("X-Next-Page", strconv.Itoa(page+1))
		}
		if total <= 10_000 {
			w.Header().Set("X-Total", strconv.Itoa(total))
		}
		fixed(slices.Concat([]byte("["), bytes.Join(items, []byte(",")), []byte("]")))(w, r)
	})
	return mux
}
